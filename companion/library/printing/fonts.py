"""The typeface, which comes from a package because a Pi may have none, and what it can spell."""

import unicodedata
from functools import cache
from io import BytesIO
from threading import Lock

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, ITALIC = "figo", "figbo", "figit"  # FiraGO
STAND_IN = "?"
# Marks from other games' cards that the font lacks, and its own that say the same.
_ALIKE = str.maketrans("【】「」➔➜➡⇒・", "[]“”→→→→•") | {
    ord("①") + number: f"({number + 1})" for number in range(20)
}
_DEVANAGARI = range(0x900, 0x980)
shared = Lock()  # ReportLab's fonts are global, and two jobs can't load or embed one at once


@cache
def load(font: str) -> TTFont:
    with shared:
        loaded = TTFont(font, BytesIO(pymupdf_fonts.myfont(font)))
        pdfmetrics.registerFont(loaded)
    return loaded


def _prints(character: str, font: str) -> bool:
    """Scripts that run right to left or reorder their letters have glyphs, but would come out garbled."""
    if ord(character) in _DEVANAGARI or unicodedata.bidirectional(character) in ("R", "AL"):
        return False
    return character.isspace() or bool(load(font).face.charToGlyph.get(ord(character)))


def _invisible(character: str) -> bool:
    variation_selector = "\ufe00" <= character <= "\ufe0f"
    return variation_selector or (unicodedata.category(character) in ("Cc", "Cf") and not character.isspace())


def spell(text: str, font: str) -> tuple[str, list[str]]:
    """The text as it can be printed, and the characters that needed a stand-in."""
    characters = [
        each for each in unicodedata.normalize("NFC", text).translate(_ALIKE) if not _invisible(each)
    ]
    lacking = [each for each in dict.fromkeys(characters) if not _prints(each, font)]
    return "".join(characters).translate(dict.fromkeys(map(ord, lacking), STAND_IN)), lacking


def width(text: str, font: str) -> float:
    """In ems."""
    return float(load(font).stringWidth(text, 1))
