"""Barrenia's play-throughs. Card X is the one under test: one of the wordings by its id, or a row.

Each starts in p1's Play Stage of turn 3. Both have 10 Life, 20 Energy, 10 cards in hand, 30 in the deck and
empty piles. Every turn after that is paid for with Gold, which gives 9.
"""

import pytest
from msgspec.structs import replace

from companion.games import Catalog
from companion.games.abilities.tree import Line
from tests.games.playthrough import Playthrough, wordings
from tests.games.table import BARRENIA, Match, catalog, rear, row, soldier, spell

PLAIN = {
    "Cog": soldier(territory="Steampunk", species="Robot", cost=1),
    "Bee": soldier(territory="Hive", species="Insect", cost=1),
    "Cub": soldier(territory="Flowuna", species="Beast", cost=1, fury=500),
    "Jay": soldier(territory="Bridstrom", species="Avian", cost=2, fury=2000),
    "Eel": soldier(territory="Alantical", species="Fish", cost=3, fury=3000),
    "Rex": soldier(territory="Mad Dunes", species="Dinosaur", cost=5, fury=5000),
    "God": soldier(cost=9, fury=9000),
    "Wall": rear(),
    "Gold": rear(cost=9),
    "Kill": spell("When played: destroy chosen soldier"),
    "Trap": spell("When played: destroy chosen soldier", timing="Fast"),
    "Zap": spell("When played: deal 3 damage"),
}
SHORTCUTS = {
    "their play": "end; p2 scan Gold",
    "their clash": "their play; next",
    "my play": "end; p1 scan Gold",  # from their turn
    "my clash": "my play; next",
    "next round": "their play; my play",
    "held": "p1 place Cog; p1 attach X on Cog",
}
_START = "end; end; p1 scan Wall; given " + " ".join(
    f"{seat}.{each}" for seat in ("p1", "p2") for each in ("energy=20", "hand=10", "deck=30", "pay=0")
)


def vessel(*lines):
    return row("vessel", *lines)


def fast(*lines, **cells):
    return spell(*lines, timing="Fast", **cells)


def play(card, script, ability=None, **rows):
    """`card` may also be a dict of rows, by name. An `ability` takes the place of its text."""
    if isinstance(card, str):
        written = [replace(wordings("barrenia")[card], id="X")]
    else:
        written, rows = [], rows | ({"X": card} if "kind" in card else card)
    cards = Catalog(BARRENIA.vocabulary, [*catalog(BARRENIA, PLAIN | rows), *written])
    if ability:
        cards.recall(cards["X"], (Line(cards["X"].effect, ability),))
    mistakes = [line.mistake for each in cards for line in cards.lines(each) if line.mistake]
    assert bool(mistakes) == ("Unread" in rows), mistakes
    match = Match(BARRENIA, cards, "first=p1 hand_limit=99")
    return Playthrough(match, "Wall", SHORTCUTS).run(f"{_START}; {script}")


def cases(*table):
    """Each is a card and its scripts."""

    def title(card):
        return card if isinstance(card, str) else card.get("X", card).get("effect", "unread")[:60]

    each = [pytest.param(card, script, id=title(card)) for card, *scripts in table for script in scripts]
    return pytest.mark.parametrize(("card", "script"), each)
