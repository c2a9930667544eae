"""Art and printing on a phone."""

import json
import os
import re
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from companion.library import editing
from companion.library.art.picture import digest_of
from companion.library.library import Library
from companion.library.print_jobs import print_files
from companion.library.sheets import read_sheet
from tests.dashboard.taps import tap
from tests.support.pictures import CYAN, MAGENTA, colour_of, picture, zipped
from tests.support.service import CODE, eventually, service

SHEET = "name,kind,cost,fury,art,flavour\nOgre,Soldier,1,1000,ogre.png,It hungers.\nImp,Soldier,1,500,,\n"


def stored(data):
    return service(data, cards=Library(folder=data))


@pytest.fixture
def table(tmp_path):
    with stored(tmp_path) as running:
        take(running, SHEET)
        yield running


def take(table, text):
    bundle = zipped({"set.csv": text, "ogre.png": picture(CYAN)})
    table.get("/ui/library/import?name=set.zip&deck=Horde&apply", bundle)


def make(table, **order):
    token = table.get("/ui/print", {"game": "barrenia", "deck": "Horde", **order})["token"]
    return eventually(lambda: table.get(f"/ui/print/{token}").get("file"), timeout=60)


def needs_printing(table):
    with table.open("/ui/print", {"deck": "Horde", "changed": True, "labels": True}) as response:
        answer = json.load(response)
    eventually(lambda: not table.get("/ui/print")["running"], timeout=60)
    assert "token" in answer or "No card has changed" in answer["message"]
    return "token" in answer


def fetch(table, file):
    with table.open(file["address"], joined=False) as response:
        return response.read()


def test_cards_count_as_printed_once_fetched_and_the_pdf_outlasts_a_restart(tmp_path):
    with stored(tmp_path) as table:
        take(table, SHEET)
        old = make(table)
        assert needs_printing(table)
        first = fetch(table, old)
        # It is counted as the server closes the file, which may be just after the last byte arrives.
        eventually(lambda: not needs_printing(table))
        take(table, SHEET.replace("500", "700"))
        new = make(table, changed=True)
    with stored(tmp_path) as table:
        assert needs_printing(table)
        assert "Ogre" not in pypdfium2.PdfDocument(fetch(table, new))[0].get_textpage().get_text_range()
        assert fetch(table, old) == first
        eventually(lambda: not needs_printing(table))


def test_a_download_that_is_broken_off_does_not_count(table, tmp_path):
    address, files = make(table)["address"], print_files.PrintFiles(tmp_path)
    (made,) = files.newest_first()
    made.size = 15_000_000  # more than a socket holds
    os.truncate(files.path(made), made.size)
    files.update(made)
    with table.open(address) as response:
        assert response.read(4) == b"%PDF"
    assert needs_printing(table)
    assert len(fetch(table, {"address": address})) == made.size
    eventually(lambda: not needs_printing(table))


def test_only_the_newest_files_are_kept_and_no_other_can_be_named(table, tmp_path, monkeypatch):
    monkeypatch.setattr(print_files, "MOST_KEPT", 2)
    made = [make(table, labels=True)["address"] for _ in range(3)]
    assert [each["address"] for each in table.get("/ui/print")["files"]] == [made[2], made[1]]
    assert len(list((tmp_path / "prints").iterdir())) == 4
    for address in (made[0], "/ui/print/..%2Fjoin-code/a.pdf", "/ui/print/join-code/a.pdf"):
        with table.open(address, joined=False) as response:
            assert response.status == 404


def test_a_named_sheets_pictures_are_shown_without_importing_it(tmp_path):
    (tmp_path / "set.csv").write_text(SHEET)
    (tmp_path / "ogre.png").write_bytes(picture(CYAN))
    data = tmp_path / "data"
    with service(data, cards=Library([read_sheet(tmp_path / "set.csv")], data)) as table:
        digest = table.get("/ui/library/barrenia/art?id=Ogre")["from_sheet"]
        assert colour_of(table.get(f"/ui/pictures/{digest}")) == CYAN


def expect_picture(table, page, selector, colour):
    digest = digest_of(picture(colour))
    expect(page.locator(selector)).to_have_attribute("src", re.compile(f"^/ui/pictures/{digest}"))
    expect(page.locator(selector)).not_to_have_js_property("naturalWidth", 0)
    assert colour_of(table.get(f"/ui/pictures/{digest}")) == colour


def test_a_picture_is_chosen_on_a_phone_and_shown_in_the_library_and_at_the_table(table, open_page):
    page = open_page(f"{table.url}/cards#{CODE}")
    page.locator("[data-card=Ogre]").click()
    expect_picture(table, page, "#sheet .art", CYAN)
    chooser = page.locator("#sheet input[type=file]")
    chooser.set_input_files({"name": "notes.png", "mimeType": "image/png", "buffer": b"hello"})
    page.get_by_label("Artist").fill("Ada")
    tap(page, "Save")
    expect(page.get_by_text("not a picture")).to_be_visible()
    page.keyboard.press("Escape")
    chooser.set_input_files({"name": "mine.png", "mimeType": "image/png", "buffer": picture(MAGENTA)})
    expect(page.locator("#sheet")).to_contain_text("mine.png is stored when you save")
    tap(page, "Save")
    expect(page.locator("#sheet")).to_be_hidden()
    expect_picture(table, page, "[data-card=Ogre] img", MAGENTA)

    table.play("new barrenia")
    live = open_page(f"{table.url}/#{CODE}")
    tap(live, "Card")
    live.locator("#sheet [data-card=Ogre]").click()
    expect_picture(table, live, "#sheet .art", MAGENTA)
    expect(live.locator("#sheet")).to_contain_text(re.compile("It hungers.*Ada", re.DOTALL))

    page.locator("[data-card=Ogre]").click()
    tap(page, "Use the sheet’s picture", "Save")
    expect_picture(table, page, "[data-card=Ogre] img", CYAN)


def test_a_second_phone_fetches_what_the_first_made_and_both_hear_of_a_removed_card(table, open_page):
    editing.remove(table.table.library, GAMES["barrenia"], "Imp")
    first, second = (open_page(f"{table.url}/cards#{CODE}") for _ in range(2))
    tap(first, "Print")
    first.get_by_label("What").select_option(label="Deck: Horde")
    expect(first.locator("#sheet")).to_contain_text("1 × Imp")
    first.get_by_label("Backs, to print two-sided").check()
    tap(first, "Make the PDF")
    expect(first.locator("#sheet")).to_contain_text("flipped on the long edge")
    tap(first, "Close")

    tap(second, "Print")
    second.get_by_role("button", name=re.compile("Horde: cards.*not downloaded yet")).click()
    expect(second.locator("#sheet")).to_contain_text("Horde is printed without 1 × Imp")
    with second.expect_download() as download:
        second.get_by_text("Download the PDF").click()
    assert download.value.suggested_filename == "horde-cards.pdf"
    assert len(pypdfium2.PdfDocument(Path(download.value.path()).read_bytes())) == 2

    tap(first, "Print")
    first.get_by_label("Backs, to print two-sided").check()
    first.locator("select[name=style]").select_option(label="Tabletop Simulator deck sheets")
    tap(first, "Make the pictures")
    with first.expect_download() as download:
        first.get_by_text("Download the zip").click()
    with zipfile.ZipFile(download.value.path()) as sheets:
        assert "barrenia-sheet-1-2x2-1-cards.png" in sheets.namelist()
