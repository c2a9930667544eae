"""The Simulate page, as a designer uses it, and its routes."""

import json

import pytest
from playwright.sync_api import expect

from companion.simulation import jobs
from tests.dashboard.taps import tap
from tests.support.service import CODE, eventually

ORDER = {"game": "kaiju", "decks": ["Voltadon", "Moonveil"], "matches": 4}
SLOWLY = 90_000  # ms


def finished(table, **order):
    address = f"/ui/simulate/runs/{table.get('/ui/simulate', ORDER | order)['key']}"
    eventually(lambda: not table.get(address)["running"], timeout=SLOWLY / 1000)
    return address


@pytest.fixture
def page(table, open_page):
    opened = open_page(f"{table.url}/#{CODE}")
    opened.goto(f"{table.url}/report")
    opened.get_by_role("link", name="Simulate").last.click()
    return opened


def test_a_run_with_a_house_rule_shows_its_change_and_a_match_to_step_through(table, page):
    page.get_by_text("Kaiju", exact=True).click()
    page.get_by_label("Matches for each pairing").fill("4")
    page.get_by_text("What would a change do?").click()
    page.get_by_label("A house rule").select_option("start_hand")
    expect(page.locator("#size")).to_have_text("8 matches in all.")
    tap(page, "Simulate")
    expect(page.locator(".changes")).to_have_text("Opening hand: 5 → 6", timeout=SLOWLY)
    expect(page.locator("#about-run")).to_contain_text(
        "4 matches by the quick bot, seed 1. Bots are not people."
    )
    with page.expect_download() as download:
        tap(page, "Download as CSV")
    assert "Wins by Deck: change" in download.value.path().read_text(encoding="utf-8-sig")
    with page.expect_download() as download:
        tap(page, "Download as JSON")
    assert json.loads(download.value.path().read_bytes())["versus"]["changes"] == ["Opening hand: 5 → 6"]

    page.get_by_role("link", name="The longest").click()
    expect(page.locator("#replay .tile").first).to_be_visible()
    page.get_by_role("link", name="Back to the results").click()
    expect(page.locator(".changes")).to_be_visible()
    assert table.get("/ui/report/kaiju.json")["matches"] == 0


def test_a_run_is_stopped_with_its_results_so_far_while_the_table_plays_on(table, page):
    page.get_by_label("Matches for each pairing").fill("20000")
    tap(page, "Simulate")
    expect(page.locator("#so-far")).to_contain_text("left", timeout=SLOWLY)
    assert table.play("new barrenia", "p1 life -1")["p1"]["life"] == 9
    assert table.open("/ui/simulate", ORDER).status == 409
    tap(page, "Stop, and show the results so far")
    expect(page.locator("#about-run")).to_contain_text("of 20,000 matches", timeout=SLOWLY)


def test_an_import_preview_opens_it_with_the_edit_and_imports_nothing(table, page):
    card = table.table.library.contents.cards["kaiju"].find("Voltadon")
    sheet = f"id,name,kind,belly,grit,tough,brute\n{card.id},Voltadon,Kaiju,99,0,1,1\n"
    page.goto(f"{table.url}/cards")
    tap(page, "Import")
    page.locator("#sheet input[type=file]").set_input_files(
        {"name": "edit.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    )
    with page.expect_popup() as popup:
        page.get_by_role("link", name="What would this edit do?").click()
    page = popup.value
    expect(page.locator("#edit")).to_contain_text("It changes Voltadon. Nothing is imported.")
    page.get_by_label("Matches for each pairing").fill("2")
    tap(page, "Simulate")
    expect(page.locator(".changes")).to_contain_text(f"belly {card.belly} → 99", timeout=SLOWLY)
    assert table.table.library.contents.cards["kaiju"].find("Voltadon") == card


def test_the_tables_own_figures_stand_beside_the_simulated_ones(table):
    table.play("new kaiju first=p1 p1.deck=Voltadon p2.deck=Moonveil", "end", "p2 concede")
    found = table.get(f"{finished(table)}/results.json")
    first = next(chart for chart in found["charts"] if chart["title"] == "Going first")["lines"][0]
    assert (first["estimate"]["of"], first["table"]["count"], first["table"]["of"]) == (4, 1, 1)


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ({"matches": 20_001}, "a run from here may have 20,000"),
        ({"matches": 4000, "sweep": "start_hand=1..5"}, "Ask for up to 3,333 a pairing"),
        ({"decks": ["Voltadon", "Nobody"]}, "Nobody"),
        ({"decks": []}, "two decks"),
        ({"game": "chess"}, "no such game"),
        ({"bot": "oracle"}, "no bot"),
        ({"matches": "many"}, "matches"),
    ],
)
def test_an_order_that_is_too_large_or_wrong_is_refused(table, order, said):
    with table.open("/ui/simulate", ORDER | order) as response:
        assert response.status in (400, 409)
        assert said in json.load(response)["message"]


def test_a_run_needs_the_join_code(table):
    assert table.open("/ui/simulate", ORDER, joined=False).status in (401, 403)


def test_a_run_that_takes_too_long_is_stopped_and_says_so(table, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_MINUTES", 0.01)
    found = table.get(f"{finished(table, matches=20_000)}/results.json")
    assert found["matches"] < 20_000
    assert "It was stopped after" in found["warnings"][0]
