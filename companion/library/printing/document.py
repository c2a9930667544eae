"""Lays every copy out on pages, with a page of backs after each if they are wanted."""

from collections.abc import Sequence
from functools import partial
from typing import IO

from ..print_order import Copies, Layout, Progress
from .faces import BLEED, FullCard
from .labels import BarcodeLabel, CameraSticker, QrLabel
from .page import Grid
from .paths import rounded
from .pdf import Pdf, Piece


def write_pdf(out: IO[bytes], cards: Sequence[Copies], layout: Layout, progress: Progress) -> list[str]:
    """Gives warnings."""
    whole = FullCard(layout.ink_saving, to_the_edge=layout.bleed, camera=layout.camera)
    label: Piece = CameraSticker() if layout.camera else BarcodeLabel() if layout.barcode else QrLabel()
    piece: Piece = label if layout.labels else whole
    grid = Grid(layout.paper, piece.box, BLEED * layout.bleed)
    title = "Card labels" if layout.labels else "Cards"
    pdf = Pdf(out, grid.page, title, pictures=sum(bool(copies.picture) for copies in cards))
    if layout.backs:
        pdf.pen.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    every = [(copies, number) for copies in cards for number in copies.numbers]
    slots = grid.fronts
    progress(0, len(every))
    for start in range(0, len(every), len(slots)):
        page = every[start : start + len(slots)]
        pdf.new_page()
        for done, (slot, (copies, number)) in enumerate(zip(slots, page, strict=False), start + 1):
            with pdf.pen.at(slot.x, slot.y, turn=slot.turn):
                pdf.draw(piece, copies, number)
            progress(done, len(every))
        pdf.pen.reuse("marks", grid.page, partial(grid.draw_marks, pdf.pen))
        pdf.pen.reuse("ruler", grid.page, partial(grid.draw_ruler, pdf.pen))
        if layout.backs:
            _backs(pdf, grid, whole, [copies.game for copies, _ in page], layout.shift)
    pdf.save()
    return pdf.warnings


def _backs(pdf: Pdf, grid: Grid, card: FullCard, games: list[str], shift: tuple[float, float]) -> None:
    """With no cut marks, which would miss the fronts' by as much as the printer does."""
    pdf.new_page()
    pen = pdf.pen
    with pen.inside(rounded(grid.printable)), pen.at(*shift):
        # Every ground goes down first, since without bleed each reaches under its neighbours.
        for draw in (card.draw_ground, card.draw_back):
            for slot, game in zip(grid.backs, games, strict=False):
                with pen.at(slot.x, slot.y, turn=slot.turn):
                    draw(pen, game)
