"""The card library's page, and its routes for importing, editing and exporting cards."""

from pathlib import PurePath

import msgspec
from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from ..games import GAMES
from ..games.cards import Card
from ..library import decks, importing
from ..library.library import Library
from ..library.proofread import proofread
from ..library.sheet import (
    LARGEST_FILE,
    Entry,
    Problem,
    Sheet,
    Unreadable,
    export_csv,
    read_bytes,
    read_row,
    row_of,
)
from ..library.shelf import Stored
from ..library.storage import LibraryError
from .access import for_watching
from .services import body, game_named, heavy, reply, services, upload

routes = Blueprint("cards", __name__)
_MOST_LISTED = 200


class Edit(Struct):
    cells: dict[str, str]
    was: str = ""
    seen: dict[str, str] | None = None  # its cells when the form was opened


@routes.get("/cards")
@for_watching
def page() -> str:
    """It is an empty frame until the join code has fetched the cards."""
    return render_template("library.html")


@routes.post("/ui/library/import")
@heavy
def import_sheet() -> Response:
    """Previews, or with ?apply imports. The file is sent both times, so nothing waits here between them."""
    library, args = services().table.library, request.args
    name = " ".join(PurePath(args.get("name", "")).stem.split())[:60]
    try:
        renames = msgspec.json.decode(args.get("renames", "{}"), type=dict[str, str])
        sheet = read_bytes(upload(LARGEST_FILE, "A sheet"), args.get("name", ""))
    except msgspec.DecodeError as error:
        abort(400, f"renames is wrong: {error}")
    except Unreadable as error:
        sheet = Sheet(problems=[Problem(error.row, "", str(error))])
    mistakes, notes = proofread(sheet, library)
    preview = None
    if not sheet.problems:
        deck = decks.from_sheet(sheet, args["deck"]) if args.get("deck") else None
        if deck:
            decks.check_successor(library, *deck)
        preview = importing.import_sheet(
            library,
            sheet,
            name,
            apply="apply" in args,
            replacing=args.get("replacing", "").strip()[:60],
            keep_gone="keep" in args,
            renames=renames,
        )
        if deck and "apply" in args:
            decks.save(library, *deck)
    found = {"problems": sheet.problems, "mistakes": mistakes, "notes": notes}
    counts = {f"{kind}_count": len(each) for kind, each in found.items()}
    return reply(
        {**{kind: each[:_MOST_LISTED] for kind, each in found.items()}, **counts, "preview": preview}
    )


@routes.get("/ui/library/export.csv")
@heavy
def export() -> Response:
    stored = services().table.library.contents.stored
    return Response(export_csv([each.entry for each in stored if each.sheets]), mimetype="text/csv")


def _stored(library: Library, card: Card) -> Stored | None:
    return next((each for each in library.contents.stored if each.sheets and each.card is card), None)


def _cells(library: Library, game: str, card: Card) -> dict[str, str]:
    stored = _stored(library, card)
    return row_of(Entry(game, card, stored.copies if stored else 1, 0))


@routes.get("/ui/library/<game>/card")
def card(game: str) -> Response:
    library, of = services().table.library, game_named(game)
    found = library.cards(of).get(request.args.get("id", "")) or abort(404, "There is no such card")
    named = any(entry.card is found for sheet in library.sheets for entry in sheet.entries)
    return reply(
        {
            "cells": _cells(library, game, found),
            "stored": _stored(library, found) is not None,
            "fixed": named,
            "tags": len(library.tags.of(game, found.id)),
        }
    )


@routes.post("/ui/library/card")
def save_card() -> Response:
    library, edit = services().table.library, body(Edit)
    sheet = read_row(edit.cells)
    if sheet.problems or not sheet.entries:
        raise LibraryError("; ".join(problem.message for problem in sheet.problems) or "The card is empty")
    mistakes, notes = proofread(sheet, library)
    entry = sheet.entries[0]
    before = library.cards(GAMES[entry.game]).get(edit.was)
    if before and edit.seen not in (None, _cells(library, entry.game, before)):
        raise LibraryError(f"{before.name} has been changed since you opened it; open it again")
    namesake = library.cards(GAMES[entry.game]).get(entry.card.name)
    importing.save_card(library, entry, edit.was)
    advice = [each.message for each in [*mistakes, *notes]]
    if namesake and namesake.example and namesake is not before:
        advice.append(f"It replaces the example card {namesake.name}, in its deck too")
    return reply({"id": entry.card.id, "cells": row_of(entry), "advice": advice})


@routes.delete("/ui/library/<game>/card")
def remove_card(game: str) -> Response:
    importing.remove_card(services().table.library, game_named(game).name, request.args.get("id", ""))
    return reply({"ok": True})
