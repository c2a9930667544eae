"""Works out when a card came to lie as it does, from the part of it that a hand or glare left showing."""

from collections import deque
from collections.abc import Sequence
from functools import reduce
from itertools import product

import cv2
import numpy as np

from ...library import mats
from ..lying import Pose
from . import plan_view
from .codes import Region
from .frame import Pixels

_KEPT = 100  # views in which something moved
_REACH = 60.0  # mm from a card's centre to beyond its corners
_ARM_PASSES = 2.5  # seconds for which it may have been hidden altogether
_SHIFTS = (-1.5, 0, 1.5)  # mm
_PATCH = (7, 7)
_DETAIL = 1e-3  # a patch with less is flat, or a straight edge, and looks the same once it is pushed along
_ALIKE, _UNLIKE = 0.91, 0.75  # correlation
_ENOUGH = 0.04  # of a card's detail; about 0.02 may look the same before it is pushed


class Arrivals:
    def __init__(self) -> None:
        self._views: deque[tuple[float, Pixels]] = deque(maxlen=_KEPT)
        self._last: dict[mats.Place | None, Pixels] = {}  # as each place's last card came to rest

    def note(self, grey: Pixels, at: float) -> None:
        self._views.append((at, grey))

    def since(
        self, pose: Pose, place: mats.Place | None, grey: Pixels, latest: float, *, held: bool
    ) -> float:
        """For a card that has come to rest in `grey`, and whose code has lain still since `latest`.

        One that was `held` may have shifted as it was let go, which takes longer to search for.
        """
        at = plan_view.window(Region.around(pose[:2], _REACH))
        now = _detail(grey[at])
        showing = plan_view.mask([pose.outline(-6)])[at] & (cv2.cornerMinEigenVal(now, 5) > _DETAIL)
        enough = max(12.0, _ENOUGH * showing.sum())
        looks = (
            [_shifted(now, across, down) for across, down in product(_SHIFTS, repeat=2)] if held else [now]
        )
        # Cards have the same frame, so on a pile the last one may look like parts of this one.
        if place in self._last:
            showing &= _likeness(looks, _detail(self._last[place][at])) < _UNLIKE
        self._last[place] = grey
        until = latest  # a view holds until the next one
        for when, view in reversed(self._views):
            if when >= latest:
                continue
            if latest - until > _ARM_PASSES:
                break
            if np.count_nonzero(showing & (_likeness(looks, _detail(view[at])) > _ALIKE)) >= enough:
                latest = when
            until = when
        return latest


def _likeness(looks: Sequence[Pixels], other: Pixels) -> Pixels:
    """Of the patch around each pixel, to the look that it is most like."""
    strength = cv2.blur(other * other, _PATCH)
    each = (
        cv2.blur(one * other, _PATCH) / np.sqrt(np.maximum(cv2.blur(one * one, _PATCH) * strength, 1e-9))
        for one in looks
    )
    return reduce(cv2.max, each)


def _shifted(look: Pixels, across: float, down: float) -> Pixels:
    shift = np.array([[1, 0, across / plan_view.STEP], [0, 1, down / plan_view.STEP]])
    return cv2.warpAffine(look, shift, look.shape[::-1])


def _detail(grey: Pixels) -> Pixels:
    """The same in a hand's shadow."""
    light = np.log(grey.astype(np.float32) + 16)
    detail: Pixels = light - cv2.blur(light, (5, 5))
    return detail
