"""History and the report in a browser, with a second phone on the live table."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import move, tap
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
