"""A scan never guesses between unlike copies, and says where it put a card."""

import pytest

from companion.library.codes import printed_code
from tests.support.rig import Rig

NEW = "new barrenia first=p1"
# Cliff Sparrows have 2000 Fury, and the Crag Heron 4000.
SPARROW, HERON = "EX-B01", "EX-B05"
TWINS = (NEW, f"p1 place {HERON}", *[f"p2 place {SPARROW}"] * 2, "end", "end", "p1 scan EX-B08")
STRONGER = f"p2 boost {SPARROW}@2 fury +3000"
ATTACKED = (*TWINS, "next", f"p1 scan {HERON}")


def soldiers(rig, seat="p2"):
    return [(each["zone"], each["fury"]) for each in rig.state[seat]["soldiers"]]


def test_a_counter_by_unlike_copies_asks_which():
    rig = Rig(*ATTACKED, STRONGER).scan("p2", SPARROW)
    assert rig.state["question"]["options"] == [f"{SPARROW}@p2.1", f"{SPARROW}@p2.2"]
    assert rig.scene.overlay.labels == ("Zone 1: 2000", "Zone 2: 5000")
    rig.pick("Zone 2: 5000")
    assert (soldiers(rig), soldiers(rig, "p1"), rig.state["p1"]["life"]) == ([(1, 2000), (2, 5000)], [], 9)


def test_a_typed_scan_takes_the_lowest_zone():
    assert soldiers(Rig(*ATTACKED, STRONGER, f"p2 scan {SPARROW}")) == [(2, 5000)]


def test_like_copies_cost_no_question_and_the_other_is_one_chord_away():
    rig = Rig(*ATTACKED).scan("p2", SPARROW)
    assert (soldiers(rig), rig.state["question"]) == ([(2, 2000)], None)
    assert "from zone 1" in rig.told
    assert soldiers(rig.press("alt+next")) == [(1, 2000)]


def test_a_copy_that_cannot_fight_is_not_asked_about():
    rig = Rig(*ATTACKED, STRONGER, f"p2 rest {SPARROW}@1").scan("p2", SPARROW)
    assert (rig.state["question"], rig.state["p1"]["life"]) == (None, 9)


@pytest.mark.parametrize(
    ("difference", "label"),
    [
        (f"p2 tag {SPARROW}@2 +1", "Zone 2: 1 tag"),
        (f"force p2 attach EX-H12 on {SPARROW}@2", "Zone 2: 3000 Vessel"),
        (f"p2 boost {SPARROW}@2 damage +1", "Zone 2: +1 damage"),
    ],
)
def test_any_difference_asks_and_is_named(difference, label):
    assert Rig(*ATTACKED, difference).scan("p2", SPARROW).scene.overlay.labels[1] == label


def test_equal_fury_that_lasts_differently_asks():
    boosts = (f"p2 boost {SPARROW}@1 fury +500", f"p2 boost {SPARROW}@2 fury +500 lasts=turn")
    assert Rig(*ATTACKED, *boosts).scan("p2", SPARROW).scene.overlay.labels[1] == "Zone 2: +500 this turn"


def test_a_column_that_an_ability_reads_is_a_difference():
    mates = (
        NEW,
        *["p1 place EX-A06"] * 2,
        "p1 place EX-A01",
        "p1 store EX-A01",
        "p1 move EX-A01 2",
        "end",
        "end",
    )
    rig = Rig(*mates, "p1 scan EX-A08", "next").scan("p1", "EX-A06")
    assert rig.scene.overlay.labels == ("Zone 1", "Zone 2: with Deckhand Crab")


def test_an_attack_by_unlike_copies_asks_after_the_last_attack_has_landed():
    rig = Rig(*TWINS, STRONGER, "p2 place EX-B02", "end", "p2 scan EX-B08", "next", "p2 scan EX-B02")
    assert rig.scan("p2", SPARROW).state["p1"]["life"] == 9
    assert [each["rested"] for each in rig.pick("Zone 2: 5000").state["p2"]["soldiers"]] == [
        False,
        True,
        True,
    ]


def test_numbered_copies_need_no_question():
    one, two = (printed_code("barrenia", SPARROW, copy) for copy in (1, 2))
    placed = (NEW, f"p1 place {HERON}", f"p2 place {one}", f"p2 place {two}", STRONGER, "end", "end")
    rig = Rig(*placed, "p1 scan EX-B08", "next", f"p1 scan {HERON}").scan("p2", two)
    assert rig.state["p1"]["life"] == 9


def test_a_scanned_target_asks_among_its_unlike_copies_alone():
    rig = Rig(*TWINS, STRONGER, "p2 place EX-B02").scan("p1", "EX-A11")
    assert len(rig.scene.overlay.labels) == 3
    assert rig.scan("p1", SPARROW).scene.overlay.labels == ("Zone 1: 2000", "Zone 2: 5000")
    assert soldiers(rig.pick("Zone 2: 5000")) == [(1, 2000), (3, 1000)]


def test_a_scanned_target_with_like_copies_is_the_answer():
    assert soldiers(Rig(*TWINS).scan("p1", "EX-A11").scan("p2", SPARROW)) == [(2, 2000)]


def test_a_scan_of_a_card_with_an_ability_to_use_asks_what_and_which():
    turtles = (NEW, *["p1 place EX-A05"] * 2, "p1 boost EX-A05@2 fury +500", "p1 scan EX-A08")
    rig = Rig(*turtles).scan("p1", "EX-A05").pick("Activate it").pick("Zone 2: 2500")
    assert rig.state["p1"]["rears"] == [{"card": "EX-A05", "zone": 2}]
    assert len(Rig(*turtles, "p1 scan EX-A05").state["p1"]["soldiers"]) == 3, "typed, it is a play"


def test_unlike_attacks_in_kaiju_ask_which():
    learned = (
        "new kaiju first=p1 p1.deck=Tarback p2.deck=Moonveil",
        "p1 items +3",
        "next",
        "p1 learn EX-K05",
    )
    again = ("next", "p1 use EX-K05", "end", "end", "next", "p1 learn EX-K05", "p1 boost EX-K05@2 damage +3")
    rig = Rig(*learned, *again).scan("p1", "EX-K05").pick("Copy 2: +3 damage").press("next")
    assert rig.state["p2"]["belly"] == 33 - 3 + 1 - 6


def test_scanning_a_kaiju_uses_its_ability():
    rig = Rig("new kaiju first=p1 p1.deck=Tarback p2.deck=Moonveil", "p1 items +1").scan("p1", "EX-T01")
    assert (rig.state["p1"]["hand"], rig.state["p1"]["energy"]) == (7, 0)


def test_a_play_says_its_zone_and_the_chord_goes_round_the_others():
    rig = Rig(NEW, "p1 place EX-A01@2", "p1 scan EX-A08").scan("p1", "EX-A04")
    assert "to zone 1" in rig.told
    assert "ALT+NEXT: Zone 3 instead." in rig.told
    zones = [
        next(each["zone"] for each in rig.press("alt+next").state["p1"]["soldiers"] if each["fury"] == 2500)
        for _ in range(3)
    ]
    assert (zones, rig.state["p1"]["energy"]) == ([3, 4, 1], 7)


def test_another_zone_is_played_to_and_not_moved_to():
    rig = Rig(NEW, "p1 scan EX-A08").scan("p1", "EX-A03").press("alt").pick("Zone 3 instead")
    assert (rig.state["p1"]["rears"], rig.state["p1"]["hand"]) == ([{"card": "EX-A03", "zone": 3}], 6)


def test_the_vessel_says_its_holder_and_offers_the_others():
    rig = Rig(NEW, f"p1 place {HERON}", *[f"p1 place {SPARROW}"] * 2, "p1 scan EX-B08").scan("p1", "EX-B13")
    assert "VESSEL under Cliff Sparrow, zone 3" in rig.told
    assert [each["vessel"] for each in rig.press("alt+next").state["p1"]["soldiers"]] == [True, False, False]


def test_no_menu_has_two_lines_alike():
    twins = [f"p1 place {card}" for card in ("EX-A05", "EX-A05", "EX-H08", "EX-H08", "EX-F03")]
    rig = Rig(NEW, *twins, "p1 scan EX-A08", "p1 play EX-F03@3", "p1 store EX-A05@1", "p2 place EX-A05")
    menu = rig.press("alt").scene.overlay.labels
    cards = rig.pick("Change by hand").scene.overlay.labels
    assert (len(set(menu)), len(set(cards))) == (len(menu), len(cards))
    assert {"Activate Live Wire, rear 2", "Vessel on Dormouse Twins, zone 3b"} <= set(menu)


def test_another_zone_is_on_offer_after_a_question_too():
    rig = Rig(NEW, "p1 place EX-A05", "p1 scan EX-A08").scan("p1", "EX-A05").pick("Play another copy")
    assert soldiers(rig.press("alt+next"), "p1") == [(1, 2000), (3, 2000)]
