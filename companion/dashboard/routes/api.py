"""The public routes, which scripts may rely on."""

import io
from typing import Annotated

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from ...games.engine.refusal import NOT_A_COMMAND
from ...inputs import offers
from ...match.orders import Ignored, Refused, Sender
from ...panel.screens import drawing
from ...panel.screens.scene import ScreenName
from ..access import for_watching, verdict
from ..services import body, reply, services

routes = Blueprint("api", __name__, url_prefix="/api")
# Seconds at most that a reply waits for the streams, which would otherwise share the interpreter with it.
_PHONES_FIRST = 0.005


class Posted(Struct):
    command: str | None = None
    commands: Annotated[list[str], Meta(min_length=1, max_length=10)] | None = None
    id: Annotated[str, Meta(min_length=1, max_length=200)] | int | None = None
    seen: int | None = None
    burst: Annotated[str, Meta(max_length=200)] | None = None
    device: Annotated[str, Meta(min_length=1, max_length=200)] | None = None


@routes.get("/state")
@for_watching
def state() -> Response:
    return reply(services().table.now.value.json)


@routes.get("/events")
@for_watching
def events() -> Response:
    now = services().table.now
    return services().streams.open(lambda: now.published.json, now)


@routes.post("/commands")
def commands() -> Response:
    posted = body(Posted)
    if (posted.command is None) == (posted.commands is None):
        abort(400, "Send either “command” or “commands”")
    lines, request_id = (
        posted.commands or [posted.command or ""],
        None if posted.id is None else str(posted.id),
    )
    table, sender = services().table, Sender(posted.device) if posted.device else None
    try:
        now = table.submit(*lines, request_id=request_id, seen=posted.seen, burst=posted.burst, sender=sender)
    except Ignored as ignored:
        now = table.now.value
        return reply({"ok": True, "seq": now.seq, "state": now.state, "ignored": str(ignored)})
    except Refused as refusal:
        instead = offers.instead_of(table, refusal).all
        answer = {"ok": False, "rule": refusal.rule, "message": str(refusal), "can_force": refusal.can_insist}
        return reply(
            {**answer, "instead": [each for each in instead if sender or each.commands]},
            400 if refusal.rule == NOT_A_COMMAND else 409,
        )
    table.catch_up(_PHONES_FIRST)
    return reply({"ok": True, "seq": now.seq, "state": now.state})


@routes.get("/screens/<any(p1, p2, stage):name>.png")
@for_watching
def screen(name: ScreenName) -> Response:
    panel, png = services().panel, io.BytesIO()
    panel.catch_up()
    drawing.draw(panel.scene.value, name, with_code=verdict() == "in").save(png, "PNG")
    return Response(png.getvalue(), mimetype="image/png")
