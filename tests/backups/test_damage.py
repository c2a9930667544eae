"""Damaged files: what is noticed, what is set aside, and what comes back."""

import random
import shutil

import pytest

from companion.backups import archive, automatic, restoring
from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.history import browse
from companion.library import decks
from companion.match.table import DAMAGE, NotSaved
from companion.storage import folders
from tests.backups.helpers import backed_up, backups, names, play
from tests.support.process import served
from tests.support.rig import table_on_disk
from tests.support.service import eventually, service


def scribble_on(path, marker):
    """Ruin the page that holds these bytes."""
    content = bytearray(path.read_bytes())
    start = content.rindex(marker) // 4096 * 4096
    content[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(content)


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
        assert "from the backup, as they stood then: 2" in running.get("/ui/recover", b"")[0]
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
        assert "Tags: 1" in table.get("/ui/recover", b"")[0]
        assert table.play("p1 scan TAG")["p1"]["energy"] == 10


def replace_in(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: replace_in(path, b"Cy: Life +1, now 13", b"Cy: Life +1, now 93"),
        lambda path: replace_in(path, b'"name":"Moss Cub"', b'"name";"Moss Cub"'),
        lambda path: replace_in(path, b"SQLite format 3", b"SQLite formaT 3"),
        lambda path: path.write_bytes(path.read_bytes()[:18] + b"\x07" + path.read_bytes()[19:]),
    ],
    ids=["an early move", "a card", "the header", "the write version"],
)
def test_one_bad_byte_costs_no_match_and_no_request(data, harm):
    with table_on_disk(data) as table:
        seq = table.submit("p2 life -1", request_id="once").seq
    harm(data / "journal.sqlite3")
    with table_on_disk(data) as table:
        generation = table.journal_file.generation
        for _ in range(2):
            table.found_damage(0)
        assert (table.journal_file.generation, len(folders.awaiting_recovery(data))) == (
            max(1, generation),
            1,
        )
        now = table.submit("p2 life -1", request_id="once")
        assert (now.state["p1"]["life"], now.state["p2"]["life"], now.seq > seq) == (40, 9, True)
        restoring.recover(table)
        with table.journal_file.reading() as journal:
            assert [(each.names[0], each.health[0]) for each in browse.page(journal)] == [
                ("Cy", 40),
                ("Bea", 40),
                ("Ann", 40),
            ]


def test_a_last_move_that_is_lost_is_said_to_be(data):
    replace_in(data / "journal.sqlite3", b"Cy: Life +1, now 40", b"Cy: Life +1, now 49")
    with table_on_disk(data) as table:
        now = table.now.value
        assert (now.state["p1"]["life"], now.news) == (39, ["A move was lost: check the numbers."])
        assert "Matches with a few moves lost, each marked in its log: 1." in restoring.recover(table)


@pytest.mark.parametrize("share", [0, 0.6])
def test_a_bad_byte_in_the_log_is_noticed(tmp_path, share):
    with table_on_disk(tmp_path / "live") as table:
        play(table, "Ann", *["p1 life +1"] * 30)
        shutil.copytree(tmp_path / "live", cut := tmp_path / "cut", ignore=shutil.ignore_patterns("*-shm"))
    log = bytearray((cut / "journal.sqlite3-wal").read_bytes())
    log[int(len(log) * share)] ^= 1
    (cut / "journal.sqlite3-wal").write_bytes(log)
    with table_on_disk(cut) as table:
        assert DAMAGE in table.faults.value
    assert (cut / "damaged-000001/journal.sqlite3-wal").read_bytes() == log


def test_no_flipped_bit_crashes_the_start_or_changes_the_match_in_silence(data, tmp_path_factory):
    dice, sound, noticed = random.Random(1), (data / "journal.sqlite3").read_bytes(), 0
    with table_on_disk(data) as table:
        state, cards = table.now.value.state, table.library
    for _ in range(60):
        folder, content = tmp_path_factory.mktemp("flipped"), bytearray(sound)
        content[dice.randrange(100, len(content))] ^= 1 << dice.randrange(8)
        (folder / "journal.sqlite3").write_bytes(content)
        with table_on_disk(folder, cards) as table:
            noticed += DAMAGE in table.faults.value
            assert table.now.value.state == state or DAMAGE in table.faults.value
    assert noticed > 5


def test_a_recovery_that_lacks_room_stays_on_offer(data, monkeypatch):
    (data / "journal.sqlite3").write_bytes(b"")
    with table_on_disk(data) as table:
        with monkeypatch.context() as patch:
            patch.setattr(archive, "_KEPT_FREE", 10**18)
            with pytest.raises(archive.NoRoom):
                restoring.recover(table)
        restoring.recover(table)
        assert names(table) == ["Ann", "Bea"]


def test_a_bad_row_in_the_library_is_not_blamed_on_the_journal(tmp_path):
    with table_on_disk(tmp_path) as table:
        decks.save(table.library, GAMES["barrenia"], Deck("Mine", {"S1": 4}))
        replace_in(tmp_path / "library.sqlite3", b'{"S1":4}', b'{"S1";4}')
        with pytest.raises(NotSaved, match="card library"):
            table.submit("new barrenia")
        assert not folders.awaiting_recovery(tmp_path)
    folders.check_library(tmp_path)
    assert (tmp_path / "damaged-000001/library.sqlite3").exists()


def test_a_result_that_was_lost_comes_back_from_the_backup(data):
    with table_on_disk(data) as table:
        table.submit("resume 2")
    replace_in(data / "journal.sqlite3", b"Bea wins", b"Bea winz")
    with table_on_disk(data) as table:
        assert table.now.value.state["winner"] is None
        restoring.recover(table)
        assert table.now.value.state["winner"] == "p1"
