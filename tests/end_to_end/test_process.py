"""The service as a process, as it is installed."""

import subprocess

import pytest
from PIL import Image

from tests.support.process import PROGRAM, served


def test_it_has_its_pages_its_starter_decks_and_its_fonts(tmp_path):
    with served(tmp_path) as table:
        table.play('new barrenia p1.deck="Mad Dunes"')
        for path in (
            "/",
            "/table",
            "/cards",
            "/history",
            "/report",
            "/rules",
            "/static/live/dashboard.js",
            "/api/screens/p1.png",
        ):
            with table.open(path) as response:
                assert response.status == 200, path
    subprocess.run(
        [*PROGRAM, "print", "--data", ".", "--deck", "Tarback", "-o", "a.pdf"], cwd=tmp_path, check=True
    )
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_the_terminal_shows_a_qr_code_that_joins(tmp_path):
    zxingcpp = pytest.importorskip("zxingcpp")
    with served(tmp_path, "--join-code", "OPEN7") as table:
        lines = [line for line in table.greeting.splitlines() if "█" in line or "▀" in line]
    lit = [[255 * (char in f"█{half}") for char in line] for line in lines for half in "▀▄"]
    picture = Image.frombytes("L", (len(lit[0]), len(lit)), bytes(dot for row in lit for dot in row))
    (code,) = zxingcpp.read_barcodes(picture.resize((picture.width * 8, picture.height * 8), 0))
    assert code.text == f"{table.url}/#OPEN7"
