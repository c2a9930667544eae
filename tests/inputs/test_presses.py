"""A second press is no second decision, on any device. A script means all that it says."""

import pytest

from companion.games.engine.refusal import Refusal
from companion.match.orders import Ignored, Sender
from tests.panel.gallery import BARRENIA, TURN_3
from tests.support.rig import Rig

KAIJU = "new kaiju first=p1 p1.kaiju=20/0/0/0 p2.kaiju=20/0/0/0"
ATTACKED = (KAIJU, "declare rumble", "p1 use ? damage=4")


def tap(rig, phone, *commands, after=0.3, **options):
    """What the phone is told, if it isn't simply done."""
    rig.wait(after)
    try:
        rig.table.submit(*commands, sender=Sender(phone), **options)
    except Ignored as ignored:
        return ignored.heading or str(ignored)
    except Refusal as refusal:
        return refusal.rule
    return None


def minus(rig, phone, **options):
    return tap(rig, phone, "p2 belly -1", burst=phone, **options)


def seq(rig):
    return rig.table.now.value.seq


@pytest.mark.parametrize("gap", [0.08, 0.3, 0.9])
def test_end_twice_on_the_box_ends_one_turn(gap):
    rig = Rig(BARRENIA).press("end").press("end", gap)
    assert (rig.state["turn"], rig.scene.flash) == (2, "COUNTED ONCE")
    assert rig.press("end").state["turn"] == 3


def test_end_on_two_phones_and_the_box_ends_one_turn():
    rig = Rig(BARRENIA)
    assert [tap(rig, "a", "end"), tap(rig, "b", "end", seen=seq(rig))] == [None, "COUNTED ONCE"]
    assert rig.press("p1_minus").press("end", 0.2).state["turn"] == 2


def test_end_just_after_a_next_that_passed_the_turn_is_the_same_decision():
    rig = Rig(KAIJU, "declare rumble").press("next")
    assert (tap(rig, "a", "end"), rig.state["turn"]) == ("COUNTED ONCE", 2)


def test_a_script_may_end_twice():
    rig = Rig(BARRENIA).press("end")
    assert rig.table.submit("end").state["turn"] == 3
    assert rig.table.submit("end").state["turn"] == 4


@pytest.mark.parametrize("second", ["a", "b"])
def test_take_twice_settles_the_attack_and_keeps_the_turn(second):
    rig = Rig(*ATTACKED)
    assert [tap(rig, "a", "next"), tap(rig, second, "next", after=0.8)] == [None, "COUNTED ONCE"]
    assert (rig.state["turn"], rig.state["p2"]["belly"]) == (1, 16)


def test_take_and_minus_together_count_the_damage_once():
    for first, second in (("next", "p2_minus"), ("p2_minus", "next")):
        rig = Rig(*ATTACKED).press(first).press(second, 0.3)
        assert (rig.state["turn"], rig.state["p2"]["belly"]) == (1, 16)


def test_take_then_end_are_two_decisions():
    assert Rig(*ATTACKED).press("next").press("end", 0.2).state["turn"] == 2


def test_a_run_of_next_passes_idle_stages_and_stops_where_there_is_something_to_do():
    assert Rig(*TURN_3[:-2]).press("next next next", 0.15).state["stage"] == "energize"
    assert Rig(*TURN_3[:-1]).press("next next", 0.3).state["stage"] == "clash"
    assert Rig(KAIJU).press("next next", 0.15).state["stage"] == "plot"


def test_a_scan_between_two_presses_makes_the_second_a_new_decision():
    rig = Rig(*TURN_3[:-1]).press("next").scan("p1", "S4").press("next", 0.1)
    assert rig.state["p2"]["life"] == 9


def test_a_double_press_in_a_menu_takes_one_step():
    rig = Rig(BARRENIA).press("alt").pick("Concede or draw").press("next", 0.15)
    assert (rig.state["winner"], rig.scene.overlay.title) == (None, "End the match")
    assert Rig(BARRENIA).press("alt alt", 0.15).scene.overlay.title == "Ada's Draw"


def test_the_press_that_closes_a_menu_does_not_also_step():
    rig = Rig(KAIJU).press("alt").pick("Attack, unscanned").press("next next").press("next", 0.3)
    assert rig.state["open"]


def test_undo_may_be_pressed_in_a_run_but_not_doubled():
    turns = [Rig(BARRENIA, "end", "end").press("undo undo", gap).state["turn"] for gap in (0.15, 0.4)]
    assert turns == [2, 1]


def test_start_twice_starts_one_match():
    rig = Rig()
    assert [tap(rig, "a", BARRENIA), tap(rig, "a", BARRENIA, after=0.9)] == [None, "COUNTED ONCE"]


def test_counting_down_is_absorbed_on_every_device_up_to_the_damage():
    rig = Rig(*ATTACKED)
    told = [minus(rig, phone) for phone in "abab"]
    assert (told, rig.state["p2"]["belly"]) == ([None, "COUNTED", "COUNTED", "COUNTED"], 16)
    assert rig.press("p2_minus").state["p2"]["belly"] == 15


def test_minus_settles_the_next_attack_while_the_last_could_still_be_counted():
    rig = Rig(*ATTACKED).press("p2_minus")
    rig.table.submit("p1 use ? damage=3")
    assert (rig.press("p2_minus").state["p2"]["belly"], rig.state["open"]) == (13, False)


def test_a_retried_tap_is_absorbed_once():
    rig = Rig(KAIJU, "declare rumble", "p1 use ? damage=3")
    told = [minus(rig, "a", request_id=each) for each in "12234"]
    assert (told, rig.state["p2"]["belly"]) == ([None, "COUNTED", "COUNTED", "COUNTED", None], 16)


def test_a_phone_that_still_shows_the_attack_does_not_count_it_again():
    rig = Rig(*ATTACKED)
    shown = seq(rig)
    assert minus(rig.press("next"), "a", after=3, seen=shown) == "COUNTED"
    assert minus(rig.wait(6), "a", seen=seq(rig)) is None


def test_a_correction_by_hand_is_never_absorbed():
    rig = Rig(*ATTACKED).press("p2_minus")
    assert (tap(rig, "a", "p2 belly -1"), rig.state["p2"]["belly"]) == (None, 15)


def test_energy_plus_says_why_it_does_nothing():
    assert "Every item is ready" in tap(Rig(KAIJU), "a", "p1 energy +1", burst="b")
    assert "Every item is ready" in Rig(KAIJU).press("alt+p1_plus").said


@pytest.mark.parametrize(
    ("meanwhile", "pressed", "told"),
    [
        (("a", "p1 life +1"), "end", None),
        (("b", "p2 life -1"), "p1 attack S4", None),
        (("b", "p2 life -1"), "next", None),
        (("b", "next"), "end", None),
        (("a", "p1 attack S4"), "end", None),
        (("a", "p1 life +1"), "undo", None),
        (("b", "p2 life -1"), "undo", "G6"),
        (("b", "p1 attack S4"), "end", "G6"),
        (("b", "p1 attack S4"), "next", "G6"),
        (("b", "end"), "end", "G6"),
        (("a", "end"), "end", "G6"),
    ],
)
def test_a_press_is_stale_only_if_what_it_was_for_has_changed(meanwhile, pressed, told):
    rig = Rig(*TURN_3)
    shown = seq(rig)
    assert tap(rig, *meanwhile) is None
    assert tap(rig, "a", pressed, after=2, seen=shown) == told


def test_a_scripts_seen_is_exact():
    rig = Rig(*TURN_3)
    shown = seq(rig)
    rig.table.submit("p1 life -1")
    with pytest.raises(Refusal, match="G6"):
        rig.table.submit("end", seen=shown)


def test_minus_on_two_phones_takes_one_point_of_damage_once():
    rig = Rig(*TURN_3, "p1 scan S4")
    told = [tap(rig, phone, "p2 life -1", burst=phone) for phone in "ab"]
    assert (told, rig.state["p2"]["life"]) == ([None, "COUNTED ONCE"], 9)
