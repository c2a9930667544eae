"""Lays every copy out on pages, and gathers what could not be printed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import BinaryIO, Protocol

from reportlab.pdfgen.canvas import Canvas

from ...games.cards import Card
from ..codes import printed_code, split_code, stem
from . import fonts
from .faces import FullCard
from .labels import BarcodeLabel, QrLabel
from .page import Grid, Layout
from .paths import Box
from .pen import Pen
from .typeset import POINT, SMALLEST

_MOST_NAMED = 8
_shared_fonts = Lock()  # ReportLab's fonts are global, and two jobs can't load or embed one at once


class Piece(Protocol):
    """A card or a label."""

    box: Box

    def draw(self, pen: Pen, game: str, card: Card) -> None:
        """What all its copies share."""

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None: ...


def write_pdf(
    out: BinaryIO,
    cards: Sequence[tuple[str, Card, int]],
    layout: Layout,
    progress: Callable[[int, int], None],
) -> list[str]:
    """Prints (game, card, copies), reporting (copies done, copies in all). Returns warnings."""
    piece = _piece(layout)
    grid = Grid(layout.paper, piece.box)
    copies, warnings = _numbered(cards)
    total, done = sum(map(len, copies)), 0
    pen = Pen(_canvas(out, grid, layout))
    _begin_page(pen, grid)
    progress(0, total)
    for number, (game, card, _) in enumerate(cards):
        for copy in copies[number]:
            slot = done % len(grid.slots)
            if done and not slot:
                pen.canvas.showPage()
                _begin_page(pen, grid)
            with pen.at(*grid.slots[slot]):
                pen.reuse(number, piece.box, partial(piece.draw, pen, game, card))
                piece.draw_copy(pen, card, copy, printed_code(game, card.id, copy))
            done += 1
            progress(done, total)
        warnings += _shortfalls(pen, card)
    with _shared_fonts:
        pen.canvas.save()
    return warnings if total else ["There are no cards to print"]


def _piece(layout: Layout) -> Piece:
    if not layout.labels:
        return FullCard(layout.ink_saving)
    return BarcodeLabel() if layout.barcode else QrLabel()


def _numbered(cards: Sequence[tuple[str, Card, int]]) -> tuple[list[range], list[str]]:
    """A card listed twice counts on, so that no two copies share a code."""
    printed: Counter[str] = Counter()
    copies, warnings = [], []
    for game, card, count in cards:
        identity = stem(game, card.id)
        first = last = printed[identity] + 1
        while last < first + count and split_code(printed_code(game, card.id, last)):
            last += 1
        if last < first + count:
            warnings.append(f"{card.name}: codes end at copy {last - 1}, so no more were printed")
        printed[identity] = last - 1
        copies.append(range(first, last))
    return copies, warnings


def _canvas(out: BinaryIO, grid: Grid, layout: Layout) -> Canvas:
    with _shared_fonts:
        fonts.load(fonts.REGULAR)
        fonts.load(fonts.BOLD)
    size = grid.page.width / POINT, grid.page.height / POINT
    canvas = Canvas(out, size, pageCompression=1, initialFontName=fonts.REGULAR)
    canvas.setTitle("Card labels" if layout.labels else "Cards")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Table companion")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def _begin_page(pen: Pen, grid: Grid) -> None:
    pen.canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, grid.page.height / POINT)
    pen.reuse("marks", grid.page, partial(grid.draw_marks, pen))
    pen.reuse("ruler", grid.page, partial(grid.draw_ruler, pen))


def _shortfalls(pen: Pen, card: Card) -> Iterator[str]:
    for what in dict.fromkeys(pen.cut):
        yield f"{card.name}: its {what} is too long even at {SMALLEST:g} pt, so the end is left off"
    if lacking := list(dict.fromkeys(pen.lacking)):
        named = " ".join(
            each if each.isprintable() else f"U+{ord(each):04X}" for each in lacking[:_MOST_NAMED]
        )
        more = f" and {len(lacking) - _MOST_NAMED} more" if len(lacking) > _MOST_NAMED else ""
        yield f"{card.name}: the font can't print {named}{more}, so “{fonts.STAND_IN}” stands in"
    pen.cut.clear()
    pen.lacking.clear()
