"""Whatever is drawn, and wherever the power drops, the display ends up showing the picture."""

import itertools
import random

import pytest
from PIL import Image, ImageDraw

from companion.config import Display
from companion.devices.displays.buses import real_wire
from companion.devices.displays.controller import Controller
from companion.devices.pins import ZeroPins
from tests.support.wires import hardware

AT = (1, 0x3C)
pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


@pytest.fixture(params=["ssd1306", "sh1106"])
def bench(request, monkeypatch):
    settings = Display(True, *AT, driver=request.param)
    with hardware(monkeypatch, {AT: request.param}) as wires, real_wire(settings, ZeroPins()) as wire:
        yield wires, wires.modules[AT], lambda: Controller(wire, settings)


def scribbles(seed):
    chance, image = random.Random(seed), Image.new("1", (128, 64))
    while True:
        image = image.copy()
        for _ in range(chance.choice([1, 1, 3, 40])):
            x, y, reach = chance.randrange(-4, 128), chance.randrange(-4, 64), chance.choice([1, 12, 128])
            box = (x, y, x + chance.randrange(reach), y + chance.randrange(reach))
            ImageDraw.Draw(image).ellipse(box, fill=chance.choice([0, 255]), outline=255)
        yield image


def test_any_change_arrives_whole_and_never_costs_more_than_a_frame(bench):
    wires, module, connect = bench
    controller = connect()
    controller.show(Image.new("1", (128, 64)), "bright")
    for image in itertools.islice(scribbles(1), 200):
        before = module.sent
        controller.show(image, "bright")
        assert wires.picture(*AT) == image
        assert module.sent - before <= 1064


@pytest.mark.parametrize("corner", [(0, 0), (127, 0), (0, 63), (127, 63)])
def test_one_pixel_is_one_byte_in_one_window(bench, corner):
    wires, module, connect = bench
    controller, image = connect(), Image.new("1", (128, 64))
    controller.show(image, "bright")
    image.putpixel(corner, 255)
    module.sent = module.writes = 0
    controller.show(image, "bright")
    assert wires.picture(*AT) == image
    assert module.writes == 2
    assert module.sent <= 9


def test_power_may_drop_after_any_write_of_a_whole_session(bench):
    wires, module, connect = bench
    first, second, third = itertools.islice(scribbles(5), 4, 7)
    session = [(first, "bright"), (second, "dim"), (second, "off"), (second, "bright"), (third, "bright")]
    for drop in itertools.count(1):
        module.writes = 0
        module.after_write = lambda drop=drop: module.writes == drop and module.display.reset()
        controller = connect()
        for image, light in session:
            controller.show(image, light)
        if module.writes < drop:
            break
        (controller.check if controller.tells else controller.refresh)()
        assert wires.picture(*AT) == third, f"after write {drop}"
        assert wires.light(*AT) == "bright"
        assert controller.tells
    assert drop > 20


def test_a_command_cut_short_does_not_swallow_the_set_up(bench):
    wires, module, connect = bench
    image = next(scribbles(2))
    connect().show(image, "bright")
    module.display.command(0x21)
    controller = connect()
    assert wires.light(*AT) == "off"
    controller.show(image, "bright")
    assert wires.picture(*AT) == image


def test_noise_is_never_lit_on_the_way_up(bench):
    wires, module, connect = bench
    image, seen = next(scribbles(2)), set()
    module.after_write = lambda: seen.add(wires.picture(*AT).tobytes())
    connect().show(image, "bright")
    assert seen == {bytes(1024), image.tobytes()}
