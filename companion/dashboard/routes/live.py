"""The live page, and the table as it is sent to it."""

import msgspec
from flask import Blueprint, Response, render_template, request

from ...games.setup import changed_rules
from ...inputs import offers
from ...library.scan_jobs import ScanJobs
from ...match.snapshot import Snapshot, once_per_snapshot
from ...match.table import DAMAGE, Table
from ..access import for_watching
from ..services import reply, services

routes = Blueprint("live", __name__)
_LOG_LINES = 25  # History has the rest


@routes.get("/")
@routes.get("/tv")
@for_watching
def page() -> str:
    return render_template("dashboard.html", virtual=services().virtual is not None, tv=request.path == "/tv")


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


def _live(now: Snapshot, table: Table, scan_jobs: ScanJobs) -> bytes:
    faults = table.faults.value
    return msgspec.json.encode(
        {
            **_of_the_match(now),
            "clocks": now.clocks()._asdict(),
            "unnamed": table.library.tags.unnamed.value,
            "scan_job": scan_jobs.progress.value is not None,
            "faults": faults,
            "recoverable": DAMAGE in faults,
        }
    )


@routes.get("/ui/live")
@for_watching
def live() -> Response:
    table = services().table
    return reply(_live(table.now.value, table, services().panel.scan_jobs))


@routes.get("/ui/repairs")
def repairs() -> Response:
    now = services().table.now.value
    return reply({"seq": now.seq, "repairs": offers.repairs(now).all})


@routes.get("/ui/events")
@for_watching
def events() -> Response:
    table, scan_jobs = services().table, services().panel.scan_jobs
    sources = (table.now, table.faults, table.library.tags.unnamed, scan_jobs.progress)
    return services().streams.open(
        lambda: _live(table.now.published, table, scan_jobs), *sources, prepare=_of_the_match
    )
