"""The ways out of a bottom sheet."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import tap
from tests.support.service import CODE

WAYS_OUT = {
    "Close": lambda page: tap(page, "Close"),
    "Escape": lambda page: page.keyboard.press("Escape"),
    "Back": lambda page: page.evaluate("history.back()"),
    "a tap above": lambda page: page.mouse.click(100, 5),
    "Android's Back": lambda page: page.evaluate("document.querySelector('#sheet').close()"),
}


@pytest.fixture
def cards(table, open_page):
    page = open_page(f"{table.url}/cards#{CODE}")
    page.wait_for_selector("#decks button")
    return page


def test_every_way_out_asks_about_unsaved_edits_and_only_then(cards):
    name = cards.get_by_label("Name", exact=True)
    for way, leave in WAYS_OUT.items():
        tap(cards, "New card")
        expect(name).to_be_visible()
        leave(cards)
        expect(cards.locator("dialog[open]"), way).to_have_count(0)
        tap(cards, "New card")
        name.fill("Dune Tyrant")
        leave(cards)
        tap(cards, "Keep editing")
        expect(name, way).to_have_value("Dune Tyrant")
        leave(cards)
        tap(cards, "Discard")
        expect(cards.locator("dialog[open]"), way).to_have_count(0)


def test_leaving_the_page_asks_about_unsaved_edits(cards):
    tap(cards, "New card")
    cards.get_by_label("Name", exact=True).fill("Dune Tyrant")
    with cards.expect_event("dialog") as asked:
        cards.evaluate("setTimeout(() => location.assign('/rules'))")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(cards.get_by_label("Name", exact=True)).to_have_value("Dune Tyrant")


def test_back_closes_a_sheet_and_with_none_open_leaves_the_page(table, cards):
    table.play("new barrenia first=p1")
    cards.get_by_role("link", name="Table", exact=True).click()
    tap(cards, "More", "P2’s seat", "More")
    cards.evaluate("history.back()")
    expect(cards.locator("dialog[open]")).to_have_count(0)
    expect(cards).to_have_url(f"{table.url}/?view=p2")
    tap(cards, "More", "Close")
    cards.evaluate("history.back()")
    expect(cards).to_have_url(f"{table.url}/cards")
