"""Routes that make a PDF. A long one takes minutes on a Pi, so it is made in a thread and polled."""

import io
import logging
import threading
from typing import Literal

from flask import Blueprint, Response, abort, current_app
from msgspec import Struct

from ..library import print_runs
from ..library.library import Library
from ..library.shelf import Stored
from .services import body, reply, services

routes = Blueprint("printing", __name__, url_prefix="/ui/print")
log = logging.getLogger("companion")
_starting = threading.Lock()


class Order(Struct):
    game: str = ""
    deck: str = ""
    sheet: str = ""
    changed: bool = False
    paper: Literal["a4", "letter"] = "a4"
    labels: bool = False
    ink_saving: bool = False
    barcode: bool = False


class Job:
    def __init__(self, library: Library, cards: list[Stored], order: Order) -> None:
        self.done, self.total = 0, print_runs.check_size(cards)
        self.warnings: list[str] = []
        self.failure = ""
        self.pdf = b""
        self.library, self.cards, self.order = library, cards, order
        self.thread = threading.Thread(target=self._run, name="printing", daemon=True)

    def _run(self) -> None:
        order, out = self.order, io.BytesIO()
        try:
            from ..library.printing import Layout

            layout = Layout(order.paper, order.labels, order.ink_saving, order.barcode)
            self.warnings = print_runs.write(out, self.cards, layout, self._progress)
            self.pdf = out.getvalue()
        # Nobody else is there to tell the phone.
        except Exception as error:
            log.exception("Printing failed")
            self.failure = f"The PDF couldn't be made: {error}"

    def _progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def _job() -> Job:
    job: Job | None = current_app.extensions.get("printing")
    return job or abort(404, "Nothing has been printed")


@routes.get("/sheets")
def sheets() -> Response:
    stored = services().table.library.contents.stored
    return reply(sorted({(each.game, sheet) for each in stored for sheet in each.sheets}))


@routes.post("")
def start() -> Response:
    library, order = services().table.library, body(Order)
    cards = print_runs.pick(
        library, deck=order.deck, game=order.game, sheet=order.sheet, changed=order.changed
    )
    with _starting:
        running: Job | None = current_app.extensions.get("printing")
        if running and running.thread.is_alive():
            abort(503, "Another PDF is being made; try again when it is done")
        job = current_app.extensions["printing"] = Job(library, cards, order)
        job.thread.start()
    return progress()


@routes.get("")
def progress() -> Response:
    job = _job()
    state = {"done": job.done, "total": job.total, "ready": bool(job.pdf)}
    return reply({**state, "warnings": job.warnings, "failure": job.failure})


@routes.post("/pdf")
def collect() -> Response:
    """Cards count as printed once somebody has the PDF."""
    job = _job()
    if not job.pdf:
        abort(409, "The PDF isn't ready")
    if not job.order.labels:
        print_runs.mark_printed(job.library, job.cards)
    return Response(job.pdf, mimetype="application/pdf")
