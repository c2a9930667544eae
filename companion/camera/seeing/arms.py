"""Where arms lie on the mat, for how long, and what lay there before they came to rest."""

import math

import cv2
import numpy as np

from . import plan_view
from .codes import Region
from .frame import Pixels
from .plan_view import MAT, SHAPE

_RIM = ~plan_view.inside(MAT.grown(-plan_view.STEP))
_WRIST = 40.0  # mm
_LEAST = 28.0  # mm²
_MOMENT = 0.7  # an arm that is back so soon has only trembled, or missed a frame


def comes_over_the_edge(own: Pixels, at: tuple[slice, slice]) -> bool:
    return plan_view.area(own & _RIM[at]) >= _WRIST * plan_view.STEP


class Arms:
    def __init__(self, view: Pixels, at: float) -> None:
        self._all = plan_view.mask()
        self.resting = plan_view.mask()  # which have become part of the table
        self.beneath, self.rested_on = view.copy(), plan_view.mask()  # a look, and where it is kept
        self._from, self._until = np.full(SHAPE, at), np.full(SHAPE, -math.inf)

    def update(self, new: Pixels, moving: Pixels, rested: Pixels, settled: Pixels, at: float) -> None:
        """`new` are those that aren't in `settled`, which is about to take in all that has `rested`."""
        resting = new & rested
        if (newly := resting & ~self.rested_on).any():
            cv2.copyTo(settled, newly.view(np.uint8), self.beneath)
        self.resting = (self.resting & ~moving) | resting
        self.rested_on = (self.rested_on | newly) & (self.resting | ~rested)
        self._all = new | self.resting
        self._from[self._all & (self._until < at - _MOMENT)] = at
        self._until[self._all] = at

    def reach_into(self, region: Region) -> bool:
        return plan_view.area(self._all[plan_view.window(region)]) >= _LEAST

    def covered_for(self, region: Region, until: float) -> float:
        """How long one had lain over a quarter of it, if one did until then."""
        at = plan_view.window(region)
        covered = self._until[at] >= until - _MOMENT
        return max(0, float(np.percentile(np.where(covered, until - self._from[at], 0), 75)))
