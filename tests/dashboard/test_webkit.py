"""The main phone flow in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess

import pytest

from tests.conftest import UNHURRIED
from tests.support.service import CODE, eventually

# As on iOS 15 over plain http.
OLD_IPHONE = "delete AbortSignal.timeout; delete Navigator.prototype.wakeLock;"


@pytest.fixture(scope="module")
def webkit():
    if not all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs WebKitWebDriver and Xvfb on PATH")
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | display)
            with WebKitGTK(WebKitGTKOptions(), service) as driver:
                driver.set_window_size(450, 900)
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver, address):
        self.run = driver.execute_script
        driver.get(address)
        self.run(UNHURRIED + OLD_IPHONE)

    def tap(self, *labels):
        script = """const within = document.querySelector("dialog[open]") ?? document;
            return [...within.querySelectorAll("button")].find((each) => each.offsetWidth && !each.disabled
                && (each.getAttribute("aria-label") ?? each.querySelector(".card b, .face span")?.textContent
                ?? each.textContent).trim() === arguments[0])"""
        for label in labels:
            button = eventually(lambda label=label: self.run(script, label), 30)
            self.run("arguments[0].scrollIntoView({block: 'center'})", button)
            button.click()

    def shows(self, selector, text, within=30):
        script = "return document.querySelector(arguments[0])?.textContent.trim()"
        eventually(lambda: self.run(script, selector) == text, within)

    def settles(self, table, seq):
        script = (
            "return !document.querySelector('dialog[open]') && document.querySelector('#match').dataset.seq"
        )
        eventually(lambda: self.run(script) == str(seq) == str(table.now()["seq"]), 30)


def test_a_match_is_started_played_won_and_undone(table, webkit):
    page = Page(webkit, f"{table.url}/#{CODE}")
    page.tap("Start a match")
    eventually(lambda: page.run("return document.querySelector('[name=first]')"), 30)
    page.run("document.querySelector('[name=first]').value = 'p1'")
    page.tap("Start Barrenia")
    page.settles(table, 1)
    steps = [
        ("Card", "Coal Heart", "Pay for Energy"),
        ("Card", "Boiler Knight", "Play"),
        ("End turn",),
        ("End turn",),
        ("Card", "Coal Heart", "Pay for Energy"),
        ("Boiler Knight", "Attack"),
        ("Take 1",),
    ]
    for labels in steps:
        seq = table.now()["seq"]
        page.tap(*labels)
        page.settles(table, eventually(lambda seq=seq: (now := table.now()["seq"]) > seq and now))
    page.shows("#p2 .health b", "9")
    page.tap("More")
    webkit.back()
    page.settles(table, table.now()["seq"])
    page.tap(*["P2 Life minus 1"] * 9)
    page.shows(".result", "P1 wins")
    page.tap("Undo")
    eventually(lambda: not table.state["winner"])
    page.shows("#p2 .health b", str(table.state["p2"]["life"]))
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")
    eventually(lambda: page.run("return document.querySelector('video').played.length"), 30)


def test_the_page_is_never_left_behind_by_quick_commands(table, webkit):
    table.play("new barrenia first=p1")
    page = Page(webkit, table.url)
    for life in range(13, 43, 3):
        table.play(*["p1 life +1"] * 3)
        # Sooner than the heartbeat, which would push a held-back event through.
        page.shows("#p1 .health b", str(life), 8)


def test_a_stream_that_needs_the_code_arrives(table, webkit):
    page = Page(webkit, f"{table.url}/table#{CODE}")
    page.tap("Try Barrenia with example decks")
    eventually(lambda: page.run("return document.querySelector('#quick').hidden") and table.state, 30)
    assert page.run("return document.querySelector('#oled-stage').src").startswith("data:image/png")
