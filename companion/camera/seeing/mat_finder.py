"""Finds the mat by its marks, and notices when the camera or the mat has been knocked."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ...library import mats
from . import codes, plan_view
from .codes import Code, Region
from .frame import Frame, Pixels

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) * mats.CODE_SIDE / 2
OUTLINE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.array(
    [mats.WIDTH, mats.HEIGHT], np.float32
)
_WINDOWS = [plan_view.window(Region.around(mark, mats.CODE_SIDE / 2 + 3)) for mark in mats.MARKS]
_ALIKE = 0.92  # correlation; a shift of about 1.5 mm takes a mark under it
_SHAKEN, _UNMOVED = 0.6, 0.995
_FEWEST = 3
_WORST_FIT = 4.0  # mm, which leaves room for a wide lens
_NEARBY = 45.0
_QUICK_SEARCHES, _SEARCH_EVERY, _CHECK_EVERY = 4, 1.0, 3.0


class MatFinder:
    def __init__(self) -> None:
        self.game = ""
        self.to_frame: Pixels | None = None  # from the mat's mm to the frame's pixels
        self.marks: list[int] = []  # those that are in view
        self.glimpsed: list[Code] = []  # what the last search of a whole frame read
        self.found = False  # in the last frame
        self._looks: dict[int, Pixels] = {}
        self._failures = 0
        self._searched = self._checked = -math.inf

    def view(self, frame: Frame, at: float) -> Pixels | None:
        """The plan view, if it is certain where the mat lies in this frame."""
        view = self._view(frame, at)
        self.found = view is not None
        return view

    def _view(self, frame: Frame, at: float) -> Pixels | None:
        if self.to_frame is not None:
            view = plan_view.straightened(frame, self.to_frame)
            likeness = self._likeness(view)
            if (shake := self._shake(view, likeness)) is not None:
                self.to_frame = self.to_frame @ shake
                view = plan_view.straightened(frame, self.to_frame)
                likeness = self._likeness(view)
            self.marks = [mark for mark, alike in likeness.items() if alike >= _ALIKE]
            if len(self.marks) == len(mats.MARKS):
                self._checked = at
            if _spread(self.marks):
                self._failures = 0
                if at - self._checked < _CHECK_EVERY:
                    return view
                # The others may be hidden, or the mat may have turned about those that still fit.
                self._checked = at
                refitted = self._fit(frame, _near(frame, self.to_frame))
                return view if refitted is None else refitted
        if self._failures >= _QUICK_SEARCHES and at - self._searched < _SEARCH_EVERY:
            return None
        self._searched = self._checked = at
        found = self._fit(frame, _near(frame, self.to_frame))
        found = self._search(frame) if found is None else found
        self._failures = self._failures + 1 if found is None else 0
        return found

    def _likeness(self, view: Pixels) -> dict[int, float]:
        """Of each mark to how it looked when it was last read."""
        return {mark: float(np.vdot(_look(view, mark), look)) for mark, look in self._looks.items()}

    def _shake(self, view: Pixels, likeness: dict[int, float]) -> Pixels | None:
        """A stand trembles whenever the table is touched. This undoes that, if it is enough to matter."""
        near = [mark for mark, alike in likeness.items() if alike > _SHAKEN]
        if sum(likeness[mark] < _UNMOVED for mark in near) < _FEWEST:
            return None
        shifts = [_shift(_look(view, mark), self._looks[mark]) for mark in near]
        across, down = np.median(shifts, axis=0)
        return (
            np.array([[1, 0, across], [0, 1, down], [0, 0, 1]]) if math.hypot(across, down) > 0.15 else None
        )

    def _search(self, frame: Frame) -> Pixels | None:
        found = _marks(codes.in_picture(frame.grey))
        # Straightened, the others are easier to read. The paper's outline, or any mark, says where to look.
        if len(found) < len(mats.MARKS) and (corners := outline(frame)) is not None:
            found += _near(frame, cv2.getPerspectiveTransform(OUTLINE, corners), found)
        if not found:
            times = min(2.0, 2600 / max(frame.width, frame.height))
            larger = cv2.resize(frame.grey, None, fx=times, fy=times, interpolation=cv2.INTER_LINEAR)
            read = _marks(codes.in_picture(codes.sharpened(larger, 1.0 + self._failures % 3, 4)))
            found = [Code(each.text, each.corners / np.float32(times)) for each in read]
        for _ in range(2 * bool(found)):
            guess = _homography(found)[0] if _spread(_numbers(found)) else _roughly(found)
            found += _near(frame, guess, found)
        self.glimpsed = found
        return self._fit(frame, found)

    def _fit(self, frame: Frame, found: list[Code]) -> Pixels | None:
        found = list({each.text: each for each in found}.values())
        if len({mats.MARK_CODES[each.text][0] for each in found}) != 1 or not _spread(_numbers(found)):
            return None
        to_frame, error = _homography(found)
        if to_frame is None or error > _WORST_FIT:
            return None
        corners = np.array(mats.MARKS, np.float32)
        shift = math.inf
        if self.to_frame is not None:
            shift = np.abs(_through(np.linalg.inv(self.to_frame) @ to_frame, corners) - corners).max()
        if shift > 0.7 or self.to_frame is None:
            self.to_frame, self._looks = to_frame, {}
        self.game, self.marks = mats.MARK_CODES[found[0].text][0], _numbers(found)
        view = plan_view.straightened(frame, self.to_frame)
        self._looks |= {mark: _look(view, mark) for mark in self.marks}
        return view


def outline(frame: Frame) -> Pixels | None:
    """The corners of the largest bright shape, if that could be the mat: clockwise, a long side first."""
    grey = cv2.cvtColor(frame.small, cv2.COLOR_BGR2GRAY)
    _, bright = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    if not (shapes := cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]):
        return None
    hull = cv2.convexHull(max(shapes, key=cv2.contourArea))
    corners = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True).reshape(-1, 2)
    if len(corners) != 4 or not 0.02 < cv2.contourArea(corners) / grey.size < 0.95:
        return None
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    ratio = sides[::2].sum() / sides[1::2].sum()
    if not 1.15 < max(ratio, 1 / ratio) < 1.9:
        return None
    return (np.roll(corners, int(ratio < 1), axis=0).astype(np.float32) + 0.5) * frame.reduction


def _near(frame: Frame, to_frame: Pixels | None, known: Sequence[Code] = ()) -> list[Code]:
    """The marks that are about where `to_frame` puts them, other than those that are known."""
    if to_frame is None:
        return []
    found = []
    for mark, at in zip(mats.MARKS, _through(to_frame, np.array(mats.MARKS, np.float32)), strict=True):
        if any(math.dist(at, each.corners.mean(axis=0)) < each.side for each in known):
            continue
        attempts = (
            codes.on_mat(frame.grey, to_frame, Region.around(mark, _NEARBY), each) for each in range(2)
        )
        read = next(filter(None, map(_marks, attempts)), [])
        found += [Code(each.text, _through(to_frame, each.corners)) for each in read]
    return found


def _marks(found: list[Code]) -> list[Code]:
    return [each for each in found if each.text in mats.MARK_CODES]


def _numbers(found: list[Code]) -> list[int]:
    return sorted({mats.MARK_CODES[each.text][1] for each in found})


def _spread(marks: list[int]) -> bool:
    """Whether these are enough to tell where all of the mat is."""
    across, down = ({mats.MARKS[mark][axis] for mark in marks} for axis in (0, 1))
    return len(marks) >= _FEWEST and len(across) > 1 and max(down) - min(down) > mats.HEIGHT / 2


def _through(homography: Pixels, points: Pixels) -> Pixels:
    return cv2.perspectiveTransform(points[None], homography).reshape(-1, 2)


def _pairs(found: list[Code]) -> tuple[Pixels, Pixels]:
    on_mat = [_CORNERS + np.array(mats.MARKS[mats.MARK_CODES[each.text][1]], np.float32) for each in found]
    return np.concatenate(on_mat), np.concatenate([each.corners for each in found])


def _homography(found: list[Code]) -> tuple[Pixels | None, float]:
    """With how far its worst corner is out, in mm."""
    on_mat, in_frame = _pairs(found)
    to_frame, _ = cv2.findHomography(on_mat, in_frame)
    if to_frame is None or not np.linalg.det(to_frame):
        return None, math.inf
    return to_frame, float(np.abs(_through(np.linalg.inv(to_frame), in_frame) - on_mat).max())


def _roughly(found: list[Code]) -> Pixels:
    on_mat, in_frame = _pairs(found)
    fitted = np.linalg.lstsq(np.column_stack([on_mat, np.ones(len(on_mat))]), in_frame, rcond=None)[0]
    return np.vstack([fitted.T, (0, 0, 1)])


def _look(view: Pixels, mark: int) -> Pixels:
    """The same in any light."""
    patch = view[_WINDOWS[mark]][..., 1].astype(np.float32)
    patch -= patch.mean()
    look: Pixels = patch / (np.linalg.norm(patch) + 1e-6)
    return look


def _shift(now: Pixels, then: Pixels) -> Pixels:
    """How far a mark has moved, in mm, if that is less than a pixel of the plan view."""
    slopes = np.stack(
        [cv2.Sobel(now + then, -1, *axis, ksize=1, scale=0.25).ravel() for axis in ((1, 0), (0, 1))]
    )
    shift: Pixels = np.linalg.solve(slopes @ slopes.T, slopes @ (then - now).ravel()) * plan_view.STEP
    return shift
