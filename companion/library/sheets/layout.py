"""Finds the tables of cards in a tab, among its titles, headings, remarks and totals."""

import re
from dataclasses import dataclass, field

from ...games.sheets.cells import is_nothing, quoted, tidied, words
from .header import Header, recognised
from .kinds import kind_mentioned, kind_named
from .model import MOST_REMARKS, Row, Tab, Unreadable

MOST_HEADINGS = 10_000
_DEEPEST_HEADER = 2000
_TOTALS = {("total",), ("totals",), ("sum",), ("subtotal",), ("grand", "total"), ("total", "cards")}
_REMARK = re.compile(r"# |//|```|[-=*]{2}")
_UNSPLIT = re.compile(r"[,;\t|]\S.*[,;\t|]")


@dataclass
class CardTable:
    header: Header
    rows: list[Row] = field(default_factory=list)
    implied: dict[int, str] = field(default_factory=dict)  # by row: the kind that its tab or heading names
    skipped: dict[int, str] = field(default_factory=dict)  # by row: what it says

    def kind_of(self, row: Row) -> str:
        said = self.header.cell(row, "kind")
        return kind_named(said) if said else self.implied[row.number]

    @property
    def has_kinds(self) -> bool:
        return "kind" in self.header.common or any(self.implied.values())


class Finder:
    """Counts across a file's tabs, so that too much is refused before any card is read."""

    def __init__(self, most_cards: int) -> None:
        self._most_cards = most_cards
        self._cards = self._headings = 0

    def tables(self, tab: Tab) -> list[CardTable]:
        tables: list[CardTable] = []
        kind = kind_mentioned(tab.name)
        above: list[tuple[Row, list[str]]] = []
        for row in tab.rows:
            table = tables[-1] if tables else None
            if table and table.header.has_card(row):
                self._add(table, row, kind)
                continue
            filled = [cell for cell in map(tidied, row.cells) if cell and not is_nothing(cell.strip(":"))]
            if len(filled) == 1 and kind_named(filled[0]):
                kind = kind_named(filled[0])
            elif _is_header(filled, first=not tables):
                tables.append(self._begin(row))
            elif table and filled:
                if _is_card(table.header, row, filled):
                    self._add(table, row, kind)
                elif len(table.skipped) <= MOST_REMARKS:
                    table.skipped[row.number] = quoted(" ".join(filled))
            elif len(filled) > 1:
                above.append((row, filled))
                if len(above) > _DEEPEST_HEADER:
                    break
        # A header with nothing under it is a row of group titles above the real one.
        tables = [table for table in tables if table.rows] or tables[-1:]
        if tables:
            self._look_above(tables[0], above)
        return tables

    def _look_above(self, table: CardTable, above: list[tuple[Row, list[str]]]) -> None:
        """Sorting a sheet can leave its header in the middle."""
        for row, filled in above:
            if table.header.has_card(row):
                self._add(table, row, "")
            elif len(filled) > 2:
                table.skipped[row.number] = quoted(" ".join(filled))
        table.rows.sort(key=lambda row: row.number)

    def _begin(self, row: Row) -> CardTable:
        self._headings += sum(map(bool, row.cells))
        if self._headings > MOST_HEADINGS:
            raise Unreadable(f"A sheet may have at most {MOST_HEADINGS:,} column headings in all", row.number)
        return CardTable(Header(row))

    def _add(self, table: CardTable, row: Row, kind: str) -> None:
        self._cards += 1
        if self._cards > self._most_cards:
            most = f"at most {self._most_cards:,} rows of cards"
            raise Unreadable(f"A sheet may hold {most}; this one has more", row.number)
        table.rows.append(row)
        table.implied[row.number] = kind


def _is_header(filled: list[str], *, first: bool) -> bool:
    columns = recognised(filled)
    if not first:  # a card called Title whose Species is Element must not start a new table
        return "name" in columns and len(columns) >= (2 if "kind" in columns or len(filled) < 5 else 3)
    return len(columns) >= (2 if columns & {"name", "kind"} else 3)


def _is_card(header: Header, row: Row, filled: list[str]) -> bool:
    """Whether the row is meant as a card, however faulty."""
    name, kind = header.cell(row, "name"), header.cell(row, "kind")
    if row.flaws.keys() & header.common.get("name", ()):
        return True
    if words(filled[0]) in _TOTALS and not kind_named(kind):
        return False
    if len(filled) == 1:
        return not _REMARK.match(filled[0]) and bool(name or _UNSPLIT.search(filled[0][:200]))
    # A row prepared with only an id, a kind or copies is waiting for its card.
    return bool(name) or any(tidied(row.cells[at]) for at in header.details if at < len(row.cells))
