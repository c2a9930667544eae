"""A journal of format 1 becomes format 2 whole, or stays as it is."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.backups import restoring
from companion.match.table import NotSaved
from companion.storage import database
from tests.support.rig import table_on_disk

DUMP = Path(__file__).parents[1] / "formats/journal-1.sql"
# Dies without any cleaning up, as the statement that holds the given words begins.
KILLED = """
import os, sys, pathlib
from companion.match import journal_file
from companion.storage import database
def connect(*given, real=database.connect):
    made = real(*given)
    made.set_trace_callback(lambda statement: sys.argv[2] in statement and os._exit(9))
    return made
database.connect = connect
journal_file.JournalFile(pathlib.Path(sys.argv[1])).open()
"""


@pytest.fixture
def data(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.JOURNAL.file_name)) as file:
        file.executescript(DUMP.read_text(encoding="utf-8"))
    return tmp_path


def contents(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0], list(file.iterdump())


def notes(table):
    with table.journal_file.reading() as journal:
        return [mark.note for mark in journal.bookmarks(2)]


def reword(table, note):
    with table.editing() as journal:
        journal.annotate(1, note)


@pytest.mark.parametrize("moment", ["journal_mode = DELETE", "ADD COLUMN earlier", "user_version = 2"])
def test_the_old_file_is_kept_and_a_kill_costs_nothing(data, moment):
    before = contents(data / database.JOURNAL.file_name)
    assert subprocess.run([sys.executable, "-c", KILLED, data, moment], check=False).returncode == 9
    assert contents(data / database.JOURNAL.file_name) == before
    with table_on_disk(data) as table:
        assert (table.now.value.seq, notes(table)) == (18, ["Too cheap?"])
        reword(table, "No")
    assert contents(data / database.JOURNAL.file_name)[0] == 2
    assert contents(data / "journal-format-1.sqlite3") == before
    assert [path.name for path in data.glob("journal-format*")] == ["journal-format-1.sqlite3"]


def test_it_is_only_read_until_the_copy_can_be_made(data):
    (obstacle := data / "journal-format-1.sqlite3").mkdir()
    with table_on_disk(data) as table:
        assert (table.now.value.seq, notes(table)) == (18, ["Too cheap?"])
        for command in ("undo", "new barrenia", "bookmark", "resume 1"):
            with pytest.raises(NotSaved, match="nothing changed"):
                table.submit(command)
        obstacle.rmdir()
        assert table.submit("undo").seq == 19


def test_a_backup_of_format_1_does_not_double_a_bookmark_edited_since(data):
    with zipfile.ZipFile(data / "old.zip", "w") as backup:
        backup.write(data / database.JOURNAL.file_name, database.JOURNAL.file_name)
    with table_on_disk(data) as table:
        reword(table, "Far too cheap")
        restoring.restore(table, data / "old.zip")
        assert notes(table) == ["Far too cheap"]
