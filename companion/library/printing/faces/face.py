"""The parts that every game's card is made of, from the top down."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....games.engine.cards import Card, folded
from ..barcodes import LARGE, SMALL, QrSize, draw_qr
from ..colours import GREY, INK, WHITE, Colour, palette
from ..fonts import BOLD
from ..paths import Box, Point, circle, moved, polygon, rounded
from ..pen import Pen
from ..symbol import Symbol, draw_symbol
from ..typeset import Span, fit
from .dice import Dice
from .text_area import FLAVOUR_GAP, share_out

CARD = Box(0, 0, 63, 88)
BLEED = 3
_FRAME = CARD.inset(2, 2)  # the white edge forgives a crooked cut
_WINDOW = Box(3.8, 14, 55.4, 70.2)
_TEXT = _WINDOW.inset(2.2, 0)
_COPY_WIDTH = 8.5
LEFT_BADGE, RIGHT_BADGE = (8.5, 8.1), (54.5, 8.1)
LONGEST_BADGE = 7  # characters; a longer cost heads the text instead
_STRIP = 5.2
_TITLE = Box(_WINDOW.x, 3.8, _WINDOW.width, 8.6)
_ART_FADED = 0.45  # when saving ink
_GEM = polygon((0, -1), (0.85, 0), (0, 1), (-0.85, 0))
_RARITIES = {"mythic": "red", "legendary": "orange", "epic": "purple", "rare": "blue", "uncommon": "green"}

Outline = Callable[[Box, float], str]


class Foot(NamedTuple):
    """The code in the lower right corner, and the plate of figures beside it."""

    size: QrSize
    plate_top: float
    plate_height: float

    @property
    def code(self) -> Box:
        side = self.size.side
        return Box(_WINDOW.right - side - 0.6, _WINDOW.bottom - side - 0.6, side, side)

    @property
    def plate(self) -> Box:
        return Box(_TEXT.x, self.plate_top, self.code.x - _TEXT.x - 0.3, self.plate_height)

    @property
    def narrow(self) -> bool:
        """What would stand side by side is stacked."""
        return self.size == LARGE

    def imprint(self, card: Card) -> Box:
        """It moves up to leave a line for the artist."""
        return self.plate._replace(y=self.plate.bottom + (0.3 if card.artist else 1), height=3.2)


FOOT, CAMERA_FOOT = Foot(SMALL, 66.5, 11.6), Foot(LARGE, 54.2, 21)


class Style(NamedTuple):
    ink_saving: bool = False
    to_the_edge: bool = False  # the frame runs out into the bleed
    art: bytes | None = None
    foot: Foot = FOOT


def draw_copy(pen: Pen, card: Card, copy: int, code: str, foot: Foot) -> None:
    draw_qr(pen, code, foot.code.x, foot.code.y, foot.size)
    line = foot.imprint(card)
    if foot.narrow:
        pen.write(f"Copy {copy}", line._replace(y=line.bottom + 1.9 * bool(card.artist)), 5.5, colour=GREY)
    else:
        box = line._replace(x=line.right - _COPY_WIDTH, width=_COPY_WIDTH)
        pen.write(f"Copy {copy}", box, 5.5, colour=GREY, align="right")


def _text_box(picture: float, foot: Foot) -> Box:
    top = _WINDOW.y + picture + _STRIP + 1
    return _TEXT._replace(y=top, height=foot.code.y - top)


class Face:
    def __init__(self, pen: Pen, card: Card, style: Style, outline: Outline = rounded) -> None:
        self.pen, self.card, self.ink_saving, self.outline = pen, card, style.ink_saving, outline
        self.dice = Dice(folded(card.id))
        self._style, self.foot = style, style.foot
        self.colours = palette(card.colour)
        self.line_colour = self.colours.main.towards(self.colours.deep, 0.15)
        height, lost = _text_box(0, self.foot).height, FOOT.code.y - self.foot.code.y
        self._shares = share_out(card, _TEXT.width, height, has_art=bool(style.art), lost=lost)
        self._picture = _WINDOW._replace(height=self._shares.picture)
        self._on_frame, self._title = INK, _TITLE.inset(0, -0.8)

    def frame(self, colour: Colour, text_colour: Colour) -> None:
        if self.ink_saving:
            self.pen.shape(self.outline(_FRAME.inset(0.3, 0.3), 2.7), line=self.line_colour, weight=0.6)
        else:
            edge = rounded(CARD.inset(-BLEED, -BLEED)) if self._style.to_the_edge else self.outline(_FRAME, 3)
            self.pen.shape(edge, colour)
            self.pen.shape(self.outline(_WINDOW, 1.2), WHITE)
            self._on_frame = text_colour

    def title_plate(self) -> None:
        """A pale band behind the name."""
        if self.ink_saving:
            self.pen.shape(rounded(_TITLE._replace(x=4.2, width=55), 0.8), line=self.line_colour)
        else:
            self.pen.shape(rounded(_TITLE, 0.8), self.colours.main.tint(0.68))
        self._on_frame, self._title = INK, _TITLE

    def name(self, left_badge: bool, right_badge: bool) -> None:
        left, right = 14.6 if left_badge else _TEXT.x, 49 if right_badge else _TEXT.right
        box = self._title._replace(x=left, width=right - left)
        name = [[Span(self.card.name, BOLD)]]
        block = fit(name, box.width, 5.5, 12.5, 10.5)  # on one line, if it stays large
        if block.cut or block.broken:
            block = fit(name, box.width, box.height, 11)
        self.pen.place(block, box, self._on_frame, "left", "name")

    def number_badge(self, centre: Point, shape: str, number: str, caption: str) -> None:
        with self.pen.at(*centre):
            self.pen.shape(shape, WHITE, self.line_colour if self.ink_saving else self.colours.deep, 0.4)
            figure = _figure(number.replace(" ", ""))
            self.pen.write(figure, Box(-3.4, -4.4, 6.8, 6.6), 15, BOLD, INK, "centre", caption)
            self.pen.write(caption.upper(), Box(-4, 1.1, 8, 2.2), 5, BOLD, self.colours.deep, "centre")

    def symbol_badge(self, centre: Point, symbol: Symbol, radius: float = 4.2) -> None:
        ground = WHITE if self.ink_saving else self.colours.deep
        colour = self.line_colour if self.ink_saving else self.colours.main.tint(0.8)
        self.pen.shape(circle(*centre, radius), ground)
        draw_symbol(self.pen, symbol, centre, radius * 1.57, colour, ground)

    def picture(self, symbol: Symbol, scene: Callable[["Face", Box, Symbol], None]) -> None:
        """The card's art, or else the scene."""
        box, art = self._picture.inset(-0.1, -0.1), self._style.art
        if not self._picture.height:
            self.pen.remarks += ["its effect leaves no room for its picture"] * bool(art)
            return
        window = _TEXT if self.ink_saving else _WINDOW.inset(-0.05, -0.05)
        with self.pen.inside(self.outline(window, 1.2)), self.pen.inside(rounded(box)):
            if art:
                self.pen.picture(art, box, _ART_FADED * self.ink_saving)
            else:
                scene(self, box, symbol)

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
        """The effect, with the flavour text beneath it."""
        picture, effect, flavour = self._shares
        box = _text_box(picture, self.foot)
        if flavour and flavour.cut and not flavour.lines:
            self.pen.remarks.append("its effect leaves no room for its flavour text")
        elif flavour:
            aside = box
            if effect:
                spare = (box.height - effect.height - FLAVOUR_GAP - flavour.height) / 3
                box = box._replace(y=box.y + spare, height=effect.height)
                line = box.bottom + (spare + FLAVOUR_GAP) / 2
                self.pen.shape(
                    f"M{box.x} {line} L{box.right} {line}", line=self.line_colour.tint(0.5), weight=0.12
                )
                aside = box._replace(y=2 * line - box.bottom, height=flavour.height)
            self.pen.place(flavour, aside, INK.tint(0.2), "left" if effect else "centre", "flavour text")
        if effect:
            self.pen.place(effect, box, INK, "left", "effect")

    def panel(self, box: Box) -> None:
        if self.ink_saving:
            self.pen.shape(self.outline(box, 1.2), line=self.line_colour, weight=0.2)
        else:
            self.pen.shape(self.outline(box, 1.2), self.colours.main.tint(0.82))

    def figures(self, figures: Sequence[tuple[str, int | str | None]], size: float) -> None:
        """Captioned values, side by side or in two rows."""
        box, gap = self.foot.plate, 0.7
        rows = min(len(figures), 2 if self.foot.narrow else 1)
        columns = -(-len(figures) // rows)
        width, height = (box.width + gap) / columns - gap, (box.height + gap) / rows - gap
        for place, (caption, value) in enumerate(figures):
            row, column = divmod(place, columns)
            cell = Box(box.x + column * (width + gap), box.y + row * (height + gap), width, height)
            self.panel(cell)
            self.caption(caption, Box(cell.x, cell.y + 0.7, width, 2.8))
            below = Box(cell.x + 0.6, cell.y + 3, width - 1.2, cell.height - 3.1)
            self.pen.write(_figure(value), below, size, BOLD, INK, "centre", caption)

    def caption(self, text: str, box: Box) -> None:
        self.pen.write(text.upper(), box, 5.5, BOLD, self.colours.deep, "centre")

    def note(self, text: str, what: str = "text") -> None:
        """In the place of figures."""
        self.panel(self.foot.plate)
        self.pen.write(text, self.foot.plate.inset(1.8, 0.8), 7, colour=self.colours.deep, what=what)

    def imprint(self) -> None:
        line = self.foot.imprint(self.card)
        box = line if self.foot.narrow else line._replace(width=line.width - _COPY_WIDTH - 0.5)
        if self.card.artist:
            credit = Box(box.x, box.bottom - 0.3, line.width, 2.4)
            self.pen.write(f"Art: {self.card.artist}", credit, 5.5, colour=GREY, what="artist")
        if self.card.rarity:
            box = self._rarity(box)
        if self.card.example:
            chip = box._replace(width=11)
            self.pen.shape(rounded(chip.inset(0, 0.2), 0.7), line=GREY, weight=0.15)
            self.pen.write("EXAMPLE", chip, 5.5, BOLD, GREY, "centre")
            box = box._replace(x=chip.right + 1, width=box.width - chip.width - 1)
        # An id that was made from the name adds nothing, and one too long to print isn't worth a warning.
        block = fit([[Span(self.card.id)]], max(box.width, 1), box.height, 5.5)
        if self.card.id.casefold() != self.card.name.casefold() and not (block.cut or block.lacking):
            self.pen.place(block, box, GREY, "left", "id")

    def _rarity(self, box: Box) -> Box:
        """Gives what is left of the box."""
        words = folded(self.card.rarity).split()
        colour = palette(next((name for word, name in _RARITIES.items() if word in words), "black")).main
        self.pen.shape(moved(_GEM, box.x + 0.85, box.centre[1]), colour)
        box = box._replace(x=box.x + 2.3, width=box.width - 2.3)
        block = fit([[Span(self.card.rarity, BOLD)]], box.width, box.height, 5.5)
        self.pen.place(block, box, colour.towards(INK, 0.3), "left", "rarity")
        return box._replace(x=box.x + block.width + 1.2, width=box.width - block.width - 1.2)


def _figure(value: int | str | None) -> str:
    return "–" if value in (None, "") else str(value)
