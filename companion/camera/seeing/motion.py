"""Compares plan views over time: what has changed, what is at rest, and where there are hands."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from ..lying import Point, Pose
from . import plan_view
from .arms import Arms, comes_over_the_edge
from .codes import Region
from .frame import Pixels
from .plan_view import MAT, SHAPE

_WHITE = 200  # every view is scaled so that the mat is about this bright
_CHANGE = 16
_LEAST_CHANGE = 28.0  # mm²
_MOSTLY_STILL = 0.06
_READ_ANYWAY = 0.8  # seconds for which something may keep moving before it is read as it is
_PAPER, _PAPER_TINT = 78, 13  # in percent of the light around it
_GLARE, _SATURATED, _IN_GLARE = 1.06, 250, 0.25
_OTHER_SHADE, _OTHER_COLOUR = 0.25, 22
_FINGER, _HAND, _REACH = 9.0, 300.0, 26.0  # mm wide, mm², and mm from the card
# How long a thing lies still before it is taken for part of the table. An arm is large, or at the edge.
_THING_SETTLES, _ARM_SETTLES = 1.5, 6.0
_LARGEST_THING = 2500.0  # mm²
_OUTSIDE = ~plan_view.inside(MAT.grown(4))
_ON_MAT = plan_view.window(MAT)


class Motion:
    def __init__(self, view: Pixels, at: float) -> None:
        self._gain = _WHITE / max(1.0, float(np.percentile(view[_ON_MAT][::4, ::4, 1], 80)))
        self._settled: Pixels = cv2.convertScaleAbs(view, alpha=self._gain)  # the table without hands
        self._view: Pixels = self._settled.copy()
        self.grey: Pixels = cv2.cvtColor(self._view, cv2.COLOR_BGR2GRAY)
        self._read = self.grey.copy()  # each part as it was when its codes were last read
        self._touched = plan_view.inside(MAT)  # to be read, even if it looks the same
        self._moved_at = np.full(SHAPE, at)
        self._read_at = np.full(SHAPE, at)  # or last found to need no reading
        self.moving = self._strange = plan_view.mask()
        self.arms, self._raw = Arms(self._settled, at), view
        self._at = at
        self._find_paper()

    def update(self, view: Pixels, at: float) -> None:
        ratios = self._settled[_ON_MAT][::6, ::6, 1] / np.maximum(view[_ON_MAT][::6, ::6, 1], 1)
        self._gain = float(np.median(ratios))
        self._raw = view
        before, self._view = self._view, cv2.convertScaleAbs(view, alpha=self._gain)
        self.grey = cv2.cvtColor(self._view, cv2.COLOR_BGR2GRAY)
        self.moving, self._at = _moving(self._view, before), at
        self._moved_at[self.moving] = at
        self._uncover()
        self._find_paper()
        self._find_strange()

    def _uncover(self) -> None:
        """What shows again as it was before an arm came to rest on it is nothing new."""
        if self.arms.rested_on.any():
            back = self.arms.rested_on & ~_moving(self._view, self.arms.beneath)
            self._settle(back)
            self.arms.rested_on &= ~back

    def _find_paper(self) -> None:
        was, now = _light(self._settled), _light(self._view)
        plain = cv2.morphologyEx(was, cv2.MORPH_OPEN, np.ones((21, 21), np.uint8))
        least, most = _extremes(cv2.divide(self._view, cv2.resize(plain, SHAPE[::-1]), scale=100))
        self.paper: Pixels = (least >= _PAPER) & ((most - least <= _PAPER_TINT) | (least > 100))
        self._glare: Pixels = least > 100 * _GLARE
        self._bare: Pixels = self.paper & ~self._glare
        dimmed = was[..., 1] > _GLARE * np.maximum(plain[..., 1], now[..., 1])
        self._glare_gone = cv2.resize(dimmed.view(np.uint8) * 255, SHAPE[::-1]) > 0

    def _find_strange(self) -> None:
        was = cv2.cvtColor(self._settled, cv2.COLOR_BGR2GRAY)
        lowest, highest = _extremes(cv2.subtract(self._view, self._settled, dtype=cv2.CV_16S))
        least = np.maximum(cv2.convertScaleAbs(cv2.max(self.grey, was), alpha=_OTHER_SHADE), 24)
        differs = (cv2.absdiff(self.grey, was) > least) | (highest - lowest > _OTHER_COLOUR)
        before, self._strange = (
            self._strange,
            plan_view.wider_than(differs & (_OUTSIDE | ~(self.paper | self._glare_gone)), _FINGER),
        )
        self._moved_at[self._strange & ~before] = self._at
        rested, arms = self._moved_at <= self._at - _THING_SETTLES, plan_view.mask()
        for region, own in plan_view.patches(plan_view.grown(self._strange, 6)):
            at = plan_view.window(region)
            on_mat = plan_view.area(own & self._strange[at] & ~_OUTSIDE[at])
            if on_mat > _LARGEST_THING or (on_mat and (own & _OUTSIDE[at]).any()):
                rested[at] &= ~own | (self._moved_at[at] <= self._at - _ARM_SETTLES)
            # A wrist comes to rest before its fingers do.
            arm = own & self._strange[at]
            if comes_over_the_edge(arm, at) or (own & self.arms.resting[at]).any():
                arms[at] |= arm
        self.arms.update(arms, self.moving, rested, self._settled, self._at)
        self._settle(rested)

    @property
    def has_moved(self) -> bool:
        """Since the frame before."""
        return plan_view.area(self.moving & ~_OUTSIDE) >= _LEAST_CHANGE

    def would_move(self, view: Pixels) -> bool:
        moving = _moving(cv2.convertScaleAbs(view, alpha=self._gain), self._view)
        return plan_view.area(moving & ~_OUTSIDE) >= _LEAST_CHANGE

    def _settle(self, where: Pixels) -> None:
        cv2.copyTo(self._view, where.view(np.uint8), self._settled)

    def settle(self, outlines: Iterable[Sequence[Point]]) -> None:
        """These are cards, and no hand is near."""
        self._settle(plan_view.mask(outlines))

    def touch(self, region: Region) -> None:
        self._touched[plan_view.window(region)] = True

    def to_read(self) -> Iterator[Region]:
        """The parts that have changed and come to rest. Each is given once."""
        changed = ((cv2.absdiff(self.grey, self._read) > _CHANGE) | self._touched) & ~_OUTSIDE
        self._read_at[~changed] = self._at
        for region, own in plan_view.patches(plan_view.grown(changed, 10)):
            at = plan_view.window(region)
            own &= changed[at]
            if (size := plan_view.area(own)) < _LEAST_CHANGE:
                continue
            overdue = plan_view.area(own & (self._read_at[at] <= self._at - _READ_ANYWAY)) > _HAND
            if overdue or plan_view.area(own & self.moving[at]) <= _MOSTLY_STILL * size:
                self._read[at], self._touched[at], self._read_at[at] = self.grey[at], False, self._at
                yield region

    def unread(self, region: Region) -> bool:
        at = plan_view.window(region)
        return self.differs(region, self._read[at])

    def differs(self, region: Region, look: Pixels) -> bool:
        return (
            plan_view.area(cv2.absdiff(self.grey[plan_view.window(region)], look) > _CHANGE) >= _LEAST_CHANGE
        )

    def still_since(self, region: Region) -> float:
        return float(np.percentile(self._moved_at[plan_view.window(region)], 95, method="higher"))

    def is_held(self, pose: Pose, cards: Iterable[Sequence[Point]], decks: Pixels) -> bool:
        """Whether something new, which is no deck and none of these cards, reaches up to it."""
        others = ~plan_view.mask(cards)
        around = plan_view.mask([pose.outline(_REACH)]) & others
        things = plan_view.wider_than(self._strange & others, _FINGER)
        # A deck has no code to tell it by. But it keeps to its place, and an arm comes in over the edge.
        for region, own in plan_view.patches(things):
            at = plan_view.window(region)
            if not (own & ~decks[at]).any() and not comes_over_the_edge(own, at):
                things[at] &= ~own
        strange = plan_view.area(plan_view.wider_than(around & things, _FINGER))
        # What lies all around it is a shadow.
        return _HAND < strange < 0.7 * plan_view.area(around)

    def is_bare(self, pose: Pose) -> bool:
        """Whether only the mat is where this card was."""
        code = self._bare[plan_view.window(Region.around(pose.code, 9))]
        if np.count_nonzero(code) <= 0.6 * code.size:
            return False
        shown = self._bare[plan_view.mask([pose.outline(-1)])]
        return bool(np.count_nonzero(shown) > 0.7 * shown.size)

    def has_glare(self, region: Region) -> bool:
        at = plan_view.window(region)
        white = self._glare[at] | (self._raw[at].min(axis=2) >= _SATURATED)
        return bool(np.count_nonzero(white) > _IN_GLARE * white.size)


def _moving(view: Pixels, before: Pixels) -> Pixels:
    return _extremes(cv2.absdiff(view, before))[1] > _CHANGE + 4


def _extremes(picture: Pixels) -> tuple[Pixels, Pixels]:
    """Each pixel's least and greatest colour."""
    blue, green, red = cv2.split(picture)
    return cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)


def _light(view: Pixels) -> Pixels:
    """Coarsely, with all that is dark and no larger than a few cards taken away."""
    coarse = cv2.resize(view, None, fx=0.25, fy=0.25)
    return cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8))
