"""The public routes for several tables."""

from typing import TYPE_CHECKING, Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from ...night.names import BadName, Declined
from ..access import for_watching
from ..services import body, reply, services

if TYPE_CHECKING:
    from ...night.room import Room

routes = Blueprint("tables", __name__, url_prefix="/api")


class NewTable(Struct):
    name: Annotated[str, Meta(max_length=200)] | None = None


def room() -> "Room":
    return services().others().room


@routes.app_errorhandler(Declined)
def declined(error: Declined) -> Response:
    return reply({"ok": False, "message": str(error)}, 400 if isinstance(error, BadName) else 409)


@routes.get("/tables")
@for_watching
def tables() -> Response:
    listed = [{"name": each.name, "online": each.online, "state": each.state} for each in room().tables()]
    return reply({"tables": listed})


@routes.post("/tables")
def add() -> Response:
    if services().gate.host:
        abort(403, "Only the host adds tables, at /api/tables")
    added = room().add_table(body(NewTable).name if request.content_length else None)
    invitation = services().others().invitation(added)
    return reply({"ok": True, "name": added.name, "code": invitation.code, "link": invitation.link})


@routes.get("/standings")
@for_watching
def standings() -> Response:
    return reply({"standings": room().standings()})
