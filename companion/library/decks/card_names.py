"""Finds a card whose name was typed loosely, and suggests one for a name that was misspelt."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property
from heapq import nlargest

from ...games import Catalog
from ...games.engine.cards import Card, folded
from ...games.engine.text import drawn

_MOST_GUESSES = 20
_MOST_COMPARED = 30
_LEFT_OFF = re.compile(r"""[\u0300-\u036f\s'‘`"“”„,.!\-\u2010-\u2014]""")
# Unicode doesn't take these apart into a letter and its accent.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def _plain(name: str) -> str:
    return _LEFT_OFF.sub("", unicodedata.normalize("NFD", drawn(folded(name)))).translate(_PLAIN)


class CardNames:
    def __init__(self, cards: Catalog) -> None:
        self._cards = cards
        self._guesses: dict[str, str] = {}

    @cached_property
    def _by_plain_name(self) -> dict[str, list[Card]]:
        found = defaultdict(list)
        for card in self._cards:
            found[_plain(card.name)].append(card)
        return found

    def like(self, name: str) -> list[Card]:
        """The cards of this name, but for accents, spaces and punctuation."""
        return self._by_plain_name.get(plain, []) if (plain := _plain(name)) else []

    def nearest(self, name: str) -> str:
        """The name that was probably meant, if any. It is slow, so only the first few are looked for."""
        if name not in self._guesses and len(self._guesses) < _MOST_GUESSES:
            typed = folded(name)
            triples = {typed[at : at + 3] for at in range(len(typed))}
            # difflib is too slow for a large library, so it sees only the names that share most with this.
            likely = nlargest(
                _MOST_COMPARED, self._cards, lambda card: sum(map(card.name.casefold().__contains__, triples))
            )
            names = {folded(card.name): card.name for card in likely}
            self._guesses[name] = "".join(names[close] for close in get_close_matches(typed, names, n=1))
        return self._guesses.get(name, "")
