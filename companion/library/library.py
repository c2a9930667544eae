"""Gathers the table's sheets and the starter sets into each game's cards and decks."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ..games import GAMES
from ..games.cards import Card, Catalog, Deck, folded
from ..games.game import AnyGame
from .sheet import Entry, Sheet, read_sheet

STARTERS = Path(__file__).with_name("starters")


@cache
def starter_sheets() -> dict[str, Sheet]:
    """Each sheet is a deck, named after its file."""
    paths = sorted(STARTERS.glob("*/*.csv"))
    return {path.stem.replace("-", " ").title(): read_sheet(path, example=True) for path in paths}


class Library:
    """Where ids or names collide, a later sheet wins over an earlier, and any sheet over the starter sets."""

    def __init__(self, sheets: Sequence[Sheet] = ()) -> None:
        ranked = [*reversed(sheets), *starter_sheets().values()]
        self._cards = {name: Catalog(game.dialect, _winners(ranked, name)) for name, game in GAMES.items()}
        self._decks: dict[str, dict[str, Deck]] = {name: {} for name in GAMES}
        for name, sheet in starter_sheets().items():
            self._decks[sheet.entries[0].game][folded(name)] = self._deck(name, sheet.entries)

    def cards(self, game: AnyGame) -> Catalog:
        return self._cards[game.name]

    def decks(self, game: AnyGame) -> dict[str, Deck]:
        """By folded name."""
        return self._decks[game.name]

    def _deck(self, name: str, entries: list[Entry]) -> Deck:
        copies: dict[str, int] = {}
        for entry in entries:
            cards = self._cards[entry.game]
            card = cards.get(entry.card.name) or cards.find(entry.card.id)
            copies[card.id] = copies.get(card.id, 0) + entry.copies
        return Deck(name, copies)


def _winners(ranked: list[Sheet], game: str) -> list[Card]:
    cards: list[Card] = []
    taken: set[str] = set()
    for sheet in ranked:
        own = [entry.card for entry in sheet.entries if entry.game == game]
        new = [card for card in own if not {folded(card.id), folded(card.name)} & taken]
        taken.update(folded(word) for card in new for word in (card.id, card.name))
        cards += new
    return cards
