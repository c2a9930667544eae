"""A frame, and where things are in it, for a page to draw."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...library import mats
from ..lying import Point
from .frame import Frame, Pixels


def jpeg(frame: Frame) -> bytes:
    """Large enough to focus by."""
    picture = frame.reduced(max(1, frame.reduction // 2))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()


def square(mark: Point) -> list[Point]:
    half = mats.CODE_SIDE / 2
    return [(mark[0] + x * half, mark[1] + y * half) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def in_frame(points: Sequence[Point], to_frame: Pixels) -> list[list[int]]:
    found: list[list[int]] = (
        cv2.perspectiveTransform(np.array([points], np.float32), to_frame)[0].round().astype(int).tolist()
    )
    return found
