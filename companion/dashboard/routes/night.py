"""The host's page for the night, and the TV's."""

import time
from typing import TYPE_CHECKING, cast

import msgspec
from flask import Blueprint, Response, abort, render_template, request

from ..access import described, for_watching
from ..services import body, reply, services
from .tables import room

if TYPE_CHECKING:
    from ...night.room import Room

routes = Blueprint("night", __name__)


@routes.get("/night")
@routes.get("/night/tv")
@for_watching
def page() -> str:
    return render_template("night_tv.html" if request.path.endswith("/tv") else "night.html")


def _overview(of: "Room") -> bytes:
    """With the service's time, since a TV's own may be anything."""
    return msgspec.json.encode({**of.overview.value, "now": time.time()})


@routes.get("/ui/night")
@for_watching
def overview() -> Response:
    return reply(_overview(room()))


@routes.get("/ui/night/events")
@for_watching
def events() -> Response:
    followed = room()
    return services().streams.open(lambda: _overview(followed), followed.overview)


@routes.post("/ui/night")
def change() -> Response:
    from ...night.changes import AnyChange

    room().change(body(cast("type[AnyChange]", AnyChange)))
    return reply(_overview(room()))


@routes.get("/ui/tables")
def invitations() -> Response:
    """Each table for phones, with its code."""
    others = services().others()
    tables = others.room.phone_tables.all
    return reply([{"name": each.name, **described(others.invitation(each))} for each in tables])


@routes.post("/ui/tables/code")
def change_code() -> Response:
    from ...night.names import key

    table = room().phone_tables.by_key.get(key(request.args.get("name", "")))
    if failure := services().others().gate(table or abort(404, "That table has been removed")).change():
        abort(409, failure)
    return invitations()


@routes.delete("/ui/tables")
def remove() -> Response:
    return reply({"ok": True, "message": room().remove_table(request.args.get("name", ""))})
