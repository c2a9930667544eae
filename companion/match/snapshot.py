"""The table at one moment, as everyone but the writer sees it. Nothing in it changes."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..games import show
from ..games.display.views import Action, View
from ..games.engine.cards import Deck
from ..games.engine.commands import Command
from ..games.engine.events import Event
from ..games.engine.seats import Seat
from ..games.play import AnyState
from ..inputs import repairs
from ..inputs.repairs import NO_REPAIRS, Repairs
from ..storage.journal import Journal, Move, Position
from . import late, trials
from .late import Replaced
from .log_text import briefs, gestures
from .notation import no_match, parse
from .recent import Recent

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
    notice: str = ""  # what the last command did, if it was no move but an undo or the like
    moves: list[Move] = field(default_factory=list)  # the latest, and all of the last gesture
    states: list[AnyState] = field(default_factory=list)  # after each of those
    decks: Mapping[Seat, Deck] = field(default_factory=dict)
    replaced: Replaced | None = None
    unmended: tuple[Replaced, Replaced] | None = None  # a repair that was just undone, and what it replaced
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
        if self.just_replaced:
            return 1
        start = next((move.number for move in reversed(self.moves) if not move.joined), 0)
        return self.moves[-1].number - start + 1 if start else 0

    @property
    def just_replaced(self) -> Replaced | None:
        here = self.position and self.replaced and self.replaced.until == self.position.number
        return self.replaced if here else None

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
    def outlook(self) -> list[trials.Answer]:
        return trials.answers(self.position) if self.position else []

    def recent(self, refused: Sequence[Command] = ()) -> Recent:
        if not self.position:
            raise no_match()
        return Recent(
            self.position.match, self.moves[-LOG_MOVES - 1 :], self.states[-LOG_MOVES - 1 :], refused
        )

    @cached_property
    def misread(self) -> list[Action]:
        """If the last move was a scan, what else it may well have meant. This much is cheap to find."""
        recent = self.recent() if self.position else None
        if not recent or not recent.length or recent.step(1).command.verb != "scan":
            return []
        return repairs.find(recent, self.decks, within=1).likely

    @cached_property
    def repairs(self) -> Repairs:
        """All of them, which takes a search, so it waits until somebody asks."""
        found = repairs.find(self.recent(), self.decks) if self.position else NO_REPAIRS
        others = self.just_replaced.others if self.just_replaced else ()
        return found._replace(unlikely=[*others, *found.unlikely])

    def instead_of(self, refused: Sequence[Command]) -> Repairs:
        return repairs.find(self.recent(refused), self.decks)

    def placings(self, missed: str, then: Sequence[str]) -> list[Action]:
        """Offers for a scan that should have come earlier. `then` is what was refused for want of it."""
        game = self.recent().match.game
        recent = self.recent([parse(line, game) for line in then])
        return [each.offer(then) for each in late.placings(recent, parse(missed, game))]

    @cached_property
    def elsewhere(self) -> list[Action]:
        if self.just_replaced:
            return repairs.elsewhere_late(self.recent(), self.just_replaced)
        return repairs.elsewhere(self.recent()) if self.position else []

    def card(self, seat: Seat, ref: str) -> show.CardView:
        """The text of the card that `ref` names in notation, and what can be done with it. May refuse."""
        if not (at := self.position):
            raise no_match()
        named = parse(f"{seat} scan {ref}", at.match.game).ref
        return show.card_view(at.match.game, at.state, at.match.cards, seat, named)

    def after(self, move: Move, position: Position) -> "Snapshot":
        """What `take` would give after this move, without reading the journal."""
        kept = max(LOG_MOVES, self.undo if move.joined else 0)
        return Snapshot(
            self.seq + 1,
            position,
            moves=[*self.moves[-kept:], move],
            states=[*self.states[-kept:], position.state],
            decks=self.decks,
            replaced=self.replaced,
            opening=self.opening,
            resumable=self.resumable,
        )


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
        states=[row.state_in(match.game) for row in rows],
        decks=journal.decks(match),
        redo=journal.gesture_end(match, at.number + 1) - at.number,
        opening=next((move.command for move in journal.moves(match, 0, 0)), ""),
        resumable=journal.unfinished(match.id) is not None,
    )
