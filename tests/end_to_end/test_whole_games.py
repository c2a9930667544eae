"""A match of each game, won on pins and serial ports, and checked on the I2C bus and in a browser."""

import os
import time
import tty
from contextlib import contextmanager
from itertools import count

import pytest
from playwright.sync_api import expect

from companion.inputs.reads import LIFTED_AFTER
from companion.panel.screens import drawing, font
from companion.panel.screens.scene import Choice, Dial
from tests.support.service import eventually, service
from tests.support.wires import hardware

DISPLAYS = {"p1": (1, 0x3C), "p2": (3, 0x3C)}


@contextmanager
def serial_port():
    scanner, port = os.openpty()
    tty.setraw(port)
    try:
        yield scanner, os.ttyname(port)
    finally:
        os.close(scanner)
        os.close(port)


class Players:
    def __init__(self, table, wires, scanners):
        self.table, self.wires, self.scanners = table, wires, scanners
        self.lifted = {}

    def _taken(self, act):
        before = self.table.panel.scene.value
        act()
        eventually(lambda: self.table.panel.scene.value != before)
        self.table.panel.catch_up()

    def press(self, buttons):
        for button in buttons.split():
            self._taken(lambda button=button: self.wires.tap(self.table.settings.buttons[button]))
        return self

    def scan(self, seat, *codes):
        for code in codes:
            # Shown again any sooner, it would be the same card still lying there.
            time.sleep(max(0, self.lifted.get((seat, code), 0) - time.monotonic()))
            seq = self.table.now()["seq"]
            os.write(self.scanners[seat], f"{code}\r\n".encode())
            eventually(lambda seq=seq: self.table.now()["seq"] > seq)
            self.lifted[seat, code] = time.monotonic() + LIFTED_AFTER
            self.table.panel.catch_up()
        return self

    def sees(self, seat, health, *, provisional=False):
        """The bytes on the bus make the whole scene, and its large digits are this number."""
        digits = font.figure(health, 48, large=True, hollow=provisional)

        def shown():
            picture = self.wires.picture(*DISPLAYS[seat])
            whole = picture == drawing.draw(self.table.panel.scene.value, seat)
            return whole and picture.crop((48 - digits.width, 18, 48, 46)) == digits

        eventually(shown)


@pytest.fixture
def players(tmp_path, monkeypatch):
    with hardware(monkeypatch) as wires, serial_port() as one, serial_port() as two:
        settings = (
            f'[table]\ndevices = "hardware"\n[readers.p1]\nport = "{one[1]}"\n[readers.p2]\nport = "{two[1]}"'
        )
        with service(tmp_path, settings) as table:
            table.services.presses.clock = count(step=1.1).__next__
            yield Players(table, wires, {"p1": one[0], "p2": two[0]})
            assert not table.faults


def test_barrenia(players, open_page):
    table, phone = players.table, open_page(players.table.url)
    expect(phone.locator("#welcome")).to_be_visible()
    players.press("next next p1_plus next")
    players.scan("p1", "S5", "S4", "S2", "S1").press("end")
    players.sees("p1", 10)
    players.scan("p2", "S4", "S3").press("end")
    expect(phone.locator(".tile")).to_have_count(4)

    players.scan("p1", "S6").press("next").scan("p1", "S4")
    players.sees("p2", 9, provisional=True)
    players.scan("p2", "S3")
    expect(phone.locator("#log")).to_contain_text("Ridge Kestrel is destroyed")
    players.scan("p1", "S2", "S1").press("p2_minus")
    players.sees("p2", 7)
    expect(phone.locator("#p2 .health b")).to_have_text("7")

    players.press("end end").scan("p1", "R1").press("next")
    players.scan("p1", "S4", "S2", "S1").press("end end").scan("p1", "R2").press("next")
    players.scan("p1", "S4", "S2", "S1").press("next undo next p2_minus")
    assert (table.state["winner"], table.state["turn"]) == ("p1", 7)
    players.sees("p1", 10)
    players.sees("p2", 0)
    expect(phone.locator(".result")).to_have_text("P1 wins")


def test_kaiju(players, open_page):
    table, phone = players.table, open_page(players.table.url)
    expect(phone.locator("#welcome")).to_be_visible()
    players.press("next p1_plus next p1_plus next next")
    assert isinstance(table.panel.scene.value.overlay, Dial)
    players.press("p2_minus next next next next p1_plus next")
    players.sees("p1", 20)
    players.sees("p2", 19)

    players.scan("p1", "L1")
    players.sees("p2", 11, provisional=True)
    expect(phone.locator("#now")).to_contain_text("7+2−1 = 8")
    players.press("end").scan("p2", "E2", "A1", "A1").scan("p1", "X1")
    assert isinstance(table.panel.scene.value.overlay, Choice)
    players.press("next end")
    players.sees("p1", 20)
    expect(phone.locator("#log")).to_contain_text("Tail Swipe is cancelled")

    players.scan("p1", "E1", "A1", "A1").press("end")
    players.sees("p2", 10)
    players.press("end").scan("p1", "E3", "L2").press("next")
    assert (table.state["winner"], table.state["stage"]) == ("p1", "rumble")
    players.sees("p2", 0)
    expect(phone.locator(".result")).to_have_text("P1 wins")
