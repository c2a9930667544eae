"""QR and Code 128 symbols of the printed codes."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import segno
from reportlab.graphics.barcode.code128 import Code128

from .. import mats
from .colours import BLACK
from .paths import Box
from .pen import Pen

# Whole dots at 300 and 600 dpi, so that every module prints the same width.
_DOT = 25.4 / 300
_BAR_MODULE = 3 * _DOT
_QR_MODULES = 21


class QrSize(NamedTuple):
    module: float
    quiet: int  # white modules on each side

    @property
    def side(self) -> float:
        return (_QR_MODULES + 2 * self.quiet) * self.module


SMALL, LARGE = QrSize(8 * _DOT, 4), QrSize(mats.MODULE, 2)
QR_SIDE = SMALL.side


def draw_qr(pen: Pen, code: str, x: float, y: float, size: QrSize = SMALL) -> None:
    """The caller leaves a white square of `size.side` here."""
    rows = segno.make_qr(code, version=1, error="Q").matrix
    with pen.at(x + size.quiet * size.module, y + size.quiet * size.module, size.module):
        _fill(pen, (f"{at} {y} {length} 1 re" for y, row in enumerate(rows) for at, length in _dark(row)))


def draw_code128(pen: Pen, code: str, box: Box) -> None:
    """Centred in a white box that is wide enough for its quiet zones."""
    symbol = Code128(code)
    symbol.validate()
    symbol.encode()
    # ReportLab spells bars as capitals and spaces as small letters: A is one module, B two.
    modules = [each.isupper() for each in symbol.decompose() for _ in range(ord(each.upper()) - ord("A") + 1)]
    with pen.at(box.centre[0] - len(modules) * _BAR_MODULE / 2, box.y, _BAR_MODULE):
        _fill(pen, (f"{at} 0 {length} {box.height / _BAR_MODULE:.1f} re" for at, length in _dark(modules)))


def _dark(modules: Iterable[int]) -> Iterator[tuple[int, int]]:
    at = 0
    for dark, run in groupby(modules):
        length = len(list(run))
        if dark:
            yield at, length
        at += length


def _fill(pen: Pen, rectangles: Iterable[str]) -> None:
    """As one path, so that no seam shows between rows."""
    pen.canvas.setFillColorRGB(*BLACK)
    pen.canvas.addLiteral(" ".join(rectangles) + " f")
