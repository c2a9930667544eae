"""Draws the README's picture from a real match: `python -m tests.table_picture`."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.panel import screens
from tests.support.service import library, service

PICTURE = Path(__file__).parents[1] / "docs/images/table.png"
MATCH = """new barrenia first=p1 p1.name=Ada p2.name=Bo
p1 scan F1; p1 scan F2; p1 scan F4; p1 scan V3; end
p2 scan F1; p2 scan D1; p2 scan W1; end
p1 scan F1; p1 scan H1; next; p1 scan F2"""


def draw(table, browser):
    table.play(*MATCH.replace("\n", ";").split(";"))
    table.panel.catch_up()
    picture = Image.new("RGB", (1244, 760), "#5b606b")
    for row, name in enumerate(("p1", "stage", "p2")):
        glass = screens.draw(table.panel.scene.value, name).crop((-4, -4, 132, 68))
        picture.paste(glass.resize((408, 216), Image.Resampling.NEAREST), (14, 28 + row * 244))
    for column, scheme in enumerate(("light", "dark")):
        page = browser.new_page(viewport={"width": 390, "height": 732}, color_scheme=scheme)
        page.goto(f"{table.url}/#{table.code}")
        page.wait_for_selector(".tile")
        if column:
            page.locator(".tile", has_text="Clubtail").click()
            page.wait_for_selector("#sheet[open]")
        picture.paste(Image.open(io.BytesIO(page.screenshot())), (436 + column * 404, 14))
    return picture


if __name__ == "__main__":
    with (
        TemporaryDirectory() as data,
        service(Path(data), cards=library("barrenia-effects.csv")) as running,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        draw(running, chromium).quantize(256, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
