"""Says what to mend about the camera's picture."""

import math

import cv2
import numpy as np

from ...library import mats
from . import plan_view
from .codes import Code, Region
from .frame import Frame, Pixels
from .mat_finder import OUTLINE, MatFinder, outline
from .outlines import in_frame, square

_LEAST_SCALE = 1.2  # pixels to a mm, at the mat's far side
_DARK = 70  # of 255, for white paper
_SOFTEST = 0.47
_PATTERNED = 0.04  # how much a blurred mark varies, as a share of its brightness; a sleeve varies less


def advice(frame: Frame, mat: MatFinder, *, found: bool) -> list[str]:
    """Each completes “Camera: …”. With the mat `found`, they are what may yet lose a move."""
    told = []
    small = cv2.cvtColor(frame.small, cv2.COLOR_BGR2GRAY)
    if np.percentile(small, 90) < _DARK:
        told.append("it is too dark; put a lamp beside the table")
    if found and mat.to_frame is not None:
        return told + _of_the_mat(frame, mat.to_frame, mat.marks)
    if mat.glimpsed and min(each.side for each in mat.glimpsed) / mats.CODE_SIDE < _LEAST_SCALE:
        told.append(_TOO_FAR)
    elif _mirrored(mat.glimpsed):
        told.append("the picture is mirrored; use the phone's back camera, or turn mirroring off")
    elif mat.glimpsed and _all_marks_show(frame):
        told = told or [_BLURRED]
    elif mat.glimpsed:
        soft = max(_crispness(frame.grey, each.corners) for each in mat.glimpsed) < _SOFTEST
        told.append(_BLURRED if soft else _OUT_OF_VIEW)
    elif not told:
        told.append(_unseen(frame))
    return told


_TOO_FAR = "it is too far; lower the camera until the mat fills the picture"
_OUT_OF_VIEW = "part of the mat is out of view or covered; all eight square marks must show"
_BLURRED = "the picture is blurred; focus the camera, and clean its lens"


def _of_the_mat(frame: Frame, to_frame: Pixels, marks: list[int]) -> list[str]:
    outlines = [np.array(in_frame(square(mark), to_frame), np.float32) for mark in mats.MARKS]
    told = []
    if any((each < 0).any() or (each > (frame.width, frame.height)).any() for each in outlines):
        told.append(_OUT_OF_VIEW)
    if min(math.sqrt(cv2.contourArea(each)) for each in outlines) / mats.CODE_SIDE < _LEAST_SCALE:
        told.append(_TOO_FAR)
    elif marks and np.median([_crispness(frame.grey, outlines[mark]) for mark in marks]) < _SOFTEST:
        told.append(_BLURRED)
    return told


def _all_marks_show(frame: Frame) -> bool:
    """Whether the paper is whole, with a pattern wherever a mark belongs, though it may not be read."""
    if (corners := outline(frame)) is None:
        return False
    view = plan_view.straightened(frame, cv2.getPerspectiveTransform(OUTLINE, corners))[..., 1]
    paper = np.percentile(view[plan_view.window(plan_view.MAT)], 80)
    marks = (view[plan_view.window(Region.around(mark, mats.CODE_SIDE / 2 - 4))] for mark in mats.MARKS)
    return all(each.mean() < 0.8 * paper and each.std() > _PATTERNED * each.mean() for each in marks)


def _mirrored(marks: list[Code]) -> bool:
    on_mat = np.array([(*mats.MARKS[mats.MARK_CODES[each.text][1]], 1) for each in marks])
    if len(marks) < 3 or np.linalg.matrix_rank(on_mat) < 3:
        return False
    fitted = np.linalg.lstsq(on_mat, [each.corners.mean(axis=0) for each in marks], rcond=None)[0]
    return bool(np.linalg.det(fitted[:2]) < 0)


def _crispness(grey: Pixels, corners: Pixels) -> float:
    """Near 1 if a code is all black and white, and less as its modules run together."""
    left, top, width, height = cv2.boundingRect(corners)
    code = grey[max(0, top) : top + height, max(0, left) : left + width]
    if not code.size:
        return 1
    dark, light = np.percentile(code, (2, 98))
    return float(2 * code.std() / max(1, light - dark))


def _unseen(frame: Frame) -> str:
    """No mark can be read."""
    if (corners := outline(frame)) is None:
        return "no mat is in view; point the camera at it, from high enough to see its corners"
    scale = math.sqrt(cv2.contourArea(corners) / mats.WIDTH / mats.HEIGHT)
    return _TOO_FAR if scale < _LEAST_SCALE else _BLURRED
