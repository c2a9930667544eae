"""The public routes, which scripts may rely on."""

import io
from typing import Annotated

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from ...games.engine.refusal import NOT_A_COMMAND, Refusal
from ...inputs.presses import Finger, Ignored, asking
from ...panel.screens import drawing
from ...panel.screens.scene import ScreenName
from ..access import for_watching, verdict
from ..services import body, reply, services

routes = Blueprint("api", __name__, url_prefix="/api")


class Order(Struct):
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
    return services().streams.open(lambda: now.value.json, now)


@routes.post("/commands")
def commands() -> Response:
    order = body(Order)
    if (order.command is None) == (order.commands is None):
        abort(400, "Send either “command” or “commands”")
    lines, request_id = order.commands or [order.command or ""], None if order.id is None else str(order.id)
    table, finger = services().table, Finger(order.device) if order.device else None
    try:
        now = table.submit(*lines, request_id=request_id, seen=order.seen, burst=order.burst, finger=finger)
    except Ignored as ignored:
        now = table.now.value
        return reply({"ok": True, "seq": now.seq, "state": now.state, "ignored": str(ignored)})
    except Refusal as refusal:
        instead = table.instead_of(*map(asking, lines) if finger else lines, refusal=refusal).all
        answer = {"ok": False, "rule": refusal.rule, "message": str(refusal), "can_force": refusal.can_insist}
        return reply(
            {**answer, "instead": [each for each in instead if finger or each.commands]},
            400 if refusal.rule == NOT_A_COMMAND else 409,
        )
    return reply({"ok": True, "seq": now.seq, "state": now.state})


@routes.get("/screens/<any(p1, p2, stage):name>.png")
@for_watching
def screen(name: ScreenName) -> Response:
    panel, png = services().panel, io.BytesIO()
    panel.catch_up()
    drawing.draw(panel.scene.value, name, with_code=verdict() == "in").save(png, "PNG")
    return Response(png.getvalue(), mimetype="image/png")
