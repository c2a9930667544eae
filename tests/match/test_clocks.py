"""The turn's clock and the match's."""

import time

import pytest

from companion.history import browse
from tests.support.rig import Rig, table_on_disk


@pytest.fixture
def wait(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def seconds(table):
    match, turn, _ = table.now.value.clocks()
    return match / 1000, turn / 1000


def test_end_then_undo_takes_the_stage_the_turn_clock_and_the_displays_back(wait):
    rig = Rig("new barrenia first=p1")
    wait(20)
    rig.press("end").scan("p2", "S1")
    wait(45)
    before = rig.scene.view
    assert seconds(rig.table) == (65, 45)
    rig.press("end")
    wait(7)
    assert seconds(rig.table) == (72, 7)
    assert (rig.press("undo").scene.view, seconds(rig.table)) == (before, (65, 45))


def test_they_stop_for_an_abandoned_table_a_restart_and_a_result_but_not_for_a_bookmark(wait, tmp_path):
    with table_on_disk(tmp_path) as table:
        table.submit("new barrenia first=p1")
        wait(86_400)
        table.submit("end")
    wait(300)
    with table_on_disk(tmp_path) as table:
        wait(5)
        table.submit("bookmark")
        wait(5)
        table.submit("p1 concede")
        wait(60)
        assert seconds(table) == (610, 10)


def test_a_jumping_wall_clock_disturbs_neither_them_nor_the_order(wait, monkeypatch):

    table = Rig().table
    for name, date in (("First", 2e9), ("Second", 0), ("Third", 1e9)):
        table.submit(f"new barrenia p1.name={name}")
        monkeypatch.setattr(time, "time", lambda date=date: date)
        wait(3)
        table.submit("p1 life -1")
        assert seconds(table) == (3, 3)
    with table.journal_file.reading() as journal:
        assert [each.names[0] for each in browse.page(journal)] == ["Third", "Second", "First"]
    assert table.submit("resume").state["p1"]["name"] == "Second"
