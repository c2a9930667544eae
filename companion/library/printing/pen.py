"""Draws on a PDF in millimetres, from the top left."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from typing import Literal

from PIL import Image, ImageOps
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ..art.picture import CENTRE
from . import fonts
from .colours import INK, Colour
from .paths import Box, spelled, steps
from .typeset import POINT, Block, Span, fit

Align = Literal["left", "centre", "right"]
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_LONG_PATH = 300  # characters
_ANYWHERE = Box(-500, -500, 1000, 1000)
FULL_DPI = 300
_GRADES = ((FULL_DPI, 88), (FULL_DPI, 70), (200, 70), (150, 55))  # dots an inch, and JPEG quality
rl_config.useA85 = 0  # it makes every picture a quarter larger, slowly


@lru_cache(maxsize=256)
def _operators(path: str) -> str:
    return " ".join(spelled(points) + _OPERATORS[command] for command, points in steps(path))


class Pen:
    """Notes what it could not print in full, for whoever knows which card that was."""

    def __init__(self, canvas: Canvas, bytes_a_picture: int) -> None:
        self.canvas = canvas
        self.lacking: list[str] = []
        self.cut: list[str] = []
        self.remarks: list[str] = []
        self.picture_bytes, self.least_dpi = 0, FULL_DPI
        self._bytes_a_picture = bytes_a_picture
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

        def draw() -> None:
            self.canvas.addLiteral(f"{_operators(path)} {paint}")

        if len(path) > _LONG_PATH:
            self.reuse((path, paint), _ANYWHERE, draw)  # it takes the colours of wherever it is shown
        else:
            draw()

    def picture(self, jpeg: bytes, box: Box, faded: float = 0) -> None:
        """Cropped to fill the box. Only what shows goes into the file, which is built in memory."""
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as stored:
            whole = stored.point(lambda level: level + (255 - level) * faded)
        for dpi, quality in _GRADES:
            size, file = (round(box.width * dpi / 25.4), round(box.height * dpi / 25.4)), BytesIO()
            ImageOps.fit(whole, size, centering=CENTRE).save(file, "JPEG", quality=quality, optimize=True)
            if file.tell() <= self._bytes_a_picture:
                break
        self.least_dpi = min(self.least_dpi, dpi)
        self.picture_bytes += file.tell()
        file.seek(0)
        reader = ImageReader(file)
        with self.at(box.x, box.bottom):
            self.canvas.scale(1, -1)
            self.canvas.drawImage(reader, 0, 0, box.width, box.height)
        reader.jpeg_fh = None  # it refers to itself, and would keep its pixels until the next collection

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
