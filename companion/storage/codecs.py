"""Turns the games' values into stored JSON, and stored JSON of either format back into them."""

from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

from msgspec import Raw, Struct, ValidationError, convert, json, to_builtins
from msgspec.structs import asdict

from ..games.engine.cards import Card, Deck
from ..games.engine.events import Event
from ..games.engine.seats import SEATS, Seat
from ..games.game import AnyGame
from ..games.play import AnyState
from . import format_1
from .format_2 import cards, events, state

Text = str | bytes | Raw


class _Marked(Struct):
    format: int = 1


_marked = json.Decoder(_Marked).decode


def format_of(text: Text) -> int:
    return _marked(text).format


class Codec(NamedTuple):
    """One kind of value: its type in each format, and what turns the first into the second."""

    first: Any
    second: Any
    upgrade: Callable[[format_1.Json], None] | None = None

    def stored(self, value: object) -> Any:
        try:
            return convert(value, self.second, from_attributes=True)
        except ValidationError as error:
            # Or it would be taken for damage to the file.
            raise TypeError(f"That can't be stored: {error}") from error

    def write(self, value: object) -> str:
        return json.encode(self.stored(value)).decode()

    def decode(self, text: Text, found: int | None = None) -> Any:
        """In format 2's types. `found` is the format of a text that doesn't say."""
        if (found or format_of(text)) != 1:
            return json.decode(text, type=self.second)
        old = json.decode(text, type=self.first)
        if self.upgrade:
            self.upgrade(old := to_builtins(old))
        return convert(old, self.second, from_attributes=True)


CARDS = {
    "barrenia": Codec(format_1.BarreniaCard, cards.BarreniaCard),
    "kaiju": Codec(format_1.KaijuCard, cards.KaijuCard),
}
STATES = {
    "barrenia": Codec(format_1.BarreniaState, state.BarreniaState, format_1.upgrade_state),
    "kaiju": Codec(format_1.KaijuState, state.KaijuState, format_1.upgrade_state),
}
DECKS = Codec(format_1.Decks, cards.Decks)
EVENTS = Codec(list[format_1.Event], list[events.Event])


def write_card(game: AnyGame, card: Card, **more: object) -> str:
    """With its fields in the order of their names, since the text's hash is the card's version."""
    fields = to_builtins(CARDS[game.name].stored(card)) | more
    return json.encode(dict(sorted(fields.items()))).decode()


def read_card(game: AnyGame, text: Text) -> Card:
    return live_card(game, CARDS[game.name].decode(text))


def live_card(game: AnyGame, stored: cards.Card) -> Card:
    return convert(stored, game.card_type, from_attributes=True)


def write_decks(decks: Mapping[Seat, Deck]) -> str:
    return DECKS.write(dict(decks))


def export_decks(decks: Mapping[Seat, Deck]) -> Raw:
    """By seat alone, since the export says the format."""
    return Raw(json.encode(convert(decks, dict[Seat, cards.Deck], from_attributes=True)))


def read_decks(text: Text, found: int | None = None) -> dict[Seat, Deck]:
    decks = DECKS.decode(text, found)
    return {
        seat: convert(deck, Deck, from_attributes=True) for seat in SEATS if (deck := getattr(decks, seat))
    }


def write_state(game: AnyGame, now: AnyState) -> str:
    # Not the state itself, which would answer `now["format"]` with a player.
    return STATES[game.name].write(SimpleNamespace(**asdict(now)))


def read_state(game: AnyGame, text: Text) -> AnyState:
    now: AnyState = convert(STATES[game.name].decode(text), game.state_type, from_attributes=True)
    return now


def write_events(told: Sequence[Event]) -> str:
    return EVENTS.write(told)


def read_events(text: Text, state_text: Text) -> list[Event]:
    """A move's events have the format of its state."""
    return convert(EVENTS.decode(text, format_of(state_text)), list[Event], from_attributes=True)
