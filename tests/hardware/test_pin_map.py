"""Everything that names a pin agrees with hardware/pins.toml."""

import ast
import re
import tomllib
from collections import Counter
from typing import get_args

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion import config
from companion.panel.controls.keys import Button
from hardware.diagrams.pinmap import HARDWARE, load

PINS = load()
TABLE, EXTRAS, POD = (PINS.sheets[name] for name in ("table", "extras", "pod"))
INSTALLED = (HARDWARE / "pi/settings.toml").read_text()


def gpio(pin, sheet=TABLE):
    return int(re.fullmatch(r"GP(?:IO)?(\d+)", PINS.signals(sheet)[pin])[1])


def buttons(sheet):
    return {name: gpio(pin, sheet) for name, pin in sheet.buttons.items()}


@pytest.fixture
def settings(tmp_path):
    """The installed settings, with the parts under these headings uncommented."""

    def with_parts(*headings):
        chosen = [
            re.sub(r"(?m)^#(?=\S)", "", paragraph) if paragraph.startswith(headings) else paragraph
            for paragraph in INSTALLED.split("\n\n")
        ]
        (tmp_path / "settings.toml").write_text("\n\n".join(chosen))
        return config.load(None, tmp_path)

    return with_parts


@pytest.mark.parametrize(
    "revision", [0x902120, 0xA020D3, 0xC03114, 0xC04170], ids=["Zero 2 W", "3B+", "4B", "5"]
)
def test_the_header_is_the_one_gpiozero_knows(revision):
    header = PiBoardInfo.from_revision(revision).headers["J8"]
    assert PINS.signals(TABLE) == {number: pin.name for number, pin in header.pins.items()}


def test_the_default_buttons():
    assert tomllib.loads(config.DEFAULTS.read_text())["buttons"] == buttons(TABLE)


def test_the_default_displays_are_on_the_buses_that_the_installer_makes(settings):
    boot = (HARDWARE / "pi/config.txt").read_text()
    assert "dtparam=i2c_arm=on,i2c_baudrate=400000\n" in boot
    extra, sda, scl = map(
        int, re.search(r"=i2c-gpio,bus=(\d+),i2c_gpio_sda=(\d+),i2c_gpio_scl=(\d+)", boot).groups()
    )
    buses = {1: (2, 3), extra: (sda, scl)}
    displays = settings().displays
    assert {name for name, each in displays.items() if each.enabled} == set(TABLE.parts)
    for name, part in TABLE.parts.items():
        assert buses[displays[name].bus] == (gpio(part.wires["SDA"]), gpio(part.wires["SCL"]))
        assert part.note == f"I2C bus {displays[name].bus}, 0x{displays[name].address:X}"
        assert displays[name].address == 0x3C, "a stock display must do"


def test_the_extras_with_an_i2c_stage_display(settings):
    full = settings("# Energy", "# Buzzer", "# Stage display on I2C")
    assert full.buttons == buttons(TABLE) | buttons(EXTRAS)
    assert set(full.buttons) == set(get_args(Button))
    assert (full.buzzer.enabled, full.buzzer.pin) == (True, gpio(EXTRAS.parts["buzzer"].wires["+"]))
    stage, part = full.displays["stage"], EXTRAS.parts["stage_i2c"]
    assert (stage.enabled, stage.bus, part.wires) == (True, full.displays["p1"].bus, TABLE.parts["p1"].wires)
    assert f"0x{stage.address:X}" in part.note


def test_the_extras_with_an_spi_stage_display(settings):
    stage = settings("# Energy", "# Buzzer", "# Stage display on SPI").displays["stage"]
    assert (stage.enabled, stage.interface, stage.bus, stage.chip_select) == (True, "spi", 0, 0)
    expected = {"MOSI": 10, "CLK": 11, "CS": 8, "DC": stage.dc_pin, "RES": stage.reset_pin}
    assert {name: gpio(EXTRAS.parts["stage_spi"].wires[name]) for name in expected} == expected
    assert "dtparam=spi=on\n" in (HARDWARE / "pi/config.txt").read_text()


def test_the_pod_firmware():
    firmware = (HARDWARE.parent / "firmware/main.py").read_text()
    assert ast.literal_eval(re.search(r"_BUTTONS = (\{.*\})", firmware)[1]) == buttons(POD)
    reader = POD.parts["pn532"].wires
    assert f"tx=Pin({gpio(reader['RXD'], POD)}), rx=Pin({gpio(reader['TXD'], POD)})" in firmware


@pytest.mark.parametrize("sheet", PINS.sheets.values(), ids=PINS.sheets)
def test_power_is_3v3_and_ground_is_ground(sheet):
    signals = PINS.signals(sheet)
    assert signals[sheet.button_ground] == "GND"
    for part in sheet.parts.values():
        for terminal, pin in part.wires.items():
            assert signals[pin].startswith({"VCC": "3V3", "GND": "GND", "−": "GND"}.get(terminal, "GP"))


def test_no_signal_has_two_jobs_and_no_button_is_on_a_reserved_pin():
    pressed = [*TABLE.buttons.values(), *EXTRAS.buttons.values()]
    parts = [*TABLE.parts.values(), EXTRAS.parts["buzzer"], EXTRAS.parts["stage_spi"]]
    uses = Counter([*pressed, *(pin for part in parts for pin in part.wires.values())])
    assert {PINS.signals(TABLE)[pin] for pin, count in uses.items() if count > 1} == {"3V3"}
    hat_i2c_spi_and_uart = {0, 1, 2, 3, 7, 8, 9, 10, 11, 14, 15}
    assert not hat_i2c_spi_and_uart & set(map(gpio, pressed))
