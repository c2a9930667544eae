"""Whether a gesture may be made now, or belongs among the moves that were made while it was hidden."""

from ...games.engine.stepping import END
from ...match.notation import Late
from ...match.snapshot import Snapshot
from .gestures import OUT_OF_ORDER, Gesture
from .plans import Plan, Planner
from .timeline import Timeline, attack_of


class Timing:
    def __init__(self, timeline: Timeline, planner: Planner) -> None:
        self._timeline, self._planner = timeline, planner

    def late(self, now: Snapshot, gesture: Gesture, moment: float) -> list[Late]:
        then = self._timeline.then(now, moment)
        planned = then.state is not now.states[-1] and self._planner.plan(then, gesture)
        return self._timeline.late(now, moment, planned) if planned else []

    def under_hand(self, now: Snapshot, gesture: Gesture) -> list[Late]:
        """At the last moment at which it fits, if it is refused now or would begin a turn."""
        moments = self._timeline.moments(gesture)
        if not (moments and now.position) or _fits(self._planner.plan(now.position, gesture)):
            return []
        return next(filter(None, (self.late(now, gesture, each) for each in moments)), [])

    def in_time(self, now: Snapshot, gesture: Gesture, planned: Plan, clock: float) -> bool:
        """A turn or a push means something only at its own moment, and a card only in its own turn."""
        then = self._timeline.then(now, gesture.since).state
        if gesture.only_offered or self.its_turn_is_over(now, gesture, planned):
            return False
        if gesture.laid or gesture.asked:
            return True
        if gesture.defends and attack_of(then) not in (None, attack_of(now.states[-1])):
            return False
        if self.under_hand(now, gesture):
            return False
        return clock <= gesture.until or self._timeline.last(if_hidden=True) <= gesture.since + OUT_OF_ORDER

    def follows_the_last(self, gesture: Gesture, *, if_hidden: bool = False) -> bool:
        return gesture.brief and self._timeline.last(if_hidden=if_hidden) <= gesture.since + OUT_OF_ORDER

    def its_turn_is_over(self, now: Snapshot, gesture: Gesture, planned: Plan) -> bool:
        """It was made in its player's last turn, and would begin their next."""
        then = self._timeline.then(now, gesture.since).state
        # The timeline has those that waited for an answer as made after it.
        begins_a_turn = END in planned.commands and not gesture.asked
        return begins_a_turn and then.active == gesture.paper.lying.seat != now.states[-1].active


def _fits(planned: Plan | None) -> bool:
    return not planned or not (planned.refusal or END in planned.commands)
