"""Kaiju's effect sentences, played through. Card X bears the sentence under test."""

import pytest

from tests.games.table import KAIJU, Match, catalog, kaiju, named, row

STRIKE = "p1 learn X; next; p1 use X"
BITE = "p1 learn Bite; next; p1 use Bite"
BITTEN = "end; p2 scan Bite; p2 scan Bite"
TOUGH = "p2 boost You tough +2"

ON_CARDS = [
    (
        row("attack", "Always: own Oil attacks deal +1 damage", use="Oil"),
        f"p1 play Oil; {STRIKE}; p1 use ? damage=3; next",
        "p2.belly=13",
    ),
    (
        row("attack", "When this hits: gain 2 belly"),
        f"p1 belly -5; {STRIKE}; next",
        "p1.belly=17 p2.belly=17",
    ),
    (row("attack", "When this hits: gain 2 belly"), f"p1 belly -1; {STRIKE}; next", "p1.belly=20"),
    (
        row("attack", "When this hits: gain 2 belly", damage=2),
        f"p1 belly -5; {TOUGH}; {STRIKE}; next",
        "p1.belly=15",
    ),
    (
        row("attack", "When this hits: gain 2 belly"),
        f"p1 belly -5; {STRIKE}; p2 reflex Dodge success",
        "p1.belly=15",
    ),
    (row("attack", "Always: this ignores tough"), f"{TOUGH}; {STRIKE}; next", "p2.belly=17"),
    (
        row("attack", "Always: this ignores tough"),
        f"{TOUGH}; {STRIKE}; p1 use ? damage=3; next",
        "p2.belly=16",
    ),
    (
        row("attack", "Always: if the opponent has 10 or more belly, this deals +2 damage"),
        f"{STRIKE}; next",
        "p2.belly=15",
    ),
    (
        row("attack", "Always: this deals +1 damage for each own Nuclear item"),
        f"p1 play Rod; {STRIKE}; next",
        "p2.belly=16",
    ),
    (row("attack", "Always: this cannot be cancelled"), f"{STRIKE}; p2 reflex Dodge success", "K12"),
    (row("attack", "When this attacks: this gets +2 brute this turn"), f"{STRIKE}; next", "p2.belly=15"),
    (
        row("attack", "When this is cancelled: deal 1 damage"),
        f"{STRIKE}; p2 reflex Dodge success",
        "p2.belly=19 p1.attacks=",
    ),
    (row("attack", "When this hits: return this to hand"), f"{STRIKE}; next", "p1.attacks= p1.hand=7"),
    (
        row("attack", "When this hits: destroy chosen enemy item"),
        f"force p2 play Oil; {STRIKE}; next",
        "p2.items=0 p2.energy=0 p2.dump=1",
    ),
    (
        row("attack", "When played: draw 1 card", "At your churn: deal 1 damage"),
        f"{STRIKE}; end; end",
        "p1.hand=7 p2.belly=16",
    ),
    (row("attack", "When this hits: gain 5 energy", use=1), f"p1 play Oil; {STRIKE}; next", "p1.energy=1"),
    (
        row("ally", "When this hits: draw 2 cards", "Always: this ignores tough"),
        f"{TOUGH}; next; p1 use X; next",
        "p1.hand=8 p2.belly=17",
    ),
    (
        row("ally", "When played: the opponent gets -2 tough this turn"),
        f"{TOUGH}; next; p1 use X; next",
        "p2.belly=17",
    ),
    (
        row("reflex", "When this blocks: deal 2 damage"),
        f"{BITE}; p2 reflex X success",
        "p1.belly=18 p2.belly=20",
    ),
    (row("reflex", "When played: you get +2 tough this turn"), f"{BITE}; p2 reflex X fail", "p2.belly=19"),
    (
        row("energy", "When played: gain 1 belly", "Always: you get +1 brute"),
        f"p1 belly -5; p1 play X; {BITE}; next",
        "p1.belly=16 p2.belly=16",
    ),
    (
        row("energy", "Activate: sacrifice this; deal 2 damage"),
        "p1 play X; p1 activate X",
        "p1.items=0 p1.energy=0 p2.belly=18",
    ),
]

ON_KAIJU = [
    (
        row("kaiju", "Always: if you have 5 or less belly, you get +2 brute"),
        f"p1 belly -14; {BITE}; next",
        "p2.belly=17",
    ),
    (
        row("kaiju", "Always: if you have 5 or less belly, you get +2 brute"),
        f"{BITE}; p1 belly -15; next",
        "p2.belly=15",
    ),
    (row("kaiju", "At your churn: deal 1 damage", brute=4), f"{TOUGH}; end; end", "p2.belly=17"),
    (
        row("kaiju", "At your churn: if you have 11 or more belly, draw 1 card", grit=1),
        "p1 belly -10; end; end",
        "p1.hand=10",
    ),
    (row("kaiju", "At your plot: gain 1 belly"), "p1 belly -5; end; end; declare rumble", "p1.belly=15"),
    (
        row("kaiju", "Always: you get +1 grit for each own item"),
        "p1 belly -5; p1 play Oil; p1 items +2; end; end",
        "p1.belly=18",
    ),
    (
        row("kaiju", "Always: this ignores tough"),
        f"{TOUGH}; p1 items +4; next; p1 weapon 4; next",
        "p2.belly=18",
    ),
    (row("kaiju", "Always: own attacks deal +1 damage"), "next; p1 use ? damage=3; next", "p2.belly=16"),
    (row("kaiju", "When this hits: draw 1 card"), f"{BITE}; next", "p1.hand=7"),
    (row("kaiju", "When you take damage: deal 1 damage"), f"{BITTEN}; next", "p1.belly=17 p2.belly=19"),
    (
        row("kaiju", "When an enemy kaiju attacks: it gets -2 brute this turn"),
        f"p2 boost You brute +3; {BITTEN}; next",
        "p1.belly=16",
    ),
    (row("kaiju", "When an enemy attack hits: dump it"), f"{BITTEN}; next", "p1.belly=17 p2.attacks="),
    (
        row("kaiju", "Activate for 1 energy: deal 1 damage"),
        "p1 play Oil; p1 activate Me",
        "p1.energy=0 p2.belly=19",
    ),
    (row("kaiju", "Activate: deal 1 damage"), "p1 activate Me; next; p1 activate Me", "K7"),
    (row("kaiju", "Activate: deal 1 damage"), "end; end; p1 activate Me", "K3"),
    (
        row("kaiju", "Activate: destroy chosen enemy attack"),
        "force p1 activate Me on You",
        "p2.belly=20 p2.dump=0",
    ),
]


@pytest.mark.parametrize(("card", "script", "wanted"), named(ON_CARDS))
def test_a_card_does_what_it_says(card, script, wanted):
    assert kaiju(X=card).outcome(script, wanted) == wanted


@pytest.mark.parametrize(("card", "script", "wanted"), named(ON_KAIJU))
def test_a_kaiju_does_what_it_says(card, script, wanted):
    assert kaiju(Me=card).outcome(script, wanted) == wanted


def test_an_ability_cannot_spend_what_an_owed_attack_needs():
    match = kaiju(Me=row("kaiju", "Activate for 1 energy: deal 1 damage"), X=row("attack", use=1))
    assert match.outcome("p1 play Oil; p1 learn X; p1 activate Me", "K8") == "K8"


def test_a_match_that_ends_as_the_kaiju_arrive_has_a_phase():
    cards = catalog(KAIJU, {"X": row("kaiju", "When played: deal 20 damage")})
    match = Match(KAIJU, cards, "first=p2 p1.kaiju=X p2.kaiju=X")
    assert (match["winner"], match.view.stage) == ("p2", "churn")


def test_an_unscanned_kaiju_can_be_chosen():
    cards = catalog(KAIJU, {"X": row("kaiju", "When played: chosen kaiju gets +2 tough")})
    match = Match(KAIJU, cards, "first=p1 p1.kaiju=X p2.kaiju=20/0/1/0").do("p1 choose ?@p2.1")
    assert "Tough 3" in match.view.seats["p2"].about


@pytest.mark.parametrize(
    ("chance", "luck", "result"),
    [
        ("", 0.49, "success"),
        ("", 0.5, "fail"),
        ("1 in 3", 0.33, "success"),
        ("1 in 3", 0.34, "fail"),
        ("0%", 0, "fail"),
        ("100%", 0.999, "success"),
    ],
)
@pytest.mark.parametrize(
    ("script", "recorded"), [("p2 reflex X roll", "p2 reflex X"), ("p2 scan X; p2 choose roll", "p2 choose")]
)
def test_a_reflex_rolls_its_printed_chance_and_is_recorded_as_its_result(
    chance, luck, result, script, recorded
):
    match = kaiju(X=row("reflex", chance=chance)).do(BITE).do(script, luck)
    assert str(match.command) == f"{recorded} {result}"
    assert match["p2.belly"] == ("20" if result == "success" else "17")
