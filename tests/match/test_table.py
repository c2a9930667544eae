"""The single writer: undo, gestures, retries and matches set aside."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.games.engine.commands import Command
from companion.games.engine.refusal import Refusal
from companion.inputs import offers
from companion.match import notation
from companion.match.table import JOURNAL
from tests.support.rig import table_in_memory


@pytest.fixture
def table():
    table = table_in_memory()
    table.submit("new barrenia first=p1")
    return table


def life(table):
    return table.now.value.state["p1"]["life"]


def refusal(table, *commands, **options):
    before = table.now.value
    with pytest.raises(Refusal) as raised:
        table.submit(*commands, **options)
    assert table.now.value is before
    return raised.value.rule


def test_undo_goes_all_the_way_back_to_new_and_no_further(table):
    for _ in range(300):
        table.submit("p1 life +1")
    assert refusal(table, "undo 301") == "G3"
    table.submit("undo 300")
    assert life(table) == 10
    table.submit("redo 300")
    assert life(table) == 310


def test_a_refusal_keeps_what_can_be_redone(table):
    table.submit("p1 life -1")
    table.submit("undo")
    assert refusal(table, "p1 attack S1") == "B12"
    table.submit("redo")
    assert life(table) == 9


def test_a_gesture_is_all_or_nothing_and_undoes_as_one(table):
    assert refusal(table, "next", "p1 energize S1", "p1 play S5") == "B7"
    now = table.submit("next", "p1 energize S1", "p1 play S2")
    assert (now.seq, now.undo) == (4, 3)
    assert table.submit("undo 3").redo == 3


def test_a_question_holds_the_rest_of_a_gesture_until_it_is_answered():
    table = table_in_memory("barrenia-effects.csv")
    table.submit("new barrenia first=p1", "p1 scan F1", "p1 play H1", "p1 play H1")
    assert table.submit("p1 play F3", "end").state["question"]
    assert table.submit("p1 choose H1@2").state["active"] == "p2"


def test_a_burst_is_broken_by_anything_between(table):
    table.submit("p1 life -1", burst="a")
    second = table.submit("p1 life -1", burst="a")
    assert (second.undo, second.news) == (2, ["P1: Life 10 −2 = 8"])
    table.submit("p2 life -1")
    assert table.submit("p1 life -1", burst="a").undo == 1


def test_a_retry_is_applied_once(table):
    for _ in range(3):
        table.submit("p1 life -1", request_id="a")
    assert life(table) == 9
    assert refusal(table, "p1 life -2", request_id="a") == "G6"


def test_a_retry_is_not_stale_for_having_moved_the_table(table):
    for _ in range(2):
        assert table.submit("next", request_id="a", seen=1).seq == 2


def test_simultaneous_corrections_all_apply_and_one_of_several_steps_does(table):
    def step(_):
        try:
            return table.submit("next", seen=9).seq
        except Refusal as refused:
            return refused.rule

    with ThreadPoolExecutor(8) as phones:
        list(phones.map(table.submit, ["p1 life -1"] * 8))
        assert life(table) == 2
        assert sorted(map(str, phones.map(step, range(3)))) == ["10", "G6", "G6"]


def test_a_running_match_is_kept_when_another_starts(table):
    assert refusal(table, "resume") == "G3"
    table.submit("p1 life -3")
    assert table.submit("new kaiju p1.kaiju=K1 p2.kaiju=K2").resumable
    table.submit("resume")
    assert life(table) == 7
    table.submit("undo")
    assert life(table) == 10
    assert table.submit("resume 2").state["game"] == "kaiju"


@pytest.mark.parametrize(("luck", "first"), [(0.1, "p1"), (0.9, "p2")])
def test_the_coin_is_stored_as_its_result_and_a_rematch_flips_again(luck, first):
    now = table_in_memory(luck=luck).submit('new barrenia p1.name="Bo Li"', "p1 concede")
    assert now.state["active"] == first
    assert now.opening == f'new barrenia p1.name="Bo Li" first={first}'
    assert now.rematch.commands == ('new barrenia p1.name="Bo Li" first=coin',)


@pytest.mark.parametrize("watched", ["now", "faults"])
def test_a_watcher_that_is_stuck_holds_up_no_command_and_then_hears_of_each_in_order(table, watched):
    stuck, freed, heard = threading.Event(), threading.Event(), []

    def stick():
        stuck.set()
        assert freed.wait(60)
        heard.append("freed")

    getattr(table, watched).watch(lambda: stuck.is_set() or stick())
    table.now.watch(lambda: heard.append(table.now.published.seq))
    table.faults.report(JOURNAL, "NOT SAVING")
    table.submit("p1 life -1")
    assert stuck.wait(60)
    assert [table.submit("p1 life -1").seq for _ in range(3)] == [3, 4, 5]
    assert (table.now.value.seq, heard) == (5, [])
    freed.set()
    assert table.catch_up()
    assert heard == ["freed", 2, 3, 4, 5]


def test_a_refused_line_is_parsed_once_with_the_search_for_its_repair(table, monkeypatch):
    lines, real = [], notation._line
    monkeypatch.setattr(notation, "_line", lambda line, game: lines.append(line) or real(line, game))
    table.submit("P1 SCAN S1")
    with pytest.raises(Refusal) as refused:
        table.submit("P2 SCAN S2")
    assert offers.instead_of(table, refused.value).likely
    assert [line for line in lines if line.lower().startswith(("p1 scan s1", "p2 scan s2"))] == [
        "P1 SCAN S1",
        "P2 SCAN S2",
    ]


def test_each_line_of_a_gesture_is_read_as_the_game_that_it_meets(table):
    table.submit("p1 life -1")
    assert table.submit("new kaiju p1.kaiju=K1 p2.kaiju=K2", "p1 belly -1").state["game"] == "kaiju"
    for line, reason in [("p1 belly -1", "belongs to Kaiju"), ("p1 boost S1 grit +1", "“grit” doesn't fit")]:
        with pytest.raises(Refusal, match=reason):
            table.submit("resume", line)
    assert table.submit("resume", "p1 life -1").state["p1"]["life"] == 8


def test_a_command_that_was_made_for_another_game_is_refused(table):
    with pytest.raises(Refusal, match="belongs to Kaiju"):
        table.submit(Command("belly", "p1", change=-1))


def test_a_retry_is_harmless_though_another_game_has_begun(table):
    table.submit("P1 life -1", request_id="a")
    table.submit("new kaiju p1.kaiju=K1 p2.kaiju=K2")
    assert table.submit("P1 life -1", request_id="a").seq == 3
