"""Barrenia's cards, as a sheet describes them."""

import re

from msgspec.structs import asdict

from ..engine.cards import Card
from ..engine.numbers import whole
from ..sheets.cells import Cells, without_unit, words, written
from ..sheets.unread import figure, unread_cost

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
COLUMNS = {
    "cost": "cost value, energy cost, play cost, energy?, mana?, mana cost?, price?",
    "fury": "fury value, fury points, power?, strength?, attack?, atk?",
    "territory": "territories, faction, colour?, color?, nation?, region?",
    "timing": "rear timing, speed?, rear type?",
    "duration": "rear duration, lasts?",
}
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


class BarreniaCard(Card, frozen=True, kw_only=True):
    cost: int | None = None
    fury: int | None = None
    territory: str = ""
    timing: str = ""
    duration: str = ""
    linger: int | None = None
    # As written, if it is such as “X + 1”. The number is then its fixed part.
    unread_cost: str = ""
    unread_fury: str = ""

    @property
    def printed_cost(self) -> str:
        return self.unread_cost or written(self.cost)

    @property
    def printed_fury(self) -> str:
        return self.unread_fury or written(self.fury)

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
            self.printed_cost and f"Cost {self.printed_cost}",
            self.printed_fury and f"Fury {self.printed_fury}",
            self.territory,
            self.species,
        ]
        return " · ".join(fact for fact in facts if fact)


def read_card(card: Card, cells: Cells) -> BarreniaCard:
    fields = asdict(card)
    if card.kind != "vessel":
        fields["cost"], fields["unread_cost"] = _cost(cells)
        fields["territory"] = cells.choice("territory", TERRITORIES, blank="", colours=_COLOUR_WORDS)
    if card.kind == "soldier":
        fields["fury"], fields["unread_fury"] = figure(cells, "fury", thousands=True)
    if card.kind == "rear":
        fields["timing"] = cells.choice("timing", ("Standard", "Fast")).lower()
        fields["duration"], fields["linger"] = _duration(cells)
    return BarreniaCard(**fields)


def _cost(cells: Cells) -> tuple[int | None, str]:
    text, terms = unread_cost(cells, "cost", unit="cost|energy")
    if not text:
        return cells.number("cost", usual=99, unit="energy"), ""
    return sum(whole(without_unit(term, "energy")) or 0 for term in terms) or None, text


def _duration(cells: Cells) -> tuple[str, int | None]:
    said = " ".join(words(cells.text("duration")))
    if linger := re.fullmatch(r"linger(?:s|ing)?(?: for)? ?([1-9][0-9]?)(?: turns?)?", said):
        return "linger", int(linger[1])
    if said not in ("temporary", "lasting"):
        cells.reject("duration", "Temporary, Lasting, or Linger and a number of turns")
    return said, None


def write_card(card: BarreniaCard) -> dict[str, str]:
    return {
        "cost": card.printed_cost,
        "fury": card.printed_fury,
        "territory": card.territory,
        "timing": card.timing.title(),
        "duration": f"{card.duration.title()} {written(card.linger)}".strip(),
    }
