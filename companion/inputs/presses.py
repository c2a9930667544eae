"""What a person's press means, on whichever button of whichever device. A script's commands skip all this."""

import math
import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..games.engine.refusal import moved_on
from ..games.engine.seats import SEATS, Seat
from ..match.snapshot import Snapshot

Commands = tuple[str, ...]

# In seconds, how soon the same press again is a slip of the thumb.
TWO_THUMBS = 1.0  # from another device, or after it settled an attack or began a turn
DOUBLE_PRESS = 0.5
DOUBLE_IN_A_RUN = 0.25  # for UNDO and for menus, which are pressed in runs
COUNTING_GAP = 5.0  # people count damage down more slowly than they tap
_REMEMBERED = 200
_SCAN = re.compile(r"(?:force )?p[12] scan .*")
_POINT = re.compile(r"(p[12]) (life|belly|energy) ([-+])1")


class Ignored(Exception):
    """The press was understood and needs nothing done. `heading` is for a display."""

    def __init__(self, heading: str, sentence: str) -> None:
        super().__init__(sentence)
        self.heading = heading


def _twice() -> Ignored:
    return Ignored("COUNTED ONCE", "That was pressed twice, and counts once.")


class Finger(NamedTuple):
    device: str
    button: str = ""  # if it has one; a phone's buttons are known by their commands


class _Moment(NamedTuple):
    """All that a move was chosen for. A correction changes none of it."""

    turn: object
    stage: object = None
    waiting: object = None  # the open attack, or question


class _Change(NamedTuple):
    seq: int  # before it
    device: str
    moment: _Moment


class _Last(NamedTuple):
    finger: Finger
    commands: Commands
    at: float
    new_turn: bool
    settled: bool


@dataclass
class _Countdown:
    """Damage that is in the numbers already, and that the defender may still be counting off."""

    seat: Seat | None = None
    left: int = 0
    until: float = -math.inf
    seq: int = 0  # from which it has been in them


def _moment(now: Snapshot) -> _Moment:
    if not (at := now.position):
        return _Moment(None)
    state = at.state
    waiting = (
        (state.attack and state.attack.piece, state.question) if state.attack or state.question else None
    )
    return _Moment((at.match.id, state.turn, state.winner), state.stage, waiting)


def asking(line: str) -> str:
    """A person can be asked which of two unlike copies they scanned."""
    return f"{line} ask=yes" if _SCAN.fullmatch(line) and "ask=" not in line else line


class Presses:
    """Only the writer calls it, in its turn."""

    def __init__(self) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self._changes: deque[_Change] = deque(maxlen=_REMEMBERED)
        self._seq = -1
        self._left: int | None = None  # the match that a new one took the table from
        self._last: _Last | None = None
        self._countdown = _Countdown()
        self._counted: deque[str | None] = deque(maxlen=_REMEMBERED)

    def meant(
        self,
        commands: Commands,
        finger: Finger,
        now: Snapshot,
        seen: int | None,
        *,
        point: bool,
        request_id: str | None,
    ) -> Commands:
        """The commands to carry out. `point` says that it is − or +. Raises Ignored, or a Refusal."""
        if point and len(commands) == 1 and (number := _POINT.fullmatch(commands[0])):
            return self._point(number, finger, now, seen, request_id)
        if self._is_second(commands, finger, now):
            raise _twice()
        if seen is not None and self._is_stale(commands, finger, now, seen):
            raise moved_on()
        if commands == ("undo",) and now.position and not now.position.number and self._left:
            return (f"resume {self._left}",)
        if commands in (("undo",), ("redo",)):
            return (f"{commands[0]} {(now.undo if commands[0] == 'undo' else now.redo) or 1}",)
        return tuple(map(asking, commands))

    def note(
        self, commands: Commands, finger: Finger | None, before: Snapshot, after: Snapshot, *, point: bool
    ) -> None:
        """For everything that has reached the disk, a script's too."""
        if before.seq != self._seq:
            self._changes.clear()
        was, now, at = _moment(before), _moment(after), self.clock()
        self._changes.append(_Change(before.seq, finger.device if finger else "", was))
        self._seq = after.seq
        if after.match_id != before.match_id:
            self._left = None if after.notice else before.match_id
        attack = before.view and before.view.attack
        if after.notice or after.match_id != before.match_id:
            self._countdown, attack = _Countdown(), None
        hit = next((event for event in after.log[-1] if event.kind == "hit"), None) if attack else None
        settled = bool(attack and hit and was.waiting != now.waiting)
        if finger and attack and hit and settled and hit.seat != attack.defender:
            left, gap = (hit.amount - 1, COUNTING_GAP) if point else (hit.amount, TWO_THUMBS)
            self._countdown = _Countdown(attack.defender, left, at + gap, after.seq)
        if finger is None or all(map(_SCAN.fullmatch, commands)):
            self._last = None
        elif settled or not point:
            new_turn = was.turn != now.turn and not after.notice
            pressed = (Finger(finger.device, "next"), ("next",)) if point else (finger, commands)
            self._last = _Last(*pressed, at, new_turn, settled)

    def _point(
        self, number: re.Match[str], finger: Finger, now: Snapshot, seen: int | None, request_id: str | None
    ) -> Commands:
        seat, down, view = SEATS[number[1] == "p2"], number[3] == "-", now.view
        if view is None:
            return (number[0],)
        if view.winner:
            raise Ignored("", "The match is over.")
        if number[2] == "energy":
            if not down and view.seats[seat].energy == view.seats[seat].items:
                raise Ignored("", "Every item is ready. Add an item for more Energy.")
            return (number[0],)
        countdown, at = self._countdown, self.clock()
        retried = request_id is not None and request_id in self._counted
        if down and not retried and view.attack and view.attack.defender == seat and not view.question:
            return ("next",) if view.attack.damage else ("next", number[0])
        together = self._last and self._last.settled and self._last.finger.device != finger.device
        if (
            down
            and together
            and countdown.seat == seat
            and not countdown.left
            and self._is_second(("next",), finger, now)
        ):
            raise _twice()
        unseen = seen is not None and seen < countdown.seq  # that phone still shows the attack as open
        counting = countdown.seat == seat and countdown.left > 0 and (at < countdown.until or unseen)
        if down and counting and not retried:
            countdown.left, countdown.until = countdown.left - 1, at + COUNTING_GAP
            self._counted.append(request_id)
        elif not retried:
            countdown.left *= countdown.seat != seat
            return (number[0],)
        raise Ignored("COUNTED", f"Counted already: the attack’s damage is off the {view.health}.")

    def _is_second(self, commands: Commands, finger: Finger, now: Snapshot) -> bool:
        if not (last := self._last) or (gap := self.clock() - last.at) >= TWO_THUMBS:
            return False
        if commands == ("end",) and last.new_turn:
            return True
        if commands != last.commands and not (finger.button and finger.button == last.finger.button):
            return False
        if finger.device != last.finger.device or last.new_turn or last.settled:
            return True
        at = now.position
        if commands == last.commands == ("next",) and at and at.state.stage in at.match.game.idle_stages:
            return False
        return gap < (DOUBLE_IN_A_RUN if commands in (("undo",), ("redo",)) else DOUBLE_PRESS)

    def _is_stale(self, commands: Commands, finger: Finger, now: Snapshot, seen: int) -> bool:
        if seen == now.seq:
            return False
        since = [change for change in self._changes if change.seq >= seen]
        if self._seq != now.seq or not since or since[0].seq != seen:
            return True
        moments = [*(change.moment for change in since), _moment(now)]
        alone = all(change.device == finger.device for change in since)
        if commands in (("undo",), ("redo",)):
            return not alone
        # A repair counts the moves that it goes back over.
        if commands[0].split()[:1] in (["undo"], ["redo"], ["late"]):
            return True
        if commands == ("end",):
            unseen = moments[-1].waiting not in (None, moments[0].waiting) and not alone
            return unseen or any(moment.turn != moments[0].turn for moment in moments)
        return any(moment != moments[0] for moment in moments)
