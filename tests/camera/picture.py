"""Takes the manual's picture from the set-up page: `python -m tests.camera.picture`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.camera.phone import phone_camera
from tests.camera.plain_film import film
from tests.support.service import CODE, library, service

IMAGE = Path(__file__).parents[2] / "docs/images/camera.png"

with TemporaryDirectory() as scratch, sync_playwright() as playwright:
    countered = list(film(Path(scratch), size=(1560, 1080), hold=1, arms=False))[10]
    with (
        phone_camera(countered) as phone,
        service(Path(scratch), f'[camera]\nsource = "{phone.address}"', library("barrenia.csv")) as table,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{table.url}/camera#{CODE}")
        page.wait_for_selector("polygon.read")
        page.locator("#view svg").screenshot(path=IMAGE)
Image.open(IMAGE).convert("RGB").quantize(128).save(IMAGE, optimize=True)
