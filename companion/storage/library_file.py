"""The library's SQLite file.

It is apart from the journal, so that an import can neither hold up a match nor need the table stopped.
Each use has its own connection, which suits any thread and any number of processes.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import msgspec

from ..games import GAMES
from .codecs import read_card
from .database import FORMAT, LIBRARY, CannotOpen, Damaged, check_format, connect, upgrade


class LibraryError(Exception):
    """One line for the designer. Whatever raises this has changed nothing."""


class LibraryFile:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder the library is empty and can't be written. The file is made by the first write."""
        self._path = folder and folder / LIBRARY.file_name
        self._upgrade_tried = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with _explained(), closing(self._connect_to_read()) as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it reaches the disk, or none of it."""
        if (path := self._path) is None:
            raise LibraryError("This library isn't stored anywhere")
        with _explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(_connect(path)) as database, database:
                # FULL doesn't sync the folder once SQLite's own journal is removed, which is what commits.
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE")
                upgrade(database, LIBRARY, path)
                yield database

    def _connect_to_read(self) -> sqlite3.Connection:
        """An older file is upgraded first. On a disk that is full or read-only, a copy in memory is."""
        if not (path := self._path) or not path.exists():
            (database := _connect(None)).deserialize(_empty())
            return database
        database = _connect(path)
        try:
            database.execute("BEGIN")
            found = check_format(database, LIBRARY, path)
        except BaseException:
            database.close()
            raise
        if found == FORMAT:
            return database
        with closing(database):
            if self._upgrade_tried or not found:
                copy = _connect(None)
                database.backup(copy)
                upgrade(copy, LIBRARY)
                return copy
        self._upgrade_tried = True
        with suppress(LibraryError), self.writing():
            pass
        return self._connect_to_read()


@cache
def _empty() -> bytes:
    """A table with no library of its own reads this at every new match."""
    with closing(_connect(None)) as database:
        upgrade(database, LIBRARY)
        return database.serialize()


def verify(database: sqlite3.Connection) -> None:
    """Raises unless every card and deck can be read."""
    for game, card, sheets in database.execute("SELECT game, card, sheets FROM cards"):
        read_card(GAMES[game], card)
        msgspec.json.decode(sheets, type=list[str])
    for (copies,) in database.execute("SELECT copies FROM decks"):
        msgspec.json.decode(copies, type=dict[str, int])


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Makes one library hold what another does. A row at a time, as pictures are large."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'library'"
    for (table,) in target.execute(tables).fetchall():
        target.execute(f"DELETE FROM {table}")
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows.description))})", rows)
    target.execute("UPDATE library SET revision = revision + 1")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CannotOpen as error:
        raise LibraryError(str(error)) from error
    except (sqlite3.Error, OSError, Damaged, msgspec.DecodeError) as error:
        raise LibraryError(f"The card library can't be used, and is left as it is: {error}") from error


def _connect(path: Path | None) -> sqlite3.Connection:
    return connect(path, patience=10)
