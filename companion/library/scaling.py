"""Opens a picture that anybody may have sent, scaled down, within the memory that a Pi Zero can spare."""

import math
from typing import IO, Literal

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from .. import memory

LARGEST_PICTURE = 25_000_000  # bytes
_MOST_JPEG_PIXELS = 65_000_000  # a camera's JPEG is scaled as it is decoded, so it costs far less
_DECODING_ROOM = 52_000_000  # bytes, which a 12-megapixel phone's PNG fits
_LONGEST_SIDE = 65_535
_MANY_PIXELS = 2_000_000
_BAND_PIXELS = 250_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_ORIENTATION = 0x0112

# Pillow would unpack 64 MB of a PNG's comments.
PngImagePlugin.MAX_TEXT_MEMORY = 4_000_000


class BadPicture(Exception):
    """The message is for whoever chose the picture."""


def open_scaled(file: IO[bytes], side: int) -> Image.Image:
    """Upright, in RGB, on white where it was transparent, and shrunk to fit `side` pixels each way."""
    picture = open_reduced(file, side * 2, "RGB")
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    return picture


def open_reduced(file: IO[bytes], side: int, mode: Literal["L", "RGB"]) -> Image.Image:
    """The same, but shrunk by a whole factor, which is quicker and may leave it at half of `side`."""
    if file.seek(0, 2) > LARGEST_PICTURE:
        raise _too_large(f"{LARGEST_PICTURE // 1_000_000} MB")
    file.seek(0)
    start = file.read(12)
    if start[4:8] == b"ftyp" and start[8:] in _HEIC_BRANDS:
        raise BadPicture(
            "That picture is HEIC, which can't be read. Send a JPEG "
            "(on an iPhone: Settings, Camera, Formats, Most Compatible)"
        )
    try:
        with Image.open(file, formats=_FORMATS) as whole:
            _check_size(whole, file)
            if whole.width * whole.height > _MANY_PIXELS:
                memory.give_back()
            shrink = 2 ** max(0, math.ceil(math.log2(max(whole.size) / side)))
            whole.draft(mode, (max(1, whole.width // shrink), max(1, whole.height // shrink)))
            picture = _reduced(whole, math.ceil(max(whole.size) / side), mode)
            picture.getexif()[_ORIENTATION] = whole.getexif().get(_ORIENTATION, 1)
        del whole
        ImageOps.exif_transpose(picture, in_place=True)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_large(f"{_MOST_JPEG_PIXELS // 1_000_000} megapixels") from None
    except UnidentifiedImageError:
        raise BadPicture("That file is not a picture that can be read. Send a JPEG or PNG") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise BadPicture("That picture is damaged or cut short") from error
    return picture


def _check_size(picture: Image.Image, file: IO[bytes]) -> None:
    if max(picture.size) > _LONGEST_SIDE:
        raise _too_large(f"{_LONGEST_SIDE:,} pixels each way")
    if isinstance(picture, JpegImagePlugin.JpegImageFile):
        # With several scans, every sample is kept, in two bytes, until the last.
        samples = [across * down for _, across, down, _ in picture.layer]
        cost = max(4, 2 * sum(samples) / max([1, *samples]))
        most = _MOST_JPEG_PIXELS if _has_one_scan(picture, file) else _DECODING_ROOM / cost
    else:
        # Bytes a pixel. An animation keeps the frame that lies beneath.
        cost = 16 if picture.format == "WEBP" else 12 if getattr(picture, "is_animated", False) else 4
        most = _DECODING_ROOM / cost
    if picture.width * picture.height > most:
        raise _too_large(f"{int(most / 1_000_000)} megapixels for its kind. Scale it down")


def _has_one_scan(jpeg: JpegImagePlugin.JpegImageFile, file: IO[bytes]) -> bool:
    """Pillow has just read the first scan's header, whose length says how many colours the scan holds."""
    length = 6 + 2 * jpeg.layers
    file.seek(-length - 2, 1)
    return file.read(4) == b"\xff\xda" + length.to_bytes(2) and not jpeg.info.get("progressive")


def _too_large(limit: str) -> BadPicture:
    return BadPicture(f"That picture is too large: the limit is {limit}")


def _reduced(whole: Image.Image, factor: int, mode: str) -> Image.Image:
    """A band at a time, since converting the whole would double it."""
    small = Image.new(mode, (math.ceil(whole.width / factor), math.ceil(whole.height / factor)))
    rows = factor * max(1, _BAND_PIXELS // (whole.width * factor))
    for top in range(0, whole.height, rows):
        band = whole.crop((0, top, whole.width, min(top + rows, whole.height)))
        small.paste(_opaque(band, mode).reduce(factor), (0, top // factor))
    return small


def _opaque(band: Image.Image, mode: str) -> Image.Image:
    if band.mode.startswith("I"):  # 16-bit grey, which converting would clip
        return band.point(lambda level: level / 257).convert("L").convert(mode)
    if band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band.convert(mode)
