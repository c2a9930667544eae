"""From a pin's chatter to the match, on both GPIO libraries. The panel's clock is the test's own."""

import random
import sys
from types import SimpleNamespace

import gpiozero
import pytest

from companion.devices import buttons, pins
from companion.panel import panel
from companion.panel.screens import drawing
from tests.support.service import eventually, service
from tests.support.wires import HARDWARE, hardware

BACKENDS = ["gpiozero", "RPi.GPIO"]
POLL = round(pins.POLL_EVERY * 1000)
NO_DISPLAYS = "[displays.p1]\nenabled = false\n[displays.p2]\nenabled = false\n"


class Fingers:
    """Plays edges, timed in milliseconds. A polled pin shows only the level that each poll would meet."""

    def __init__(self, wires, table, clock):
        self.table, self._wires, self._clock = table, wires, clock
        self._polled = table.settings.table.gpio == "RPi.GPIO"

    def play(self, edges, rest=100):
        start = self._clock.ms
        edges = sorted(edges)
        if self._polled:
            edges = [
                (*key, down) for key, down in {(-(-at // POLL) * POLL, b): d for at, b, d in edges}.items()
            ]
        for at, button, down in edges:
            self._pass(start + at)
            (self._wires.hold if down else self._wires.release)(self.table.settings.buttons[button])
            if self._polled:
                enough = self._wires.gpio.reads + 2 * len(self.table.settings.buttons)
                eventually(lambda enough=enough: self._wires.gpio.reads >= enough)
        self._pass(self._clock.ms + rest)

    def _pass(self, until):
        assert self.table.panel.catch_up(10)
        self._clock.ms = until
        # An edge that changes nothing makes the panel look at its clock.
        self.table.panel.edge("p2_energy_plus", False)
        assert self.table.panel.catch_up(10)


def press(button, at=0, length=60, chatter=5, seed=0):
    """The contacts bounce for `chatter` milliseconds as they close, and again as they open."""
    chance, edges = random.Random(seed + at), []
    for start, down in ((at, True), (at + length, False)):
        bounces = [0, *sorted(chance.uniform(0, chatter) for _ in range(5)), chatter] if chatter else [0]
        edges += [(start + after, button, down != bool(n % 2)) for n, after in enumerate(bounces)]
    return edges


@pytest.fixture(params=BACKENDS)
def fingers(request, monkeypatch, tmp_path):
    clock = SimpleNamespace(ms=0)
    monkeypatch.setattr(panel, "time", SimpleNamespace(monotonic=lambda: clock.ms / 1000))
    monkeypatch.setattr(pins, "POLL_EVERY", 0.001)
    settings = f'{HARDWARE}gpio = "{request.param}"\n{NO_DISPLAYS}'
    with hardware(monkeypatch) as wires, service(tmp_path, settings) as table:
        table.play("new barrenia first=p1", "p1 life +20")
        assert not table.faults
        yield Fingers(wires, table, clock)


def life(fingers, seat="p1"):
    return fingers.table.state[seat]["life"]


@pytest.mark.parametrize(("phase", "chatter"), [(0, 5), (7, 5), (3, 0), (8, 10)])
def test_ten_presses_120_ms_apart_with_chatter_take_exactly_ten_life(fingers, phase, chatter):
    fingers.play([edge for n in range(10) for edge in press("p1_minus", phase + n * 120, chatter=chatter)])
    assert life(fingers) == 20
    fingers.play(press("undo"))
    assert life(fingers) == 30


def test_a_very_short_tap_counts_once_and_is_not_taken_for_a_hold(fingers):
    fingers.play(press("p1_minus", 1, length=12, chatter=1), rest=2000)
    assert life(fingers) == 29


def test_holding_repeats_until_the_release(fingers):
    edges = press("p1_minus", length=1000)
    fingers.play([edge for edge in edges if edge[0] < 1000], rest=510)
    assert life(fingers) == 28
    fingers.play([], rest=160)
    assert life(fingers) == 27
    fingers.play([(at - 1000, *rest) for at, *rest in edges if at >= 1000], rest=2000)
    assert life(fingers) == 27


def test_both_seats_pressing_at_once_both_count(fingers):
    fingers.play(press("p1_minus") + press("p2_minus", 1))
    assert (life(fingers), life(fingers, "p2")) == (29, 9)


def test_a_chattering_alt_chord_moves_energy_and_opens_no_menu(fingers):
    energy = fingers.table.state["p1"]["energy"]
    fingers.play(press("alt", length=300) + press("p1_plus", 100))
    assert (life(fingers), fingers.table.state["p1"]["energy"]) == (30, energy + 1)
    assert fingers.table.panel.scene.value.overlay is None


@pytest.mark.parametrize("fingers", ["gpiozero"], indirect=True)
def test_no_single_press_abandons_a_running_match(fingers):
    table = fingers.table
    for button in table.settings.buttons:
        chords = [press("alt", length=300) + press(button, 100)] if button != "alt" else []
        for edges in (press(button), press(button, length=3000), *chords):
            table.play("new barrenia first=p1", "next")
            match = table.table.now.value.position.match.id
            fingers.play(edges, rest=2000)
            assert table.table.now.value.position.match.id == match
            assert table.state["winner"] is None


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_button_jammed_from_the_start_does_nothing_until_it_is_freed(monkeypatch, tmp_path, backend):
    with hardware(monkeypatch) as wires:
        wires.hold(16)
        with service(tmp_path, f'{HARDWARE}gpio = "{backend}"\n') as table:
            table.play("new barrenia first=p1")
            stage = table.state["stage"]
            wires.hold(6)
            eventually(lambda: table.state["p1"]["life"] > 10)
            assert table.state["stage"] == stage
        assert not wires.gpio.claimed


def test_a_pin_that_is_taken_is_reported_and_claimed_once_it_is_free(monkeypatch, tmp_path):
    monkeypatch.setattr(buttons, "CLAIM_EVERY", 0.02)
    with hardware(monkeypatch) as wires:
        squatter = gpiozero.InputDevice(5, pull_up=True)
        with service(tmp_path, HARDWARE) as table:
            assert list(table.faults) == ["Button p1_minus"]
            assert "GPIO 5 can't be used" in table.faults["Button p1_minus"]
            table.play("new barrenia first=p1")
            wires.tap(12)
            eventually(lambda: table.state["p2"]["life"] < 10)
            squatter.close()
            eventually(lambda: not table.faults)
            wires.tap(5)
            eventually(lambda: table.state["p1"]["life"] < 10)


@pytest.mark.parametrize(
    ("backend", "factory", "fault"),
    [
        ("gpiozero", "mock", "no real pin is read"),
        ("gpiozero", "absent", "install python3-lgpio"),
        ("RPi.GPIO", "absent", "install python3-rpi-lgpio"),
    ],
)
def test_without_real_pins_nothing_turns_virtual_in_silence(monkeypatch, tmp_path, backend, factory, fault):
    with hardware(monkeypatch) as wires, monkeypatch.context() as patch:
        patch.setattr(gpiozero.Device, "pin_factory", None)
        patch.setenv("GPIOZERO_PIN_FACTORY", factory)
        patch.setitem(sys.modules, "RPi.GPIO", None)
        with service(tmp_path, f'{HARDWARE}gpio = "{backend}"\n') as table:
            assert fault in table.faults["Buttons"]
            assert table.virtual is None
            table.play("new barrenia first=p1")
            eventually(lambda: wires.picture(1, 0x3C) == drawing.draw(table.panel.scene.value, "p1"))
            assert table.panel.scene.value.trouble


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        (RuntimeError("Failed to add edge detection"), 'gpio = "RPi.GPIO"'),
        (RuntimeError("Cannot determine SOC peripheral base address"), "python3-rpi-lgpio"),
        (RuntimeError("No access to /dev/mem.  Try running as root!"), "gpio group"),
        (gpiozero.PinPWMUnsupported(), "python3-lgpio"),
    ],
)
def test_the_libraries_known_failures_come_with_their_cure(error, fix):
    assert fix in pins.pin_trouble(5, error)[1]
