"""What the dashboard looks up as a match is set up and played: games, cards and corrections."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, request

from ...games import GAMES
from ...games.engine.cards import Card
from ...games.engine.commands import Ref
from ...games.engine.refusal import Refusal
from ...games.engine.seats import Seat
from ...games.game import AnyGame
from ...games.setup import house_rules
from ..access import for_watching, require_code
from ..services import reply, services

if TYPE_CHECKING:
    from ...library.art.showing import Pictures

routes = Blueprint("lookups", __name__)


def _pictures() -> "Pictures":
    from ...library.art.showing import Pictures

    return Pictures(services().table.library)


def listing(game: AnyGame, cards: Iterable[Card]) -> list[dict[str, object]]:
    pictures = _pictures()
    return [
        {
            "id": card.id,
            "ref": str(Ref(card.id)),
            "name": card.name,
            "kind": card.kind,
            "colour": card.colour,
            "facts": card.facts,
            "effect": card.printed_text,
            "example": card.example,
            "picture": pictures.digest(game.name, card),
        }
        for card in cards
    ]


def _setup(game: AnyGame) -> dict[str, object]:
    contents = services().table.library.contents
    decks = [
        {
            "name": deck.name,
            "copies": deck.copies,
            "missing": deck.missing,
            "example": (game.name, key) not in contents.own_decks,
        }
        for key, deck in contents.decks[game.name].items()
    ]
    return {
        "name": game.name,
        "title": game.title,
        "avatar": game.avatar,
        "rules": [rule._asdict() for rule in house_rules(game)],
        "decks": decks,
        "cards": listing(game, contents.cards[game.name]),
        "columns": game.card_form,
    }


@routes.get("/ui/games")
def games() -> Response:
    return reply([_setup(game) for game in GAMES.values()])


@routes.get("/ui/cards")
def cards() -> Response:
    """The running match's cards, and the decks that its players named."""
    table = services().table
    if not (at := table.now.value.position):
        return reply({"cards": [], "decks": {}})
    decks = {deck.name: list(deck.copies) for deck in table.library.decks(at.match.game).values()}
    named = {"p1": decks.get(at.state.p1.deck_name, []), "p2": decks.get(at.state.p2.deck_name, [])}
    return reply({"cards": listing(at.match.game, at.match.cards), "decks": named})


@routes.get("/ui/card/<any(p1, p2):seat>")
@for_watching
def card(seat: Seat) -> Response:
    """Anybody may read a card on the field. The rest of the designer's cards need the join code."""
    now, ref = services().table.now.value, request.args.get("ref", "")
    rows = [row for each in now.view.seats.values() for row in each.rows] if now.view else []
    if (seat, ref) not in {(tile.owner, tile.ref) for row in rows for zone in row.zones for tile in zone}:
        require_code()
    try:
        shown = now.card(seat, ref)
    except Refusal as refusal:
        abort(404, refusal.reason)
    picture = ""
    if now.position and (face := now.position.match.cards.get(shown.id)):
        picture = _pictures().digest(now.position.match.game.name, face)
    return reply({"seq": now.seq, "card": shown, "picture": picture})


@routes.get("/ui/player/<any(p1, p2):seat>")
def player(seat: Seat) -> Response:
    now = services().table.now.value
    if not now.position:
        abort(404, "There is no match")
    return reply({"seq": now.seq, "player": now.player(seat)})
