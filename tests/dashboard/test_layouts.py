"""Every view can do its whole job, on the screen that it is for."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import Late, move, tap
from tests.dashboard.test_live_table import ATTACK, PLAY
from tests.dashboard.test_quality import NAME
from tests.support.service import CODE, eventually

FULL_FIELDS = (
    f"new barrenia first=p1 p1.name={NAME} p2.name={NAME}",
    *["force p1 play F2"] * 4,
    *[f"force p2 play {card}" for card in ("D1", "W1", "F2", "D1")],
    *("end", "end", "force p1 attack F2@1"),
)
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"  # as on plain http, away from loopback


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_between_us_has_counts_corrections_and_the_log(table, open_page, width, height):
    table.play(*PLAY)
    phone = open_page(f"{table.url}/?view=between#{CODE}", width, height)
    hand, far = table.state["p2"]["hand"], phone.locator("#p2")
    for part in (".piles", ".bar", ".health b"):
        expect(far.locator(part)).to_be_in_viewport(ratio=1)
    far.locator(".piles").click()
    move(phone, table, "Draw a card")
    expect(far.locator(".piles")).to_contain_text(f"{hand + 1} hand", ignore_case=True)
    far.get_by_role("button", name="Log").click()
    table.play("p2 life -3")
    expect(phone.locator("#sheet .log li").first).to_contain_text("7")


def test_a_tv_clips_no_answer_and_no_card(table, open_page):
    table.play(*FULL_FIELDS)
    tv = open_page(f"{table.url}/tv")
    expect(tv.locator(".answer")).to_have_count(5)
    for width, height in ((1920, 1080), (1280, 720), (1024, 768)):
        tv.set_viewport_size({"width": width, "height": height})
        for part in ("#now", ".side.near", ".side.far"):
            expect(tv.locator(part)).to_be_in_viewport(ratio=1)


def test_a_phone_can_leave_the_tv_view(table, phone):
    table.play(*ATTACK)
    tap(phone, "More")
    phone.get_by_role("link", name="TV").click()
    phone.get_by_role("link", name="Leave the TV view").click()
    move(phone, table, "Take 1")


def test_a_watcher_reads_the_cards_on_the_field_and_no_others(table, open_page):
    table.play("new barrenia first=p1", "p1 scan F1", "p1 play F2", "p1 play W1", "p1 play F3")
    watcher = open_page(table.url)
    watcher.locator(".tile.target", has_text="Gale Swift").click()
    expect(watcher.locator("dialog[open] h2")).to_have_text("Gale Swift")
    assert table.open("/ui/card/p1?ref=D1", joined=False).status == 401


def test_the_virtual_tables_shared_buttons_stay_on_a_phones_screen(table, open_page):
    table.play(*PLAY)
    page = open_page(f"{table.url}/table#{CODE}", 320, 568)
    page.locator("#oled-stage[src]").wait_for()
    page.locator("#p2 .hand").scroll_into_view_if_needed()
    for part in ("#oled-stage", *(f"[data-button={name}]" for name in ("alt", "undo", "next", "end"))):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    answers = Late(page, "**/ui/table/push")
    page.get_by_label("P2 minus").dispatch_event("click")
    answers.wait()
    assert table.virtual.pins.pin(table.settings.buttons["p2_minus"]).state, "it isn't held meanwhile"
    eventually(lambda: table.state["p2"]["life"] == 9)


def test_with_no_wake_lock_a_video_plays_on_until_it_is_switched_off(table, phone):
    phone.add_init_script(NO_WAKE_LOCK)
    table.play(PLAY[0])
    phone.reload()
    move(phone, table, "Next")
    video = phone.locator("video")
    eventually(lambda: video.evaluate("video => video.currentTime > 0 && video.videoWidth"))
    video.evaluate("video => video.currentTime = 6")
    eventually(lambda: video.evaluate("video => video.currentTime < 5 && !video.paused"))
    tap(phone, "More")
    phone.get_by_label("Keep the screen on").uncheck()
    expect(video).to_have_js_property("paused", True)
    with table.open("/static/shared/keep_awake.mp4", Range="bytes=0-1") as start:
        assert (start.status, len(start.read())) == (206, 2)


def test_only_a_stream_takes_the_token_in_its_address(table):
    token = table.services.gate.token
    wanted = {f"/ui/table/events?token={token}": 200, f"/ui/games?token={token}": 401}
    wanted |= {f"/ui/table/events?token={other}": 401 for other in (CODE, "", "%C3%A9")}
    for path, status in wanted.items():
        with table.open(path, joined=False) as response:
            assert response.status == status, path
