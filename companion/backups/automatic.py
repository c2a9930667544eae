"""Makes a backup whenever a match ends or gives way to another, on a thread of its own."""

import logging
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from ..files import replacing
from ..match.table import DAMAGE, Table
from ..storage import database, folders

KEPT = 5
PART = "Backup"
_REST = 50  # times as long as the last one took, so that a large journal doesn't wear the card out
log = logging.getLogger("companion")


class AutomaticBackups:
    def __init__(self, table: Table, data: Path, settings: Path | None = None) -> None:
        self._table, self._data, self._settings = table, data, settings
        self._wanted, self._closing = threading.Event(), threading.Event()
        self._last = self._milestone()
        folders.sweep(data)
        table.now.watch(self._look)
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def request(self) -> None:
        """For a match that ended on another table."""
        self._wanted.set()

    def close(self) -> None:
        self._closing.set()
        self._wanted.set()
        self._thread.join(0.3)

    def _milestone(self) -> tuple[int | None, bool]:
        now = self._table.now.published
        return now.match_id, bool(now.position and now.position.state.winner)

    def _look(self) -> None:
        (match, over), last = self._milestone(), self._last
        self._last = match, over
        # A match that has just ended is in the last backup already.
        if (match, over) != last and (over or not last[1]):
            self._wanted.set()

    def _run(self) -> None:
        if sys.platform == "linux":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
        while self._wanted.wait() and not self._closing.is_set():
            self._wanted.clear()
            began = time.monotonic()
            try:
                self._make()
                self._table.faults.clear(PART)
            except Exception as error:
                log.debug("The backup failed", exc_info=True)
                self._table.faults.report(PART, f"the automatic one failed: {error}")
            self._closing.wait((time.monotonic() - began) * _REST)

    def _make(self) -> None:
        from . import archive

        folder = self._data / "backups"
        folder.mkdir(exist_ok=True)
        generation = self._table.journal_file.generation
        try:
            with replacing(folders.next_name(folder, folders.AUTOMATIC)) as file:
                archive.write(self._data, file, self._settings)
        except archive.Unsound as damage:
            if damage.name == database.JOURNAL.file_name:
                self._table.found_damage(generation)
            else:
                folders.check_library(self._data)
                self._table.faults.report(DAMAGE, folders.offer(self._data) or str(damage))
            return
        for old in folders.numbered(folder, folders.AUTOMATIC)[:-KEPT]:
            old.unlink()
