"""Brings back what a backup or a damaged file holds. No match is ever removed by it."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import msgspec

from ...files import replacing
from ...library import storage
from ...library.shelf import Shelf
from ...library.storage import LibraryError, Storage
from .. import database
from ..history import records
from ..history.exchange import summary, take_in
from ..journal import Journal
from ..table import DAMAGE, NotSaved, Table
from . import archive, shelter
from .archive import BadBackup

_LIBRARY_TABLES = ("cards", "aliases", "decks", "tags", "inbox", "printed")


def restore(table: Table, file: Path | IO[bytes], settings: Path | None = None) -> list[str]:
    """Replaces the library and adds the matches that the table lacks. Gives what was done, in sentences."""
    data = _folder(table)
    with archive.unpacked(file, data) as files:
        for name in archive.DATABASES:
            _check(files / name)
        told = _library(table, files)
        told += summary(_matches(table, files / database.FILE_NAME))
        told += _wiring(files / archive.PODS, data / archive.PODS)
        told += _wiring(files / archive.SETTINGS, settings or data / archive.SETTINGS)
    return told


def recover(table: Table) -> list[str]:
    """Takes all that can be read from each damaged file, and the rest from the backup kept beside it."""
    data, told = _folder(table), []
    for wreck in shelter.awaiting_recovery(data):
        matches: Counter[str] = Counter()
        with suppress(BadBackup):
            matches += _matches(table, wreck / database.FILE_NAME)
        try:
            if (wreck / shelter.BACKUP).exists():
                with archive.unpacked(wreck / shelter.BACKUP, data) as files:
                    told += _library(table, files) if (wreck / storage.FILE_NAME).exists() else []
                    matches += _matches(table, files / database.FILE_NAME)
        except BadBackup as error:
            told.append(f"{error}.")
        told.append(f"Matches recovered: {matches['added']}. The damaged file stays in {wreck.name}.")
        shelter.mark_recovered(wreck)
    table.faults.clear(DAMAGE)
    return told or ["Nothing awaits recovery."]


def _wiring(theirs: Path, ours: Path) -> list[str]:
    """These describe one box, so a backup from another must not replace them."""
    if not theirs.exists() or (ours.exists() and ours.read_bytes() == theirs.read_bytes()):
        return []
    if ours.exists():
        return [f"This table keeps its own {theirs.name}. To use the backup's, take it from the zip."]
    with replacing(ours) as copy:
        copy.write(theirs.read_bytes())
    return [f"{theirs.name} is restored, and counts from the next start."]


def _folder(table: Table) -> Path:
    assert table.disk.folder
    return table.disk.folder


def _check(path: Path) -> None:
    """Before anything is changed."""
    if not path.exists():
        return
    try:
        with closing(database.connect(path)) as file:
            # A view could make reading it run for ever.
            odd = file.execute(
                "SELECT count(*) FROM sqlite_master WHERE type IN ('view', 'trigger')"
            ).fetchone()[0]
            if odd or file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise BadBackup(f"The backup's {path.name} is damaged")
            if path.name == database.FILE_NAME:
                database.check_format(file, "The backup's journal")
    except database.CannotOpen as error:
        raise BadBackup(error) from error
    except sqlite3.Error as error:
        raise BadBackup(f"The backup's {path.name} is damaged: {error}") from error


def _library(table: Table, files: Path) -> list[str]:
    if not (files / storage.FILE_NAME).exists():
        return []
    data, kept = _folder(table), ""
    try:
        with Storage(files).reading() as theirs:
            cards, decks = [each for each in Shelf(theirs).cards() if each.sheets], Shelf(theirs).decks()
            rows = {name: theirs.execute(f"SELECT * FROM {name}").fetchall() for name in _LIBRARY_TABLES}
    except (LibraryError, LookupError, TypeError, ValueError, msgspec.DecodeError) as error:
        raise BadBackup(f"The backup's library can't be read: {error}") from error
    existed = (data / storage.FILE_NAME).exists()
    with table.library.storage.writing() as ours:
        if existed:
            old = shelter.next_name(data, "replaced-{}.zip")
            with replacing(old) as file:
                archive.write(data, file, of=[storage.FILE_NAME])
            kept = f" The ones that they replace are in {old.name}, a backup of its own."
        for name, found in rows.items():
            ours.execute(f"DELETE FROM {name}")
            for row in found:
                ours.execute(f"INSERT INTO {name} VALUES ({','.join('?' * len(row))})", row)
        ours.execute("UPDATE library SET revision = revision + 1")
    table.library.reload()
    return [f"Restored: {len(cards)} cards, {len(decks)} decks and {len(rows['tags'])} tags.{kept}"]


def _matches(table: Table, path: Path) -> Counter[str]:
    """How many were taken in which way."""
    taken: Counter[str] = Counter()
    if not path.exists():
        return taken
    try:
        with closing(database.connect_to_read(path)) as file:
            theirs, standing = Journal(file), None
            with suppress(sqlite3.Error, database.Damaged):
                standing = theirs.standing()[1]
            for match_id in _ids(theirs):
                try:
                    record = records.read(theirs, match_id)
                    taken[take_in(table, record)] += 1
                except NotSaved:
                    raise
                # One bad page must not cost the matches on the others.
                except Exception:
                    taken["unreadable"] += 1
                    continue
                if match_id == standing:
                    _put_on_an_empty_table(table, record.uid)
    except sqlite3.Error as error:
        raise BadBackup(f"{path.name} can't be read: {error}") from error
    return taken


def _ids(journal: Journal) -> list[int]:
    found: list[int] = []
    with suppress(sqlite3.Error):
        found.extend(match_id for (match_id,) in journal.run("SELECT id FROM matches ORDER BY id"))
    return found


def _put_on_an_empty_table(table: Table, uid: str) -> None:
    with table.editing() as journal:
        seq, current = journal.standing()
        if current is None:
            (match_id,) = journal.run("SELECT id FROM matches WHERE uid = ?", [uid]).fetchone()
            journal.stand_at(seq + 1, journal.open(match_id))
