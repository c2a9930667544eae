"""Reads cards from a file, an upload, pasted text or a form, reporting every problem in one pass."""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import IO

from ...games import GAMES
from ...games.engine.cards import folded
from ...games.sheets.cells import Cells, quoted, tidied
from ..encoding import ADVICE, NotText, decoded
from .delimited import split_text
from .entries import read_entry
from .gather import Gatherer
from .header import COMMON
from .kinds import kind_mentioned, kind_named
from .layout import CardTable, Finder
from .model import (
    LARGEST_FILE,
    LARGEST_TEXT,
    LOOKS,
    MOST_CARDS,
    TOO_LONG,
    Problem,
    Sheet,
    Tab,
    Unreadable,
    WrongEncoding,
)

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COLUMNS = [*COMMON, *(column for game in GAMES.values() for column in game.columns)]


def read_sheet(
    path: Path,
    *,
    encoding: str = "",
    skip_tabs: Collection[str] = (),
    example: bool = False,
    most_cards: int = MOST_CARDS,
) -> Sheet:
    """A sheet with the pictures beside it, or a zip of both."""
    try:
        if example:  # ours, and read at every start
            return read_bytes(path.read_bytes(), path.name, encoding="utf-8", example=True)
        return read_file(path, path.name, encoding=encoding, skip_tabs=skip_tabs, most_cards=most_cards)
    except OSError as error:
        raise Unreadable(f"It can't be opened: {error.strerror}") from error


def read_file(
    file: Path | IO[bytes],
    name: str,
    *,
    encoding: str = "",
    skip_tabs: Collection[str] = (),
    most_cards: int = MOST_CARDS,
) -> Sheet:
    """An open file must stay open for as long as the sheet's pictures are wanted."""
    from ..art_sources import BadBundle, Folder, PictureSource, open_bundle

    try:
        bundle = open_bundle(file, LARGEST_FILE)
    except BadBundle as error:
        raise Unreadable(str(error)) from error
    pictures: PictureSource | None = None
    if bundle:
        name, data, pictures = bundle
    elif isinstance(file, Path):
        with file.open("rb") as opened:
            data, pictures = opened.read(LARGEST_FILE + 1), Folder(file.parent)
    else:
        data = file.read(LARGEST_FILE + 1)
    sheet = read_bytes(data, name, encoding=encoding, skip_tabs=skip_tabs, most_cards=most_cards)
    sheet.pictures = pictures
    return sheet


def read_bytes(
    data: bytes,
    name: str = "",
    *,
    encoding: str = "",
    skip_tabs: Collection[str] = (),
    example: bool = False,
    most_cards: int = MOST_CARDS,
) -> Sheet:
    """The content decides the format. `name` only stands in for the tab's name that a CSV has lost."""
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("It is an old xls file, or has a password; save it as xlsx, ods or CSV without one")
    gatherer, finder = Gatherer(example=example), Finder(most_cards)
    if data.startswith(_ZIP):
        from .workbook import read_tabs

        _gather(read_tabs(data), finder, gatherer, left_out=set(map(folded, skip_tabs)))
    else:
        _gather([split_text(_text(data, encoding, gatherer))], finder, gatherer, PurePath(name).stem)
    return gatherer.sheet


def _text(data: bytes, encoding: str, gatherer: Gatherer) -> str:
    if len(data) > LARGEST_TEXT:
        raise Unreadable(TOO_LONG)
    try:
        text = decoded(data, encoding)
    except NotText as error:
        raise WrongEncoding(f"{error}. A sheet is a CSV, TSV, xlsx or ods file") from error
    if text.encoding:
        gatherer.sheet.encoding, gatherer.sheet.encoding_sample = text.encoding, text.note
        gatherer.note(1, "", text.note + ADVICE)
    return text.text


def read_row(cells: Mapping[str, str], *, unfinished: bool = False) -> Sheet:
    """One card, from cells keyed by our own column names. An `unfinished` one comes with its problems."""
    row = Cells({column: cells.get(column, "") for column in _COLUMNS})
    entry = read_entry(row, kind_named(row.text("kind")), 1)
    problems = [Problem(1, column, message) for column, message in row.complaints]
    problems += [Problem(1, column, message) for column, message in row.notes if column in LOOKS]
    mistakes = [Problem(1, column, message) for column, message in row.mistakes]
    return Sheet([entry] if entry and (unfinished or not problems) else [], problems, mistakes)


def _gather(
    tabs: list[Tab], finder: Finder, gatherer: Gatherer, file_name: str = "", left_out: Collection[str] = ()
) -> None:
    sheet = gatherer.sheet
    skipped = {tab.name: "It is hidden" for tab in tabs if tab.hidden}
    skipped |= {tab.name: "You have left it out" for tab in tabs if folded(tab.name) in left_out}
    found = [(tab, [] if tab.name in skipped else finder.tables(tab)) for tab in tabs if tab.rows]
    has_cards = False
    for tab, tables in found:
        gatherer.tab, gatherer.separator = tab.name if len(found) > 1 else "", tab.separator
        if not tables:
            why = skipped.get(tab.name, "It has no table of cards")
            gatherer.note(tab.rows[0].number, "", f"{why}, so it is skipped")
        for table in tables:
            if _holds_cards(table, tab.name or file_name):
                has_cards = True
                sheet.tabs += [tab.name] if tab.name and tab.name not in sheet.tabs else []
                _add(table, gatherer, file_name)
            else:
                gatherer.note(table.header.row, "", "This table doesn't describe cards, so it is skipped")
    chosen = {tab.name for tab in tabs if folded(tab.name) in left_out}
    sheet.tabs = [tab.name for tab in tabs if tab.name in chosen or tab.name in sheet.tabs]
    if chosen and not has_cards:
        gatherer.tab = ""
        gatherer.problem(1, "", "Every tab that holds cards is left out")
    elif not has_cards:
        raise _no_header(tabs, [table for _, tables in found for table in tables])


def _holds_cards(table: CardTable, title: str) -> bool:
    """Even without a name or kind column, a table much like one of cards is reported rather than skipped."""
    columns, figures = table.header.common.keys(), table.header.figures
    if "name" not in columns:
        return figures > 0 and ("effect" in columns or {"id", "kind"} <= columns)
    if "kind" in columns or kind_named(title):
        return True
    if table.has_kinds or kind_mentioned(title):
        return figures > 0 or "effect" in columns
    return figures > 1


def _add(table: CardTable, gatherer: Gatherer, file_name: str) -> None:
    header = table.header
    if not table.has_kinds and (kind := kind_mentioned(file_name)):
        table.implied = dict.fromkeys(table.implied, kind)
        gatherer.note(header.row, "kind", f"Every card is taken for a {kind} card, from the file's name")
    if "name" not in header.common:
        gatherer.problem(header.row, "name", "There is no name column; call one of the columns name")
    elif table.rows and not table.has_kinds:
        advice = "add one, or name the tab after its kind of card. Leave out a tab that holds no cards"
        gatherer.problem(header.row, "kind", f"There is no kind column; {advice}")
    else:
        gatherer.add(table)


def _no_header(tabs: list[Tab], tables: list[CardTable]) -> Unreadable:
    rows = [tab.rows[0] for tab in tabs if tab.rows and not tab.hidden]
    if not rows:
        return Unreadable("There is nothing in it" + ", except in hidden tabs" * any(t.rows for t in tabs))
    header = tables[0].header if tables else None
    number, cells = (header.row, header.headings) if header else rows[0][:2]
    missing = " or ".join(column for column in ("name", "kind") if not header or column not in header.common)
    found = ", ".join([quoted(cell) for cell in map(tidied, cells) if cell][:6]) or "nothing"
    advice = "A row above the cards must name the columns, each in a cell of its own"
    return Unreadable(f"There is no {missing} column; row {number} has {found}. {advice}", number)
