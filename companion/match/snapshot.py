"""The table at one moment, as everyone but the writer sees it. Nothing in it changes."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from ..games.display.views import Action, CardView, View
from ..games.engine.cards import Deck
from ..games.engine.commands import Command
from ..games.engine.events import Event
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..games.play import AnyState
from ..storage.journal import Journal, Move, Position
from . import trials
from .late import Replaced
from .log_text import briefs, gestures
from .notation import no_match, parse, parse_stored
from .recent import Recent

T = TypeVar("T")

LOG_MOVES = 40
LONGEST_THINK = 600_000  # in milliseconds; a table that is left for longer isn't being played


class Clocks(NamedTuple):
    """In milliseconds."""

    match: int
    turn: int
    runs_for: int  # until they stop, if nobody moves


class PointInPlay(NamedTuple):
    """All that a move or a menu was chosen for. A correction changes none of it."""

    turn: object
    stage: object = None
    waiting: object = None  # the open attack, or question


@dataclass(frozen=True)
class Snapshot:
    seq: int
    position: Position | None
    notice: str = ""  # what the last command did, if it was no move but an undo or the like
    moves: list[Move] = field(default_factory=list)  # the latest, and all of the last gesture
    commands: list[Command | None] = field(default_factory=list)  # of those; None where damage took one
    states: list[AnyState] = field(default_factory=list)  # after each of those
    decks: Mapping[Seat, Deck] = field(default_factory=dict)
    replaced: Replaced | None = None
    unmended: tuple[Replaced, Replaced] | None = None  # a repair that was just undone, and what it replaced
    redo: int = 0  # how many moves the next gesture was
    opening: str = ""
    resumable: bool = False
    since: float = field(default_factory=lambda: time.monotonic())  # when the table came to this position
    worked_out: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def game(self) -> AnyGame | None:
        return self.position.match.game if self.position else None

    @cached_property
    def point(self) -> PointInPlay:
        if not (at := self.position):
            return PointInPlay(None)
        state = at.state
        attack, question = state.attack, state.question
        waiting = (attack and attack.piece, question) if attack or question else None
        return PointInPlay((at.match.id, state.turn, state.winner), state.stage, waiting)

    @property
    def match_id(self) -> int | None:
        return self.position.match.id if self.position else None

    @property
    def undo(self) -> int:
        """How many moves the last gesture was."""
        if self.just_replaced:
            return 1
        start = next((move.number for move in reversed(self.moves) if not move.joined), 0)
        return self.moves[-1].number - start + 1 if start else 0

    @property
    def just_replaced(self) -> Replaced | None:
        here = self.position and self.replaced and self.replaced.until == self.position.number
        return self.replaced if here else None

    @cached_property
    def last_gesture(self) -> list[Event]:
        """Its events. Much cheaper than the whole log."""
        start = next((at for at in range(len(self.moves) - 1, 0, -1) if not self.moves[at].joined), 0)
        return gestures(self.moves[start:], self.position.state)[-1] if self.position else []

    @cached_property
    def log(self) -> list[list[Event]]:
        return gestures(self.moves, self.position.state) if self.position else []

    @property
    def news(self) -> list[str]:
        """What just happened, for a display."""
        if self.notice:
            return [self.notice]
        return briefs(self.last_gesture, self.game) if self.game else []

    def clocks(self) -> Clocks:
        if not (at := self.position):
            return Clocks(0, 0, 0)
        most = 0 if at.state.winner else LONGEST_THINK
        thought = min(most, round((time.monotonic() - self.since) * 1000))
        return Clocks(at.clock + thought, at.clock + thought - at.turn_began, most - thought)

    @cached_property
    def state(self) -> dict[str, Any] | None:
        at = self.position
        return at and at.match.game.summary(at.state, at.match.cards)

    @cached_property
    def json(self) -> bytes:
        return msgspec.json.encode({"seq": self.seq, "state": self.state})

    @cached_property
    def view(self) -> View | None:
        at = self.position
        return at and at.match.game.view(at.state, at.match.cards)

    @cached_property
    def rematch(self) -> Action | None:
        """The same players, decks and house rules, with a fresh coin flip."""
        if not (self.position and self.position.state.winner):
            return None
        new = parse(self.opening, None)
        return Action("Rematch", (str(replace(new, options={**new.options, "first": "coin"})),))

    @cached_property
    def outlook(self) -> list[trials.Answer]:
        return trials.answers(self.position) if self.position else []

    def recent(self, refused: Sequence[Command] = ()) -> Recent:
        if not self.position:
            raise no_match()
        kept = slice(-LOG_MOVES - 1, None)
        return Recent(self.position.match, self.moves[kept], self.commands[kept], self.states[kept], refused)

    def card(self, seat: Seat, ref: str) -> CardView:
        """The text of the card that `ref` names in notation, and what can be done with it. May refuse."""
        if not (at := self.position):
            raise no_match()
        named = parse(f"{seat} scan {ref}", at.match.game).ref
        return at.match.game.card_view(at.state, at.match.cards, seat, named)

    def after(self, move: Move, command: Command, position: Position) -> "Snapshot":
        """What `take` would give after this move, without reading the journal."""
        kept = max(LOG_MOVES, self.undo if move.joined else 0)
        return Snapshot(
            self.seq + 1,
            position,
            moves=[*self.moves[-kept:], move],
            commands=[*self.commands[-kept:], command],
            states=[*self.states[-kept:], position.state],
            decks=self.decks,
            replaced=self.replaced,
            opening=self.opening,
            resumable=self.resumable,
        )


def once_per_snapshot(work: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """Like `cached_property`, for what the layers above work out."""

    @wraps(work)
    def remembered(now: Snapshot) -> T:
        if work not in now.worked_out:
            now.worked_out[work] = work(now)
        found: T = now.worked_out[work]
        return found

    return remembered


def take(journal: Journal, seq: int, at: Position | None, notice: str = "") -> Snapshot:
    if at is None:
        return Snapshot(seq, None)
    match, start = at.match, journal.gesture_start(at.match, at.number)
    rows = journal.stored_moves(match.id, min(start, at.number - LOG_MOVES), at.number)
    return Snapshot(
        seq,
        at,
        notice=notice,
        moves=[row.move() for row in rows],
        commands=[parse_stored(row.command, match.game) for row in rows],
        states=[row.state_in(match.game) for row in rows],
        decks=journal.decks(match),
        redo=journal.gesture_end(match, at.number + 1) - at.number,
        opening=next((move.command for move in journal.moves(match, 0, 0)), ""),
        resumable=journal.unfinished(match.id) is not None,
    )
