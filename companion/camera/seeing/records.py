"""Remembers each paper card on the mat, so that one which is hidden and shows again is the same card."""

import math
from dataclasses import dataclass
from itertools import count

from ...library import mats
from ..lying import LEEWAY, Certainty, Change, Lying, Pose, lying, place_of, side_of

_PUSHED_ACROSS = 80.0  # mm within which a card on the other side may be this one
_ZONES = ("soldier", "rear")
_IN_PLAY = (*_ZONES, "energy", "attack")
_MOST_GONE = 400


@dataclass(eq=False)
class Record:
    card: Lying
    hidden: bool = False  # its code couldn't be read when its place last was
    bare_since: float | None = None
    gone_at: float | None = None


class Records:
    def __init__(self, game: str) -> None:
        self._game = game
        self._keys = count(1)
        self.present: list[Record] = []
        self._gone: list[Record] = []

    def at(self, code: str, pose: Pose) -> Record | None:
        """The one that this is, if it hasn't moved."""
        same = (each for each in self.present if each.card.code == code and not each.card.covered)
        # The next payment may have the same code, and lie almost as the last one does.
        leeway = (1, 1.2) if (place := place_of(self._game, pose)) and place.place == "pay" else LEEWAY
        return next((each for each in same if each.card.pose.near(pose, *leeway)), None)

    def take_off(self, record: Record, at: float) -> None:
        self.present.remove(record)
        record.gone_at = at
        self._gone = [*self._gone[-_MOST_GONE:], record]

    def earlier(self, code: str, pose: Pose) -> Record | None:
        """The one that has most likely become this. Both sides, or one, may have two with the same code."""
        place, side = place_of(self._game, pose), side_of(pose)

        def rank(record: Record) -> tuple[int, float]:
            card, here = record.card, bool(place and place[:3] == record.card.spot)
            if card.pose.near(pose):
                return 0, 0
            if record.gone_at is not None:
                return 4, -record.gone_at
            return (3 if card.covered else 1 if here else 2), math.dist(card.pose[:2], pose[:2])

        def could_be(record: Record) -> bool:
            distance = math.dist(record.card.pose[:2], pose[:2])
            if record.card.covered and record.gone_at is None:
                # One that is deep in a Pay Pile, or among the discards, stays there.
                in_play = record.card.place in _IN_PLAY and record.card.seat == side
                return in_play or bool(place and place[:3] == record.card.spot)
            # Two codes can't both show in one spot, whether or not the old one has been missed yet.
            if math.dist(record.card.pose.code, pose.code) < mats.CODE_SIDE:
                return True
            on_hand = record.card.seat == side or distance < _PUSHED_ACROSS
            return on_hand and (record.hidden or record.gone_at is not None)

        same = [each for each in (*self.present, *self._gone) if each.card.code == code]
        return min(filter(could_be, same), key=rank, default=None)

    def add(self, code: str, pose: Pose, since: float, twin: Certainty = "no") -> Change:
        """A `twin` is another card with the same code, laid on the last."""
        record = None if twin == "yes" else self.earlier(code, pose)
        before, away = record.card if record else None, 0.0
        if record and record.gone_at is None:
            self.take_off(record, since)
        elif record and record.gone_at is not None:
            away = max(0.01, since - record.gone_at)
        in_use = {each.card.key for each in self.present}
        key = before.key if before and before.key not in in_use else next(self._keys)
        card = lying(self._game, key, code, pose, before)
        # It may have been a twin that came, while this one was hidden. A payment must never count again.
        if record and (record.card.place != "pay" or record.card.spot == card.spot):
            self._gone.remove(record)
        # On a pile, an old card shows again because the top one was taken. In a zone it may be tucked under.
        uncovered = before and before.covered and before.pose.near(pose) and card.place not in _ZONES
        for each in [each for each in self.present if each.hidden and pose.covers(each.card.pose.code, 12)]:
            if uncovered and not each.card.covered:
                self.take_off(each, since)
            else:
                each.card = each.card._replace(covered=True)
        self.present.append(Record(card))
        return Change(card, before, away, since, twin)
