"""What is on disk."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from companion.library.library import Library
from companion.library.sheets import read_sheet
from companion.match.table import NotSaved
from companion.storage import database
from companion.storage.journal import Journal
from tests.support.rig import table_on_disk
from tests.support.service import SCENARIOS, library


@contextmanager
def opened(folder, cards=None):
    with table_on_disk(folder, cards) as table:
        yield table, table.journal_file._database


def test_the_format_is_recorded_and_commits_are_synced(tmp_path):
    with opened(tmp_path) as (_, connection):
        pragmas = [
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("user_version", "journal_mode", "synchronous")
        ]
    assert pragmas == [2, "wal", 2]


def test_a_command_is_committed_before_it_is_published(tmp_path):
    stored = []

    def look_at_the_disk():
        with closing(sqlite3.connect(tmp_path / database.JOURNAL.file_name)) as outsider:
            stored.append(outsider.execute("SELECT seq FROM companion").fetchone()[0])

    with opened(tmp_path) as (table, _):
        table.now.watch(look_at_the_disk)
        for command in ("new barrenia", "next"):
            table.submit(command)
            assert table.catch_up()
    assert stored == [1, 2]


def test_undo_redo_and_retries_outlive_a_restart(tmp_path):
    with opened(tmp_path) as (table, _):
        table.submit("new barrenia first=p1")
        for number in range(5):
            table.submit("p1 life -1", request_id=str(number))
        table.submit("undo")
    with opened(tmp_path) as (table, _):
        assert table.submit("p1 life -1", request_id="2").seq == 7
        assert table.submit("redo").state["p1"]["life"] == 5
        assert table.submit("undo 5").state["p1"]["life"] == 10


def test_a_question_outlives_a_restart(tmp_path):
    with opened(tmp_path, library("barrenia-effects.csv")) as (table, _):
        table.submit("new barrenia first=p1", "p1 scan F1", "p1 play H1", "p1 play H1", "p1 play F3")
    with opened(tmp_path) as (table, _):
        p1 = table.submit("p1 choose H1@2").state["p1"]
    assert ([soldier["fury"] for soldier in p1["soldiers"]], p1["grave"]) == ([500, 2500], 1)


def test_a_match_keeps_the_cards_that_it_began_with(tmp_path):
    with opened(tmp_path) as (table, _):
        table.submit("new barrenia first=p1")
    edited = tmp_path / "edited.csv"
    edited.write_text(
        (SCENARIOS / "barrenia.csv").read_text().replace("Tyrant,Soldier,6", "Tyrant,Soldier,9")
    )
    with opened(tmp_path, Library([read_sheet(edited)])) as (table, connection):
        assert table.submit("p1 scan S5").state["p1"]["energy"] == 4 + 6
        (before,) = connection.execute("SELECT count(*) FROM card_versions").fetchone()
        assert table.submit("new barrenia first=p1", "p1 scan S5").state["p1"]["energy"] == 4 + 9
        assert connection.execute("SELECT count(*) FROM card_versions").fetchone() == (before + 1,)


def test_a_full_disk_is_told_and_nothing_is_shown_that_was_not_saved(tmp_path):
    with opened(tmp_path) as (table, connection):
        table.submit("new barrenia first=p1")
        connection.execute("PRAGMA max_page_count = 1")

        def fill_up():
            for _ in range(1000):
                table.submit("p1 life +1")

        with pytest.raises(NotSaved, match="full"):
            fill_up()
        assert "full" in table.faults.value["Journal"]
        shown = table.now.value
        assert Journal(connection).current()[1].state == shown.position.state

        # That limit goes with the connection, which the next command opens afresh.
        assert table.submit("p1 life +1").seq == shown.seq + 1
        assert not table.faults.value


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 99", "newer"), ("application_id = 7", "not a companion's")],
)
def test_a_file_that_we_cannot_read_is_refused_untouched(tmp_path, pragma, cause):
    path = tmp_path / database.JOURNAL.file_name
    with opened(tmp_path) as (_, connection):
        connection.execute(f"PRAGMA {pragma}")
    before = path.read_bytes()
    with pytest.raises(database.CannotOpen, match=cause), opened(tmp_path):
        pass
    assert path.read_bytes() == before
