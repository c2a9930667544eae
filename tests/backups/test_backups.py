"""Backups, and restoring them."""

import io
import os
import sqlite3
import tracemalloc
import zipfile
from contextlib import closing

import pytest

from companion.backups import archive, automatic, restoring
from companion.cli import main
from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.library.art.picture import Picture
from companion.library.art.store import Art, ArtStore
from tests.backups.helpers import backed_up, backups, names, play
from tests.support.rig import table_on_disk
from tests.support.service import eventually, service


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


def test_art_goes_into_a_backup_and_comes_back_a_picture_at_a_time(tmp_path):
    pictures = {f"{number}": Picture(b"small", os.urandom(200_000)) for number in range(60)}
    with table_on_disk(tmp_path / "home") as table, table.library.file.writing() as database:
        for digest, picture in pictures.items():
            ArtStore(database).add_picture(digest, picture)
            ArtStore(database).put(("barrenia", digest), Art(chosen=digest))
    assert main(["backup", "--data", str(tmp_path / "home"), "-o", str(tmp_path / "all.zip")]) == 0
    with table_on_disk(tmp_path / "new") as table:
        table.library.tags.bind("TAG", "barrenia", "S5")
        tracemalloc.start()
        assert "Pictures: 60." in restoring.restore(table, tmp_path / "all.zip")[0]
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        with table.library.file.reading() as database:
            store = ArtStore(database)
            assert {key[1]: store.picture(art.shown) for key, art in store.art().items()} == pictures
    assert peak < 6_000_000, "half of the pictures"


@pytest.mark.parametrize("name", ["journal.sqlite3", "library.sqlite3", "settings.toml"])
def test_a_backup_is_never_written_over_what_it_reads(backup, tmp_path, name):
    before = (own := tmp_path / "home" / name).read_bytes()
    assert main(["backup", "--data", str(own.parent), "-o", str(own)]) == 2
    assert own.read_bytes() == before


def zipped(files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as file:
        for name in ["library.sqlite3", *(f"{number:0999}" for number in range(files))]:
            file.writestr(name, "")
    return out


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
        (lambda backup: zipped(2000), "too many files"),
        (lambda backup: zipped(0, zipfile.ZIP_BZIP2), "compression"),
        (lambda backup: edited(backup, "journal.sqlite3", "PRAGMA user_version = 99"), "newer"),
        (lambda backup: edited(backup, "library.sqlite3", "PRAGMA user_version = 99"), "newer"),
        (lambda backup: edited(backup, "library.sqlite3", "UPDATE decks SET copies = '['"), "damaged"),
        (lambda backup: edited(backup, "journal.sqlite3", "UPDATE moves SET clock = 1.5"), "damaged"),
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


def test_restoring_never_redoes_what_has_been_undone_since(backup, tmp_path):
    with table_on_disk(tmp_path / "home") as table:
        table.submit("undo")
        restoring.restore(table, backup)
        assert table.now.value.state["p1"]["life"] == 10
