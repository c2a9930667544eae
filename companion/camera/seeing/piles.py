"""Tells a copy with the same code, laid on a pile, from a nudge: the first card still shows around it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ...library import mats
from ..lying import LEEWAY, PILES, Certainty, Lying, Point, Pose
from .codes import Region, flattened
from .frame import Frame, Pixels
from .mat_finder import MatFinder

_SCALE, _REACH = 1.5, 66.0  # pixels to a mm, and mm from the place's centre
_SIZE = round(2 * _REACH * _SCALE)
_WHITE, _OTHER_SHADE = 200, 20
_SAME, _TELLING = 8.0, 10.0  # mm² that may differ, and that would have to


class _Pile(NamedTuple):
    top: Pose
    look: Pixels
    beneath: Pixels | None  # how it would look without its top card, if that is known


class Piles:
    def __init__(self) -> None:
        self._piles: dict[mats.Place, _Pile] = {}
        self._bare: dict[mats.Place, Pixels] = {}

    def begin(self, game: str, cards: Sequence[Lying], frame: Frame, mat: MatFinder) -> None:
        """With the mat as it is first seen."""
        for place in [each for each in mats.PLACES[game] if each.place in PILES]:
            look = _look(place, frame, mat)
            if piled := [each.pose for each in cards if each.spot == place[:3]]:
                self._piles[place] = _Pile(piled[-1], look, None)
            else:
                self._bare[place] = look

    def top(self, place: mats.Place) -> Pose | None:
        return self._piles[place].top if place in self._piles else None

    def is_untouched(self, card: Lying, frame: Frame, mat: MatFinder) -> bool:
        """Whether the pile that this card is in looks as it did."""
        for place, last in self._piles.items():
            if place[:3] == card.spot:
                where = _mask(place, [card.pose.outline(1), last.top.outline(1)])
                return _area(where, _look(place, frame, mat), last.look) < _SAME
        return False

    def lay(
        self, place: mats.Place, code: str, pose: Pose, cards: Sequence[Lying], frame: Frame, mat: MatFinder
    ) -> Certainty:
        """Notes a new top card, among these `cards`. Says whether the last top card has stayed."""
        look, last = _look(place, frame, mat), self._piles.get(place)
        piled, bare = [each.pose for each in cards if each.spot == place[:3]], self._bare.get(place)
        if not last or last.top not in piled:
            self._piles[place] = _Pile(pose, look, None if piled else bare)
            return "no"
        same_code = any((each.code, each.pose) == (code, last.top) for each in cards)
        if same_code and pose.near(last.top, *LEEWAY):
            self._piles[place] = _Pile(pose, look, last.beneath)
            return "hardly"
        others = [each.pose.outline(2) for each in cards if each.spot != place[:3]]
        around = _mask(place, (each.outline(1) for each in piled))
        around &= ~_mask(place, [pose.outline(0.7), *others])
        top = _mask(place, [last.top.outline(1)])
        changed = _area(around, look, last.look)
        telling = 0 if last.beneath is None else _area(around & top, last.look, last.beneath)
        if changed > max(_SAME, telling / 5):
            alone = last.beneath is bare and same_code
            uncovered = last.beneath is not None and _area(around, look, last.beneath) < changed / 4
            self._piles[place] = _Pile(pose, look, last.beneath if uncovered or alone else None)
            return "no"
        self._piles[place] = _Pile(pose, look, last.look)
        # Had the pile been squared meanwhile, the card below would show just where the top one was.
        lower = 0 if bare is None else _area(around & ~top, last.look, bare)
        unsquared = last.beneath is bare or lower > _TELLING + 5 * _area(around & ~top, look, last.look)
        return "yes" if telling > _TELLING + 5 * changed and unsquared else "perhaps"


def _look(place: mats.Place, frame: Frame, mat: MatFinder) -> Pixels:
    """The same in any light."""
    assert mat.to_frame is not None
    region = Region.around((place.x, place.y), _REACH)
    flat = cv2.blur(flattened(frame.grey, mat.to_frame, region, _SCALE), (2, 2))
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((_SIZE // 2 | 1,) * 2, np.uint8))
    return cv2.divide(flat, paper, scale=_WHITE)


def _area(where: Pixels, one: Pixels, other: Pixels) -> float:
    """In which two looks differ, by more than a shift of one pixel would explain."""
    near = np.ones((3, 3), np.uint8)
    darker = cv2.max(cv2.subtract(cv2.erode(one, near), other), cv2.subtract(cv2.erode(other, near), one))
    return np.count_nonzero(darker[where] > _OTHER_SHADE) / _SCALE**2


def _mask(place: mats.Place, outlines: Iterable[Sequence[Point]]) -> Pixels:
    filled = np.zeros((_SIZE, _SIZE), np.uint8)
    for outline in outlines:
        corners = (np.array(outline) - (place.x, place.y) + _REACH) * _SCALE
        cv2.fillConvexPoly(filled, corners.round().astype(np.int32), 1)
    return filled.view(bool)
