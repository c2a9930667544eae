"""Displays on the running service, seen only through the bytes on their buses."""

import sys
import threading
import time
from contextlib import contextmanager
from copy import copy
from types import SimpleNamespace

import pytest

from companion.devices import worker
from companion.devices.displays import display
from companion.panel import panel, scenes
from companion.panel.screens import drawing
from tests.support.service import eventually, service
from tests.support.wires import HARDWARE, Bus, hardware

P1, P2, SPI = (1, 0x3C), (3, 0x3C), ("spi0", 1)
ON_SPI = 'interface = "spi"\nbus = 0\nchip_select = 1\n'
DRIVERS = ["ssd1306", "sh1106"]
pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    for module, name in ((display, "CHECK_EVERY"), (display, "REFRESH_EVERY"), (worker, "RETRY_EVERY")):
        monkeypatch.setattr(module, name, 0.005 if name == "CHECK_EVERY" else 0.05)
    # A message's second page would be a change that the test didn't ask for.
    monkeypatch.setattr(scenes, "PAGE_TIME", 3600)


@pytest.fixture
def wires(monkeypatch):
    with hardware(monkeypatch) as wires:
        yield wires


@contextmanager
def playing(data, p1="", table=""):
    with service(data, f"{HARDWARE}{table}[displays.p1]\n{p1}") as running:
        running.play("new barrenia first=p1")
        yield running


def shows(wires, table, at=P1, name="p1", turned=0):
    def caught_up():
        assert table.panel.catch_up(10)
        return wires.picture(*at) == drawing.draw(table.panel.scene.value, name).rotate(turned)

    return eventually(caught_up)


def checked(module, times=3):
    probes = module.probes
    eventually(lambda: module.probes >= probes + times)


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize(("at", "bus"), [(P1, ""), (SPI, ON_SPI)], ids=["i2c", "spi"])
def test_each_kind_of_display_follows_the_game(wires, tmp_path, driver, rotate, at, bus):
    wires.fit(*at, driver)
    with playing(tmp_path, f'{bus}driver = "{driver}"\nrotate = {rotate}\n') as table:
        for command in ("p1 life -1", "end", "p2 energy +12"):
            table.play(command)
            shows(wires, table, at, turned=rotate)
        shows(wires, table, P2, "p2")
        assert not table.faults
    eventually(lambda: wires.light(*at) == "off" and not wires.opened)


def test_spi_takes_its_two_pins_from_rpi_gpio_when_that_is_the_backend(wires, tmp_path):
    wires.fit(*SPI, dc_pin=20, reset_pin=21)
    with playing(tmp_path, f"{ON_SPI}dc_pin = 20\nreset_pin = 21\n", 'gpio = "RPi.GPIO"\n') as table:
        shows(wires, table, SPI)
        assert wires.gpio.claimed[20] == wires.gpio.claimed[21] == wires.gpio.OUT
        assert [state for _, state in wires.pin(21).states][-3:] == [1, 0, 1]
    eventually(lambda: not wires.gpio.claimed)


def test_spi_needs_no_rpi_gpio_otherwise_which_a_pi_5_may_lack(wires, tmp_path):
    wires.fit(*SPI)
    sys.modules["RPi"] = sys.modules["RPi.GPIO"] = None
    with playing(tmp_path, ON_SPI) as table:
        assert shows(wires, table, SPI)


def test_a_press_of_minus_sends_only_windows(wires, tmp_path):
    with playing(tmp_path) as table:
        shows(wires, table)
        checked(wires.modules[P1])
        table.play("p1 life -1")
        shows(wires, table)
        checked(wires.modules[P1])
        before = wires.sent(*P1)
        wires.hold(5)
        wires.release(5)
        eventually(lambda: table.state["p1"]["life"] == 8)
        shows(wires, table)
        assert 0 < wires.sent(*P1) - before <= 1032 / 3


@pytest.mark.parametrize("driver", DRIVERS)
def test_an_unchanged_screen_is_sent_nothing(wires, tmp_path, driver):
    module = wires.fit(*P1, driver)
    with playing(tmp_path, f'driver = "{driver}"\n') as table:
        shows(wires, table)
        checked(module)
        writes = module.writes
        for _ in range(3):
            # Another scene, with the same pixels.
            table.panel.scene.set(copy(table.panel.scene.value))
            checked(module)
        assert module.writes == writes


def test_an_idle_display_dims_then_blanks_and_a_press_wakes_it(wires, tmp_path, monkeypatch):
    with playing(tmp_path) as table:
        shows(wires, table)
        assert wires.light(*P1) == "bright"
        for light, seconds in (("dim", scenes.DIM_AFTER), ("off", scenes.BLANK_AFTER)):
            later = time.monotonic() + table.settings.table.idle_minutes * 60 + seconds + 1
            monkeypatch.setattr(panel, "time", SimpleNamespace(monotonic=lambda later=later: later))
            table.panel.catch_up(10)
            eventually(lambda light=light: wires.light(*P1) == wires.light(*P2) == light)
        # Dark, it can't show that it lost power; and checking on it must not light it.
        wires.modules[P1].display.reset()
        checked(wires.modules[P1])
        assert wires.light(*P1) == "off"
        wires.hold(table.settings.buttons["next"])
        eventually(lambda: wires.light(*P1) == "bright")
        shows(wires, table)


@pytest.mark.parametrize(("at", "name"), [(P1, "p1"), (P2, "p2")])
def test_an_unplugged_display_is_reported_and_comes_back_though_nothing_is_played(wires, tmp_path, at, name):
    with playing(tmp_path) as table:
        shows(wires, table, at, name)
        wires.unplug(*at)
        assert eventually(lambda: table.faults) == {
            f"Display {name.upper()}": f"nothing answers at 0x3c on I2C bus {at[0]}; check its wires"
        }
        wires.plug(*at)
        eventually(lambda: not table.faults)
        shows(wires, table, at, name)
    eventually(lambda: not wires.opened)


@pytest.mark.parametrize("status", ["true", "stuck at 00", "stuck at FF", "unreadable", "spi"])
def test_a_blink_of_power_that_fails_no_write_is_mended(wires, tmp_path, status):
    def unreadable():
        raise OSError(121, "Remote I/O error")

    at = SPI if status == "spi" else P1
    module = wires.fit(*at)
    clones = {"stuck at 00": lambda: 0x00, "stuck at FF": lambda: 0xFF, "unreadable": unreadable}
    module.status = clones.get(status, module.status)
    with playing(tmp_path, ON_SPI if at == SPI else "") as table:
        for _ in range(2):
            shows(wires, table, at)
            module.display.reset()
        shows(wires, table, at)
        assert not table.faults


def test_a_stalled_bus_holds_up_neither_the_game_nor_the_other_display(wires, tmp_path, monkeypatch):
    stalled, free = threading.Event(), threading.Event()
    write = Bus.i2c_rdwr

    def slow(bus, message):
        if message.addr == 0x3D:
            stalled.set()
            free.wait(30)
        write(bus, message)

    monkeypatch.setattr(Bus, "i2c_rdwr", slow)
    wires.fit(1, 0x3D)
    with playing(tmp_path, "address = 0x3D\n") as table:
        assert stalled.wait(10)
        assert table.play("p1 life -1", "p1 life -1")["p1"]["life"] == 8
        shows(wires, table, P2, "p2")
        free.set()
        shows(wires, table, (1, 0x3D))


@pytest.mark.parametrize(
    ("p1", "harm", "fault"),
    [
        ("", lambda wires: wires.buses.remove(1), "I2C bus 1 isn't switched on"),
        ("", lambda wires: wires.forbidden.add(1), "add this user to the i2c group"),
        ("address = 0x3D\n", lambda wires: None, "nothing answers at 0x3d on I2C bus 1"),
        (ON_SPI, lambda wires: None, "SPI bus 0 isn't switched on"),
        (ON_SPI, lambda wires: (wires.fit(*SPI), wires.forbidden.add("spi0")), "to the spi group"),
        (ON_SPI, lambda wires: sys.modules.update(spidev=None), "install python3-spidev"),
    ],
)
def test_a_missing_display_is_reported_and_the_rest_carries_on(wires, tmp_path, p1, harm, fault):
    harm(wires)
    with playing(tmp_path, p1) as table:
        assert fault in eventually(lambda: table.faults.get("Display P1"))
        wires.hold(table.settings.buttons["p2_minus"])
        eventually(lambda: table.state["p2"]["life"] < 10)
        wires.release(table.settings.buttons["p2_minus"])
        shows(wires, table, P2, "p2")
        assert table.virtual is None


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("rotate", [0, 180])
def test_the_virtual_table_shows_each_display_upright(tmp_path, driver, rotate):
    with service(tmp_path, f'[displays.p1]\ndriver = "{driver}"\nrotate = {rotate}\n') as table:
        table.play("new barrenia first=p1")
        table.virtual.push("p1_minus", True)
        table.virtual.push("p1_minus", False)
        eventually(lambda: table.state["p1"]["life"] < 10)
        picture = table.virtual.displays["p1"].picture
        eventually(lambda: picture.value == drawing.draw(table.panel.scene.value, "p1").convert("L"))
