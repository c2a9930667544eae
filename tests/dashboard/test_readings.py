"""What a card was read as, in the editor, the importer and the library's page."""

import pytest
from playwright.sync_api import expect

from companion.library.library import Library
from tests.dashboard.taps import tap
from tests.support.service import CODE, eventually, service

DRAW, YODEL = "When played: draw 1 card", "When played: yodel 1 card"


@pytest.fixture
def page(tmp_path, open_page):
    with service(tmp_path, cards=Library(folder=tmp_path)) as table:
        page = open_page(f"{table.url}/cards#{CODE}")
        expect(page.locator("#automation")).to_have_text("Every card is automated.")
        yield page


def test_a_late_answer_about_earlier_text_is_never_shown(page):
    tap(page, "New card")
    held, reading = [], page.get_by_role("status", name="What it is read as")
    page.route("**/card/reading", lambda route: held.append(route))

    def request(number):
        eventually(lambda: page.wait_for_timeout(20) or len(held) > number)
        return held[number]

    page.get_by_label("Effect").fill(DRAW)
    first = request(0)
    page.get_by_label("Effect").fill(YODEL)
    first.continue_()
    second = request(1)
    expect(page.locator(".sentences li")).to_have_count(0)
    second.continue_()
    expect(reading.locator("mark")).to_have_text("yodel")
    expect(reading).not_to_have_attribute("aria-busy", "true")


def test_a_pasted_card_that_doesnt_run_is_listed_until_it_has_a_script(page):
    tap(page, "Import")
    rows = f"name,kind,cost,fury,effect\nScholar,Soldier,1,1000,{DRAW}\nSinger,Soldier,X,1000,{YODEL}"
    page.get_by_label("Or paste the cells").fill(rows)
    expect(page.locator(".readings h3")).to_have_text("1 of 2 cards run")
    tap(page, "Preview")
    expect(page.locator("#sheet-title")).to_have_text("Import this?")
    expect(page.locator(".readings mark")).to_have_text("yodel")
    tap(page, "Import it")
    expect(page.locator("#sheet-title")).to_have_text("Imported")
    tap(page, "Close")

    page.locator("#automation summary", has_text="1 of").click()
    page.locator("#automation").get_by_role("button", name="Singer").click()
    page.get_by_text("Run other words").click()
    page.get_by_label("Runs as").fill(DRAW)
    expect(page.locator(".reading")).to_contain_text("Read as:")
    tap(page, "Save")
    expect(page.locator("#automation")).to_have_text("Every card is automated.")


def test_the_preview_says_which_text_is_from_runs_as(page):
    tap(page, "Import")
    rows = "name,kind,cost,fury,effect,runs as\n"
    rows += f"Scholar,Soldier,1,1000,{DRAW},\nSinger,Soldier,1,1000,{DRAW},{YODEL}"
    page.get_by_label("Or paste the cells").fill(rows)
    expect(page.locator(".readings details", has_text="Singer")).to_contain_text("From “Runs as”")
    expect(page.locator(".readings details", has_text="Scholar")).not_to_contain_text("Runs as")
