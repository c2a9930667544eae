"""The dashboard's page, and the routes under /ui that only it uses."""

from collections.abc import Iterable
from functools import partial

import msgspec
from flask import Blueprint, Response, abort, render_template, request

from ..games import GAMES
from ..games.cards import Card
from ..games.command import Ref
from ..games.game import AnyGame
from ..games.refusal import Refusal
from ..games.seats import Seat
from ..games.setup import house_rules
from ..library.desk import Desk
from ..match.table import Table
from ..panel.counts import count_corrections
from .access import for_watching
from .services import reply, services

routes = Blueprint("pages", __name__)


@routes.get("/")
@for_watching
def dashboard() -> str:
    return render_template("dashboard.html", virtual=services().virtual is not None)


def _live(table: Table, desk: Desk) -> bytes:
    now = table.now.value
    return msgspec.json.encode(
        {
            "seq": now.seq,
            "match": now.match_id,
            "view": msgspec.Raw(now.view_json),
            "log": [[(event.kind, event.text) for event in gesture] for gesture in now.log],
            "answers": now.state and now.state["question"] and now.state["question"]["options"],
            "notice": now.notice,
            "undo": now.undo,
            "redo": now.redo,
            "rematch": now.rematch,
            "resumable": now.resumable,
            "unnamed": table.library.tags.unnamed.value,
            "desk": desk.progress.value is not None,
            "faults": table.faults.value,
        }
    )


@routes.get("/ui/live")
@for_watching
def live() -> Response:
    return reply(_live(services().table, services().panel.desk))


@routes.get("/ui/events")
@for_watching
def events() -> Response:
    table, desk = services().table, services().panel.desk
    sources = (table.now, table.faults, table.library.tags.unnamed, desk.progress)
    return services().streams.open(partial(_live, table, desk), *sources)


def listing(cards: Iterable[Card]) -> list[dict[str, object]]:
    return [
        {
            "id": card.id,
            "ref": str(Ref(card.id)),
            "name": card.name,
            "kind": card.kind,
            "colour": card.colour,
            "facts": card.facts,
            "effect": card.effect,
            "example": card.example,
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
        "cards": listing(contents.cards[game.name]),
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
    return reply({"cards": listing(at.match.cards), "decks": named})


@routes.get("/ui/card/<any(p1, p2):seat>")
def card(seat: Seat) -> Response:
    now = services().table.now.value
    try:
        return reply({"seq": now.seq, "card": now.card(seat, request.args.get("ref", ""))})
    except Refusal as refusal:
        abort(404, refusal.reason)


@routes.get("/ui/counts/<any(p1, p2):seat>")
def counts(seat: Seat) -> Response:
    view = services().table.now.value.view
    return reply(count_corrections(view, seat) if view else [])
