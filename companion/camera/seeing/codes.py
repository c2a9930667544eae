"""Reads the QR codes in a frame, or in a part of the mat once that is straightened."""

import math
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from ...library import mats
from ..lying import Point, Pose
from . import blurred
from .frame import Pixels


class Region(NamedTuple):
    """Of the mat, in mm."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: Point, reach: float) -> "Region":
        return cls(*point, *point).grown(reach)

    def grown(self, by: float) -> "Region":
        return Region(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


class Code(NamedTuple):
    text: str
    corners: Pixels  # from its own top left, clockwise

    @property
    def side(self) -> float:
        return math.sqrt(cv2.contourArea(self.corners))

    @property
    def pose(self) -> Pose:
        """Of its card."""
        first, second, third, fourth = (complex(*corner) for corner in self.corners.tolist())
        right = second - first + third - fourth - 1j * (fourth - first + third - second)
        centre = (first + second + third + fourth) / 4 - complex(*mats.CODE_OFFSET) * right / abs(right)
        return Pose(centre.real, centre.imag, math.degrees(math.atan2(right.imag, right.real)))


# Pixels to a mm, and how much it is sharpened. Without that, the slower search for blurred codes is made.
ATTEMPTS = ((3.2, 1.2), (blurred.SCALE, 0), (4.4, 2.5), (blurred.SCALE, 0), (blurred.SCALE, 0))
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_LARGEST = 1.4 * mats.CODE_SIDE


def in_picture(grey: Pixels) -> list[Code]:
    """With corners in pixels."""
    found = zxingcpp.read_barcodes(grey, _QR, try_downscale=False, try_invert=False)
    return [
        Code(each.text, np.array([(corner.x, corner.y) for corner in corners], np.float32))
        for each in found
        for at in [each.position]
        for corners in [(at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
    ]


def flattened(grey: Pixels, to_frame: Pixels, region: Region, scale: float) -> Pixels:
    """At so many pixels to a mm. `to_frame` takes the mat's mm to the frame's pixels."""
    to_mat = np.array([[1 / scale, 0, region.left], [0, 1 / scale, region.top], [0, 0, 1]])
    size = round((region.right - region.left) * scale), round((region.bottom - region.top) * scale)
    return cv2.warpPerspective(grey, to_frame @ to_mat, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def on_mat(grey: Pixels, to_frame: Pixels, region: Region, attempt: int = 0) -> list[Code]:
    """With corners in mm."""
    scale, sharpen = ATTEMPTS[attempt % len(ATTEMPTS)]
    flat = flattened(grey, to_frame, region, scale)
    read = in_picture(sharpened(flat, sharpen, scale * mats.MODULE)) if sharpen else _blurred(flat)
    origin = np.array([region.left, region.top], np.float32) - bool(sharpen) * 0.5 / scale
    found = [Code(each.text, each.corners / np.float32(scale) + origin) for each in read]
    return [each for each in found if 0 < each.side <= _LARGEST]


def sharpened(grey: Pixels, amount: float, module: float) -> Pixels:
    width = round(module * 0.8) * 2 + 1
    return cv2.addWeighted(grey, 1 + amount, cv2.blur(grey, (width, width)), -amount, 0)


def _blurred(flat: Pixels) -> list[Code]:
    found: list[Code] = []
    for squares in blurred.candidates(flat):
        if any(
            cv2.pointPolygonTest(each.corners, squares.mean(axis=0).tolist(), False) > 0 for each in found
        ):
            continue
        for printed, corners in blurred.restored(flat, squares):
            if read := zxingcpp.read_barcode(printed, _QR, is_pure=True):
                found.append(Code(read.text, corners.astype(np.float32)))
                break
    return found
