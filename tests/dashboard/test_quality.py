"""Every page, at the smallest sizes, light and dark: axe-core, touch targets, width and weight."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.dashboard.taps import tap
from tests.dashboard.test_simulate import finished
from tests.support.service import CODE

NAME = "Wolfeschlegelsteinhausenbergerdorff"
MATCH = f"""new barrenia first=p1 p1.name={NAME}
p1 scan F1; p1 scan F2; force p1 attack F2; bookmark; p2 concede
new barrenia first=p1 p1.name={NAME} hand_limit=6
p1 scan F1; p1 scan F2; p1 scan V3; end; p2 scan F1; p2 scan D1; p2 deck -30; end
p1 scan F1; next; p1 scan F2""".replace("\n", ";").split(";")
# The address, what shows that it has loaded, and buttons to tap.
PAGES = [
    ("/", ".answer"),
    ("/", ".answer", "More"),
    ("/", ".answer", "More", "New match"),
    ("/", ".answer", "Card"),
    ("/?view=p2", ".answer"),
    ("/?view=between", ".cue:not(:empty)"),
    ("/tv", ".answer"),
    ("/history", "#matches a"),
    ("/history?match=1", ".tile"),
    ("/report", ".line"),
    ("/simulate", ".impact"),
    ("/simulate?run={run}&sample=0", ".tile"),
    ("/rules", "mark"),
    ("/cards", "#decks button"),
    ("/camera", "#none"),
]
SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") ?? document)
  .querySelectorAll("button, a, input, select, summary")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).display !== "inline")
  .map((each) => [each.outerHTML, (each.closest("label") ?? each).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([html]) => html)"""
TOO_WIDE = "[...document.querySelectorAll('html, main, dialog')].some((one) => one.scrollWidth > innerWidth)"


@pytest.fixture(scope="session")
def axe():
    if "AXE_CORE" not in os.environ:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs $AXE_CORE, the path of npm's axe.min.js"
        )
    return Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")


@pytest.mark.long
@pytest.mark.parametrize(("width", "height", "scheme"), [(320, 568, "light"), (568, 320, "dark")])
def test_every_page_is_accessible_and_fits(table, open_page, axe, width, height, scheme):
    table.play(*MATCH)
    run = finished(table, rules={"start_hand": "6"}, sweep="Voltadon.tough=0..1:1").rpartition("/")[2]
    page, faults = open_page(f"{table.url}/#{CODE}", width, height, color_scheme=scheme), {}
    for path, sign, *taps in PAGES:
        page.goto(table.url + path.format(run=run))
        page.wait_for_selector(sign)
        tap(page, *taps)
        expect(page.locator("dialog[open] :is(form.inline, fieldset, .finder)").first).to_have_count(
            len(taps[:1])
        )
        page.evaluate(axe)
        found = [(each["id"], each["nodes"][0]["html"]) for each in page.evaluate("axe.run()")["violations"]]
        found += page.evaluate(SMALL_TARGETS)
        found += ["too wide"] * page.evaluate(TOO_WIDE)
        faults |= {(path, *taps): found} if found else {}
    assert faults == {}


def test_the_live_page_is_under_55_kb_and_asks_no_other_host(table, open_page):
    table.play(
        *MATCH[:-2], *["force p1 play F2", "force p2 play D1"] * 4, *["p1 tag F2 +1"] * 40, *MATCH[-2:]
    )
    page, requests = open_page("about:blank"), []
    page.on("request", lambda request: requests.append(request))
    page.goto(table.url)
    page.wait_for_selector(".answer")
    assert all(request.url.startswith(table.url) for request in requests)
    # Only a browser with no wake lock fetches the video, and the page doesn't wait for it.
    later = ("/ui/events", "keep_awake.mp4")
    sizes = [request.sizes() for request in requests if not any(each in request.url for each in later)]
    first_event = len(table.open("/ui/live").read())
    weight = first_event + sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"The live page weighs {weight:,} bytes")
    assert 10_000 < weight < 55_000
