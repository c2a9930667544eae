"""Finds the codes in a photo of a card."""

import math
from collections.abc import Iterator
from io import BytesIO
from threading import Lock

from PIL import Image, ImageFilter, ImageOps, UnidentifiedImageError

LARGEST_PHOTO = 25_000_000  # bytes
MOST_PIXELS = 16_000_000
MOST_JPEG_PIXELS = 65_000_000  # a camera's JPEG can be decoded small and grey, so it costs far less
_FORMATS = ("JPEG", "PNG")  # WebP takes 16 bytes a pixel to decode
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_QUICK_SIDE, _FINE_SIDE = 2100, 4200
_one_at_a_time = Lock()  # a Pi Zero has the memory for one photo

Found = dict[str, float]  # each code's distance from the middle, as a share of the photo's size


class BadPhoto(Exception):
    """The message is for whoever took the photo."""


def read_photo(data: bytes) -> list[str]:
    """The codes in it, the one nearest the middle first."""
    if len(data) > LARGEST_PHOTO:
        raise BadPhoto(f"That photo is too large: the limit is {LARGEST_PHOTO // 1_000_000} MB")
    with _one_at_a_time:
        found = next((found for found in _attempts(data) if found), {})
    return sorted(found, key=found.__getitem__)


def _attempts(data: bytes) -> Iterator[Found]:
    """The cheapest first. Only the first looks for every kind of barcode, which is slow."""
    picture = _grey(data, _QUICK_SIDE)
    side = max(picture.size)
    sharp = ImageOps.autocontrast(picture).filter(ImageFilter.UnsharpMask(3, 200, 0))
    # Both, lest a crisp neighbour be taken for the blurred card in the middle.
    yield _decode(sharp, side, "QRCode") | _decode(picture, side)
    small = picture.reduce(2)
    yield _decode(ImageOps.autocontrast(small).filter(ImageFilter.UnsharpMask(4, 300, 0)), side / 2, "QRCode")
    fine = _grey(data, _FINE_SIDE)
    if fine.size != picture.size:
        yield _decode(fine, max(fine.size), "QRCode") | _decode(fine, max(fine.size), "Code128")
    del fine
    # Bars are read only along rows and columns.
    for angle in (15, 75, 30, 60, 45):
        turned = sharp.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
        yield _decode(turned, side, "Code128")


def _grey(data: bytes, side: int) -> Image.Image:
    """At most `side` pixels each way."""
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise BadPhoto(
            "That photo is HEIC, which can't be read. Send a JPEG "
            "(on an iPhone: Settings, Camera, Formats, Most Compatible)"
        )
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as photo:
            streams = photo.format in ("JPEG", "MPO") and not photo.info.get("progressive")
            most = MOST_JPEG_PIXELS if streams else MOST_PIXELS
            if photo.width * photo.height > most:
                raise _too_many_pixels(most)
            shrink = 2 ** max(0, math.ceil(math.log2(max(photo.size) / side)))
            photo.draft("L", (max(1, photo.width // shrink), max(1, photo.height // shrink)))
            grey = _on_white(photo) if photo.has_transparency_data else photo.convert("L")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(MOST_JPEG_PIXELS) from None
    except UnidentifiedImageError:
        raise BadPhoto("That file is not a picture that can be read. Send a JPEG or PNG") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise BadPhoto("That picture is damaged or cut short. Take it again") from error
    return grey.reduce(math.ceil(max(grey.size) / side))


def _too_many_pixels(most: int) -> BadPhoto:
    return BadPhoto(f"That photo is too large: the limit is {most // 1_000_000} megapixels")


def _on_white(photo: Image.Image) -> Image.Image:
    layer = photo.convert("LA")
    paper = Image.new("L", photo.size, 255)
    paper.paste(layer.getchannel("L"), mask=layer.getchannel("A"))
    return paper


def _decode(picture: Image.Image, side: float, only: str = "") -> Found:
    try:
        import zxingcpp
    except ImportError:
        raise BadPhoto(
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
