"""Brings matches from the table where they are played into the one History, each exactly once.

The sender's journal is its outbox. It says what it has, by fingerprint, and is asked for what differs.
"""

import hashlib
import logging
import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..files import replacing
from ..games import GAMES
from ..history import exchange
from ..match import records
from ..match.records import BadRecord, Checked, Record
from ..match.table import Table
from ..storage.journal import Journal, note_checksum

# The fingerprint of a match that is under way, or never got past `new`. That is sent only to undo a result.
OPEN = "open"
_LEFT_OUT = "-out"  # ends the fingerprint of a match that doesn't count in the report
ID_FILE = "table-id"
_SUMMARY = """
    SELECT uid, winner IS NULL AND (head = 0 OR id IS (SELECT match FROM companion)), counted, head,
           (SELECT sum FROM moves WHERE match = matches.id AND number = head)
    FROM matches WHERE ?1 IS NULL OR uid = ?1 ORDER BY id DESC"""
_REMARKS = """
    SELECT matches.uid, json_array(number, note) FROM bookmarks JOIN matches ON matches.id = match
    UNION ALL SELECT uid, json_array(seat, fun, strong, weak, note) FROM answers JOIN matches ON id = match
    ORDER BY 1, 2"""
log = logging.getLogger("companion")


class Parcel(NamedTuple):
    record: Record
    fingerprint: str
    age: int  # seconds since its last move. Two boxes' clocks may be days apart, so no date is sent


def table_id(folder: Path) -> str:
    """Tells this table from one with the same name, and lasts through a change of name."""
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[0-9a-f]{16}", kept := (folder / ID_FILE).read_text()):
            return kept
    made = secrets.token_hex(8)
    # On a disk that refuses, nothing new is played either.
    with suppress(OSError), replacing(folder / ID_FILE) as file:
        file.write(made.encode())
    return made


def fingerprints(journal: Journal, only: str | None = None) -> dict[str, str]:
    """By uid, the newest first."""
    remarks: dict[str, list[str]] = {}
    for uid, remark in journal.rows_since_format_2(_REMARKS):
        remarks.setdefault(uid, []).append(remark)
    found = {}
    for uid, running, counted, *head in journal.run(_SUMMARY, [only]):
        digest = hashlib.sha256(repr((head, remarks.get(uid))).encode()).hexdigest()[:16]
        found[uid] = OPEN if running else digest if counted else digest + _LEFT_OUT
    return found


def pack(table: Table, uid: str) -> Parcel | None:
    """None if the table no longer has it."""
    with table.reading() as journal:
        if not (row := journal.run("SELECT id FROM matches WHERE uid = ?", [uid]).fetchone()):
            return None
        record, fingerprint = records.read(journal, row[0]), fingerprints(journal, uid)[uid]
    return Parcel(record, fingerprint, max(0, int(time.time()) - record.moves[record.head].time))


class Inbox:
    def __init__(self, table: Table, arrived: Callable[[], None]) -> None:
        self.table = table
        self._arrived = arrived
        self._turn = threading.Lock()  # one match in memory at a time

    def lacks(self, origin: str, offered: Mapping[str, str]) -> list[str]:
        with self.table.reading() as journal:
            query = "SELECT uid, fingerprint FROM gathered WHERE origin = ?"
            held = dict(journal.rows_since_format_2(query, [origin]))
        return [uid for uid, fingerprint in offered.items() if held.get(uid, OPEN) != fingerprint]

    def take(self, origin: str, parcel: Parcel) -> None:
        """It is on disk when this returns. Raises BadRecord or NotSaved."""
        with self._turn:
            incoming = exchange.checked(parcel.record)
            note_checksum(GAMES[parcel.record.game], incoming.cards)
            with self.table.editing() as journal:
                fits = _store(journal, origin, parcel, incoming)
        if not fits:
            raise BadRecord("It has other cards than it had before")
        self._arrived()


def _store(journal: Journal, origin: str, parcel: Parcel, incoming: Checked) -> bool:
    """Only the table that a match came from may change it, so nothing here ever moves the first table's."""
    uid = parcel.record.uid
    # A restored backup puts one match on two tables. If both play on, the second's is a match of its own.
    branch = hashlib.sha256(f"{uid} {origin}".encode()).hexdigest()[:32]
    query = """SELECT id, uid, fingerprint FROM matches JOIN gathered USING (uid)
               WHERE uid IN (?, ?) AND origin = ? AND owns"""
    match, owned, before = journal.run(query, [uid, branch, origin]).fetchone() or (None, None, "")
    if match:
        if not records.overwrite(journal, match, incoming):
            return False
        # Only when its table has changed its mind, so that a choice made here stands.
        if before.endswith(_LEFT_OUT) != parcel.fingerprint.endswith(_LEFT_OUT):
            journal.count(match, parcel.record.counted)
    elif not (here := journal.run("SELECT id, winner FROM matches WHERE uid = ?", [uid]).fetchone()):
        owned = uid
    elif not records.adds_nothing(journal, here[0], incoming):
        if here[1] or journal.run("SELECT 1 FROM matches WHERE uid = ?", [branch]).fetchone():
            log.warning("Match %d went on differently on another table. History keeps its own", here[0])
        else:
            owned = branch
    if owned and not match:
        records.take_in(journal, incoming._replace(record=replace(parcel.record, uid=owned)))
    for each in {uid, owned or uid}:
        row = [each, origin, each == owned, parcel.fingerprint, int(time.time()) - parcel.age]
        journal.run("REPLACE INTO gathered VALUES (?, ?, ?, ?, ?)", row)
    return True
