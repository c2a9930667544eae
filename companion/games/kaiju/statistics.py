"""What a Kaiju match tells the designer."""

from collections.abc import Mapping, Sequence

from ..engine.cards import Deck
from ..engine.commands import UNSCANNED
from ..engine.events import Event
from ..engine.seats import SEATS, Seat
from ..engine.statistics import Evidence, Side, cards_in
from .board import Territories
from .cards import STATS

_WEAPON = ""  # its attack names no card
_CARDLESS = {_WEAPON: "The weapon", UNSCANNED: "Unscanned attacks"}


def evidence(table: Territories, events: Sequence[Event], decks: Mapping[Seat, Deck]) -> Evidence:
    hits = [event for event in events if event.kind == "hit"]
    damage = {seat: _damage(events, seat) for seat in SEATS}
    by_weapon = sum(sum(each.get(_WEAPON, ())) for each in damage.values())
    figures = {
        "Damage dealt by attacks": sum(hit.amount for hit in hits) - by_weapon,
        "Damage dealt by the weapon": by_weapon,
        "Damage erased by Tough": sum(hit.total - hit.amount for hit in hits),
        "Belly regained by Grit": sum(event.amount for event in events if event.kind == "churn"),
    }
    return Evidence({seat: _side(table, events, seat, damage[seat]) for seat in SEATS}, figures)


def _damage(events: Sequence[Event], seat: Seat) -> dict[str, list[int]]:
    """By card, for each attack that was settled. A hit doesn't tell the weapon from an unscanned attack."""
    dealt: dict[str, list[int]] = {}
    card = UNSCANNED
    for event in events:
        if event.seat == seat and event.kind == "attack":
            card = event.card
        elif event.seat == seat and event.kind in ("hit", "cancelled"):
            source = card if event.card == UNSCANNED and card == _WEAPON else event.card
            dealt.setdefault(source, []).append(event.amount)
    return dealt


def _side(table: Territories, events: Sequence[Event], seat: Seat, damage: dict[str, list[int]]) -> Side:
    """A card is played as it leaves the hand, so an attack counts when it is learned."""
    played = cards_in(events, seat, "played", "learned", "reflex")
    played.update(
        {card: n for card, n in cards_in(events, seat, "attack").items() if table.card(card).kind == "ally"}
    )
    kaiju = table.kaiju(seat)
    known = kaiju.card != UNSCANNED
    stats = "/".join(str(table.state[seat].stats[stat]) for stat in STATS)
    return Side(
        groups={"Kaiju": table.name(kaiju) if known else stats},
        played=dict(played),
        brought={"Kaiju": kaiju.card} if known else {},
        damage={card: uses for card, uses in damage.items() if card not in _CARDLESS},
        other_damage={title: damage[card] for card, title in _CARDLESS.items() if card in damage},
    )
