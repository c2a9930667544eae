"""A bookmark stays one bookmark, at its move, through imports, restores and repairs."""

import io
import json

import msgspec
import pytest

from companion.backups import archive, restoring
from companion.history import exchange
from companion.match import records
from tests.support.rig import table_in_memory, table_on_disk

NEW = "new barrenia first=p1"
# Moves 1 and 3 both read “P1: Life −1, now 9.”
ALIKE = ("p1 life -1", "p1 life +1", "p1 life -1")


def played(*commands, table=None):
    table = table or table_in_memory()
    for command in commands:
        table.submit(command)
    return table


def bookmarks(table):
    with table.journal_file.reading() as journal:
        return journal.bookmarks(1)


def marks(table):
    return [(mark.number, mark.note) for mark in bookmarks(table)]


def reword(table, *notes, which=0):
    mark = bookmarks(table)[which]
    with table.editing() as journal:
        for note in notes:
            journal.annotate(mark.id, note)


def today(table):
    with table.journal_file.reading() as journal:
        return msgspec.json.encode(records.read(journal, 1))


def format_1(table):
    record = json.loads(today(table))
    record["bookmarks"] = [
        {key: mark[key] for key in ("move", "about", "note")} for mark in record["bookmarks"]
    ]
    return json.dumps(record).encode()


def copy_of(file):
    table = table_in_memory()
    exchange.import_file(table, file)
    return table


either_format = pytest.mark.parametrize("export", [today, format_1])


@either_format
@pytest.mark.parametrize("note", ["Far too cheap", ""])
def test_an_older_export_neither_doubles_a_bookmark_nor_undoes_its_edit(export, note):
    table = played(NEW, 'bookmark note="Too cheap?"')
    file = export(table)
    reword(table, note)
    assert exchange.import_file(table, file) == ["Matches that were here already: 1."]
    assert marks(table) == [(0, note)]


@either_format
@pytest.mark.parametrize("edits", [["B"], [""], ["B", "C"], ["B", "A"]])
def test_an_edit_reaches_the_other_companion(export, edits):
    home = played(NEW, "bookmark note=A")
    away = copy_of(export(home))
    for note in edits:
        before = today(away)
        reword(home, note)
        assert "gained bookmarks or notes" in exchange.import_file(away, today(home))[0]
        exchange.import_file(away, before)
        assert marks(away) == [(0, note)]


@either_format
def test_a_note_edited_on_both_sides_keeps_both_wordings(export):
    home = played(NEW, "bookmark note=A")
    away = copy_of(export(home))
    reword(home, "home")
    reword(away, "away")
    for _ in range(2):
        exchange.import_file(home, export(away))
        assert [(mark.note, mark.earlier) for mark in bookmarks(home)] == [("home", ("A", "away"))]


@either_format
@pytest.mark.parametrize("notes", [("", ""), ("same", "same"), ("one", ""), ("", "two"), ("one", "two")])
def test_bookmarks_whose_moves_read_alike_stay_apart(export, notes):
    home = played(NEW, ALIKE[0], f'bookmark note="{notes[0]}"')
    away = copy_of(export(home))
    played(*ALIKE[1:], f'bookmark note="{notes[1]}"', table=home)
    for _ in range(2):
        exchange.import_file(away, export(home))
        assert marks(away) == [(1, notes[0]), (3, notes[1])]


@either_format
def test_each_companion_can_mark_one_of_two_moves_that_read_alike(export):
    home = played(NEW, ALIKE[0])
    away = played("resume", "bookmark", table=copy_of(export(home)))
    played(*ALIKE[1:], "bookmark", table=home)
    exchange.import_file(away, export(home))
    assert marks(away) == [(1, ""), (3, "")]


@either_format
def test_two_bookmarks_of_one_move_stay_two(export):
    home = played(NEW, "bookmark note=one", "bookmark note=two", "bookmark", "bookmark")
    away = copy_of(export(home))
    with away.editing() as journal:
        journal.remove_bookmark(1)
    exchange.import_file(away, export(home))
    assert sorted(marks(away)) == sorted(marks(home))


def test_two_companions_bookmarks_of_one_move_stay_two():
    home = played(NEW)
    away = played("resume 1", "bookmark note=away", table=copy_of(today(home)))
    exchange.import_file(away, today(played("bookmark note=home", table=home)))
    assert marks(away) == [(0, "away"), (0, "home")]


@either_format
def test_a_bookmark_whose_move_was_replaced_is_still_known(export):
    home = played(NEW, "end", "p1 life -1", "bookmark note=A", "undo")
    file = export(home)
    away = copy_of(file)
    played("p2 life -2", table=home)
    exchange.import_file(home, file)
    exchange.import_file(away, export(home))
    assert marks(home) == marks(away) == [(1, "A")]


def test_restoring_keeps_each_bookmark_once(tmp_path):
    with table_on_disk(tmp_path / "home") as table:
        played(NEW, ALIKE[0], "bookmark note=A", *ALIKE[1:], "bookmark", table=table)
        archive.write(tmp_path / "home", backup := io.BytesIO())
        reword(table, "B")
        with table.editing() as journal:
            journal.remove_bookmark(2)
        restoring.restore(table, backup)
        assert marks(table) == [(1, "B"), (3, "")]


@pytest.mark.parametrize(
    ("repair", "places"),
    [
        (["p1 life -9", "p1 life +2", "p1 life +3"], [0, 2, 3]),
        (["p2 life -1", "p1 life +1", "p1 life +2", "p1 life +3"], [2, 3, 4]),
        (["p1 life +1", "p1 life +3"], [1, 1, 2]),
        (["p2 life -1"], [0, 0, 0]),
    ],
    ids=["replaced", "inserted", "left out", "none played again"],
)
def test_a_bookmark_follows_its_move_through_a_repair(repair, places):
    table = played(NEW, *(line for n in "123" for line in (f"p1 life +{n}", f"bookmark note={n}")))
    table.submit("undo 3", *repair)
    assert marks(table) == list(zip(places, "123", strict=True))
