"""Presses, scans and undo beside the camera."""

import pytest

from companion.match.orders import Ignored, Sender
from tests.camera.tabletop import Card


@pytest.mark.parametrize("entered", ["p1 play S2@4", "p1 scan S2", "p1 play ? cost=2"])
def test_a_card_that_was_entered_and_then_laid_counts_once(match, entered):
    match.press(entered)
    match.lay("p1", "S2", "soldier", 4)
    assert match.state["p1"]["energy"] == 4
    match.lay("p1", "S2", "soldier", 2, copy=3)
    assert match.state["p1"]["energy"] == 2


def test_a_scanned_card_goes_to_the_zone_in_which_it_is_laid(match):
    match.press("p1 scan S2")
    match.lay("p1", "S2", "soldier", 4)
    assert (match.made(), match.told()) == (["p1 move S2@p1.2 4"], {})


def test_a_temporary_card_that_was_entered_and_then_laid_counts_once(match):
    match.press("p1 play R1")
    match.lay("p1", "R1", "rear", 1)
    assert match.made() == []


@pytest.mark.parametrize("entered", ["p2 scan S1", "p2 energize ? cost=1"])
def test_a_payment_that_was_entered_and_then_laid_counts_once(match, entered):
    match.press("end", "next", "next", entered)
    match.lay("p2", "S1", "pay")
    assert (match.made(), match.told()) == ([], {})
    match.lay("p1", "S1", "pay", copy=3)
    assert match.state["turn"] == 5


def test_an_attack_and_a_counter_that_were_entered_first_count_once(match):
    match.press("next", "p1 attack S1")
    match.mat.again(match.weak, sideways=True)
    match.press("p2 counter S2")
    match.press("p1 attack S4")
    match.mat.again(match.defender, forward=30)
    assert match.made() == []


@pytest.mark.parametrize("entered", ["p1 play S2", "p1 scan S2", "p1 play ? cost=2"])
def test_a_card_that_was_laid_and_then_entered_counts_once(match, entered):
    match.lay("p1", "S2", "soldier", 4)
    with pytest.raises(Ignored, match="counts once"):
        match.press(entered)
    match.press(entered)
    assert match.state["p1"]["energy"] == 2


def test_a_scan_of_the_card_that_was_just_paid_does_not_play_it(match):
    with pytest.raises(Ignored):
        match.press("p1 scan S5")


def test_end_just_after_the_next_payment_counts_once_and_later_it_counts(match):
    with pytest.raises(Ignored):
        match.press("end")
    match.lay("p2", "S1", "pay")
    match.mat.wait(4)
    match.press("end")
    assert match.state["turn"] == 5


def test_an_undone_move_is_not_made_again_until_the_card_is_laid_again(match):
    card = match.lay("p1", "S2", "soldier", 4)
    match.press("undo")
    match.made()
    match.mat.nudge(card)
    match.mat.hidden = {card}
    match.mat.wait(2)
    match.mat.hidden = set()
    assert match.told() == {
        "P1's Drone Lancer is in zone 4 but isn't in play": ["Play Drone Lancer", "Place Drone Lancer free"]
    }
    assert match.made() == []
    match.mat.lay(card, "soldier", 2)
    assert match.made() == ["p1 play S2~2@2"]


def test_one_undo_takes_back_a_payment_with_the_turn_that_it_ended(match):
    before, card = match.state, match.lay("p2", "S1", "pay")
    match.press("undo")
    match.mat.nudge(card)
    match.mat.wait(5)
    assert match.state == before
    match.mat.take(card)
    match.mat.lay(card, "pay")
    assert match.state["turn"] == 4


def test_an_undone_attack_and_counter_stay_undone(match):
    match.mat.again(match.strong, sideways=True)
    match.mat.again(match.defender, forward=30)
    match.press("undo")
    match.press("undo")
    match.made()
    assert list(match.told()) == ["Reef Corsair is in Battle Stance but lies sideways in zone 1"]
    assert (match.made(), match.soldiers("p2")) == ([], [("S2", 2)])


def test_what_was_entered_while_the_camera_was_lost_is_not_made_again(match):
    match.press("p1 play S2@4")
    for line in ("next", "p1 attack S4", "end", "p2 scan S1", "end", "p1 scan S1"):
        match.table.submit(line)
    match.camera.at += 60
    match.mat.put(Card("p1", match.cards["S2"], 2), match.mat.pose("p1", "soldier", 4))
    match.mat.put(Card("p2", match.cards["S1"], 2), match.mat.pose("p2", "pay"))
    match.mat.put(match.strong, match.mat.pose("p1", "soldier", 1, turn=90))
    match.mat.wait(1)
    assert match.made() == []
    match.mat.again(match.weak, sideways=True)
    assert match.made() == ["next", "p1 attack S1@p1.3"]


def test_a_card_that_was_entered_late_and_then_laid_counts_once(match):
    match.lay("p1", "S6", "soldier", 2)
    match.press("late 1 p1 play ? cost=1")
    match.lay("p1", "S1", "soldier", 4, copy=3)
    assert (match.made(), match.state["p1"]["energy"]) == (["p1 play S6~2@2"], 5)


def test_a_press_that_came_too_early_can_be_taken_back_with_one_tap(match):
    match.mat.again(match.strong, sideways=True)
    match.press("next")
    match.mat.again(match.defender, forward=30)
    assert [repairs[0] for repairs in match.told().values()] == ["Undo the last press, and count it"]
    match.repair("Undo the last press, and count it")
    assert (match.soldiers("p2"), match.state["p2"]["life"], list(match.told())) == (
        [],
        9,
        ["Drone Lancer is destroyed but still in zone 2"],
    )


def test_what_was_refused_is_offered_after_an_undo(match):
    match.mat.wait(4)
    match.press("end")
    match.lay("p1", "S2", "soldier", 4)
    match.press("undo")
    assert match.told() == {"Drone Lancer is in zone 4 but isn't counted": ["Count it: play"]}


def test_damage_that_is_counted_off_by_habit_after_the_camera_has_settled_it_counts_once(match):
    match.mat.again(match.weak, sideways=True)
    match.camera.ledger.presses.clock = lambda: 0
    match.lay("p2", "S1", "pay")
    match.camera.ledger.presses.clock = lambda: 3
    with pytest.raises(Ignored):
        match.table.submit("p2 life -1", sender=Sender("the box", "minus"), burst=1)
    assert match.state["p2"]["life"] == 9


def test_a_warning_says_whose_card_it_is_if_both_have_one(match):
    match.mat.lay(match.lay("p1", "S2", "soldier", 4), "grave")
    assert list(match.told()) == ["P1's Drone Lancer is in play but has left zone 4"]
