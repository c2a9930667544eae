"""Splits CSV, TSV and pasted text into rows.

The `csv` module either stops at a stray quote or lets it swallow the rows below. Here it spoils one cell.
"""

import re
from collections.abc import Iterator
from itertools import islice

from .header import recognised
from .model import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_FILLED,
    TOO_FULL,
    TOO_WIDE,
    Row,
    Tab,
    Unreadable,
    check_reach,
)

_SEPARATORS = ",;\t|"
_ROWS_SNIFFED = 100
_STRAY_QUOTE = "its quotes don't pair up; put quotes round the whole cell, and double those inside it"


def split_text(text: str) -> Tab:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if told := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel obeys this line and hides it
        text = text[told.end() :]
    text = text.rstrip("\0\x1a")  # old programs pad a file, or mark its end
    separator = told[1] if told else _separator(text[:200_000])
    rows, cells, filled = [], 0, 0
    for row in _rows(text, separator):
        if len(row.cells) > MOST_COLUMNS:
            raise Unreadable(
                f"Row {row.number} goes too far; a sheet may have {MOST_COLUMNS:,} columns", row.number
            )
        check_reach(row.number, len(row.cells))
        if (cells := cells + len(row.cells)) > MOST_CELLS:
            raise Unreadable(TOO_WIDE, row.number)
        if (filled := filled + len(row.cells) - row.cells.count("")) > MOST_FILLED:
            raise Unreadable(TOO_FULL, row.number)
        rows.append(row)
    return Tab("", rows, separator=separator)


def _separator(start: str) -> str:
    """The one that gives the best header, whatever the title or the cards contain."""

    def merit(separator: str) -> int:
        rows = islice(_rows(start, separator), _ROWS_SNIFFED)
        return max((len(recognised(row.cells[:MOST_COLUMNS])) for row in rows), default=0)

    return max((separator for separator in _SEPARATORS if separator in start), key=merit, default=",")


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those with something in them, each up to its last filled cell or to one cell past the limit."""
    between = re.escape(separator)
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *(?=[{between}\n]|\Z)|[^{between}\n]*')
    blank_lines = re.compile(rf"[{between} \n]*\n")
    at = number = 0
    while at < len(text):
        if blank := blank_lines.match(text, at):
            number, at = number + text.count("\n", at, blank.end()), blank.end()
        number += 1
        end = text.find("\n", at)
        line = text[at:] if end < 0 else text[at:end]
        if '"' in line:
            row, at = _quoted_row(number, cell, text, at, separator)
        else:
            cells = line.rstrip(f"{separator} ").split(separator, MOST_COLUMNS)
            row, at = Row(number, cells, {}, line.count(separator) + 1), at + len(line) + 1
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
        if row.cells:
            yield row


def _quoted_row(number: int, cell: re.Pattern[str], text: str, at: int, separator: str) -> tuple[Row, int]:
    """And where the next row begins."""
    cells: list[str] = []
    flaws, quoted, width = {}, 0, 0
    while found := cell.match(text, at):
        said = found[0] if found[1] is None else found[1].replace('""', '"')
        if len(cells) < MOST_COLUMNS + bool(said.strip()):
            if found[1] is not None:
                quoted |= 1 << len(cells)
            elif _stray_quote(said.strip(), separator):
                flaws[len(cells)] = _STRAY_QUOTE
            cells.append(said)
        at, width = found.end() + 1, width + 1
        if width > MOST_CELLS:
            raise Unreadable(TOO_WIDE, number)
        if text[at - 1 : at] != separator:
            break
    return Row(number, cells, flaws, width, quoted), at


def _stray_quote(cell: str, separator: str) -> bool:
    """A nickname in quotes may begin a cell, and text pasted with tabs is often not quoted at all."""
    return cell.startswith('"') and (cell.count('"') % 2 == 1 or (cell.endswith('"') and separator != "\t"))
