"""What each of a sheet's cards was read as. Whatever is found here, the card still loads."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from ..games import GAMES, Catalog
from ..games.abilities.language.shorthand.words import stems
from ..games.abilities.tree import Line, Selector, nodes
from ..games.engine.cards import Card, without_remind
from .library import Library
from .sheets import Entry, Problem, Sheet
from .sheets.model import MOST_REMARKS, RUNS_AS

_UNCHECKED = "There is so much to say that no more effects are checked"


class Sentence(Struct, frozen=True, omit_defaults=True):
    """One ability's text. With neither `read_as` nor `trouble`, its designer has left it to the table."""

    text: str
    read_as: str = ""
    trouble: str = ""
    word: tuple[int, int] | None = None  # where the offending one starts and ends


class Reading(NamedTuple):
    entry: Entry
    cards: Catalog
    lines: tuple[Line, ...]

    @property
    def automated(self) -> bool:
        return all(line.ability for line in self.lines)

    @property
    def sentences(self) -> list[Sentence]:
        wordings = self.cards.read_as(self.entry.card) if any(line.ability for line in self.lines) else None
        return list(map(_sentence, self.lines, wordings or [""] * len(self.lines)))

    @property
    def read_as(self) -> str:
        return "\n".join(each.read_as for each in self.sentences if each.read_as)


class Proofread(NamedTuple):
    readings: list[Reading]  # in the sheet's order
    mistakes: list[Problem]
    notes: list[Problem]  # the sheet's, with our doubts added


def proofread(sheet: Sheet, library: Library, *, without: str = "") -> Proofread:
    """The library's cards, but for the one whose id is `without`, lend their names and Species."""
    found = Proofread([], list(sheet.mistakes), list(sheet.notes))
    catalogs = {
        game: library.cards_with(GAMES[game], sheet.entries, without)
        for game in {entry.game for entry in sheet.entries}
    }
    species = {
        game: {tuple(words) for name in map(stems, cards.species) for words in (name, name[:1])}
        for game, cards in catalogs.items()
    }
    stopped = False
    for entry in sheet.entries:
        card, cards = entry.card, catalogs[entry.game]
        column = RUNS_AS if card.runs_as else "effect"
        if not stopped and max(len(found.mistakes), len(found.notes) - len(sheet.notes)) >= MOST_REMARKS:
            found.notes.append(entry.remark(column, _UNCHECKED))
            stopped = True
        lines = _unchecked(card) if stopped else cards.lines(card)
        found.readings.append(Reading(entry, cards, lines))
        for line in lines:
            if line.mistake:
                found.mistakes.append(entry.remark(column, f"{card.name}: {line.mistake.message}", line.text))
            for doubt in _doubts(line, species[entry.game]):
                found.notes.append(entry.remark(column, f"{card.name}: {doubt}", doubt))
    return found


def _unchecked(card: Card) -> tuple[Line, ...]:
    return (Line(card.script),) if card.script else ()


def _sentence(line: Line, read_as: str) -> Sentence:
    if not (mistake := line.mistake):
        return Sentence(without_remind(line.text), read_as)
    return Sentence(line.text, "", mistake.message, (mistake.position, mistake.position + len(mistake.word)))


def _doubts(line: Line, known: set[tuple[str, ...]]) -> Iterator[str]:
    for species in sorted(
        {each.species for each in nodes(line.ability) if isinstance(each, Selector)} - {""}
    ):
        if tuple(stems(species)) not in known:
            yield f"“{species}” is taken for a Species, and no card has it"
