"""The card library's page, and its routes for importing and exporting cards."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import msgspec
from flask import Blueprint, Response, abort, render_template, request

from ...games.engine.text import one_line
from ...library import decks, importing
from ...library.automation import survey
from ...library.decks import deck_changes
from ...library.encoding import ENCODINGS
from ...library.library import Library
from ...library.proofread import proofread
from ...library.sheets import (
    LARGEST_FILE,
    Problem,
    Sheet,
    Unreadable,
    WrongEncoding,
    export_csv,
    read_file,
    said_once,
)
from ..access import for_watching
from ..services import game_named, heavy, reply, services, upload_file
from . import editor

if TYPE_CHECKING:
    from ...library.art.importing import Found

routes = Blueprint("cards", __name__)
routes.register_blueprint(editor.routes)
_MOST_LISTED = 200
_SURVEY_SECONDS = 0.3


@routes.get("/cards")
@for_watching
def page() -> str:
    """It is an empty frame until the join code has fetched the cards."""
    return render_template("library.html")


@routes.post("/ui/library/import")
@heavy
def import_sheet() -> Response:
    """Previews; with ?read only reads, and with ?apply imports. No file waits here between them."""
    from ...library.art.importing import find_pictures

    library, encoding = services().table.library, request.args.get("encoding", "")
    try:
        sheet = uploaded_sheet()
        in_doubt = bool(sheet.encoding)
    except Unreadable as error:
        sheet, in_doubt = (
            Sheet(problems=[Problem(error.row, "", str(error))]),
            isinstance(error, WrongEncoding),
        )
    readings, _, notes = proofread(sheet, library)
    answer: dict[str, object] = {"tabs": sheet.tabs, "encoding": encoding or sheet.encoding}
    answer["cards"] = len(readings)
    answer["readings"] = [
        {
            "name": each.entry.card.name,
            "automated": each.automated,
            "sentences": each.sentences,
            "scripted": bool(each.entry.card.runs_as),
        }
        for each in readings
        if each.lines
    ]
    answer["encodings"] = ENCODINGS if in_doubt or encoding else {}
    answer["sample"] = sheet.encoding_sample
    if sheet.encoding:
        del notes[0]  # it has the command line's advice
    if not sheet.problems and "read" not in request.args:
        pictures = find_pictures(sheet, library.file)
        notes += pictures.notes
        answer |= _import(library, sheet, pictures)
    for kind, found in {"problems": sheet.problems, "mistakes": sheet.mistakes, "notes": notes}.items():
        remarks = said_once(found)
        answer |= {kind: remarks[:_MOST_LISTED], f"{kind}_count": len(remarks)}
    return reply({"preview": None, **answer})


def uploaded_sheet() -> Sheet:
    """The request's body, read as its `name`, `encoding` and `skip` say."""
    from ...library.art_sources import LARGEST_BUNDLE

    args, most = request.args, services().table.library.most_cards
    if (encoding := args.get("encoding", "")) not in ("", *ENCODINGS):
        abort(400, f"encoding takes one of {', '.join(ENCODINGS)}")
    file = upload_file(LARGEST_BUNDLE, "A sheet with its pictures")
    if file.read(2) != b"PK":  # only a zip can hold pictures
        upload_file(LARGEST_FILE, "A sheet")
    file.seek(0)
    name, skipped = args.get("name", ""), args.getlist("skip")
    return read_file(file, name, encoding=encoding, skip_tabs=skipped, most_cards=most)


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


@routes.get("/ui/library/<game>/automation")
def automation(game: str) -> Response:
    return reply(survey(services().table.library.cards(game_named(game)), _SURVEY_SECONDS)._asdict())


@routes.get("/ui/library/export.csv")
@heavy
def export() -> Response:
    stored = services().table.library.contents.stored
    return Response(export_csv([each.entry for each in stored if each.sheets]), mimetype="text/csv")
