"""Remakes docs/images/cards.png: python -m tests.library.card_picture"""

from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image

from companion.library.library import starter_sheets
from companion.library.print_order import Copies, Layout
from companion.library.printing import write_pdf

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "cards.png"
SHOWN = ["EX-S05", "EX-H04", "EX-B11", "EX-A07", "EX-D06", "EX-F10", "EX-D13", "EX-T01", "EX-V04", "EX-K02"]
STARTERS = {entry.card.id: entry for sheet in starter_sheets().values() for entry in sheet.entries}


def wanted(cards):
    return [
        Copies(game, card, range(1, copies + 1), *(lambda each=each: each for each in jpeg))
        for game, card, copies, *jpeg in cards
    ]


def printed(cards, **layout):
    """The PDF of (game, card, copies), each perhaps with a JPEG, and the warnings."""
    out = BytesIO()
    warnings = write_pdf(out, wanted(cards), Layout(**layout), lambda done, total: None)
    return pypdfium2.PdfDocument(out.getvalue()), warnings


def raster(page, dots_per_mm):
    return page.render(dots_per_mm * 25.4 / 72).to_pil().convert("RGB")


def cut_out(card_id, dots_per_mm, **layout):
    """A starter card as the scissors would leave it."""
    entry = STARTERS[card_id]
    pdf, _ = printed([(entry.game, entry.card, 1)], **layout)
    left, top = 10.5, 16.5
    edges = [round(edge * dots_per_mm) for edge in (left, top, left + 63, top + 88)]
    return raster(pdf[0], dots_per_mm).crop(edges)


def main():
    cards = [cut_out(card_id, 8).crop((11, 11, 493, 693)).reduce(2) for card_id in SHOWN]
    width, height = cards[0].width + 6, cards[0].height + 6
    picture = Image.new("RGB", (5 * width + 6, 2 * height + 6), "white")
    for number, card in enumerate(cards):
        picture.paste(card, (6 + number % 5 * width, 6 + number // 5 * height))
    PICTURE.parent.mkdir(exist_ok=True)
    picture.quantize(256, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
