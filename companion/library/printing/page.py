"""Papers, the grid of pieces on a page, and the marks to cut by."""

from typing import Literal, NamedTuple

from .colours import GREY, INK
from .paths import Box
from .pen import Pen

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 6.35  # the quarter inch at each edge that a home printer may not reach
_ARM, _TAIL = 1.2, 5  # of a cut mark, between pieces and in the margin
_RULER = 50


class Layout(NamedTuple):
    paper: Literal["a4", "letter"] = "a4"
    labels: bool = False
    ink_saving: bool = False
    barcode: bool = False  # Code 128 instead of QR, on labels


class Grid:
    """Pieces touch, so that one cut serves two."""

    def __init__(self, paper: str, piece: Box) -> None:
        self.page = Box(0, 0, *PAPERS[paper])
        self._across = _cuts(self.page.width, piece.width)
        self._down = _cuts(self.page.height, piece.height)
        self.slots = [(x, y) for y in self._down[:-1] for x in self._across[:-1]]

    def draw_marks(self, pen: Pen) -> None:
        """A cross at every corner too, because the first cut takes the marks in the margin away."""
        left, right, top, bottom = self._across[0], self._across[-1], self._down[0], self._down[-1]
        reach = self.page.inset(max(MARGIN + 0.05, left - _TAIL), max(MARGIN + 0.05, top - _TAIL))
        strokes = []
        for x in self._across:
            for y in self._down:
                west, east = reach.x if x == left else x - _ARM, reach.right if x == right else x + _ARM
                north, south = reach.y if y == top else y - _ARM, reach.bottom if y == bottom else y + _ARM
                strokes += [(west, y, east, y), (x, north, x, south)]
        path = "".join("M{:.3f} {:.3f} L{:.3f} {:.3f} ".format(*stroke) for stroke in strokes)
        pen.shape(path, line=INK, weight=0.1)

    def draw_ruler(self, pen: Pen) -> None:
        """Print dialogs shrink pages unasked."""
        with pen.at(MARGIN, self._down[0] + _RULER + 15, turn=-90):
            pen.shape(f"M0 1.4 L0 2.8 {_RULER} 2.8 {_RULER} 1.4", line=GREY, weight=0.15)
            advice = f"Print at actual size (100%). This line is {_RULER} mm."
            pen.write(advice, Box(0, 0.1, _RULER, 2.6), 5.5, colour=GREY, align="centre")


def _cuts(paper: float, piece: float) -> list[float]:
    count = int((paper - 2 * (MARGIN + _ARM)) // piece)
    return [(paper - count * piece) / 2 + number * piece for number in range(count + 1)]
