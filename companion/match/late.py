"""`late`: puts a command where it should have come, and records the moves after it again."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ..games.display.views import Action
from ..games.engine.commands import Command
from ..games.engine.numbers import counted
from ..games.engine.refusal import NOTHING_THERE, Refusal
from ..games.game import AnyGame
from ..storage.journal import Journal, Match, Move, Position, StoredMove
from .log_text import gist
from .notation import Late, Line, parse
from .recent import EACH_MOVE, MOST_WORK, Fit, Played, Recent, Step

# In the doubt of games/slips.py:
_UNEXPLAINED = 3.0  # that it changes nothing about the move that made the table look
_OTHER_PLACE = 1.0  # that the card went elsewhere than a scan puts it
_MOST_GAINED = 3.0  # by making later moves less odd
_MOST_PLACINGS = 5
_ENOUGH_WORK = 250


class Replaced(NamedTuple):
    """The moves as they were before something was entered late, for an undo to put back."""

    first: int
    rows: list[StoredMove]
    then: tuple[str, ...] = ()  # the rest of that gesture
    others: tuple[Action, ...] = ()  # where else it may have belonged
    until: int = 0  # the move at which it left the match


class Placing(NamedTuple):
    doubt: float
    back: int
    fit: Fit
    explains: bool  # what was refused fits after it

    @property
    def command(self) -> Command:
        return self.fit.played[0].entry.command

    def offer(self, then: Sequence[Line], game: AnyGame) -> Action:
        before, (state, events, _) = self.fit.played[0][1:]
        label = gist([Move(0, str(self.command), events, False)], self.command, state, game)
        lines = [Late(self.back, self.command), *(then if self.explains else ())]
        return Action(f"Turn {before.turn}: {label}", tuple(map(str, lines)))


def placings(recent: Recent, missed: Command) -> list[Placing]:
    """Where it may belong and as what, the likeliest first. Each leads to another state."""
    found = _search(recent, missed, 0) if recent.refused else []
    # More than one scan may have been missed, so a card that doesn't explain the refusal still has its place.
    found = found or _search(recent.without_refused(), missed, 1)
    distinct: dict[bytes, Placing] = {}
    for each in sorted(found, key=lambda each: each.doubt):
        state = recent.match.game.summary(each.fit.state, recent.match.cards)
        distinct.setdefault(msgspec.json.encode(state), each)
    return list(distinct.values())[:_MOST_PLACINGS]


def _search(recent: Recent, missed: Command, least: int) -> list[Placing]:
    found: list[Placing] = []
    for back in range(least, recent.length + 1):
        if recent.work > (_ENOUGH_WORK if found else MOST_WORK):
            break
        if found and EACH_MOVE * back - _MOST_GAINED > min(each.doubt for each in found):
            break
        if back and recent.state(back).question:
            continue  # that question has its answer
        fits = [each for each in _meanings(recent, back, missed) if not each[1].played[0].entry.back]
        found += [Placing(doubt, back, fit, bool(recent.refused)) for doubt, fit in fits]
    return found


def _meanings(recent: Recent, back: int, missed: Command) -> Iterator[tuple[float, Fit]]:
    """A scan may also stand for the card's ability, or for playing it to another place."""

    def explains(fit: Fit) -> bool:
        return bool(recent.refused) or fit.other_detail

    if missed.verb == "scan" and (fit := recent.fit(back, [replace(missed, verb="activate")])):
        yield fit.doubt + _UNEXPLAINED * (not explains(fit)), fit
    if fit := recent.fit(back, [missed]):
        yield fit.doubt + _UNEXPLAINED * (not explains(fit)), fit
    if missed.verb != "scan" or (fit and explains(fit) and fit.doubt <= _OTHER_PLACE):
        return
    try:
        (played, *_), _ = recent.play_on(recent.state(back), recent.entries(0, [missed]))
    except (Refusal, ValueError):
        return
    for place in recent.other_places(
        Step(played.before, missed, played.outcome.events), played.outcome.state
    ):
        if fit := recent.fit(back, [parse(place.commands[0], recent.match.game)]):
            yield fit.doubt + _OTHER_PLACE + _UNEXPLAINED * (not explains(fit)), fit


def play_late(
    recent: Recent, back: int, inserted: Sequence[Command], luck: float
) -> tuple[list[Played], list[Line]]:
    """Gives the moves from the gap on, and the lines that must wait for the answer to a question."""
    if back > recent.length:
        raise Refusal(NOTHING_THERE, f"“late” can go back over {counted(recent.length, 'move')} now")
    try:
        played, left = recent.play_on(recent.state(back), recent.entries(back, inserted), luck)
    except Refusal as refusal:
        raise Refusal(refusal.rule, f"That doesn't fit the moves around it: {refusal.reason}") from refusal
    return played, [Late(0, each.command) for each in left]


def record(
    journal: Journal,
    at: Position,
    rows: Sequence[StoredMove],
    played: Sequence[Played],
    held: Sequence[Line],
    clock: int,
) -> Position:
    """In place of `rows`, the last moves. Each that is played again keeps its time and its gesture."""
    to = journal.position(at.match, at.number - len(rows)) if rows else at
    assert to
    for each in played:
        state, events, command = each.outcome
        row = rows[-each.entry.back] if each.entry.back else None
        last = each is played[-1]
        when = clock if last else row.clock if row else to.clock
        began = to.turn_began if state.turn == to.state.turn else when
        state = replace(state, held=list(map(str, held)) if last and state.question else [])
        to = Position(at.match, to.number + 1, state, when, began)
        joined = bool(row.joined) if row else each is not played[0]
        journal.append(
            Move(to.number, str(command), events, joined), to, row.time if row else int(time.time())
        )
    return to


def put_back(journal: Journal, match: Match, replaced: Replaced) -> Position:
    for row in replaced.rows:
        to = Position(match, row.number, row.state_in(match.game), row.clock, row.turn_began)
        journal.append(row.move(), to, row.time)
    position = journal.position(match, replaced.first + len(replaced.rows) - 1)
    assert position
    return position
