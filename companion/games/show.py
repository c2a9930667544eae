"""Reads a state without changing it: for scripts, for screens, and for a tapped card."""

from typing import Any

from msgspec import Struct

from .display.views import Action, View
from .engine.cards import Catalog
from .engine.commands import Ref
from .engine.copies import label
from .engine.seats import SEATS, Seat
from .game import AnyGame
from .play import AnyState


class CardView(Struct, frozen=True):
    id: str
    name: str
    facts: str
    colour: str
    lines: list[str]
    example: bool
    flavour: str
    rarity: str
    artist: str
    actions: list[Action]


def summary(game: AnyGame, state: AnyState, cards: Catalog) -> dict[str, Any]:
    """The public form of a state."""
    referee, question = game.referee(state, cards), state.question
    return {
        "game": game.name,
        "turn": state.turn,
        "active": state.active,
        "stage": state.stage,
        "open": state.attack is not None,
        "winner": state.winner,
        "question": question
        and {
            "seat": question.seat,
            "text": question.text,
            "options": [str(each.answer) for each in question.options],
        },
        **{seat: {"name": state[seat].name, **game.summary(referee, seat)} for seat in SEATS},
    }


def view(game: AnyGame, state: AnyState, cards: Catalog) -> View:
    return game.view(game.referee(state, cards))


def labels(game: AnyGame, state: AnyState, cards: Catalog) -> dict[str, str]:
    """Each card on the field by its ref, in words that tell it from the others."""
    referee = game.referee(state, cards)
    return {str(referee.ref(piece)): label(referee, piece) for piece in state.pieces}


def card_view(game: AnyGame, state: AnyState, cards: Catalog, seat: Seat, ref: Ref) -> CardView:
    """A card on the field if `ref` names its place, otherwise one in that seat's hand."""
    referee = game.referee(state, cards)
    on_field = referee.copies(ref, referee.own(seat)) if ref.zone is not None else []
    if on_field:
        texts = [referee.face(on_field[0]), *referee.texts(on_field[0])[1:]]
        actions = game.piece_actions(referee, on_field[0])
    else:
        texts = [cards.find(ref.name)]
        actions = game.hand_actions(referee, seat, texts[0])
    card = texts[0]
    lines = [
        ("" if text is card else f"{text.name}: ") + (line.reminder if line.mistake else line.text)
        for text in texts
        for line in cards.lines(text)
    ]
    return CardView(
        id=card.id,
        name=card.name,
        facts=card.facts,
        colour=card.colour,
        lines=lines,
        example=card.example,
        flavour=card.flavour,
        rarity=card.rarity,
        artist=card.artist,
        actions=[] if state.winner else actions,
    )
