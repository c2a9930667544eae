"""Opens a journal's SQLite file, or says exactly why it can't."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from ..files import replacing

# Each script makes its format from the one before. A new journal runs them all.
_SCRIPTS = ("journal-1.sql", "journal-2.sql")
FORMAT = len(_SCRIPTS)
APPLICATION_ID = int.from_bytes(b"TCMP")
FILE_NAME = "journal.sqlite3"
OLD_FILE_NAME = "journal-format-{}.sqlite3"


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


def connect(path: Path | None, options: str = "mode=rwc") -> sqlite3.Connection:
    """In memory if there is no path. One thread at a time may use it."""
    address = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False, timeout=1)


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


def check_format(database: sqlite3.Connection, name: object) -> bool:
    """Whether it holds a journal yet. One that isn't ours to read is refused."""
    application, version, tables = (
        database.execute(query).fetchone()[0]
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if tables and application != APPLICATION_ID:
        raise CannotOpen(f"{name} is not a companion's journal, and is left as it is")
    if version > FORMAT:
        raise CannotOpen(
            f"{name} has format {version}, from a newer companion; this one reads {FORMAT}. Upgrade it"
        )
    return bool(tables)


def prepare(database: sqlite3.Connection, name: object) -> None:
    """For writing."""
    exists = check_format(database, name)
    database.execute("PRAGMA journal_mode = WAL")
    # NORMAL may lose the last commits to a power cut.
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA foreign_keys = ON")
    if not exists:
        _run_scripts(database, 0)


def upgrade(database: sqlite3.Connection, path: Path) -> None:
    """Brings an older journal to this format, all or nothing, once a copy of it is safe on disk."""
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found < 1:
        raise Damaged("It doesn't say what format it has")
    if found < FORMAT:
        with replacing(path.with_name(OLD_FILE_NAME.format(found))) as draft:
            copy(database, Path(draft.name))
        _run_scripts(database, found)


def copy(database: sqlite3.Connection, to: Path) -> None:
    """As one file with no log, which the caller must sync."""
    with closing(connect(to)) as target:
        target.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;")
        database.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def _run_scripts(database: sqlite3.Connection, found: int) -> None:
    scripts = "".join(
        (Path(__file__).parent / "schemas" / name).read_text(encoding="utf-8") for name in _SCRIPTS[found:]
    )
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    database.executescript(f"BEGIN; {scripts} {stamp} COMMIT;")


def in_memory() -> sqlite3.Connection:
    database = connect(None)
    prepare(database, ":memory:")
    return database
