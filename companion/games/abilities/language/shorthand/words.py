"""Reads a sentence word by word, remembering how far it got and what would have fitted there."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, NoReturn, TypeVar

from ....engine.numbers import whole

T = TypeVar("T")

_TOKEN = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|[^\W0-9_]+(?:['’-][^\W0-9_]+)*|\S")
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IRREGULAR = {
    "an": "a",
    "are": "is",
    "has": "have",
    "lives": "life",
    "allies": "ally",
    "bellies": "belly",
    "energies": "energy",
    "enemies": "enemy",
    "furies": "fury",
    "can't": "cannot",
    "paralyse": "paralyze",
    "paralysed": "paralyzed",
    "canceled": "cancelled",
    "energised": "energized",
    "−": "-",
    "–": "-",
}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One spelling for a word in any case, singular or plural."""
    word = unicodedata.normalize("NFKC", word).casefold().replace("’", "'").removesuffix("'s")
    word = _IRREGULAR.get(word, word)
    if len(word) < 3 or word in ("this", "less"):
        return word
    # Both forms lose the letters that they differ in: fox(es), hors(e)(s), fl(y)(ies).
    return re.sub(r"(?<=..)(ies|y|ie)$", "y", word).rstrip("es") or word


def stems(phrase: str) -> list[str]:
    return [stem(word) for word in _TOKEN.findall(phrase)]


class Token(NamedTuple):
    text: str
    stem: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class NoMatch(Exception):
    pass


class Words:
    def __init__(self, text: str) -> None:
        self.text = text
        found = _TOKEN.finditer(re.sub(r"[\s.]+$", "", text))
        self.tokens = [Token(match[0], stem(match[0]), match.start()) for match in found]
        self.at = 0
        self.furthest = 0
        self.expected: dict[str, None] = {}  # a set that keeps its order

    def peek(self) -> Token:
        if self.at < len(self.tokens):
            return self.tokens[self.at]
        return Token("", "", self.tokens[-1].end if self.tokens else 0)

    def wanted(self, wording: str, ahead: int = 0) -> None:
        """Note that `wording` would have fitted, `ahead` words from here."""
        if self.at + ahead > self.furthest:
            self.furthest, self.expected = self.at + ahead, {}
        if self.at + ahead == self.furthest:
            self.expected[wording] = None

    def accept(self, *phrases: str) -> str:
        """Take the longest of these phrases that stands next; empty if none does."""
        ahead = self.tokens[self.at :]
        for phrase, words, wanted in _longest_first(phrases):
            same = 0
            while same < min(len(ahead), len(words)) and ahead[same].stem == wanted[same]:
                same += 1
            if same == len(words):
                self.at += same
                return phrase
            if self.at + same >= self.furthest:
                self.wanted(" ".join(words[same:]), same)
        return ""

    def expect(self, *phrases: str) -> str:
        return self.accept(*phrases) or self.fail()

    def lookup(self, table: Mapping[str, T]) -> T:
        return table[self.expect(*table)]

    def number(self) -> int:
        word = self.peek().text.lower()
        number = NUMERALS.index(word) if word in NUMERALS else whole(word.replace(",", ""))
        if number is None:
            self.wanted("1")
            self.fail()
        self.at += 1
        return number

    def end(self) -> None:
        if self.at < len(self.tokens):
            self.wanted("")
            self.fail()

    def maybe(self, rule: Callable[[], T]) -> T | None:
        start = self.at
        try:
            return rule()
        except NoMatch:
            self.at = start
            return None

    def either(self, *rules: Callable[[], T]) -> T:
        for rule in rules:
            if (found := self.maybe(rule)) is not None:
                return found
        raise NoMatch

    def fail(self) -> NoReturn:
        raise NoMatch


@lru_cache(maxsize=4096)
def _longest_first(phrases: tuple[str, ...]) -> list[tuple[str, list[str], list[str]]]:
    """Each phrase with its words and their stems."""
    return [(each, _TOKEN.findall(each), stems(each)) for each in sorted(phrases, key=len, reverse=True)]
