"""Keywords and statuses that one card of a set explains in brackets, and others use bare."""

import re
from collections.abc import Iterable

from .tokens import Token, tokens, words_of

_KEYWORD = re.compile(r"(?:^|[.)\n]) ?[\[<]?([A-Z][a-z]+(?: [A-Z][a-z]+)?)[\]>]?\.? ?(\([^()]+\))")
_STATUS = re.compile(r"\b(?:now|is|becomes?|gets?) ([A-Za-z]+(?:ed|ing|en|eep))\.? ?(\([^()]+\))")
_AROUND = ("[", "]", ".", "\n")


class Glossary:
    """A word that two cards explain differently is left out."""

    def __init__(self, texts: Iterable[str]) -> None:
        bracketed = [text for text in texts if "(" in text]
        self._keywords, self._statuses = (_meanings(pattern, bracketed) for pattern in (_KEYWORD, _STATUS))

    def keywords(self, sentence: list[Token]) -> list[list[Token]]:
        """“Flying, Guard.” as a sentence for each, with its brackets. Empty unless all are known."""
        names: list[list[Token]] = [[]]
        for token in sentence:
            if token.word == ",":
                names.append([])
            elif token.word not in _AROUND:
                names[-1].append(token)
        meanings = [self._keywords.get(tuple(token.word for token in name)) for name in names]
        if not all(meanings):
            return []
        return [[*name, *_at(name[-1], meaning or "")] for name, meaning in zip(names, meanings, strict=True)]

    def status(self, sentence: list[Token]) -> list[Token]:
        """The brackets that explain the status which it ends with."""
        last = next((token for token in reversed(sentence) if token.word != "."), sentence[-1])
        return _at(last, self._statuses.get((last.word,), ""))


def _meanings(pattern: re.Pattern[str], texts: list[str]) -> dict[tuple[str, ...], str]:
    found: dict[tuple[str, ...], dict[tuple[str, ...], str]] = {}
    for word, meaning in (pair for text in texts for pair in pattern.findall(text)):
        found.setdefault(words_of(word), {})[tuple(each for each in words_of(meaning) if each != ".")] = (
            meaning
        )
    return {word: next(iter(meanings.values())) for word, meanings in found.items() if len(meanings) == 1}


def _at(word: Token, meaning: str) -> list[Token]:
    """Its tokens, placed where the word stands, as they are nowhere in this card's text."""
    return [token._replace(start=word.start) for token in tokens(meaning)]
