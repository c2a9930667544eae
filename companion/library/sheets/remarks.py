"""Says a cause once, however many rows share it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from .model import Problem

_MOST_APART = 5  # so few are mended fastest from a list
_MOST_NAMED = 5
_MOST_RUNS = 20
_VALUE = re.compile(r"“[^”]*”|(?<=row )[0-9]+|(?<=making )[0-9]+")


class Remark(Struct, frozen=True):
    """A problem or a note, as it is shown."""

    row: int
    column: str
    message: str
    rows: list[int]  # all that it stands for


def said_once(problems: Iterable[Problem]) -> list[Remark]:
    """By tab, and then by row."""
    tabs: dict[str, dict[tuple[str, str], list[Problem]]] = {}
    for each in problems:
        cause = (each.column, each.cause or _VALUE.sub("", each.message))
        tabs.setdefault(each.tab, {}).setdefault(cause, []).append(each)
    return [
        remark
        for causes in tabs.values()
        for remark in sorted(
            (one for same in causes.values() for one in _said(same)), key=lambda one: one.row
        )
    ]


def _said(same: list[Problem]) -> Iterator[Remark]:
    rows = sorted({each.row for each in same})
    if len(rows) <= _MOST_APART:
        yield from (Remark(each.row, each.column, each.message, [each.row]) for each in same)
        return
    first = min(same, key=lambda each: each.row)
    values = dict.fromkeys(value for each in same for value in _VALUE.findall(each.message))
    others = [value for value in values if value[0] == "“" and value not in first.message]
    more = f"Likewise in {len(rows) - 1:,} more rows: {_listed(list(_runs(rows[1:])), _MOST_RUNS)}"
    more += f", with {_listed(others, _MOST_NAMED)}" if others else ""
    stop = "" if first.message.endswith((".", "?")) else "."
    yield Remark(first.row, first.column, f"{first.message}{stop} {more}", rows)


def _runs(rows: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(rows), key=lambda each: each[1] - each[0]):
        first, *rest = (row for _, row in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _listed(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + "…" * (len(items) > most)
