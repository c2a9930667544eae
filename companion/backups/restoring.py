"""Brings back what a backup or a damaged file holds. No match is ever removed by it."""

import sqlite3
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO

import msgspec

from ..files import replacing
from ..history.exchange import summary
from ..match import records, salvage
from ..match.table import DAMAGE, Table
from ..storage import database, folders, library_file, nights
from ..storage.journal import Journal, as_json
from ..storage.library_file import LibraryError, LibraryFile
from ..storage.soundness import is_sound
from . import archive, replaced
from .archive import BadBackup, NoRoom


def restore(table: Table, file: Path | IO[bytes], settings: Path | None = None) -> list[str]:
    """Replaces the library and adds the matches that the table lacks. Gives what was done, in sentences."""
    data = _folder(table)
    with ExitStack() as stack:
        files, journal = _opened(stack, file, data)
        told = _library(table, files)
        told += summary(Counter(_matches(table, journal).values())) if journal else []
        told += _wiring(files / archive.PODS, data / archive.PODS)
        told += _wiring(files / archive.SETTINGS, settings or data / archive.SETTINGS)
    return told


def recover(table: Table) -> list[str]:
    """Takes all that can be read from each damaged file, and the rest from the backup kept beside it."""
    data, told = _folder(table), []
    for wreck in folders.awaiting_recovery(data):
        with ExitStack() as stack:
            files = backup = None
            try:
                if (wreck / folders.BACKUP).exists():
                    files, backup = _opened(stack, wreck / folders.BACKUP, data)
            except NoRoom:
                raise
            except BadBackup as error:
                told.append(f"{error}.")
            if (wreck / database.LIBRARY.file_name).exists():
                told += (
                    _library(table, files) if files else ["No backup has the cards: import the sheets again."]
                )
            else:
                damaged = stack.enter_context(salvage.opened(wreck / database.JOURNAL.file_name))
                told += summary(_from_both(table, damaged, backup))
        told.append(f"The damaged file stays in {wreck.name}.")
        folders.mark_recovered(wreck)
    table.faults.clear(DAMAGE)
    return told or ["Nothing awaits recovery."]


def _from_both(table: Table, damaged: Journal, backup: Journal | None) -> Counter[str]:
    outcomes = _matches(table, damaged, backup)
    for uid, taken in (_matches(table, backup) if backup else {}).items():
        if taken in ("added", "updated"):
            outcomes[uid] = "older"
    return Counter(outcomes.values())


def _folder(table: Table) -> Path:
    assert table.journal_file.folder
    return table.journal_file.folder


def _opened(stack: ExitStack, file: Path | IO[bytes], data: Path) -> tuple[Path, Journal | None]:
    """The backup's files and its journal, checked before anything is changed."""
    files = stack.enter_context(archive.unpacked(file, data))
    for name in archive.DATABASES:
        if (files / name).exists() and not is_sound(files / name):
            raise BadBackup(f"The backup's {name} is damaged")
    if not (path := files / database.JOURNAL.file_name).exists():
        return files, None
    journal = stack.enter_context(closing(database.connect(path)))
    try:
        database.check_format(journal, database.JOURNAL, "The backup's journal")
    except (database.CannotOpen, database.Damaged) as error:
        raise BadBackup(error) from error
    return files, Journal(journal)


def _wiring(theirs: Path, ours: Path) -> list[str]:
    """These describe one box, so a backup from another must not replace them."""
    if not theirs.exists() or (ours.exists() and ours.read_bytes() == theirs.read_bytes()):
        return []
    if ours.exists():
        return [f"This table keeps its own {theirs.name}. To use the backup's, take it from the zip."]
    with replacing(ours) as copy:
        copy.write(theirs.read_bytes())
    return [f"{theirs.name} is restored, and counts from the next start."]


def _library(table: Table, files: Path) -> list[str]:
    if not (files / database.LIBRARY.file_name).exists():
        return []
    data, kept = _folder(table), ""
    existed = (data / database.LIBRARY.file_name).exists()
    with ExitStack() as stack:
        try:
            theirs = stack.enter_context(LibraryFile(files).reading())
            restored = _counts(theirs)
        except (LibraryError, sqlite3.Error) as error:
            raise BadBackup(f"The backup's library can't be read: {error}") from error
        with table.library.file.writing() as ours:
            if existed:
                old = replaced.put_aside(data, _counts(ours))
                kept = f" What they replace is kept as {old.name}, and under History, “Backup, restore”."
            library_file.copy_rows(theirs, ours)
    table.library.reload()
    return [f"{restored.replace(':', ' restored:', 1)}{kept}"]


def _counts(library: sqlite3.Connection) -> str:
    tables = {"Cards": "cards WHERE sheets != '[]'", "Pictures": "pictures", "Decks": "decks", "Tags": "tags"}
    counts = {
        name: library.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for name, rows in tables.items()
    }
    return " ".join(f"{name}: {count:,}." for name, count in counts.items() if count or name != "Pictures")


def _matches(table: Table, theirs: Journal, backup: Journal | None = None) -> dict[str, str]:
    """How each was taken in, by its uid."""
    outcomes, running = {}, salvage.current(theirs)
    for match_id, uid in salvage.rows(theirs, "SELECT id, uid FROM matches ORDER BY id"):
        if not (checked := salvage.match(theirs, match_id, table.library.cards, backup)):
            outcomes[uid] = "unreadable"
            continue
        with table.editing() as journal:
            our_id, taken = records.take_in(journal, checked, match_id)
            seq, on_the_table = journal.standing()
            if match_id == running and on_the_table is None:
                journal.adopt(our_id)
                journal.stand_at(seq + 1, journal.open(our_id))
        outcomes[uid] = "gaps" if checked.has_gaps else taken
        del checked  # before the next is read
    _nights(table, theirs, added=[uid for uid, taken in outcomes.items() if taken in ("added", "gaps")])
    return outcomes


def _nights(table: Table, theirs: Journal, added: list[str]) -> None:
    """Those that the table lacks, and which tables the added matches are played on."""
    found = []
    for (text,) in salvage.rows(theirs, "SELECT night FROM nights"):
        with suppress(msgspec.DecodeError, TypeError):
            found.append(nights.decode(text))
    query = """SELECT uid, origin, ended FROM gathered WHERE owns AND uid IN (SELECT value FROM json_each(?))
               AND typeof(origin) = 'text' AND typeof(ended) = 'integer'"""
    origins = salvage.rows(theirs, query, as_json(added))
    if found or origins:
        with table.editing() as journal:
            here = {night.uid for night in nights.every(journal)}
            for night in found:
                if night.uid not in here:
                    nights.put(journal, night)
            # With no fingerprint, so that each is sent again in case it has changed since.
            for origin in origins:
                journal.run("INSERT OR IGNORE INTO gathered VALUES (?, ?, 1, '', ?)", origin)
