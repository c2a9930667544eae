"""What the buttons mean in play."""

from companion.panel.controls.box import Box
from companion.panel.screens.scene import Choice, Join, Objection
from tests.panel.gallery import BARRENIA, EFFECTS, KAIJU, RUMBLE, TURN_3
from tests.support.rig import Rig


def numbers(rig, seat="p1"):
    player = rig.state[seat]
    return player.get("life", player.get("belly")), player["energy"]


def test_undo_takes_back_a_whole_burst_and_redo_restores_it():
    rig = Rig(BARRENIA).press("p1_minus p1_minus").wait(2).press("p1_minus p1_minus p1_minus")
    assert (numbers(rig), rig.table.now.value.seq) == ((5, 4), 6)
    assert numbers(rig.press("undo")) == (8, 4)
    assert "UNDONE" in rig.said
    assert numbers(rig.press("alt+undo")) == (5, 4)


def test_a_burst_keeps_its_meaning_when_alt_is_let_go():
    rig = Rig(BARRENIA).press("alt+p1_plus p1_plus p1_plus p2_minus")
    assert (numbers(rig), numbers(rig, "p2")) == ((10, 7), (9, 4))
    assert numbers(rig.wait(2).press("p1_plus")) == (11, 7)


def test_alt_turns_a_life_burst_into_energy():
    assert numbers(Rig(BARRENIA).press("p1_minus alt+p1_minus")) == (9, 3)


def test_an_energy_pair_needs_no_alt_and_leaves_the_life_pair_alone():
    assert numbers(Rig(BARRENIA).press("p1_energy_plus p1_minus p1_energy_plus")) == (9, 6)


def test_the_meanings_can_be_swapped_in_energize_and_play():
    rig = Rig(BARRENIA, swap_energy=True)
    assert numbers(rig.press("p1_minus")) == (9, 4)
    assert numbers(rig.press("next p1_plus alt+p1_minus")) == (8, 5)


def test_the_defenders_presses_settle_an_attack_and_are_absorbed_up_to_its_damage():
    rig = Rig(*RUMBLE)
    assert [numbers(rig.wait(2).press("p1_minus"))[0] for _ in range(3)] == [18, 18, 17]
    assert not rig.state["open"]


def test_a_press_is_not_absorbed_by_an_attack_that_does_nothing():
    rig = Rig(KAIJU, "declare rumble", "p1 weapon 0").press("p2_minus")
    assert (rig.state["open"], numbers(rig, "p2")[0]) == (False, 15)


def test_the_attackers_presses_leave_the_attack_open():
    rig = Rig(*RUMBLE).press("p2_minus")
    assert (rig.state["open"], numbers(rig, "p2")[0]) == (True, 15)


def test_a_refusal_names_its_rule_and_can_be_insisted_on_after_it_fades():
    rig = Rig(BARRENIA, "next", "p1 energize S1").scan("p1", "S5")
    assert rig.scene.overlay == Objection("REFUSED: RULE B7", "Dune Tyrant costs 6; you have 5 Energy.", True)
    assert rig.wait(10).scene.overlay is None
    assert rig.press("alt+next").state["p1"]["soldiers"][0]["card"] == "S5"
    assert "nothing to insist on" in rig.press("end alt+next").said


def test_alt_end_bookmarks_and_does_not_end_the_turn():
    rig = Rig(BARRENIA).press("alt+end")
    assert (rig.state["turn"], rig.said[:10]) == (1, "BOOKMARKED")


def test_end_announces_what_happened_on_the_way():
    rig = Rig("new barrenia first=p1 linger_counts_first_turn=yes", "p1 scan S1", "p1 play R2").press("end")
    assert rig.said.startswith("Wax Rampart expires. Draw 2.")


def test_a_rematch_is_two_presses():
    rig = Rig(BARRENIA, "p2 concede").press("alt next")
    assert (rig.state["winner"], rig.state["p2"]["name"]) == (None, "Bo")


def test_a_phone_closes_a_menu_that_is_out_of_date():
    rig = Rig(*TURN_3).press("alt")
    rig.table.submit("p2 life -1")
    assert isinstance(rig.scene.overlay, Choice)
    seq = rig.table.submit("end").seq
    assert rig.scene.overlay.heading == "MENU CLOSED"
    assert rig.press("next").table.now.value.seq == seq, "that press was meant for the menu"
    assert rig.scene.overlay is None


def test_counting_damage_down_goes_on_after_the_attacker_has_pressed_end():
    rig = Rig("new kaiju first=p1 p1.kaiju=20/0/0/0 p2.kaiju=20/0/0/0", "declare rumble", "p1 use ? damage=3")
    assert rig.press("p2_minus end p2_minus p2_minus").state["p2"]["belly"] == 17


def test_a_question_is_answered_on_the_buttons_or_cancelled():
    rig = Rig(BARRENIA, "p1 scan F1", "p1 play F2", "p1 play W1", sheets=EFFECTS).scan("p1", "F3")
    assert isinstance(rig.scene.overlay, Choice)
    assert rig.press("undo").state["p1"]["hand"] == 4
    rig.scan("p1", "F3").press("p2_plus next")
    assert [soldier["fury"] for soldier in rig.state["p1"]["soldiers"]] == [3000, 3000]


def test_any_card_or_count_can_be_changed_by_hand():
    rig = Rig(*TURN_3).press("alt").pick("Change by hand").pick("Drone Lancer, Bo zone 1")
    assert rig.pick("Change Fury").dial(-1000).state["p2"]["soldiers"][0]["fury"] == 1000
    rig.press("alt").pick("Change by hand").pick("Bo's counts").pick("Deck +/−").dial(-3)
    assert rig.state["p2"]["deck"] == 30


def test_the_join_code_is_on_the_menu_and_closing_it_steps_nothing():
    rig = Rig(BARRENIA).press("alt").pick("Join code")
    assert isinstance(rig.scene.overlay, Join)
    assert (rig.press("next").scene.overlay, rig.state["stage"]) == (None, "draw")


def test_shutting_down_is_confirmed_first_and_a_failure_is_shown():
    asked = []
    rig = Rig(BARRENIA, box=Box(shut_down=lambda: asked.append(True) or "Not allowed."))
    rig.press("alt").pick("Shut down").press("next")
    assert not asked
    rig.press("alt").pick("Shut down").pick("Yes, shut down")
    assert (asked, rig.scene.overlay.text) == ([True], "Not allowed.")
    assert "Shut down" not in Rig(BARRENIA).press("alt").scene.overlay.labels
