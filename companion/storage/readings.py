"""Tells when a card's text would be read just as it was for the last match, so that it needn't be."""

import hashlib
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from msgspec.structs import astuple

from .. import games
from ..games import Catalog
from ..games.engine.cards import folded

_WORD = re.compile(r"[^\W0-9_]+|[0-9]+")


@cache
def grammar_digest() -> str:
    """Of all the games' code, as each game has words of its own."""
    sources = sorted(Path(games.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def reading_keys(cards: Catalog) -> list[str]:
    """For each card, a digest of all that its reading depends on.

    That is the grammar, the card, the set's Species, tokens and keywords, and the cards that it may name.
    """
    texts = [" ".join(each for each in astuple(card) if isinstance(each, str)) for card in cards]
    tokens = sorted(text for text in texts if "token" in text.lower() or "(" in text)
    shared = _digest(grammar_digest(), sorted(cards.species), tokens)
    names = defaultdict(list)
    for card in cards:
        for word in set(_stems(card.name)):
            names[word].append((card.name, card.kind))
    named = {first: _digest(*each) for first, each in names.items()}
    return [
        _digest(shared, card, [named[stem] for stem in _stems(text) if stem in named])
        for card, text in zip(cards, texts, strict=True)
    ]


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s") for word in _WORD.findall(folded(text))]


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
