"""What a designer sees of Barrenia's cards: the columns to fill in, and the shape of a deck."""

from collections import Counter

from ..engine.cards import Catalog, Deck
from .cards import TERRITORIES, BarreniaCard

CARD_FORM: dict[str, dict[str, tuple[str, ...]]] = {
    "Soldier": {"cost": (), "fury": (), "territory": TERRITORIES, "species": ()},
    "Rear": {
        "cost": (),
        "territory": TERRITORIES,
        "timing": ("Standard", "Fast"),
        "duration": ("Temporary", "Lasting", "Linger 1", "Linger 2", "Linger 3"),
    },
    "Vessel": {},
}


def deck_profile(deck: Deck, cards: Catalog) -> dict[str, dict[str, int]]:
    costs: Counter[int] = Counter()
    territories: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for card_id, copies in deck.copies.items():
        card = cards[card_id]
        if isinstance(card, BarreniaCard) and card.cost is not None:
            costs[card.cost] += copies
            territories[card.territory or "None"] += copies
            kinds[card.kind.title()] += copies
    # A gap in the curve is worth seeing, as far up as costs usually go.
    steps = sorted({*costs, *range(min(max(costs, default=0), 10))})
    return {
        "Cost curve": {f"Cost {cost}": costs[cost] for cost in steps},
        "Territory mix": dict(territories.most_common()),
        "Kinds": dict(kinds.most_common()),
    }
