"""The displays' lettering. It is drawn dot by dot, as outline fonts smear at seven pixels.

font.txt has a character a line, then its rows. digits.txt has the large digits side by side.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageFilter

from ...games.engine.text import drawn

LINE = 8
_SPACE = 2
_PLAIN = str.maketrans("‘’“”–—øØłŁđĐıæÆœŒ", "''\"\"--oOlLdDiaAoO")


def _bitmap(rows: Sequence[str], height: int) -> Image.Image:
    dots = bytes(255 * (dot == "#") for row in rows for dot in row).ljust(len(rows[0]) * height, b"\0")
    return Image.frombytes("L", (len(rows[0]), height), dots).convert("1")


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()]


@cache
def _glyphs() -> dict[str, Image.Image]:
    return {
        " ": Image.new("1", (_SPACE, LINE)),
        **{line[0]: _bitmap(line[1:], LINE) for line in _rows("font.txt")},
    }


def _spell(text: str) -> list[Image.Image]:
    """Accents are dropped, and a character that we lack is a box."""
    glyphs = _glyphs()
    plain = "".join(
        char if char in glyphs else unicodedata.normalize("NFKD", char)
        for char in drawn(text).translate(_PLAIN)
    )
    return [glyphs.get(char, glyphs["▯"]) for char in plain if not unicodedata.combining(char)]


def _side_by_side(glyphs: list[Image.Image], gap: int, height: int) -> Image.Image:
    image, left = Image.new("1", (max(0, sum(glyph.width + gap for glyph in glyphs) - gap), height)), 0
    for glyph in glyphs:
        image.paste(glyph, (left, 0))
        left += glyph.width + gap
    return image


def width(text: str) -> int:
    return max(0, sum(glyph.width + 1 for glyph in _spell(text)) - 1)


@lru_cache(maxsize=256)
def lettering(text: str) -> Image.Image:
    return _side_by_side(_spell(text), 1, LINE)


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    text = text[:room]
    while text and width(f"{text}…") > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrap(text: str, room: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(clip(word, room))
    return lines


@cache
def _digit(digit: int, *, large: bool, hollow: bool) -> Image.Image:
    rows = [row[digit] for row in _rows("digits.txt")]
    image = _bitmap(rows, len(rows))
    if not large:
        return image
    # Enlarging through grey rounds off the steps. The margin lets the filters see the edges.
    padded = image.convert("L").crop((-1, -1, image.width + 1, image.height + 1))
    grey = padded.resize((padded.width * 2, padded.height * 2), Image.Resampling.BILINEAR)
    solid = grey.point(lambda level: 255 * (level >= 100))
    if hollow:
        solid.paste(0, mask=solid.filter(ImageFilter.MinFilter(3)))
    return solid.crop((2, 2, solid.width - 2, solid.height - 2)).convert("1")


def figure(number: int, room: int, *, large: bool = False, hollow: bool = False) -> Image.Image:
    """A number at the greatest size that fits. Hollow digits, for a provisional one, are large only."""
    for size in [True, False] if large else [False]:
        digits = [_digit(int(char), large=size, hollow=hollow) for char in str(abs(number))]
        image = _side_by_side(digits, 4 if size else 2, digits[0].height)
        if image.width <= room and number >= 0:
            return image
    text = str(number).replace("-", "−")
    return lettering(text if width(text) <= room else f"{number // 1000}k")
