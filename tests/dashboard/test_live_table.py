"""The live table's finer points, on two phones at once."""

import re
from pathlib import Path

from playwright.sync_api import expect

import companion
from companion.dashboard import streams
from tests.dashboard.taps import move, tap
from tests.support.service import CODE, eventually, service, settled

OPENING = ("new barrenia first=p1 p1.name=Ada p2.name=Bo", "p1 scan F1", "p1 scan F2", "end")
PLAY = (*OPENING, "p2 scan F1", "p2 scan D1", "p2 scan W1", "end", "p1 scan F1")
ATTACK = (*PLAY, "next", "p1 scan F2")


def sideways(tile):
    box = tile.locator(".face").bounding_box()
    return box["width"] > box["height"]


def test_an_attack_previews_each_answer_and_a_tap_gives_it(table, phone, other):
    table.play(*ATTACK)
    expect(other.locator(".answer")).to_have_text(
        [
            "No answer. Direct Clash: Bo takes 1, now 9.",
            re.compile("Clubtail counters.*Stalemate, 3000 = 3000"),
            re.compile("Gale Swift counters.*3000 > 1000.*Gale Swift is destroyed. Bo takes 1, now 9"),
        ]
    )
    assert [sideways(other.locator(".tile", has_text=name)) for name in ("Boiler Knight", "Clubtail")] == [
        True,
        False,
    ]
    other.locator(".answer").last.click()
    expect(phone.locator(".tile", has_text="Gale Swift")).to_have_count(0)
    expect(phone.locator("#p2 .health b")).to_have_text("9")


def test_kaiju_shows_energy_by_kind_what_is_owed_and_a_short_deck(table, phone):
    table.play("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", "end", "p2 scan E2", "p2 scan A1", "p2 deck -32")
    expect(phone.locator(".tile", has_text="Sludge Drum")).to_contain_text("Toxic")
    expect(phone.locator(".tile", has_text="Tail Swipe")).to_contain_text("owed")
    expect(phone.locator("#p2 .warning")).to_have_text("2 cards left in the deck")
    table.play("p2 scan A1")
    expect(phone.locator(".answer").first).to_contain_text("2+1−1 = 2")


def test_a_misread_scan_is_mended_with_a_tap(table, phone, other):
    table.play(*PLAY, "p1 scan F2")
    move(other, table, "Attack with it")
    expect(phone.locator(".tile", has_text="Boiler Knight")).to_contain_text("attacking")


def test_a_refusal_links_to_its_rule_and_the_rules_can_be_searched(table, phone):
    table.play("new barrenia first=p1 hand_limit=5")
    tap(phone, "Card")
    phone.locator("[data-card=F2]").click()
    tap(phone, "Play")
    phone.get_by_role("link", name="Read rule B7").click()
    expect(phone.locator("article:target .designer")).to_contain_text("costs its Cost")
    expect(phone.locator("article:target .ruling dt")).to_be_in_viewport()
    expect(phone.locator("#hand_limit mark")).to_have_text("In force: 5")
    phone.get_by_label("Search the rules").fill("weapon TOUGH rounded")
    expect(phone.locator("article:visible .title")).to_have_text(["K9 Weapon"])
    phone.get_by_role("link", name="Table", exact=True).click()
    move(phone, table, "P1 Life minus 1")


def test_every_rule_that_a_refusal_can_name_is_on_the_rules_page(table):
    source = "".join(path.read_text() for path in Path(companion.__file__).parent.glob("games/**/*.py"))
    named = set(re.findall(r'"([BKG]\d+)"', source))
    assert len(named) > 20
    assert named <= set(re.findall(r'<article id="(\w+)"', table.get("/rules").decode()))


def test_the_clocks_run_and_go_back_with_an_undo(table, phone, other):
    table.play(OPENING[0])
    turn, match = other.locator("#clocks b").first, other.locator("#clocks b").last
    expect(turn).to_have_text("0:02")
    move(phone, table, "End turn")
    expect(turn).to_have_text(re.compile("0:0[01]"))
    move(phone, table, "Undo")
    eventually(lambda: turn.inner_text() == match.inner_text() >= "0:02")


def test_a_phone_between_the_players_faces_each_of_them(table, phone, other):
    table.play(*ATTACK)
    tap(other, "More", "Between us")
    other.reload()
    expect(other.locator("#p2")).to_have_css("rotate", "180deg")
    assert other.evaluate("document.documentElement.scrollHeight") <= 568
    other.locator("#p2").get_by_role("button", name="Moves").click()
    expect(other.locator("#sheet")).to_have_css("rotate", "180deg")
    other.locator("#sheet .answer").first.click()
    expect(phone.locator("#p2 .health b")).to_have_text("9")
    other.locator("#p1").get_by_role("button", name="End turn").click()
    expect(phone.locator("#p2 .to-move")).to_have_text("Turn")


def test_a_seats_view_has_that_side_nearest_and_finds_that_players_cards(table, phone):
    table.play(*PLAY)
    tap(phone, "More", "Bo’s seat", "Card")
    expect(phone.locator("#sheet [aria-pressed=true]")).to_have_text("Bo’s")
    expect(phone.locator(".side.near")).to_contain_text("Clubtail")
    mine, theirs = (phone.locator(f"#{seat} .health b").bounding_box() for seat in ("p2", "p1"))
    assert (mine["y"] > theirs["y"], mine["height"] > 2 * theirs["height"]) == (True, True)


def test_a_tv_shows_everything_and_has_nothing_to_press(table, phone, open_page):
    tv = open_page(f"{table.url}/tv", width=1280, height=720)
    table.play(*ATTACK)
    move(phone, table, "Take 1")
    expect(tv.locator("#p2 .health b")).to_have_text("9")
    for part in (".side.near", ".side.far", "#now"):
        expect(tv.locator(part)).to_be_in_viewport(ratio=1)
    expect(tv.locator("button:visible, a:visible")).to_have_count(0)


def test_a_double_tap_steps_once_but_takes_two_life_as_one_burst(table, open_page):
    table.play(OPENING[0])
    phone = open_page(f"{table.url}/#{CODE}", hasty=True)
    phone.locator("#bar [data-do=next]").dblclick(delay=50)
    phone.get_by_label("Ada Life minus 1").dblclick()
    expect(phone.locator("#p1 .health p")).to_have_attribute("data-lately", "−2")
    assert (table.state["stage"], table.state["p1"]["life"]) == ("energize", 8)
    move(phone, table, "Undo")
    assert table.state["p1"]["life"] == 10


def test_holding_a_button_repeats_until_it_is_let_go(table, phone):
    table.play(OPENING[0])
    phone.get_by_label("Bo Life plus 1").hover()
    phone.mouse.down()
    eventually(lambda: table.state["p2"]["life"] >= 13)
    phone.mouse.up()
    life = settled(lambda: table.state["p2"]["life"])
    phone.wait_for_timeout(400)
    assert table.state["p2"]["life"] == life


def test_of_two_phones_that_step_together_one_is_told(table, phone, other):
    table.play(OPENING[0])
    held = []
    other.route("**/api/commands", lambda route: held.append(route), times=1)
    tap(other, "Next")
    move(phone, table, "Next")
    held[0].continue_()
    expect(other.locator("#refusal")).to_contain_text("moved on")
    assert table.state["stage"] == "energize"


def test_a_phone_that_slept_says_so_until_it_has_caught_up(table, phone):
    def sleep(asleep):
        script = "v => Object.defineProperty(document, 'hidden', { value: v, configurable: true })"
        phone.evaluate(script, asleep)
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    table.play(OPENING[0])
    expect(phone.locator("#p1 .health b")).to_have_text("10")
    sleep(True)
    expect(phone.locator("#offline")).to_be_visible()
    table.play(*["p1 life +1"] * 20)
    expect(phone.locator("#p1 .health b")).to_have_text("10")
    sleep(False)
    expect(phone.locator("#p1 .health b")).to_have_text("30")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_phone_past_the_stream_limit_still_follows(table, open_page, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 0)
    phone = open_page(table.url)
    table.play(OPENING[0], "p1 life -1")
    expect(phone.locator("#p1 .health b")).to_have_text("9")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_devices_fault_shows_only_while_it_lasts(table, phone):
    table.table.faults.report("Reader P1", "unplugged")
    expect(phone.locator("#faults")).to_have_text("Reader P1: unplugged")
    table.table.faults.clear("Reader P1")
    expect(phone.locator("#faults")).to_be_hidden()


def test_changing_the_code_keeps_this_phone_and_asks_the_other(tmp_path, open_page):
    with service(tmp_path, code=None) as table:
        table.play(OPENING[0])
        phone, other = (open_page(f"{table.url}/#{table.code}") for _ in range(2))
        move(other, table, "Next")
        tap(phone, "More", "Join code", "Change the code", "Change the code: sure?")
        expect(phone.locator("#sheet-title")).not_to_contain_text(table.code)
        tap(phone, "Close")
        move(phone, table, "Next")
        tap(other, "Next")
        expect(other.locator("#join .error")).to_have_text("The code has changed.")


def test_two_players_can_tap_at_the_same_moment(table, open_page):
    table.play(OPENING[0])
    phone = open_page(f"{table.url}/?view=between#{CODE}", has_touch=True)
    boxes = [phone.get_by_label(f"{name} Life plus 1").bounding_box() for name in ("Ada", "Bo")]
    screen = phone.context.new_cdp_session(phone)
    points = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": finger} for finger, box in enumerate(boxes)]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.get_by_label("Ada Life plus 1").tap()
    expect(phone.locator(".health b")).to_have_text(["12", "11"])
    assert table.now()["seq"] == 4


def test_down_at_the_board_the_score_stays_in_sight_and_an_attack_comes_into_it(table, other):
    table.play(*PLAY, "next")
    other.locator("#log li").last.scroll_into_view_if_needed()
    expect(other.locator("#score b")).to_have_text(["10", "10"])
    expect(other.locator("#score")).to_be_in_viewport()
    table.play("p1 scan F2")
    expect(other.locator(".answer").first).to_be_in_viewport()
