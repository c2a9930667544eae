"""Routes for building and checking decks."""

from flask import Blueprint, Response, request
from msgspec import Struct

from ...library import decks
from ...library.decks.deck_lists import read_list
from ...library.merging import Conflict
from ..services import body, game_named, reply, services

routes = Blueprint("decks", __name__, url_prefix="/ui/decks")
_LARGEST_DRAFT = 1024 * 1024  # a deck of every card that the library can hold, before and after


class Pasted(Struct):
    text: str


@routes.before_request
def allow_large_drafts() -> None:
    request.max_content_length = _LARGEST_DRAFT


@routes.get("/<game>")
def reports(game: str) -> Response:
    library, of = services().table.library, game_named(game)
    cards = library.cards(of)
    return reply({deck.name: decks.report(of, deck, cards) for deck in library.decks(of).values()})


@routes.get("/<game>/deck")
def deck(game: str) -> Response:
    return reply(_described(game, request.args.get("name", "")))


def _described(game: str, name: str) -> dict[str, object]:
    library = services().table.library
    of, found = decks.find(library, name, game_named(game).name)
    cards, gone = library.cards(of), {card.id: card.name for card in found.missing}
    return {
        "name": found.name,
        "origin": found.origin,
        "copies": decks.listed(found),
        "names": {card: cards[card].name for card in found.copies} | gone,
        "gone": list(gone),
    }


@routes.post("/<game>/list")
def pasted_list(game: str) -> Response:
    cards = services().table.library.cards(game_named(game))
    found = read_list(body(Pasted).text, cards)
    return reply({**found._asdict(), "names": {card: cards[card].name for card in found.copies}})


@routes.post("/<game>/check")
def check(game: str) -> Response:
    library, of = services().table.library, game_named(game)
    return reply(decks.report(of, library.linked(of, body(decks.Version).copies), library.cards(of)))


@routes.post("/<game>")
def save(game: str) -> Response:
    try:
        name, taken = decks.save_edit(services().table.library, game_named(game), body(decks.Edit))
    except Conflict as conflict:
        return reply({"conflicts": conflict.conflicts})
    return reply({"deck": _described(game, name), "from_elsewhere": taken})


@routes.delete("/<game>")
def remove(game: str) -> Response:
    decks.remove_as_seen(services().table.library, game_named(game), body(decks.Version))
    return reply({"ok": True})
