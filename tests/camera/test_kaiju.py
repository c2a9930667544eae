"""What Kaiju's gestures mean. The seeing is left out."""

import pytest

from tests.camera.matches import Match
from tests.camera.players import played


@pytest.fixture
def match():
    """P2 has one item, and has used Tail Swipe, which is still open."""
    match = Match("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2")
    match.kaiju = {seat: match.lay(seat, card, "kaiju") for seat, card in (("p1", "K1"), ("p2", "K2"))}
    match.item = match.lay("p2", "E1", "energy", 1)
    match.swipe = match.lay("p2", "A1", "attack", 1)
    match.mat.again(match.swipe, forward=30)
    assert match.made() == ["end", "next", "p2 play E1~2", "p2 learn A1~2", "next", "p2 use A1@p2.1"]
    return match


def test_the_other_players_first_card_settles_the_attack_and_begins_their_turn(match):
    match.mat.again(match.swipe)
    match.mat.again(match.item, sideways=True)
    match.lay("p1", "E2", "energy", 2)
    assert match.made() == ["end", "next", "p1 play E2~2"]
    assert (match.state["p1"]["belly"], match.told()) == (19, {})


def test_items_may_be_piled_and_spread_again(match):
    match.lay("p1", "E2", "energy", 2)
    match.lay("p2", "E1", "energy", 1, copy=3)
    match.lay("p1", "E2", "energy", 2, copy=3)
    match.made()
    match.mat.lay(match.item, "energy", 3)
    assert (match.made(), match.told(), match.state["p2"]["items"]) == ([], {}, 2)


def test_a_second_item_never_ends_the_next_players_turn(match):
    match.lay("p2", "E3", "energy", 3)
    match.lay("p1", "E2", "energy", 2)
    assert (match.state["active"], match.state["p2"]["items"]) == ("p1", 1)


def test_an_ally_is_laid_and_then_dumped(match):
    match.mat.lay(match.lay("p1", "L1", "ally"), "dump")
    assert match.made() == ["end", "next", "next", "p1 use L1~2"]


def test_a_sideways_reflex_asks_for_the_tables_own_roll(match):
    match.lay("p1", "X1", "ally", sideways=True)
    assert match.state["question"]["options"] == ["success", "fail", "roll"]
    match.press("p1 choose success")
    assert set(match.told()) == {
        "Sidestep is used up but still in the territory",
        "Tail Swipe is used up but still among the attacks",
    }


def test_an_upright_reflex_is_rolled(match):
    match.lay("p1", "Duck and Cover", "ally")
    assert (match.made(), match.state["open"]) == (["p1 reflex EX-K07~2 roll"], False)


def test_a_pushed_kaiju_begins_its_own_turn_and_never_ends_it(match):
    for _ in range(2):
        match.mat.again(match.kaiju["p1"], forward=30)
        match.mat.again(match.kaiju["p1"])
    assert (match.made(), match.state["active"]) == (["end"], "p1")


def test_a_kaiju_turned_sideways_uses_its_ability():
    match = Match("new kaiju first=p1 p1.kaiju=Tarback p2.kaiju=K2", "p1 items +1")
    match.mat.again(match.lay("p1", "Tarback", "kaiju"), sideways=True)
    assert match.made() == ["next", "p1 activate EX-T01@p1.1"]


@pytest.mark.parametrize("number", [0, 3])
def test_simulated_matches_are_followed(number):
    score = played("kaiju", number)
    assert (score.missed, score.invented) == ([], [])
    assert score.gestures > 20


def test_the_prompt_says_what_to_do_with_the_cards(match):
    def prompt(*lines):
        return match.table.submit(*lines).mat_view.prompt

    assert prompt("p1 belly -17") == "P1: lay a Reflex, or take 2 damage."
    assert prompt("p1 belly -2") == "P1: lay a Reflex, or NEXT to take 2 damage."
    assert prompt("p1 belly +2", "next") == "Push attacks, until P1 moves."
    assert prompt("end", "next") == "Lay cards and push attacks, until P2 moves."
