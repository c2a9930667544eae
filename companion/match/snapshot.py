"""The table at one moment, as everyone but the writer sees it. Nothing in it changes."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from ..games.display.players import player_view
from ..games.display.views import Action, CardView, PlayerView, View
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
from .recent import CHOSEN, Recent, waits_for_answer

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
    redo: int = 0  # how many moves the next gesture was, with its answers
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
        # Two questions in a row may read the same, as for two dice.
        asked = question and (question, self._last_move(at.match.game))
        waiting = (attack and attack.piece, asked) if attack or question else None
        return PointInPlay((at.match.id, state.turn, state.winner), state.stage, waiting)

    def _last_move(self, game: AnyGame) -> int:
        latest = zip(reversed(self.moves), reversed(self.commands), strict=True)
        return next(
            (move.number for move, command in latest if not (command and game.is_correction(command))), 0
        )

    @property
    def match_id(self) -> int | None:
        return self.position.match.id if self.position else None

    @property
    def over(self) -> bool:
        return bool(self.position and self.position.state.winner)

    @property
    def undo(self) -> int:
        """How many moves one press takes back: a gesture with its answers or, under a question, one alone."""
        if self.just_replaced or not self.position:
            return int(bool(self.position))
        return self.gesture_length if self.position.state.question else self._moves_from(self._move_start)

    @property
    def gesture_length(self) -> int:
        return self._moves_from(self._gesture_start(len(self.moves) - 1))

    def _moves_from(self, index: int) -> int:
        return len(self.moves) - index if self.moves and self.moves[index].number else 0

    def _gesture_start(self, index: int) -> int:
        return next((at for at in range(index, 0, -1) if not self.moves[at].joined), 0)

    @cached_property
    def _move_start(self) -> int:
        """Where the gesture begins whose questions the latest ones answer."""
        start, game = self._gesture_start(len(self.moves) - 1), self.game
        repaired = self.replaced.until if self.replaced else 0
        while game and start > 1 and self.moves[start - 1].number > repaired:
            if not _goes_on(game, self.states[start - 2 : start], self.commands[start - 1 : start + 1]):
                break
            start = self._gesture_start(start - 1)
        return start

    @property
    def just_replaced(self) -> Replaced | None:
        here = self.position and self.replaced and self.replaced.until == self.position.number
        return self.replaced if here else None

    @cached_property
    def last_gesture(self) -> list[Event]:
        """Its events. Much cheaper than the whole log."""
        start = self._gesture_start(len(self.moves) - 1)
        return gestures(self.moves[start:], self.position.state)[-1] if self.position else []

    @cached_property
    def latest(self) -> list[Event]:
        """Those, after all that the same move did before its questions took the screen."""
        if not (game := self.game):
            return []
        earlier = self.moves[self._move_start : self._gesture_start(len(self.moves) - 1)]
        unread = [
            each for move in earlier for each in move.events if game.event_roles.get(each.kind) not in CHOSEN
        ]
        return [*unread, *self.last_gesture]

    @cached_property
    def log(self) -> list[list[Event]]:
        return gestures(self.moves, self.position.state) if self.position else []

    @property
    def news(self) -> list[str]:
        """What just happened, for a display."""
        if self.notice:
            return [self.notice]
        return briefs(self.latest, self.game) if self.game else []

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
    def mat_view(self) -> View | None:
        """For a table whose camera follows the cards."""
        if not (self.view and (at := self.position)):
            return None
        game = at.match.game
        prompt, question = game.mat_prompt(game.board(at.state, at.match.cards)), self.view.question
        if question and question.on_field:
            question = replace(question, text=f"{question.text} (tilt it, or tap)")
        return replace(self.view, prompt=prompt, question=question)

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

    def player(self, seat: Seat) -> PlayerView:
        if not (at := self.position):
            raise no_match()
        return player_view(at.match.game.board(at.state, at.match.cards), seat, at.match.game.forms)

    def after(self, move: Move, command: Command, position: Position) -> "Snapshot":
        """What `take` would give after this move, without reading the journal."""
        kept = max(LOG_MOVES, self.gesture_length if move.joined else 0)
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


def _goes_on(game: AnyGame, before: Sequence[AnyState], commands: Sequence[Command | None]) -> bool:
    """Whether the second command answers what the first asked. A correction in between stands alone."""
    first, second = commands
    if not (first and second) or (before[0].question and game.is_correction(first)):
        return False
    return waits_for_answer(before[1], second, game)


def _redo_end(journal: Journal, at: Position) -> int:
    game, end = at.match.game, journal.gesture_end(at.match, at.number + 1)
    while end > at.number and len(rows := journal.stored_moves(at.match.id, end - 1, end + 1)) == 3:
        commands = [parse_stored(row.command, game) for row in rows[1:]]
        if not _goes_on(game, [row.state_in(game) for row in rows[:2]], commands):
            break
        end = journal.gesture_end(at.match, end + 1)
    return end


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
        redo=_redo_end(journal, at) - at.number,
        opening=next((move.command for move in journal.moves(match, 0, 0)), ""),
        resumable=journal.unfinished(match.id) is not None,
    )
