"""The virtual table's page, in a real browser."""

import base64
import io

import pytest
from PIL import Image

from companion.panel.screens import drawing
from companion.panel.screens.scene import Choice
from tests.support.service import CODE, eventually, service


@pytest.fixture
def table(tmp_path):
    with service(tmp_path) as running:
        yield running


@pytest.fixture
def page(table, open_page):
    page = open_page(f"{table.url}/table#{CODE}", width=1280, height=800)
    page.get_by_role("button", name="Try Barrenia with example decks").click()
    eventually(lambda: table.state)
    page.locator("#quick").wait_for(state="hidden")
    return page


def test_a_newcomer_taps_an_example_card_and_sees_the_displays_own_pixels(table, page):
    page.locator("#p1 .card").first.click()
    eventually(lambda: table.state["stage"] == "play")
    table.panel.catch_up()

    def shows_it(name):
        png = base64.b64decode(page.locator(f"#oled-{name}").get_attribute("src").partition(",")[2])
        drawn = drawing.draw(table.panel.scene.value, name).convert("L")
        return Image.open(io.BytesIO(png)).tobytes() == drawn.tobytes()

    eventually(lambda: all(map(shows_it, ("p1", "stage", "p2"))))


def test_a_click_a_hold_and_the_alt_latch_go_through_the_mock_pins(table, page):
    page.get_by_label("P2 minus").click()
    eventually(lambda: table.state["p2"]["life"] == 9)
    page.get_by_label("Hold ALT down").check()
    page.get_by_label("P1 plus").hover()
    page.mouse.down()
    eventually(lambda: table.state["p1"]["energy"] >= 8)
    assert not table.virtual.pins.pin(table.settings.buttons["p1_plus"]).state
    page.mouse.up()
    eventually(lambda: table.virtual.pins.pin(table.settings.buttons["p1_plus"]).state)
    assert table.state["p1"]["life"] == 10


def test_keyboard_keys_press_and_chord(table, page):
    page.keyboard.press("e")
    eventually(lambda: table.state["turn"] == 2)
    page.keyboard.press("u")
    eventually(lambda: table.state["turn"] == 1)
    page.keyboard.press("z+u")
    eventually(lambda: table.state["turn"] == 2)
    page.keyboard.press("z")
    eventually(lambda: isinstance(table.panel.scene.value.overlay, Choice))
