"""The starter sheets as they were read beforehand, so that a plain table loads no sheet reader or grammar.

`python -m tests.library.starter_cards` reads them again.
"""

from functools import cache
from pathlib import Path

from msgspec import Raw, Struct, json

from ..games import GAMES, Catalog
from ..games.abilities.tree import Line
from ..games.engine.cards import Card

STARTERS = Path(__file__).with_name("starters")
READ = STARTERS / "read.jsonl"


class _Row(Struct, array_like=True):
    deck: str
    game: str
    copies: int
    card: Raw
    lines: tuple[Line, ...]


class Starter(Struct, frozen=True):
    deck: str
    game: str
    copies: int
    card: Card
    lines: tuple[Line, ...]


@cache
def starters() -> list[Starter]:
    return [
        Starter(
            row.deck, row.game, row.copies, json.decode(row.card, type=GAMES[row.game].card_type), row.lines
        )
        for row in json.Decoder(_Row).decode_lines(READ.read_bytes())
    ]


def with_readings(cards: Catalog) -> Catalog:
    for each in starters():
        if (card := cards.get(each.card.id)) and card.example:
            cards.recall(card, each.lines)
    return cards
