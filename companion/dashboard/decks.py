"""Routes for building and checking decks."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from ..games.cards import Catalog, Deck, Missing, folded
from ..library import decks
from .services import body, game_named, reply, services

routes = Blueprint("decks", __name__, url_prefix="/ui/decks")


class Draft(Struct):
    name: str = ""
    was: str = ""
    copies: dict[str, Annotated[int, Meta(ge=0, le=decks.MOST_COPIES)]] = {}
    missing: tuple[Missing, ...] = ()
    text: str = ""  # a pasted list, to add


def _deck(draft: Draft, cards: Catalog) -> tuple[Deck, list[str]]:
    copies: dict[str, int] = {}
    added, problems = decks.read_list(draft.text, cards)
    # A list is added whole or not at all, so that it can be mended and sent again.
    for word, number in [*draft.copies.items(), *(() if problems else added.items())]:
        if card := cards.get(word):
            copies[card.id] = min(copies.get(card.id, 0) + number, decks.MOST_COPIES)
        else:
            problems.append(f"There is no card “{word}”")
    return Deck(
        draft.name, {card: number for card, number in copies.items() if number}, draft.missing
    ), problems


@routes.get("/<game>")
def reports(game: str) -> Response:
    library, of = services().table.library, game_named(game)
    cards = library.cards(of)
    return reply({deck.name: decks.report(of, deck, cards) for deck in library.decks(of).values()})


@routes.post("/<game>/check")
def check(game: str) -> Response:
    of = game_named(game)
    cards = services().table.library.cards(of)
    deck, problems = _deck(body(Draft), cards)
    return reply({"copies": deck.copies, "problems": problems, "report": decks.report(of, deck, cards)})


@routes.post("/<game>")
def save(game: str) -> Response:
    library, of, draft = services().table.library, game_named(game), body(Draft)
    deck, problems = _deck(draft, library.cards(of))
    if problems:
        return reply({"ok": False, "message": "; ".join(problems)}, 409)
    if folded(draft.name) != folded(draft.was):
        decks.check_free(library, of, draft.name)
    decks.save(library, of, deck, was=draft.was)
    return reply({"ok": True})


@routes.delete("/<game>")
def remove(game: str) -> Response:
    decks.remove(services().table.library, game_named(game), request.args.get("name", ""))
    return reply({"ok": True})
