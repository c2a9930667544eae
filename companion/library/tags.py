"""NFC stickers and barcodes that are bound to cards, and the inbox of those that aren't."""

import re
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from ..games.engine.cards import folded
from ..games.engine.seats import Seat
from ..storage.library_file import LibraryFile
from ..watched import Watched
from . import upc

# Printed copies count from 1 to 999, so a tag is never taken for one of those.
FIRST_TAGGED_COPY = 1001
INBOX_SIZE = 50


def spelling(code: str) -> str:
    """One spelling for a code that readers write differently: 04:0a:ff:01 is 040AFF01. Zeros are kept."""
    is_tag = re.fullmatch(r"[0-9a-f]{2}(?:[:\- ]?[0-9a-f]{2}){3,}", code.strip(), re.IGNORECASE)
    return (re.sub(r"[:\- ]", "", code) if is_tag else " ".join(code.split())).upper()


def spellings(code: str) -> list[str]:
    """Its own first, so that two forms of a UPC which were bound to different cards each keep theirs."""
    return upc.forms(spelling(code))


class Tag(NamedTuple):
    code: str
    game: str
    card: str
    copy: int  # 0 if every copy carries this code
    deck: str = ""


class Unknown(NamedTuple):
    code: str
    seat: Seat
    seq: int  # where the table stood once it had been scanned
    paid: bool


class Tags:
    def __init__(self, file: LibraryFile) -> None:
        self._file = file
        self.unnamed = Watched(len(self.inbox()))

    def get(self, code: str) -> Tag | None:
        with self._file.reading() as database:
            found = (
                database.execute("SELECT * FROM tags WHERE code = ?", [each]) for each in spellings(code)
            )
            return next((Tag(*row) for rows in found for row in rows), None)

    def of(self, game: str, card_id: str) -> list[Tag]:
        """In the order of their copies."""
        with self._file.reading() as database:
            rows = database.execute(
                "SELECT * FROM tags WHERE game = ? AND key = ? ORDER BY copy", [game, folded(card_id)]
            )
            return [Tag(*row) for row in rows]

    def next_copy(self, game: str, card_id: str) -> int:
        return max([FIRST_TAGGED_COPY, *(tag.copy + 1 for tag in self.of(game, card_id))])

    def bind(self, code: str, game: str, card_id: str) -> None:
        self.change(put=[Tag(spelling(code), game, folded(card_id), self.next_copy(game, card_id))])

    def change(self, *, drop: Iterable[Tag] = (), put: Iterable[Tag] = ()) -> None:
        """Both or neither, so that a sticker's old code never outlives its replacement."""
        with self._file.writing() as database:
            database.executemany("DELETE FROM tags WHERE code = ?", [[tag.code] for tag in drop])
            for tag in put:
                database.execute("REPLACE INTO tags VALUES (?, ?, ?, ?, ?)", tag)
                _take_from_inbox(database, tag.code)
        self.recount()

    def dismiss(self, code: str) -> None:
        with self._file.writing() as database:
            _take_from_inbox(database, code)
        self.recount()

    def inbox(self) -> list[Unknown]:
        """The newest first."""
        with self._file.reading() as database:
            rows = database.execute("SELECT * FROM inbox ORDER BY rowid DESC")
            return [Unknown(code, seat, seq, bool(paid)) for code, seat, seq, paid in rows]

    def report(self, unknown: Unknown) -> None:
        with self._file.writing() as database:
            _take_from_inbox(database, unknown.code)
            database.execute(
                "INSERT INTO inbox VALUES (?, ?, ?, ?)", unknown._replace(code=spelling(unknown.code))
            )
            newest = f"SELECT rowid FROM inbox ORDER BY rowid DESC LIMIT {INBOX_SIZE}"
            database.execute(f"DELETE FROM inbox WHERE rowid NOT IN ({newest})")
        self.recount()

    def recount(self) -> None:
        self.unnamed.set(len(self.inbox()))


def _take_from_inbox(database: sqlite3.Connection, code: str) -> None:
    database.executemany("DELETE FROM inbox WHERE code = ?", [[each] for each in spellings(code)])
