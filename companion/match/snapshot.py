"""The table at one moment, as everyone but the writer sees it. Nothing in it changes."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..games import show
from ..games.events import Event
from ..games.seats import Seat
from ..games.view import Action, View
from . import foresight
from .journal import Journal, Move, Position
from .notation import no_match, parse
from .story import briefs, gestures

LOG_MOVES = 40
LONGEST_THINK = 600_000  # in milliseconds; a table that is left for longer isn't being played


class Clocks(NamedTuple):
    """In milliseconds."""

    match: int
    turn: int
    runs_for: int  # until they stop, if nobody moves


@dataclass(frozen=True)
class Snapshot:
    seq: int
    position: Position | None
    previous: Position | None = None  # before the last move
    notice: str = ""  # what the last command did, if it was no move but an undo or the like
    moves: list[Move] = field(default_factory=list)  # the latest, and all of the last gesture
    redo: int = 0  # how many moves the next gesture was
    opening: str = ""
    resumable: bool = False
    since: float = field(default_factory=lambda: time.monotonic())  # when the table came to this position

    @property
    def match_id(self) -> int | None:
        return self.position.match.id if self.position else None

    @property
    def undo(self) -> int:
        """How many moves the last gesture was."""
        start = next((move.number for move in reversed(self.moves) if not move.joined), 0)
        return self.moves[-1].number - start + 1 if start else 0

    @cached_property
    def log(self) -> list[list[Event]]:
        return gestures(self.moves, self.position.state) if self.position else []

    @property
    def news(self) -> list[str]:
        """What just happened, for a display."""
        return [self.notice] if self.notice else briefs(self.log[-1]) if self.log else []

    def clocks(self) -> Clocks:
        if not (at := self.position):
            return Clocks(0, 0, 0)
        most = 0 if at.state.winner else LONGEST_THINK
        thought = min(most, round((time.monotonic() - self.since) * 1000))
        return Clocks(at.clock + thought, at.clock + thought - at.turn_began, most - thought)

    @cached_property
    def state(self) -> dict[str, Any] | None:
        at = self.position
        return at and show.summary(at.match.game, at.state, at.match.cards)

    @cached_property
    def json(self) -> bytes:
        return msgspec.json.encode({"seq": self.seq, "state": self.state})

    @cached_property
    def view(self) -> View | None:
        at = self.position
        return at and show.view(at.match.game, at.state, at.match.cards)

    @cached_property
    def rematch(self) -> Action | None:
        """The same players, decks and house rules, with a fresh coin flip."""
        if not (self.position and self.position.state.winner):
            return None
        new = parse(self.opening, None)
        return Action("Rematch", (str(replace(new, options={**new.options, "first": "coin"})),))

    @cached_property
    def outlook(self) -> list[foresight.Answer]:
        return foresight.answers(self.position) if self.position else []

    @cached_property
    def repairs(self) -> list[Action]:
        """If the last move was a scan, what else it may have meant."""
        if not self.previous or " scan " not in self.moves[-1].command:
            return []
        meanings = foresight.other_meanings(self.previous, self.moves[-1].command, self.position)
        return [replace(each, commands=("undo", *each.commands)) for each in meanings]

    def card(self, seat: Seat, ref: str) -> show.CardView:
        """The text of the card that `ref` names in notation, and what can be done with it. May refuse."""
        if not (at := self.position):
            raise no_match()
        named = parse(f"{seat} scan {ref}", at.match.game).ref
        return show.card_view(at.match.game, at.state, at.match.cards, seat, named)

    def after(self, move: Move, position: Position) -> "Snapshot":
        """What `take` would give after this move, without reading the journal."""
        moves = [*self.moves[-max(LOG_MOVES, self.undo if move.joined else 0) :], move]
        return Snapshot(
            self.seq + 1, position, self.position, moves=moves, opening=self.opening, resumable=self.resumable
        )


def take(journal: Journal, seq: int, at: Position | None, notice: str = "") -> Snapshot:
    if at is None:
        return Snapshot(seq, None)
    match, start = at.match, journal.gesture_start(at.match, at.number)
    return Snapshot(
        seq,
        at,
        previous=journal.position(match, at.number - 1),
        notice=notice,
        moves=journal.moves(match, min(start, at.number - LOG_MOVES), at.number),
        redo=journal.gesture_end(match, at.number + 1) - at.number,
        opening=next((move.command for move in journal.moves(match, 0, 0)), ""),
        resumable=journal.unfinished(match.id) is not None,
    )
