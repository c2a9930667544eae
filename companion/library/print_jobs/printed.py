"""Remembers how each deck's copies of each card looked when they were last printed."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ...games import GAMES
from ...games.engine.cards import Card, folded
from ...storage.codecs import read_card, write_card

NO_DECK = ""


class Mark(NamedTuple):
    """The first `copies` of a card, as they look."""

    game: str
    key: str
    card: str  # JSON
    picture: str  # its digest
    copies: int


def mark_of(game: str, card: Card, picture: str, copies: int) -> Mark:
    return Mark(game, folded(card.id), write_card(GAMES[game], card), picture, copies)


def _look(mark: Mark) -> tuple[Card, str]:
    card = read_card(GAMES[mark.game], mark.card)
    # A starter card may be reworded but always plays the same, so its old copies are still good.
    return replace(card, art="", runs_as="", effect="" if card.example else card.printed_text), mark.picture


class Printed:
    """Lives for one transaction. `deck` is a deck's folded name, or NO_DECK."""

    def __init__(self, database: sqlite3.Connection, deck: str) -> None:
        self._run, self._deck = database.execute, deck

    def copies(self, now: Mark) -> int:
        """How many of them are on paper already.

        A deck that has never printed this card is taken to hold the copies that were printed for no deck,
        and the other way round. One deck's copies never count for another.
        """
        rows = self._run(
            "SELECT deck, game, key, card, picture, copies FROM printed WHERE game = ? AND key = ?", now[:2]
        )
        marks = {
            deck: Mark(*mark) for deck, *mark in rows if NO_DECK in (deck, self._deck) or deck == self._deck
        }
        counted = [marks[self._deck]] if self._deck in marks else marks.values()
        return max((mark.copies for mark in counted if _look(mark) == _look(now)), default=0)

    def record(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self._run(
                "REPLACE INTO printed (game, key, card, picture, copies, deck) VALUES (?, ?, ?, ?, ?, ?)",
                [*mark._replace(copies=max(mark.copies, self.copies(mark))), self._deck],
            )
