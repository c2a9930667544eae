"""Turns an effect cell into lines, and a line that doesn't parse into advice."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from .dialect import Dialect
from .grammar import Grammar
from .model import Ability, Line, Mistake
from .words import Token, Words

LONGEST_LINE = 400
_MOST_REPAIRS = 4
_BEAM = 3


class _Stuck(NamedTuple):
    """Where a sentence stopped making sense."""

    text: str
    token: Token
    expected: list[str]
    words_left: int


def parse_effect(cell: str, dialect: Dialect, species: frozenset[str] = frozenset()) -> tuple[Line, ...]:
    """Never raises: a line that is no ability is a reminder. `species` are those on the cards at hand."""
    texts = (" ".join(text.split()) for text in cell.splitlines())
    return tuple(_line(text, dialect, species) for text in texts if text)


def _line(text: str, dialect: Dialect, species: frozenset[str]) -> Line:
    if re.match(r"remind(er)?s? ?:", text, re.IGNORECASE):
        return Line(text)
    if len(text) > LONGEST_LINE:
        advice = f"This line is over {LONGEST_LINE} characters. Split it, or start it with “Remind:”"
        return Line(text, mistake=Mistake(LONGEST_LINE, text[LONGEST_LINE:].split()[0], advice))
    result = _attempt(text, dialect, species)
    if isinstance(result, Ability):
        return Line(text, result)
    word = result.token.text
    fault = f"“{word}” doesn't fit here" if word else "The sentence stops short"
    nearest = _nearest(result, dialect, species) or f"Remind: {text}"
    return Line(
        text, mistake=Mistake(result.token.start, word, f"{fault}. Nearest valid wording: “{nearest}”")
    )


def _attempt(text: str, dialect: Dialect, species: frozenset[str]) -> Ability | _Stuck:
    words = Words(text)
    if ability := words.maybe(Grammar(words, dialect, species).ability):
        return ability
    words.at = words.furthest
    return _Stuck(text, words.peek(), words.expected, len(words.tokens) - words.at)


def _nearest(stuck: _Stuck, dialect: Dialect, species: frozenset[str]) -> str | None:
    """Mend the sentence a word at a time, following the few repairs that get furthest."""
    original = stuck.text.lower()

    def unlikeness(text: str) -> float:
        return -SequenceMatcher(None, original, text.lower(), autojunk=False).ratio()

    beam = [stuck]
    for _ in range(_MOST_REPAIRS):
        repairs = dict.fromkeys(repair for each in beam for repair in _repairs(each))
        results = {text: _attempt(text, dialect, species) for text in repairs}
        if mended := [text for text, result in results.items() if isinstance(result, Ability)]:
            return min(mended, key=unlikeness)
        still = [result for result in results.values() if isinstance(result, _Stuck)]
        fewest = min(result.words_left for result in still)
        furthest = [result for result in still if result.words_left == fewest]
        beam = sorted(furthest, key=lambda result: unlikeness(result.text))[:_BEAM]
    return None


def _repairs(stuck: _Stuck) -> Iterator[str]:
    text, token = stuck.text, stuck.token
    before, after = text[: token.start], text[token.end :]
    for wording in ["", *stuck.expected]:
        # A phrase that went wrong at one word is followed by the rest of itself.
        for words in dict.fromkeys([wording, wording.partition(" ")[0]]):
            yield _tidy(f"{before} {words} {after}")
            yield _tidy(f"{before} {words} {token.text}{after}")
    trigger, colon, rest = text.partition(":")
    if not colon:
        yield f"When played: {text}"
        yield f"Always: {text}"
    elif token.start > len(trigger):
        yield f"{'When played' if trigger.strip().lower() == 'always' else 'Always'}:{rest}"


def _tidy(text: str) -> str:
    return re.sub(r" (?=[:;,.])|(?<=[+-]) ", "", " ".join(text.split()))
