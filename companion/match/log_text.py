"""Tells a run of moves the way the players saw it, a gesture at a time."""

from collections.abc import Iterable, Sequence

from ..games.engine.commands import Command
from ..games.engine.events import Event, correction
from ..games.engine.text import one_line
from ..games.game import AnyGame
from ..games.play import AnyState
from ..storage.journal import Move
from .notation import END, NEXT


def gestures(moves: Iterable[Move], state: AnyState) -> list[list[Event]]:
    """The events of each gesture, with a burst of presses added up into one correction."""
    told: list[list[Event]] = []
    for move in moves:
        if not move.joined or not told:
            told.append([])
        for event in move.events:
            last = told[-1][-1] if told[-1] else None
            if last and event.seat and _same_number(last, event):
                name = state[event.seat].name
                told[-1][-1] = correction(
                    event.seat, name, event.what, last.amount + event.amount, event.total
                )
            else:
                told[-1].append(event)
    return told


def _same_number(one: Event, other: Event) -> bool:
    return one.kind == other.kind == "corrected" and (one.seat, one.what) == (other.seat, other.what)


def sentence(events: Iterable[Event]) -> str:
    return one_line(" ".join(event.text for event in events))


def briefs(events: Sequence[Event], game: AnyGame) -> list[str]:
    """With little room, a clash is told by its outcome, and a move comes before its being forced."""
    role = game.event_roles.get
    fought = any(role(event.kind) == "fight" for event in events)
    told = [
        event for event in events if event.kind != "forced" and not (fought and role(event.kind) == "attack")
    ]
    forced = [event for event in events if event.kind == "forced"]
    return [event.brief for event in [*told, *forced[:1]] if event.brief]


def gist(moves: list[Move], last: Command | None, state: AnyState, game: AnyGame) -> str:
    """A few words on what undo or redo moved. `last` is the last move's command."""
    told = gestures(moves, state)
    if len(told) > 1:
        return f"{len(moves)} moves"
    if last in (END, NEXT):
        return str(last).upper()
    said = [event for event in told[0] if event.kind not in ("forced", "drew")]
    return next(iter(briefs(said, game)), state.question.text if state.question else moves[-1].command)
