"""The card library's page, and its routes for importing, editing and exporting cards."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import msgspec
from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from ..games import GAMES
from ..games.cards import Card
from ..games.text import one_line
from ..library import deck_changes, decks, importing
from ..library.encoding import ENCODINGS
from ..library.library import Library
from ..library.proofread import proofread
from ..library.sheet import (
    Entry,
    Problem,
    Sheet,
    Unreadable,
    WrongEncoding,
    export_csv,
    read_file,
    read_row,
    row_of,
    said_once,
)
from ..library.shelf import Stored
from ..library.storage import LibraryError
from .access import for_watching
from .backups import LARGEST_UPLOAD
from .services import body, game_named, heavy, reply, services, upload_file

if TYPE_CHECKING:
    from ..library.art.importing import Found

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
    from ..library.art.importing import find_pictures
    from ..library.art.sources import LARGEST_BUNDLE

    library, args = services().table.library, request.args
    encoding = args.get("encoding", "")
    if encoding not in ("", *ENCODINGS):
        abort(400, f"encoding takes one of {', '.join(ENCODINGS)}")
    file = upload_file(min(LARGEST_BUNDLE, LARGEST_UPLOAD), "A sheet with its pictures")
    try:
        sheet = read_file(file, args.get("name", ""), encoding=encoding, skip_tabs=args.getlist("skip"))
        in_doubt = bool(sheet.encoding)
    except Unreadable as error:
        sheet, in_doubt = (
            Sheet(problems=[Problem(error.row, "", str(error))]),
            isinstance(error, WrongEncoding),
        )
    mistakes, notes = proofread(sheet, library)
    answer: dict[str, object] = {"tabs": sheet.tabs, "encoding": encoding or sheet.encoding}
    answer["encodings"] = ENCODINGS if in_doubt or encoding else {}
    if not sheet.problems:
        pictures = find_pictures(sheet, library.storage)
        notes += pictures.notes
        answer |= _import(library, sheet, pictures)
    for kind, found in {"problems": sheet.problems, "mistakes": mistakes, "notes": notes}.items():
        remarks = said_once(found)
        answer |= {kind: remarks[:_MOST_LISTED], f"{kind}_count": len(remarks)}
    return reply({"preview": None, **answer})


def _import(library: Library, sheet: Sheet, pictures: "Found") -> dict[str, object]:
    """It stops short if the library has changed since the preview, or to ask about replacing a deck."""
    args = request.args
    try:
        renames = msgspec.json.decode(args.get("renames", "{}"), type=dict[str, str])
    except msgspec.DecodeError as error:
        abort(400, f"renames is wrong: {error}")
    run = partial(
        importing.import_sheet,
        library,
        sheet,
        one_line(PurePath(args.get("name", "")).stem)[:60],
        replacing=one_line(args.get("replacing", ""))[:60],
        renames=renames,
        pictures=pictures,
    )
    deck = decks.from_sheet(sheet, args["deck"]) if args.get("deck", "").strip() else None
    question = deck_changes.replacing(library, *deck, (each.card for each in sheet.entries)) if deck else ""
    if "apply" not in args or question not in ("", args.get("agreed")):
        return {"preview": run(apply=False), "question": question}
    try:
        preview = run(apply=True, keep_gone="keep" in args, seen=args.get("seen", type=int))
    except importing.Outdated:
        return {"preview": run(apply=False)}
    if deck:
        decks.save(library, *deck)
    return {"preview": preview, "imported": True}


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
