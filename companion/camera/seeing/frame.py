"""One picture from the camera. Most are only looked at small, which is much cheaper to decode."""

import io
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[Any]
MOST_PIXELS = 20_000_000
_SMALL_WIDTH = 400  # at least
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
cv2.setNumThreads(1)  # the other cores are the table's


class BadFrame(Exception):
    pass


class Frame:
    def __init__(self, picture: bytes | Pixels, name: str = "A frame") -> None:
        """A JPEG, or pixels in blue, green and red."""
        self._picture, self.name = picture, name
        self.width, self.height = _size(picture)
        if self.width * self.height > MOST_PIXELS:
            raise BadFrame(
                f"it is {self.width} × {self.height}; the limit is {MOST_PIXELS // 10**6} megapixels"
            )
        longer = max(self.width, self.height)
        self.reduction = max(each for each in _REDUCED if each == 1 or longer // each >= _SMALL_WIDTH)

    @cached_property
    def small(self) -> Pixels:
        return self.reduced(self.reduction)

    @cached_property
    def grey(self) -> Pixels:
        if isinstance(self._picture, bytes):
            return _decoded(self._picture, cv2.IMREAD_GRAYSCALE)
        return cv2.cvtColor(self._picture, cv2.COLOR_BGR2GRAY)

    def reduced(self, times: int) -> Pixels:
        if isinstance(self._picture, bytes):
            return _decoded(self._picture, _REDUCED[times])
        pixels = self._picture
        # Halving has a fast path.
        for _ in range(times.bit_length() - 1):
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return pixels


def _size(picture: bytes | Pixels) -> tuple[int, int]:
    if not isinstance(picture, bytes):
        return picture.shape[1], picture.shape[0]
    try:
        with Image.open(io.BytesIO(picture), formats=["JPEG", "PNG"]) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise BadFrame("it isn't a JPEG that can be read") from error


def _decoded(jpeg: bytes, how: int) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), how | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise BadFrame("it is damaged")
    return pixels
