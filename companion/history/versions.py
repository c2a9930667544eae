"""Whether an edit changed how a card plays.

Nothing here is stored. Both texts are read by today's grammar, so a wider grammar never splits a version.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import to_builtins
from msgspec.structs import replace

from ..games import Catalog
from ..games.abilities.tree import Line
from ..games.engine.cards import Card, folded, without_remind
from ..games.game import AnyGame

_MINUS = re.compile(r"[-–](?= ?[0-9])")
_UNSPOKEN = re.compile(r"'|(?<=[0-9]),(?=[0-9]{3}\b)")
_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[^\W0-9_]+|\S")
_MEANINGFUL = "%/*&#"  # though Unicode counts them as punctuation


class Versions:
    def __init__(self, game: AnyGame, printings: Sequence[Card], renamed: Mapping[str, str]) -> None:
        """`printings` are all the cards that may be compared.

        `renamed` has cards' former names with their present ones, since an effect may name a card.
        """
        self._game, self._printings = game, printings
        self._renamed = {_spoken(old): _spoken(new) for old, new in renamed.items()}
        names = sorted({*self._renamed, *self._renamed.values()} - {""}, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, names)) or '(?!)'})(?=s?(?!\S))")

    def play_alike(self, one: Card, other: Card) -> bool:
        return one.in_play == other.in_play and self.same_effect(one, other)

    def same_effect(self, one: Card, other: Card) -> bool:
        # A starter card may be reworded but always plays the same.
        if one.script == other.script or (one.example and other.example and one.id == other.id):
            return True
        ours, theirs = self._lines(one), self._lines(other)
        if self._reading(ours) == self._reading(theirs):
            return True
        if all(line.ability for line in [*ours, *theirs]):
            return False
        # A stray mark can stop a line from being read, and the table then plays it by hand as before.
        # So it did with a card that has since been given a script.
        scripted = bool(one.runs_as) != bool(other.runs_as) and one.effect
        texts = (one.effect, other.effect) if scripted else (one.script, other.script)
        return self._words(texts[0]) == self._words(texts[1])

    @cached_property
    def _cards(self) -> Catalog:
        """Printings share their ids, so each goes by its identity."""
        return Catalog(self._game.vocabulary, (replace(card, id=str(id(card))) for card in self._printings))

    def _lines(self, card: Card) -> tuple[Line, ...]:
        return self._cards.lines(self._cards[str(id(card))])

    def _reading(self, lines: Sequence[Line]) -> list[object]:
        """The order of lines counts only among those that could trigger together."""
        read = [line.ability for line in lines if line.ability]
        read.sort(key=lambda each: (type(each.trigger).__name__, getattr(each.trigger, "event", "")))
        by_hand = filter(None, (self._words(line.text) for line in lines if not line.ability))
        return [self._under_present_names(to_builtins(read)), *by_hand]

    def _under_present_names(self, tree: object, key: str = "") -> object:
        if isinstance(tree, dict):
            return {field: self._under_present_names(part, field) for field, part in tree.items()}
        if isinstance(tree, list | tuple):
            return list(map(self._under_present_names, tree))
        return self._words(str(tree)) if key == "name" else tree

    def _words(self, text: str) -> str:
        spoken = _spoken(without_remind(text))
        return self._name.sub(lambda name: self._renamed.get(name[0], name[0]), spoken)


def _spoken(text: str) -> str:
    """Without case, spacing or punctuation, but with the signs of its numbers."""
    words = _WORD.findall(_MINUS.sub("−", _UNSPOKEN.sub("", folded(text))))
    return " ".join(word for word in words if word in _MEANINGFUL or unicodedata.category(word[0])[0] != "P")


def columns(game: AnyGame, card: Card) -> dict[str, str]:
    """Its figures as a sheet has them, by heading."""
    cells = {"kind": card.kind.title(), "species": card.species, **game.write_card(card)}
    return {heading.title(): cell or "none" for heading, cell in cells.items()}
