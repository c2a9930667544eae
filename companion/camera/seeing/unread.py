"""Finds the cards whose moves would be missed, because their codes can't be read."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from ...library import mats
from ..lying import Pose, Unread, lying
from . import plan_view
from .codes import Region
from .motion import Motion
from .records import Record

_MIDDLE = 25.0  # mm from a place's centre, within which the mat has only pale print
_FINGERS = 40.0  # mm; they tremble, so a resting hand is known by its palm
_INK = 16  # darker than what is around it
_CARD, _CARD_IN_GLARE = 200.0, 40.0  # mm² of ink; a die has less than the first


def unread(game: str, records: Sequence[Record], coming: Sequence[Pose], motion: Motion) -> Iterator[Unread]:
    """`coming` are the cards that have been read, and aren't yet at rest."""
    shown = [*coming, *(each.card.pose for each in records if not each.hidden)]
    for card in [each.card for each in records if each.hidden and not each.card.covered]:
        code = Region.around(card.pose.code, mats.CODE_SIDE / 2)
        if not (
            motion.arms.reach_into(code.grown(_FINGERS))
            or any(each.covers(card.pose.code, mats.CODE_SIDE / 2) for each in shown)
        ):
            yield Unread(card, motion.has_glare(code))
    known = plan_view.mask(pose.outline(6) for pose in [*coming, *(each.card.pose for each in records)])
    ink = (cv2.morphologyEx(motion.grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8)) > _INK) & ~known
    taken = {each.card.spot for each in records}
    for place in mats.PLACES[game]:
        middle = Region.around((place.x, place.y), _MIDDLE)
        if place[:3] in taken or (size := plan_view.area(ink[plan_view.window(middle)])) < _CARD_IN_GLARE:
            continue
        pose = Pose(place.x, place.y, 180 * (place.seat == "p2"))
        glare = motion.has_glare(Region.around(pose.code, mats.CODE_SIDE / 2))
        if (glare or size >= _CARD) and not motion.arms.reach_into(middle.grown(_FINGERS)):
            yield Unread(lying(game, 0, "", pose, None), glare)
