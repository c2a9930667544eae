"""What the players are told: refusals, hints, arithmetic and the mark of a forced command."""

import pytest

from tests.games.table import barrenia, kaiju, row, soldier


def test_a_refusal_says_what_is_wrong_and_which_rule_says_so():
    refusal = barrenia(Tyrant=soldier(cost=6)).refusal("p1 play Tyrant")
    assert (str(refusal), refusal.can_insist) == ("Tyrant costs 6; you have 4 Energy (B7)", True)


@pytest.mark.parametrize(
    ("start", "script", "hint"),
    [
        (barrenia, "p2 scan Cog", "Forgot NEXT, or END?"),
        (kaiju, "p2 scan Oil", "Forgot END?"),
        (kaiju, "p2 scan Dodge", "Was it scanned?"),
    ],
)
def test_a_refused_scan_hints_at_what_was_forgotten(start, script, hint):
    assert start().refusal(script).reason.endswith(hint)


def test_a_forced_command_is_marked_with_the_rule_that_objected():
    match = barrenia(Tyrant=soldier(cost=6)).do("force p1 play Tyrant")
    assert [event.what for event in match.events if event.kind == "forced"] == ["B7"]
    assert str(match.command) == "force p1 play Tyrant"


def test_a_payment_that_nobody_recorded_brings_a_reminder():
    assert "enter its Energy" in barrenia().do("end; next; next; next").log[0]


def test_the_hand_limit_brings_a_reminder():
    assert "P1 discards 2 cards, down to 99." in barrenia().do("p1 hand +81; end").log


def test_an_open_attack_shows_its_arithmetic():
    match = kaiju(Me=row("kaiju", brute=2), You=row("kaiju", tough=1)).do("next; p1 use ? damage=3")
    assert (match.view.attack.arithmetic, match.view.attack.damage, match["p2.belly"]) == (
        "3+2−1 = 4",
        4,
        "20",
    )
