"""The service as a process: started, killed and stopped."""

import http.client
import random
import subprocess
import threading

import pytest
from PIL import Image

from tests.support.process import PROGRAM, served


def test_nothing_acknowledged_is_lost_to_a_kill_and_all_of_it_can_be_undone(tmp_path):
    dice, acknowledged, codes = random.Random(1), 0, set()
    with served(tmp_path) as table:
        table.play("new barrenia first=p1")
    for _ in range(4):
        with served(tmp_path) as table:
            codes.add(table.code)
            stored = table.state["p1"]["life"] - 10
            # The command in flight at the kill may have reached the disk unacknowledged.
            assert stored in (acknowledged, acknowledged + 1)
            acknowledged = table.play("p1 life +1")["p1"]["life"] - 10
            threading.Timer(dice.uniform(0.02, 0.2), table.process.kill).start()
            try:
                for _ in range(10_000):
                    table.play("p1 life +1")
                    acknowledged += 1
            except (OSError, http.client.HTTPException):
                table.process.wait(10)
    with served(tmp_path) as table:
        moves = table.now()["seq"] - 1
        assert moves >= acknowledged
        assert table.play(f"undo {moves}")["p1"]["life"] == 10
    assert codes == {table.code}


def test_it_has_its_pages_its_starter_decks_and_its_fonts(tmp_path):
    with served(tmp_path) as table:
        table.play('new barrenia p1.deck="Mad Dunes"')
        for path in ("/", "/table", "/cards", "/static/dashboard.js", "/api/screens/p1.png"):
            with table.open(path) as response:
                assert response.status == 200, path
    subprocess.run(
        [*PROGRAM, "print", "--data", ".", "--deck", "Tarback", "-o", "a.pdf"], cwd=tmp_path, check=True
    )
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_sigterm_ends_it_cleanly_with_a_stream_open(tmp_path):
    with served(tmp_path) as table, table.open("/api/events") as stream:
        stream.readline()
        table.process.terminate()
        assert table.process.wait(4) == 0


def test_the_terminal_shows_a_qr_code_that_joins(tmp_path):
    zxingcpp = pytest.importorskip("zxingcpp")
    with served(tmp_path, "--join-code", "OPEN7") as table:
        lines = [line for line in table.greeting.splitlines() if "█" in line or "▀" in line]
    lit = [[255 * (char in f"█{half}") for char in line] for line in lines for half in "▀▄"]
    picture = Image.frombytes("L", (len(lit[0]), len(lit)), bytes(dot for row in lit for dot in row))
    (code,) = zxingcpp.read_barcodes(picture.resize((picture.width * 8, picture.height * 8), 0))
    assert code.text == f"{table.url}/#OPEN7"
