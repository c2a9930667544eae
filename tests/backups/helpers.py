"""Helpers for the tests of backups and damage."""

import sqlite3
from contextlib import closing

from companion.backups import archive
from companion.history import browse
from companion.storage import folders


def play(table, name, *commands):
    table.submit(f"new barrenia first=p1 p1.name={name}")
    for command in commands:
        table.submit(command)


def names(table):
    with table.journal_file.reading() as journal:
        return sorted(each.names[0] for each in browse.page(journal))


def backups(data):
    return folders.numbered(data / "backups", "auto-{}.zip")


def backed_up(data, matches):
    """Whether the newest automatic backup has that many finished matches."""
    if not backups(data):
        return False
    with (
        archive.unpacked(backups(data)[-1], data) as files,
        closing(sqlite3.connect(files / "journal.sqlite3")) as file,
    ):
        return file.execute("SELECT count(winner) FROM matches").fetchone() == (matches,)
