"""Routes for stored matches and the playtest report. Their code is loaded when they are first used."""

from contextlib import AbstractContextManager, suppress
from tempfile import TemporaryFile
from typing import Literal

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from ...games import GAMES
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.text import one_line
from ...match import records, tally
from ...match.notation import LONGEST_LINE
from ...match.table import NotSaved
from ...storage.journal import Journal, Position
from ..access import for_watching
from ..services import body, download, game_named, heavy, reply, services, upload_file
from .rulebook import rule_titles

routes = Blueprint("history", __name__)
_TALLIES_AT_ONCE = 100
_ID = "int(max=1000000000)"


class Counted(Struct):
    counted: bool


class Note(Struct):
    note: str


@routes.get("/<any(history, report):name>")
@for_watching
def page(name: str) -> str:
    """It is an empty frame until the join code has fetched its data."""
    view = services().table.now.value.view
    return render_template(
        f"{name}.html", games=GAMES.values(), playing=view.game if view else next(iter(GAMES))
    )


def reading_journal() -> AbstractContextManager[Journal]:
    return services().table.reading()


def _match(journal: Journal, match: int) -> Position:
    return journal.open(match) or abort(404, "There is no such match")


@routes.get("/ui/history")
@routes.get(f"/ui/history/before/<{_ID}:before>")
def matches(before: int | None = None) -> Response:
    from ...history import browse

    services().catch_up()
    with reading_journal() as journal:
        listed = browse.page(journal, before)
    return reply(
        {
            "matches": listed,
            "more": len(listed) == browse.PAGE,
            "current": services().table.now.value.match_id,
        }
    )


@routes.get(f"/ui/history/<{_ID}:match>")
def step_by_step(match: int) -> Response:
    from ...history import browse

    with reading_journal() as journal:
        return reply(browse.step_by_step(journal, _match(journal, match)))


@routes.get(f"/ui/history/<{_ID}:match>/<{_ID}:number>")
def step(match: int, number: int) -> Response:
    with reading_journal() as journal:
        at = journal.position(_match(journal, match).match, number) or abort(404, "There is no such move")
    try:
        return reply(at.match.game.view(at.state, at.match.cards))
    except (LookupError, Refusal):
        abort(409, "That move was edited before it was imported, and can't be shown")


@routes.post(f"/ui/history/<{_ID}:match>")
def count(match: int) -> Response:
    counted = body(Counted).counted
    with services().table.editing() as journal:
        journal.count(match, counted)
    return reply({"ok": True})


@routes.post(f"/ui/bookmarks/<{_ID}:bookmark>")
def annotate(bookmark: int) -> Response:
    note = "\n".join(map(one_line, body(Note).note.splitlines())).strip()
    # It must fit on a line of exported notation.
    if (over := len(str(Command("bookmark", options={"note": note}))) - LONGEST_LINE) > 0:
        abort(400, f"That note is too long, by {over:,} character{'s' * (over > 1)}")
    with services().table.editing() as journal:
        mark = journal.annotate(bookmark, note)
    return reply(mark._asdict()) if mark else abort(404, "That bookmark has been removed")


@routes.delete(f"/ui/bookmarks/<{_ID}:bookmark>")
def remove_bookmark(bookmark: int) -> Response:
    with services().table.editing() as journal:
        journal.remove_bookmark(bookmark)
    return reply({"ok": True})


@routes.get(f"/ui/history/<{_ID}:match>.<any(json, match):form>")
def export(match: int, form: Literal["json", "match"]) -> Response:
    from ...history import exchange

    with reading_journal() as journal:
        record = records.read(journal, _match(journal, match).match.id)
    if form == "json":
        file = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
        exchange.write_json(record, file)
        return download(file, "application/octet-stream")
    return Response(exchange.as_notation(record), mimetype="text/plain")


@routes.get("/ui/history.zip")
@heavy
def export_all() -> Response:
    from ...history import exchange

    services().catch_up()
    file = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
    with reading_journal() as journal:
        exchange.write_all(journal, file)
    return download(file, "application/zip")


@routes.post("/ui/history")
@heavy
def import_matches() -> Response:
    from ...history import exchange

    try:
        return reply(exchange.import_file(services().table, upload_file(exchange.LARGEST_FILE, "An export")))
    except records.BadRecord as error:
        abort(400, str(error))


@routes.get("/ui/report/<game>.<any(json, csv):form>")
@heavy
def playtest_report(game: str, form: Literal["json", "csv"]) -> Response:
    from ...history import report, report_csv
    from ...history.renames import Today

    of, args = game_named(game), request.args
    services().catch_up()
    _renew_tallies()
    with reading_journal() as journal:
        built = report.build(
            journal,
            of,
            Today.of(services().table.library, of),
            fully_scanned="fully_scanned" in args,
            house_rules=args.get("house_rules"),
            change=args.get("change"),
            without_the_card="without_the_card" in args,
            titles=rule_titles(),
            night=args.get("night"),
            player=args.get("player"),
        )
    return reply(built) if form == "json" else Response(report_csv.as_csv(built), mimetype="text/csv")


def _renew_tallies() -> None:
    """The report would work outdated ones out by itself, but afresh every time."""
    with reading_journal() as journal:
        old = tally.outdated(journal)
    matches = list(old)
    with suppress(NotSaved):
        for start in range(0, len(matches), _TALLIES_AT_ONCE):
            with reading_journal() as journal:
                renewed = tally.worked_out(journal, matches[start : start + _TALLIES_AT_ONCE])
            with services().table.editing() as journal:
                for match, new in renewed.items():
                    journal.replace_tally(match, old[match], new)
