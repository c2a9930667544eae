"""The single writer: every command queues here, is ruled on, reaches the disk, and only then is shown."""

import random
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..games.refusal import STALE, Refusal
from ..library.library import Library
from ..library.storage import LibraryError
from ..watched import Faults, Watched
from . import snapshot
from .journal import Journal
from .notation import parse
from .scorer import Scorer
from .snapshot import Snapshot

JOURNAL = "Journal"


class NotSaved(Exception):
    """The disk refused, so the command did not happen."""


class Table:
    def __init__(self, journal: Journal, library: Library, luck: Callable[[], float] = random.random) -> None:
        self.library = library
        self.faults = Faults()
        self.now = Watched(snapshot.take(journal, *journal.current()))
        self._journal = journal
        self._scorer = Scorer(journal, library, luck)
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._last_moved = time.monotonic()

    def submit(
        self, *commands: str, request_id: str | None = None, seen: int | None = None, joins: int | None = None
    ) -> Snapshot:
        """Apply one gesture, all or nothing. Raises Refusal or NotSaved.

        `request_id` makes a retry harmless. `seen` is the seq that the sender was looking at, if it
        matters. `joins` is the seq of the burst that this continues, if nothing has come between.
        """
        try:
            queued = self._writer.submit(self._write, commands, request_id, seen, joins)
        except RuntimeError as error:
            raise NotSaved("Not saved: the table is shutting down") from error
        return queued.result()

    def close(self) -> None:
        self._writer.shutdown()

    def _write(
        self, commands: Sequence[str], request_id: str | None, seen: int | None, joins: int | None
    ) -> Snapshot:
        before, script = self.now.value, "\n".join(commands)
        try:
            with self._journal.transaction():
                if request_id is not None and (applied := self._journal.request(request_id)) is not None:
                    if applied != script:
                        raise Refusal(STALE, "That id was used for another command")
                    return before
                if seen not in (None, before.seq):
                    raise Refusal(STALE, "The table has moved on; look again")
                after = self._play(commands, before, joined=joins == before.seq)
                if request_id is not None:
                    self._journal.remember(request_id, after.seq, script)
        except LibraryError as error:
            raise NotSaved(str(error)) from error
        except sqlite3.Error as error:
            self.faults.report(JOURNAL, f"NOT SAVED: {error}. Free some space or check the card")
            raise NotSaved(f"Not saved, so nothing changed: {error}") from error
        self._last_moved = time.monotonic()
        self.now.set(after)
        self.faults.clear(JOURNAL)
        return after

    def _play(self, commands: Sequence[str], before: Snapshot, *, joined: bool) -> Snapshot:
        seq, at, notice = before.seq, before.position, ""
        waited = round((time.monotonic() - self._last_moved) * 1000)
        rest = list(commands)
        while rest:
            try:
                command = parse(rest.pop(0), at.match.game if at else None)
                clock = at.clock + waited if at else 0
                at, notice, rest = self._scorer.carry_out(command, at, rest, joined=joined, clock=clock)
            except Refusal as refusal:
                if seq - before.seq < len(commands):
                    raise
                # It was held over from an earlier gesture. The answer that released it stands.
                notice = f"The rest is dropped: {refusal}"
                break
            seq, joined, waited = seq + 1, not notice, 0
            self._journal.stand_at(seq, at)
        return snapshot.take(self._journal, seq, at, notice)
