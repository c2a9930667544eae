"""What a designer sees of Kaiju's cards: the columns to fill in, and the shape of a deck."""

from collections import Counter

from ..engine.cards import Catalog, Deck
from .cards import ENERGY_KINDS, STATS, KaijuCard

CARD_FORM: dict[str, dict[str, tuple[str, ...]]] = {
    "Kaiju": dict.fromkeys(STATS, ()),
    "Energy": {"energy": ENERGY_KINDS},
    "Attack": {"learn": (), "use": (), "damage": ()},
    "Ally Assist": {"use": (), "damage": ()},
    "Reflex": {"use": (), "chance": ("50%", "1 in 3")},
}


def deck_profile(deck: Deck, cards: Catalog) -> dict[str, dict[str, int]]:
    kinds: Counter[str] = Counter(Energy=0)
    energy: Counter[str] = Counter()
    costs: Counter[int] = Counter()
    for card_id, copies in deck.copies.items():
        card = cards[card_id]
        if isinstance(card, KaijuCard) and card.kind != "kaiju":
            kinds[card.kind.title()] += copies
            energy[card.energy] += copies if card.energy else 0
            costs[card.use.total] += copies if card.damage is not None else 0
    return {
        "Energy share (a third is advised)": dict(kinds),
        "Kinds of energy": dict((+energy).most_common()),
        "Cost curve of attacks": {f"Use {cost}": costs[cost] for cost in sorted(+costs)},
    }
