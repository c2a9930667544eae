"""A match's cards with their abilities, which stay as they were read when it began."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Raw, json, to_builtins

from ..games import GAMES, Catalog
from ..games.abilities import tree
from ..games.engine.cards import Card
from ..games.game import AnyGame
from . import codecs
from .database import CannotOpen


class MatchCards(Catalog):
    def __init__(self, game: AnyGame, texts: Iterable[codecs.Text]) -> None:
        self.game = game
        self.trees: dict[str, Raw] = {}  # by id
        self._read: dict[str, tuple[tree.Line, ...]] = {}
        super().__init__(game.vocabulary, map(self._take, texts))

    def _take(self, text: codecs.Text) -> Card:
        stored = codecs.CARDS[self.game.name].decode(text)
        if abilities := stored.abilities:
            if abilities.version > tree.VERSION:
                raise CannotOpen(
                    f"The match's abilities have version {abilities.version}, from a newer companion; "
                    f"this one reads {tree.VERSION}. Upgrade it"
                )
            self.trees.setdefault(stored.id, abilities.lines.copy())
        return codecs.live_card(self.game, stored)

    def lines(self, card: Card) -> tuple[tree.Line, ...]:
        if (lines := self._read.get(card.id)) is None:
            stored = self.trees.get(card.id)
            lines = self._read[card.id] = (
                self.as_in_format_1(card)
                if stored is None
                else json.decode(stored, type=tuple[tree.Line, ...])
            )
        return lines

    def as_in_format_1(self, card: Card) -> tuple[tree.Line, ...]:
        """It stored only the text, which must be read as the release read it."""
        return _as_released(card.effect, self.game.name, self.species) if card.effect else ()


# Thousands of matches share a few cards.
@lru_cache(maxsize=1000)
def _as_released(effect: str, game: str, species: frozenset[str]) -> tuple[tree.Line, ...]:
    from ..games.abilities.language.shorthand import read_effect

    return read_effect(effect, GAMES[game].vocabulary, species)


def write_with_abilities(game: AnyGame, cards: Catalog, card: Card) -> str:
    if not (lines := cards.lines(card)) and not card.script:
        return codecs.write_card(game, card)
    plain = to_builtins(lines, order="sorted")
    return codecs.write_card(game, card, abilities={"lines": plain, "version": tree.VERSION})


def write_all(game: AnyGame, cards: Catalog) -> Iterator[str]:
    return (write_with_abilities(game, cards, card) for card in cards)
