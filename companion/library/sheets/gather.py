"""Gathers the cards of a file's tables into one sheet, with all that there is to say about them."""

from msgspec.structs import replace

from ...games import GAMES
from ...games.engine.cards import Card, folded
from ...games.sheets.cells import Cells, is_nothing, quoted
from .entries import MOST_COPIES, read_entry
from .export import row_of
from .formulas import unguarded
from .header import Header
from .kinds import GAME_OF
from .layout import CardTable
from .model import LOOKS, MOST_REMARKS, Entry, Problem, Row, Sheet, letters, placed, without_looks
from .slips import slips

_SPILT = "This row has more cells than the header; a cell with a comma or other separator needs quotes"


class Gatherer:
    def __init__(self, *, example: bool) -> None:
        self.sheet = Sheet()
        self.tab = ""  # named in messages, once there are several
        self.separator = ""  # of a CSV
        self._example = example
        self._first: dict[tuple[str, str], tuple[Entry, int | None]] = {}  # with its place in the sheet
        self._names: dict[tuple[str, str], str] = {}

    def problem(self, row: int, column: str, message: str) -> None:
        self._remark(self.sheet.problems, "problems", row, column, message)

    def note(self, row: int, column: str, message: str) -> None:
        self._remark(self.sheet.notes, "notes", row, column, message)

    def _remark(self, remarks: list[Problem], what: str, row: int, column: str, message: str) -> None:
        if len(remarks) < MOST_REMARKS:
            remarks.append(placed(self.tab, row, column, message))
        elif len(remarks) == MOST_REMARKS:
            remarks.append(placed(self.tab, row, "", f"From here on there are more {what} than are listed"))

    def add(self, table: CardTable) -> None:
        header = table.header
        kinds = [table.kind_of(row) for row in table.rows]
        games = dict.fromkeys(GAME_OF[kind].name for kind in kinds if kind) or GAMES
        unclear = header.problems(games, table.rows)
        for column, message in unclear.items():
            self.problem(header.row, column, message)
        self._note_columns(table, kinds)
        for number, said in table.skipped.items():
            self.note(number, "", f"{said} isn't a card, so the row is skipped")
        for row, kind in zip(table.rows, kinds, strict=True):
            self._add_row(header, row, kind, keep=not unclear)

    def _note_columns(self, table: CardTable, kinds: list[str]) -> None:
        header = table.header
        for at, column in header.guesses.items():
            heading = header.headings[at]
            self.note(header.row, heading, f"The column {quoted(heading)} is taken for {column}")
        used = {kind: header.used([GAME_OF[kind].name] if kind else GAMES) for kind in set(kinds)}
        ignored: dict[int, set[str]] = {}
        for row, kind in zip(table.rows, kinds, strict=True):
            for at, cell in enumerate(row.cells[: header.width]):
                if cell and at not in used[kind] and not is_nothing(cell.strip()):
                    ignored.setdefault(at, set()).add(cell.strip())
        for at, values in sorted(ignored.items()):
            heading = "".join(header.headings[at : at + 1])
            message = (
                f"The column {quoted(heading)} isn't one of this game's, so it is ignored"
                if heading
                else f"Column {letters(at)} has no heading, so it is ignored"
            )
            if "copies" not in header.common and all(len(cell) < 3 and cell.isdigit() for cell in values):
                message += "; if it counts copies, call it copies"
            self.note(header.row, heading[:60], message)

    def _add_row(self, header: Header, row: Row, kind: str, *, keep: bool) -> None:
        """Under an unclear header a row is still checked, but its card can't be trusted."""
        cells = _cells(header, row, kind)
        if any(cell.strip() for cell in row.cells[header.width :]):
            cells.complain("", _SPILT)
        elif self.separator and kind:
            for slip in slips(header, header.places[GAME_OF[kind].name], row, self.separator):
                if slip.stops:
                    cells.complain(slip.column, slip.message)
                else:
                    self.note(row.number, slip.column, slip.message)
        entry = read_entry(cells, kind, row.number, example=self._example)
        if entry and entry.card.id and keep:
            self._keep(entry._replace(tab=self.tab), cells)
        for column, message in cells.complaints:
            self.problem(row.number, column, message)
        if entry and not cells.complaints:
            for column, message in cells.mistakes:
                self._remark(self.sheet.mistakes, "mistakes", row.number, column, message)
            for column, message in cells.notes:
                self.note(row.number, column, message)
            for column, cell in cells.unread().items():
                self.note(row.number, column, f"{kind} cards have no {column}, so {quoted(cell)} is ignored")

    def _keep(self, entry: Entry, cells: Cells) -> None:
        entries, card = self.sheet.entries, entry.card
        key = (entry.game, folded(card.id))
        if key not in self._first:
            self._first[key] = (entry, None if cells.complaints else len(entries))
            if not cells.complaints:
                entries.append(entry)
                self._note_namesake(entry)
            return
        first, at = self._first[key]
        where = f"row {first.row}" + (f" of the tab {quoted(first.tab)}" if first.tab != entry.tab else "")
        # A faulty cell gives a stand-in value, which is no ground for saying that two rows differ.
        sound = at is not None and not cells.complaints
        if card.name != first.card.name or (sound and without_looks(card) != without_looks(first.card)):
            column = "id" if cells.text("id") else "name"
            theirs = row_of(first._replace(copies=entry.copies))
            other = next((name for name, cell in row_of(entry).items() if cell != theirs[name]), "kind")
            cells.complain(column, f"{quoted(card.id)} is already the card in {where}, with another {other}")
        elif cells.complaints:
            return
        elif at is None:
            cells.complain("", f"This repeats {where}, which has a problem")
        elif (copies := entries[at].copies + entry.copies) > MOST_COPIES:
            cells.complain("copies", f"With {where}, this makes more than {MOST_COPIES} copies")
        else:
            entries[at] = entries[at]._replace(card=self._with_looks(entries[at].card, entry), copies=copies)
            if cells.text("copies") or first.tab != entry.tab:
                self.note(
                    entry.row, "copies", f"{quoted(card.name)} is also in {where}, making {copies} copies"
                )

    def _with_looks(self, card: Card, repeat: Entry) -> Card:
        """All copies of a card look alike. A repeated row may fill in what the first left blank."""
        for column in LOOKS:
            kept, other = getattr(card, column), getattr(repeat.card, column)
            if not kept:
                card = replace(card, **{column: other})
            elif other not in ("", kept):
                message = f"{quoted(card.name)} keeps the {column} of its first row, not {quoted(other)}"
                self.note(repeat.row, column, message)
        return card

    def _note_namesake(self, entry: Entry) -> None:
        card = entry.card
        if (first := self._names.setdefault((entry.game, folded(card.name)), card.id)) != card.id:
            self.note(entry.row, "name", f"The card {quoted(first)} is called {quoted(card.name)} too")


def _cells(header: Header, row: Row, kind: str) -> Cells:
    columns = header.places[GAME_OF[kind].name] if kind else header.common
    width = len(row.cells)
    cells = {
        column: "\n".join([unguarded(row.cells[at]) for at in places if at < width])
        for column, places in columns.items()
    }
    flaws = {column: row.flaws[at] for column in columns for at in columns[column] if at in row.flaws}
    return Cells(cells, flaws)
