"""Whether an edit changed how a card plays.

Nothing here is stored. Both texts are read by today's grammar, so a wider grammar never splits a version.
"""

import re
import unicodedata
from collections.abc import Mapping

from ..games.abilities.language.parser import parse_effect
from ..games.abilities.tree import Ability
from ..games.engine.cards import Card, folded
from ..games.game import AnyGame

_REMIND = re.compile(r"^\s*remind(er)?s? ?:", re.IGNORECASE | re.MULTILINE)
_MINUS = re.compile(r"[-–](?= ?[0-9])")
_UNSPOKEN = re.compile(r"'|(?<=[0-9]),(?=[0-9]{3}\b)")
_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[^\W0-9_]+|\S")
_MEANINGFUL = "%/*&#"  # though Unicode counts them as punctuation


class Versions:
    def __init__(self, game: AnyGame, species: frozenset[str], renamed: Mapping[str, str]) -> None:
        """`renamed` has cards' former names with their present ones, since an effect may name a card."""
        self._game, self._species = game, species
        self._renamed = {_spoken(old): _spoken(new) for old, new in renamed.items()}
        names = sorted({*self._renamed, *self._renamed.values()} - {""}, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\S)({'|'.join(map(re.escape, names)) or '(?!)'})(?=s?(?!\S))")

    def play_alike(self, one: Card, other: Card) -> bool:
        return one.in_play == other.in_play and self.same_effect(one, other)

    def same_effect(self, one: Card, other: Card) -> bool:
        if one.effect == other.effect:
            return True
        ours, theirs = self._reading(one), self._reading(other)
        if all(isinstance(line, Ability) for line in [*ours, *theirs]):
            return ours == theirs
        # A stray mark can stop a line from being read, and the table then plays it by hand as before.
        return ours == theirs or self._words(one.effect) == self._words(other.effect)

    def _reading(self, card: Card) -> list[Ability | str]:
        """The order of lines counts only among those that could trigger together."""
        lines = parse_effect(card.effect, self._game.vocabulary, self._species, advise=False)
        read = [line.ability for line in lines if line.ability]
        read.sort(key=lambda each: (type(each.trigger).__name__, getattr(each.trigger, "event", "")))
        return [*read, *filter(None, (self._words(line.text) for line in lines if not line.ability))]

    def _words(self, text: str) -> str:
        spoken = _spoken(_REMIND.sub("", text))
        return self._name.sub(lambda name: self._renamed.get(name[0], name[0]), spoken)


def _spoken(text: str) -> str:
    """Without case, spacing or punctuation, but with the signs of its numbers."""
    words = _WORD.findall(_MINUS.sub("−", _UNSPOKEN.sub("", folded(text))))
    return " ".join(word for word in words if word in _MEANINGFUL or unicodedata.category(word[0])[0] != "P")


def columns(game: AnyGame, card: Card) -> dict[str, str]:
    """Its figures as a sheet has them, by heading."""
    cells = {"kind": card.kind.title(), "species": card.species, **game.write_card(card)}
    return {heading.title(): cell or "none" for heading, cell in cells.items()}
