"""A repair gives the state that the right scans would have given. `1:X` is X on P1's reader."""

from dataclasses import replace

import pytest

from companion.games.engine.refusal import Refusal
from companion.inputs import offers
from companion.match.notation import parse_stored
from tests.simulation.touches import table_of
from tests.support.rig import Rig

BARRENIA = 'new barrenia first=p1 p1.deck="Bridstrom Coalition" p2.deck="Flowuna Republic"'
KAIJU = "new kaiju first=p1 p1.deck=Tarback p2.deck=Moonveil"
# P1: Cliff Sparrow (2000) with the Vessel (+1000; its curse costs 2 Life), and Crag Heron (4000).
# P2: Bramble Boar (4000).
OPENING = "1:B08 1:B01 1:B13 1:B05 end 2:F08 2:F05 end"


def play(rig, touches):
    for touch in touches.split():
        seat, colon, card = touch.partition(":")
        rig.scan(f"p{seat}", f"EX-{card}") if colon else rig.press(touch)
    return rig


def paper(rig):
    return table_of(rig.table.now.value)


def first_offer(rig):
    label = rig.press("alt").scene.overlay.labels[0]
    rig.press("alt")
    return label


# The touch in brackets is forgotten. Then comes the repair.
SLIPS = {
    "the attacker, picked": (f"{OPENING} 1:B08 next [1:B01] 2:F05", "alt next next"),
    "the attacker, scanned": (f"{OPENING} 1:B08 next [1:B01] 2:F05", "alt next 1:B01"),
    "the attacker, scanned at the menu": (f"{OPENING} 1:B08 next [1:B01] 2:F05", "alt 1:B01 next"),
    "a second attacker": (f"{OPENING} 1:B08 next 1:B05 [1:B01] 2:F05", "alt next next"),
    "an attacker whose damage is taken": (f"{OPENING} 1:B08 next [1:B05] next", "alt next 1:B05"),
    "a Soldier that counters": ("1:B08 1:B01 end 2:F08 [2:F05] end 1:B08 next 1:B01 2:F05", "alt next"),
    "a Soldier that attacks": ("1:B08 [1:B05] end 2:F08 end 1:B01 next 1:B05", "alt next"),
    "a Soldier that drew a card": ("1:B08 1:B05 end 2:F08 [2:F04] end 1:B08 next 1:B05 2:F04", "alt next"),
    "NEXT": (f"{OPENING} 1:B08 [next] 1:B05", "alt next"),
    "NEXT, and the defender counters": (f"{OPENING} 1:B08 [next] 1:B01 2:F05", "alt next"),
    "NEXT, and the counter loses": ("1:B08 1:B05 end 2:F08 2:F01 end 1:B08 [next] 1:B05 2:F01", "alt next"),
    "NEXT, and two attacks": (f"{OPENING} 1:B08 [next] 1:B05 1:B01 2:F05", "alt next"),
    "NEXT, and a Fast card": (f"{OPENING} 1:B08 [next] 1:B05 2:F12", "alt next"),
    "the payment": (f"{OPENING} [1:B08] 1:B05", "alt next 1:B08"),
    "the payment, noticed a play later": (f"{OPENING} [1:B08] 1:B01 1:B04", "alt next 1:B08"),
    "a payment with an effect": (f"{OPENING} [1:B02] 1:B05", "alt next 1:B02"),
    "the payment, noticed as the play attacks": (f"{OPENING} [1:B08] 1:B04 next 1:B04", "alt next 1:B08"),
    "END": (f"{OPENING} 1:B08 [end] 2:F08", "alt next"),
    "END after an attack": (f"{OPENING} 1:B08 next 1:B05 next [end] 2:F08", "alt next"),
    "a counter": (f"{OPENING} 1:B08 next 1:B01 [2:F05] 1:B05", "alt 2:F05 next"),
    "a Fast card": (f"{OPENING} 1:B08 next 1:B05 [2:F12] 2:F05", "alt 2:F12 next next"),
    "a counter after a Fast card": (
        f"{OPENING} 1:B08 next 1:B05 2:F12 p1_plus next [2:F05] end",
        "alt 2:F05 next",
    ),
    "detaching": (f"{OPENING} [1:B13] 1:B08 1:B13", "alt next"),
    "an energy item": ("K end [2:K04] 2:K05", "alt next next"),
    "an energy item, turns ago": ("K end [2:K04] end 1:K03 end 2:K04 2:K06", "alt next next"),
    "learning": ("K end 2:K04 [2:K05] 2:K05", "alt next"),
    "using": ("K end 2:K04 2:K05 [2:K05] end", "alt next"),
    "an attack that meets a Reflex": ("K end 2:K04 2:K05 [2:K05] 1:K07", "alt next next"),
    "END in Kaiju": ("K end 2:K04 [end] 1:K03", "alt next"),
    "an answer": ("K end 2:K04 2:K05 2:K05 1:K07 [next] end", "alt next next"),
}


def started(touches):
    kaiju = touches.startswith("K ")
    return play(Rig(KAIJU if kaiju else BARRENIA), touches.removeprefix("K "))


def slipped(touches):
    return started(" ".join(touch for touch in touches.split() if touch[0] != "["))


@pytest.mark.parametrize(("touches", "repair"), SLIPS.values(), ids=SLIPS)
def test_the_first_offer_gives_what_the_right_touches_would_have(touches, repair):
    wanted, rig = (
        started(touches.replace("[", "").replace("]", "").replace("2:F12 2", "2:F12 next 2")),
        slipped(touches),
    )
    assert paper(rig) != paper(wanted)
    assert paper(play(rig, repair)) == paper(wanted)


@pytest.mark.parametrize("slip", ["a Soldier that counters", "NEXT, and two attacks", "the payment", "END"])
def test_one_undo_takes_a_repair_back_and_redo_makes_it_again(slip):
    touches, repair = SLIPS[slip]
    rig = slipped(touches)
    before = paper(rig), [move.command for move in rig.table.now.value.moves]
    play(rig, f"{repair} undo")
    assert (paper(rig), [move.command for move in rig.table.now.value.moves]) == before
    assert paper(rig.press("alt+undo")) == paper(play(slipped(touches), repair))
    assert paper(rig.press("undo")) == before[0]


def test_a_beaten_attacker_that_was_not_scanned_leaves_with_its_curse():
    rig = play(started(f"{OPENING} 1:B08 next 2:F05"), "alt next")
    assert rig.scene.overlay.labels == ("Cliff Sparrow", "Crag Heron", "An unscanned Soldier")
    state = rig.press("next").state["p1"]
    assert (state["life"], [each["card"] for each in state["soldiers"]]) == (7, ["EX-B05"])


def test_the_record_reads_as_if_nothing_had_been_missed():
    touches, repair = SLIPS["a Soldier that counters"]
    rig, wanted = play(slipped(touches), repair), started(touches.replace("[", "").replace("]", ""))
    assert "ENTERED LATE: PLAYED Bramble Boar" in rig.told
    assert rig.table.now.value.log == wanted.table.now.value.log


@pytest.mark.parametrize(
    "hindrance", ["p2 rest EX-F05", "p2 paralyze EX-F05", "p1 boost EX-B05 uncounterable +1"]
)
def test_an_illegal_counter_is_never_taken_for_a_payment(hindrance):
    rig = started(f"{OPENING} 1:B08 next 1:B05")
    rig.table.submit(hindrance)
    assert "END" not in play(rig, "2:F05").scene.overlay.text
    assert not [label for label in rig.press("alt").scene.overlay.labels if "END" in label]


def test_a_soldier_that_was_left_unscanned_on_purpose_is_not_paid_for_twice():
    rig = started("1:B08 1:B01 end 2:F08 alt+p2_minus alt+p2_minus alt+p2_minus end 1:B08 next 1:B01 2:F05")
    assert first_offer(rig) == "Counter with it"
    assert play(rig, "alt next").state["p2"]["energy"] == 6


def test_a_misread_scan_that_ends_the_match_is_mended_and_not_rematched():
    rig = started(f"{OPENING} 1:B08 next 1:B01")
    rig.table.submit("p1 life -7")
    assert play(rig, "2:F05").state["winner"] == "p2"
    assert rig.scene.doubted
    rig.press("alt").pick("END; P2 pays it")
    assert (rig.state["winner"], rig.state["turn"], rig.state["p2"]["life"]) == (None, 4, 9)
    with rig.table.editing() as journal:
        assert journal.unfinished(None) == rig.table.now.value.match_id


def test_a_true_win_by_a_scan_is_rematched_in_two_presses_even_minutes_later():
    rig = started("1:B08 1:B05 end 2:F08 2:F01 end 1:B08 next 1:B05")
    rig.table.submit("p2 life -9")
    assert play(rig, "2:F01").state["winner"] == "p1"
    assert not rig.scene.doubted
    assert rig.wait(200).wait(600).press("alt next").state["turn"] == 1


@pytest.mark.parametrize("touches", ["K 1:K06", "K end 2:K06"])
def test_nothing_was_learned_before_a_first_turn(touches):
    assert not [label for label in started(touches).press("alt").scene.overlay.labels if "learned" in label]


def test_a_scan_at_an_open_menu_may_be_an_ordinary_one():
    rig = started("1:B08 1:B01 alt 1:B05").pick("Now: it wasn't missed")
    assert paper(rig) == paper(started("1:B08 1:B01 1:B05"))


def test_a_card_that_was_entered_late_offers_its_other_places():
    rig = started("1:B08 1:B01 end 2:F08 2:F01 end 1:B08 next 1:B01 2:F05")
    play(rig, "alt next")
    assert [each["zone"] for each in rig.state["p2"]["soldiers"]] == [1, 2]
    assert [each["zone"] for each in rig.press("alt+next").state["p2"]["soldiers"]] == [1, 3]
    assert rig.state["p1"]["life"] == 9


def test_a_question_that_a_late_card_asks_holds_the_later_moves_and_their_answers():
    before = "1:B08 1:B01 end 2:F08 2:F01 2:F05 end 1:B08"
    after = "1:B03 p1_plus next next 1:B01"
    rig = started(f"{before} {after}")
    rig.table.submit("late 4 p1 scan EX-B03 ask=yes")
    assert rig.state["question"]["text"].startswith("Spotter Owl")
    assert paper(rig.press("next")) == paper(started(f"{before} 1:B03 next {after}"))


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("late 99 next", "G3"),
        ("late 1 undo", "G4"),
        ("late 1 p1 scan Nobody", "G2"),
        ("late 1 end", "B3"),
        ("late p2 scan EX-F05", "G3"),
        ("late 1", "G4"),
    ],
)
def test_what_cannot_go_in_late_is_refused_and_changes_nothing(line, rule):
    rig = started("1:B08 1:B01")
    before = rig.table.now.value
    with pytest.raises(Refusal) as refusal:
        rig.table.submit(line)
    assert (refusal.value.rule, rig.table.now.value) == (rule, before)


def test_what_to_do_next_is_shown_after_any_news():
    rig = started(OPENING)
    assert "pay a card" in rig.told
    assert "NEXT to attack" in play(rig, "1:B08 1:B05").told


@pytest.mark.parametrize("unreadable", ["", "p1 scan Nobody", "undo"])
def test_no_repair_goes_back_past_a_move_that_cannot_be_played(unreadable):
    now = started(f"{OPENING} 1:B08 1:B05").table.now.value
    commands = [*now.commands[:-2], parse_stored(unreadable, now.game), now.commands[-1]]
    salvaged = replace(now, commands=commands)
    assert (salvaged.recent().length, offers.misread(salvaged)[0].label) == (1, "Attack with it")
    assert not offers.elsewhere(
        replace(now, moves=now.moves[:-1], commands=commands[:-1], states=now.states[:-1])
    )


def falsely_won():
    rig = started(f"{OPENING} 1:B08 next 1:B01")
    rig.table.submit("p1 life -7")
    return play(rig, "2:F05")


def test_a_false_win_is_mended_first_after_one_more_scan_too():
    state = play(falsely_won(), "2:F01 alt next").state
    assert (state["winner"], state["turn"], state["p2"]["energy"], len(state["p2"]["soldiers"])) == (
        None,
        4,
        2,
        2,
    )


def test_undo_leaves_a_rematch_that_has_not_begun():
    rig = falsely_won().press("alt").pick("Rematch").press("undo")
    assert rig.state["winner"] == "p2"
    assert rig.press("alt").pick("END; P2 pays it").state["winner"] is None


def test_a_forgotten_end_can_be_mended_a_scan_late():
    rig = started(f"{OPENING} 1:B08 next 1:B05 2:F05 2:F01").press("alt")
    wanted = started(f"{OPENING} 1:B08 next 1:B05 end 2:F05 2:F01")
    assert paper(rig.pick("END; P2 pays Bramble Boar")) == paper(wanted)


def first_instead(rig, *commands):
    with pytest.raises(Refusal) as refusal:
        rig.table.submit(*commands)
    return rig.table.submit(*offers.instead_of(rig.table, refusal.value).all[0].commands).state


def test_a_phone_that_counters_with_a_soldier_it_never_entered_is_offered_its_play():
    rig = Rig(
        BARRENIA, "next", "p1 energize EX-B08", "p1 play EX-B01", "end", "next", "p2 energize EX-F08", "end"
    )
    rig.table.submit("next", "next", "p1 energize EX-B08", "next", "p1 attack EX-B01")
    counter = rig.table.now.value.card("p2", "EX-F05").actions[0]
    state = first_instead(rig, *counter.commands)
    assert (state["p2"]["energy"], state["p2"]["hand"], state["p1"]["life"]) == (6, 5, 9)


def test_an_unscanned_attack_that_is_too_dear_is_offered_the_forgotten_item():
    state = first_instead(Rig(KAIJU, "end"), "next", "next", "p2 use ? damage=3 cost=1")
    assert (state["open"], state["p2"]["items"], state["p2"]["energy"], state["p2"]["hand"]) == (
        True,
        1,
        0,
        5,
    )
