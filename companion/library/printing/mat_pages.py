"""A mat as a PDF: one poster, or six tiles to tape together."""

from itertools import pairwise, product
from typing import IO

from .. import mats
from .colours import GREY
from .fonts import BOLD
from .mat import DESIGNS, draw_mat
from .page import PAPERS
from .paths import Box, rounded
from .pdf import Pdf

_POSTER = Box(0, 0, mats.WIDTH, mats.HEIGHT)
# No cut crosses a mark, and only the blank edge of the poster is left out.
_ACROSS, _DOWN = (4, 201, 393, 590), (0, 210, 420)
TILES = [
    Box(left, top, right - left, bottom - top)
    for (top, bottom), (left, right) in product(pairwise(_DOWN), pairwise(_ACROSS))
]
_RULER = 100


def write_mat(out: IO[bytes], game: str, paper: str) -> None:
    """`paper` is `poster`, or one of PAPERS."""
    page = _POSTER if paper == "poster" else Box(0, 0, *PAPERS[paper])
    pdf = Pdf(out, page, f"{DESIGNS[game].title.title()} mat")
    if paper == "poster":
        pdf.new_page()
        draw_mat(pdf.pen, game)
    else:
        for number in range(len(TILES)):
            pdf.new_page()
            _tile(pdf, game, page, number)
    pdf.save()


def _tile(pdf: Pdf, game: str, page: Box, number: int) -> None:
    pen, tile = pdf.pen, TILES[number]
    frame = page.inset((page.width - tile.width) / 2, (page.height - tile.height) / 2)
    with pen.inside(rounded(frame)), pen.at(frame.x - tile.x, frame.y - tile.y):
        pen.reuse("mat", _POSTER, lambda: draw_mat(pen, game))
    pen.shape(rounded(frame.inset(-0.1, -0.1)), line=GREY, weight=0.1)
    pen.write(f"Tile {number + 1} of {len(TILES)}", Box(frame.x + 30, frame.y - 22, 120, 7), 13, BOLD)
    advice = "Cut along the thin line. Lay the tiles edge to edge, as shown here, and tape them from behind."
    pen.write(advice, Box(frame.x + 30, frame.y - 15, 160, 6), 9)
    with pen.at(frame.x, frame.y - 23, 0.04):
        for each in TILES:
            pen.shape(rounded(each), GREY if each is tile else None, GREY, 5)
    with pen.at(frame.x, frame.bottom + 8):
        pen.shape(f"M0 0 L0 2 {_RULER} 2 {_RULER} 0", line=GREY, weight=0.15)
        advice = f"Print at actual size (100%). This line is {_RULER} mm."
        pen.write(advice, Box(0, 3, _RULER, 4), 8, colour=GREY, align="centre")
