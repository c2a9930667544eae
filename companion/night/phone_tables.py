"""Tables that are played on phones alone. Each has a journal of its own, so none ever waits for another."""

import shutil
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path

from ..files import sync_folder
from ..match.journal_file import JournalFile
from ..match.records import BadRecord
from ..match.table import NotSaved, Table
from ..storage import folders
from ..storage.database import CannotOpen
from ..watched import Watched
from . import names, transfer
from .background import Background
from .names import Declined
from .offers import AtTable
from .transfer import Inbox

MOST_TABLES = 32  # with the first
PART = "History"
_CACHE_KB = 200  # play needs only the journal's last pages, and SQLite would keep 2 MB for each table
_RETRY_AFTER = 5.0
_LONGEST_WAIT = 8.0  # for a table whose disk hangs


class PhoneTable:
    def __init__(self, folder: Path, inbox: Inbox, changed: Callable[[], None]) -> None:
        self.name, self.folder = folder.name, folder
        self.table: Table | None = None
        self.trouble = ""  # why it can't be opened
        self.night: Watched[AtTable | None] = Watched(AtTable(self.name))
        self.closing = ExitStack()
        self._inbox, self._changed = inbox, changed
        self._opening, self._sending = threading.Lock(), threading.Lock()
        self._closed = False
        self._id = ""
        self._sent: object = None
        self.sender = Background(f"Table {self.name}", self.send, every=_RETRY_AFTER)
        self.sender.start()

    def open(self) -> Table:
        """Raises NotSaved if its journal can't be used. Each call tries again."""
        with self._opening:
            if self._closed:
                raise NotSaved(f"The table “{self.name}” has been closed")
            if not self.table:
                try:
                    with ExitStack() as stack:
                        file = stack.enter_context(closing(JournalFile(self.folder, cache_kb=_CACHE_KB)))
                        table = stack.enter_context(closing(Table(file, self._inbox.table.library)))
                        self.closing.push(stack.pop_all())
                except (CannotOpen, OSError) as error:
                    self.trouble = str(error)
                    raise NotSaved(self.trouble) from error
                self._id = transfer.table_id(self.folder)
                table.milestones.watch(self.sender.wake)
                table.now.watch(self._changed)
                table.faults.watch(self._changed)
                self.table, self.trouble = table, ""
                self._changed()
            return self.table

    def _due(self) -> object:
        return self.table and (self.table.milestones.value, self._inbox.table.journal_file.generation)

    @property
    def is_sent(self) -> bool:
        """Or can't be, for now."""
        return bool(self.trouble) or bool(
            self.table and (self._sent == self._due() or PART in self.table.faults.value)
        )

    def send(self, *, running_too: bool = False) -> None:
        """Copies to History whatever that lacks."""
        table = self.open()
        with self._sending:
            if (due := self._due()) == self._sent and not running_too:
                return
            refused = ""
            try:
                with table.reading() as journal:
                    offered = transfer.fingerprints(journal)
                    query = "SELECT uid FROM matches WHERE id = ? AND head > 0"
                    running = journal.run(query, [table.now.value.match_id]).fetchone() if running_too else ()
                for uid in [*reversed(self._inbox.lacks(self._id, offered)), *(running or ())]:
                    try:
                        if parcel := transfer.pack(table, uid):
                            self._inbox.take(self._id, parcel)
                    except BadRecord as error:
                        refused = f"a match can't be copied there. {error}"
            except NotSaved as error:
                table.faults.report(
                    PART, f"this table's matches are safe, but haven't reached it yet. {error}"
                )
                raise
            self._sent = due
            if refused:
                table.faults.report(PART, refused)
            else:
                table.faults.clear(PART)

    def close(self) -> None:
        self.sender.close()
        with self._opening:
            self._closed = True
            self.closing.close()


class PhoneTables:
    def __init__(self, data: Path, inbox: Inbox, changed: Callable[[], None]) -> None:
        self._data, self._inbox, self._changed = data, inbox, changed
        self._folder = data / folders.TABLES
        self._changing = threading.Lock()
        found = [each for each in self._folder.glob("*") if names.is_name(each.name) and each.is_dir()]
        # Replaced and never changed, so that any thread may read it.
        self.by_key = {names.key(each.name): PhoneTable(each, inbox, changed) for each in found}
        inbox.table.milestones.watch(self._wake_the_unsent)
        self._wait_for(lambda each: each.table or each.trouble)

    @property
    def all(self) -> list[PhoneTable]:
        """“table-2” comes before “table-10”."""
        return sorted(self.by_key.values(), key=lambda each: names.order(each.name))

    def add(self, typed: str | None, others: list[str]) -> PhoneTable:
        """With no name it is numbered. `others` are the names of the first table and the boxes."""
        with self._changing:
            taken = {*self.by_key, *map(names.key, others)}
            numbered = (f"table-{number}" for number in count(2))
            free = next(name for name in numbered if names.key(name) not in taken)
            name = free if typed is None else names.checked(typed)
            if names.key(name) in taken:
                raise Declined(f"There is a table “{name}” already")
            if len(self.by_key) + 1 >= MOST_TABLES:
                raise Declined(f"One service holds {MOST_TABLES} tables. Remove one, or add a box")
            (self._folder / name).mkdir(mode=0o700, parents=True)
            sync_folder(self._folder)
            sync_folder(self._data)
            table = PhoneTable(self._folder / name, self._inbox, self._changed)
            self.by_key = {**self.by_key, names.key(name): table}
        self._changed()
        return table

    def remove(self, table: PhoneTable) -> str:
        """Its matches go to History first. If they can't, its files are kept, and this says where."""
        with self._changing:
            if table not in self.by_key.values():
                return ""
            whole = False
            with suppress(NotSaved):
                table.open().close()  # so that no move comes after the copy
                table.send(running_too=True)
                whole = not table.open().faults.value
            table.close()
            self.by_key = {key: each for key, each in self.by_key.items() if each is not table}
            aside = table.folder.rename(folders.next_name(self._data, "removed-table-{}"))
        self._changed()
        if not whole:
            return (
                f"Not all of its matches could be copied to History, so its files are kept in {aside.name}."
            )
        shutil.rmtree(aside)
        return ""

    def _wake_the_unsent(self) -> None:
        """If History's own journal is begun afresh, every table has its matches to send again."""
        for table in self.by_key.values():
            if not table.is_sent:
                table.sender.wake()

    def catch_up(self) -> None:
        """Waits until History has every result so far."""
        self._wait_for(lambda each: each.is_sent)

    def _wait_for(self, ready: Callable[[PhoneTable], object]) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT
        while not all(map(ready, self.by_key.values())) and time.monotonic() < deadline:
            time.sleep(0.01)

    def close(self) -> None:
        for table in self.by_key.values():
            table.close()
