"""Reads cards from a CSV sheet, reporting every problem in one pass."""

import csv
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...games import GAMES
from ...games.cards import Card, folded
from ...games.cells import Cells
from ...games.command import UNSCANNED
from .formulas import unguarded
from .model import Entry, Problem, Sheet, Unreadable

MOST_COPIES = 999
LONGEST_NAME = 80
_KINDS = {kind: game for game in GAMES.values() for kind in game.kinds}
_COLUMNS = {"copies", *(name for game in GAMES.values() for name in game.card_type.__struct_fields__)}


def read_sheet(path: Path, *, example: bool = False) -> Sheet:
    try:
        return read_bytes(path.read_bytes(), example=example)
    except OSError as error:
        raise Unreadable(f"It can't be opened: {error.strerror}") from error


def read_row(cells: Mapping[str, str]) -> Sheet:
    row = Cells(cells)
    entry = _entry(row, 1, False)
    problems = [Problem(1, *complaint) for complaint in row.complaints]
    return Sheet([entry] if entry and not problems else [], problems)


def read_bytes(data: bytes, name: str = "", *, example: bool = False) -> Sheet:
    sheet, rows = Sheet(), _rows(data)
    top, header = next(rows, (1, []))
    header = _columns(header, top)
    ignored = [name for name in header if name and name not in _COLUMNS]
    sheet.notes += [
        Problem(top, name, f"The column “{name}” isn't one of ours, so it is ignored") for name in ignored
    ]
    seen: dict[tuple[str, str], int] = {}
    for number, row in rows:
        cells = Cells(dict(zip(header, map(unguarded, row), strict=False)))
        if any(cell.strip() for cell in row[len(header) :]):
            cells.complain("", "This row has more cells than the header; a cell with a comma needs quotes")
        entry = _entry(cells, number, example)
        if entry and (first := seen.setdefault((entry.game, folded(entry.card.id)), number)) != number:
            cells.complain("id", f"“{entry.card.id}” is already the card in row {first}")
        sheet.problems += [Problem(number, column, message) for column, message in cells.complaints]
        if entry and not cells.complaints:
            sheet.entries.append(entry)
    return sheet


def _rows(data: bytes) -> Iterator[tuple[int, list[str]]]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unreadable("It isn't UTF-8 text; save the sheet as “CSV UTF-8”") from error
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(io.StringIO(text, newline=""), strict=True, skipinitialspace=True), 1
        ):
            if any(cell.strip() for cell in row):
                yield number, row
    except csv.Error as error:
        raise Unreadable(
            f"Row {number + 1} isn't valid CSV ({error}); check its quotes", number + 1
        ) from error


def _columns(header: list[str], row: int) -> list[str]:
    names = [folded(name) for name in header]
    if missing := [name for name in ("name", "kind") if name not in names]:
        found = ", ".join(f"“{name[:40]}”" for name in header[:6] if name) or "nothing"
        advice = "The first row must name the columns, with commas between them"
        raise Unreadable(f"There is no {' or '.join(missing)} column; row {row} has {found}. {advice}", row)
    if doubled := [name for name in _COLUMNS if names.count(name) > 1]:
        raise Unreadable(f"There are two columns called “{doubled[0]}”", row)
    return names


def _entry(cells: Cells, row: int, example: bool) -> Entry | None:
    name = " ".join(cells.text("name").split())
    card_id = " ".join(cells.text("id").split()) or name
    for column, text in {"name": name, **({"id": card_id} if card_id != name else {})}.items():
        if not 0 < len(text) <= LONGEST_NAME or text == UNSCANNED or not text.isprintable():
            cells.reject(column, f"up to {LONGEST_NAME} printable characters, and not a lone question mark")
    copies = cells.number("copies", blank=1, most=MOST_COPIES)
    before = len(cells.complaints)
    kind = cells.choice("kind", tuple(_KINDS))
    if len(cells.complaints) > before:
        return None
    game = _KINDS[kind]
    effect = "\n".join(cells.text("effect").replace("\\n", "\n").splitlines())
    card = Card(
        id=card_id,
        name=name,
        kind=game.kinds[kind],
        species=cells.text("species"),
        effect=effect,
        example=example,
    )
    return Entry(game.name, game.read_card(card, cells), copies, row)
