"""The journal in the data folder: held by one writer, through a full disk and a damaged file."""

import fcntl
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..games import Catalog
from ..games.game import AnyGame
from ..storage import database, folders, soundness
from ..storage.database import JOURNAL, CannotOpen
from ..storage.journal import Journal

_SEQS_A_FILE = 10**9
_FOR_WRITING = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;  -- NORMAL may lose the last commits to a power cut
    PRAGMA wal_autocheckpoint = 200;  -- a log that is being reused syncs faster than one that is growing
    PRAGMA foreign_keys = ON;
"""


class JournalFile:
    def __init__(self, folder: Path | None = None, *, cache_kb: int = 2000) -> None:
        """With no folder, the journal is in memory."""
        self.folder, self._cache_kb = folder, cache_kb
        self.unwritable = ""  # why, if it could be opened only for reading
        self.generation = 0  # how often the file has been set aside
        self._lock = None if folder is None else _lock(folder)
        self._database = None if folder else database.in_memory(JOURNAL)

    def open(self) -> Journal:
        """Afresh, if it is open already. Raises for a file that is damaged or isn't ours."""
        if self.folder is None:
            assert self._database
            return Journal(self._database)
        self._disconnect()
        path, self.unwritable = self.folder / JOURNAL.file_name, ""
        vanished = not (path.exists() and path.stat().st_size) and folders.newest_backup(self.folder)
        if vanished and not folders.awaiting_recovery(self.folder):
            raise database.Damaged("It is missing or empty, though there are backups of it")
        try:
            self._database = database.connect(path)
            database.check_format(self._database, JOURNAL, path)
            self._database.executescript(f"{_FOR_WRITING} PRAGMA cache_size = -{self._cache_kb};")
            soundness.check_log(self._database, path)
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                database.upgrade(self._database, JOURNAL, path)
        except (sqlite3.Error, OSError) as error:
            if database.is_damage(error):
                raise
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY and all(
                os.access(each, os.W_OK) for each in (path, self.folder)
            ):
                raise database.Damaged("Its header forbids writing") from error
            # The table must still come up, to show the match and say what is wrong.
            self._disconnect()
            self.unwritable = str(error)
            self._database = self._read_only(path)
        return Journal(self._database)

    def _read_only(self, path: Path) -> sqlite3.Connection:
        found = database.connect_to_read(path) if path.exists() else database.connect(None)
        if not database.check_format(found, JOURNAL, path):
            found.close()
            found = database.in_memory(JOURNAL)
        found.execute("PRAGMA query_only = ON")
        return found

    def start_afresh(self, spares: Callable[[AnyGame], Catalog]) -> Journal:
        """Set the damaged file aside and open a new one, with the running match if that can be read."""
        from . import records, salvage

        assert self.folder
        try:
            # Before it is closed, or SQLite would write its log into it.
            wreck = folders.set_aside(self.folder, JOURNAL.file_name)
        except OSError as error:
            raise CannotOpen(
                f"{self.folder / JOURNAL.file_name} is damaged, and can't be moved: {error}"
            ) from error
        self.generation += 1
        journal, position = self.open(), None
        with journal.transaction():
            with suppress(OSError, sqlite3.Error), salvage.opened(wreck / JOURNAL.file_name) as old:
                if (running := salvage.current(old)) and (checked := salvage.match(old, running, spares)):
                    position = journal.open(records.take_in(journal, checked, running)[0])
                for request in salvage.rows(old, "SELECT * FROM requests"):
                    journal.run("INSERT OR IGNORE INTO requests VALUES (?, ?, ?)", request)
            # The last seq may be lost with the file, and the next must be higher all the same.
            journal.stand_at(int(wreck.name[-6:]) * _SEQS_A_FILE, position)
        return journal

    @contextmanager
    def reading(self) -> Iterator[Journal]:
        """One moment of the journal, on a connection of its own, so that a long read holds nobody up."""
        if self.folder is None:
            yield self.open()
            return
        path = self.folder / JOURNAL.file_name
        with closing(
            database.connect_to_read(path) if path.exists() else database.in_memory(JOURNAL)
        ) as reader:
            reader.execute("BEGIN")
            yield Journal(reader)

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _lock(folder: Path) -> int:
    """On the folder itself, which needs no writing."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise CannotOpen(f"{folder} can't hold the journal: {error.strerror}") from error
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        os.close(handle)
        raise CannotOpen(f"Another companion is using {folder}. Stop it, or choose another --data") from error
    return handle
