"""Papers, the grid of pieces on a page, and the marks to cut by."""

from typing import NamedTuple

from .colours import GREY, INK, WHITE
from .paths import Box
from .pen import Pen

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 6.35  # the quarter inch at each edge that a home printer may not reach
_ARM, _TAIL = 1.2, 5  # of a cut mark, between pieces and in the margin
_CLEARANCE = 1  # between a card and a mark in its bleed
_RULER = 50


class Slot(NamedTuple):
    """Where a piece's top left corner goes, and how far it is turned clockwise about that."""

    x: float
    y: float
    turn: float = 0


class Grid:
    """Pieces touch, so that one cut serves two. With bleed they lie apart, and sideways to fit more."""

    def __init__(self, paper: str, piece: Box, bleed: float = 0) -> None:
        self.page = Box(0, 0, *PAPERS[paper])
        self.printable = self.page.inset(MARGIN, MARGIN)
        self._bleed = bleed
        width, height = (piece.height, piece.width) if bleed else (piece.width, piece.height)
        self._cells = [
            Box(x, y, width, height)
            for y in _starts(self.page.height, height, bleed)
            for x in _starts(self.page.width, width, bleed)
        ]
        self._across = sorted({round(x, 3) for cell in self._cells for x in (cell.x, cell.right)})
        self._down = sorted({round(y, 3) for cell in self._cells for y in (cell.y, cell.bottom)})

    @property
    def fronts(self) -> list[Slot]:
        return [
            Slot(cell.x, cell.bottom, -90) if self._bleed else Slot(cell.x, cell.y) for cell in self._cells
        ]

    @property
    def backs(self) -> list[Slot]:
        """Behind each of the fronts, and the same way up, once the page is flipped on its long edge."""
        width = self.page.width
        return [
            Slot(width - cell.x, cell.y, 90) if self._bleed else Slot(width - cell.right, cell.y)
            for cell in self._cells
        ]

    def draw_marks(self, pen: Pen) -> None:
        """At every corner too, because the first cut takes the marks in the margin away."""
        left, top = self._across[0], self._down[0]
        tail = _TAIL + self._bleed
        reach = self.page.inset(max(MARGIN + 0.05, left - tail), max(MARGIN + 0.05, top - tail))
        strokes = [(x, start, x, end) for x in self._across for start, end in self._runs(self._down, reach.y)]
        strokes += [
            (start, y, end, y) for y in self._down for start, end in self._runs(self._across, reach.x)
        ]
        path = "".join("M{:.3f} {:.3f} L{:.3f} {:.3f} ".format(*stroke) for stroke in strokes)
        if self._bleed:
            pen.shape(path, line=WHITE, weight=0.5)
        pen.shape(path, line=INK, weight=0.1)

    def _runs(self, cuts: list[float], first: float) -> list[tuple[float, float]]:
        """The stretches of a line that are marked, where it crosses these cuts."""
        last = cuts[0] + cuts[-1] - first
        if self._bleed:
            ends = [first - _CLEARANCE, *cuts, last + _CLEARANCE]
            return [(a + _CLEARANCE, b - _CLEARANCE) for a, b in zip(ends[::2], ends[1::2], strict=True)]
        return [(first if at == cuts[0] else at - _ARM, last if at == cuts[-1] else at + _ARM) for at in cuts]

    def draw_ruler(self, pen: Pen) -> None:
        """Print dialogs shrink pages unasked."""
        with pen.at(MARGIN, self._down[0] + _RULER + (6.5 if self._bleed else 15), turn=-90):
            pen.shape(f"M0 1.4 L0 2.8 {_RULER} 2.8 {_RULER} 1.4", line=GREY, weight=0.15)
            advice = f"Print at actual size (100%). This line is {_RULER} mm."
            pen.write(advice, Box(0, 0.1, _RULER, 2.6), 5.5, colour=GREY, align="centre")


def _starts(paper: float, piece: float, bleed: float) -> list[float]:
    """Centred, so that a page's back lines up with it."""
    step = piece + 2 * bleed
    count = int((paper - 2 * (MARGIN + _ARM)) // step)
    return [(paper - count * step) / 2 + bleed + number * step for number in range(count)]
