"""What reading a sheet gives, and the limits on what is read."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...games.engine.cards import Card
from ...games.sheets.cells import quoted

if TYPE_CHECKING:
    from ..art_sources import PictureSource

# Together these keep the reading of any sheet within a Pi Zero's memory.
LARGEST_FILE = 10 * 1024 * 1024  # bytes, also once unzipped
LARGEST_TEXT = 3 * 1024 * 1024  # bytes of a CSV, or characters in a workbook's cells
MOST_CARDS = 6000  # also of the whole library, which stays in memory
MOST_ROWS = 50_000
MOST_COLUMNS = 1024
MOST_CELLS = 500_000  # in all tabs, each from its corner to its last filled row and column
MOST_FILLED = 200_000
MOST_REMARKS = 10_000
TOO_LARGE = f"A sheet may be at most {LARGEST_FILE // 1024**2} MB, also once unzipped; this one is larger"
TOO_LONG = f"A sheet may hold at most {LARGEST_TEXT // 1024**2} MB of text; this file has more"
TOO_WIDE = f"A sheet may span at most {MOST_CELLS:,} cells; delete the rows and columns beyond your cards"
TOO_FULL = (
    f"A sheet may have at most {MOST_FILLED:,} filled cells; delete the tabs and columns that aren't needed"
)
RUNS_AS = "runs as"
# They never change how a card plays, so nothing in them stops an import.
LOOKS = ("art", "flavour", "rarity", "artist")


class Problem(Struct, frozen=True):
    row: int  # as the spreadsheet counts
    column: str
    message: str
    tab: str = ""
    cause: str = ""  # what it shares with others of its kind, if that isn't its message without the values


def placed(tab: str, row: int, column: str, message: str, cause: str = "") -> Problem:
    return Problem(row, column, f"Tab {quoted(tab)}: {message}" if tab else message, tab, cause)


def without_looks(card: Card) -> Card:
    return replace(card, **dict.fromkeys(LOOKS, ""))


class Entry(NamedTuple):
    game: str
    card: Card
    copies: int
    row: int
    tab: str = ""  # only from a workbook with several

    def remark(self, column: str, message: str, cause: str = "") -> Problem:
        """Something found later about this card, placed where the designer can find it."""
        return placed(self.tab, self.row, column, message, cause)


@dataclass
class Sheet:
    """A row with a problem gives no card. A mistake is worth mending and a note a look; neither stops it."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    mistakes: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    tabs: list[str] = field(default_factory=list)  # those with a table of cards, and those left out
    encoding: str = ""  # only of text that isn't Unicode; the first note is then about it
    encoding_sample: str = ""  # that note, without advice
    pictures: "PictureSource | None" = None


class Unreadable(Exception):
    """The file as a whole is no card sheet."""

    def __init__(self, message: str, row: int = 1) -> None:
        super().__init__(message)
        self.row = row


class WrongEncoding(Unreadable):
    """It may be a sheet in another encoding."""


class Row(NamedTuple):
    number: int
    cells: list[str]
    flaws: dict[int, str]  # why a cell can't be trusted, by its place in `cells`
    width: int = 0  # in a CSV: with the empty cells at its end, which `cells` leaves out
    quoted: int = 0  # a bit for each cell that was in quotes

    def is_quoted(self, at: int) -> bool:
        return bool(self.quoted >> at & 1)


class Tab(NamedTuple):
    """A grid of text, whatever file it came from. Empty rows are left out."""

    name: str
    rows: list[Row]
    hidden: bool = False
    separator: str = ""  # of a CSV


def letters(column: int) -> str:
    """A column as the spreadsheet labels it: 0 is A."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_reach(row: int, column: int, tab: str = "") -> None:
    """Refuse a filled cell that lies further out than any card could. Both count from 1."""
    if row > MOST_ROWS or column > MOST_COLUMNS:
        where = f"cell {letters(column - 1)}{row}" + (f" of the tab “{tab}”" if tab else "")
        limits = f"{MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns"
        raise Unreadable(f"There is something in {where}; a sheet may have at most {limits}", row)
