"""Second presses, late answers and two phones."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import Late, move, tap
from tests.dashboard.test_live_table import ATTACK, OPENING, PLAY
from tests.support.service import CODE

KAIJU_ATTACK = ("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", "end", "force p2 use ? damage=2")


def play(table, pages, *commands):
    table.play(*commands)
    for page in pages:
        expect(page.locator("#match")).to_have_attribute("data-seq", str(table.now()["seq"]))


@pytest.fixture
def at_once(table):
    """The table hears every press at the same instant."""
    table.services.presses.clock = lambda: 0.0


def test_end_turn_on_two_phones_ends_one_turn_and_says_so(table, phone, other, at_once):
    play(table, [phone, other], OPENING[0])
    move(phone, table, "End turn")
    expect(other.locator("#title")).to_contain_text("Turn 2")
    tap(other, "End turn")
    expect(other.locator("#mention")).to_contain_text("counts once")
    expect(other.locator("dialog[open]")).to_have_count(0)
    assert table.state["turn"] == 2


@pytest.mark.parametrize("late", [False, True])
def test_a_second_tap_on_take_does_not_end_the_turn(table, phone, late):
    play(table, [phone], *KAIJU_ATTACK)
    if late:
        answers = Late(phone)
    else:
        table.services.presses.clock = lambda: 0.0
    take = phone.locator("#bar [data-do=next]")
    take.click()
    expect(take).to_have_text("Next")
    settled = table.now()
    take.click()
    expect(phone.locator("#mention")).not_to_be_empty()
    if late:
        answers.answer()
    assert table.now() == settled


def test_counting_damage_down_takes_it_once_for_each_attack(table, phone, at_once):
    play(table, [phone], *KAIJU_ATTACK)
    belly, damage = table.state["p1"]["belly"], table.table.now.value.view.attack.damage
    assert damage > 1
    answers = Late(phone)
    tap(phone, *["P1 Belly minus 1"] * 2)
    answers.answer(2)
    expect(phone.locator("#mention")).to_contain_text("Counted already")
    play(table, [phone], KAIJU_ATTACK[-1])
    tap(phone, "P1 Belly minus 1")
    answers.answer()
    assert (table.state["p1"]["belly"], table.table.now.value.view.attack) == (belly - 2 * damage, None)


def test_a_minus_after_a_failed_send_counts(table, phone):
    play(table, [phone], *ATTACK)
    phone.route("**/api/commands", lambda route: route.abort(), times=3)
    tap(phone, "Bo Life minus 1")
    expect(phone.locator("#refusal")).to_contain_text("didn’t answer")
    move(phone, table, "OK", "Bo Life minus 1")
    assert (table.state["p2"]["life"], table.table.now.value.view.attack) == (9, None)


def test_taps_go_in_order_and_a_correction_never_makes_end_turn_stale(table, phone):
    play(table, [phone], OPENING[0])
    answers = Late(phone)
    tap(phone, "Ada Life plus 1", "Bo Life minus 1", "End turn")
    table.play("p1 energy +1")
    answers.answer(3)
    assert [each["commands"] for each in answers.sent] == [["p1 life +1"], ["p2 life -1"], ["end"]]
    assert (table.state["turn"], table.state["p1"]["life"], table.state["p2"]["life"]) == (2, 11, 9)
    expect(phone.locator("dialog[open]")).to_have_count(0)


def test_a_late_answer_closes_only_its_own_sheet(table, phone):
    play(table, [phone], *KAIJU_ATTACK[:2])
    answers = Late(phone)
    tap(phone, "P1 Belly plus 1", "Attack, unscanned")
    answers.answer()
    tap(phone, "OK", "Close", "More")
    answers.answer()
    expect(phone.locator("#sheet[open] h2")).to_have_text("More")
    assert table.table.now.value.view.attack


def test_a_sheet_that_comes_late_does_not_replace_a_newer_one(table, phone):
    play(table, [phone], OPENING[0])
    answers = Late(phone, "**/ui/cards")
    tap(phone, "Card", "More")
    answers.answer()
    expect(phone.locator("#sheet[open] h2")).to_have_text("More")


def test_start_is_sent_once_whatever_was_cleared_in_a_hidden_field(table, phone):
    answers = Late(phone)
    tap(phone, "Start a match", "Kaiju")
    phone.get_by_label("Cards in it").first.fill("")
    phone.get_by_label("Belly", exact=True).last.fill("")
    phone.locator("[name='p1.deck']").select_option(index=1)
    phone.locator("[name='p2.avatar']").select_option(index=1)
    tap(phone, "Start Kaiju")
    expect(phone.get_by_role("button", name="Start Kaiju")).to_be_disabled()
    phone.get_by_label("Name").first.press("Enter")
    answers.answer()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    assert (len(answers.sent), table.now()["seq"]) == (1, 1)


def test_start_shows_a_folded_house_rule_that_is_empty(phone):
    tap(phone, "Start a match")
    phone.get_by_text("House rules").click()
    phone.get_by_label("Starting Life", exact=True).fill("")
    phone.get_by_text("House rules").click()
    tap(phone, "Start Barrenia")
    expect(phone.get_by_label("Starting Life", exact=True)).to_be_focused()


def test_a_cards_sheet_follows_the_table(table, phone, other):
    play(table, [phone, other], *PLAY)
    phone.locator(".tile", has_text="Boiler Knight").click()
    expect(phone.locator("#sheet-title")).to_have_text("Boiler Knight")
    move(other, table, "Bo Life plus 1")
    with phone.expect_response(lambda got: "/ui/card/" in got.url and got.json()["seq"] == len(PLAY) + 2):
        move(other, table, "Next")
    move(phone, table, "Attack")
    phone.locator(".tile", has_text="Gale Swift").click()
    expect(phone.locator("#sheet-title")).to_have_text("Gale Swift")
    other.locator(".answer").last.click()
    expect(phone.locator("#sheet")).to_contain_text("It has left this place")
    expect(phone.locator("#sheet-body button")).to_have_count(0)


def test_the_moves_sheet_follows_the_table(table, phone):
    phone.goto(f"{table.url}/?view=between")
    play(table, [phone], *ATTACK[:-1])
    phone.locator("#p2").get_by_role("button", name="Moves").click()
    table.play(ATTACK[-1])
    phone.locator("#sheet .answer").first.click()
    expect(phone.locator("#p2 .health b")).to_have_text("9")
    expect(phone.locator("dialog[open]")).to_have_count(0)


def test_a_form_whose_moment_has_passed_stays_open_and_a_pick_is_closed(table, phone):
    play(table, [phone], *KAIJU_ATTACK[:2])
    tap(phone, "Attack, unscanned")
    play(table, [phone], "next")
    tap(phone, "OK")
    expect(phone.locator("#refusal")).to_contain_text("moved on")
    tap(phone, "OK")
    expect(phone.locator("#sheet form .primary")).to_be_enabled()
    tap(phone, "Close")
    pick = {"label": "Mend it", "commands": [], "choices": [{"label": "That one", "commands": ["next"]}]}
    offered = {"seq": table.now()["seq"], "repairs": [pick]}
    phone.route("**/ui/repairs", lambda route: route.fulfill(json=offered))
    tap(phone, "Missed a scan or press?", "Mend it")
    play(table, [phone], "end")
    tap(phone, "That one", "OK")
    expect(phone.locator("dialog[open]")).to_have_count(0)
    assert table.now()["seq"] == offered["seq"] + 1


def test_a_tap_just_after_a_slow_answer_is_still_a_double_tap(table, open_page):
    phone = open_page(f"{table.url}/#{CODE}", hasty=True)
    phone.add_init_script(
        "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now ?? 0 })"
    )
    phone.reload()
    play(table, [phone], OPENING[0])
    answers = Late(phone)
    tap(phone, "End turn")
    phone.evaluate("window.now = 900")
    answers.answer()
    phone.evaluate("window.now = 1100")
    tap(phone, "End turn")
    expect(phone.locator("#mention")).to_contain_text("counts once")
    assert (len(answers.sent), table.state["turn"]) == (1, 2)
