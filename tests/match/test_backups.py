"""Backups, restoring them, and damaged files."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from companion.cli import main
from companion.games import GAMES
from companion.games.cards import Deck
from companion.library import decks
from companion.match.backups import archive, automatic, restoring, shelter
from companion.match.history import browse
from companion.match.table import DAMAGE, NotSaved
from tests.support.process import served
from tests.support.rig import table_on_disk
from tests.support.service import eventually, service


def play(table, name, *commands):
    table.submit(f"new barrenia first=p1 p1.name={name}")
    for command in commands:
        table.submit(command)


def names(table):
    with table.disk.reading() as journal:
        return sorted(each.names[0] for each in browse.page(journal))


def backups(data):
    return shelter.numbered(data / "backups", "auto-{}.zip")


def backed_up(data, matches):
    """Whether the newest automatic backup has that many finished matches."""
    if not backups(data):
        return False
    with (
        archive.unpacked(backups(data)[-1], data) as files,
        closing(sqlite3.connect(files / "journal.sqlite3")) as file,
    ):
        return file.execute("SELECT count(winner) FROM matches").fetchone() == (matches,)


def scribble_on(path, marker):
    """Ruin the page that holds these bytes."""
    content = bytearray(path.read_bytes())
    start = content.rindex(marker) // 4096 * 4096
    content[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(content)


@pytest.fixture
def backup(tmp_path):
    with table_on_disk(home := tmp_path / "home") as table:
        decks.save(table.library, GAMES["barrenia"], Deck("Mine", {"S1": 4}))
        table.library.tags.bind("TAG", "barrenia", "S5")
        play(table, "Ann", "p2 concede")
        play(table, "Bea", "p1 life -3")
        (home / "settings.toml").write_text("[table]\nswap_energy = true\n")
        assert main(["backup", "--data", str(home), "-o", str(tmp_path / "all.zip")]) == 0
    return tmp_path / "all.zip"


def test_a_backup_of_a_running_table_brings_everything_to_a_new_one(backup, tmp_path):
    new = tmp_path / "new"
    assert main(["restore", str(backup), "--data", str(new)]) == 0
    assert "swap_energy" in (new / "settings.toml").read_text()
    with table_on_disk(new) as table:
        assert (names(table), table.now.value.state["p1"]["life"]) == (["Ann", "Bea"], 7)
        assert table.submit("undo", "p1 scan TAG").state["p1"]["energy"] == 10
        assert "mine" in table.library.decks(GAMES["barrenia"])


def test_restoring_removes_no_match_and_puts_the_replaced_library_aside(backup, tmp_path):
    with table_on_disk(home := tmp_path / "home") as table:
        table.submit("p1 life -1")
        play(table, "Cy")
        table.library.tags.bind("LATER", "barrenia", "S1")
        assert "here already: 2" in restoring.restore(table, backup)[1]
        assert (names(table), table.submit("resume").state["p1"]["life"]) == (["Ann", "Bea", "Cy"], 6)
        assert table.library.tags.get("LATER") is None
        restoring.restore(table, home / "replaced-000001.zip")
        assert table.library.tags.get("LATER")


def edited(backup, name, statement):
    out = io.BytesIO()
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(out, "w") as new:
        path = old.extract(name, backup.parent)
        with closing(sqlite3.connect(path)) as file:
            file.executescript(statement)
        for each in old.namelist():
            new.write(path, name) if each == name else new.writestr(each, old.read(each))
    return out


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda backup: io.BytesIO(backup.read_bytes()[:-500]), "can't be read"),
        (lambda backup: edited(backup, "journal.sqlite3", "PRAGMA user_version = 2"), "newer"),
        (lambda backup: edited(backup, "library.sqlite3", "PRAGMA user_version = 2"), "newer"),
        (lambda backup: edited(backup, "library.sqlite3", "UPDATE decks SET copies = '['"), "can't be read"),
        (lambda backup: edited(backup, "journal.sqlite3", "CREATE VIEW v AS SELECT 1"), "damaged"),
    ],
)
def test_a_backup_that_cannot_be_used_changes_nothing(backup, tmp_path, make, cause):
    with table_on_disk(tmp_path / "new") as table:
        with pytest.raises(archive.BadBackup, match=cause):
            restoring.restore(table, make(backup))
        assert (names(table), table.library.tags.get("TAG")) == ([], None)


def test_each_finished_match_is_backed_up_and_only_the_newest_backups_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(automatic, "_REST", 0)
    with service(tmp_path) as running:
        for number in range(1, 8):
            play(running.table, "Ann", "p2 concede")
            eventually(lambda number=number: backed_up(tmp_path, number))
    assert len(backups(tmp_path)) == automatic.KEPT


@pytest.fixture
def data(tmp_path, monkeypatch):
    """Ann's and Bea's matches are in a backup, and Cy's is not."""
    monkeypatch.setattr(automatic, "_REST", 0)
    with service(tmp_path) as running:
        running.table.library.tags.bind("TAG", "barrenia", "S5")
        for name in ("Ann", "Bea"):
            play(running.table, name, *["p1 life +1"] * 30, "p2 concede")
        eventually(lambda: backed_up(tmp_path, 2))
    with table_on_disk(tmp_path) as table:
        play(table, "Cy", *["p1 life +1"] * 30)
    return tmp_path


@pytest.mark.parametrize("harm", [b"not a database " * 500, b""], ids=["overwritten", "emptied"])
def test_a_ruined_journal_is_set_aside_whole_and_the_backup_is_offered(data, harm):
    (data / "journal.sqlite3").write_bytes(harm)
    with service(data) as running:
        assert "newest backup" in running.faults[DAMAGE]
        for _ in range(automatic.KEPT + 1):
            newest = backups(data)[-1]
            play(running.table, "Dee")
            eventually(lambda newest=newest: backups(data)[-1] != newest)
    with service(data) as running:
        assert running.get("/ui/live")["recoverable"], "still on offer, though newer backups have been made"
        assert "Matches recovered: 2" in running.get("/ui/recover", b"")[0]
        assert (set(names(running.table)), running.faults) == ({"Ann", "Bea", "Dee"}, {})
    assert (data / "damaged-000001/journal.sqlite3").read_bytes() == harm


def test_damage_in_an_old_match_spares_the_running_one_and_is_mended_on_the_buttons(data):
    scribble_on(data / "journal.sqlite3", b"Ann: Life +1, now 25")
    damaged = (data / "journal.sqlite3").read_bytes()
    with service(data) as running:
        assert running.open("/ui/history/1").status == 503
        assert running.play("undo 30")["p1"] | {"name": "Cy", "life": 10} == running.state["p1"]
        for button in ("alt", "next"):
            running.virtual.push(button, True)
            running.virtual.push(button, False)
        eventually(lambda: not running.faults)
        assert names(running.table) == ["Ann", "Bea", "Cy"]
    assert (data / "damaged-000001/journal.sqlite3").read_bytes() == damaged


def test_a_command_that_meets_damage_is_not_reported_saved(data):
    scribble_on(data / "journal.sqlite3", b"Bea: Life +1, now 25")
    with table_on_disk(data) as table:
        seq = table.now.value.seq
        with pytest.raises(NotSaved, match="damaged"):
            table.submit("resume 2")
        assert table.submit("p1 life -1").seq > seq
        assert table.now.value.state["p1"]["life"] == 39


def test_damage_never_reaches_a_backup(data):
    scribble_on(data / "journal.sqlite3", b"Ann: Life +1, now 25")
    with service(data) as running:
        running.play("p2 concede")
        eventually(lambda: DAMAGE in running.faults)
        assert running.state["winner"] == "p1"
    with archive.unpacked(data / "damaged-000001/backup.zip", data) as files:
        assert b"Ann: Life +1, now 25" in (files / "journal.sqlite3").read_bytes()


def test_a_damaged_library_stops_no_match_and_comes_back_from_the_backup(data):
    (data / "library.sqlite3").write_bytes(b"not a database " * 500)
    with served(data) as table:
        assert table.play("p1 life -1")["p1"]["life"] == 39
        assert "1 tags" in table.get("/ui/recover", b"")[0]
        assert table.play("p1 scan TAG")["p1"]["energy"] == 10
