"""Routes for adding, editing and removing one card."""

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from ...library import editing
from ...library.art.showing import Pictures
from ...library.merging import Answer, Conflict
from ..services import body, game_named, reply, services

routes = Blueprint("editor", __name__, url_prefix="/ui/library/<game>/card")


class Edit(Struct):
    cells: dict[str, str]
    was: str = ""
    seen: dict[str, str] | None = None  # its cells when the form was opened
    answer: Answer | None = None


@routes.get("")
def card(game: str) -> Response:
    return reply(_described(game, request.args.get("id", "")))


def _described(game: str, card_id: str) -> dict[str, object]:
    library, of = services().table.library, game_named(game)
    found = library.successor(of, card_id) or abort(404, "That card is no longer in the library")
    decks, hosts = library.decks(of), library.contents.handed_out
    sheets = [*library.sheets, *([hosts.sheet] if hosts else [])]
    return {
        "id": found.id,
        "cells": editing.present_cells(library, of, found),
        "stored": editing.stored(library, found) is not None,
        "fixed": any(entry.card is found for sheet in sheets for entry in sheet.entries),
        "picture": Pictures(library).art(game, found).chosen,
        "decks": {deck.name: deck.copies[found.id] for deck in decks.values() if found.id in deck.copies},
        "tags": [
            {"code": tag.code, "deck": decks[tag.deck].name if tag.deck in decks else tag.deck}
            for tag in library.tags.of(game, found.id)
        ],
    }


@routes.post("")
def save(game: str) -> Response:
    library, edit = services().table.library, body(Edit)
    try:
        saved = editing.save(
            library, game_named(game), edit.cells, was=edit.was, seen=edit.seen, answer=edit.answer
        )
    except Conflict as conflict:
        return reply({"conflicts": conflict.conflicts})
    described = _described(game, saved.entry.card.id)
    return reply({"card": described, "advice": saved.advice, "from_elsewhere": saved.from_elsewhere})


@routes.post("/reading")
def reading(game: str) -> Response:
    edit = body(Edit)
    sentences, doubts = editing.read_unsaved(services().table.library, game_named(game), edit.cells, edit.was)
    return reply({"sentences": sentences, "doubts": doubts})


@routes.delete("")
def remove(game: str) -> Response:
    editing.remove(services().table.library, game_named(game), request.args.get("id", ""))
    return reply({"ok": True})
