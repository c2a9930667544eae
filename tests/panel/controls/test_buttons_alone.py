"""Whole games with no card list, no reader and no phone."""

from tests.support.rig import Rig


def test_barrenia():
    rig = (
        Rig()
        .press("next")
        .pick("Barrenia")
        .pick("Pick decks or sizes…")
        .pick("Enter its size")
        .dial(45)
        .pick("Enter its size")
        .dial(40)
        .pick("P1 goes first")
    )
    rig.press("alt+p1_plus p1_plus p1_plus")
    assert (rig.state["p1"]["energy"], rig.state["p1"]["deck"]) == (7, 38)
    rig.press("end end alt").pick("Clash, unscanned").dial(3000).dial(3500)
    assert (rig.state["stage"], rig.state["p1"]["life"], rig.state["p2"]["life"]) == ("clash", 9, 10)
    rig.press("alt").pick("Attack, unscanned").press("p2_minus")
    assert (rig.state["open"], rig.state["p2"]["life"]) == (False, 9)
    rig.press("end " + "p1_minus " * 9)
    assert rig.state["winner"] == "p2"


def test_kaiju():
    rig = Rig().press("next").pick("Kaiju")
    for stats in ((12, 1, 1, 2), (9, 2, 1, 0)):
        rig.pick("Enter its stats")
        for stat in stats:
            rig.dial(stat)
    rig.pick("P1 goes first").press("end alt").pick("Energy item").press("alt").pick(
        "Attack, unscanned"
    ).dial(4).dial(1)
    assert rig.state["p2"]["energy"] == 0
    assert "4−1 = 3" in rig.said
    rig.press("end")
    assert rig.state["p1"]["belly"] == 12 - 3 + 1

    rig.press("alt").pick("Attack, unscanned").dial(5).dial(0).press("end")
    assert rig.state["p2"]["belly"] == 9 - (5 + 2 - 1) + 2
    rig.press("alt").pick("Energy item").press("alt").pick("Weapon")
    assert rig.scene.overlay.value == 2
    rig.press("next end alt").pick("Attack, unscanned")
    assert rig.scene.overlay.value == 5, "the last damage that this seat entered"
    rig.press("next").dial(0).press("alt").pick("Reflex, unscanned").pick("It works").press("end")
    assert rig.state["p2"]["belly"] == 7

    rig.press("alt").pick("Correct energy items").dial(5)
    rig.press("alt").pick("Change by hand").pick("P2's counts").pick("Deck +/−").dial(-40).press("end")
    assert (rig.state["winner"], rig.state["stage"]) == ("p1", "plot"), "seven items on an empty deck"


def test_undo_steps_back_through_a_menu():
    rig = Rig().press("next").pick("Kaiju").pick("Enter its stats").dial(18).press("undo")
    assert rig.scene.overlay.title == "P1's Belly"
    assert rig.press("undo undo").scene.overlay.title == "New match"
    assert rig.press("undo").scene.overlay.hint == "NEXT: play"
