"""Drawn frames in which a hand, glare or another copy hides what was done."""

import pytest

from companion.camera.film.stage import Arm
from companion.camera.lying import Pose
from tests.camera.matches import SMALL, Match
from tests.camera.tabletop import SKINS, Card

DIM = SMALL._replace(light=0.7, glare=0)


def set_out(*lying, start=("new barrenia first=p1",), filmed=SMALL):
    """These cards are entered, and lie there before the camera follows anything."""
    match = Match(*start, filmed=filmed)
    match.lying = [Card(seat, match.cards.find(card), 2) for seat, card, *_ in lying]
    for card, (seat, _, place, number) in zip(match.lying, lying, strict=True):
        card.spot = seat, place, number
        match.mat.put(card, match.mat.pose(*card.spot))
    match.mat.wait(1)
    assert match.made() == []
    return match


@pytest.fixture
def clash():
    """P1 may attack with S4 and S1, and P2 may counter with S2."""
    start = [
        *("new barrenia first=p1", "p1 scan S3", "p1 play S4@1", "p1 play S1@3", "end"),
        *("p2 scan S3", "p2 play S2@2", "end", "p1 scan S5"),
    ]
    lying = [("p1", "S4", "soldier", 1), ("p1", "S1", "soldier", 3), ("p2", "S2", "soldier", 2)]
    match = set_out(*lying, start=start, filmed=DIM)
    match.strong, match.weak, match.defender = match.lying
    return match


def pushed(card):
    return Pose(*card.pose.point(0, -30), card.pose.angle)


def outcome(match):
    return match.soldiers("p1"), match.soldiers("p2"), match.state["p2"]["life"], match.state["open"]


@pytest.mark.parametrize("seconds", [0, 8])
def test_a_counter_under_a_hand_meets_the_attack_that_it_was_made_for(clash, seconds):
    clash.mat.again(clash.weak, sideways=True)
    clash.mat.hold(clash.defender, pushed(clash.defender))
    clash.mat.again(clash.strong, sideways=True)
    clash.mat.wait(seconds)
    assert clash.camera.told == []
    clash.mat.let_go_of(clash.defender)
    assert clash.made()[-2:] == ["p1 attack S4@p1.1", "late 1 p2 counter S2@p2.2"]
    assert outcome(clash) == ([("S4", 1)], [("S2", 2)], 10, True)
    clash.press("undo")
    assert (outcome(clash), clash.made()) == (([("S4", 1), ("S1", 3)], [("S2", 2)], 9, True), [])


def test_a_hand_that_only_rested_on_the_defender_counters_the_attack_that_is_open(clash):
    clash.mat.again(clash.weak, sideways=True)
    clash.mat.hold(clash.defender, clash.defender.pose)
    clash.mat.again(clash.strong, sideways=True)
    clash.mat.put(clash.defender, pushed(clash.defender))
    clash.mat.let_go_of(clash.defender)
    assert clash.made()[-2:] == ["p1 attack S4@p1.1", "p2 counter S2@p2.2"]


def test_a_counter_that_shows_after_the_next_payment_is_no_ability(clash):
    clash.mat.again(clash.weak, sideways=True)
    clash.mat.hold(clash.defender, pushed(clash.defender))
    clash.lay("p2", "S1", "pay")
    clash.mat.let_go_of(clash.defender)
    assert (outcome(clash), clash.state["turn"]) == (([("S4", 1)], [("S2", 2)], 10, False), 4)


def test_a_hidden_counter_whose_attack_was_settled_by_a_press_is_only_offered(clash):
    clash.mat.again(clash.weak, sideways=True)
    clash.mat.hold(clash.defender, pushed(clash.defender))
    clash.press("next")
    clash.mat.again(clash.strong, sideways=True)
    clash.mat.let_go_of(clash.defender)
    assert clash.made()[-1] == "p1 attack S4@p1.1"
    assert list(clash.told()) == ["Drone Lancer is pushed in zone 2 but isn't counted"]


def test_an_attack_under_a_hand_meets_the_counter_that_showed_first(clash):
    clash.mat.hold(clash.weak, clash.weak.pose._replace(angle=90))
    clash.mat.again(clash.defender, forward=30)
    clash.mat.wait(1)
    clash.mat.let_go_of(clash.weak)
    assert clash.made() == ["next", "p1 attack S1@p1.3", "p2 counter S2@p2.2"]


def test_a_card_under_a_hand_is_played_in_the_turn_in_which_it_was_laid(clash):
    card = Card("p1", clash.cards.find("S2"), 2)
    clash.mat.hold(card, clash.mat.pose("p1", "soldier", 4))
    clash.lay("p2", "S1", "pay")
    clash.mat.let_go_of(card)
    assert (clash.soldiers("p1")[-1], clash.state["turn"], clash.told()) == (("S2", 4), 4, {})


def test_lasting_glare_is_told_and_what_it_hid_is_made_in_its_turn(clash):
    clash.mat.glare(clash.defender.pose.code, 255, 16)
    assert list(clash.told()) == ["Glare hides the code of P2's card in zone 2; move the lamp"]
    clash.mat.glare((pose := clash.mat.pose("p1", "soldier", 4)).code, 255, 16)
    clash.mat.move(Card("p1", clash.cards.find("S2"), 2), pose)
    assert list(clash.told()) == ["Glare hides the code of P1's card in zone 4; move the lamp"]
    clash.lay("p2", "S1", "pay")
    clash.mat.glare((0, 0), 0)
    assert (clash.told(), clash.soldiers("p1")[-1], clash.state["turn"]) == ({}, ("S2", 4), 4)


def test_a_thing_on_a_code_is_told_but_an_arm_is_not(clash):
    arm = Arm(clash.strong.pose.point(11, 0), (160, 800), SKINS[1])
    face_down = clash.mat.picture(clash.weak).copy()
    for _ in range(60):
        clash.mat.frame(arms=[arm])
    assert clash.camera.told == []
    face_down[:] = 40
    for _ in range(40):
        clash.mat.frame([(face_down, Pose(*clash.weak.pose.point(25, 55), 0))])
    assert clash.camera.told == ["The code of P1's card in zone 3 can't be read"]


def lay_twin(match, card, across, turn):
    twin = Card(card.seat, card.face, card.copy)
    match.mat.move(twin, Pose(*card.pose.point(across, 3), card.pose.angle + turn))
    return twin


@pytest.mark.parametrize("ink_saving", [False, True])
def test_copies_with_one_code_that_are_paid_in_a_row_each_count(ink_saving):
    match = Match("new barrenia first=p1", filmed=SMALL._replace(ink_saving=ink_saving))
    mine, yours = (match.lay(seat, "S1", "pay", copy=1) for seat in ("p1", "p2"))
    match.mat.move(mine, Pose(*mine.pose.point(-4, 3), mine.pose.angle + 6))
    assert (match.state["turn"], match.told()) == (2, {})
    lay_twin(match, mine, 5, -8)
    lay_twin(match, yours, -5, 8)
    assert (match.state["turn"], match.state["p1"]["pay"], match.told()) == (4, 2, {})


def test_a_copy_on_a_squared_pile_is_offered_and_counts_once_the_next_card_needs_it():
    match = Match("new barrenia first=p1", filmed=SMALL)
    lower = match.lay("p1", "S2", "pay", copy=1)
    match.lay("p2", "S2", "pay", copy=1)
    top = Card("p1", match.cards.find("S1"), 1)
    match.mat.move(top, lower.pose)
    match.lay("p2", "S3", "pay", copy=1)
    lay_twin(match, top, 5, 7)
    assert match.state["turn"] == 4
    assert match.told() == {
        "A second Cinder Cog may be on the Pay Pile, and isn't counted": ["Count it: energize"]
    }
    match.lay("p1", "S6", "soldier", 1, copy=1)
    assert (match.state["turn"], match.soldiers("p1"), match.told()) == (5, [("S6", 1)], {})


def test_kaiju_items_with_one_code_may_be_piled():
    match = Match("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", filmed=SMALL)
    items = [match.lay(seat, "E1", "energy", 1, copy=1) for seat in ("p2", "p1")]
    second = lay_twin(match, items[0], 5, 7)
    match.mat.move(second, second.pose._replace(angle=second.pose.angle + 90))
    assert (match.state["turn"], match.state["p2"]["items"], match.told()) == (4, 2, {})


@pytest.mark.parametrize("wholly", [False, True])
def test_a_counter_that_is_over_before_its_attack_shows_is_not_lost(clash, wholly):
    clash.mat.hold(clash.strong, clash.strong.pose._replace(angle=90), wholly=wholly)
    clash.mat.again(clash.defender, forward=30)
    clash.mat.wait(2)
    clash.mat.lay(clash.defender, "grave")
    clash.mat.let_go_of(clash.strong)
    # Nothing shows that the Soldier was turned before the push, which may have been an idle one.
    if wholly:
        assert clash.told()["Drone Lancer was pushed in zone 2 but isn't counted"] == ["Count it: counter"]
        assert clash.made() == ["next", "p1 attack S4@p1.1"]
        clash.repair("Count it: counter")
    assert (outcome(clash), clash.told()) == (([("S4", 1), ("S1", 3)], [], 9, False), {})


def test_an_attack_that_was_wholly_hidden_is_offered_where_it_fits(clash):
    clash.mat.hold(clash.weak, clash.weak.pose._replace(angle=90), wholly=True)
    clash.lay("p2", "S1", "pay")
    clash.mat.let_go_of(clash.weak)
    assert [repairs[0] for repairs in clash.told().values()] == ["Count it earlier: attack"]
    assert clash.state["p2"]["life"] == 10
    clash.repair("Count it earlier: attack")
    assert (clash.state["turn"], clash.state["p2"]["life"], clash.told()) == (4, 9, {})


@pytest.fixture
def kaiju():
    """It is P2's turn, and each has one item."""
    match = Match("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", filmed=DIM)
    match.item = match.lay("p2", "E1", "energy", 1, copy=1)
    match.lay("p1", "E2", "energy", 2, copy=1)
    match.mat.wait(3)
    match.press("end")
    assert match.state["turn"] == 4
    return match


@pytest.mark.parametrize("wholly", [False, True])
def test_an_item_that_was_hidden_on_its_pile_begins_no_turn(kaiju, wholly):
    item = Card("p2", kaiju.cards.find("E1"), 2)
    kaiju.mat.hold(item, Pose(*kaiju.item.pose.point(2, 2), kaiju.item.pose.angle + 3.5), wholly=wholly)
    kaiju.lay("p1", "E1", "energy", 1, copy=1)
    kaiju.mat.let_go_of(item)
    assert (kaiju.state["turn"], kaiju.state["p2"]["items"], kaiju.told()) == (5, 2, {})


def test_an_item_that_is_drawn_from_under_its_pile_is_not_played_again(kaiju):
    kaiju.mat.move(Card("p2", kaiju.cards.find("E2"), 1), Pose(*kaiju.item.pose.point(8, 5), 180))
    kaiju.lay("p1", "E1", "energy", 1, copy=1)
    kaiju.made()
    kaiju.mat.lay(kaiju.item, "energy", 3)
    assert (kaiju.made(), kaiju.state["p2"]["items"]) == ([], 2)


def test_an_old_payment_that_is_brought_to_the_top_is_not_paid_again():
    match = Match("new barrenia first=p1", filmed=SMALL)
    first = match.lay("p1", "S4", "pay", copy=1)
    match.lay("p2", "S2", "pay", copy=1)
    match.mat.move(Card("p1", match.cards.find("S5"), 1), Pose(*first.pose.point(7, 5), 0))
    match.lay("p2", "S3", "pay", copy=1)
    match.mat.move(first, Pose(*first.pose.point(9, 2), 5))
    assert match.state["turn"] == 4


def test_a_copy_that_lies_exactly_on_the_last_is_offered_when_the_next_card_is_refused():
    match = Match("new barrenia first=p1", filmed=SMALL)
    first = match.lay("p1", "S4", "pay", copy=1)
    match.lay("p2", "S2", "pay", copy=1)
    match.mat.move(Card("p1", first.face, 1), first.pose)
    match.lay("p1", "S1", "soldier", 1, copy=1)
    assert [repairs[0] for repairs in match.told().values()] == ["P1 paid a second Reef Corsair"]
    match.repair("P1 paid a second Reef Corsair")
    assert (match.state["turn"], match.soldiers("p1"), match.told()) == (3, [("S1", 1)], {})


def test_squaring_copies_with_one_code_loses_none_of_them():
    match = Match("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", filmed=SMALL)
    first, _ = (match.lay(seat, "E1", "energy", 1, copy=1) for seat in ("p2", "p1"))
    match.mat.move(lay_twin(match, first, 6, 7), first.pose)
    assert (match.state["p2"]["items"], match.told()) == (2, {})


def test_an_attack_that_shows_after_its_turn_takes_its_counter_with_it(clash):
    clash.mat.hold(clash.strong, clash.strong.pose._replace(angle=90))
    clash.mat.again(clash.defender, forward=30)
    clash.mat.lay(clash.defender, "grave")
    clash.lay("p2", "S1", "pay")
    clash.mat.let_go_of(clash.strong)
    assert (clash.state["turn"], clash.soldiers("p2"), clash.state["p2"]["life"]) == (4, [], 9)


def test_a_payment_that_has_hardly_moved_counts_again_only_for_an_attack():
    match = Match("new barrenia first=p1", filmed=SMALL)
    first = match.lay("p1", "S4", "pay", copy=1)
    soldier = match.lay("p1", "S1", "soldier", 1, copy=1)
    match.lay("p2", "S2", "pay", copy=1)
    match.mat.move(Card("p1", first.face, 1), Pose(*first.pose.point(2, 0), first.pose.angle))
    assert match.told() == {}
    match.lay("p1", "S6", "soldier", 2, copy=1)
    assert match.state["turn"] == 2
    match.mat.again(soldier, sideways=True)
    assert (match.state["turn"], match.soldiers("p1"), match.state["open"]) == (
        3,
        [("S1", 1), ("S6", 2)],
        True,
    )


def test_an_arm_that_passed_long_ago_dates_no_card():
    match = Match("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", filmed=SMALL)
    first = match.lay("p2", "E1", "energy", 1, copy=2)
    match.press("end", "end")
    match.mat.reach("p2", first.pose.point(11, 0), 1)
    match.lay("p1", "E2", "energy", 2)
    match.mat.put(Card("p2", first.face, 3), first.pose._replace(x=first.pose.x + 0.5))
    match.mat.wait(1)
    assert (match.state["turn"], match.state["p2"]["items"]) == (6, 2)


def test_an_item_from_a_turn_that_a_press_has_ended_is_offered_for_that_turn(kaiju):
    item = Card("p2", kaiju.cards.find("E3"), 1)
    kaiju.mat.hold(item, kaiju.mat.pose("p2", "energy", 3))
    kaiju.press("end")
    kaiju.mat.let_go_of(item)
    assert kaiju.told() == {"Tanker is among the items but isn't counted": ["Count it in its own turn"]}
    kaiju.repair("Count it in its own turn")
    assert (kaiju.state["turn"], kaiju.state["p2"]["items"], kaiju.told()) == (5, 2, {})


def test_an_arm_that_passes_over_a_card_in_glare_does_not_lose_its_date(kaiju):
    pose = kaiju.mat.pose("p2", "energy", 3)
    kaiju.mat.glare(pose.code, 255, 16)
    kaiju.mat.move(Card("p2", kaiju.cards.find("E3"), 1), pose)
    kaiju.lay("p1", "E1", "energy", 1, copy=1)
    kaiju.mat.reach("p2", (pose.x, pose.y + 110), 1)
    kaiju.mat.wait(1)
    kaiju.mat.glare((0, 0), 0)
    assert (kaiju.told(), kaiju.state["turn"], kaiju.state["p2"]["items"]) == ({}, 5, 2)


@pytest.mark.parametrize("wholly", [False, True])
def test_a_payment_that_seemed_to_settle_the_last_blow_counts_once_the_counter_shows(clash, wholly):
    clash.press("p2 life -9")
    clash.mat.again(clash.weak, sideways=True)
    clash.mat.hold(clash.defender, pushed(clash.defender), wholly=wholly)
    clash.lay("p2", "S1", "pay")
    assert clash.state["winner"] == "p1"
    clash.mat.let_go_of(clash.defender)
    assert [clash.state[each] for each in ("winner", "turn", "stage")] == [None, 4, "play"]


def test_a_card_counts_at_once_when_an_arm_that_has_long_rested_beside_it_leaves(clash):
    card = Card("p1", clash.cards.find("S2"), 2)
    clash.mat.put(Card("p1", clash.cards.find("S6"), 2), clash.mat.pose("p1", "rear", 1))
    clash.mat.wait(1)
    clash.mat.hold(clash.strong, clash.strong.pose, wholly=True)
    clash.mat.wait(8)
    clash.mat.put(card, clash.mat.pose("p1", "soldier", 2, right=-12))
    clash.mat.let_go_of(clash.strong)
    assert clash.made() == ["p1 play S2~2@2"]


def test_a_counter_to_a_wholly_hidden_attack_is_still_offered_after_the_next_attack(clash):
    clash.mat.hold(clash.weak, clash.weak.pose._replace(angle=90), wholly=True)
    clash.mat.again(clash.defender, forward=30)
    clash.mat.again(clash.defender)
    clash.mat.let_go_of(clash.weak)
    clash.mat.again(clash.strong, sideways=True)
    assert [repairs[0] for repairs in clash.told().values()] == ["Count it earlier: counter"]
    clash.repair("Count it earlier: counter")
    assert outcome(clash) == ([("S4", 1)], [("S2", 2)], 10, True)


def test_an_attack_that_is_learned_and_used_while_a_hand_hides_its_energy_is_not_lost(kaiju):
    item = Card("p2", kaiju.cards.find("E3"), 1)
    kaiju.mat.hold(item, kaiju.mat.pose("p2", "energy", 3))
    stomp = kaiju.lay("p2", "A2", "attack", 1)
    kaiju.mat.again(stomp, forward=30)
    kaiju.mat.again(stomp)
    kaiju.made()
    kaiju.mat.let_go_of(item)
    assert kaiju.made()[-1] == "p2 use A2@p2.1"
