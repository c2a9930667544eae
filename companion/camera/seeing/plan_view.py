"""The mat as if seen from straight above, at a coarse scale, with a strip of the table around it."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from ...library import mats
from ..lying import Point
from .codes import Region
from .frame import Frame, Pixels

STEP = 2.0  # mm to a pixel
MARGIN = 26.0
SHAPE = round((mats.HEIGHT + 2 * MARGIN) / STEP), round((mats.WIDTH + 2 * MARGIN) / STEP)
MAT = Region(0, 0, mats.WIDTH, mats.HEIGHT)
_TO_MAT = np.array([[STEP, 0, -MARGIN], [0, STEP, -MARGIN], [0, 0, 1]])


def straightened(frame: Frame, to_frame: Pixels) -> Pixels:
    shrink = 1 / frame.reduction
    shift = (shrink - 1) / 2
    to_small = np.array([[shrink, 0, shift], [0, shrink, shift], [0, 0, 1]]) @ to_frame @ _TO_MAT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(
        frame.small, to_small, SHAPE[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.GaussianBlur(view, (3, 3), 0)


def window(region: Region) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round((edge + MARGIN) / STEP)) for edge in region)
    return slice(top, bottom + 1), slice(left, right + 1)


def mask(outlines: Iterable[Sequence[Point]] = ()) -> Pixels:
    filled = np.zeros(SHAPE, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(filled, np.round((np.array(outline) + MARGIN) / STEP).astype(np.int32), 1)
    return filled.view(bool)


def inside(region: Region) -> Pixels:
    filled = mask()
    filled[window(region)] = True
    return filled


def wider_than(where: Pixels, width: float) -> Pixels:
    """Without its thin parts."""
    kernel = np.ones((round(width / STEP) | 1,) * 2, np.uint8)
    return cv2.morphologyEx(where.view(np.uint8), cv2.MORPH_OPEN, kernel).view(bool)


def grown(where: Pixels, by: float) -> Pixels:
    return cv2.dilate(where.view(np.uint8), np.ones((2 * round(by / STEP) + 1,) * 2, np.uint8)).view(bool)


def area(where: Pixels) -> float:
    return float(np.count_nonzero(where)) * STEP * STEP


def patches(where: Pixels) -> Iterator[tuple[Region, Pixels]]:
    """Each connected part: its bounds, and which pixels of their `window` are its own."""
    for contour in cv2.findContours(where.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        own = np.zeros((height, width), np.uint8)
        cv2.drawContours(own, [contour], 0, 1, cv2.FILLED, offset=(-left, -top))
        edges = left, top, left + width - 1, top + height - 1
        yield Region(*(edge * STEP - MARGIN for edge in edges)), own.view(bool)
