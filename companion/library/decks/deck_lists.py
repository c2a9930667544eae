"""Reads a deck list, as other tools export it and people type it."""

import re
from collections import Counter
from typing import NamedTuple

from ...games import Catalog
from ...games.engine.cards import Card, folded
from ...games.engine.text import CONTROL, composed
from ...games.sheets.cells import Cells, quoted
from ..sheets.delimited import split_text
from ..sheets.header import Header, recognised
from ..sheets.model import Unreadable
from .building import MOST_COPIES
from .card_names import CardNames
from .deck_lines import Reading, is_comment, likeliest, looks_like_heading, readings, section

MOST_LINES = 1000
LONGEST_LIST = 200_000
_LONGEST_LINE = 200
_MOST_NAMED = 5
_SIDE_MARK = re.compile(r"SB: ?", re.IGNORECASE)
_ORDINAL = re.compile(r"([0-9]{1,3})[.)] ")


class DeckList(NamedTuple):
    copies: dict[str, int]  # by card id
    problems: list[str]
    notes: list[str]  # what was left out or assumed


class _Line(NamedTuple):
    number: int
    text: str
    reading: Reading
    cards: list[Card]  # several, if it could be any of them
    exact: bool = False

    @property
    def copies(self) -> int:
        return 1 if self.reading.copies is None else self.reading.copies

    @property
    def form(self) -> str:
        """How its count is written: the line without its name and digits."""
        return re.sub(r"[0-9 ]", "", self.text.replace(self.reading.name, "N", 1))


def read_list(text: str, cards: Catalog) -> DeckList:
    if len(text) > LONGEST_LIST or len(typed := text.splitlines()) > MOST_LINES:
        limits = f"{MOST_LINES:,} lines and {LONGEST_LIST:,} characters"
        return DeckList({}, [f"A deck list may have up to {limits}"], [])
    lines, problems = _table(text) or (dict(enumerate(typed, 1)), [])
    tidy = {number: " ".join(composed(line).split())[:_LONGEST_LINE] for number, line in lines.items()}
    found = _Reader(cards).read(_unnumbered(tidy))
    return found._replace(problems=problems + found.problems)


def _table(text: str) -> tuple[dict[int, str], list[str]] | None:
    """A list with headings over its columns, such as Count, Name and Set, as plain lines and problems."""
    try:
        rows = split_text(text).rows
    except Unreadable:
        return None
    top = next((at for at, row in enumerate(rows[:10]) if {"name", "copies"} <= recognised(row.cells)), None)
    if top is None:
        return None
    header, lines, problems = Header(rows[top]), {}, []
    side_counts = {at for at, heading in enumerate(rows[top].cells) if section(heading) == "side"}
    for row in rows[top + 1 :]:
        name = header.cell(row, "name") or header.cell(row, "id")
        name = name if name.strip("-:") else ""  # the rule under a Markdown table's headings
        if not name or recognised([name, header.cell(row, "copies")]) == {"name", "copies"}:
            lines[row.number] = "" if name else " ".join(row.cells)
            continue
        cells = Cells({"copies": header.cell(row, "copies")})
        copies = cells.number("copies", blank=1, most=MOST_COPIES, unit="[x×]|copy")
        problems += [f"Line {row.number}: {message}" for _, message in cells.complaints]
        others = [cell for at, cell in enumerate(row.cells) if at not in header.used()]
        aside = [cell for at, cell in enumerate(row.cells) if at in side_counts and cell.strip("0 ")]
        if aside and not cells.text("copies"):
            lines[row.number] = f"SB: {aside[0]} {name}"
            continue
        side = "SB: " * any(section(cell) == "side" for cell in others)
        lines[row.number] = f"{side}{copies} {name}" if cells.text("copies") or not section(name) else name
    return lines, problems


def _unnumbered(lines: dict[int, str]) -> dict[int, str]:
    """In “1. Dune Rat”, “2. Moss Cub” the numbers are no counts. Out of order, they are left in."""
    marks = {number: mark for number, line in lines.items() if (mark := _ORDINAL.match(line))}
    if [int(mark[1]) for mark in marks.values()] != list(range(1, len(marks) + 1)):
        return lines
    return lines | {number: lines[number][mark.end() :] for number, mark in marks.items()}


class _Reader:
    def __init__(self, cards: Catalog) -> None:
        self._cards, self._names = cards, CardNames(cards)
        self._copies: Counter[str] = Counter()
        self._first: dict[str, int] = {}
        self._problems: list[str] = []
        self._noted: dict[str, list[tuple[int, str]]] = {}

    def read(self, texts: dict[int, str]) -> DeckList:
        lines = [self._line(number, text) for number, text in texts.items()]
        aside = False
        for at, line in enumerate(lines):
            begins = "" if line.exact else section(line.text)
            if line.reading.label and not _SIDE_MARK.match(line.text):
                aside = section(line.reading.label) == "side"
            if begins:
                aside = aside if begins == "group" else begins == "side"
                if begins == "group" and line.reading.copies and not _counted_below(line, lines[at + 1 :]):
                    self._note(line, "Skipped as a heading or a total", quoted(line.text))
            elif not line.exact and is_comment(line.text):
                continue
            elif aside or _SIDE_MARK.match(line.text) or "side" in map(section, line.reading.extra):
                self._note(
                    line, "Left out, as a sideboard or the like is no part of the deck", quoted(line.text)
                )
            elif line.cards:
                self._add(line)
            elif looks_like_heading(line.text) or self._is_heading(lines, at):
                self._note(line, "Skipped as a heading or a total", quoted(line.text))
            else:
                guess = self._names.nearest(line.reading.name)
                advice = f"; did you mean “{guess}”?" if guess else ""
                self._problem(line, f"there is no card {quoted(line.reading.name)}{advice}")
        return DeckList(dict(+self._copies), self._problems, self._notes())

    def _line(self, number: int, text: str) -> _Line:
        if not text or CONTROL.search(text):
            return _Line(number, text, Reading(text, None), [])
        ways = list(readings(text))
        for way in ways:
            if card := self._cards.get(way.name) or self._cards.get(_unquoted(way.name)):
                return _Line(number, text, way, [self._namesake(card, way)], exact=True)
        for way in ways:
            if like := self._names.like(way.name):
                return _Line(number, text, way, like)
        return _Line(number, text, likeliest(text), [])

    def _namesake(self, card: Card, reading: Reading) -> Card:
        """Of two cards with one name, “Dune Rat (S9)” says which."""
        named = filter(None, (self._cards.get(extra.strip("()[]")) for extra in reading.extra))
        return next((each for each in named if folded(each.name) == folded(card.name)), card)

    def _is_heading(self, lines: list[_Line], at: int) -> bool:
        """A line that is like no card, over cards that add up to its number or that each have their own."""
        line, below = lines[at], lines[at + 1 :]
        if line.reading.copies is not None:
            # “Ogre x4” over “Dune Rat x4” is a card that the library lacks.
            twin = any((each.form, each.copies) == (line.form, line.copies) for each in below[:1])
            fits = not twin and not line.text[0].isdigit() and _counted_below(line, below)
        else:
            cards = [each for each in below if each.cards]
            begins = at == 0 or not lines[at - 1].cards
            fits = begins and bool(cards) and all(each.reading.copies is not None for each in cards)
        return fits and not CONTROL.search(line.text) and not self._names.nearest(line.reading.name)

    def _add(self, line: _Line) -> None:
        card, reading = line.cards[0], line.reading
        if len(line.cards) > 1:
            either = " or ".join(f"“{each.name}”" for each in line.cards[:_MOST_NAMED])
            return self._problem(line, f"{quoted(reading.name)} could be {either}")
        if reading.unclear:
            return self._problem(
                line, f"its number may not be a count; put the count first, as in “4 {card.name}”"
            )
        if self._copies[card.id] + line.copies > MOST_COPIES:
            return self._problem(line, f"a deck may list up to {MOST_COPIES} of a card")
        self._copies[card.id] += line.copies
        if not line.exact:
            self._note(line, "Spelt otherwise in the library", f"{quoted(reading.name)} is “{card.name}”")
        for extra in reading.extra:
            if not is_comment(extra):
                self._note(line, "Ignored beside a name", quoted(extra))
        if self._first.setdefault(card.id, line.number) != line.number and reading.copies is not None:
            self._note(line, "Listed before, so added up", f"“{card.name}” makes {self._copies[card.id]}")
        return None

    def _problem(self, line: _Line, message: str) -> None:
        self._problems.append(f"Line {line.number}: {message}")

    def _note(self, line: _Line, cause: str, what: str) -> None:
        self._noted.setdefault(cause, []).append((line.number, what))

    def _notes(self) -> list[str]:
        """Each cause once."""
        notes = []
        for cause, found in self._noted.items():
            named = ", ".join(f"{what} (line {number})" for number, what in found[:_MOST_NAMED])
            more = f" and {len(found) - _MOST_NAMED} more, up to line {found[-1][0]}"
            notes.append(f"{cause}: {named}{more * (len(found) > _MOST_NAMED)}")
        return notes


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if re.fullmatch(r"""["“„'].+["”“']""", name) else name.strip("*_`")


def _counted_below(heading: _Line, below: list[_Line]) -> bool:
    """Whether the cards right under it add up to its number."""
    total = 0
    for line in below:
        if not line.cards and (total or line.text):
            break
        total += line.copies if line.cards else 0
    return 0 < total == heading.reading.copies
