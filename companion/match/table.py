"""The single writer: commands take their turn here, are ruled on, reach the disk, and only then are shown."""

import logging
import random
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from msgspec import DecodeError

from ..games.display.views import Disagreement
from ..games.engine.refusal import STALE, Refusal, moved_on
from ..library.library import Library
from ..storage import folders
from ..storage.database import CannotOpen, Damaged, is_damage
from ..storage.journal import Journal
from ..storage.library_file import LibraryError
from ..watched import Faults, Publisher, Watched
from .gestures import Gestures
from .journal_file import JournalFile
from .notation import Line, Lines, read
from .orders import Ignored, Interpreter, Order, Refused, Sender
from .snapshot import Snapshot, take

JOURNAL = "Journal"
DAMAGE = "Saved data"
log = logging.getLogger("companion")


class NotSaved(Exception):
    """The command did not happen, through no fault of its own."""


class Table:
    def __init__(
        self,
        journal_file: JournalFile,
        library: Library,
        luck: Callable[[], float] = random.random,
        *,
        replaying: bool = False,
    ) -> None:
        """While `replaying`, no screen or report follows it, so no view or tally is worked out."""
        self.journal_file = journal_file
        self._replaying = replaying
        self.library = library
        self._publisher = Publisher()
        self.faults = Faults(self._publisher)
        self.disagreements: Watched[tuple[Disagreement, ...]] = Watched((), self._publisher)
        self.mat = Watched("", self._publisher)  # the game whose mat a camera sees
        self.now = Watched(Snapshot(0, None), self._publisher)
        # Counts all that may have changed a stored result: everything but the moves of a running match.
        self.milestones = Watched(0, self._publisher)
        self.interpreter: Interpreter | None = None
        self._luck = luck
        self._turn = threading.Lock()
        self._burst: object = None
        self._closed = False
        try:
            self._load()
        except sqlite3.Error as error:
            raise CannotOpen(f"The journal can't be opened, and is left as it is: {error}") from error

    def submit(
        self,
        *lines: str | Line,
        request_id: str | None = None,
        seen: int | None = None,
        burst: object = None,
        sender: Sender | None = None,
    ) -> Snapshot:
        """Apply one gesture, all or nothing. Raises Refused or NotSaved. Text is parsed here, and only here.

        `request_id` makes a retry harmless. `seen` is the seq that the sender was looking at, if it
        matters. Gestures in a row with the same `burst` count as one. With a `sender` it is a person's
        press, which may be Ignored.
        """
        order = Order(read(lines, self.now.value.game), sender, seen, burst, request_id)
        try:
            with self._turn:
                return self._write(order, "" if request_id is None else "\n".join(map(str, lines)))
        except Refusal as refusal:
            raise Refused(refusal, order) from None

    def _write(self, order: Order, as_sent: str) -> Snapshot:
        with self._transaction() as journal:
            before, request_id = self.now.value, order.request_id
            if request_id is not None and (applied := journal.request(request_id)) is not None:
                if applied != as_sent:
                    raise Refusal(STALE, "That id was used for another command")
                return before
            joined = order.burst is not None and order.burst == self._burst
            gestures = Gestures(journal, self.library, self._luck, tallies=not self._replaying)
            after = self._showable(gestures.carry_out(self._meant(order, before), before, joined=joined))
            if request_id is not None:
                journal.remember(request_id, after.seq, as_sent)
            self.now.expect(after)
        self._burst = order.burst
        if self.interpreter:
            self.interpreter.note(order, before, after)
        self.now.set(after)
        if after.seq > before.seq + 1 or after.match_id != before.match_id or before.over or after.over:
            self._milestone()
        self.faults.clear(JOURNAL)
        return after

    def on_mat(self, now: Snapshot) -> bool:
        """Whether a camera is following this match."""
        return bool(now.game and now.game.name == self.mat.value)

    def _milestone(self) -> None:
        self.milestones.set(self.milestones.value + 1)

    def _meant(self, order: Order, now: Snapshot) -> Lines:
        if order.sender and self.interpreter:
            return self.interpreter.meant(order, order.sender, now)
        if order.seen not in (None, now.seq):
            raise moved_on()
        return order.lines

    def catch_up(self, timeout: float = 10) -> bool:
        """Wait until the watchers have heard of all that has happened so far."""
        return self._publisher.catch_up(timeout)

    @contextmanager
    def editing(self) -> Iterator[Journal]:
        """For a change that is no command, such as an import. Play waits meanwhile, so be brief."""
        with self._turn:
            with self._transaction() as journal:
                before = self.now.value
                yield journal
                (seq, match), after = journal.standing(), before
                if seq != before.seq:
                    after = self._showable(take(journal, *journal.current()))
                elif before.resumable != (journal.unfinished(match) is not None):
                    after = replace(before, resumable=not before.resumable)
            if after is not before:
                self._burst = None
                self.now.set(after)
            self._milestone()

    @contextmanager
    def reading(self) -> Iterator[Journal]:
        """One moment of the journal. It holds nobody up, and a damaged file is set aside."""
        generation = self.journal_file.generation
        try:
            with self.journal_file.reading() as journal:
                yield journal
        except (sqlite3.Error, CannotOpen, Damaged, DecodeError) as error:
            if is_damage(error):
                self.found_damage(generation)
            raise NotSaved(f"The journal can't be read: {error}") from error

    def found_damage(self, generation: int) -> None:
        """Somebody who was reading the journal has."""
        with self._turn:
            if not self._closed and generation == self.journal_file.generation:
                self._load(damaged=True)

    def close(self) -> None:
        with self._turn:
            self._closed = True
        self._publisher.close()

    @contextmanager
    def _transaction(self) -> Iterator[Journal]:
        if self._closed:
            raise NotSaved("Not saved: the table is shutting down")
        try:
            if self._in_doubt:
                self._load()
            with self._journal.transaction():
                yield self._journal
        except (Refusal, Ignored):
            raise
        except (LibraryError, CannotOpen) as error:
            raise NotSaved(str(error)) from error
        except Exception as error:
            raise NotSaved(self._failed(error)) from error

    def _failed(self, error: Exception) -> str:
        # A journal of format 1 that can't be written isn't upgraded, and so lacks the newer tables.
        too_old = self.journal_file.unwritable and str(error).startswith("no such table")
        if is_damage(error) and not too_old:
            try:
                self._load(damaged=True)
                return "Not saved, as the journal was damaged. A new one is begun: try again"
            except (CannotOpen, sqlite3.Error) as failure:
                error = failure
        elif not isinstance(error, sqlite3.Error | OSError):
            log.exception("A command failed")
            return "The companion failed on that, so nothing changed. Its log has the cause"
        self._cannot_save(self.journal_file.unwritable or str(error))
        return f"Not saved, so nothing changed: {self.journal_file.unwritable or error}"

    def _cannot_save(self, why: str) -> None:
        self._in_doubt = True
        self.faults.report(JOURNAL, f"NOT SAVING: {why}. Free some space, or check the SD card")

    def _load(self, *, damaged: bool = False) -> None:
        """Take the disk's word for where the table stands."""
        self._in_doubt, before = True, self.now.value
        try:
            journal = (
                self.journal_file.start_afresh(self.library.cards) if damaged else self.journal_file.open()
            )
            now = self._showable(take(journal, *journal.current()))
        except Exception as error:
            # Whatever else stops the match from being shown would stop every start.
            if damaged or (isinstance(error, sqlite3.Error | OSError | CannotOpen) and not is_damage(error)):
                raise
            log.warning("The journal is damaged: %s", error)
            self._load(damaged=True)
            return
        self._journal, self._in_doubt = journal, False
        if now.seq != before.seq:
            self.now.set(now)
            self._milestone()
        if self.journal_file.unwritable:
            self._cannot_save(self.journal_file.unwritable)
        if self.journal_file.folder and (offer := folders.offer(self.journal_file.folder)):
            self.faults.report(DAMAGE, offer)

    def _showable(self, snapshot: Snapshot) -> Snapshot:
        """Work out what everyone will ask for, so that a state that can't be shown is never stored."""
        _ = snapshot.state, self._replaying or snapshot.view
        return snapshot
