"""Nothing typed, chosen or stored on the library's page is lost without a question, on one device or two."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.library.art.showing import Pictures
from companion.library.codes import printed_code
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import read_bytes
from tests.dashboard.taps import tap
from tests.support.service import CODE, SCENARIOS, eventually, service

GAME = GAMES["barrenia"]
SHEET = (SCENARIOS / "barrenia.csv").read_text(encoding="utf-8")
COG, CORSAIR, TYRANT, CUB = "S1", "S4", "S5", "S6"


@pytest.fixture
def library(tmp_path):
    library = Library(folder=tmp_path)
    import_sheet(library, read_bytes(SHEET.encode()), "cards", apply=True)
    decks.save(library, GAME, Deck("Hand built", {TYRANT: 2, CUB: 2}))
    return library


@pytest.fixture
def table(tmp_path, library):
    with service(tmp_path, cards=library) as running:
        yield running


@pytest.fixture
def device(table, open_page):
    def open_(**options):
        page = open_page(f"{table.url}/cards#{CODE}", **options)
        expect(page.locator("#decks button").first).to_be_visible()
        return page

    return open_


@pytest.fixture
def phone(device):
    return device()


@pytest.fixture
def laptop(device):
    return device(width=1280, height=800)


def own(library):
    return {deck.name: decks.listed(deck) for deck in library.decks(GAME).values() if deck.origin}


def open_deck(page, name="Hand built"):
    page.locator("#decks button", has_text=name).click()
    expect(page.locator("#sheet[open] #deck-size")).to_contain_text("legal")


def open_card(page, card=TYRANT):
    page.locator(f"#cards [data-card={card}]").click()
    expect(page.locator("#sheet[open] #card")).to_be_visible()


def field(page, label):
    return page.locator("#sheet").get_by_label(label, exact=True)


def fill(page, **values):
    for label, value in values.items():
        field(page, label).fill(value)


def paste(page, text):
    page.locator("#sheet textarea").fill(text)


def finish(page, *names):
    tap(page, *names)
    expect(page.locator("dialog[open]")).to_have_count(0)


def refused(page, why):
    expect(page.locator("#refusal[open]")).to_contain_text(why)
    tap(page, "OK")


def test_save_adds_a_pasted_list_or_shows_what_is_wrong_with_it(library, phone):
    tap(phone, "New deck")
    fill(phone, Name="Pasted")
    paste(phone, "4 Dune Tyrnt\n3 Moss Cub")
    phone.get_by_text("Paste a list").click()
    tap(phone, "Save")
    expect(phone.get_by_text("did you mean “Dune Tyrant”?")).to_be_in_viewport()
    expect(phone.locator("#sheet textarea")).to_have_value("4 Dune Tyrnt\n3 Moss Cub")
    assert "Pasted" not in own(library)

    paste(phone, "4 Dune Tyrant\n3 Moss Cub\nSideboard:\n1 Cinder Cog")
    tap(phone, "Save")
    expect(phone.locator("#remarks")).to_contain_text("sideboard")
    finish(phone, "Close")
    assert own(library)["Pasted"] == {TYRANT: 4, CUB: 3}


def test_leaving_a_deck_or_a_card_asks_only_if_it_has_unsaved_edits(library, phone):
    open_deck(phone)
    tap(phone, "Moss Cub: one more")
    phone.mouse.click(200, 20)
    tap(phone, "Keep editing")
    finish(phone, "Moss Cub: one less", "Close")

    open_card(phone)
    fill(phone, Fury="9000")
    phone.locator("[name=kind]").select_option("Vessel")
    phone.go_back()
    tap(phone, "Keep editing")
    phone.locator("[name=kind]").select_option("Soldier")
    finish(phone, "Save")
    assert library.cards(GAME)[TYRANT].fury == 9000


@pytest.mark.parametrize("size", [{}, {"width": 1280, "height": 1200}], ids=["phone", "laptop"])
def test_quick_taps_on_one_spot_all_count_and_are_shown(library, device, size):
    page = device(hasty=True, **size)

    def quickly(button, times):
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for _ in range(times):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#sheet")).to_contain_text(f"has {times} of")
        assert button.bounding_box() == box

    open_deck(page)
    page.get_by_text("Add cards").click()
    page.locator("#sheet [type=search]").fill("cinder cog")
    quickly(cog := page.locator(f"#sheet [data-card={COG}]"), 6)
    expect(cog).to_contain_text("× 6")
    finish(page, "Save")
    assert own(library)["Hand built"][COG] == 6


def test_two_devices_edit_one_deck(library, phone, laptop):
    for page in (phone, laptop):
        open_deck(page)
    fill(laptop, Name="Sands")
    finish(laptop, "Moss Cub: one more", "Save")
    tap(phone, "Dune Tyrant: one more", "Save")
    expect(phone.locator("#remarks")).to_contain_text("Moss Cub: 2 → 3")
    expect(field(phone, "Name")).to_have_value("Sands")
    assert own(library) == {"Sands": {TYRANT: 3, CUB: 3}}

    open_deck(laptop, "Sands")
    finish(phone, "Moss Cub: one more", "Save")
    tap(laptop, "Remove the deck", "Remove it")
    refused(laptop, "changed elsewhere")
    tap(laptop, "Moss Cub: one less", "Dune Tyrant: one more", "Save")
    expect(laptop.locator("#remarks")).to_contain_text("Moss Cub: yours is 2, theirs is 4")
    tap(laptop, "Cancel")
    assert own(library) == {"Sands": {TYRANT: 3, CUB: 4}}
    finish(laptop, "Save", "Keep theirs")
    assert own(library) == {"Sands": {TYRANT: 4, CUB: 4}}


def test_a_deck_is_saved_on_one_device_while_another_scans_the_pile(table, library, phone, laptop):
    def scan(copy):
        table.virtual.tap("p1", printed_code("barrenia", COG, copy))
        expect(phone.locator("#scan-job h2")).to_have_text(f"{copy} × Cinder Cog")

    for page in (phone, laptop):
        open_deck(page)
    finish(phone, "Scan the pile")
    scan(1)
    tap(laptop, "Moss Cub: one more", "Save")
    expect(laptop.locator("#remarks")).to_contain_text("Cinder Cog: none → 1")
    scan(2)
    tap(phone, "Discard")
    assert own(library) == {"Hand built": {TYRANT: 2, CUB: 3, COG: 2}}
    tap(phone, "Discard: sure?")
    expect(phone.locator("#scan-job")).to_be_hidden()
    assert own(library) == {"Hand built": {TYRANT: 2, CUB: 3}}


def test_a_new_deck_can_be_saved_after_a_refused_binding(library, phone, laptop):
    open_deck(laptop)
    finish(laptop, "Bind tags")
    tap(phone, "New deck")
    fill(phone, Name="hand built")
    paste(phone, "2 Reef Corsair")
    tap(phone, "Bind tags")
    refused(phone, "already")
    fill(phone, Name="Reef")
    tap(phone, "Bind tags")
    refused(phone, "Finish")
    fill(phone, Name="Reefs")
    finish(phone, "Reef Corsair: one more", "Save")
    assert own(library) == {"Hand built": {TYRANT: 2, CUB: 2}, "Reefs": {CORSAIR: 3}}


def test_two_devices_and_an_import_edit_one_card(library, phone, laptop):
    for page in (phone, laptop):
        open_card(page)
    import_sheet(library, read_bytes(SHEET.replace("Dune Tyrant", "Dune King").encode()), "cards", apply=True)
    fill(laptop, Fury="8000", Cost="7")
    tap(laptop, "Save")
    expect(laptop.locator("#remarks")).to_contain_text("Name: Dune Tyrant → Dune King")
    finish(laptop, "Close")

    fill(phone, Fury="lots", Species="Wyrm")
    tap(phone, "Save")
    refused(phone, "lots")
    fill(phone, Fury="9000")
    tap(phone, "Save")
    expect(phone.locator("#remarks")).to_contain_text("Fury: yours is 9000, theirs is 8000")
    tap(phone, "Keep mine")
    expect(field(phone, "Cost")).to_have_value("7")
    card = library.cards(GAME)[TYRANT]
    assert (card.name, card.cost, card.fury, card.species) == ("Dune King", 7, 9000, "Wyrm")


def test_a_picture_chosen_on_another_device_is_replaced_only_if_asked(library, phone, laptop):
    def chosen():
        return Pictures(library).art("barrenia", library.cards(GAME)[TYRANT]).chosen

    for page, colour in ((phone, "red"), (laptop, "blue")):
        Image.new("RGB", (60, 40), colour).save(png := io.BytesIO(), "PNG")
        open_card(page)
        page.locator("#sheet [type=file]").set_input_files(
            {"name": "a.png", "mimeType": "image/png", "buffer": png.getvalue()}
        )
    finish(laptop, "Save")
    theirs = chosen()
    tap(phone, "Save", "Cancel")
    assert chosen() == theirs
    finish(phone, "Save", "Replace it")
    assert chosen() not in ("", theirs)


def test_removing_a_card_names_its_decks_as_they_are_now(library, phone, laptop):
    open_card(phone, CUB)
    open_deck(laptop)
    finish(laptop, "Moss Cub: one more", "Save")
    tap(phone, "Remove the card")
    expect(phone.locator("#remarks")).to_contain_text(
        "“Hand built” has 3, and will play and print without it"
    )
    tap(phone, "Cancel")
    assert library.cards(GAME).get(CUB)
    finish(phone, "Remove the card", "Remove it")
    open_deck(laptop)
    expect(laptop.locator("#sheet")).to_contain_text("Moss Cub no longer in the library")
    finish(laptop, "Take out the cards that are gone", "Save")
    assert own(library) == {"Hand built": {TYRANT: 2}}


def test_a_failed_or_slow_request_loses_nothing(library, phone):
    def save_slowly(path, meanwhile):
        held = []
        phone.route(path, lambda route: held.append(route), times=1)
        with phone.expect_request(path):
            tap(phone, "Save")
        meanwhile()
        with phone.expect_response(path):
            held[0].continue_()

    tap(phone, "New deck")
    fill(phone, Name="Reef")
    paste(phone, "2 Reef Corsair")
    phone.route("**/list", lambda route: route.abort(), times=1)
    tap(phone, "Save")
    refused(phone, "didn’t answer")
    phone.route("**/decks/barrenia", lambda route: (route.fetch(), route.abort()), times=1)
    tap(phone, "Save")
    refused(phone, "didn’t answer")
    save_slowly("**/decks/barrenia", lambda: tap(phone, "Reef Corsair: one more"))
    expect(phone.locator("#sheet-title")).to_have_text("Reef")
    finish(phone, "Save")
    assert own(library)["Reef"] == {CORSAIR: 3}

    open_card(phone)
    fill(phone, Name="Dune King")
    save_slowly("**/card?id=", lambda: fill(phone, Fury="9000"))
    expect(phone.locator("#sheet-title")).to_have_text("Dune King")
    finish(phone, "Save")
    assert library.cards(GAME)[TYRANT].fury == 9000


def test_edits_outlast_a_reload_and_a_search_outlasts_a_save(library, phone):
    phone.on("dialog", lambda leaving: leaving.accept())
    open_deck(phone)
    tap(phone, "Moss Cub: one more")
    phone.reload()
    expect(phone.locator("#remarks")).to_contain_text("weren’t saved")
    finish(phone, "Save")
    assert own(library)["Hand built"][CUB] == 3

    open_card(phone)
    fill(phone, Fury="9000")
    phone.reload()
    expect(field(phone, "Fury")).to_have_value("9000")
    finish(phone, "Close", "Discard")
    phone.reload()
    phone.locator("#cards input").fill("tyrant")
    open_card(phone)
    expect(field(phone, "Fury")).to_have_value("7000")
    fill(phone, Fury="8000")
    finish(phone, "Save")
    expect(phone.locator(f"#cards [data-card={TYRANT}]")).to_contain_text("8000")
    expect(phone.locator("#cards input")).to_have_value("tyrant")


def test_one_sticker_is_replaced_or_forgotten_and_the_cards_edits_stay(table, library, phone):
    for code in ("04AA0001", "04AA0002", "04AA0003"):
        library.tags.bind(code, "barrenia", TYRANT)
    open_card(phone)
    fill(phone, Fury="9000")
    phone.get_by_text("Tags (3)").click()
    tap(phone, "Forget 04AA0003", "Forget")
    expect(phone.get_by_text("Tags (2)")).to_be_visible()
    finish(phone, "Replace a sticker")
    for code in ("04BB0009", "04AA0001"):
        table.virtual.tap("p1", code)
    eventually(lambda: [tag.code for tag in library.tags.of("barrenia", TYRANT)] == ["04AA0001", "04BB0009"])
    assert library.cards(GAME)[TYRANT].fury == 9000


def test_an_import_says_what_it_would_undo_of_another_devices_work(library, phone, laptop):
    tap(laptop, "Import")
    paste(laptop, SHEET)
    tap(laptop, "Preview")
    laptop.get_by_label("Make a deck of it too").fill("hand built")
    open_card(phone)
    fill(phone, Fury="9000")
    finish(phone, "Save")
    tap(laptop, "Import it")
    refused(laptop, "changed since this preview")
    expect(laptop.locator("#sheet")).to_contain_text("edited on a phone since the last import: Dune Tyrant")
    tap(laptop, "Import it")
    expect(laptop.locator("#sheet-title")).to_have_text("Replace the deck?")
    tap(laptop, "Keep it, and go back")
    expect(laptop.get_by_label("Make a deck of it too")).to_have_value("hand built")
    assert (library.cards(GAME)[TYRANT].fury, own(library)) == (9000, {"Hand built": {TYRANT: 2, CUB: 2}})
