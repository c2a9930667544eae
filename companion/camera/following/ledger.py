"""Keeps the camera's moves and the players' presses apart, so that a move made both ways counts once."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ...games.engine.commands import UNSCANNED, Command
from ...games.engine.events import Event
from ...games.engine.refusal import moved_on
from ...games.engine.seats import Seat
from ...match.gestures import identified
from ...match.notation import END, NEXT, Line, Lines
from ...match.orders import CAMERA, Ignored, Order, Sender
from ...match.snapshot import Snapshot
from ...match.table import Table

# The kind of event by which each move shows, however it was entered.
_KINDS = {
    "energize": "paid",
    "play": "played",
    "attach": "attached",
    "attack": "attack",
    "counter": "counter",
    "activate": "activated",
    "learn": "learned",
    "use": "attack",
    "reflex": "reflex",
}
_SAME_MOVE, _SAME_STEP = 10.0, 3.0  # seconds within which a press repeats what the camera saw
_REMEMBERED = 100


class _Made(NamedTuple):
    kind: str
    seat: Seat | None
    card: str
    copy: int
    turn: int
    stage: str
    at: float

    def is_of(self, seat: Seat | None, card: str, copy: int) -> bool:
        named = {self.card, card} - {"", UNSCANNED}
        return self.seat == seat and len(named) < 2 and len({self.copy, copy} - {0}) < 2


class Ledger:
    """It stands in front of the table's own interpreter, and is called in the writer's turn."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock, self.presses = table, clock, table.interpreter
        self._lock = threading.Lock()
        self._pressed: deque[_Made] = deque(maxlen=_REMEMBERED)
        self._seen: deque[_Made] = deque(maxlen=_REMEMBERED)
        self._steps: tuple[set[str], float] = set(), 0  # that the camera's last move took, and when
        self.undone = 0  # how often the table has gone back, or to another match
        table.interpreter = self

    def meant(self, order: Order, sender: Sender, now: Snapshot) -> Lines:
        if sender == CAMERA:
            if order.seen != now.seq:
                raise moved_on()
            return order.lines
        if self._repeats(order.lines, now):
            raise Ignored("COUNTED ONCE", "The camera has seen that already, and it counts once.")
        return self.presses.meant(order, sender, now) if self.presses else order.lines

    def note(self, order: Order, before: Snapshot, after: Snapshot) -> None:
        if self.presses:
            self.presses.note(order, before, after)
        went_back = any(map(_goes_back, order.lines))
        new = after.position.number - before.position.number if after.position and before.position else 0
        with self._lock:
            self._steps = set(), 0
            if went_back or before.match_id != after.match_id:
                self.undone += 1
                self._pressed.clear()
                self._seen.clear()
                # A repair may go back and then make a move.
                moves = sum(1 for _ in takewhile(lambda line: not _goes_back(line), reversed(order.lines)))
                self._pressed.extend(self._made(after, moves * went_back))
            elif order.sender == CAMERA:
                self._seen.extend(self._made(after, new))
                settled = any(event.kind in ("counter", "reflex") for event in after.last_gesture)
                steps = {"end"} if before.point.turn != after.point.turn else {"next"} if settled else set()
                self._steps = steps, self._clock()
            else:
                self._pressed.extend(self._made(after, new))

    def was_pressed(self, verb: str, seat: Seat, card: str, copy: int, turn: int) -> bool:
        """Whether this move was entered some other way. Each entry answers for one gesture."""
        # Of copies that look alike, a scan or a menu may have taken the wrong one.
        copy = copy if verb in ("energize", "play") else 0
        with self._lock:
            for each in self._pressed:
                lately = each.card == card and self._clock() - each.at < _SAME_MOVE
                if (
                    each.kind == _KINDS.get(verb)
                    and each.is_of(seat, card, copy)
                    and (each.turn == turn or lately)
                ):
                    self._pressed.remove(each)
                    return True
        return False

    def _made(self, after: Snapshot, moves: int) -> Iterator[_Made]:
        """In so many new moves."""
        if not after.position:
            return
        first = after.just_replaced.first if after.just_replaced else after.position.number + 1 - moves
        new = range(first, first + moves)
        for move, command, state in zip(after.moves, after.commands, after.states, strict=True):
            for event in move.events if move.number in new else ():
                if event.kind in _KINDS.values():
                    copy = _copy(event, command)
                    yield _Made(
                        event.kind, event.seat, event.card, copy, state.turn, state.stage, self._clock()
                    )

    def _repeats(self, lines: Lines, now: Snapshot) -> bool:
        if not (now.position and lines and isinstance(last := lines[-1], Command)) or last.forced:
            return False
        state, match = now.position.state, now.position.match
        with self._lock:
            steps, then = self._steps
            if lines in ((END,), (NEXT,)) and not state.question:
                self._steps = set(), 0
                return last.verb in steps and self._clock() - then < _SAME_STEP
            # While a target is asked for, a scan is the answer.
            if (last.verb not in _KINDS and (last.verb != "scan" or state.question)) or len(lines) > 4:
                return False
            ref = identified(last, match.game, match.cards, self._table.library).ref
            card = face.id if (face := match.cards.get(ref.name)) else ref.name
            for each in self._seen:
                lately = (each.turn, each.stage) == (
                    state.turn,
                    state.stage,
                ) and self._clock() - each.at < _SAME_MOVE
                if (
                    lately
                    and each.kind == _KINDS.get(last.verb, each.kind)
                    and each.is_of(last.seat, card, ref.copy)
                ):
                    self._seen.remove(each)
                    return True
        return False


def _goes_back(line: Line) -> bool:
    return isinstance(line, Command) and line.verb in ("undo", "redo")


def _copy(event: Event, command: Command | None) -> int:
    return command.ref.copy if command and command.ref.name == event.card else 0
