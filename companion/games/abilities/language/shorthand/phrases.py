"""The grammar's noun phrases: players, selectors, measures and bounds."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from ...tree import THIS, Amount, Bound, Limit, Measure, Selector, Sum, Total, Who
from ...vocabulary import Vocabulary
from .words import NUMERALS, Words, stem, stems

EVERY = ("all", "each", "every")
_MOST_COMPARED = 200

_PLAYERS: dict[str, Who] = {
    "you": "you",
    "the opponent": "opponent",
    "your opponent": "opponent",
    "opponent": "opponent",
    "the enemy": "opponent",
}
_SIDES: dict[str, Literal["own", "enemy"]] = {
    "own": "own",
    "your own": "own",
    "your": "own",
    "friendly": "own",
    "enemy": "enemy",
    "opposing": "enemy",
}
_FIXED_WORDS = (
    "a all another any chosen each every other this that holder it you your opponent own enemy friendly "
    "opposing no or more less fewer than for with in on from if and gain lose deal take draw discard put "
    "remove get have is card energy damage tag there"
)
# Taken for a Species, these would make a card that parses and never does anything.
_NOT_SPECIES = re.compile(
    r"the|my|our|their|its|these|those|both|some|same|next|new|random|target|adjacent|strong|weak"
    r"|(strong|weak|new|old|cheap|high|low|bigg|small)est|(mark|stunn|wound|tapp|play|select)ed"
    r"|(counter|block|defend|remain)ing|" + "|".join(NUMERALS)
)


class Phrases:
    def __init__(self, words: Words, vocabulary: Vocabulary, species: frozenset[str]) -> None:
        self.words = words
        self.vocabulary = vocabulary
        self.species = species

    def player(self) -> Who:
        return self.words.lookup(_PLAYERS)

    def bound(self) -> Bound:
        words = self.words
        if lead := words.accept("at least", "at most", "more than", "less than", "fewer than", "exactly"):
            number = words.number()
            if lead == "at least":
                return Bound(number)
            if lead == "at most":
                return Bound(0, number)
            if lead == "more than":
                return Bound(number + 1)
            return Bound(number, number) if lead == "exactly" else Bound(0, number - 1)
        if lead := words.accept("no", "a", "any"):
            return Bound(0, 0) if lead == "no" else Bound(1)
        number = words.number()
        return (
            Bound(number) if words.expect("or more", "or less", "or fewer") == "or more" else Bound(0, number)
        )

    def for_each(self, number: int) -> Amount:
        """`number`, times a measure if one follows."""
        if not self.words.accept("for each", "for every", "per"):
            return Amount(number)
        return Amount(number, self.words.either(self._markers, self.group, self._owned_total))

    def _markers(self) -> Measure:
        if not (marker := self.vocabulary.marker):
            self.words.fail()
        self.words.expect(f"{marker} on")
        return Sum(f"{marker}s", self.subject(*EVERY))

    def _owned_total(self) -> Measure:
        total = self.total("you")
        who = self.words.maybe(self.player)
        if who:
            self.words.expect("have")
        return replace(total, who=who or "you")

    def total(self, who: Who) -> Total:
        totals: dict[str, Literal["health", "energy", "hand", "deck"]] = {
            self.vocabulary.health: "health",
            "energy": "energy",
            "cards in hand": "hand",
            "cards in your hand": "hand",
            "cards in their hand": "hand",
            "cards in deck": "deck",
            "cards in your deck": "deck",
            "cards in their deck": "deck",
        }
        return Total(who, self.words.lookup(totals))

    def target(self) -> Selector:
        """What a step is done to. It may be left to the player's choice."""
        return self.words.either(self._chosen, lambda: self.subject(*EVERY))

    def _chosen(self) -> Selector:
        lead = self.words.expect("chosen", "a chosen", "another chosen", "a", "any", "another")
        group = self.group()
        return replace(group, pick="chosen", other=group.other or lead.startswith("another"))

    def subject(self, *leads: str) -> Selector:
        """One particular card, or all that fit a description, which may begin with one of `leads`."""
        return self.words.either(self._particular, lambda: self._every(leads))

    def _particular(self) -> Selector:
        nouns = [*self.vocabulary.nouns, "card"]
        this = ["this", "holder", "the holder", *(f"this {noun}" for noun in nouns)]
        found = self.words.expect(*this, "it", *(f"that {noun}" for noun in nouns))
        return THIS if found in this else Selector("it")

    def _every(self, leads: tuple[str, ...]) -> Selector:
        lead = self.words.accept(*leads)
        group = self.group()
        return replace(group, other=group.other or lead == "another")

    def group(self) -> Selector:
        """Adjectives in any order, a noun, then what else narrows it."""
        words, selector = self.words, Selector("all")
        while narrower := self._adjective(selector):
            selector = narrower
        selector = replace(selector, noun=words.lookup(self.vocabulary.nouns))
        while True:
            if self.vocabulary.has_columns and not selector.column and words.accept("in this column"):
                selector = replace(selector, column="same")
            elif self.vocabulary.limits and words.accept("with"):
                selector = self.having(selector)
            else:
                break
        return selector

    def having(self, selector: Selector) -> Selector:
        """Narrowed by a figure, each said once at most."""
        bound, said = self.bound(), {limit.figure: limit for limit in selector.limits}
        figure = self.words.expect(*(name for name in self.vocabulary.limits if name not in said))
        said[figure] = Limit(figure, bound)
        return replace(selector, limits=tuple(said[name] for name in sorted(said)))

    def _adjective(self, selector: Selector) -> Selector | None:
        words, vocabulary = self.words, self.vocabulary
        may_have_species = vocabulary.has_species and not selector.species
        # Whole names come first, so that a Hive Queen is a species and not half a Territory.
        if may_have_species and (name := words.accept(*self._likely(_long_names(self.species)))):
            return replace(selector, species=name)
        if not selector.side and (side := words.accept(*_SIDES)):
            return replace(selector, side=_SIDES[side])
        if not selector.other and words.accept("other"):
            return replace(selector, other=True)
        if state := words.accept(*vocabulary.states):
            return with_state(selector, vocabulary.states[state])
        families = _families(vocabulary)
        if not selector.family and (family := words.accept(*families)):
            return replace(selector, family=families[family])
        if may_have_species and (name := self._species()):
            return replace(selector, species=name)
        return None

    def _species(self) -> str:
        """Species are the designer's to invent, so a strange word just before the noun is taken for one."""
        words, known = self.words, self._likely(_first_words(self.species, self.vocabulary))
        if name := words.accept(*known):
            return name
        word = words.peek().text.lower()
        following = [token.stem for token in words.tokens[words.at + 1 : words.at + 2]]
        if not word[:1].isalpha() or not any(following == stems(noun) for noun in self.vocabulary.nouns):
            return ""
        if _NOT_SPECIES.fullmatch(word) or _looks_misspelt(word, [*_vocabulary(self.vocabulary), *known]):
            return ""
        words.at += 1
        return word

    def _likely(self, names: "_Names") -> list[str]:
        """Among very many, a misspelt Species goes unnoticed, or each word would be held against them all."""
        return (
            names.all if len(names.all) <= _MOST_COMPARED else names.by_stem.get(self.words.peek().stem, [])
        )


def with_state(selector: Selector, state: str) -> Selector:
    return replace(selector, states=tuple(sorted({*selector.states, state})))


class _Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.all = sorted(names)
        self.by_stem: dict[str, list[str]] = {}
        for name in self.all:
            self.by_stem.setdefault(stems(name)[0], []).append(name)


@lru_cache
def _families(vocabulary: Vocabulary) -> dict[str, str]:
    return {phrase: family for family in vocabulary.families for phrase in (family, family.split()[0])}


@lru_cache
def _vocabulary(vocabulary: Vocabulary) -> frozenset[str]:
    phrases = [_FIXED_WORDS, *vocabulary.nouns, *vocabulary.families, *vocabulary.states, *vocabulary.verbs]
    return frozenset(" ".join(phrases).lower().split())


@lru_cache
def _long_names(species: frozenset[str]) -> _Names:
    return _Names(name for name in species if " " in name)


@lru_cache
def _first_words(species: frozenset[str], vocabulary: Vocabulary) -> _Names:
    """Of each Species, unless the grammar needs the word for itself."""
    taken = set(map(stem, _vocabulary(vocabulary)))
    return _Names({name.split()[0] for name in species if stem(name.split()[0]) not in taken})


def _looks_misspelt(word: str, vocabulary: Iterable[str]) -> bool:
    real = list(vocabulary)
    jumbled = any(sorted(word) == sorted(other) or stem(word) == stem(other) for other in real)
    return jumbled or bool(get_close_matches(word, real, n=1, cutoff=0.8))
