"""Writes a PNG a band at a time. Pillow needs the whole picture, and a deck sheet would take 65 MB."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from PIL import Image, ImageChops
from PIL.PngImagePlugin import putchunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_RGB = bytes((8, 2, 0, 0, 0))
_LESS_THE_LEFT_PIXEL = b"\x01"  # how each line is filtered
_STRIP_LINES = 64


def write_png(out: IO[bytes], size: tuple[int, int], bands: Iterable[Image.Image]) -> None:
    """The bands are in RGB, of the full width, from the top down."""
    out.write(_SIGNATURE)
    putchunk(out, b"IHDR", struct.pack(">2I", *size), _EIGHT_BIT_RGB)
    packer, line = zlib.compressobj(), 3 * size[0]
    for strip in chain.from_iterable(map(_strips, bands)):
        pixels = ImageChops.subtract_modulo(
            strip, strip.crop((-1, 0, strip.width - 1, strip.height))
        ).tobytes()
        lines = (_LESS_THE_LEFT_PIXEL + pixels[at : at + line] for at in range(0, len(pixels), line))
        putchunk(out, b"IDAT", *map(packer.compress, lines))
    putchunk(out, b"IDAT", packer.flush())
    putchunk(out, b"IEND")


def _strips(band: Image.Image) -> Iterator[Image.Image]:
    """Filtering makes four copies of what it is given."""
    for top in range(0, band.height, _STRIP_LINES):
        yield band.crop((0, top, band.width, min(top + _STRIP_LINES, band.height)))
