"""Barrenia's deck rules, and the shape of a deck."""

from collections import Counter

from ..engine.cards import Cards, Deck, folded, size_faults
from .cards import BarreniaCard

DECK_SIZES = range(40, 61)
MOST_COPIES = 4


def deck_faults(deck: Deck, cards: Cards) -> list[str]:
    """B1."""
    names: Counter[str] = Counter()
    vessels = 0
    for card_id, copies in deck.copies.items():
        if cards[card_id].kind == "vessel":
            vessels += copies
        else:
            name = cards[card_id].name
            names[next((same for same in names if folded(same) == folded(name)), name)] += copies
    faults = size_faults(names.total(), DECK_SIZES)
    faults += [
        f"has {n} of {name}; it may have {MOST_COPIES}" for name, n in names.items() if n > MOST_COPIES
    ]
    return faults + ([f"has {vessels} Vessels; it may have one"] if vessels > 1 else [])


def deck_profile(deck: Deck, cards: Cards) -> dict[str, dict[str, int]]:
    costs: Counter[int] = Counter()
    varying: Counter[int] = Counter()
    territories: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for card_id, copies in deck.copies.items():
        card = cards[card_id]
        if isinstance(card, BarreniaCard) and card.printed_cost:
            (varying if card.unread_cost else costs)[card.cost or 0] += copies
            territories[card.territory or "None"] += copies
            kinds[card.kind.title()] += copies
    # A gap in the curve is worth seeing, as far up as costs usually go.
    steps = sorted({*costs, *range(min(max(costs, default=0), 10))})
    return {
        "Cost curve": {f"Cost {cost}": costs[cost] for cost in steps}
        | ({"Cost varies": varying.total()} if varying else {}),
        "Territory mix": dict(territories.most_common()),
        "Kinds": dict(kinds.most_common()),
    }
