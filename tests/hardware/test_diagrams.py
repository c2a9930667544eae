"""The committed diagrams, followed wire by wire as a maker would."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from hardware.diagrams import made_from
from hardware.diagrams.pinmap import HARDWARE, legend, load

PINS = load()


def groups(parent, kind):
    return parent.findall(f".//{{*}}g[@class='{kind}']")


def words(group):
    return [text.text for text in group.findall("{*}text")]


def centre(shape):
    x, y, width, height = (float(shape.get(name)) for name in ("x", "y", "width", "height"))
    return x + width / 2, y + height / 2


def wires(parent):
    lines = parent.findall("{*}polyline[@class='wire']")
    return [[tuple(map(float, point.split(","))) for point in line.get("points").split()] for line in lines]


def touches(point, wire, within=0.5):
    spot = complex(*point)
    for start, end in pairwise(complex(*corner) for corner in wire):
        along = min(1, max(0, ((spot - start) / (end - start)).real))
        if abs(start + along * (end - start) - spot) <= within:
            return True
    return False


@pytest.mark.parametrize("name", PINS.sheets)
def test_each_wire_touches_its_own_pin_and_no_other(name):
    sheet = PINS.sheets[name]
    picture = ElementTree.parse(HARDWARE / f"pictures/wiring-{name}.svg").getroot()
    pads = {int(words(pin)[0]): pin for pin in groups(picture, "pin")}
    assert {number: words(pin)[1] for number, pin in pads.items()} == PINS.signals(sheet)

    def pins_on(*drawn):
        spots = {number: centre(pin.find("{*}rect")) for number, pin in pads.items()}
        return [number for number, spot in spots.items() if any(touches(spot, wire, 16) for wire in drawn)]

    traced = {}
    for part in groups(picture, "part"):
        for terminal in groups(part, "terminal"):
            [wire], dot = wires(terminal), terminal.find("{*}circle")
            assert wire[-1] == (float(dot.get("cx")), float(dot.get("cy")))
            traced[words(part)[0], *words(terminal)] = pins_on(wire)
    assert traced == {
        (part.name, terminal): [pin] for part in sheet.parts.values() for terminal, pin in part.wires.items()
    }

    rail, pressed = wires(picture), {}
    assert pins_on(*rail) == [sheet.button_ground]
    for button in groups(picture, "button"):
        signal, ground = wires(button)
        assert any(touches(ground[-1], wire) for wire in rail)
        pressed[words(button)[0]] = pins_on(signal)
    assert pressed == {legend(button): [pin] for button, pin in sheet.buttons.items()}


def test_the_pictures_and_tables_are_up_to_date():
    stale = [path.name for path, made in made_from(PINS).items() if path.read_text("utf-8") != made]
    assert not stale, "run python -m hardware.diagrams"
    assert (HARDWARE / "wiring.md").read_text("utf-8").count("| Every button |") == len(PINS.sheets)


def test_the_guides_link_to_files_that_exist():
    links = [
        guide.parent / target
        for guide in HARDWARE.glob("*.md")
        for target in re.findall(r"\]\((?!\.\./)([^)#]+)", guide.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
