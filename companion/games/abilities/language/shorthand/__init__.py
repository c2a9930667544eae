"""The first grammar, `Trigger: [if condition,] step; step`.

Format 1 matches hold only their cards' text and are read by it, so what it reads must never change.
"""

import re

from ...tree import Ability, Line, Mistake
from ...vocabulary import Vocabulary
from .grammar import Grammar
from .words import Words

LONGEST_LINE = 400


def read_effect(cell: str, vocabulary: Vocabulary, species: frozenset[str]) -> tuple[Line, ...]:
    """Never raises: a line that is no ability is a reminder. `species` are those on the cards at hand."""
    texts = filter(None, (" ".join(text.split()) for text in cell.splitlines()))
    return tuple(read_line(text, vocabulary, species) for text in texts)


def read_line(text: str, vocabulary: Vocabulary, species: frozenset[str]) -> Line:
    if re.match(r"remind(er)?s?\b ?:", text, re.IGNORECASE):
        return Line(text)
    if len(text) > LONGEST_LINE:
        advice = f"This line is over {LONGEST_LINE} characters. Split it, or start it with “Remind:”"
        return Line(text, mistake=Mistake(LONGEST_LINE, text[LONGEST_LINE:].split()[0], advice))
    words = Words(text)
    ability: Ability | None = words.maybe(Grammar(words, vocabulary, species).ability)
    if ability:
        return Line(text, ability)
    words.at = words.furthest
    token = words.peek()
    fault = f"“{token.text}” doesn't fit here" if token.text else "The sentence stops short"
    return Line(text, mistake=Mistake(token.start, token.text, fault))
