"""Turns a card's text into lines: abilities, reminders and located mistakes. And an ability into text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ...engine.cards import Card
from ..tree import Ability, Line, Selector, nodes
from ..vocabulary import Vocabulary
from .printer import Printer
from .shorthand import read_line
from .shorthand.printer import Shorthand
from .shorthand.words import stems

if TYPE_CHECKING:
    from .english.names import Names
    from .english.reader import Reader

_REMIND = re.compile(r"remind(er)?s?\b ?:", re.IGNORECASE)


class CardSet(Protocol):
    """The cards that a text may speak of."""

    vocabulary: Vocabulary

    @property
    def species(self) -> frozenset[str]: ...

    @property
    def names(self) -> "Names": ...


def parse_effect(card: Card, cards: CardSet) -> tuple[Line, ...]:
    """Never raises: what is no ability is a reminder. A line of shorthand means what it always has."""
    lines: list[Line] = []
    english: list[str] = []
    for text in filter(None, (" ".join(text.split()) for text in card.script.splitlines())):
        if line := _as_shorthand(text, card, cards):
            lines += [*_after(lines, english, card, cards), line]
            english = []
        else:
            english.append(text)
    last = _after(lines, english, card, cards)
    return (*lines, *last)


def _as_shorthand(text: str, card: Card, cards: CardSet) -> Line | None:
    if ":" not in text:
        return None
    line = read_line(text, cards.vocabulary, cards.species)
    if _REMIND.match(text):
        return replace(line, due=_reader(card, cards).due(line.reminder))
    # It takes any strange word for a Species, such as “friendly” or “other”, of which English knows more.
    guessed = (
        {node.species for node in nodes(line.ability) if isinstance(node, Selector) and node.species}
        if line.ability
        else ()
    )
    if any(_is_english(word, cards) for word in guessed):
        return None
    return line if line.ability else None


def _is_english(word: str, cards: CardSet) -> bool:
    known = any(stems(word) in (name, name[:1]) for name in map(stems, cards.species))
    return not known and word in cards.names.reserved


def _after(lines: list[Line], texts: list[str], card: Card, cards: CardSet) -> list[Line]:
    """Reads English. If that carries on the last of `lines`, the two take its place."""
    if not texts:
        return []
    read = _reader(card, cards).lines("\n".join(texts))
    if lines and lines[-1].ability and not _reader(card, cards).stands_alone(texts[0]):
        both = _reader(card, cards).lines("\n".join([lines[-1].text, *texts]))
        if both and len(both[0].text) > len(lines[-1].text):
            del lines[-1]
            return both
    return read


def _reader(card: Card, cards: CardSet) -> "Reader":
    from .english.reader import Reader

    printer = Printer(cards.vocabulary)
    return Reader(cards.vocabulary.english().profile(card), cards.names, printer.ability)


def worded(ability: Ability, card: Card, cards: CardSet) -> str:
    """In the plainest words that are read back as the same ability on that card. Empty if there are none."""
    for text in _wordings(ability, card, cards):
        if [line.ability for line in parse_effect(replace(card, effect=text, runs_as=""), cards)] == [
            ability
        ]:
            return text
    return ""


def _wordings(ability: Ability, card: Card, cards: CardSet) -> Iterator[str]:
    for explicit in (False, True):
        printer = Printer(cards.vocabulary, explicit=explicit)
        printer.this = cards.vocabulary.wording.this.get(card.kind, printer.this)
        yield printer.ability(ability)
    with suppress(AssertionError, StopIteration):
        yield Shorthand(cards.vocabulary).ability(ability)
