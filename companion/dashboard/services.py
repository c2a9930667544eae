"""What the routes work with, and how they read and write JSON."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import IO, TYPE_CHECKING, ParamSpec, Protocol, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

import msgspec
from flask import Flask, Response, abort, current_app, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge, ServiceUnavailable

from .. import memory
from ..config import Settings
from ..games import GAMES
from ..games.game import AnyGame
from ..inputs.presses import Presses
from ..lazy import Lazy
from ..library.scan_jobs import Progress
from ..match.table import Table
from ..panel.panel import Panel
from ..panel.screens.scene import Invitation
from ..watched import Watched
from .gate import Gate
from .streams import Streams

if TYPE_CHECKING:
    from ..devices.camera.slot import CameraSlot
    from ..devices.virtual.virtual_table import VirtualTable
    from ..night.offers import AtTable
    from ..night.phone_tables import PhoneTable
    from ..night.room import Room

T = TypeVar("T")
P = ParamSpec("P")

SERVICES = "companion.services"
_MOST_HEAVY = 4  # one at work and the rest waiting, of the server's eight threads
_LONGEST_WAIT = 60.0
_heavy = threading.BoundedSemaphore(_MOST_HEAVY)
_turn = threading.Lock()


class Others(Protocol):
    """The tables beside the first: see other_tables.py."""

    room: "Room"

    def gate(self, table: "PhoneTable") -> Gate: ...
    def invitation(self, table: "PhoneTable") -> Invitation: ...
    def lane(self, path: str) -> int: ...
    def may_upload(self, path: str, code: str) -> bool: ...
    def serve(self, environ: WSGIEnvironment, first: WSGIApplication, app: Flask) -> WSGIApplication: ...


@dataclass(frozen=True)
class Services:
    table: Table
    presses: Presses
    get_panel: Callable[[], Panel]
    gate: Gate
    streams: Streams
    settings: Settings
    invitation: Callable[[], Invitation]
    virtual: "VirtualTable | None"
    closing: ExitStack  # for what a route starts and the service must end
    scan_job: Watched[Progress | None]
    night: "Watched[AtTable | None]"  # None for as long as this is the only table
    others: Lazy[Others]
    camera: "CameraSlot | None" = None  # only the first table has one

    @property
    def panel(self) -> Panel:
        return self.get_panel()

    def catch_up(self) -> None:
        """Before History is read, so that it has a match that has just ended on another table."""
        if others := self.others.made:
            others.room.catch_up()


def services() -> Services:
    """Those of the table that the request is for."""
    found: Services = request.environ.get(SERVICES) or current_app.extensions["companion"]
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


@contextmanager
def heavy_turn(wait: float = -1) -> Iterator[None]:
    """Large jobs take turns, since a Pi Zero has the memory for one. It waits for ever unless told."""
    if not _turn.acquire(timeout=wait):
        raise _busy()
    try:
        yield
    finally:
        memory.give_back()
        _turn.release()


def heavy(route: Callable[P, Response]) -> Callable[P, Response]:
    """Slow work may take only a few of the server's threads, so that commands always get one."""

    @wraps(route)
    def limited(*args: P.args, **options: P.kwargs) -> Response:
        if not _heavy.acquire(blocking=False):
            raise _busy()
        try:
            with heavy_turn(_LONGEST_WAIT):
                return route(*args, **options)
        finally:
            _heavy.release()

    return limited


def _busy() -> ServiceUnavailable:
    return ServiceUnavailable("The table is busy with other long jobs; try again in a moment", retry_after=2)


def game_named(name: str) -> AnyGame:
    return GAMES.get(name) or abort(404, "There is no such game")


def upload_file(limit: int, what: str) -> IO[bytes]:
    """The request's whole body, which the server keeps on disk if it is large."""
    length = request.content_length or 0
    if length > limit:
        abort(413, f"{what} may be up to {limit / 1e6:.0f} MB")
    file: IO[bytes] = request.environ["wsgi.input"]
    if file.seek(0, os.SEEK_END) != length:
        abort(400, f"{what} didn't arrive whole; send it again")
    file.seek(0)
    return file


def body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except RequestEntityTooLarge:
        abort(
            413,
            f"That is too much to send at once: the limit is {(request.max_content_length or 0) // 1024} kB",
        )
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, f"The request's JSON is wrong: {error}")
