"""The virtual table's page: its displays' pixels, its buttons and its readers."""

import base64
import io
from functools import partial
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, render_template
from msgspec import Meta, Struct

from ...devices.virtual.virtual_table import VirtualTable
from ...games.engine.seats import SEATS, Seat
from ...inputs.reads import LONGEST_CODE
from ...match.table import Table
from ...panel.controls.keys import Button
from ..access import for_watching
from ..services import body, reply, services

routes = Blueprint("virtual", __name__)


class Push(Struct):
    button: Button
    down: bool | None = None  # without it, a press and its release


class Tap(Struct):
    seat: Seat
    code: Annotated[str, Meta(min_length=1, max_length=LONGEST_CODE)]


def _virtual() -> VirtualTable:
    return services().virtual or abort(404)


@routes.get("/table")
@for_watching
def page() -> str:
    return render_template(
        "table.html",
        buttons=_virtual().buttons,
        screens=_virtual().displays,
        camera=services().settings.camera.source,
    )


def _pixels(virtual: VirtualTable, table: Table) -> bytes:
    screens = {}
    for name, display in virtual.displays.items():
        png = io.BytesIO()
        display.picture.value.save(png, "PNG")
        screens[name] = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    at = table.now.value.position
    match = at and {
        "id": at.match.id,
        "game": at.match.game.name,
        "over": bool(at.state.winner),
        "decks": {seat: at.state[seat].deck_name for seat in SEATS},
    }
    return msgspec.json.encode({"screens": screens, "match": match})


@routes.get("/ui/table/events")
def events() -> Response:
    """It needs the code, as the displays may be showing it."""
    virtual, table = _virtual(), services().table
    pictures = [display.picture for display in virtual.displays.values()]
    return services().streams.open(partial(_pixels, virtual, table), *pictures, private=True)


@routes.post("/ui/table/push")
def push() -> Response:
    pushed = body(Push)
    if pushed.button not in _virtual().buttons:
        abort(400, f"This table has no {pushed.button} button")
    for down in (True, False) if pushed.down is None else (pushed.down,):
        _virtual().push(pushed.button, down)
    return reply({"ok": True})


@routes.post("/ui/table/tap")
def tap() -> Response:
    tapped = body(Tap)
    _virtual().tap(tapped.seat, tapped.code)
    return reply({"ok": True})
