"""Opens the journal's SQLite file, or says exactly why it can't."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TCMP")
FILE_NAME = "journal.sqlite3"


class CannotOpen(Exception):
    pass


@contextmanager
def on_disk(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((folder / "lock").open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            database = stack.enter_context(closing(_connect(path)))
            _prepare(database, path)
        except BlockingIOError as error:
            raise CannotOpen(
                f"Another companion is using {folder}. Stop it, or choose another --data"
            ) from error
        except OSError as error:
            raise CannotOpen(f"{folder} can't hold the journal: {error.strerror}") from error
        except sqlite3.Error as error:
            raise CannotOpen(f"{path} can't be opened, and is left as it is: {error}") from error
        yield database


def in_memory() -> sqlite3.Connection:
    database = _connect(":memory:")
    _prepare(database, ":memory:")
    return database


def _connect(path: Path | str) -> sqlite3.Connection:
    # Only the writer's thread uses it once the table is open.
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)


def _prepare(database: sqlite3.Connection, path: Path | str) -> None:
    application, version, tables = (
        database.execute(query).fetchone()[0]
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if tables and application != APPLICATION_ID:
        raise CannotOpen(f"{path} is not a companion's journal, and is left as it is")
    if version > FORMAT:
        raise CannotOpen(
            f"{path} has format {version}, from a newer companion; this one reads {FORMAT}. Upgrade it"
        )
    database.execute("PRAGMA journal_mode = WAL")
    # NORMAL may lose the last commits to a power cut.
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA foreign_keys = ON")
    if not tables:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
        database.executescript(f"BEGIN; {schema} {stamp} COMMIT;")
