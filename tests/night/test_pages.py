"""A night of three rounds with seven players, in Chromium, from the first name to the report."""

import os
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import tap
from tests.dashboard.test_quality import SMALL_TARGETS, TOO_WIDE, axe  # noqa: F401
from tests.night.helpers import beat, change, open_night, pairings, records
from tests.support.service import CODE, eventually

NAMES = ["Ada", "Bo", "Cy", "Di <b>", "Ed", "Flo", "Wolfeschlegelsteinhausenbergerdorff"]


def twice(page, label):
    tap(page, label, f"{label}: sure?")


@pytest.mark.long
def test_a_night_of_three_rounds_with_seven_players(host, open_page, axe):  # noqa: F811
    def look(page, name):
        page.evaluate(axe)
        found = [(each["id"], each["nodes"][0]["html"]) for each in page.evaluate("axe.run()")["violations"]]
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}.png", full_page=True)
        assert (found, page.evaluate(SMALL_TARGETS), page.evaluate(TOO_WIDE)) == ([], [], False), name

    page = open_page(f"{host.url}/night#{CODE}", 320, 568)
    tap(page, "Start a night")
    page.get_by_label("Title").fill("Friday")
    tap(page, "Open the night")
    for name in NAMES:
        page.locator("#add select").select_option("Mad Dunes" if name == "Ada" else "Hive Union")
        page.locator("#add input").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".standings")).to_contain_text(name)
    phones = {"main": open_page(f"{host.url}/#{CODE}")}
    for name in ("table-2", "table-3"):
        tap(page, "Add a table")
        expect(page.locator("#sheet-title")).to_have_text(name)
        address, code = re.search(
            r"go to (\S+) and enter (\w+)", page.locator("#sheet .address").inner_text()
        ).groups()
        phones[name] = open_page(f"http://{address}/#{code}")
        tap(page, "Close")
    tv = open_page(f"{host.url}/night/tv", 1280, 720)

    wins, met, byes = Counter(), set(), set()
    for number in (1, 2, 3):
        tap(page, f"Pair round {number}")
        expect(tv.locator("h1")).to_have_text(f"Friday · Round {number}")
        expect(tv.locator(".clock")).to_have_text(re.compile(r"^(40|3\d):\d\d$"))
        byes.add(tv.locator("#waiting").inner_text())
        for pairing in pairings(host):
            one, other = pairing["names"]
            phone, row = (
                phones[pairing["table"]],
                page.locator("#round .pairing", has_text=f"{one} against {other}"),
            )
            met.add((one, other))
            if (number, pairing["table"]) == (2, "table-3"):
                row.click()
                look(page, "pairing")
                tap(page, f"{other} won")  # on dice
                expect(row).to_contain_text(f"{other} won (entered)")
                wins[other] += 1
                continue
            if (number, pairing["table"]) == (2, "table-2"):
                look(phone, "offer")
            tap(phone, f"Start Round {number}: {one} against {other}")
            expect(phone.locator("#p2 .health b")).to_have_text("10")
            expect(phone.locator("#pairing")).to_be_hidden()
            phone.locator("#p2 .health [data-change='-1']").click()
            expect(tv.locator("article", has_text=pairing["table"]).locator("b")).to_have_text(["10", "9"])
            if (number, pairing["table"]) == (2, "table-2"):
                look(tv, "tv")
                look(page, "host")
                assert tv.evaluate("document.body.scrollHeight <= innerHeight")
            tap(phone, "More")
            phone.get_by_text("Concede or draw").click()
            tap(phone, f"{other} concedes")
            expect(row).to_contain_text(f"{one} won")
            if (number, pairing["table"]) == (3, "main"):
                row.click()
                tap(page, f"{other} won")  # a correction
                one = other
            wins[one] += 1

    phone = phones["table-2"]
    speaker = phone.locator("#p2 .name").inner_text()
    tap(phone, "How was it?")
    phone.locator("#sheet label", has_text=speaker).first.click()
    phone.locator("#sheet label:has([name=fun][value='4'])").click()
    phone.get_by_label("too strong").select_option(label="Swarm Caller")
    phone.get_by_label("A note").fill("Too many <i>bees</i>")
    look(phone, "form")
    tap(phone, "Send")
    expect(phone.locator("#mention")).to_contain_text("Thank you")

    assert (len(met), len(byes)) == (9, 3)
    assert {name: record[0] for name, record in records(host).items()} == {name: wins[name] for name in NAMES}
    points = sorted((3 * (wins[name] + (f"Bye: {name}" in byes)) for name in NAMES), reverse=True)
    twice(page, "End the night")
    expect(tv.locator("h1")).to_have_text("Friday · Final standings")
    expect(tv.locator("tbody td:nth-child(3)")).to_have_text(list(map(str, points)))

    page.get_by_role("link", name="This night’s report").click()
    expect(page.locator("#sample")).to_contain_text("8 finished matches")
    expect(page.locator("[name=night] option:checked")).to_contain_text("Friday")
    expect(page.locator("#cards .panel", has_text="Swarm Caller")).to_contain_text(
        "Felt too strong: 1 answer"
    )
    expect(page.locator("#opinions")).to_contain_text("Too many <i>bees</i>")
    look(page, "report")
    page.locator("[name=player]").select_option(speaker)
    expect(page.locator("#sample")).to_contain_text(re.compile(r"^[123] finished match"))


def test_a_kaiju_pairing_without_decks_opens_the_form_with_its_names(host, open_page):
    open_night(host, "Ada", game="kaiju")
    change(host, "add", names="Bo", deck="Tarback")
    change(host, "pair", round=1)
    phone = open_page(f"{host.url}/#{CODE}")
    tap(phone, "Start Round 1: Ada against Bo", "Start Kaiju")
    expect(phone.locator(".player .name")).to_have_text(["Ada", "Bo"])
    assert host.get("/ui/history")["matches"][0]["brought"][1] == "Tarback"


def test_the_code_of_a_removed_table_opens_a_page_that_says_so(host, browser):
    with browser.new_context() as phone:
        page = phone.new_page()
        assert page.goto(f"{host.url}/t/sofa/#K4N7KJ").status == 404
        expect(page.locator("main")).to_have_text(
            "There is no such table here. Ask the host for its code again."
        )


def test_the_tv_keeps_a_match_live_while_another_pair_is_due_at_its_table(host, open_page):
    open_night(host, "Ada, Bo")
    host.play("new barrenia p1.name=Cy p2.name=Di", "p2 life -1")
    change(host, "pair", round=1)
    tv = open_page(f"{host.url}/night/tv", 1280, 720)
    expect(tv.locator("#waiting")).to_have_text("Next at main: Ada against Bo")
    expect(tv.locator("article b")).to_have_text(["10", "9"])
    host.play("new barrenia p1.name=bo p2.name=Ada")
    change(host, "edit", player=2, name="Bob")
    expect(tv.locator(".standings")).to_contain_text("Bob")
    expect(tv.locator("article b")).to_have_text(["10", "10"])
    expect(tv.locator("#waiting")).to_be_empty()


def test_the_host_sees_pairing_under_way_and_a_result_that_an_undo_took_back(host, open_page):
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    beat(host, "Ada", "Bo")
    page, held = open_page(f"{host.url}/night#{CODE}"), []
    page.route("**/ui/night", lambda route: held.append(route), times=1)
    tap(page, "Pair round 2")
    expect(page.get_by_role("button", name="Pairing…")).to_be_disabled()
    eventually(lambda: page.evaluate("true") and held)[0].continue_()
    expect(page.locator("#round h2")).to_contain_text("round 2")
    host.play("undo")
    tap(page, "Round 1 has no result for Ada against Bo", "Bo won")
    expect(page.locator("#round .row.error")).to_have_count(0)
    assert records(host)["Bo"] == (1, 0, 0)
