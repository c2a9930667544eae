"""Works out when a card came to lie as it does, from the part of it that a hand or glare left showing."""

from collections import deque

import cv2
import numpy as np

from ..lying import Pose
from . import plan_view
from .codes import Region
from .frame import Pixels

_KEPT = 100  # views in which something moved
_REACH = 60.0  # mm from a card's centre to beyond its corners
_PATCH = (7, 7)
_DETAIL = 1e-3  # a patch with less is flat, or a straight edge, and looks the same once it is pushed along
_ALIKE = 0.93  # correlation
_ENOUGH = 0.04  # of a card's detail; under 0.01 looks the same before it is pushed


class Arrivals:
    def __init__(self) -> None:
        self._views: deque[tuple[float, Pixels]] = deque(maxlen=_KEPT)

    def note(self, grey: Pixels, at: float) -> None:
        self._views.append((at, grey))

    def since(self, pose: Pose, grey: Pixels, latest: float) -> float:
        """For a card that shows in `grey`, and whose code has lain still since `latest`."""
        at = plan_view.window(Region.around(pose[:2], _REACH))
        now = _detail(grey[at])
        showing = plan_view.mask([pose.outline(-6)])[at] & (cv2.cornerMinEigenVal(now, 5) > _DETAIL)
        enough, strength = max(12.0, _ENOUGH * showing.sum()), cv2.blur(now * now, _PATCH)
        for when, view in reversed(self._views):
            if when < latest:
                then = _detail(view[at])
                both = np.sqrt(np.maximum(strength * cv2.blur(then * then, _PATCH), 1e-9))
                showing &= cv2.blur(now * then, _PATCH) > _ALIKE * both
                if showing.sum() < enough:
                    break
                latest = when
        return latest


def _detail(grey: Pixels) -> Pixels:
    """The same in a hand's shadow."""
    light = np.log(grey.astype(np.float32) + 16)
    detail: Pixels = light - cv2.blur(light, (5, 5))
    return detail
