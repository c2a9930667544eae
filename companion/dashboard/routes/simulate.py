"""The Simulate page and its routes. The simulator is loaded when the page first asks for something."""

import threading
from typing import TYPE_CHECKING, Literal

from flask import Blueprint, Response, abort, current_app, render_template, request

from ...games import GAMES
from ...games.engine.text import one_line
from ...games.game import AnyGame
from ...games.setup import house_rules
from ...library.sheets import Sheet, Unreadable
from ..access import for_watching
from ..services import body, heavy, reply, services
from .cards import uploaded_sheet
from .history import reading_journal

if TYPE_CHECKING:
    from ...simulation.jobs import Job
    from ...simulation.samples import Kept

routes = Blueprint("simulate", __name__)
_EDITS_HELD = 3
_LONGEST_KEY = 40
_holding = threading.Lock()


class _Held:
    """The last run and the last few edited sheets, in memory only."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self.edits: dict[str, tuple[str, Sheet]] = {}  # each with its file's name

    def close(self) -> None:
        if self.job:
            self.job.close()


def _held() -> _Held:
    with _holding:
        if "simulate" not in current_app.extensions:
            current_app.extensions["simulate"] = new = _Held()
            services().closing.callback(new.close)
    held: _Held = current_app.extensions["simulate"]
    return held


def _job(key: str) -> "Job":
    job = _held().job
    return job if job and job.key == key else abort(404, "That run is no longer here; only the last is kept")


def _edit(key: str) -> tuple[str, Sheet]:
    return _held().edits.get(key) or abort(404, "The edited sheet isn't here; choose it again")


@routes.get("/simulate")
@for_watching
def page() -> str:
    """It is an empty frame until the join code has fetched its data."""
    view = services().table.now.value.view
    playing = view.game if view else next(iter(GAMES))
    return render_template("simulate.html", games=GAMES.values(), playing=playing)


@routes.get("/ui/simulate")
def choices() -> Response:
    from ...simulation import jobs, plan
    from ...simulation.bots import BOTS

    job = _held().job
    return reply(
        {
            "games": {name: _choices(game) for name, game in GAMES.items()},
            "bots": {name: bot.about for name, bot in BOTS.items()},
            "matches": plan.USUAL_MATCHES,
            "most": jobs.MOST_IN_ALL,
            "run": job and _status(job),
        }
    )


def _choices(game: AnyGame) -> dict[str, object]:
    from ...simulation.sweeps import stats_of

    contents = services().table.library.contents
    decks, cards = contents.decks[game.name], contents.cards[game.name]
    held = (cards[card] for card in dict.fromkeys(card for deck in decks.values() for card in deck.copies))
    return {
        "decks": [
            {"name": deck.name, "cards": list(deck.copies), "own": (game.name, key) in contents.own_decks}
            for key, deck in decks.items()
        ],
        "cards": [{"id": card.id, "name": card.name, "stats": stats_of(game, card)} for card in held],
        "rules": [rule._asdict() for rule in house_rules(game)],
    }


@routes.post("/ui/simulate/edit")
@heavy
def take_edit() -> Response:
    """The page names the key, so that it can open the simulator while the sheet is still on its way."""
    key, name, edits = request.args.get("key", ""), request.args.get("name", ""), _held().edits
    if not 0 < len(key) <= _LONGEST_KEY:
        abort(400, f"key takes up to {_LONGEST_KEY} characters")
    try:
        sheet = uploaded_sheet()
    except Unreadable as error:
        abort(400, str(error))
    for problem in sheet.problems[:1]:
        abort(400, f"Row {problem.row}: {problem.message}. Cards → Import lists every row to mend")
    if not sheet.entries:
        abort(400, "The sheet has no cards")
    edits[key] = one_line(name)[:60] or "Pasted cells", Sheet(sheet.entries)
    for old in list(edits)[:-_EDITS_HELD]:
        del edits[old]
    return reply({"ok": True})


@routes.get("/ui/simulate/edit/<key>")
@heavy
def edit(key: str) -> Response:
    """Its name, and the decks that it would change."""
    from ...simulation.variants import decks_changed

    (name, sheet), library = _edit(key), services().table.library
    changed = {game.name: decks_changed(library, game, sheet) for game in GAMES.values()}
    game = max((entry.game for entry in sheet.entries), key=lambda game: len(changed[game]))
    return reply({"key": key, "name": name, "game": game, "decks": changed[game]})


@routes.post("/ui/simulate")
@heavy
def start() -> Response:
    """Heavy routes take turns, so no two can start at once."""
    from ...simulation.at_the_table import at_the_table
    from ...simulation.jobs import Job, Order
    from ...simulation.plan import BadPlan

    order, held, library = body(Order), _held(), services().table.library
    if held.job and held.job.running:
        abort(409, "Another run is under way; stop it, or wait for it")
    try:
        plan = order.plan(library, _edit(order.edit)[1] if order.edit else None)
    except BadPlan as error:
        abort(400, str(error))
    with reading_journal() as journal:
        table = at_the_table(journal, library, plan.game)
    held.job = Job(order, plan, table)
    return reply(_status(held.job))


def _status(job: "Job") -> dict[str, object]:
    return {"key": job.key, "order": job.order, "running": job.running, **job.run.progress._asdict()}


@routes.get("/ui/simulate/runs/<key>")
def progress(key: str) -> Response:
    return reply(_status(_job(key)))


@routes.post("/ui/simulate/runs/<key>/stop")
def stop(key: str) -> Response:
    _job(key).run.stop()
    return reply({"ok": True})


@routes.get("/ui/simulate/runs/<key>/results.<any(json, csv):form>")
@heavy
def results(key: str, form: Literal["json", "csv"]) -> Response:
    from ...simulation.results_csv import as_csv

    job = _job(key)
    found = job.run.results(job.table)
    return reply(found) if form == "json" else Response(as_csv(found), mimetype="text/csv")


def _kept(job: "Job", sample: int) -> "Kept":
    kept = [] if job.running else job.run.samples.kept
    return kept[sample] if sample < len(kept) else abort(404, "There is no such sample match")


@routes.get("/ui/simulate/runs/<key>/samples/<int:sample>")
@heavy
def step_by_step(key: str, sample: int) -> Response:
    job = _job(key)
    kept, plan = _kept(job, sample), job.run.plan
    steps = job.replay(kept).steps
    return reply({"sample": kept.sample(plan), "health": plan.game.board.health_name, "steps": steps})


@routes.get("/ui/simulate/runs/<key>/samples/<int:sample>/<int:number>")
def step(key: str, sample: int, number: int) -> Response:
    job = _job(key)
    return reply(job.replay(_kept(job, sample)).view(number) or abort(404, "There is no such move"))


@routes.get("/ui/simulate/runs/<key>/samples/<int:sample>.match")
@heavy
def export(key: str, sample: int) -> Response:
    from ...simulation.notation import Notation

    job = _job(key)
    notation = Notation.for_replay(job.run.plan, services().table.library)
    return Response(_kept(job, sample).notation(job.run.plan, notation), mimetype="text/plain")
