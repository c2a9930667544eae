"""What scans mean on the panel."""

from tests.panel.gallery import BARRENIA, EFFECTS, RUMBLE, TURN_3
from tests.support.rig import Rig


def test_an_unknown_card_pays_where_a_payment_is_due_and_is_harmless_elsewhere():
    rig = Rig(BARRENIA).scan("p2", "04AABBCC")
    assert "Unknown card" in rig.said
    assert (rig.scan("p1", "04AABBCC").state["stage"], rig.state["p1"]["pay"]) == ("play", 1)
    before = rig.state
    assert rig.scan("p1", 'end" # x').state == before


def test_kaiju_cards_set_up_a_match():
    rig = Rig().scan("p2", "K1").scan("p1", "Miremaw").pick("P2 goes first")
    assert (rig.state["p1"]["belly"], rig.state["p2"]["belly"], rig.state["active"]) == (16, 20, "p2")


def test_a_kaiju_card_does_not_abandon_a_running_match():
    assert Rig(*RUMBLE).scan("p1", "K3").scene.overlay.heading == "REFUSED: RULE K3"


def test_scanning_the_target_answers_a_question():
    rig = (
        Rig(BARRENIA, "p1 scan F1", "p1 play F2", "p1 play W1", sheets=EFFECTS)
        .scan("p1", "F3")
        .scan("p1", "W1")
    )
    assert [soldier["fury"] for soldier in rig.state["p1"]["soldiers"]] == [3000, 3000]


def test_a_reflex_asks_for_its_outcome():
    rig = Rig(*RUMBLE).scan("p1", "X1").pick("It works")
    assert (rig.state["open"], rig.state["p1"]["belly"], rig.state["p2"]["attacks"]) == (False, 20, [])


def test_a_shared_reader_infers_the_owner():
    rig = Rig(*TURN_3).scan("shared", "S4").scan("shared", "S2")
    assert (rig.state["p2"]["life"], rig.state["p2"]["soldiers"]) == (9, [])


def test_a_shared_reader_asks_only_when_both_are_possible():
    rig = Rig(*TURN_3[:3], "p1 scan S2", *TURN_3[3:]).scan("shared", "S4").scan("shared", "S2")
    assert rig.scene.overlay.labels == ("Bo", "Ada")
    assert rig.pick("Ada").state["p1"]["soldiers"][1]["rested"]


def test_a_shared_reader_takes_kaiju_in_seat_order():
    rig = Rig().scan("shared", "K1").scan("shared", "K2").press("next")
    assert (rig.state["p1"]["belly"], rig.state["p2"]["belly"]) == (20, 16)


def test_each_meaning_has_its_own_cue():
    rig, cues = Rig(BARRENIA), []
    rig.controls.cue.watch(lambda: cues.append(rig.controls.cue.value))
    rig.scan("p1", "S1").scan("p1", "S2").scan("p1", "S5").press("p1_minus end end").scan("p1", "S1")
    rig.press("next").scan("p1", "S2").press("undo")
    assert cues == ["paid", "played", "refused", "paid", "attack"]
