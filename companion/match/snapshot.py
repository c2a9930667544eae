"""The table at one moment, as everyone but the writer sees it. Nothing in it changes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from ..games import play, show
from ..games.events import Event
from ..games.refusal import Refusal
from ..games.seats import Seat
from ..games.view import Action, View
from .journal import Journal, Position
from .notation import no_match, parse
from .story import briefs, gestures

LOG_MOVES = 40


@dataclass(frozen=True)
class Snapshot:
    seq: int
    position: Position | None
    notice: str = ""  # what the last command did, if it was no move but an undo, a redo or a resume
    log: list[list[Event]] = field(default_factory=list)
    undo: int = 0  # how many moves the last gesture was
    redo: int = 0
    opening: str = ""
    resumable: bool = False

    @property
    def match_id(self) -> int | None:
        return self.position.match.id if self.position else None

    @property
    def news(self) -> list[str]:
        """What just happened, for a display."""
        return [self.notice] if self.notice else briefs(self.log[-1]) if self.log else []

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
    def view_json(self) -> bytes:
        return msgspec.json.encode(self.view)

    @cached_property
    def rematch(self) -> Action | None:
        """The same players, decks and house rules, with a fresh coin flip."""
        if not self.opening:
            return None
        new = parse(self.opening, None)
        return Action("Rematch", (str(replace(new, options={**new.options, "first": "coin"})),))

    def card(self, seat: Seat, ref: str) -> show.CardView:
        """The text of the card that `ref` names in notation, and what can be done with it. May refuse."""
        if not (at := self.position):
            raise no_match()
        named = parse(f"{seat} scan {ref}", at.match.game).ref
        return show.card_view(at.match.game, at.state, at.match.cards, seat, named)

    def trial(self, command: str) -> play.AnyState | None:
        """Where a move would lead, without making it; None if it would be refused."""
        if not (at := self.position):
            return None
        try:
            return play.apply(at.match.game, at.state, at.match.cards, parse(command, at.match.game)).state
        except Refusal:
            return None


def take(journal: Journal, seq: int, at: Position | None, notice: str = "") -> Snapshot:
    if at is None:
        return Snapshot(seq, None)
    match, start = at.match, journal.gesture_start(at.match, at.number)
    log = gestures(journal.moves(match, min(start, at.number - LOG_MOVES), at.number), at.state)
    return Snapshot(
        seq,
        at,
        notice=notice,
        log=log,
        undo=at.number - start + 1 if start else 0,
        redo=journal.gesture_end(match, at.number + 1) - at.number,
        opening=journal.moves(match, 0, 0)[0].command,
        resumable=journal.set_aside(match.id) is not None,
    )
