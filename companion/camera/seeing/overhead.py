"""Takes each frame to the tracker, or passes over it while the mat is still. Decoding is most of the work."""

from contextlib import suppress

from ..lying import LONG_BLIND, Change, Seen
from .frame import BadFrame, Frame
from .mat_finder import MatFinder
from .records import Records
from .tracker import AT_REST, Tracker

_LONGEST_STEP = 0.5  # a longer gap between frames shows nothing about what happened in it


class Overhead:
    def __init__(self) -> None:
        self.mat = MatFinder()
        self._tracker: Tracker | None = None
        self._clock = self._last = 0.0
        self._passed: list[tuple[Frame, float]] = []
        self._changes: list[Change] = []

    def look(self, frame: Frame, at: float) -> Seen | None:
        """None if the mat can't be made out. `at` is in seconds. It may raise BadFrame."""
        tracker, passed = self._tracker, self._passed
        still = tracker.still if tracker and self.mat.found and not self._changes else None
        steady = at - (passed[-1][1] if passed else self._last) <= _LONGEST_STEP
        # No card can have come to rest in these, and they are looked at after all if the next one differs.
        if still and steady and (not passed or at - passed[0][1] < AT_REST):
            passed.append((frame, at))
            return still
        self._passed = []
        if tracker and passed and tracker.looks_the_same(frame):
            self._clock, self._last = self._clock + passed[-1][1] - self._last, passed[-1][1]
            passed = []
        for each in passed:
            with suppress(BadFrame):
                self._look(*each)
        if seen := self._look(frame, at):
            seen, self._changes = seen._replace(changes=self._changes), []
        return seen

    def _look(self, frame: Frame, at: float) -> Seen | None:
        view = self.mat.view(frame, at)
        if view is None:
            return None
        gap, self._last = at - self._last, at
        self._clock += min(gap, _LONGEST_STEP)
        if not self._tracker or self._tracker.game != self.mat.game:
            self._tracker = Tracker(self.mat, view, self._clock, Records(self.mat.game))
        elif gap > LONG_BLIND:
            self._tracker = Tracker(self.mat, view, self._clock, self._tracker.records)
        seen, lost = self._tracker.look(frame, view, self._clock), at - self._clock
        self._changes += [each._replace(since=each.since + lost) for each in seen.changes] if seen else []
        return seen
