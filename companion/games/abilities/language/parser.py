"""Turns an effect cell into lines: abilities, reminders and located mistakes."""

import re

from ..tree import Ability, Line, Mistake
from ..vocabulary import Vocabulary
from .advice import Stuck, nearest
from .grammar import Grammar
from .words import Words

LONGEST_LINE = 400
_MOST_MENDED = 5  # lines of one cell: each search costs as much as parsing hundreds
_REMIND = r"remind(er)?s?\b"


def parse_effect(
    cell: str, vocabulary: Vocabulary, species: frozenset[str] = frozenset(), *, advise: bool = True
) -> tuple[Line, ...]:
    """Never raises: a line that is no ability is a reminder. `species` are those on the cards at hand."""
    lines: list[Line] = []
    mistakes = 0
    for text in filter(None, (" ".join(text.split()) for text in cell.splitlines())):
        lines.append(_line(text, vocabulary, species, mend=advise and mistakes < _MOST_MENDED))
        mistakes += bool(lines[-1].mistake)
    return tuple(lines)


def _line(text: str, vocabulary: Vocabulary, species: frozenset[str], *, mend: bool) -> Line:
    if re.match(f"{_REMIND} ?:", text, re.IGNORECASE):
        return Line(text)
    if len(text) > LONGEST_LINE:
        advice = f"This line is over {LONGEST_LINE} characters. Split it, or start it with “Remind:”"
        return Line(text, mistake=Mistake(LONGEST_LINE, text[LONGEST_LINE:].split()[0], advice))
    result = _attempt(text, vocabulary, species)
    if isinstance(result, Ability):
        return Line(text, result)
    word = result.token.text
    fault = f"“{word}” doesn't fit here" if word else "The sentence stops short"
    message = f"{fault}. Nearest valid wording: “{_mended(result, vocabulary, species)}”" if mend else fault
    return Line(text, mistake=Mistake(result.token.start, word, message))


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
