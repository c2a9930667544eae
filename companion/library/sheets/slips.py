"""Finds cells that have slipped into the wrong column or row of a CSV that was typed by hand."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...games.sheets.cells import quoted
from .header import Header
from .kinds import kind_named
from .model import RUNS_AS, Row

_NUMBERS = {"copies", "cost", "fury", "belly", "grit", "tough", "brute", "learn", "use", "damage"}
_PROSE = {"name", "species", "effect", RUNS_AS, "flavour"}
# The two halves of 2,500 or of 0,25, where the first alone is no likely value.
_HALVES = {"fury": re.compile(r"[1-9][0-9]?,[0-9]{3}"), "chance": re.compile(r"0,[0-9]+%?")}
_THOUSAND = re.compile(r"[1-9][0-9]{0,2},0[0-9]{2}")


class Slip(NamedTuple):
    column: str
    message: str
    stops: bool  # the card could be wrong in a number


def slips(header: Header, places: Mapping[str, list[int]], row: Row, separator: str) -> Iterator[Slip]:
    """`places` are the columns of the row's own game."""
    columns = {at: column for column, ats in places.items() for at in ats}
    for at, cell in enumerate(row.cells[: header.width]):
        if row.is_quoted(at) and (line := _swallowed(header, cell, separator)):
            message = f"A cell holds what looks like another row, {quoted(line)}; if so, mend its quotes"
            yield Slip(columns.get(at, ""), message, stops=False)
        if separator == "," and at - 1 in columns and not (row.is_quoted(at - 1) or row.is_quoted(at)):
            yield from _split(header, row, at, columns[at - 1], columns.get(at, ""))


def _split(header: Header, row: Row, at: int, column: str, following: str) -> Iterator[Slip]:
    left, right = row.cells[at - 1].strip(), row.cells[at].rstrip()
    whole = f"{left},{right}"
    halves = _HALVES.get(column)
    if (halves and halves.fullmatch(whole)) or (
        column in _NUMBERS and following in _NUMBERS and _THOUSAND.fullmatch(whole)
    ):
        other = following or "the next column"
        mended = whole.replace(",", "." if column == "chance" else "")
        message = (
            f"{quoted(whole)} could be one number, cut in two by its comma. "
            f"If it is {column}, write it without one, as {quoted(mended)}; "
            f"if {quoted(right)} belongs to {other}, put quotes round it"
        )
        yield Slip(column, message, stops=following in _NUMBERS)
    elif column in _PROSE and left and right.startswith(" ") and not header.spaced:
        message = (
            f"{quoted(right.strip())}, in the next column, looks like the rest of the {column}; "
            "if so, put quotes round a cell that has a comma"
        )
        if following not in ("kind", *_NUMBERS):  # those are checked
            yield Slip(column, message, stops=False)


def _swallowed(header: Header, cell: str, separator: str) -> str:
    """A quote left open runs on to the next one, over any rows between."""
    lines = cell[:4000].split("\n")[1:]
    if "kind" not in header.common:
        bare = re.compile(rf"{re.escape(separator)}(?! )")
        return next((line for line in lines if len(bare.findall(line)) >= max(2, header.width // 2)), "")
    at = header.common["kind"][0]
    split = (line for line in lines if separator in line)
    return next((line for line in split if kind_named("".join(line.split(separator)[at : at + 1]))), "")
