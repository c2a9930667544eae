"""Draws one sheet of the pin map: the header in the middle, and a level wire from each pin to its part."""

from .pinmap import Part, Sheet, legend
from .svg import FAINT, INK, PAPER, WHITE, Point, box, disc, group, line, page, text

WIDTH, MIDDLE, TOP, PITCH = 1240, 620, 150, 40
# Distances from the middle.
TAG, BUTTON, RAIL, TERMINAL, PART_WIDTH = 128, 250, 335, 372, 226

RED, ORANGE, BLUE, YELLOW, GREEN, VIOLET = "#d22f27", "#c75b00", "#1565c0", "#a87b00", "#22803f", "#7a3fb0"
COLOURS = {
    **dict.fromkeys(("GND", "−"), INK),
    **dict.fromkeys(("SDA", "MOSI", "TXD"), BLUE),
    **dict.fromkeys(("SCL", "CLK", "RXD"), YELLOW),
    **dict.fromkeys(("+", "DC"), ORANGE),
    "VCC": RED,
    "RES": VIOLET,
    "CS": "#00808a",
}
CAPTIONS = {
    "pi": (
        "Seen from above. Pin 1 is at the microSD end, and the even pins run along the board's edge.",
        "Displays take 3.3 V: leave pins 2 and 4 (5 V) empty. Go by the names printed on a module, "
        "as their order varies.",
    ),
    "pico": (
        "Seen from above, with the USB socket at the top. Its cable goes to the Pi.",
        "On a red V3 board, RXD is the pin marked SCL on the front, and TXD the one marked SDA.",
    ),
}


class Picture:
    def __init__(self, sheet: Sheet, signals: dict[int, str]) -> None:
        self._sheet, self._signals = sheet, signals
        self._pi = sheet.board == "pi"
        self._used: dict[int, str] = {}

    def svg(self) -> str:
        sheet = self._sheet
        wiring = [
            self._ground_rail(),
            *(self._button(name, pin) for name, pin in sheet.buttons.items()),
            *map(self._part, sheet.parts.values()),
        ]
        view, advice = CAPTIONS[sheet.board]
        return page(
            sheet.title,
            WIDTH if self._pi else MIDDLE + BUTTON,
            1030,
            text((24, 30), sheet.title, 26, anchor="start", bold=True),
            text((24, 58), view, 16, FAINT, "start"),
            self._board(),
            *wiring,
            *map(self._pin, self._signals),
            text((24, 1004), advice, 16, anchor="start"),
        )

    def _side(self, pin: int) -> int:
        return -1 if (pin % 2 if self._pi else pin <= 20) else 1

    def _at(self, pin: int) -> Point:
        row = (pin - 1) // 2 if self._pi else min(pin - 1, 40 - pin)
        return MIDDLE + self._side(pin) * (22 if self._pi else 54), TOP + row * PITCH

    def _board(self) -> str:
        centre = (MIDDLE, TOP + 9.5 * PITCH)
        if self._pi:
            return box(centre, 96, 20 * PITCH + 8, "#d9dcd6") + _whole_pi(1090, 170)
        return group(
            "board",
            box(centre, 146, 20 * PITCH + 8, "#cfe6d3"),
            box((MIDDLE, 138), 56, 44, "#aab1b8", 3),
            text((MIDDLE, 138), "USB", 14, bold=True),
            box(centre, 60, 60, "#4a5058", 3),
            text(centre, "Pico", 16, WHITE, bold=True),
        )

    def _pin(self, pin: int) -> str:
        x, y = at = self._at(pin)
        colour, signal = self._used.get(pin), self._signals[pin]
        tag = (MIDDLE + self._side(pin) * TAG, y)
        return group(
            "pin",
            box(at, 27, 27, colour or WHITE, 3 if pin == 1 else 13.5, stroke=colour or "#a9afb5"),
            text((x, y), str(pin), 14, WHITE if colour else FAINT, bold=bool(colour)),
            box(tag, 72, 20, colour, 10) if colour else "",
            text(tag, signal, 14 if colour else 12, WHITE if colour else FAINT, bold=bool(colour)),
        )

    def _wire(self, pin: int, colour: str, *through: Point) -> str:
        self._used[pin] = colour
        return line([self._at(pin), *through], colour, 4, class_="wire")

    def _ground_rail(self) -> str:
        """One wire from the ground pin, past the far leg of every button."""
        pin, buttons = self._sheet.button_ground, self._sheet.buttons.values()
        left, right, bottom = MIDDLE - RAIL, MIDDLE + RAIL, TOP + 20 * PITCH + 10
        tops = {
            side: min((self._at(each)[1] for each in buttons if self._side(each) == side), default=0)
            for side in (-1, 1)
        }
        corner = (left, self._at(pin)[1])
        rail = self._wire(pin, INK, corner, (left, tops[-1]))
        if tops[1]:
            around: list[Point] = [corner, (left, bottom), (right, bottom), (right, tops[1])]
            rail += line(around, INK, 4, class_="wire") + disc(corner, 6, INK)
        label = (left - 16, corner[1] - 10)
        return (
            rail
            + text(label, "One ground wire runs from", 15, FAINT, "end")
            + text((label[0], label[1] + 20), "button to button", 15, FAINT, "end")
        )

    def _button(self, name: str, pin: int) -> str:
        side, y = self._side(pin), self._at(pin)[1]
        near, far, rail = (MIDDLE + side * reach for reach in (BUTTON - 58, BUTTON + 58, RAIL))
        centre = MIDDLE + side * BUTTON
        return group(
            "button",
            self._wire(pin, GREEN, (near, y)),
            line([(far, y), (rail, y)], INK, 4, class_="wire"),
            disc((rail, y), 6, INK),
            box((centre, y), 116, 30, WHITE, 15, stroke=GREEN, stroke_width=3),
            text((centre, y), legend(name), 16, bold=True),
        )

    def _route(self, pin: int, side: int) -> list[Point]:
        x, y = self._at(pin)
        end = MIDDLE + side * TERMINAL
        if self._side(pin) == side:
            return [(end, y)]
        if self._pi:
            # Between two rows of pins, to reach the other side.
            return [(x + side * PITCH / 2, y + PITCH / 2), (end, y + PITCH / 2)]
        out, over = MIDDLE - side * (TAG + 60), TOP - 50
        return [(out, y), (out, over), (end, over)]

    def _part(self, part: Part) -> str:
        side = 1 if sum(map(self._side, part.wires.values())) > 0 else -1
        routes = {name: self._route(pin, side) for name, pin in part.wires.items()}
        levels = [route[-1][1] for route in routes.values()]
        middle, height = (min(levels) + max(levels)) / 2, max(levels) - min(levels) + 40
        height = max(height, 150) if part.kind == "display" else height
        face = MIDDLE + side * (TERMINAL + PART_WIDTH / 2 + 28)
        colour = {"display": "#1b3f73", "buzzer": "#4a5058", "reader": "#9c2222"}[part.kind]
        shapes = [
            box((MIDDLE + side * (TERMINAL + PART_WIDTH / 2), middle), PART_WIDTH, height, colour, 8),
            text((face, middle - height / 2 + 22), part.name, 16, WHITE, bold=True),
            _face(part, (face, middle)),
            text((face, middle + height / 2 - 20), part.note, 14, WHITE),
        ]
        for name, route in routes.items():
            x, y = route[-1]
            shapes += [
                # A gap in the ground rail shows that a wire crosses it without joining.
                line([(MIDDLE + side * (RAIL - 8), y), (MIDDLE + side * (RAIL + 8), y)], PAPER, 12),
                group(
                    "terminal",
                    self._wire(part.wires[name], COLOURS[name], *route),
                    disc((x, y), 7, COLOURS[name], stroke=WHITE, stroke_width=2),
                    text((x + side * 13, y), name, 14, WHITE, "start" if side > 0 else "end", bold=True),
                ),
            ]
        if part.kind == "buzzer":
            at = (MIDDLE + side * BUTTON, routes["+"][-1][1])
            shapes += [box(at, 66, 22, "#ead7ae", 4, stroke=INK), text(at, "330 Ω", 14, bold=True)]
        return group("part", *shapes)


def _whole_pi(x: float, y: float) -> str:
    """A small Pi, lying the same way as the header, to show where pin 1 is."""
    pins = [(x + 58 + 8 * (n % 2), y - 101 + 7.6 * (n // 2)) for n in range(40)]
    return group(
        "board",
        box((x, y - 126), 36, 18, "#4a5058", 2),
        box((x, y), 156, 250, "#cfe6d3", 10),
        *(box((x + offset, y + 106), 40, 50, "#aab1b8", 2) for offset in (-50, 0, 50)),
        box((x + 62, y - 29), 19, 156, INK, 2),
        *(disc(pin, 2, "#e8c766") for pin in pins[1:]),
        box(pins[0], 9, 9, RED, 1, stroke=WHITE),
        text((x + 48, y - 101), "pin 1 →", 15, RED, "end", bold=True),
        text((x, y - 146), "microSD", 14, FAINT),
        text((x, y + 145), "USB and Ethernet", 14, FAINT),
    )


def _face(part: Part, at: Point) -> str:
    if part.kind == "display":
        shown, size = ("PLAY", 26) if part.name.startswith("Stage") else ("10", 44)
        return box(at, 128, 64, "#07090c", 3) + text(at, shown, size, "#bfe9ff", bold=True)
    if part.kind == "reader":
        return "".join(box(at, 96 - n, 76 - n, "none", 8, stroke="#f0c9b0") for n in (0, 10, 20, 30))
    return ""
