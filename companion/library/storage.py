"""The library's SQLite file.

It is apart from the journal, so that an import can neither hold up a match nor need the table stopped.
Each use has its own connection, which suits any thread and any number of processes.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TCLB")
FILE_NAME = "library.sqlite3"


class LibraryError(Exception):
    """One line for the designer. Whatever raises this has changed nothing."""


class Storage:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder the library is empty and can't be written. The file is made by the first write."""
        self._path = folder and folder / FILE_NAME

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        path = self._path if self._path and self._path.exists() else None
        with self._transaction(path, "BEGIN") as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it reaches the disk, or none of it."""
        if self._path is None:
            raise LibraryError("This library isn't stored anywhere")
        with self._transaction(self._path, "BEGIN IMMEDIATE") as database:
            yield database

    @contextmanager
    def _transaction(self, path: Path | None, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (
                closing(sqlite3.connect(path or ":memory:", isolation_level=None, timeout=10)) as database,
                database,
            ):
                database.execute(begin)
                _prepare(database, path)
                yield database
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            raise LibraryError(f"The card library can't be used, and is left as it is: {error}") from error


def _prepare(database: sqlite3.Connection, path: Path | None) -> None:
    (application,), (version,) = (
        database.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
    )
    if application == APPLICATION_ID and version > FORMAT:
        raise LibraryError(f"{path} has format {version}, from a newer companion; this one reads {FORMAT}")
    if application == APPLICATION_ID:
        return
    if database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        raise LibraryError(f"{path} is not a companion's card library, and is left as it is")
    # One at a time, as executescript would end the transaction.
    for statement in Path(__file__).with_name("storage.sql").read_text(encoding="utf-8").split(";\n"):
        database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
