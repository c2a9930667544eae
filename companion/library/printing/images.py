"""Cards as a zip of PNGs: one for each card, or deck sheets for Tabletop Simulator."""

import math
import re
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO
from itertools import chain, count, islice, repeat
from typing import IO

from PIL import Image

from ...games.engine.cards import folded
from ..print_order import Copies, Layout, Progress
from .faces import BLEED, FullCard
from .faces.face import CARD
from .pdf import Pdf
from .tall_png import write_png

_DPI = 300
_BATCH = 24  # cards in each PDF that the pictures are drawn from
# Tabletop Simulator's limits. It shows a sheet's last place in the stead of a card in another's hand.
_MOST_ACROSS, _MOST_DOWN, _FEWEST, _MOST_PIXELS = 10, 7, 2, 4096
_HOW_TO_IMPORT = """\
In Tabletop Simulator choose Objects, Components, Custom, Deck, once for each sheet, and fill in:

{}
Upload the pictures to the Steam Cloud when it asks, or other players won't see them.
"""

Size = tuple[int, int]
Copy = tuple[Copies, int]


def write_card_pngs(out: IO[bytes], cards: Sequence[Copies], layout: Layout, progress: Progress) -> list[str]:
    """Each card's first copy, and each game's back. Gives warnings."""
    painter = _Painter(layout, len(cards), progress)
    size, taken = painter.size_at(_DPI), set[str]()
    with zipfile.ZipFile(out, "w") as archive:
        faces = painter.faces([(copies, copies.numbers[0]) for copies in cards], size)
        for copies, face in zip(cards, faces, strict=True):
            _add(archive, _file_name(copies, taken), face)
        for game in dict.fromkeys(copies.game for copies in cards):
            _add(archive, f"back-{game}.png", painter.back(game, size))
    return painter.warnings


def write_deck_sheets(
    out: IO[bytes], cards: Sequence[Copies], layout: Layout, progress: Progress
) -> list[str]:
    """Every copy, on sheets of one game each. Gives warnings."""
    painter = _Painter(layout, sum(len(copies.numbers) for copies in cards), progress)
    settings = []
    with zipfile.ZipFile(out, "w") as archive:
        for game in dict.fromkeys(copies.game for copies in cards):
            _add(archive, f"back-{game}.png", painter.back(game, painter.size_at(_DPI)))
            every = [(copies, number) for copies in cards if copies.game == game for number in copies.numbers]
            sheets = math.ceil(len(every) / (_MOST_ACROSS * _MOST_DOWN - 1))
            for number in range(sheets):
                held = every[len(every) * number // sheets : len(every) * (number + 1) // sheets]
                across, down, size = _sheet_shape(len(held) + 1, painter.size_at(_DPI)[0])
                name = f"{game}-sheet-{number + 1}-{across}x{down}-{len(held)}-cards.png"
                with _member(archive, name) as file:
                    whole = across * size[0], down * size[1]
                    write_png(file, whole, _rows(painter, held, across, down, size))
                settings.append(
                    f"Face: {name}\nBack: back-{game}.png\n"
                    f"Width: {across}\nHeight: {down}\nNumber: {len(held)}\n"
                )
        archive.writestr("how-to-import.txt", _HOW_TO_IMPORT.format("\n".join(settings)))
    return painter.warnings


def _sheet_shape(places: int, widest: int) -> tuple[int, int, Size]:
    """The columns and rows that leave each card largest, and its size."""

    def width(across: int, down: int) -> int:
        return min(widest, _MOST_PIXELS // across, int(_MOST_PIXELS // down * CARD.width / CARD.height))

    shapes = [
        (across, down)
        for down in range(_FEWEST, _MOST_DOWN + 1)
        if (across := max(_FEWEST, math.ceil(places / down))) <= _MOST_ACROSS
    ]
    across, down = max(shapes, key=lambda shape: (width(*shape), -shape[0] * shape[1]))
    return across, down, (wide := width(across, down), int(wide * CARD.height / CARD.width))


def _rows(painter: "_Painter", held: list[Copy], across: int, down: int, size: Size) -> Iterator[Image.Image]:
    empty = repeat(Image.new("RGB", size), across * down - len(held) - 1)
    places = chain(painter.faces(held, size), empty, [painter.back(held[0][0].game, size)])
    for _ in range(down):
        row = Image.new("RGB", (across * size[0], size[1]))
        for column, face in enumerate(islice(places, across)):
            row.paste(face, (column * size[0], 0))
        yield row


def _file_name(copies: Copies, taken: set[str]) -> str:
    """Of letters and digits alone, so that it is a plain file's name on any system."""
    name = "-".join([copies.game, *re.findall(r"[^\W_]+", folded(copies.card.name)[:50])])
    names = (f"{name}-{number}.png" if number > 1 else f"{name}.png" for number in count(1))
    taken.add(free := next(each for each in names if each not in taken))
    return free


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    member = zipfile.ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
    member.external_attr = 0o644 << 16
    return archive.open(member, "w")


def _add(archive: zipfile.ZipFile, name: str, picture: Image.Image) -> None:
    with _member(archive, name) as file:
        picture.save(file, "PNG", dpi=(_DPI, _DPI), compress_level=3)


class _Painter:
    """Draws cards as pages of a PDF, and those as pixels, so that they look just as they print."""

    def __init__(self, layout: Layout, total: int, progress: Progress) -> None:
        self._card = FullCard(layout.ink_saving, to_the_edge=True, camera=layout.camera)
        self._page = CARD.inset(-BLEED, -BLEED) if layout.bleed else CARD
        self._done, self._total, self._progress = 0, total, progress
        self._warnings: list[str] = []
        progress(0, total)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(self._warnings))

    def size_at(self, dpi: int) -> Size:
        return round(self._page.width * dpi / 25.4), round(self._page.height * dpi / 25.4)

    def faces(self, wanted: list[Copy], size: Size) -> Iterator[Image.Image]:
        rest = iter(wanted)
        while batch := list(islice(rest, _BATCH)):
            pdf = Pdf(out := BytesIO(), self._page, "")
            for copies, number in batch:
                pdf.new_page()
                pdf.draw(self._card, copies, number)
            pdf.save()
            self._warnings += pdf.warnings
            for face in _rendered(out, size):
                self._done += 1
                self._progress(self._done, self._total)
                yield face

    def back(self, game: str, size: Size) -> Image.Image:
        pdf = Pdf(out := BytesIO(), self._page, "")
        pdf.new_page()
        self._card.draw_ground(pdf.pen, game)
        self._card.draw_back(pdf.pen, game)
        pdf.save()
        (back,) = _rendered(out, size)
        return back


def _rendered(pdf: BytesIO, size: Size) -> Iterator[Image.Image]:
    import pypdfium2  # type: ignore[import-untyped]

    with closing(pypdfium2.PdfDocument(pdf.getvalue())) as document:
        for page in document:
            with closing(page):
                # The default bitmap's memory refers to itself, so dozens would wait for a collection.
                maker = pypdfium2.PdfBitmap.new_foreign
                picture = page.render(size[0] / page.get_width(), bitmap_maker=maker).to_pil()
            # Its size is rounded up, which may add a row or a column.
            yield picture.convert("RGB").crop((0, 0, *size))
