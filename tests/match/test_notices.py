"""A question that is only to be read, among gestures and repairs."""

import pytest

from companion.library.library import Library
from companion.library.sheets import read_bytes
from tests.support.rig import Rig

SHEET = b"id,name,type,cost,fury,effect\nN1,Sulker,Soldier,1,1000,Slippery\n"
CLASH = ("p1 place N1", "p2 place N1", "end", "force p2 attack N1")
COUNTER = "p1 counter N1"


@pytest.fixture
def table():
    table = Rig("new barrenia first=p1", cards=Library([read_bytes(SHEET)])).table
    table.submit(*CLASH)
    return table


def moves(now, count):
    return [move.command for move in now.moves[-count:]]


def test_what_a_notice_held_back_goes_ahead_of_the_move_that_passes_it(table):
    assert table.submit(COUNTER, "p1 life -1").position.state.question.notice
    assert moves(table.submit("end"), 3) == ["p1 choose settle", "p1 life -1", "end"]


def test_a_move_that_passed_a_notice_is_played_again_as_itself(table):
    assert table.submit(COUNTER).position.state.question.notice
    table.submit("end")
    now = table.submit("late 2 p1 life -1")
    assert (moves(now, 3), now.state["turn"]) == (["p1 life -1", COUNTER, "end"], 3)
