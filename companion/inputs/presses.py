"""What a person's press means, on whichever button of whichever device. A script's commands skip all this."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from ..games.engine.commands import Command
from ..games.engine.refusal import moved_on
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..match.notation import END, NEXT, REDO, UNDO, Late, Line, Lines
from ..match.orders import CAMERA, Ignored, Order, Sender
from ..match.snapshot import PointInPlay, Snapshot
from ..match.table import Table

# In seconds, how soon the same press again is a slip of the thumb.
TWO_THUMBS = 1.0  # from another device, or after it settled an attack or began a turn
DOUBLE_PRESS = 0.5
DOUBLE_IN_A_RUN = 0.25  # for UNDO and for menus, which are pressed in runs
COUNTING_GAP = 5.0  # people count damage down more slowly than they tap
_REMEMBERED = 200


def _twice() -> Ignored:
    return Ignored("COUNTED ONCE", "That was pressed twice, and counts once.")


class _Change(NamedTuple):
    seq: int  # before it
    device: str
    point: PointInPlay


class _Last(NamedTuple):
    sender: Sender
    lines: Lines
    at: float
    new_turn: bool
    settled: bool
    answered: bool


@dataclass
class _Countdown:
    """Damage that is in the numbers already, and that the defender may still be counting off."""

    seat: Seat | None = None
    left: int = 0
    until: float = -math.inf
    seq: int = 0  # from which it has been in them


def _is(line: Line, *verbs: str) -> bool:
    return isinstance(line, Command) and line.verb in verbs


def asking(line: Line) -> Line:
    """A person can be asked which of two unlike copies they scanned."""
    if isinstance(line, Command) and line.verb == "scan":
        return replace(line, options={**line.options, "ask": "yes"})
    return line


def _one_point(order: Order, game: AnyGame) -> Command | None:
    """The correction, if this is a press of − or +."""
    match order.lines:
        case [Command(change=1 | -1, forced=False) as command] if order.burst is not None:
            return command if command.verb in (game.vocabulary.health, "energy") else None
    return None


class Presses:
    """A table's Interpreter. Only the writer calls it, in its turn."""

    def __init__(self, table: Table) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self._changes: deque[_Change] = deque(maxlen=_REMEMBERED)
        self._seq = -1
        self._left: int | None = None  # the match that a new one took the table from
        self._last: _Last | None = None
        self._countdown = _Countdown()
        self._counted: deque[str | None] = deque(maxlen=_REMEMBERED)
        table.interpreter = self

    def meant(self, order: Order, sender: Sender, now: Snapshot) -> Lines:
        lines = order.lines
        if now.game and (correction := _one_point(order, now.game)):
            return self._point(correction, order, sender, now)
        if self._is_second(lines, sender, now):
            raise _twice()
        if order.seen is not None and self._is_stale(lines, sender, now, order.seen):
            raise moved_on()
        if lines == (UNDO,) and now.position and not now.position.number and self._left:
            return (Command("resume", number=self._left),)
        if lines == (UNDO,):
            return (replace(UNDO, number=now.undo or 1),)
        if lines == (REDO,):
            return (replace(REDO, number=now.redo or 1),)
        return tuple(map(asking, lines))

    def note(self, order: Order, before: Snapshot, after: Snapshot) -> None:
        lines, sender, point = order.lines, order.sender, order.burst is not None
        if before.seq != self._seq:
            self._changes.clear()
        was, now, at = before.point, after.point, self.clock()
        self._changes.append(_Change(before.seq, sender.device if sender else "", was))
        self._seq = after.seq
        if after.match_id != before.match_id:
            self._left = None if after.notice else before.match_id
        attack = before.view and before.view.attack
        if after.notice or after.match_id != before.match_id:
            self._countdown, attack = _Countdown(), None
        hit = next((event for event in after.last_gesture if event.kind == "hit"), None) if attack else None
        settled = bool(attack and hit and was.waiting != now.waiting)
        if sender and attack and hit and settled and hit.seat != attack.defender:
            # Nobody has touched the box for what the camera settled, so a thumb is slower to follow.
            left, gap = hit.amount - point, COUNTING_GAP if point or sender == CAMERA else TWO_THUMBS
            self._countdown = _Countdown(attack.defender, left, at + gap, after.seq)
        if sender is None or all(_is(line, "scan") for line in lines):
            self._last = None
        elif settled or not point:
            new_turn = was.turn != now.turn and not after.notice
            answered = bool(before.view and before.view.question) and _is(lines[0], "next", "choose")
            pressed = (Sender(sender.device, "next"), (NEXT,)) if point else (sender, lines)
            self._last = _Last(*pressed, at, new_turn, settled, answered)

    def _point(self, correction: Command, order: Order, sender: Sender, now: Snapshot) -> Lines:
        seat, down, view = correction.by, correction.change == -1, now.view
        seen, request_id = order.seen, order.request_id
        assert view
        if view.winner:
            raise Ignored("", "The match is over.")
        if correction.verb == "energy":
            if not down and view.seats[seat].energy == view.seats[seat].items:
                raise Ignored("", "Every item is ready. Add an item for more Energy.")
            return (correction,)
        countdown, at = self._countdown, self.clock()
        retried = request_id is not None and request_id in self._counted
        if down and not retried and view.attack and view.attack.defender == seat and not view.question:
            return (NEXT,) if view.attack.damage else (NEXT, correction)
        together = self._last and self._last.settled and self._last.sender.device != sender.device
        if (
            down
            and together
            and countdown.seat == seat
            and not countdown.left
            and self._is_second((NEXT,), sender, now)
        ):
            raise _twice()
        unseen = seen is not None and seen < countdown.seq  # that phone still shows the attack as open
        counting = countdown.seat == seat and countdown.left > 0 and (at < countdown.until or unseen)
        if down and counting and not retried:
            countdown.left, countdown.until = countdown.left - 1, at + COUNTING_GAP
            self._counted.append(request_id)
        elif not retried:
            countdown.left *= countdown.seat != seat
            return (correction,)
        raise Ignored("COUNTED", f"Counted already: the attack’s damage is off the {view.health}.")

    def _is_second(self, lines: Lines, sender: Sender, now: Snapshot) -> bool:
        if not (last := self._last) or (gap := self.clock() - last.at) >= TWO_THUMBS:
            return False
        if lines == (END,) and last.new_turn:
            return True
        if last.answered and sender.device != last.sender.device and _is(lines[0], "next", "choose"):
            return True
        if lines != last.lines and not (sender.button and sender.button == last.sender.button):
            return False
        if sender.device != last.sender.device or last.new_turn or last.settled:
            return True
        at = now.position
        if lines == last.lines == (NEXT,) and at and at.state.stage in at.match.game.idle_stages:
            return False
        return gap < (DOUBLE_IN_A_RUN if lines in ((UNDO,), (REDO,)) else DOUBLE_PRESS)

    def _is_stale(self, lines: Lines, sender: Sender, now: Snapshot, seen: int) -> bool:
        if seen == now.seq:
            return False
        since = [change for change in self._changes if change.seq >= seen]
        if self._seq != now.seq or not since or since[0].seq != seen:
            return True
        points = [*(change.point for change in since), now.point]
        alone = all(change.device == sender.device for change in since)
        if lines in ((UNDO,), (REDO,)):
            return not alone
        # A repair counts the moves that it goes back over, and `lift` counts effects.
        if isinstance(lines[0], Late) or _is(lines[0], "undo", "redo", "lift"):
            return True
        if lines == (END,):
            unseen = points[-1].waiting not in (None, points[0].waiting) and not alone
            return unseen or any(point.turn != points[0].turn for point in points)
        return any(point != points[0] for point in points)
