"""Says which cards have come to rest, frame by frame. It reads only the parts of the mat that changed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...library import mats
from ..lying import LEEWAY, PILES, Certainty, Change, Point, Pose, Seen, Unread, place_of
from . import codes, piles, plan_view
from .arrivals import Arrivals
from .codes import Code, Region
from .frame import Frame, Pixels
from .mat_finder import MatFinder
from .motion import Motion
from .records import Records
from .unread import unread

AT_REST = 0.38  # seconds: three frames, at five a second
_CODE_REACH = 22.0  # from a code's centre to beyond its corners, however it is turned
_SECOND_LOOK = 6.0  # the most seconds between tries at something that no code explains
_WAIT_FOR_EARLIER, _WAIT_FOR_TWIN = 2.0, 1.5
_LINGERING = 1.5
_UNREAD_EVERY = 1.0
_EDGE = 7.0  # around a card: its shadow, and the doubt in where it lies


@dataclass(eq=False)
class _Sighting:
    """A card in a new position, which may yet prove to be on its way somewhere."""

    code: str
    pose: Pose
    since: float
    attempt: int  # which way of reading found it
    look: Pixels  # of its code, when that was last read


def _code_area(pose: Pose) -> Region:
    return Region.around(pose.code, mats.CODE_SIDE / 2)


class Tracker:
    """Of the cards on one mat."""

    def __init__(self, mat: MatFinder, view: Pixels, now: float, records: Records) -> None:
        self.mat, self.game = mat, mat.game
        self._motion, self.records = Motion(view, now), records
        self._arrivals, self._piles = Arrivals(), piles.Piles()
        self._unread: tuple[float, list[Unread]] = now, []
        self._sightings: list[_Sighting] = []
        self._changes: list[Change] = []
        self._seen: Seen | None = None
        self._clock = self._begun = now
        self._has_read = self._has_moved = True  # in the last frame
        self._attempt, self._attempted = len(codes.ATTEMPTS), now
        decks = [Pose(each.x, each.y, 0) for each in mats.PLACES[self.game] if each.place == "deck"]
        self._decks = plan_view.mask(deck.outline(12) for deck in decks)
        self._for_cards = plan_view.inside(Region(38, 4, mats.WIDTH - 38, mats.HEIGHT - 4)) & ~self._decks

    @property
    def still(self) -> Seen | None:
        """What lies there, if nothing is going on."""
        busy = self._has_moved or self._has_read or self._sightings or self._changes
        return None if busy or not self._seen else self._seen._replace(changes=())

    def looks_the_same(self, frame: Frame) -> bool:
        assert self.mat.to_frame is not None
        return not self._motion.would_move(plan_view.straightened(frame, self.mat.to_frame))

    def look(self, frame: Frame, view: Pixels, now: float) -> Seen | None:
        self._clock, self._has_read = now, False
        self._motion.update(view, now)
        self._has_moved = self._motion.has_moved
        if self._has_moved or now == self._begun:
            self._arrivals.note(self._motion.grey, now)
        self._read_changes(frame)
        self._take_off_the_gone()
        self._confirm(frame)
        unsure = min(
            (each.since for each in self._sightings if each.since > now - _WAIT_FOR_EARLIER), default=math.inf
        )
        # What lay there from the start is told all at once, so that none of it is taken for a move.
        if not self._seen and unsure <= self._begun:
            return None
        # A move must not overtake one that was made before it, on which a hand has lingered.
        if self._seen and any(each.since > unsure for each in self._changes):
            return self._seen._replace(changes=())
        cards = [each.card for each in self.records.present]
        if not self._seen:
            self._piles.begin(self.game, cards, frame, self.mat)
        if now - self._unread[0] >= _UNREAD_EVERY:
            coming = [each.pose for each in self._sightings]
            self._unread = now, list(unread(self.game, self.records.present, coming, self._motion))
        self._seen = Seen(self.game, cards, self._changes, self._unread[1])
        self._changes = []
        return self._seen

    def _read_changes(self, frame: Frame) -> None:
        motion, now = self._motion, self._clock
        for record in self.records.present:
            # The next card on a pile may look just like this one.
            area = _code_area(record.card.pose)
            if record.card.place in ("pay", "energy") and motion.moving[plan_view.window(area)].any():
                motion.touch(area)
        for sighting in list(self._sightings):
            if motion.differs(area := _code_area(sighting.pose), sighting.look):
                self._read(frame, Region.around(sighting.pose.code, 6), sighting.attempt)
                motion.touch(area)
        regions = list(motion.to_read())
        for region in regions:
            self._read(frame, region, 0)
        if regions:
            self._attempt = 1
        if self._attempt < len(codes.ATTEMPTS) or now - self._attempted >= min(
            self._attempt / 3, _SECOND_LOOK
        ):
            for region in self._unexplained():
                self._read(frame, region, self._attempt, again=True)
            self._attempt, self._attempted = self._attempt + 1, now

    def _unexplained(self) -> Iterator[Region]:
        """Where something lies still that may be a card whose code wasn't read."""
        shown = [each.card.pose for each in self.records.present if not each.hidden]
        cards = plan_view.mask(pose.outline(3) for pose in [*shown, *(each.pose for each in self._sightings)])
        inked = plan_view.grown(plan_view.wider_than(~self._motion.paper, 6), 4) & self._for_cards & ~cards
        for region, own in plan_view.patches(plan_view.wider_than(inked, 22)):
            if self._motion.moving[plan_view.window(region)][own].mean() < 0.1:
                yield region

    def _read(self, frame: Frame, region: Region, attempt: int, *, again: bool = False) -> None:
        """Every code with its centre in the region. One that is missed only `again` is still there."""
        assert self.mat.to_frame is not None
        self._has_read = True
        found = codes.on_mat(frame.grey, self.mat.to_frame, region.grown(_CODE_REACH - 6), attempt)
        read = [self._note(each, attempt) for each in _largest(found)]
        if again:
            return
        for record in self.records.present:
            if region.grown(-6).holds(record.card.pose.code) and record not in read:
                record.hidden = True
        self._sightings = [
            each for each in self._sightings if each in read or not region.holds(each.pose.code)
        ]

    def _note(self, code: Code, attempt: int) -> object:
        """Gives its record, or its sighting."""
        if code.text in mats.MARK_CODES:
            return None
        pose = code.pose
        if record := self.records.at(code.text, pose):
            record.hidden, record.bare_since = False, None
            return record
        look = self._motion.grey[plan_view.window(_code_area(pose))].copy()
        for each in self._sightings:
            if each.code == code.text and each.pose.near(pose, 2, 3):
                each.look = self._motion.grey[plan_view.window(_code_area(each.pose))].copy()
                return each
        if not plan_view.MAT.holds(pose.code):
            return None
        self._sightings.append(
            _Sighting(code.text, pose, self._motion.still_since(_code_area(pose)), attempt, look)
        )
        return self._sightings[-1]

    def _take_off_the_gone(self) -> None:
        for record in [each for each in self.records.present if each.hidden]:
            if any(each.code == record.card.code for each in self._sightings):
                continue
            if not self._motion.is_bare(record.card.pose):
                record.bare_since = None
            elif record.bare_since is None:
                record.bare_since = self._clock
            elif self._clock - record.bare_since >= AT_REST:
                self.records.take_off(record, record.bare_since)

    def _confirm(self, frame: Frame) -> None:
        motion = self._motion
        for sighting in sorted(self._sightings, key=lambda each: each.since):
            if self._clock - sighting.since < AT_REST:
                return
            for record in self.records.present:
                if record.card.code == sighting.code and motion.unread(_code_area(record.card.pose)):
                    record.hidden = True
            if self._may_be_a_twin(sighting) or motion.is_held(sighting.pose, self._new_cards(), self._decks):
                continue
            motion.settle(self._outlines(sighting))
            self._sightings.remove(sighting)
            place = place_of(self.game, sighting.pose)
            held = motion.arms.covered_for(Region.around(sighting.pose[:2], 30), sighting.since) > _LINGERING
            came = self._arrivals.since(sighting.pose, place, motion.grey, sighting.since, held=held)
            hidden_for = motion.arms.covered_for(_code_area(sighting.pose), came)
            twin = self._twin(sighting, place, frame)
            change = self.records.add(sighting.code, sighting.pose, sighting.since, twin)
            self._changes.append(change._replace(since=came, hidden_for=hidden_for))

    def _twin(self, sighting: _Sighting, place: mats.Place | None, frame: Frame) -> Certainty:
        """Whether it is another copy, though a card with its code is in a pile."""
        earlier = self.records.earlier(sighting.code, sighting.pose)
        card = earlier.card if earlier and earlier.gone_at is None else None
        top = None
        stayed: Certainty = "no"
        if self._seen and place and place.place in PILES:
            top, cards = self._piles.top(place), [each.card for each in self.records.present]
            stayed = self._piles.lay(place, sighting.code, sighting.pose, cards, frame, self.mat)
        if not (earlier and card and card.place in PILES):
            return "no"
        if not card.covered:
            earlier.hidden |= card.pose == top
            return stayed if card.pose == top else "no"
        if card.pose.near(sighting.pose, *LEEWAY):
            return "no"
        # It may have been drawn out from under the others, unless they lie as they did.
        here = place and place[:3] == card.spot
        untouched = stayed != "no" if here else self._piles.is_untouched(card, frame, self.mat)
        return "yes" if untouched else "perhaps"

    def _may_be_a_twin(self, sighting: _Sighting) -> bool:
        """One with the same code may still lie elsewhere, under an arm that is about to move."""
        earlier = self.records.earlier(sighting.code, sighting.pose)
        if not earlier or earlier.gone_at is not None or self._clock - sighting.since > _WAIT_FOR_TWIN:
            return False
        return not (
            sighting.pose.covers(earlier.card.pose[:2], 30) or self._motion.is_bare(earlier.card.pose)
        )

    def _new_cards(self) -> list[list[Point]]:
        return [outline for each in self._sightings for outline in self._outlines(each)]

    def _outlines(self, sighting: _Sighting) -> Iterator[list[Point]]:
        """All that looks different now that this card has come."""
        yield sighting.pose.outline(_EDGE)
        if (earlier := self.records.earlier(sighting.code, sighting.pose)) and earlier.gone_at is None:
            yield earlier.card.pose.outline(_EDGE / 2)
        # Its code may be a sticker that isn't in the corner.
        if place := place_of(self.game, sighting.pose):
            yield Pose(place.x, place.y, sighting.pose.angle).outline(_EDGE)


def _largest(found: list[Code]) -> list[Code]:
    """A sticker may have left the card's own small code showing."""
    return [
        code
        for code in found
        if not any(each.text == code.text and each.side > 1.3 * code.side for each in found)
    ]
