"""What reading a sheet gives, and the limits on what is read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from ...games.cards import Card

LARGEST_FILE = 10 * 1024 * 1024  # bytes, also once unzipped
MOST_CARDS = 20_000


class Problem(Struct, frozen=True):
    row: int  # as the spreadsheet counts
    column: str
    message: str


class Entry(NamedTuple):
    game: str
    card: Card
    copies: int
    row: int


@dataclass
class Sheet:
    """A row with a problem gives no card. A note is worth a look and stops nothing."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


class Unreadable(Exception):
    """The file as a whole is no card sheet."""

    def __init__(self, message: str, row: int = 1) -> None:
        super().__init__(message)
        self.row = row
