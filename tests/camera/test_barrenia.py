"""What Barrenia's gestures mean, and what means nothing. The seeing is left out."""

import pytest

from tests.camera.matches import Match, third_turn
from tests.camera.players import played
from tests.camera.tabletop import Following, Unfilmed


def test_attacks_are_settled_by_a_counter_the_next_attack_or_the_next_payment(match):
    match.mat.again(match.weak, sideways=True)
    match.mat.again(match.strong, sideways=True)
    assert (match.state["p2"]["life"], match.state["open"]) == (9, True)
    match.mat.again(match.defender, forward=30)
    assert (match.state["p2"]["life"], match.soldiers("p2")) == (8, [])
    match.lay("p2", "S1", "pay")
    assert match.made() == [
        *("next", "p1 attack S1@p1.3", "p1 attack S4@p1.1", "p2 counter S2@p2.2"),
        *("end", "next", "next", "p2 energize S1~2"),
    ]


def test_the_side_says_whose_a_card_is_when_both_printed_the_same_sheet(match):
    match.lay("p1", "S2", "soldier", 2)
    assert match.made() == ["p1 play S2~2@2"]
    assert match.told() == {}


def test_tidying_means_nothing(match):
    match.mat.again(match.strong, sideways=True)
    match.mat.again(match.defender, forward=30)
    match.lay("p2", "S1", "pay")
    match.made()
    match.mat.again(match.defender)
    match.mat.lay(match.defender, "soldier", 4)
    match.mat.lay(match.defender, "grave")
    match.mat.again(match.strong, sideways=False)
    match.mat.nudge(match.paid)
    assert match.made() == []


def test_a_destroyed_card_on_the_wrong_pile_ends_no_turn(match):
    match.mat.again(match.strong, sideways=True)
    match.mat.again(match.defender, forward=30)
    match.mat.lay(match.defender, "pay")
    assert match.state["turn"] == 3


def test_looking_through_a_pay_pile_is_no_payment(match):
    match.lay("p2", "S1", "pay")
    match.made()
    match.mat.take(match.paid)
    match.mat.nudge(next(each for each in match.mat.cards if each.spot == ("p1", "pay", None)))
    match.mat.lay(match.paid, "pay")
    assert match.made() == []


def test_copies_that_share_one_code_are_each_played():
    match = Match("new barrenia first=p1")
    for seat, card in [("p1", "S1"), ("p2", "S1"), ("p1", "S2"), ("p2", "S2"), ("p1", "S1")]:
        match.lay(seat, card, "pay", copy=1)
    for zone in (1, 2):
        match.lay("p1", "S6", "soldier", zone, copy=1)
    match.lay("p1", "S1", "soldier", 3, copy=1)
    assert (match.state["turn"], match.soldiers("p1")) == (5, [("S6", 1), ("S6", 2), ("S1", 3)])


def test_a_push_before_the_attack_is_no_counter(match):
    match.mat.again(match.defender, forward=30)
    match.mat.again(match.strong, sideways=True)
    assert match.state["open"]
    assert match.told() == {"Drone Lancer is pushed in zone 2 but isn't counted": ["Count it: counter"]}
    match.repair("Count it: counter")
    assert match.soldiers("p2") == []


def test_a_defender_that_is_left_forward_counters_once(match):
    match.lay("p1", "S6", "soldier", 4, sideways=True)
    match.mat.again(match.defender, forward=30)
    match.mat.again(match.weak, sideways=True)
    match.mat.nudge(match.defender)
    assert match.state["open"]
    match.mat.again(match.defender)
    match.mat.again(match.defender, forward=55)
    assert match.soldiers("p1") == [("S4", 1)]


def test_a_soldier_that_was_left_sideways_does_not_attack_again(match):
    match.mat.again(match.strong, sideways=True)
    match.lay("p2", "S1", "pay")
    match.lay("p1", "S2", "pay")
    match.mat.nudge(match.strong)
    assert (match.state["turn"], match.state["stage"]) == (5, "play")
    assert list(match.told()) == ["Reef Corsair is in Battle Stance but lies sideways in zone 1"]


def test_a_card_laid_before_the_payment_waits_for_it(match):
    match.lay("p2", "S1", "soldier", 4)
    assert match.made() == []
    match.lay("p2", "S4", "pay")
    assert match.soldiers("p2") == [("S2", 2), ("S1", 4)]


def test_a_refused_card_is_told_and_can_be_insisted_on(match):
    match.lay("p1", "S5", "soldier", 2, copy=3)
    match.lay("p1", "S2", "soldier", 4)
    assert match.made() == ["p1 play S5~3@2"]
    ((text, repairs),) = match.told().items()
    assert text == "Drone Lancer is in zone 4 but isn't counted: Drone Lancer costs 2; you have 0 Energy (B7)"
    assert repairs[-1] == "Do it anyway"
    match.repair("Do it anyway")
    assert (match.told(), match.made(), len(match.soldiers("p1"))) == ({}, [], 4)


def test_a_refused_card_that_is_taken_back_is_forgotten(match):
    match.press("p1 energy -6")
    match.mat.take(match.lay("p1", "S2", "soldier", 4))
    match.press("p1 energy +5")
    assert (match.made(), match.told()) == ([], {})


def test_a_second_card_on_ones_own_pile_never_becomes_the_next_payment(match):
    match.lay("p1", "S1", "pay", copy=3)
    match.lay("p2", "S1", "pay")
    assert (match.state["turn"], match.state["p1"]["pay"]) == (4, 2)


def test_a_destroyed_card_that_stays_is_told_after_a_few_seconds(match):
    match.mat.again(match.strong, sideways=True)
    match.mat.again(match.defender, forward=30)
    assert match.camera.told == []
    assert match.told() == {
        "Drone Lancer is destroyed but still in zone 2": ["Put Drone Lancer back in play"]
    }
    match.mat.lay(match.defender, "grave")
    assert match.camera.told == []


@pytest.mark.parametrize(
    ("to", "text", "repair", "left"),
    [
        (("grave",), "Cinder Cog is in play but has left zone 3", "Destroy Cinder Cog", []),
        (
            ("soldier", 4),
            "Cinder Cog belongs in zone 3 but is in zone 4",
            "Move Cinder Cog there",
            [("S1", 4)],
        ),
        (("rear", 3), "Cinder Cog belongs in zone 3 but is in Rear Zone 3", "Store Cinder Cog", []),
    ],
)
def test_a_card_that_is_moved_by_hand_is_only_offered(match, to, text, repair, left):
    match.mat.lay(match.weak, *to)
    assert (match.told()[text][0], match.made()) == (repair, [])
    match.repair(repair)
    assert (match.told(), match.soldiers("p1")[1:]) == ({}, left)


def test_the_vessel_is_attached_and_is_detached_with_the_next_payment(match):
    vessel = match.lay("p1", "V1", "vessel")
    match.mat.lay(vessel, "soldier", 3)
    match.mat.tuck(vessel, match.weak)
    assert match.made() == ["p1 attach V1~2 on S1@p1.3"]
    match.lay("p2", "S1", "pay")
    match.made()
    match.mat.lay(vessel, "vessel")
    assert (match.told(), match.made()) == ({}, [])
    match.lay("p1", "S2", "pay")
    assert match.made() == ["end", "p1 detach", "next", "next", "p1 energize S2~2"]


def test_two_soldiers_share_a_zone_and_each_attacks(match):
    match.mat.again(match.strong, right=19)
    vole = match.lay("p1", "G1", "soldier", 1, right=-19)
    match.mat.again(vole, sideways=True, right=-19)
    match.mat.again(match.strong, sideways=True, right=19)
    assert match.made() == ["p1 play G1~2@1", "next", "p1 attack G1@p1.1", "p1 attack S4@p1.1"]


def test_a_push_uses_an_ability_and_a_tilt_chooses_its_target(match):
    match.mat.again(match.strong, forward=30)
    match.mat.again(match.lay("p1", "H3", "rear", 4), forward=30)
    assert match.state["question"]
    match.mat.again(match.weak, tilt=45)
    assert match.made() == ["p1 play H3~2@4", "p1 activate H3@p1.r4", "p1 choose S1@p1.3"]


def test_a_card_put_on_the_grave_pile_is_chosen_only_to_go_there(match):
    match.mat.again(match.lay("p1", "H3", "rear", 4), forward=30)
    match.mat.lay(match.weak, "grave")
    assert (match.state["question"], match.soldiers("p1")) == (None, [("S4", 1)])
    other = third_turn()
    other.lay("p1", "F3", "rear", 1)
    other.mat.lay(other.weak, "grave")
    assert other.state["question"]


def test_gestures_wait_for_a_question_in_their_order(match):
    match.mat.lay(match.lay("p1", "F3", "rear", 1), "grave")
    match.mat.again(match.weak, sideways=True)
    match.mat.again(match.defender, forward=30)
    match.mat.again(match.defender)
    assert match.made() == ["p1 play F3~2@1"]
    match.press("p1 choose S1")
    assert match.made() == ["next", "p1 attack S1@p1.3", "p2 counter S2@p2.2"]


def test_a_fast_card_waits_for_the_clash(match):
    match.lay("p2", "R5", "rear", 1)
    assert match.made() == []
    match.mat.again(match.weak, sideways=True)
    assert match.made() == ["next", "p1 attack S1@p1.3", "p2 play R5~2@1"]


def test_a_payment_that_settles_the_last_blow_ends_the_match(match):
    match.press("p2 life -9")
    match.mat.again(match.weak, sideways=True)
    match.lay("p2", "S1", "pay")
    assert (match.state["winner"], match.made()[-1]) == ("p1", "end")


def test_a_card_of_the_other_game_and_the_other_games_mat_are_told(match):
    match.cards = match.table.library.contents.cards["kaiju"]
    match.lay("p1", "A1", "soldier", 4)
    assert list(match.told()) == ["P1's card in zone 4 is unknown"]
    match.press("new kaiju p1.kaiju=K1 p2.kaiju=K2")
    assert list(match.told()) == ["This is the Barrenia mat, and the match is Kaiju"]


def test_cards_that_lie_there_as_a_match_begins_are_no_moves(match):
    match.press("new barrenia first=p1")
    match.mat.nudge(match.paid)
    match.mat.nudge(match.weak)
    assert match.made() == []


def test_after_a_restart_the_mat_is_taken_as_it_lies(match):
    lying, match.camera = match.mat.cards, Following(match.table)
    match.mat = Unfilmed("barrenia", match.camera, cards=lying)
    match.mat.again(match.weak, sideways=True)
    assert (match.made(), match.told()) == (["next", "p1 attack S1@p1.3"], {})


@pytest.mark.parametrize("number", [5, 43])
def test_simulated_matches_are_followed(number):
    score = played("barrenia", number)
    assert (score.missed, score.invented) == ([], [])
    assert score.gestures > 20


def test_the_prompt_says_what_to_do_with_the_cards(match):
    def prompt(*lines):
        return match.table.submit(*lines).mat_view.prompt

    assert prompt("p2 life -8") == "Lay cards and attack, until P2 pays."
    assert prompt("next", "p1 attack S1") == "P2: push to counter, or take 1 damage."
    assert prompt("next") == "Turn Soldiers to attack, until P2 pays."
    assert prompt("p1 attack S4") == "P2: push to counter, or NEXT to take 1 damage."
    assert prompt("p2 life +1", "end") == "Draw 2, then pay a card for Energy."


def test_a_card_that_left_a_shared_zone_unseen_is_played_there_again(match):
    vole = match.lay("p1", "G1", "soldier", 2, copy=3)
    over = match.lay("p1", "S6", "soldier", 2)
    match.press("p1 return G1")
    match.mat.take(vole)
    match.mat.again(over, right=19)
    match.made()
    match.mat.lay(vole, "soldier", 2, right=-19)
    assert match.made() == ["p1 play G1~3@2"]


def test_a_temporary_rear_that_is_laid_and_tidied_before_the_payment_is_played_after_it(match):
    rear = match.lay("p2", "R1", "rear", 1)
    match.mat.take(rear)
    match.mat.lay(rear, "grave")
    match.lay("p2", "S4", "pay")
    assert match.made()[-1] == "p2 play R1~2@1"


def test_turns_that_are_played_while_a_question_is_open_follow_its_answer(match):
    match.lay("p1", "F3", "rear", 1)
    match.lay("p2", "S4", "pay")
    match.mat.again(match.defender, sideways=True)
    match.mat.again(match.strong, forward=30)
    match.mat.again(match.strong)
    match.lay("p1", "S2", "pay")
    match.lay("p1", "S6", "soldier", 4)
    match.press("p1 choose S1")
    assert [each for each in match.made() if each[0] == "p"][1:] == [
        *("p2 energize S4~2", "p2 attack S2@p2.2", "p1 counter S4@p1.1"),
        *("p1 energize S2~2", "p1 play S6~2@4"),
    ]


def test_a_card_of_the_last_match_is_paid_again_just_where_it_lay(match):
    pose = match.paid.pose
    for card in list(match.mat.cards):
        match.mat.take(card)
    match.press("new barrenia first=p1")
    match.mat.move(match.paid, pose)
    assert match.made() == ["next", "p1 energize S5~2"]


def test_a_question_says_that_its_target_may_be_tilted(match):
    match.lay("p1", "F3", "rear", 1)
    assert match.table.now.value.mat_view.question.text.endswith(" (tilt it, or tap)")
