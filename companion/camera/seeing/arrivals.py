"""Works out when a card came to lie as it does, from the part of it that a hand or glare left showing."""

from collections import deque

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
_PATCH = (7, 7)
_DETAIL = 1e-3  # a patch with less is flat, or a straight edge, and looks the same once it is pushed along
_ALIKE, _UNLIKE = 0.93, 0.75  # correlation
_ENOUGH = 0.04  # of a card's detail; under 0.01 looks the same before it is pushed


class Arrivals:
    def __init__(self) -> None:
        self._views: deque[tuple[float, Pixels]] = deque(maxlen=_KEPT)
        self._last: dict[mats.Place | None, Pixels] = {}  # as each place's last card came to rest

    def note(self, grey: Pixels, at: float) -> None:
        self._views.append((at, grey))

    def since(self, pose: Pose, place: mats.Place | None, grey: Pixels, latest: float) -> float:
        """For a card that has come to rest in `grey`, and whose code has lain still since `latest`."""
        at = plan_view.window(Region.around(pose[:2], _REACH))
        now = _detail(grey[at])
        showing = plan_view.mask([pose.outline(-6)])[at] & (cv2.cornerMinEigenVal(now, 5) > _DETAIL)
        enough = max(12.0, _ENOUGH * showing.sum())
        # Cards have the same frame, so on a pile the last one may look like parts of this one.
        if place in self._last:
            showing &= _likeness(now, _detail(self._last[place][at])) < _UNLIKE
        self._last[place] = grey
        until = latest  # a view holds until the next one
        for when, view in reversed(self._views):
            if when >= latest:
                continue
            if latest - until > _ARM_PASSES:
                break
            if np.count_nonzero(showing & (_likeness(now, _detail(view[at])) > _ALIKE)) >= enough:
                latest = when
            until = when
        return latest


def _likeness(one: Pixels, other: Pixels) -> Pixels:
    """Of the patch around each pixel."""
    strength = cv2.blur(one * one, _PATCH) * cv2.blur(other * other, _PATCH)
    likeness: Pixels = cv2.blur(one * other, _PATCH) / np.sqrt(np.maximum(strength, 1e-9))
    return likeness


def _detail(grey: Pixels) -> Pixels:
    """The same in a hand's shadow."""
    light = np.log(grey.astype(np.float32) + 16)
    detail: Pixels = light - cv2.blur(light, (5, 5))
    return detail
