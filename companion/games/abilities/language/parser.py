"""Turns an effect cell into lines: abilities, reminders and located mistakes."""

import re

from ..tree import Ability, Line, Mistake
from ..vocabulary import Vocabulary
from .advice import Stuck, nearest
from .shorthand import LONGEST_LINE, read_effect
from .shorthand.grammar import Grammar
from .shorthand.words import Words

_MOST_MENDED = 5  # lines of one cell: each search costs as much as parsing hundreds
_REMIND = r"remind(er)?s?\b"


def parse_effect(
    cell: str, vocabulary: Vocabulary, species: frozenset[str] = frozenset(), *, advise: bool = True
) -> tuple[Line, ...]:
    """Never raises: a line that is no ability is a reminder. `species` are those on the cards at hand."""
    lines = list(read_effect(cell, vocabulary, species))
    wrong = [number for number, line in enumerate(lines) if line.mistake and advise][:_MOST_MENDED]
    for number in wrong:
        text, mistake = lines[number].text, lines[number].mistake
        if (
            mistake
            and len(text) <= LONGEST_LINE
            and isinstance(stuck := _attempt(text, vocabulary, species), Stuck)
        ):
            message = f"{mistake.message}. Nearest valid wording: “{_mended(stuck, vocabulary, species)}”"
            lines[number] = Line(text, mistake=Mistake(mistake.position, mistake.word, message))
    return tuple(lines)


def _attempt(text: str, vocabulary: Vocabulary, species: frozenset[str]) -> Ability | Stuck:
    words = Words(text)
    if ability := words.maybe(Grammar(words, vocabulary, species).ability):
        return ability
    words.at = words.furthest
    return Stuck(text, words.peek(), list(words.expected), len(words.tokens) - words.at)


def _mended(stuck: Stuck, vocabulary: Vocabulary, species: frozenset[str]) -> str:
    def attempt(text: str) -> Stuck | None:
        result = _attempt(text, vocabulary, species)
        return result if isinstance(result, Stuck) else None

    names = {"health": vocabulary.health, "first": vocabulary.stages[0]}
    bare = re.sub(rf"^{_REMIND}\W*", "", stuck.text, flags=re.IGNORECASE)
    return nearest(stuck, attempt, names) or f"Remind: {bare}"
