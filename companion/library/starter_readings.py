"""The starter cards' abilities, read beforehand so that a plain table never loads the grammar.

`python -m tests.library.starter_readings` reads them again.
"""

from functools import cache
from pathlib import Path

from msgspec import json

from ..games import Catalog
from ..games.abilities.tree import Line

READINGS = Path(__file__).with_name("starters") / "readings.jsonl"
_Reading = tuple[str, tuple[Line, ...]]  # a card's id and its lines


@cache
def _readings() -> dict[str, tuple[Line, ...]]:
    return dict(json.Decoder(_Reading).decode_lines(READINGS.read_bytes()))


def with_readings(cards: Catalog) -> Catalog:
    for card in cards:
        if card.example:
            cards.recall(card, _readings().get(card.id, ()))
    return cards
