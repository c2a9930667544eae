"""What a change of Life costs on the bus, beside luma's full frame. `pytest -s` prints the figures."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as luma

from companion.config import Display
from companion.devices.displays.buses import real_wire
from companion.devices.displays.controller import Controller
from companion.devices.pins import ZeroPins
from companion.inputs.presses import Presses
from companion.match.journal_file import JournalFile
from companion.match.table import Table
from companion.panel.panel import Panel
from companion.panel.screens import drawing, font
from companion.panel.screens.scene import Invitation
from tests.support.service import library
from tests.support.wires import hardware

AT = (1, 0x3C)
GAMES = {
    "life": ["new barrenia first=p1", "p1 life +10"],
    "belly": ["new kaiju first=p1 p1.kaiju=20/0/1/2 p2.kaiju=20/0/1/2"],
}
CASES = {
    "in a burst": [],
    "after a correction": ["p2 hand +1"],
    "after a turn": ["p1 deck +2", "p2 deck +2", "end", "end"],
    "after an undo": ["end", "undo"],
}
FULL_LINES = tuple(
    font.wrap("Wax Rampart expires, and Dune Tyrant is back in play at once", drawing.MESSAGE_WIDTH)
)
pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")


@cache
def changes(case):
    """The scenes before and after each point lost, from 20 down to 1, in both games."""
    if case == "after two full lines":
        return [
            (value, replace(before, message=FULL_LINES[:2], more=True), after)
            for value, before, after in changes("after a correction")
        ]
    table, found = Table(JournalFile(), library()), []
    with (
        closing(table),
        closing(Panel(table, Presses(table), lambda: Invitation("table:80", "CODE"))) as panel,
    ):

        def scene():
            assert panel.catch_up(10)
            return panel.scene.value

        for health, start in GAMES.items():
            for command in start:
                table.submit(command)
            for value in range(20, 1, -1):
                for command in CASES[case]:
                    table.submit(command)
                before, burst = scene(), not CASES[case] and value < 20
                table.submit(f"p1 {health} -1", burst=burst or None)
                found.append((value, before, scene()))
                assert [each.view.seats["p1"].health for each in found[-1][1:]] == [value, value - 1]
    return found


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("case", [*CASES, "after two full lines"])
def test_a_life_digit_with_its_message_costs_a_third_of_a_frame_at_most(monkeypatch, driver, case):
    settings, costs = Display(True, *AT, driver=driver), []
    with hardware(monkeypatch, {AT: driver}) as wires, real_wire(settings, ZeroPins()) as wire:

        def cost(send, *arguments):
            before = wires.sent(*AT)
            send(*arguments)
            return wires.sent(*AT) - before

        device = getattr(luma, driver)(i2c(port=1, address=0x3C))
        device.persist = True
        frame, controller = cost(device.clear), Controller(wire, settings)
        for value, before, after in changes(case):
            controller.show(drawing.draw(before, "p1"), "bright")
            image = drawing.draw(after, "p1")
            costs.append((cost(controller.show, image, "bright"), value))
            assert wires.picture(*AT) == image
            assert cost(controller.show, image, "bright") == 0
    one = sorted(spent for spent, value in costs if value % 10)
    two = max(spent for spent, value in costs if not value % 10)
    print(f"\n{driver} {case}: median {one[len(one) // 2]}, most {one[-1]}, two digits {two}, frame {frame}")
    assert 0 < one[0] <= one[-1] <= frame / 3
    # From 20 to 19 and from 10 to 9 both digits change, and wiping two long lines leaves no room for that.
    assert two <= frame * (2 / 5 if case in ("after a turn", "after two full lines") else 1 / 3)
