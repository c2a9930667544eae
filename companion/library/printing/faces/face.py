"""The parts that every game's card is made of, from the top down."""

import re
from collections.abc import Callable, Sequence

from ....games.cards import Card
from ..barcodes import QR_SIDE, draw_qr
from ..colours import GREY, INK, WHITE, Colour, palette
from ..fonts import BOLD
from ..paths import Box, Point, circle, rounded
from ..pen import Pen
from ..symbol import Symbol, draw_symbol
from ..typeset import SMALLEST, Block, Paragraph, Span, fit

CARD = Box(0, 0, 63, 88)
_FRAME = CARD.inset(2, 2)  # the white edge forgives a crooked cut
_WINDOW = Box(3.8, 14, 55.4, 70.2)
_QR = Box(_WINDOW.right - QR_SIDE - 0.6, _WINDOW.bottom - QR_SIDE - 0.6, QR_SIDE, QR_SIDE)
_TEXT = _WINDOW.inset(2.2, 0)
PLATE = Box(_TEXT.x, 66.5, _QR.x - _TEXT.x - 0.3, 11.6)
_IMPRINT = Box(PLATE.x, 79.1, PLATE.width, 3.2)
_COPY_WIDTH = 8.5
LEFT_BADGE, RIGHT_BADGE = (8.5, 8.1), (54.5, 8.1)
_STRIP = 5.2
_TEXT_SIZE = 9
# The picture gives way to long text: each of its heights, with the least text size that it is worth.
_PICTURES = ((29, 8.5), (23, 8), (16, 7), (0, SMALLEST))
_TALL_PICTURE = 44.5

Outline = Callable[[Box, float], str]


def draw_copy(pen: Pen, copy: int, code: str) -> None:
    draw_qr(pen, code, _QR.x, _QR.y)
    box = _IMPRINT._replace(x=_IMPRINT.right - _COPY_WIDTH, width=_COPY_WIDTH)
    pen.write(f"Copy {copy}", box, 5.5, colour=GREY, align="right")


def _paragraph(line: str) -> Paragraph:
    """“When played:” and its like stand out."""
    lead = re.fullmatch(r"([^:.]{1,48}:)(\s.*)", line)
    return [Span(lead[1], BOLD), Span(lead[2])] if lead else [Span(line)]


def _rules_box(picture: float) -> Box:
    top = _WINDOW.y + picture + _STRIP + 1
    return _TEXT._replace(y=top, height=_QR.y - top)


def _share_out(effect: str) -> tuple[float, Block | None]:
    """The picture's height, and the effect set in what is left."""
    if not effect.strip():
        return _TALL_PICTURE, None
    paragraphs = [_paragraph(line) for line in effect.splitlines()]
    for picture, least in _PICTURES:
        box = _rules_box(picture)
        block = fit(paragraphs, box.width, box.height, _TEXT_SIZE, least)
        if not block.cut and not (picture and block.broken):
            break
    return picture, block


class Face:
    def __init__(self, pen: Pen, card: Card, ink_saving: bool, outline: Outline = rounded) -> None:
        self.pen, self.card, self.ink_saving, self.outline = pen, card, ink_saving, outline
        self.colours = palette(card.colour)
        self.line_colour = self.colours.main.towards(self.colours.deep, 0.15)
        height, self._rules = _share_out(card.effect)
        self._picture = _WINDOW._replace(height=height)
        self._on_frame = INK

    def frame(self, colour: Colour, text_colour: Colour) -> None:
        if self.ink_saving:
            self.pen.shape(self.outline(_FRAME.inset(0.3, 0.3), 2.7), line=self.line_colour, weight=0.6)
        else:
            self.pen.shape(self.outline(_FRAME, 3), colour)
            self.pen.shape(self.outline(_WINDOW, 1.2), WHITE)
            self._on_frame = text_colour

    def name(self, left_badge: bool, right_badge: bool) -> None:
        left, right = 14.6 if left_badge else _TEXT.x, 49 if right_badge else _TEXT.right
        box = Box(left, 3, right - left, 10.2)
        name = [[Span(self.card.name, BOLD)]]
        block = fit(name, box.width, 5.5, 12.5, 10.5)  # on one line, if it stays large
        if block.cut or block.broken:
            block = fit(name, box.width, box.height, 11)
        self.pen.place(block, box, self._on_frame, "left", "name")

    def number_badge(self, centre: Point, shape: str, number: int | None, caption: str) -> None:
        with self.pen.at(*centre):
            self.pen.shape(shape, WHITE, self.line_colour if self.ink_saving else self.colours.deep, 0.4)
            self.pen.write(_figure(number), Box(-3.4, -4.4, 6.8, 6.6), 15, BOLD, INK, "centre", caption)
            self.pen.write(caption.upper(), Box(-4, 1.1, 8, 2.2), 5, BOLD, self.colours.deep, "centre")

    def symbol_badge(self, centre: Point, symbol: Symbol) -> None:
        ground = WHITE if self.ink_saving else self.colours.deep
        colour = self.line_colour if self.ink_saving else self.colours.main.tint(0.8)
        self.pen.shape(circle(*centre, 4.2), ground)
        draw_symbol(self.pen, symbol, centre, 6.6, colour, ground)

    def picture(self, symbol: Symbol, scene: Callable[["Face", Box, Symbol], None]) -> None:
        box = self._picture
        if box.height and self.ink_saving:
            size = min(box.height - 4, 20)
            draw_symbol(self.pen, symbol, box.centre, size, self.line_colour.tint(0.15), WHITE)
        elif box.height:
            with self.pen.inside(self.outline(_WINDOW.inset(-0.05, -0.05), 1.2)):
                bled = box.inset(-0.1, -0.1)
                self.pen.reuse((scene, symbol, self.colours, box), bled, lambda: scene(self, bled, symbol))

    def strip(self, kind: str, detail: str, colour: Colour, text_colour: Colour) -> None:
        box = _WINDOW._replace(y=self._picture.bottom, height=_STRIP)
        if self.ink_saving:
            rules = "".join(f"M{_TEXT.x} {y} L{_TEXT.right} {y} " for y in (box.y, box.bottom))
            self.pen.shape(rules, line=self.line_colour, weight=0.25)
            text_colour = self.colours.deep
        else:
            self.pen.shape(rounded(box.inset(-0.05, 0)), colour)
        box = box.inset(2.2, 0.3)
        block = fit([[Span(kind.upper(), BOLD)]], box.width / 2, box.height, 7.5)
        self.pen.place(block, box, text_colour, "left", "kind")
        taken = block.width + 2
        rest = box._replace(x=box.x + taken, width=box.width - taken)
        self.pen.write(detail, rest, 7.5, colour=text_colour, align="right", what="type line")

    def rules(self) -> None:
        if self._rules:
            self.pen.place(self._rules, _rules_box(self._picture.height), INK, "left", "effect")

    def panel(self, box: Box) -> None:
        if self.ink_saving:
            self.pen.shape(self.outline(box, 1.2), line=self.line_colour, weight=0.2)
        else:
            self.pen.shape(self.outline(box, 1.2), self.colours.main.tint(0.82))

    def figures(self, figures: Sequence[tuple[str, int | str | None]], size: float, box: Box = PLATE) -> None:
        """Captioned values, side by side."""
        gap = 0.7
        width = (box.width + gap) / len(figures) - gap
        for place, (caption, value) in enumerate(figures):
            cell = box._replace(x=box.x + place * (width + gap), width=width)
            self.panel(cell)
            self.caption(caption, Box(cell.x, cell.y + 0.7, width, 2.8))
            below = Box(cell.x + 0.6, cell.y + 3, width - 1.2, cell.height - 3.1)
            self.pen.write(_figure(value), below, size, BOLD, INK, "centre", caption)

    def caption(self, text: str, box: Box) -> None:
        self.pen.write(text.upper(), box, 5.5, BOLD, self.colours.deep, "centre")

    def note(self, text: str, what: str = "text") -> None:
        """In the place of figures."""
        self.panel(PLATE)
        self.pen.write(text, PLATE.inset(1.8, 0.8), 7, colour=self.colours.deep, what=what)

    def imprint(self) -> None:
        box = _IMPRINT._replace(width=_IMPRINT.width - _COPY_WIDTH - 0.5)
        if self.card.example:
            chip = box._replace(width=11)
            self.pen.shape(rounded(chip.inset(0, 0.2), 0.7), line=GREY, weight=0.15)
            self.pen.write("EXAMPLE", chip, 5.5, BOLD, GREY, "centre")
            box = box._replace(x=chip.right + 1, width=box.width - chip.width - 1)
        # An id that was made from the name adds nothing, and one too long to print isn't worth a warning.
        block = fit([[Span(self.card.id)]], box.width, box.height, 5.5)
        if self.card.id.casefold() != self.card.name.casefold() and not (block.cut or block.lacking):
            self.pen.place(block, box, GREY, "left", "id")


def _figure(value: int | str | None) -> str:
    return "–" if value is None else str(value)
