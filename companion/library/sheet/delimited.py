"""Splits CSV, TSV and pasted text into rows.

The `csv` module either stops at a stray quote or lets it swallow the rows below. Here it spoils one cell.
"""

import re
from collections.abc import Iterator
from itertools import islice

from .header import recognised
from .model import MOST_CELLS, MOST_COLUMNS, TOO_WIDE, Row, Unreadable, check_reach

_SEPARATORS = ",;\t|"
_ROWS_SNIFFED = 100
_STRAY_QUOTE = "its quotes don't pair up; put quotes round the whole cell, and double those inside it"


def split_rows(text: str) -> list[Row]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    if told := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel obeys this line and hides it
        text = text[told.end() :]
    separator = told[1] if told else _separator(text[:200_000])
    if text.count("\n") + text.count(separator) > MOST_CELLS:
        raise Unreadable(TOO_WIDE)
    rows = []
    for row in _rows(text, separator):
        if "".join(row.cells).strip():
            far = next((at for at in range(MOST_COLUMNS, len(row.cells)) if row.cells[at].strip()), 0)
            check_reach(row.number, far + 1)
            del row.cells[MOST_COLUMNS:]
            rows.append(row)
    return rows


def _separator(start: str) -> str:
    """The one that gives the best header, whatever the title or the cards contain."""

    def merit(separator: str) -> int:
        rows = islice(_rows(start, separator), _ROWS_SNIFFED)
        return max((len(recognised(row.cells[:MOST_COLUMNS])) for row in rows), default=0)

    return max((separator for separator in _SEPARATORS if separator in start), key=merit, default=",")


def _rows(text: str, separator: str) -> Iterator[Row]:
    between = re.escape(separator)
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *(?=[{between}\n]|\Z)|[^{between}\n]*')
    at = number = 0
    while at < len(text):
        number += 1
        end = text.find("\n", at)
        line = text[at:] if end < 0 else text[at:end]
        if '"' not in line:
            at += len(line) + 1
            if line.strip(separator):
                yield Row(number, line.split(separator), {})
            continue
        row = Row(number, [], {})
        while found := cell.match(text, at):
            if found[1] is None and _stray_quote(found[0].strip(), separator):
                row.flaws[len(row.cells)] = _STRAY_QUOTE
            row.cells.append(found[0] if found[1] is None else found[1].replace('""', '"'))
            at = found.end() + 1
            if text[at - 1 : at] != separator:
                break
        yield row


def _stray_quote(cell: str, separator: str) -> bool:
    """A nickname in quotes may begin a cell, and text pasted with tabs is often not quoted at all."""
    return cell.startswith('"') and (cell.count('"') % 2 == 1 or (cell.endswith('"') and separator != "\t"))
