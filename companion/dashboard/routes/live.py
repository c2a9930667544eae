"""The live page, and the table as it is sent to it."""

from typing import Any

import msgspec
from flask import Blueprint, Response, render_template, request

from ...games.setup import changed_rules
from ...inputs import offers
from ...match.snapshot import Snapshot, once_per_snapshot
from ...match.table import DAMAGE
from ...watched import Watched
from ..access import for_watching
from ..services import Services, reply, services

routes = Blueprint("live", __name__)
_LOG_LINES = 25  # History has the rest


@routes.get("/")
@routes.get("/tv")
@for_watching
def page() -> str:
    camera = (slot := services().camera) and slot.source
    return render_template(
        "dashboard.html", virtual=services().virtual is not None, tv=request.path == "/tv", camera=camera
    )


@once_per_snapshot
def _of_the_match(now: Snapshot) -> dict[str, msgspec.Raw]:
    """The costly part, which nothing but a command changes."""
    parts = {
        "seq": now.seq,
        "match": now.match_id,
        "view": now.view,
        "log": [[(event.kind, event.text) for event in gesture] for gesture in now.log[-_LOG_LINES:]],
        "news": [(event.kind, event.text) for event in now.latest],
        "answer_again": offers.answer_again(now),
        "choices": now.state and now.state["question"] and now.state["question"]["options"],
        "outlook": now.outlook,
        "repairs": offers.misread(now),
        "elsewhere": offers.elsewhere(now),
        "house_rules": now.position and changed_rules(now.position.match.game, now.position.state),
        "notice": now.notice,
        "undo": now.undo,
        "redo": now.redo,
        "rematch": now.rematch,
        "resumable": now.resumable,
    }
    return {key: msgspec.Raw(msgspec.json.encode(part)) for key, part in parts.items()}


def _live(now: Snapshot, of: Services) -> bytes:
    faults = of.table.faults.value
    return msgspec.json.encode(
        {
            **_of_the_match(now),
            # A card that lies elsewhere is moved by the camera, or told as a disagreement.
            **({"view": now.mat_view, "elsewhere": []} if of.table.on_mat(now) else {}),
            "clocks": now.clocks()._asdict(),
            "unnamed": 0 if of.gate.host else of.table.library.tags.unnamed.value,  # naming is the host's
            "scan_job": of.scan_job.value is not None,
            "night": of.night.value,
            "faults": faults,
            "disagreements": of.table.disagreements.value,
            "recoverable": DAMAGE in faults,
        }
    )


@routes.get("/ui/live")
@for_watching
def live() -> Response:
    return reply(_live(services().table.now.value, services()))


@routes.get("/ui/repairs")
def repairs() -> Response:
    now = services().table.now.value
    return reply({"seq": now.seq, "repairs": offers.repairs(now).all})


@routes.get("/ui/events")
@for_watching
def events() -> Response:
    of, table = services(), services().table
    sources: list[Watched[Any]] = [
        table.now,
        table.faults,
        table.disagreements,
        table.mat,
        of.scan_job,
        of.night,
    ]
    sources += [] if of.gate.host else [table.library.tags.unnamed]
    return of.streams.open(lambda: _live(table.now.published, of), *sources, prepare=_of_the_match)
