"""The header's chip is found by what it is. gpiozero's lgpio backend is real; the lgpio module is not."""

import os
import sys
from unittest.mock import Mock, patch

import gpiozero
import pytest
from gpiozero.pins import local

from companion.devices import header
from companion.devices.pins import NoPins, real_pins

PI_5 = 0xC04170
RP1, SYSTEM = "raspberrypi,rp1-gpio\0", "brcm,brcmstb-gpio\0"


@pytest.fixture
def chips(tmp_path, monkeypatch):
    def lay_out(controllers):
        (tmp_path / "gpiochip1").mkdir()  # a USB adapter's, which has no device tree node
        for number, controller in controllers.items():
            (tmp_path / f"gpiochip{number}/of_node").mkdir(parents=True)
            (tmp_path / f"gpiochip{number}/of_node/compatible").write_text(controller)

    monkeypatch.setattr(header, "CHIPS", tmp_path)
    with patch.dict(os.environ):
        for name in ("GPIOZERO_PIN_FACTORY", "RPI_LGPIO_CHIP"):
            os.environ.pop(name, None)
        yield lay_out


@pytest.fixture
def lgpio(monkeypatch):
    lgpio = Mock(**{"gpio_get_mode.return_value": 0, "gpio_read.return_value": 1})
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    with patch.dict(sys.modules, lgpio=lgpio):
        yield lgpio
        vars(gpiozero.pins).pop("lgpio", None)
        if gpiozero.Device.pin_factory:
            gpiozero.Device.pin_factory.close()


@pytest.mark.parametrize(
    ("controllers", "number"),
    [
        ({0: SYSTEM, 4: RP1}, 4),
        ({0: RP1, 4: SYSTEM, 10: SYSTEM}, 0),
        ({11: SYSTEM, 15: RP1}, 15),
        ({0: "raspberrypi,firmware-gpio\0", 2: "brcm,bcm2711-gpio\0brcm,bcm2835-gpio\0"}, 2),
    ],
)
def test_both_backends_open_the_headers_chip(chips, lgpio, controllers, number):
    chips(controllers)
    sys.modules["RPi.GPIO"] = Mock(setmode=lambda _: opened.append(os.environ["RPI_LGPIO_CHIP"]))
    opened = []
    real_pins("RPi.GPIO").library()
    assert opened == [str(number)]

    pins = real_pins("gpiozero")
    assert pins.library() == f"gpiozero on LGPIO, gpiochip{number}"
    with pins.button(5, lambda _: None):
        lgpio.gpiochip_open.assert_called_once_with(number)
        assert lgpio.gpio_claim_input.call_args.args[:2] == (lgpio.gpiochip_open.return_value, 5)


def test_a_header_that_cannot_be_opened_is_a_fault_and_no_other_chip_is_tried(chips, lgpio):
    chips({0: SYSTEM, 15: RP1})
    lgpio.gpiochip_open.side_effect = RuntimeError("can not open gpiochip")
    with pytest.raises(NoPins, match="can not open gpiochip"):
        real_pins("gpiozero").library()
    lgpio.gpiochip_open.assert_called_once_with(15)


def test_an_unknown_board_is_left_to_the_library(chips):
    chips({0: SYSTEM})
    assert header.chip_number() is None
