"""A PDF in the making, which gathers what could not be printed."""

import gc
from collections.abc import Iterator
from functools import partial
from typing import IO, Protocol

from reportlab.pdfgen.canvas import Canvas

from ...games.engine.cards import Card
from ...storage.library_file import LibraryError
from ..codes import printed_code
from ..print_order import Copies
from . import fonts
from .paths import Box
from .pen import FULL_DPI, Pen
from .typeset import POINT, SMALLEST

MOST_PICTURE_BYTES = 16_000_000  # saving takes three times as much memory
_MOST_NAMED = 8


class Piece(Protocol):
    """A card or a label."""

    box: Box

    def draw(self, pen: Pen, copies: Copies) -> None:
        """What all its copies share."""

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None: ...


class Pdf:
    def __init__(self, out: IO[bytes], page: Box, title: str, pictures: int = 0) -> None:
        fonts.load(fonts.REGULAR)
        size = page.width / POINT, page.height / POINT
        canvas = Canvas(out, size, pageCompression=1, initialFontName=fonts.REGULAR)
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Table companion")
        canvas.setViewerPreference("PrintScaling", "None")
        self.pen = Pen(canvas, MOST_PICTURE_BYTES // max(1, pictures))
        self.warnings: list[str] = []
        self._page, self._begun = page, False

    def new_page(self) -> None:
        if self._begun:
            self.pen.canvas.showPage()
        self._begun = True
        left, bottom = self._page.x / POINT, self._page.bottom / POINT
        self.pen.canvas.transform(1 / POINT, 0, 0, -1 / POINT, -left, bottom)
        self.pen.canvas.setLineJoin(1)

    def draw(self, piece: Piece, copies: Copies, number: int) -> None:
        """One of the copies, with its top left corner at the origin."""
        pen, (game, card, *_) = self.pen, copies
        if len(copies.numbers) > 1:
            pen.reuse((game, card.id), piece.box.inset(-5, -5), partial(piece.draw, pen, copies))
        else:
            piece.draw(pen, copies)
        piece.draw_copy(pen, card, number, printed_code(game, card.id, number))
        self.warnings += [f"{card.name}: {each}" for each in _shortfalls(pen)]
        if pen.picture_bytes > MOST_PICTURE_BYTES:
            limit = f"{MOST_PICTURE_BYTES // 1_000_000} MB"
            raise LibraryError(
                f"One PDF holds {limit} of pictures, and these have more. Print a deck at a time"
            )

    def save(self) -> None:
        if (dpi := self.pen.least_dpi) < FULL_DPI:
            advice = f"print a deck at a time for {FULL_DPI}"
            self.warnings.append(f"To fit one PDF, some pictures are at {dpi} dpi; {advice}")
        with fonts.shared:
            self.pen.canvas.save()
        # ReportLab's objects refer to each other, so only a collection frees them.
        del self.pen
        gc.collect()


def _shortfalls(pen: Pen) -> Iterator[str]:
    yield from pen.remarks
    for what in dict.fromkeys(pen.cut):
        yield f"its {what} is too long even at {SMALLEST:g} pt, so the end is left off"
    if lacking := list(dict.fromkeys(pen.lacking)):
        named = " ".join(
            each if each.isprintable() else f"U+{ord(each):04X}" for each in lacking[:_MOST_NAMED]
        )
        more = f" and {len(lacking) - _MOST_NAMED} more" if len(lacking) > _MOST_NAMED else ""
        yield f"the font can't print {named}{more}, so “{fonts.STAND_IN}” stands in"
    for noted in (pen.remarks, pen.cut, pen.lacking):
        noted.clear()
