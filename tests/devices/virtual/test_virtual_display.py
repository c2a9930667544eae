"""The decoder that every display test trusts is itself checked against what luma sends."""

import random

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as luma
from PIL import Image

from tests.support.wires import hardware

AT = (1, 0x3C)
pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


def noise(seed, size=(128, 64)):
    return Image.frombytes("1", size, random.Random(seed).randbytes(size[0] * size[1] // 8))


def lumas(driver, **options):
    device = getattr(luma, driver)(i2c(port=1, address=0x3C), **options)
    device.persist = True
    return device


@pytest.mark.parametrize(("driver", "frame"), [("ssd1306", 1032), ("sh1106", 1064)])
@pytest.mark.parametrize("turns", [0, 2])
def test_lumas_full_frames_decode_to_the_images_it_was_given(monkeypatch, driver, frame, turns):
    with hardware(monkeypatch, {AT: driver}) as wires:
        device = lumas(driver, rotate=turns)
        assert wires.picture(*AT).getbbox() is None
        for seed in range(3):
            before = wires.sent(*AT)
            device.display(noise(seed))
            assert wires.picture(*AT) == noise(seed).rotate(turns * 90)
            assert wires.sent(*AT) - before == frame


def test_the_window_that_luma_uses_for_a_small_ssd1306_lands_where_it_should(monkeypatch):
    with hardware(monkeypatch) as wires:
        lumas("ssd1306").display(expected := noise(1))
        lumas("ssd1306", width=64, height=48).display(small := noise(2, (64, 48)))
        expected.paste(small, (32, 0))
        assert wires.picture(*AT) == expected


def test_lumas_column_offset_moves_an_sh1106s_picture(monkeypatch):
    with hardware(monkeypatch, {AT: "sh1106"}) as wires:
        lumas("sh1106", page_address_offset=4).display(noise(1))
        assert wires.picture(*AT).crop((2, 0, 128, 64)) == noise(1).crop((0, 0, 126, 64))


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_lumas_contrast_and_sleep_are_seen(monkeypatch, driver):
    with hardware(monkeypatch, {AT: driver}) as wires:
        device = lumas(driver)
        device.display(noise(1))
        assert wires.light(*AT) == "bright"
        device.contrast(1)
        assert wires.light(*AT) == "dim"
        device.hide()
        assert wires.light(*AT) == "off"
        device.show()
        assert wires.picture(*AT) == noise(1)


def test_an_sh1106_driven_as_an_ssd1306_shows_noise(monkeypatch):
    with hardware(monkeypatch, {AT: "sh1106"}) as wires:
        lumas("ssd1306").display(noise(1))
        assert wires.picture(*AT) != noise(1)


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_after_losing_power_it_needs_its_set_up_again(monkeypatch, driver):
    with hardware(monkeypatch, {AT: driver}) as wires:
        device = lumas(driver)
        wires.unplug(*AT)
        wires.plug(*AT)
        device.display(noise(1))
        assert wires.light(*AT) == "off"
        device.show()
        assert wires.picture(*AT) != noise(1)
