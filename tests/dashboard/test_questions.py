"""Questions, reminders, piles and lasting effects on two phones."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import move, tap
from tests.dashboard.test_presses import play
from tests.support.service import CODE, service
from tests.support.wordings import BARRENIA, DUEL, wordings


@pytest.fixture
def table(tmp_path):
    with service(tmp_path, cards=wordings(tmp_path)) as running:
        yield running


def test_a_number_and_a_card_from_the_deck_are_entered_and_one_undo_takes_each_card_back(table, phone):
    play(table, [phone], *BARRENIA, "p1 play U4")
    tap(phone, *["Your answer up"] * 4)
    move(phone, table, "OK")
    before = table.state
    assert before["p1"]["life"] == 13

    play(table, [phone], "p1 play B17")
    tap(phone, "Name the card…")
    phone.get_by_label("Find a card").fill("kamikaze")
    phone.locator("[data-card=B13]").click()
    expect(phone.locator("#now h2")).to_contain_text("(2 of 2)")
    move(phone, table, "Answer", "No more")
    assert table.state["p1"]["known"]["hand"] == ["B13"]
    move(phone, table, "Undo")
    assert table.state == before


def test_two_phones_that_answer_the_first_die_do_not_answer_the_second(table, phone, other):
    play(table, [phone, other], *BARRENIA, "p1 play U3")
    held = []
    other.route("**/api/commands", lambda route: held.append(route))
    tap(other, "5")
    move(phone, table, "4")
    held[0].continue_()
    expect(other.locator("#refusal")).to_contain_text("G6")
    move(phone, table, "1")
    assert table.state["p1"]["life"] == 15


def test_a_reminder_holds_the_clash_until_its_fury_is_entered(table, phone):
    play(table, [phone], *DUEL)
    expect(phone.locator("#now .reminder")).to_contain_text("moon is full")
    play(table, [phone], "p2 scan B37")
    expect(phone.locator("#now h2")).to_contain_text("moon is full")
    tap(phone, "Fury +/−: Moon Duelist")
    phone.get_by_label("Change Fury by", exact=True).fill("3000")
    move(phone, table, "OK")
    move(phone, table, "Settle it")
    assert (table.state["p2"]["soldiers"], table.state["p2"]["life"]) == ([], 9)


def test_lasting_effects_are_made_shown_with_their_end_and_ended(table, phone):
    play(table, [phone], *BARRENIA, "p1 play B01", "p1 play B07")
    expect(phone.locator("#p1 .lasting")).to_have_text("Overclock")
    phone.locator(".tile", has_text="Boiler Grunt").click()
    expect(phone.locator(".changes")).to_contain_text("+4000 Fury, this turn")
    tap(phone, "Close")
    phone.locator("#p1 .piles").click()
    phone.get_by_text("Do an effect by hand").click()
    move(phone, table, "Prevent damage", "Until the next turn ends", "OK")
    phone.locator("#p1 .lasting").click()
    expect(phone.locator(".effect").last).to_contain_text("until turn 2 ends")
    move(phone, table, "End “Overclock”")
    assert len(table.play("end")["p1"]["soldiers"]) == 1


def test_a_hand_is_listed_on_its_owners_phone_and_not_on_the_others(table, open_page):
    own, other = (open_page(f"{table.url}/?view={seat}#{CODE}") for seat in ("p1", "p2"))
    play(table, [own, other], *BARRENIA, "p1 identify B43 hand")
    for page in (own, other):
        page.locator("#p1 .piles").click()
        expect(page.locator("summary", has_text="Pay Pile")).to_contain_text("Magma Colossus")
        page.locator("summary", has_text="Hand").first.click()
    expect(other.locator("body")).not_to_contain_text("DNA Revival")
    move(own, table, "DNA Revival", "To the Grave Pile")
    expect(other.locator("summary", has_text="Grave Pile")).to_contain_text("DNA Revival")


def test_no_word_on_the_bar_is_cut_off_while_a_question_waits(table, other):
    play(table, [other], *BARRENIA, "p1 play U3")
    expect(other.locator("#bar")).to_contain_text("Answer")
    clipped = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id)"
    assert other.locator("#bar, #bar button").evaluate_all(clipped) == []
