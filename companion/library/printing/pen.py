"""Draws on a PDF in millimetres, from the top left."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from . import fonts
from .colours import INK, Colour
from .paths import Box, spelled, steps
from .typeset import POINT, Block, Span, fit

Align = Literal["left", "centre", "right"]
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


@lru_cache(maxsize=256)
def _operators(path: str) -> str:
    return " ".join(spelled(points) + _OPERATORS[command] for command, points in steps(path))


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
                text.setFont(font, em)
                text.textOut(gap + " ".join(word.text for word in words))
                gap = " "
        self.canvas.drawText(text)
