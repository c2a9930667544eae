"""The typefaces, which come from a package because a Pi may have none, and what they can spell."""

import unicodedata
from functools import cache
from io import BytesIO
from itertools import groupby

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, ITALIC = "figo", "figbo", "figit"  # FiraGO
STAND_IN = "□"
_SYMBOL_FONTS = ("symbol2", "symbol1")  # Noto Sans Symbols, for the likes of ★ and ⚔
_DEVANAGARI = range(0x900, 0x980)


@cache
def load(font: str) -> TTFont:
    loaded = TTFont(font, BytesIO(pymupdf_fonts.myfont(font)))
    pdfmetrics.registerFont(loaded)
    return loaded


def _font_for(character: str, font: str) -> str | None:
    """None also for scripts that run right to left or reorder their letters, which would print garbled."""
    point = ord(character)
    if point > 0xFFFF or point in _DEVANAGARI or unicodedata.bidirectional(character) in ("R", "AL"):
        return None
    return next((name for name in (font, *_SYMBOL_FONTS) if load(name).face.charToGlyph.get(point)), None)


def _invisible(character: str) -> bool:
    variation_selector = "\ufe00" <= character <= "\ufe0f"
    return variation_selector or (unicodedata.category(character) in ("Cc", "Cf") and not character.isspace())


def spell(text: str, font: str) -> tuple[str, list[str]]:
    """The text as it can be printed, and the characters that needed a stand-in."""
    characters = [each for each in unicodedata.normalize("NFC", text) if not _invisible(each)]
    lacking = [each for each in dict.fromkeys(characters) if not each.isspace() and not _font_for(each, font)]
    return "".join(STAND_IN if each in lacking else each for each in characters), lacking


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """Spelled text in pieces, each with the font that has it."""
    if text.isascii():
        return [(text, font)]
    pieces = groupby(text, lambda character: _font_for(character, font) or font)
    return [("".join(piece), name) for name, piece in pieces]


def width(text: str, font: str) -> float:
    """In ems."""
    return sum(load(name).stringWidth(piece, 1) for piece, name in runs(text, font))
