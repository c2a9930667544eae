"""What a Barrenia match tells the designer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..engine.cards import Deck
from ..engine.events import Event
from ..engine.seats import SEATS, Seat
from ..engine.statistics import Evidence, Side, cards_in
from .board import Field


def evidence(field: Field, events: Sequence[Event], decks: Mapping[Seat, Deck]) -> Evidence:
    sides = {}
    for seat in SEATS:
        played, paid = cards_in(events, seat, "played", "attached"), cards_in(events, seat, "paid")
        territory = _territory(field, decks[seat].copies if seat in decks else played + paid)
        sides[seat] = Side({"Territory": territory} if territory else {}, dict(played), dict(paid))
    return Evidence(sides, {})


def _territory(field: Field, copies: Mapping[str, int]) -> str:
    """The one that more than half of these cards belong to."""
    counts: Counter[str] = Counter()
    for card, number in copies.items():
        if territory := field.card(card).territory:
            counts[territory] += number
    for territory, number in counts.most_common(1):
        return territory if 2 * number > counts.total() else "Mixed"
    return ""
