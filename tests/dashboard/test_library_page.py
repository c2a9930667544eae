"""The card library on a phone."""

import io

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from companion.games import GAMES
from companion.library.codes import printed_code
from companion.library.library import Library
from tests.dashboard.taps import tap
from tests.support.service import CODE, SCENARIOS, service

GAME = GAMES["barrenia"]


@pytest.fixture
def table(tmp_path):
    with service(tmp_path, cards=Library(folder=tmp_path)) as running:
        yield running


@pytest.fixture
def page(table, open_page):
    page = open_page(f"{table.url}/cards#{CODE}")
    expect(page.locator("#decks button").first).to_be_visible()
    tap(page, "Import")
    page.locator("#sheet input[type=file]").set_input_files(SCENARIOS / "barrenia.csv")
    expect(page.locator("#sheet")).to_contain_text("13 added")
    tap(page, "Import it")
    expect(page.locator("[data-card=S5]")).to_be_attached()
    tap(page, "Close")
    return page


def photo(text):
    png, picture = io.BytesIO(), io.BytesIO()
    segno.make(text, micro=False).save(png, kind="png", scale=12)
    Image.open(png).convert("RGB").rotate(20, expand=True, fillcolor="white").save(picture, "JPEG")
    return {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}


def paste(page, text):
    tap(page, "Import")
    page.get_by_label("Or paste the cells").fill(text)
    tap(page, "Preview")


def test_a_pasted_sheet_shows_its_problems_or_its_changes_first(table, page):
    paste(page, "name\tkind\tcost\tfury\n<i>Cub</i>\tSoldier\t\t500")
    expect(page.locator("#sheet")).to_contain_text("Row 2: cost is empty")
    tap(page, "Close", "Discard")
    paste(
        page,
        (SCENARIOS / "barrenia.csv").read_text().replace("Moss Cub", "<i>Cub</i>").replace("7000", "8000"),
    )
    expect(page.locator("#sheet")).to_contain_text("Moss Cub → <i>Cub</i>")
    expect(page.locator("#sheet")).to_contain_text("fury: 7000 → 8000")
    assert table.table.library.cards(GAME)["S5"].fury == 7000
    tap(page, "Import it")
    expect(page.locator("[data-card=S5]")).to_contain_text("8000")
    tap(page, "Close")
    with page.expect_download() as download:
        tap(page, "Export")
    assert "<i>Cub</i>" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_card_is_added_advised_on_and_edited(table, page):
    tap(page, "New card")
    page.get_by_label("Name").fill("Éclair")
    page.get_by_label("Kind").select_option("Rear")
    for label, text in {
        "Cost": "1",
        "Timing": "Fast",
        "Duration": "Linger 2",
        "Effect": "When played: drw 1 card",
    }.items():
        page.get_by_label(label).fill(text)
    tap(page, "Save")
    expect(page.locator("#remarks")).to_contain_text("“drw”")
    page.get_by_label("Effect").fill("When played: draw 1 card")
    tap(page, "Save")
    page.locator("#cards [data-card=Éclair]").click()
    page.get_by_label("Cost").fill("3")
    tap(page, "Save")
    expect(page.locator("#cards [data-card=Éclair]")).to_contain_text("Cost 3")
    assert table.table.library.cards(GAME)["Éclair"].linger == 2


def test_a_deck_is_built_tagged_and_printed(table, page):
    tap(page, "New deck")
    page.get_by_label("Name", exact=True).fill("Dunes")
    page.get_by_label("One card a line").fill("4 Dune Tyrant\n1 Moss Cub")
    tap(page, "Add these", "Dune Tyrant: one more")
    expect(page.locator("#sheet")).to_contain_text("has 5 of Dune Tyrant")
    tap(page, "Dune Tyrant: one less", "Bind tags")
    expect(page.locator("#scan-job h2")).to_have_text("Dune Tyrant, copy 1 of 4")
    table.virtual.tap("p1", "04AABB01")
    expect(page.locator("#scan-job h2")).to_have_text("Dune Tyrant, copy 2 of 4")
    page.locator("#scan-job input").set_input_files(photo("5012345678900"))
    expect(page.locator("#scan-job h2")).to_have_text("Dune Tyrant, copy 3 of 4")
    tap(page, "Done")
    expect(page.locator("#scan-job")).to_be_hidden()
    assert len(table.table.library.tags.of("barrenia", "S5")) == 2

    page.locator("#decks button", has_text="Dunes").first.click()
    tap(page, "Print it", "Make the PDF")
    with page.expect_download() as download:
        page.get_by_text("Download the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_deck_is_made_by_scanning_the_pile(table, page):
    tap(page, "New deck")
    page.get_by_label("Name", exact=True).fill("Pile")
    tap(page, "Scan the pile")
    expect(page.locator("#scan-job h2")).to_have_text("Scan each card")
    for copy in (1, 2):
        table.virtual.tap("p2", printed_code("barrenia", "S1", copy))
    expect(page.locator("#scan-job h2")).to_have_text("2 × Cinder Cog")
    tap(page, "Done")
    expect(page.locator("#decks button", has_text="Pile")).to_contain_text("2 cards")


def test_an_unknown_tag_is_named_on_the_spot_and_a_photo_is_a_scan(table, page):
    table.play("new barrenia first=p1")
    page.goto(table.url)
    table.virtual.tap("p1", "04AABB01")
    expect(page.locator("#log")).to_contain_text("pays an unscanned card")
    tap(page, "Name the unknown card")
    page.locator("[data-card=S5]").click()
    expect(page.locator("#p1 .energy b")).to_have_text("10")
    expect(page.locator("#unnamed")).to_be_hidden()
    assert table.state["p1"]["pay"] == 1

    tap(page, "Card")
    page.locator("#sheet input[type=file]").set_input_files(photo(printed_code("barrenia", "S4", 2)))
    expect(page.locator(".tile")).to_contain_text("Reef Corsair")
    tap(page, "Card")
    page.locator("#sheet input[type=file]").set_input_files({**photo(""), "buffer": b"not a picture"})
    expect(page.locator("#refusal")).to_contain_text("picture")
