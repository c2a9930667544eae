"""Remakes docs/images/cards.png: python -m tests.library.card_picture"""

import zipfile
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw

from companion.library.print_order import Copies, Layout
from companion.library.printing import write_card_pngs, write_pdf
from tests.library.starter_cards import starter_sheets

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "cards.png"
SHOWN = {
    "barrenia": ["EX-S05", "EX-H04", "EX-A07", "EX-D11", "EX-F10", "EX-B13"],
    "kaiju": ["EX-M01", "EX-V04", "EX-K02", "EX-W06"],
}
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


def words(pdf):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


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
    out = BytesIO()
    cards = wanted((game, STARTERS[card_id].card, 1) for game, ids in SHOWN.items() for card_id in ids)
    write_card_pngs(out, cards, Layout(), lambda done, total: None)
    size, corners = (216, 302), Image.new("L", (744, 1039))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, 743, 1038), 36, fill=255)
    picture = Image.new("RGB", (6 * 222 + 6, 2 * 308 + 6), "white")
    with zipfile.ZipFile(out) as archive:
        for number, name in enumerate(archive.namelist()):
            place = 6 + number % 6 * 222, 6 + number // 6 * 308
            picture.paste(Image.open(archive.open(name)).resize(size), place, corners.resize(size))
    PICTURE.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=4, dither=Image.Dither.NONE).save(
        PICTURE, optimize=True
    )


if __name__ == "__main__":
    main()
