"""Small code labels, to stick on cards that already exist."""

from ...games.engine.cards import Card
from ..print_order import Copies
from .barcodes import LARGE, QR_SIDE, draw_code128, draw_qr
from .colours import GREY
from .fonts import BOLD
from .paths import Box
from .pen import Pen


def _copy(card: Card, copy: int) -> str:
    return f"Copy {copy} · Example" if card.example else f"Copy {copy}"


class QrLabel:
    box = Box(0, 0, 45, 21)

    def draw(self, pen: Pen, copies: Copies) -> None:
        pen.write(copies.card.name, Box(21, 2, 22.5, 12.5), 9, BOLD, what="name")

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None:
        edge = (self.box.height - QR_SIDE) / 2
        draw_qr(pen, code, edge, edge)
        pen.write(_copy(card, copy), Box(21, 14.8, 22.5, 3.2), 7, colour=GREY)


class CameraSticker:
    """In a card's lower right corner, its code lies where `--camera` prints one."""

    box = Box(0, 0, 36, 36.5)

    def draw(self, pen: Pen, copies: Copies) -> None:
        pen.write(copies.card.name, Box(2.5, 32, 26, 3.8), 7, BOLD, what="name")

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None:
        draw_qr(pen, code, (self.box.width - LARGE.side) / 2, 0.8, LARGE)
        pen.write(str(copy), Box(28.5, 32, 5, 3.8), 7, colour=GREY, align="right")


class BarcodeLabel:
    box = Box(0, 0, 56, 18)

    def draw(self, pen: Pen, copies: Copies) -> None:
        pen.write(copies.card.name, Box(3, 1, 32, 6.4), 9, BOLD, what="name")

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None:
        draw_code128(pen, code, Box(0, 7.6, self.box.width, 8.6))
        pen.write(_copy(card, copy), Box(35.5, 2.6, 17.5, 3.2), 5.5, colour=GREY, align="right")
