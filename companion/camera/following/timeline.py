"""When the latest moves were made on the paper, so that a gesture which shows late can take its own place."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...games.engine.commands import Command
from ...games.engine.stepping import END
from ...games.play import AnyState
from ...match.notation import Late
from ...match.snapshot import LOG_MOVES, Snapshot
from ...storage.journal import Position
from .gestures import Gesture
from .plans import Plan

_AT_ONCE = 0.1  # seconds


class _Made(NamedTuple):
    at: float
    earliest: float  # if a hand hid it
    fixed: bool  # it was pressed, in view of a match that lacked the gesture, and may be the gesture itself


class Timeline:
    def __init__(self, at: Position) -> None:
        self._number, self._made = at.number, list[_Made]()

    def last(self, *, if_hidden: bool = False) -> float:
        """When the last move was made, or else the earliest at which it may have been."""
        if not self._made:
            return math.inf
        return self._made[-1].earliest if if_hidden else self._made[-1].at

    def forget(self) -> None:
        self._made = []

    def pressed(self, now: Snapshot, clock: float) -> None:
        """Notes the moves that have been entered some other way."""
        assert now.position
        new, self._number = now.position.number - self._number, now.position.number
        if new and (now.notice or not 0 < new <= len(now.commands)):
            self._made = []
        elif new:
            for each in now.commands[-new:]:
                harmless = each and (each.verb == "choose" or now.position.match.game.is_correction(each))
                self._made = [*self._made[-LOG_MOVES:], _Made(clock, clock, not harmless)]

    def seen(self, after: Snapshot, gesture: Gesture, lines: Sequence[Command | Late]) -> None:
        """Notes the moves that the camera has made of a gesture."""
        assert after.position
        new, self._number = after.position.number - self._number, after.position.number
        place = len(self._made) - ((lines[0].back or 0) if isinstance(lines[0], Late) else 0)
        earlier, later = self._made[:place][-LOG_MOVES:], self._made[place:]
        before = earlier[-1] if earlier else _Made(-math.inf, -math.inf, False)
        since = min([gesture.since, *(each.at for each in later)])
        made = _Made(max(before.at, since), max(before.earliest, gesture.since - gesture.hidden_for), False)
        # A question holds back the moves that follow it.
        self._made = [*earlier, *[made] * new, *later] if new >= len(lines) else []

    def moments(self, gesture: Gesture) -> list[float]:
        """Just before each move that was made while a hand hid this gesture, the latest first."""
        during = {
            each.at for each in self._made if 0 <= gesture.since + _AT_ONCE - each.at < gesture.hidden_for
        }
        return [at - 2 * _AT_ONCE for at in sorted(during, reverse=True)]

    def last_was_pressed(self) -> bool:
        return bool(self._made and self._made[-1].fixed)

    def _back(self, now: Snapshot, since: float) -> int:
        return min(sum(each.at > since + _AT_ONCE for each in self._made), len(now.states) - 1)

    def then(self, now: Snapshot, since: float) -> Position:
        """Where the match stood on the paper."""
        assert now.position
        back = self._back(now, since)
        return now.position._replace(number=now.position.number - back, state=now.states[-1 - back])

    def late(self, now: Snapshot, since: float, planned: Plan) -> list[Late]:
        """A plan for `then` in its own place, if it can't just follow the camera's moves since."""
        back = self._back(now, since)
        if not back or any(each.fixed for each in self._made[-back:]):
            return []
        commands, whole, refusal = planned
        # The move that overtook it has taken some of the same steps.
        while back and commands[1:] and commands[0] == now.commands[-back]:
            commands, back = commands[1:], back - 1
        if refusal or not whole or END in commands or _point(now.states[-1 - back]) == _point(now.states[-1]):
            return []
        recent = now.recent()
        fits = back <= recent.length and recent.fit(back, commands)
        return [Late(back, each) for each in commands] if fits else []


def attack_of(state: AnyState) -> object:
    """Tells the open attack from others."""
    return state.attack and (state.turn, state.attack.seat, state.attack.piece)


def _point(state: AnyState) -> object:
    return state.turn, state.stage, state.winner, attack_of(state)
