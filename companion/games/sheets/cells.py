"""One row of a card sheet, read cell by cell, keeping every complaint."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from ..engine.cards import folded
from ..engine.numbers import MOST, whole
from ..engine.text import CONTROL, composed, one_line

LONGEST_CELL = 2000
_TYPED_BREAK = re.compile(r"\\n|<br ?/?>")
_NOTHING = re.compile(r"[-–—−]*|n/a|none|null|nan", re.IGNORECASE)
_SPOILT = {
    r"^(?:#(?:REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!|#{3,})|Err:\d{3})$": (
        "its formula has failed; mend it in the spreadsheet"
    ),
    "\ufffd|Ã[\xa0-\xbf€‰‡\u02c6–œŸ]|â€": "its accents were garbled before it was saved; type them again",
    CONTROL.pattern: "it holds a control character; type it again",
}
_ANY_SPOILT = re.compile("|".join(_SPOILT))
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?"
_DATE = (
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:[ T]{_TIME})?|\d\d?[-.] ?[A-Z][a-z]{{2}}|[A-Z][a-z]{{2}}-\d\d"
    rf"|\d\d?[-. ]+{_MONTH}(?:[-. ]+\d{{2,4}})?|{_MONTH}[-. ]+\d\d?(?:,? \d{{4}})?|{_TIME}"
)
DATE_ADVICE = "The spreadsheet seems to have made a date of it: format the column as text and type it again"


class Cells:
    def __init__(self, cells: Mapping[str, str], flaws: Mapping[str, str] | None = None) -> None:
        """`flaws` says which cells the file itself shows to be unusable, and why."""
        self._cells = {column: tidied(cell) for column, cell in cells.items()}
        self._as_saved = cells
        self._flaws = flaws or {}
        self._read: set[str] = set()
        self.complaints: list[tuple[str, str]] = []
        self.mistakes: list[tuple[str, str]] = []  # worth mending, though the card loads
        self.notes: list[tuple[str, str]] = []

    def complain(self, column: str, message: str) -> None:
        """Only a cell's first complaint is kept: the others follow from it."""
        if all(column != earlier for earlier, _ in self.complaints):
            self.complaints.append((column, message))

    def reject(self, column: str, needs: str) -> None:
        if column not in self._cells:
            self.complain(column, f"There is no {column} column; this card needs one, with {needs}")
            return
        cell = self.typed(column)
        advice = f". {DATE_ADVICE}" if is_date(cell) else ""
        self.complain(column, f"{column} is {quoted(cell)}; it needs {needs}{advice}")

    def typed(self, column: str) -> str:
        """The cell, even if it is only a dash or “none”."""
        cell = self._cells.get(column, "")
        if column not in self._read:
            self._read.add(column)
            if flaw := self._flaws.get(column) or _flaw(cell):
                self.complain(column, f"{column} is {quoted(cell)}, but {flaw}")
        return cell

    def text(self, column: str) -> str:
        cell = self.typed(column)
        return "" if is_nothing(cell) else cell

    def optional(self, column: str, *, lines: bool) -> str:
        """Text that a card can do without, so a fault in it is only a note.

        Without `lines`, a typed \\n stays as it is: it may be part of a Windows path.
        """
        self._read.add(column)
        cell = self._cells.get(column, "")
        if cell and (flaw := self._flaws.get(column) or _flaw(cell)):
            self.notes.append((column, f"{column} {quoted(cell)} can't be used: {flaw}"))
            return ""
        return "" if is_nothing(cell) else cell if lines else one_line(self._as_saved[column])[:LONGEST_CELL]

    def unread(self) -> dict[str, str]:
        """The cells that say something which nobody asked for."""
        return {
            column: cell
            for column, cell in self._cells.items()
            if column not in self._read and cell != "0" and not is_nothing(cell)
        }

    def number(
        self,
        column: str,
        *,
        blank: int | None = None,
        least: int = 0,
        most: int = MOST,
        usual: int = MOST,
        unit: str = "",
        thousands: bool = False,
    ) -> int:
        """A whole number, perhaps with the column's name or the pattern `unit` beside it.

        An empty cell is a complaint unless `blank` says what it stands for. Only in a column that
        runs to `thousands` is it safe to take 2.000 for two thousand. More than is `usual` gets a note.
        """
        text = self.text(column)
        if not text and blank is not None and folded(self.typed(column)) != "none":
            return blank
        number = whole(text)
        if number is None:
            text = without_unit(text, f"{column}|{unit or column}")
            if not thousands and (unclear := re.fullmatch(r"([1-9][0-9]{0,2})[.,]000", text)):
                self.reject(column, f"to be written {unclear[1]} or {unclear[1]}000, as it could be either")
            number = spelt_number(text)
        if number is None or not least <= number <= most:
            self.reject(column, f"a whole number from {least} to {most:,}")
            return least
        if number > usual:
            self.notes.append(
                (column, f"{column} is {quoted(text)}, which is a lot; is it in the right column?")
            )
        return number

    def choice(
        self,
        column: str,
        choices: tuple[str, ...],
        *,
        blank: str | None = None,
        colours: Mapping[str, str] | None = None,
    ) -> str:
        """One of `choices`, by its name, a word of its name, or a word for its colour."""
        text = self.text(column)
        if not text and blank is not None:
            return blank
        said = set(words(text)) - {column, "the"}
        for choice in choices:
            if said and said <= {*words(choice), *words((colours or {}).get(choice, ""))}:
                return choice
        self.reject(column, f"one of {', '.join(choices)}")
        return choices[0]


def tidied(cell: str) -> str:
    """Without what can't be seen in a spreadsheet, and with one kind of space and line break."""
    if len(cell) > 2 * LONGEST_CELL and len(cell := cell.strip()) > 2 * LONGEST_CELL:
        return cell[: LONGEST_CELL + 1]  # still too long for a card, and no more work than one
    if cell.isascii() and (not cell or cell.isalnum()):
        return cell
    lines = composed(cell).splitlines()
    typed = (part.strip() for line in lines for part in _TYPED_BREAK.split(" ".join(line.split())))
    return "\n".join(filter(None, typed))


def is_nothing(cell: str) -> bool:
    return not cell or bool(_NOTHING.fullmatch(cell))


def is_date(cell: str) -> bool:
    return bool(re.fullmatch(_DATE, cell))


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+|#", folded(text)))


def words(text: str) -> tuple[str, ...]:
    """A short label without its case or punctuation. Long text is no label, and has none."""
    return _words(text) if len(text) <= 100 else ()


def quoted(cell: str) -> str:
    """A cell as a message shows it: short, on one line and printable."""
    shown = re.sub(r"\s", " ", CONTROL.sub("·", composed(cell[:60])))
    return f"“{shown}{'…' * (len(cell) > 60)}”" if cell else "empty"


def without_unit(text: str, unit: str) -> str:
    """`unit` is a pattern."""
    return re.sub(f"^(?:{unit}) ?| ?(?:{unit})$", "", folded(text))


def spelt_number(text: str) -> int | None:
    """The whole number in 2500, 2,500, 2.500, 2 500, 2500.0, 2.5e3 or 2.5k."""
    text = text.removeprefix("+")
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3})?)(?:(?!\2)[.,]0+)?", text):
        return int(grouped[1].replace(grouped[2], ""))
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]{1,18})?(?:e[-+]?[0-9]{1,2}|k)?", text):
        return None
    number = Decimal(text.replace(",", ".").replace("k", "e3"))
    return int(number) if number == int(number) else None


def written(number: int | None) -> str:
    return "" if number is None else str(number)


def _flaw(cell: str) -> str:
    if len(cell) > LONGEST_CELL:
        return f"a cell may hold at most {LONGEST_CELL:,} characters"
    if not cell or not _ANY_SPOILT.search(cell):
        return ""
    return next(cause for pattern, cause in _SPOILT.items() if re.search(pattern, cell))
