"""Piles, lasting effects and reminders on the displays, and their corrections in the ALT menu."""

import pytest

from companion.match.tally import read_tally
from tests.support.rig import Rig
from tests.support.wordings import BARRENIA, DUEL, RUMBLE, wordings

CARDS = wordings()


def picking(rig, *labels):
    rig.press("alt")
    for label in labels:
        rig.dial(label) if isinstance(label, int) else rig.pick(label)
    return rig


def badges(rig, seat):
    return [(each.badge, each.lasts) for each in rig.table.now.value.view.seats[seat].lasting]


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        (("Prevent damage", "This turn", 2), ("prevents 2", "this turn")),
        (("Skip a stage", "Draw"), ("skips Draw", "still to come")),
        (("Give a status", "Poisoned"), ("Poisoned", "for good")),
        (("Cost +/−", "Until the next turn ends", -1), ("cost −1", "until turn 2 ends")),
        (("Cannot draw", "For good"), ("cannot draw", "for good")),
    ],
)
def test_an_effect_on_a_player_is_made_shown_ended_and_undone(labels, shown):
    rig = picking(Rig(*BARRENIA, cards=CARDS), "Change by hand", "An effect on Bo", *labels)
    assert badges(rig, "p2") == [shown]
    assert f"Bo: {shown[0]}." in rig.told
    picking(rig, "Piles and effects", "Bo: {}, {}".format(*shown), f"End “{shown[0]}”")
    assert badges(rig, "p2") == []
    assert badges(rig.press("undo"), "p2") == [shown]


def test_a_status_given_by_hand_is_remembered_as_each_of_their_turns_begins():
    rig = Rig(*BARRENIA, "p2 mark name=Poisoned", cards=CARDS)
    assert "Bo is Poisoned" in rig.press("end").told
    assert "Bo is Poisoned" not in rig.press("end").told


def test_a_token_is_made_and_given_to_the_opponent():
    rig = picking(Rig(*BARRENIA, cards=CARDS), "Change by hand", "An effect on Ada", "Create a token")
    picking(rig, "Change by hand", "Soldier token, Ada zone 1", "Another change", "Give the opponent control")
    assert [len(rig.state[seat]["soldiers"]) for seat in ("p1", "p2")] == [0, 1]


def test_a_known_card_is_taken_from_its_pile():
    rig = Rig(*BARRENIA, "p1 play B01", "p1 destroy B01", cards=CARDS)
    picking(rig, "Piles and effects", "Ada's Grave Pile: 1", "Boiler Grunt", "To the field")
    assert (rig.state["p1"]["grave"], rig.state["p1"]["soldiers"][0]["card"]) == (0, "B01")


def test_an_unknown_card_is_scanned_to_take_it_from_the_deck():
    rig = picking(Rig(*BARRENIA, cards=CARDS), "Change by hand").scan("p1", "B01")
    deck = rig.state["p1"]["deck"]
    rig.pick("Take it from the deck").pick("To the Grave Pile")
    assert (rig.state["p1"]["deck"], rig.state["p1"]["known"]["grave"]) == (deck - 1, ["B01"])


@pytest.mark.parametrize(("start", "pile", "word"), [(BARRENIA, "Pay Pile", "pay"), (RUMBLE, "Dump", "dump")])
def test_a_pile_is_counted_again(start, pile, word):
    rig = picking(Rig(*start, cards=CARDS), "Piles and effects", f"Bo's {pile}: 0", f"{pile} +/−", 3)
    assert rig.state["p2"][word] == 3


def test_an_unread_bonus_is_shown_before_the_clash_and_wins_it_by_hand():
    rig = Rig(*DUEL, cards=CARDS)
    assert "moon is full" in rig.told
    assert "moon is full" in rig.scan("p2", "B37").scene.overlay.title
    rig.pick("Fury +/−: Moon Duelist").dial(3000).pick("Settle it: 5000 vs 3000")
    assert (rig.state["p2"]["soldiers"], rig.state["p1"]["soldiers"][0]["fury"]) == ([], 2000)


def test_the_next_scan_goes_on_from_a_notice():
    state = Rig(*DUEL, "p1 place B01", cards=CARDS).scan("p2", "B37").scan("p1", "B01").state
    assert ([each["card"] for each in state["p1"]["soldiers"]], state["open"]) == (["B01"], True)


def test_an_unread_kaiju_is_shown_with_its_attack_and_the_menu_begins_with_its_damage():
    rig = Rig(*RUMBLE, cards=CARDS)
    assert "on one leg" in rig.told
    assert rig.press("alt next").dial(2).press("next").state["p2"]["belly"] == 40 - (8 + 1 + 2 - 1)


@pytest.mark.parametrize(("card", "partly"), [("U2", False), ("U6", False), ("U1", False), ("B01", True)])
def test_only_a_correction_that_no_reminder_explains_makes_a_match_partly_scanned(card, partly):
    turns = (f"p1 play {card}", "end", "p2 scan B04")
    later = () if card == "U6" else ("end", "p1 scan B04")
    rig = Rig(*BARRENIA, *turns, *later, "p1 life +1", "p1 energy -1", "p2 concede", cards=CARDS)
    with rig.table.editing() as journal:
        assert read_tally(journal, rig.table.now.value.position).partly_scanned == partly
