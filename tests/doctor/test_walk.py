"""The doctor on a terminal, here a pty, with somebody who looks, presses and scans as asked."""

import os
import select
import sys
import threading
from contextlib import ExitStack, contextmanager

import pytest

from companion import doctor
from companion.devices import buzzer
from companion.doctor import walk
from tests.support.service import eventually
from tests.support.wires import HARDWARE

PINS = {"P1 −": 5, "P1 +": 6, "P2 −": 12, "P2 +": 13, "NEXT": 16, "END": 17, "UNDO": 26, "ALT": 27}
BUZZER = "[buzzer]\nenabled = true\n"
pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


class Maker:
    def __init__(self, terminal):
        self._terminal, self._read, self._seen = terminal, b"", 0
        self.status = None

    @property
    def screen(self):
        while select.select([self._terminal], [], [], 0)[0]:
            self._read += os.read(self._terminal, 4096)
        return self._read.decode(errors="replace")

    def sees(self, text):
        return text in self.screen[self._seen :]

    def expect(self, text, then=""):
        eventually(lambda: self.sees(text))
        self._seen = self.screen.index(text, self._seen) + len(text)
        os.write(self._terminal, then.encode())

    def press(self, wires, label, pin):
        self.expect(f"Press {label},")
        for move in (wires.hold, wires.release, wires.hold):
            move(pin)
        # The doctor starts a new line once it has the press.
        self.expect("\n")
        for move in (wires.release, wires.hold, wires.release):
            move(pin)

    def finish(self):
        eventually(lambda: self.status is not None)
        return self.status


@contextmanager
def pty():
    master, slave = os.openpty()
    try:
        yield master, slave
    finally:
        os.close(master)
        os.close(slave)


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.setattr(buzzer, "REST", 0.001)
    monkeypatch.setattr(buzzer, "TUNES", {cue: [(tune[0][0], 0.001)] for cue, tune in buzzer.TUNES.items()})

    @contextmanager
    def visit(settings):
        (tmp_path / "settings.toml").write_text(settings)
        with pty() as (master, slave), ExitStack() as stack:
            patch = stack.enter_context(monkeypatch.context())
            for name, mode in (("stdin", "r"), ("stdout", "w")):
                stream = os.fdopen(os.dup(slave), mode, buffering=1, encoding="utf-8")
                patch.setattr(sys, name, stack.enter_context(stream))
            maker = Maker(master)
            thread = threading.Thread(
                target=lambda: setattr(maker, "status", doctor.run(None, tmp_path)), daemon=True
            )
            thread.start()
            try:
                yield maker
            finally:
                os.write(master, b"\x04")
                thread.join(5)

    return visit


@pytest.fixture
def scanners():
    with pty() as first, pty() as second:
        ports = zip(("p1", "p2"), (first, second), strict=True)
        yield (
            "".join(f'[readers.{seat}]\nport = "{os.ttyname(p[1])}"\n' for seat, p in ports),
            first[0],
            second[0],
        )


def scan(maker, scanner, code, until):
    """As a scanner in continuous mode does, which also outlasts the port being opened."""
    eventually(lambda: maker.sees(until) or not os.write(scanner, code + b"\r"))


@pytest.mark.parametrize("backend", ["gpiozero", "RPi.GPIO"])
def test_a_sound_box_passes_every_step(visit, wires, scanners, backend):
    readers, first, second = scanners
    with visit(f'{readers}{BUZZER}[table]\ndevices = "hardware"\ngpio = "{backend}"\n') as maker:
        maker.expect("Does the P1 display")
        assert (
            wires.picture(1, 0x3C) == walk.name_card("p1") != walk.name_card("p2") == wires.picture(3, 0x3C)
        )
        maker.expect("dark) ", "what?\n")
        maker.expect("Does the P1 display", "y\n")
        maker.expect("Does the P2 display", "Yes\n")
        for label, pin in PINS.items():
            maker.press(wires, label, pin)
        maker.expect("Did you hear", "y\n")
        assert wires.pin(18).tones == [hertz for tune in buzzer.TUNES.values() for hertz, _ in tune]
        maker.expect("Show a card to reader P1")
        scan(maker, first, b"S1", until="read “S1”")
        maker.expect("Show a card to reader P2")
        os.write(first, b"S1\r")
        scan(maker, second, b"S2", until="read “S2”")
        assert maker.finish() == 0
        assert maker.screen.count("pressed and released") == 8
    assert wires.light(1, 0x3C) == "off"
    assert not wires.opened
    assert not wires.gpio.claimed


def test_each_mistake_in_a_box_gets_its_cure(visit, wires, monkeypatch):
    wires.hold(27)
    with visit(HARDWARE + BUZZER) as maker:
        maker.expect("Does the P1 display", "u\n")
        maker.expect("rotate = 180 under [displays.p1]")
        maker.expect("Does the P2 display", "n\n")
        maker.expect('driver = "sh1106" under [displays.p2]')
        maker.press(wires, "P1 −", 6)
        maker.expect("set p1_minus = 6 under [buttons]")
        maker.expect("Press P1 +,", "\n")
        maker.expect("check its wires, to GPIO 6")
        for label in ("P2 −", "P2 +", "NEXT", "END"):
            maker.press(wires, label, PINS[label])
        maker.expect("Press UNDO,")
        monkeypatch.setattr(walk, "RELEASE_WITHIN", 0.05)
        wires.hold(26)
        maker.expect("GPIO 26 stays down")
        maker.expect("Did you hear", "c\n")
        maker.expect('set kind = "active"')
        assert maker.finish() == 1
        assert "Press ALT" not in maker.screen


def test_readers_at_the_wrong_seat_or_speed_get_their_cure(visit, scanners):
    readers, _, second = scanners
    with visit(f'{readers}[table]\ndevices = "virtual"\n') as maker:
        maker.expect("Show a card to reader P1")
        scan(maker, second, b"S1", until="its card was read as P2's")
        maker.expect("Show a card to reader P2", "\n")
        maker.expect("Did you show it a card?", "y\n")
        maker.expect("serial output at 9600 baud")
        assert maker.finish() == 1


def test_a_reader_that_sends_noise_is_no_reader_that_was_not_tried(visit, scanners, caplog):
    readers, first, _ = scanners
    with visit(f'{readers}[table]\ndevices = "virtual"\n') as maker:
        maker.expect("Show a card to reader P1")
        eventually(lambda: os.write(first, b"\xf8x\x80\0" * 20) and "only noise" in caplog.text)
        maker.expect("", "\n")
        maker.expect("FAULT Reader P1: only noise; check baud and framing")
        maker.expect("Show a card to reader P2", "\x04")
        assert maker.finish() == 1


def test_readers_may_be_skipped(visit, scanners):
    with visit(f'{scanners[0]}[table]\ndevices = "virtual"\n') as maker:
        for _ in range(2):
            maker.expect("Show a card", "\n")
            maker.expect("Did you show it a card?", "n\n")
        assert maker.finish() == 0
        assert maker.screen.count("not tried") == 2


def test_leaving_early_gives_the_devices_back(visit, wires):
    with visit(HARDWARE) as maker:
        maker.expect("Does the P1 display", "\x04")
        maker.expect("Stopped before the end")
        assert maker.finish() == 1
    assert wires.light(1, 0x3C) == "off"
    assert not wires.opened
