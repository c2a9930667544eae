"""Finds the words that no grammar could list: numbers, and the names of cards, Species and statuses."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ....engine.cards import Card, folded
from ....engine.numbers import whole
from .chart import Named
from .glossary import Glossary
from .lexicon import Profile
from .tokens import Token, words_of

_LONGEST_NAME = 12  # words
_PLURALS = (
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("es", ""),
    ("s", ""),
    ("men", "man"),
    ("ice", "ouse"),
    ("i", "us"),
)
_PLURAL_ENDINGS = tuple(dict(_PLURALS))
_COUNTERS = (
    "poison",
    "burn",
    "time",
    "radiation",
    "infection",
    "corrosion",
    "curse",
    "charge",
    "power",
    "bonus",
)
# As a Species, these would only say again what kind of card it is.
_NO_SPECIES = frozenset({"soldier", "rear", "vessel", "card", "token", "kaiju", "attack", "ally", "enemy"})
_Found = Iterator[tuple[str, int, Any]]


class Names:
    """Those of one set of cards."""

    def __init__(self, cards: Iterable[Card], ordinary: frozenset[str], reserved: frozenset[str]) -> None:
        self.reserved = reserved
        self._cards = list(cards)
        self._by_first_word: dict[str, list[str]] = {}
        species = {name for card in self._cards for name in card.each_species}
        for card in self._cards:
            self._by_first_word.setdefault(_first_word(card.name), []).append(card.name)
            if "oken" in card.effect:
                species |= {
                    word.lower()
                    for word in re.findall(r"\b([A-Z][a-z]+)\W?(?: Soldier)? [Tt]oken", card.effect)
                } - reserved
        self._name_words = {word for card in self._cards for word in re.findall(r"\w+", folded(card.name))}
        self.glossary = Glossary(card.effect for card in self._cards)
        first_words = {name.split()[0] for name in species}
        self.species = {words_of(name): name for name in sorted((first_words | ordinary) - reserved)}
        self._unseen = ordinary - species - first_words
        self.species |= {words_of(name): name for name in sorted(species - _NO_SPECIES)}
        self._longest_species = min(3, max(map(len, self.species), default=0))

    def found(self, tokens: list[Token], quoted: list[tuple[int, int]], card: Profile) -> Named:
        named = {at: list(self._at(tokens, at, card)) for at in range(len(tokens))}
        for start, end in (span for span in quoted if span[0] < span[1] <= len(tokens)):
            kinds = {kind for kind, stop, _ in named.get(start, ()) if stop == end}
            known = bool(kinds - {"title", "coined", "label", "called"})
            plain = all(token.word in self.reserved for token in tokens[start:end])
            if not plain and not kinds & {"name", "species", "many_species"}:
                # Some words in quotes are a part of several names, whichever card they might be short for.
                named[start] = [each for each in named[start] if each[:2] != ("SELF", end)]
                named[start].append(("called", end, folded(spelt(tokens[start:end]))))
            if tokens[start].text[0].isupper() and not known and not plain:
                named[start].append(("quoted", end, spelt(tokens[start:end])))
        return named

    def _at(self, tokens: list[Token], at: int, card: Profile) -> _Found:
        token = tokens[at]
        if (number := whole(token.word)) is not None:
            yield "number", at + 1, number
        words = tuple(token.word for token in tokens[at : at + _LONGEST_NAME])
        for length in range(1, min(self._longest_species, len(words)) + 1):
            for found in self._species(words[:length], at + length):
                if (
                    found[2] not in self._unseen
                    or (at and token.text[0].isupper())
                    or (token.text[0].isupper() and found[0] == "many_species")
                ):
                    yield found
        if words[1:2] in (("counter",), ("counters",)) and self._names_counter(token.word):
            yield "counter", at + 2, f"{token.word}-counters"
        if (
            card.role == "fighter"
            and token.word not in self.reserved
            and (token.word,) == words_of(card.name)[-1:]
        ):
            yield "own_word", at + 1, True
        if token.text[0].islower():
            return
        for name in dict.fromkeys([card.name, *self._by_first_word.get(_first_word(token.text), ())]):
            wanted = _without_stop(words_of(name))
            if wanted and words[: len(wanted)] == wanted:
                end = at + len(wanted) + (words[len(wanted) : len(wanted) + 1] == (".",))
                yield "name", end, folded(name)
                if name == card.name:
                    yield "SELF", end, True
            elif wanted and words[: len(wanted)] == (*wanted[:-1], wanted[-1] + "s"):
                yield "names", at + len(wanted), folded(name)
        yield from self._capitalised(tokens, at, card)

    def _names_counter(self, word: str) -> bool:
        return (
            word.isalpha()
            and (word not in self.reserved or word in _COUNTERS)
            and (word,) not in self.species
        )

    def _species(self, words: tuple[str, ...], end: int) -> _Found:
        if name := self.species.get(words):
            yield "species", end, name
            if name.endswith(("fish", "sheep", "deer", "folk", "undead", "s")):
                yield "many_species", end, name
        elif name := self.species.get((*words[:-1], words[-1] + "s")):
            yield "species", end, name
        for ending, singular in _PLURALS if words[-1].endswith(_PLURAL_ENDINGS) else ():
            if words[-1].endswith(ending) and (
                name := self.species.get((*words[:-1], words[-1].removesuffix(ending) + singular))
            ):
                yield "many_species", end, name

    def _capitalised(self, tokens: list[Token], at: int, card: Profile) -> _Found:
        own = words_of(card.name) if card.role in ("fighter", "avatar") or card.noun == "ally" else ()
        for end in range(at + 1, min(at + 4, len(tokens)) + 1):
            run = tokens[at:end]
            if not run[-1].text[0].isupper():
                return
            words = tuple(token.word for token in run)
            yield "title", end, spelt(run)
            if not all(word in self.reserved for word in words):
                if not any(word in self.reserved for word in words):
                    yield "coined", end, spelt(run)
                if not any(word in self.reserved for word in words[:1]) or len(words) > 1:
                    yield "label", end, spelt(run)
                if all(word in self._name_words and word not in self.reserved for word in words):
                    yield "called", end, folded(spelt(run))
                # A card may call itself by a part of its name.
                part = any(own[start : start + len(words)] == words for start in range(len(own)))
                others = self._by_first_word.get(_first_word(run[0].text), ())
                if part and words not in self.species and words not in map(words_of, others):
                    yield "SELF", end, True


def spelt(tokens: list[Token]) -> str:
    """As they were written."""
    parts = dict.fromkeys((token.start, token.end, token.text) for token in tokens)
    ends = {end for _, end, _ in parts}
    return "".join(("" if start in ends else " ") + text for start, _, text in parts).strip()


def _first_word(name: str) -> str:
    word = re.search(r"[^\W0-9_]+|[0-9]+", folded(name))
    return word[0].removesuffix("s") if word else ""


def _without_stop(words: tuple[str, ...]) -> tuple[str, ...]:
    return words[:-1] if words[-1:] == (".",) else words
