"""Barrenia's cards, as a sheet describes them, and its deck rules."""

import re
from collections import Counter

from msgspec.structs import asdict

from ..engine.cards import Card, Catalog, Deck, folded, size_faults
from ..sheets.cells import Cells, words, written

COLOURS = {
    "Steampunk Industry": "red",
    "Hive Union": "yellow",
    "Bridstrom Coalition": "silver",
    "Alantical Islands": "navy",
    "Mad Dunes": "orange",
    "Flowuna Republic": "green",
}
TERRITORIES = tuple(COLOURS)
_COLOUR_WORDS = COLOURS | {"Bridstrom Coalition": "silver grey gray", "Alantical Islands": "navy blue"}
KINDS = {"Soldier": "soldier", "Rear": "rear", "Vessel": "vessel"}
DECK_SIZES = range(40, 61)
MOST_COPIES = 4
COLUMNS = {
    "cost": "cost value, energy cost, play cost, energy?, mana?, mana cost?, price?",
    "fury": "fury value, fury points, power?, strength?, attack?, atk?",
    "territory": "territories, faction, colour?, color?, nation?, region?",
    "timing": "rear timing, speed?, rear type?",
    "duration": "rear duration, lasts?",
}


class BarreniaCard(Card, frozen=True, kw_only=True):
    cost: int | None = None
    fury: int | None = None
    territory: str = ""
    timing: str = ""
    duration: str = ""
    linger: int | None = None

    @property
    def colour(self) -> str:
        return "gold" if self.kind == "vessel" else COLOURS.get(self.territory, "")

    @property
    def payable(self) -> bool:
        return self.kind != "vessel"

    @property
    def facts(self) -> str:
        facts = [
            f"{self.timing} {self.kind}".strip().title(),
            f"{self.duration} {self.linger or ''}".strip().title(),
            "" if self.cost is None else f"Cost {self.cost}",
            "" if self.fury is None else f"Fury {self.fury}",
            self.territory,
            self.species,
        ]
        return " · ".join(fact for fact in facts if fact)


def read_card(card: Card, cells: Cells) -> BarreniaCard:
    fields = asdict(card)
    if card.kind != "vessel":
        fields["cost"] = cells.number("cost", usual=99, unit="energy")
        fields["territory"] = cells.choice("territory", TERRITORIES, blank="", colours=_COLOUR_WORDS)
    if card.kind == "soldier":
        fields["fury"] = cells.number("fury", thousands=True)
    if card.kind == "rear":
        fields["timing"] = cells.choice("timing", ("Standard", "Fast")).lower()
        fields["duration"], fields["linger"] = _duration(cells)
    return BarreniaCard(**fields)


def _duration(cells: Cells) -> tuple[str, int | None]:
    said = " ".join(words(cells.text("duration")))
    if linger := re.fullmatch(r"linger(?:s|ing)?(?: for)? ?([1-9][0-9]?)(?: turns?)?", said):
        return "linger", int(linger[1])
    if said not in ("temporary", "lasting"):
        cells.reject("duration", "Temporary, Lasting, or Linger and a number of turns")
    return said, None


def write_card(card: BarreniaCard) -> dict[str, str]:
    return {
        "cost": written(card.cost),
        "fury": written(card.fury),
        "territory": card.territory,
        "timing": card.timing.title(),
        "duration": f"{card.duration.title()} {written(card.linger)}".strip(),
    }


def deck_faults(deck: Deck, cards: Catalog) -> list[str]:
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
