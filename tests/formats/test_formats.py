"""What a released version stored opens whole. The dumps beside this file are never rewritten."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.backups import restoring
from companion.dashboard.gate import Gate
from companion.games import GAMES
from companion.history import exchange, report
from companion.library.library import Library
from companion.library.print_jobs import print_runs
from companion.match import records
from tests.support.rig import table_on_disk

HERE = Path(__file__).parent


@pytest.fixture
def stored(tmp_path):
    folder = tmp_path / "stored"
    folder.mkdir()
    for name in ("journal", "library"):
        with closing(sqlite3.connect(folder / f"{name}.sqlite3")) as file:
            file.executescript((HERE / f"{name}-1.sql").read_text(encoding="utf-8"))
    return folder


@pytest.fixture
def table(stored):
    with table_on_disk(stored, Library(folder=stored)) as opened:
        yield opened


def check_the_finished_match(table, match):
    with table.journal_file.reading() as journal:
        assert [mark.note for mark in journal.bookmarks(match)] == ["Too cheap?"]
        found = report.build(journal, GAMES["barrenia"])
    assert [(card.name, card.played.count) for card in found.cards] == [("Worker", 1), ("Coal Heart", 0)]
    assert table.submit(f"resume {match}").state["winner"] == "p2"


def furies(now):
    return [soldier["fury"] for soldier in now.state["p1"]["soldiers"]]


def test_journal_format_1(table):
    now = table.now.value
    assert (now.seq, now.state["p1"]["name"], furies(now)) == (18, "Ada", [500, 2500])
    assert now.state["question"]["options"] == ["H1@p1.1", "H1@p1.2"]
    assert table.submit("p1 choose H1@1", request_id="r1").seq == 18
    assert furies(table.submit("redo")) == [2500, 2500]
    assert furies(table.submit("undo", "p1 choose H1@2")) == [500, 4500]
    assert table.submit("undo 6").state["stage"] == "draw"

    assert table.submit("resume").state["open"]
    assert table.submit("next").state["p1"]["belly"] == 18
    check_the_finished_match(table, 2)


def test_library_format_1(table):
    library, game = table.library, GAMES["barrenia"]
    cards = library.cards(game)
    assert str(library.identify("04:aa:bb:cc", game, cards)) == "H1~1001"
    assert str(library.identify("KVDXHTOHON2", game, cards)) == "H1~2", "printed under its former id"
    assert library.decks(game)["swarm"].copies == {"H1": 40, "V3": 1}
    assert str(library.cards(GAMES["kaiju"])["A4"].use) == "1 Toxic + 1"
    assert {each.game for each in print_runs.pick(library, changed=True)} == {"kaiju"}
    assert [each.code for each in library.tags.inbox()] == ["04000001"]


def test_export_version_1(tmp_path):
    with table_on_disk(tmp_path) as table:
        assert exchange.import_file(table, (HERE / "match-1.json").read_bytes()) == ["Matches added: 1."]
        check_the_finished_match(table, 1)


def test_a_backup_of_format_1(stored, tmp_path):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as backup:
        for file in stored.iterdir():
            backup.write(file, file.name)
    with table_on_disk(tmp_path / "new") as table:
        restoring.restore(table, tmp_path / "backup.zip")
        assert furies(table.now.value) == [500, 2500]
        assert table.library.tags.get("04aabbcc").card == "h1"
        check_the_finished_match(table, 2)


def test_the_join_code_file(tmp_path):
    (tmp_path / "join-code.json").write_text('{"code": "K7XT4P", "secret": "00"}')
    assert Gate(tmp_path).code.value == "K7XT4P"


def test_an_export_as_large_as_version_1_allowed(tmp_path):
    record = json.loads((HERE / "match-1.json").read_bytes())
    last = record["moves"][-1]
    record["moves"] += [last | {"events": [{"kind": "reminder", "text": "x" * 29_000}]}] * 1000
    content = json.dumps(record).encode()
    assert 29_000_000 < len(content) < 30_000_000
    with table_on_disk(tmp_path) as table:
        assert exchange.import_file(table, content) == ["Matches added: 1."]
        with table.journal_file.reading() as journal:
            assert len(records.read(journal, 1).moves) == len(record["moves"])
