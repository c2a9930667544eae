"""Finds the codes in a photo of a card."""

import math
from collections.abc import Iterator
from typing import IO

from PIL import Image, ImageFilter, ImageOps

from .scaling import BadPicture, open_reduced

_QUICK_SIDE, _FINE_SIDE = 2100, 4200

Found = dict[str, float]  # each code's distance from the middle, as a share of the photo's size


def read_photo(file: IO[bytes]) -> list[str]:
    """The codes in it, the one nearest the middle first."""
    found = next((found for found in _attempts(file) if found), {})
    return sorted(found, key=found.__getitem__)


def _attempts(file: IO[bytes]) -> Iterator[Found]:
    """The cheapest first. Only the first looks for every kind of barcode, which is slow."""
    picture = open_reduced(file, _QUICK_SIDE, "L")
    side = max(picture.size)
    sharp = ImageOps.autocontrast(picture).filter(ImageFilter.UnsharpMask(3, 200, 0))
    # Both, lest a crisp neighbour be taken for the blurred card in the middle.
    yield _decode(sharp, side, "QRCode") | _decode(picture, side)
    small = picture.reduce(2)
    yield _decode(ImageOps.autocontrast(small).filter(ImageFilter.UnsharpMask(4, 300, 0)), side / 2, "QRCode")
    del picture, small
    fine = open_reduced(file, _FINE_SIDE, "L")
    if fine.size != sharp.size:
        yield _decode(fine, max(fine.size), "QRCode") | _decode(fine, max(fine.size), "Code128")
    del fine
    # Bars are read only along rows and columns.
    for angle in (15, 75, 30, 60, 45):
        turned = sharp.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
        yield _decode(turned, side, "Code128")


def _decode(picture: Image.Image, side: float, only: str = "") -> Found:
    try:
        import zxingcpp
    except ImportError:
        raise BadPicture(
            "Reading photos needs zxing-cpp, which is not installed. It has no build for 32-bit ARM, "
            "so on a Pi use the 64-bit system"
        ) from None
    found: Found = {}
    formats = {"formats": getattr(zxingcpp.BarcodeFormat, only)} if only else {}
    for code in zxingcpp.read_barcodes(picture, **formats):
        one, other = code.position.top_left, code.position.bottom_right
        away = math.hypot(one.x + other.x - picture.width, one.y + other.y - picture.height) / 2 / side
        found[code.text] = min(away, found.get(code.text, away))
    return found
