"""Opens either SQLite file, checks its format and upgrades it, or says exactly why it can't."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..files import replacing

FORMAT = 2


class Schema(NamedTuple):
    """One of the two databases. Each of its scripts in schemas/ makes a format from the one before."""

    name: str
    title: str
    application_id: int

    @property
    def file_name(self) -> str:
        return f"{self.name}.sqlite3"


JOURNAL = Schema("journal", "journal", int.from_bytes(b"TCMP"))
LIBRARY = Schema("library", "card library", int.from_bytes(b"TCLB"))


class CannotOpen(Exception):
    pass


class Damaged(Exception):
    """The file reads, but what it holds can't be so."""


def is_damage(error: BaseException) -> bool:
    """Whether the file is at fault, and not the disk or a lock."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        garbled = str(error).startswith(
            (
                "no such table",
                "no such column",
                "duplicate column",
                "Could not decode",
                "malformed",
                "unsupported file",
            )
        )
        return garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, Damaged | msgspec.DecodeError | UnicodeDecodeError)


def connect(path: Path | None, options: str = "mode=rwc", *, patience: float = 1) -> sqlite3.Connection:
    """In memory if there is no path. It waits `patience` seconds for a lock. For one thread at a time."""
    address = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False, timeout=patience)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Works on a disk that is full or read-only too, where SQLite can't make the files that it shares."""
    database = connect(path, "mode=ro")
    try:
        database.execute("PRAGMA user_version")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        database.close()
        log = path.with_name(f"{path.name}-wal")
        if is_damage(error):
            raise
        if not log.exists() or not log.stat().st_size:
            return connect(path, "immutable=1")
        # The newest moves are in the log. Without locks, SQLite indexes it in memory.
        database = connect(path, "mode=ro&vfs=unix-none")
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def check_format(database: sqlite3.Connection, schema: Schema, name: object) -> int:
    """Its format, or 0 if it holds nothing yet. One that isn't ours to read is refused."""
    application, version, tables = (
        database.execute(query).fetchone()[0]
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if not tables:
        return 0
    if application != schema.application_id:
        raise CannotOpen(f"{name} is not a companion's {schema.title}, and is left as it is")
    if version > FORMAT:
        raise CannotOpen(
            f"{name} has format {version}, from a newer companion; this one reads {FORMAT}. Upgrade it"
        )
    if version < 1:
        raise Damaged("It doesn't say what format it has")
    return int(version)


def upgrade(database: sqlite3.Connection, schema: Schema, path: Path | None = None) -> None:
    """Brings it to this format within the caller's transaction, once a copy of an older file is on disk."""
    found = check_format(database, schema, path)
    if path and 0 < found < FORMAT:
        kept = path.with_name(f"{schema.name}-format-{found}.sqlite3")
        # On a second connection, as SQLite copies nothing from one that is writing.
        with replacing(kept) as draft, closing(connect(path, "mode=ro")) as old:
            copy(old, Path(draft.name))
    for version in range(found + 1, FORMAT + 1):
        script = Path(__file__).with_name("schemas") / f"{schema.name}-{version}.sql"
        # One at a time, as executescript would end the transaction.
        for statement in script.read_text(encoding="utf-8").split(";\n"):
            database.execute(statement)
        database.execute(f"PRAGMA application_id = {schema.application_id}")
        database.execute(f"PRAGMA user_version = {version}")


def copy(database: sqlite3.Connection, to: Path) -> None:
    """As one file with no log, which the caller must sync."""
    with closing(connect(to)) as target:
        target.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;")
        database.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def in_memory(schema: Schema) -> sqlite3.Connection:
    database = connect(None)
    database.execute("PRAGMA foreign_keys = ON")
    upgrade(database, schema)
    return database
