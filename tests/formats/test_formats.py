"""What a released version stored opens whole. The dumps beside this file are never rewritten."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.library import print_runs
from companion.library.library import Library
from companion.match import database
from companion.match.journal import Journal
from companion.match.table import Table


@pytest.fixture
def table(tmp_path):
    for name in ("journal", "library"):
        with closing(sqlite3.connect(tmp_path / f"{name}.sqlite3")) as file:
            file.executescript(Path(__file__).with_name(f"{name}-1.sql").read_text(encoding="utf-8"))
    with (
        database.on_disk(tmp_path) as connection,
        closing(Table(Journal(connection), Library(folder=tmp_path))) as opened,
    ):
        assert Journal(connection).join_code(str) == "K7XT4P"
        yield opened


def furies(now):
    return [soldier["fury"] for soldier in now.state["p1"]["soldiers"]]


def test_journal_format_1(table):
    now = table.now.value
    assert (now.seq, now.state["p1"]["name"], furies(now)) == (13, "Ada", [500, 2500])
    assert now.state["question"]["options"] == ["H1@p1.1", "H1@p1.2"]
    assert table.submit("p1 choose H1@1", request_id="r1").seq == 13
    assert furies(table.submit("redo")) == [2500, 2500]
    assert furies(table.submit("undo", "p1 choose H1@2")) == [500, 4500]
    assert table.submit("undo 6").state["stage"] == "draw"

    assert table.submit("resume").state["open"]
    assert table.submit("next").state["p1"]["belly"] == 18


def test_library_format_1(table):
    library, game = table.library, GAMES["barrenia"]
    cards = library.cards(game)
    assert str(library.identify("04:aa:bb:cc", game, cards)) == "H1~1001"
    assert str(library.identify("KVDXHTOHON2", game, cards)) == "H1~2", "printed under its former id"
    assert library.decks(game)["swarm"].copies == {"H1": 40, "V3": 1}
    assert str(library.cards(GAMES["kaiju"])["A4"].use) == "1 Toxic + 1"
    assert {each.game for each in print_runs.pick(library, changed=True)} == {"kaiju"}
    assert [each.code for each in library.tags.inbox()] == ["04000001"]
