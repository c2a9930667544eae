"""What a Kaiju match tells the designer."""

from collections.abc import Mapping, Sequence

from ..cards import Deck
from ..command import UNSCANNED
from ..events import Event
from ..evidence import Evidence, Side, cards_in
from ..seats import SEATS, Seat
from .cards import STATS
from .territory import Territories


def evidence(table: Territories, events: Sequence[Event], decks: Mapping[Seat, Deck]) -> Evidence:
    hits = [event for event in events if event.kind == "hit"]
    figures = {
        "Damage dealt by attacks": sum(hit.amount for hit in hits),
        "Damage erased by Tough": sum(hit.total - hit.amount for hit in hits),
        "Belly regained by Grit": sum(event.amount for event in events if event.kind == "churn"),
    }
    return Evidence({seat: _side(table, events, seat) for seat in SEATS}, figures)


def _side(table: Territories, events: Sequence[Event], seat: Seat) -> Side:
    """A card is played as it leaves the hand, so an attack counts when it is learned."""
    played = cards_in(events, seat, "played", "learned", "reflex")
    played.update(
        {card: n for card, n in cards_in(events, seat, "attack").items() if table.card(card).kind == "ally"}
    )
    kaiju = table.kaiju(seat)
    stats = "/".join(str(table.state[seat].stats[stat]) for stat in STATS)
    return Side({"Kaiju": stats if kaiju.card == UNSCANNED else table.name(kaiju)}, dict(played))
