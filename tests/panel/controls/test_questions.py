"""Each kind of question on the buttons and the readers, and what UNDO then takes back."""

from random import Random

import pytest

from companion.panel.scenes import FRAMED_PAGE_TIME
from companion.panel.screens import drawing, overlays
from companion.panel.screens.canvas import Canvas
from tests.support.rig import Rig
from tests.support.wordings import BARRENIA, RUMBLE, opening, some_move, wordings

CARDS = wordings()


def in_play(*commands, **options):
    return Rig(*BARRENIA, *commands, cards=CARDS, **options)


def test_two_dice_are_reported_or_rolled_and_one_undo_takes_back_the_card():
    rig = in_play()
    before = rig.state
    rig.scan("p1", "U3").pick("4").pick("Roll for me")
    assert rig.state["p1"]["life"] == 15
    assert "rolled 4 + 1" in rig.told
    assert rig.press("undo").state == before
    assert "Dice Goblin" in rig.said
    assert rig.press("alt+undo").state["p1"]["life"] == 15


def test_under_a_question_undo_goes_back_one_answer():
    rig = in_play().scan("p1", "U3").pick("4").press("undo")
    assert rig.pick("2").pick("3").state["p1"]["life"] == 15


def test_the_last_answer_can_be_changed_without_playing_the_card_again():
    rig = in_play().scan("p1", "B53").pick("Gain 2 Life").press("alt").pick("Change the answer")
    assert rig.state["p1"]["life"] == 10
    assert rig.scene.overlay.title == "Ada: Full Bloom: choose one"


def test_a_correction_made_under_a_question_outlasts_the_undo_of_its_answer():
    rig = in_play("p1 play B53", "p2 life -3").pick("Gain 2 Life").press("undo")
    assert (rig.state["p1"]["life"], rig.state["p2"]["life"]) == (10, 7)


def test_a_double_press_does_not_roll_the_second_die():
    rig = in_play().scan("p1", "U3").press("next").press("next", gap=0.3)
    assert rig.state["question"]


def test_a_number_stops_at_its_most():
    rig = in_play().scan("p1", "U4").press("p1_plus " * 5 + "next")
    assert rig.state["p1"]["life"] == 13


def test_a_coin_is_shown_above_the_question_that_follows_it():
    rig = in_play("p2 place B01", "p2 place B02").scan("p1", "TB05").pick("Heads")
    assert rig.scene.overlay.title.startswith("Zapmoth: heads.")


def test_a_scan_is_no_answer_to_a_die_whatever_its_id():
    rig = in_play().scan("p1", "U3").scan("p1", "6")
    assert rig.scene.overlay.heading == "REFUSED: RULE G5"
    assert rig.table.now.value.position.state.effects[0].answers == []


def test_cards_from_the_deck_are_scanned_or_left_unscanned_and_the_news_names_neither():
    rig = in_play()
    hand = rig.state["p1"]["hand"]
    assert rig.scan("p1", "B17").scene.overlay.takes_scan
    assert "doesn't fit" in rig.scan("p1", "B01").scene.overlay.text
    assert rig.scan("p1", "B13").scene.overlay.title.endswith("(2 of 2)")
    rig.pick("An unscanned card")
    assert (rig.state["p1"]["hand"], rig.state["p1"]["known"]["hand"]) == (hand + 1, ["B13"])
    assert "2 cards to Ada's hand" in rig.told
    assert "Hornet" not in str(rig.table.now.value.log)


@pytest.mark.parametrize(("displays", "hidden"), [(("p1", "p2"), True), (("p2",), False)])
def test_a_hand_is_listed_on_its_owners_display_alone_if_they_have_one(displays, hidden):
    rig = in_play("p1 identify B10 hand", "p1 identify B10 hand", displays=displays).scan("p1", "B10")
    assert (drawing.draw(rig.scene, "p1") != drawing.draw(rig.scene, "p2")) == hidden
    rig.pick("No").press("alt").pick("Piles and effects")
    assert rig.scene.only_for is None
    assert (rig.pick(f"Ada's Hand: {rig.state['p1']['hand']}").scene.only_for == "p1") == hidden


def test_a_long_question_and_a_long_answer_are_paged_until_every_word_was_shown(monkeypatch):
    rig, drawn = in_play().scan("p1", "U5"), []
    monkeypatch.setattr(Canvas, "lines", lambda _, lines, *place: drawn.extend(lines))
    shown = rig.scene.overlay
    assert overlays.has_pages(shown)
    for _ in range(6):
        drawing.draw(rig.scene, "p1")
        rig.wait(FRAMED_PAGE_TIME)
    assert set(f"{shown.title} {shown.labels[0]}".split()) <= set(" ".join(drawn).replace("…", "").split())


def test_a_forgotten_coin_is_answered_and_the_next_scan_kept():
    rig = in_play().scan("p1", "TB05").scan("p1", "B01").press("alt").pick("Answer, then this").pick("Tails")
    assert [each["card"] for each in rig.state["p1"]["soldiers"]] == ["TB05", "B01"]


def test_a_scan_entered_late_keeps_the_dice_that_came_after_it():
    rig = in_play().scan("p1", "U3").pick("6").pick("5").press("alt").scan("p1", "B01").press("next")
    assert ({each["card"] for each in rig.state["p1"]["soldiers"]}, rig.state["p1"]["life"]) == (
        {"B01", "U3"},
        21,
    )
    assert [each["card"] for each in rig.press("undo").state["p1"]["soldiers"]] == ["U3"]


def test_a_scanned_fast_card_negates_the_attack_and_one_undo_opens_it_again():
    rig = in_play("p1 play B01", "end", "end", "next", "next", "p1 energize B02", "next").scan("p1", "B01")
    before = rig.state
    assert before["open"]
    state = rig.scan("p2", "B16").state
    assert (state["open"], state["p2"]["life"], state["p1"]["soldiers"][0]["paralyzed"]) == (False, 10, True)
    assert rig.press("undo").state == before


def test_a_scanned_reflex_rolls_its_own_die():
    rig = Rig(*RUMBLE, cards=CARDS)
    before = rig.state
    state = rig.scan("p2", "K22").pick("5").state
    assert (state["open"], state["p1"]["belly"], state["p2"]["belly"]) == (False, 27, 40)
    assert rig.press("undo").state == before


def _make(rig, move):
    question = rig.table.now.value.view.question
    if move.verb == "scan":
        rig.scan(move.seat, move.ref.name)
    elif move.verb == "choose" and question.options:
        rig.press("p1_plus " * [each.answer for each in question.options].index(move.ref) + "next")
    elif move.verb == "choose":
        rig.dial(int(move.ref.name))
    elif move.verb == "activate" or move.forced:
        rig.table.submit(move)
    else:
        rig.press(move.verb)


@pytest.mark.parametrize("game", ["barrenia", "kaiju"])
def test_in_whole_matches_each_move_goes_back_and_forth_with_its_answers(game):
    rng, undone = Random(1), 0
    while undone < 8:
        rig = Rig(opening(game, rng), cards=CARDS)
        while not (now := rig.table.now.value).view.winner and now.view.turn < 30:
            if not now.view.question:
                before = now.position.state
            _make(rig, some_move(now, rng))
            after = rig.table.now.value
            assert after.seq > now.seq, rig.controls.objection
            if now.view.question and not after.view.question:
                assert rig.press("undo").table.now.value.position.state == before
                assert rig.press("alt+undo").table.now.value.position.state == after.position.state
                undone += 1
