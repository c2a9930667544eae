"""Draws on a PDF in millimetres, from the top left."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from . import fonts
from .colours import INK, Colour
from .typeset import POINT, Block, Span, fit

Align = Literal["left", "centre", "right"]
_OPERATORS = {"M": ("m", 2), "L": ("l", 2), "C": ("c", 6)}
_ARC = 0.4477  # how far short of its corner a quarter circle's control point stops


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def polygon(*points: tuple[float, float]) -> str:
    return "M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in points) + " Z "


def rounded(box: Box, radius: float = 0) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    if not radius:
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))
    r, k = radius, radius * _ARC
    corners = [
        (right - r, top, right - k, top, right, top + k, right, top + r),
        (right, bottom - r, right, bottom - k, right - k, bottom, right - r, bottom),
        (left + r, bottom, left + k, bottom, left, bottom - k, left, bottom - r),
        (left, top + r, left, top + k, left + k, top, left + r, top),
    ]
    arc = "{:.3f} {:.3f} C" + "{:.3f} " * 6
    return "M" + "L".join(arc.format(*corner) for corner in corners) + "Z "


def chamfered(box: Box, cut: float) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
    return polygon(*upper, *lower)


def circle(x: float, y: float, radius: float) -> str:
    return rounded(Box(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def _operators(path: str) -> str:
    """A path is written as in SVG, with the absolute commands M, L, C and Z."""
    steps = []
    for command, arguments in re.findall(r"([MLCZ])([^MLCZ]*)", path):
        if command == "Z":
            steps.append("h")
            continue
        operator, count = _OPERATORS[command]
        numbers = arguments.split()
        steps += [" ".join([*numbers[at : at + count], operator]) for at in range(0, len(numbers), count)]
    return " ".join(steps)


class Pen:
    """Notes the text that it could not print in full, for whoever knows which card that was."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.lacking: list[str] = []
        self.cut: list[str] = []
        self._forms: dict[Hashable, str] = {}

    def shape(
        self, path: str, fill: Colour | None = None, line: Colour | None = None, weight: float = 0.3
    ) -> None:
        if fill:
            self.canvas.setFillColorRGB(*fill)
        if line:
            self.canvas.setStrokeColorRGB(*line)
            self.canvas.setLineWidth(weight)
        paint = ("B" if line else "f") if fill else ("S" if line else "n")
        self.canvas.addLiteral(f"{_operators(path)} {paint}")

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, x, y)
        if turn:
            self.canvas.rotate(turn)
        yield
        self.canvas.restoreState()

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        with self.at(0, 0):
            self.canvas.addLiteral(f"{_operators(path)} W n")
            yield

    def reuse(self, key: Hashable, bounds: Box, draw: Callable[[], None]) -> None:
        """Stores a drawing in the file once, however often it is shown."""
        if key not in self._forms:
            self._forms[key] = f"F{len(self._forms)}"
            self.canvas.beginForm(self._forms[key], bounds.x, bounds.y, bounds.right, bounds.bottom)
            self.canvas.setLineJoin(1)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._forms[key])

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        font: str = fonts.REGULAR,
        colour: Colour = INK,
        align: Align = "left",
        what: str = "text",
    ) -> None:
        """At `size` points, or less if it must."""
        self.place(fit([[Span(text, font)]], box.width, box.height, size), box, colour, align, what)

    def place(self, block: Block, box: Box, colour: Colour, align: Align, what: str) -> None:
        """Halfway down the box. `what` names the text in a warning."""
        self.lacking += block.lacking
        if block.cut:
            self.cut.append(what)
        em, top = block.size * POINT, box.y + (box.height - block.height) / 2
        text = self.canvas.beginText()
        text.setFillColorRGB(*colour)
        for line in block.lines:
            indent = (box.width - line.ems * em) * {"left": 0, "centre": 0.5, "right": 1}[align]
            text.setTextTransform(1, 0, 0, -1, box.x + indent, top + block.baseline(line))
            gap = ""
            for font, words in groupby(line.words, lambda word: word.font):
                for piece, name in fonts.runs(gap + " ".join(word.text for word in words), font):
                    text.setFont(name, em)
                    text.textOut(piece)
                gap = " "
        self.canvas.drawText(text)
