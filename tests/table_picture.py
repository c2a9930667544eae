"""Draws the README's pictures from the running service: `python -m tests.table_picture`."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.panel.screens import drawing
from tests.simulation.league import play_league
from tests.support.service import eventually, library, service

IMAGES = Path(__file__).parents[1] / "docs/images"
MATCH = """new barrenia first=p1 p1.name=Ada p2.name=Bo
p1 scan F1; p1 scan F2; p1 scan F4; p1 scan V3; end
p2 scan F1; p2 scan D1; p2 scan W1; end
p1 scan F1; p1 scan H1; next; p1 scan F2"""


def draw(table, browser):
    table.play(*MATCH.replace("\n", ";").split(";"))
    table.panel.catch_up()
    picture = Image.new("RGB", (1244, 760), "#5b606b")
    for row, name in enumerate(("p1", "stage", "p2")):
        display = drawing.draw(table.panel.scene.value, name).crop((-4, -4, 132, 68))
        picture.paste(display.resize((408, 216), Image.Resampling.NEAREST), (14, 28 + row * 244))
    for column, (scheme, view) in enumerate((("light", "both"), ("dark", "between"))):
        page = browser.new_page(viewport={"width": 390, "height": 732}, color_scheme=scheme)
        page.goto(f"{table.url}/?view={view}#{table.code}")
        page.wait_for_selector(".tile", state="attached")
        picture.paste(Image.open(io.BytesIO(page.screenshot())), (436 + column * 404, 14))
    return picture


def draw_history(table, browser):
    """From simulated matches between the example decks."""
    for match in play_league("barrenia", [0]):
        for line in [f"{match.notation[0]} p1.name=Ada p2.name=Bo", *match.notation[1:]]:
            table.table.submit(line)
    picture = Image.new("RGB", (1226, 760), "#5b606b")
    pages = [("/history?match=8", ".tile"), ("/report", ".line"), ("/rules#B12", "#in-force a, #B12")]
    for column, (path, sign) in enumerate(pages):
        page = browser.new_page(
            viewport={"width": 390, "height": 732}, color_scheme=("light", "dark")[column % 2]
        )
        page.goto(f"{table.url}/#{table.code}")
        page.goto(table.url + path)
        page.wait_for_selector(sign)
        page.wait_for_timeout(300)
        picture.paste(Image.open(io.BytesIO(page.screenshot())), (14 + column * 404, 14))
    return picture


def draw_simulation(table, browser):
    """A card of an example deck is made far too strong, and then the same shuffles are played again."""
    sheet = b"id,name,kind,cost,fury,territory,species\n%s,Comb Sentry,Soldier,1,7000,Hive Union,Insect\n"
    card = table.table.library.contents.cards["barrenia"].find("Comb Sentry")
    table.get("/ui/simulate/edit?key=edit&name=stronger-sentry.csv", sheet % card.id.encode())
    order = {"game": "barrenia", "decks": ["Hive Union", "Mad Dunes"], "edit": "edit"}
    address = f"/ui/simulate/runs/{table.get('/ui/simulate', order)['key']}"
    eventually(lambda: not table.get(address)["running"], timeout=900)
    page = browser.new_page(viewport={"width": 1226, "height": 760})
    page.goto(f"{table.url}/#{table.code}")
    page.goto(f"{table.url}/simulate")
    page.wait_for_selector(".impact")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as data,
        service(Path(data), cards=library("barrenia-effects.csv")) as running,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, drawn in (("history", draw_history), ("simulate", draw_simulation), ("table", draw)):
            drawn(running, chromium).quantize(256, Image.Quantize.FASTOCTREE).save(
                IMAGES / f"{name}.png", optimize=True
            )
