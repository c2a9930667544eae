"""What the routes work with, and how they read and write JSON."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec
from flask import Response, abort, current_app, request

from ..devices.virtual import VirtualTable
from ..games import GAMES
from ..games.game import AnyGame
from ..match.table import Table
from ..panel.panel import Panel
from .streams import Streams

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    table: Table
    panel: Panel
    join_code: str
    streams: Streams
    virtual: VirtualTable | None = None


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found


def reply(value: object, status: int = 200) -> Response:
    encoded = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(encoded, status, mimetype="application/json")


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
