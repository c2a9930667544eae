"""The import's preview on a phone, and the search of the rules."""

import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import read_bytes
from tests.dashboard.taps import tap
from tests.support.service import CODE, service

GAME = GAMES["barrenia"]
WORKBOOK = Path(__file__).parents[1] / "library/sheets/samples/libreoffice.xlsx"


@pytest.fixture
def library(tmp_path):
    return Library(folder=tmp_path)


@pytest.fixture
def page(tmp_path, library, open_page):
    with service(tmp_path, cards=library) as table:
        page = open_page(f"{table.url}/cards#{CODE}")
        expect(page.locator("#decks button").first).to_be_visible()
        tap(page, "Import")
        yield page


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("#sheet input[type=file]").set_input_files(file)


def names(library):
    return [each.card.name for each in library.contents.stored if each.sheets]


def test_a_failed_paste_is_kept_and_a_deck_is_replaced_only_when_agreed(page, library):
    import_sheet(library, read_bytes(b"name,kind\nA,Vessel\nB,Vessel\nC,Vessel"), "Pasted", apply=True)
    decks.save(library, GAME, Deck("Mine", {"A": 3, "C": 1}))
    page.get_by_label("Or paste the cells").fill("name\tkind\nA\tVessel\nB\tVesel")
    tap(page, "Preview", "Try again")
    expect(page.get_by_label("Or paste the cells")).to_have_value("name\tkind\nA\tVessel\nB\tVesel")
    page.get_by_label("Or paste the cells").fill("name\tkind\nA\tVessel\nB\tVessel")
    tap(page, "Preview")
    expect(page.locator("#sheet")).to_contain_text("The deck “Mine” would lose C")

    page.get_by_label("Make a deck of it too").fill("mine")
    tap(page, "Import it")
    expect(page.locator("#sheet")).to_contain_text("replaces your deck “Mine”: A 3 → 1, C 1 → 0, B 0 → 1")
    tap(page, "Keep it, and go back")
    assert (names(library), library.decks(GAME)["mine"].copies) == (["A", "B", "C"], {"A": 3, "C": 1})
    tap(page, "Import it", "Replace the deck")
    expect(page.locator("#sheet-title")).to_have_text("Imported")
    assert (names(library), library.decks(GAME)["mine"].copies) == (["A", "B"], {"A": 1, "B": 1})


def test_a_tab_is_left_out_an_encoding_chosen_and_a_zip_taken(page, library):
    choose(page, "set.xlsx", WORKBOOK.read_bytes())
    expect(page.locator("#sheet-title")).to_have_text("Nothing was imported")
    page.get_by_label("Faulty").click()
    expect(page.locator("#sheet")).to_contain_text("5 added")
    expect(page.get_by_label("Faulty")).not_to_be_checked()
    tap(page, "Import it")
    expect(page.locator("#sheet-title")).to_have_text("Imported")

    packed, picture, soul = io.BytesIO(), io.BytesIO(), "Душа"
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("souls.csv", f"name,kind,art\n{soul},Vessel,a.png\nB,Vessel,b.png".encode("cp1251"))
        archive.writestr("a.png", picture.getvalue())
    tap(page, "Close", "Import")
    choose(page, "souls.zip", packed.getvalue())
    page.get_by_label("Its encoding").select_option("cp1251")
    expect(page.locator("#sheet")).to_contain_text("Read as Windows-1251 (Cyrillic), giving “Душа”")
    expect(page.locator("#sheet")).to_contain_text("“b.png” is left out")
    expect(page.locator("#sheet")).not_to_contain_text("“a.png”")
    tap(page, "Import it")
    expect(page.locator("#sheet-title")).to_have_text("Imported")
    assert names(library)[5:] == ["Душа", "B"]


def test_the_rules_are_searched_as_a_phone_types(page):
    page.goto(page.url.replace("/cards", "/rules"))
    for typed, found in {
        "can’t attack": "Paralysis",
        "paralyze": "Paralysis",
        "at the table": "Insisting",
        "kaiju weapon": "K9",
    }.items():
        page.get_by_label("Search the rules").fill(typed)
        expect(page.get_by_text(found).filter(visible=True).first).to_be_visible()
        expect(page.locator("#B1")).to_be_hidden()
