"""What the routes work with, and how they read and write JSON."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import IO, TYPE_CHECKING, ParamSpec, TypeVar

import msgspec
from flask import Response, abort, current_app, request, send_file
from werkzeug.exceptions import ServiceUnavailable

from ..config import Settings
from ..games import GAMES
from ..games.game import AnyGame
from ..match.table import Table
from ..panel.panel import Panel
from ..panel.scene import Invitation
from .gate import Gate
from .streams import Streams

if TYPE_CHECKING:
    from ..devices.virtual import VirtualTable

T = TypeVar("T")
P = ParamSpec("P")

MOST_HEAVY = 2
_heavy = threading.BoundedSemaphore(MOST_HEAVY)


@dataclass(frozen=True)
class Services:
    table: Table
    panel: Panel
    gate: Gate
    streams: Streams
    settings: Settings
    invitation: Callable[[], Invitation]
    virtual: "VirtualTable | None"


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found


def reply(value: object, status: int = 200) -> Response:
    encoded = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(encoded, status, mimetype="application/json")


def download(file: IO[bytes], mimetype: str) -> Response:
    """The page names the file, so that no name that a user typed reaches a header."""
    size = file.tell()
    file.seek(0)
    response = send_file(file, mimetype)
    response.content_length = size
    return response


def heavy(route: Callable[P, Response]) -> Callable[P, Response]:
    """Slow work may take only a few of the server's threads, so that commands always get one."""

    @wraps(route)
    def limited(*args: P.args, **options: P.kwargs) -> Response:
        if not _heavy.acquire(blocking=False):
            raise ServiceUnavailable(
                "The table is busy with other long jobs; try again in a moment", retry_after=2
            )
        try:
            return route(*args, **options)
        finally:
            _heavy.release()

    return limited


def game_named(name: str) -> AnyGame:
    return GAMES.get(name) or abort(404, "There is no such game")


def upload(limit: int, what: str) -> bytes:
    """The request's whole body, as a file."""
    if (request.content_length or 0) > limit:
        abort(413, f"{what} may be up to {limit / 1e6:.0f} MB")
    request.max_content_length = limit
    return request.get_data()


def body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, f"The request's JSON is wrong: {error}")
