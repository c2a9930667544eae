"""History and the report in a browser, with a second phone on the live table."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from companion.library.importing import import_sheet
from companion.library.sheets import read_bytes
from companion.match import tally
from tests.dashboard.taps import move, tap
from tests.history.test_report_changes import KAIJU
from tests.support.service import CODE, service

NAME = "<img src=x>"
WON = (
    f'new barrenia first=p1 start_life=2 p1.name="{NAME}"',
    "p1 scan F1",
    "p1 scan F2",
    "end",
    "p2 scan F1",
    "end",
)
FINISH = ("p1 scan F1", "next", "p1 scan F2", "next", "p2 concede")


def go(page, name):
    if page.locator("#bar").is_visible():
        tap(page, "More")
    page.get_by_role("link", name=name, exact=True).click()


def saved(page, *buttons):
    with page.expect_download() as download:
        tap(page, *buttons)
    return download.value


def test_a_match_is_replayed_with_its_graph_and_its_bookmarks(table, phone, other):
    table.play(*WON[:3])
    tap(phone, "More")
    phone.get_by_label("Bookmark this moment").fill("Too cheap?")
    move(phone, table, "Bookmark")
    table.play(*WON[3:], *FINISH)
    other.get_by_role("link", name="Replay").click()
    expect(other.locator("#replay h2").first).to_have_text(f"Barrenia: {NAME} wins")
    expect(other.locator(".key")).to_have_text(f"{NAME} 2P2 1")
    drops = [
        other.locator(f".graph .{seat}").evaluate("line => line.getBBox().height") for seat in ("p1", "p2")
    ]
    assert (drops[0], drops[1] > 40) == (0, True)
    tap(other, "Show the moment")
    expect(other.locator("#told")).to_contain_text("plays Boiler Knight")
    expect(other.locator(".tile")).to_have_count(1)
    tap(other, "Back a step")
    expect(other.locator(".tile")).to_have_count(0)
    other.get_by_label("Note").fill("Far too cheap")
    tap(other, "Save")
    expect(other.get_by_role("button", name="Saved")).to_be_visible()
    assert 'bookmark note="Far too cheap"' in saved(other, "Export notation").path().read_text()
    assert table.state["winner"] == "p1", "looking back moves nothing"


def test_an_unfinished_match_is_resumed_on_every_phone(table, phone, other):
    table.play(*WON, "new kaiju p1.kaiju=K1 p2.kaiju=K2")
    expect(phone.locator("#title")).to_contain_text("Kaiju")
    go(phone, "History")
    expect(phone.locator("#matches h2")).to_have_text(["Kaiju: On the table", "Barrenia: Unfinished"])
    phone.locator("#matches a").last.click()
    tap(phone, "Resume this match")
    for page in (phone, other):
        expect(page.locator("#title")).to_have_text("Barrenia · Turn 3")


@pytest.mark.parametrize(
    ("sheet", "out", "back", "confirm"),
    [
        ("Import, export", "Export every match", "Import matches", []),
        ("Backup, restore", "Download a backup", "Restore a backup", ["Restore"]),
    ],
)
def test_matches_travel_to_another_companion_without_doubling(
    table, open_page, tmp_path, sheet, out, back, confirm
):
    table.play(*WON, *FINISH)
    file = saved(open_page(f"{table.url}/history#{CODE}"), sheet, out).path()
    with service(tmp_path / "away") as away:
        page = open_page(f"{away.url}/history#{CODE}")
        for told in ("Matches added: 1", "here already: 1"):
            tap(page, sheet)
            page.get_by_label(back).set_input_files(file)
            tap(page, *confirm)
            expect(page.locator("#sheet")).to_contain_text(told)
            tap(page, "Close")
            expect(page.locator("#matches li")).to_have_count(1)


def test_the_report_shows_samples_and_intervals_and_can_leave_matches_out(table, phone, other):
    table.play(*WON, *FINISH, "new barrenia first=p1", "p1 life -10")
    expect(phone.locator("#bar")).to_be_visible()
    go(phone, "Report")
    first = phone.get_by_label("Going first").locator(".line")
    expect(first).to_have_text("First player50% 9–91 · 1 of 2")
    expect(phone.locator("#sample")).to_contain_text("Partly scanned")
    phone.get_by_label("Leave out partly scanned").check()
    expect(first).to_have_text("First player100% 21–100 · 1 of 1")
    phone.get_by_label("Find a card").fill("boiler")
    expect(phone.locator("#cards h3")).to_have_text(["Boiler Knight"])
    assert "Going first,First player,,,,1,1," in saved(phone, "Download as CSV").path().read_text()

    other.goto(f"{table.url}/history?match=1")
    with other.expect_response("**/ui/history/1"):
        other.get_by_label("Count it in the report").uncheck()
    phone.get_by_label("Leave out partly scanned").uncheck()
    expect(first).to_contain_text("0 of 1")


def test_the_report_compares_before_and_after_and_stores_the_tallies_that_it_renews(table, open_page):
    for tough, loser in ((3, "p1"), (1, "p2")):
        sheet = read_bytes(KAIJU.format(tough=tough, effect="").encode())
        import_sheet(table.table.library, sheet, "cards", apply=True)
        table.play("new kaiju first=p1 p1.kaiju=Moth p2.kaiju=Crab", f"{loser} concede")
    with table.table.editing() as journal:
        journal.run("UPDATE matches SET tally = json_remove(tally, '$.version')")
    page = open_page(f"{table.url}/report#{CODE}")
    expect(page.get_by_label("Wins by Kaiju")).to_contain_text("Crab, version 2 (Tough 1)0%")
    page.get_by_label("Find a card").fill("bit")
    expect(page.locator("#unplayed h3")).to_have_text(["Bite"])
    page.get_by_label("Before and after").select_option(label="Crab: Tough 3 → 1")
    own = page.get_by_role("region", name="Crab", exact=True)
    expect(own.locator(".line")).to_have_text(["Before100% 21–100 · 1 of 1", "After0% 0–79 · 0 of 1"])
    expect(own.locator(".difference")).to_have_text("−100 points: may be chance (−100 to +12)")
    assert ",difference" in saved(page, "Download as CSV").path().read_text()
    with table.table.journal_file.reading() as journal:
        assert tally.outdated(journal) == {}


def test_a_long_note_is_read_whole_and_can_be_edited(table, other):
    note = " ".join(f"word{number}" for number in range(120))
    table.play(*WON[:3], f'bookmark note="{note}"', *WON[3:])
    other.goto(f"{table.url}/report")
    expect(other.locator("#notes .text")).to_have_text(note)
    other.get_by_role("link", name="Match of").click()
    expect(other.locator("#told")).to_contain_text("plays Boiler Knight")
    field = other.get_by_label("Note")
    assert field.evaluate("field => field.scrollHeight <= field.clientHeight && field.clientHeight > 400")
    field.fill(f"{note}\nAnd more")
    tap(other, "Save")
    expect(other.get_by_role("button", name="Saved")).to_be_visible()
    other.reload()
    expect(field).to_have_value(f"{note}\nAnd more")
    with table.open("/ui/bookmarks/1", {"note": "x" * 1000}) as refused:
        assert "too long, by" in json.load(refused)["message"]


def test_what_a_restore_replaced_is_listed_downloaded_and_put_back(table, open_page):
    tags = table.table.library.tags
    tags.bind("FIRST", "barrenia", "F1")
    backup = table.get("/ui/backup.zip")
    tags.bind("LATER", "barrenia", "F2")
    table.get("/ui/restore", backup)
    assert tags.get("LATER") is None
    page = open_page(f"{table.url}/history#{CODE}", width=320, height=568)
    tap(page, "Backup, restore")
    expect(page.get_by_role("group", name="Library 1")).to_contain_text("Tags: 2.")
    assert zipfile.ZipFile(saved(page, "Download").path()).namelist()[0] == "library.sqlite3"
    tap(page, "Put back", "Put it back")
    expect(page.locator("#sheet")).to_contain_text("Tags: 2.")
    assert tags.get("LATER")
    tap(page, "Close", "Backup, restore")
    expect(page.locator(".replaced small")).to_contain_text(["Tags: 1.", "Tags: 2."])
    for path, joined, status in (("/ui/replaced/1.zip", False, 401), ("/ui/replaced/9.zip", True, 404)):
        with table.open(path, joined=joined) as response:
            assert response.status == status
