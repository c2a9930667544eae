"""Kaiju's deck rules, and the shape of a deck."""

from collections import Counter

from ..engine.cards import Cards, Deck, size_faults
from ..engine.numbers import MOST
from .cards import KaijuCard

DECK_SIZES = range(40, MOST + 1)
MOST_ALLIES = 2


def deck_faults(deck: Deck, cards: Cards) -> list[str]:
    """K1."""
    kinds: Counter[str] = Counter()
    for card_id, copies in deck.copies.items():
        kinds[cards[card_id].kind] += copies
    faults = size_faults(kinds.total() - kinds["kaiju"], DECK_SIZES)
    if kinds["ally"] > MOST_ALLIES:
        faults.append(f"has {kinds['ally']} Ally Assists; it may have {MOST_ALLIES}")
    return faults + ([f"has {kinds['kaiju']} kaiju; it may have one"] if kinds["kaiju"] > 1 else [])


def deck_profile(deck: Deck, cards: Cards) -> dict[str, dict[str, int]]:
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
