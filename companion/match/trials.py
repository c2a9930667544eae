"""Where commands would lead, without making them, such as an attack's outcomes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from ..games import play
from ..games.display.views import Action
from ..games.engine.commands import Command
from ..games.engine.events import Event
from ..games.engine.refusal import Refusal
from ..storage.journal import Position
from .notation import NEXT, parse


class Trial(NamedTuple):
    state: play.AnyState
    events: list[Event]


class Answer(Struct, frozen=True):
    action: Action
    outcome: str


def trial(at: Position, commands: Iterable[Command]) -> Trial | None:
    """None if they would be refused. It goes past a notice, and stops at any other question."""
    game, state, events = at.match.game, at.state, []
    try:
        for command in commands:
            state, told, _ = play.apply(game, state, at.match.cards, command)
            events += told
            if state.question and state.question.notice:
                state, told, _ = play.apply(game, state, at.match.cards, NEXT)
                events += told
            if state.question or state.winner:
                break
    except Refusal:
        return None
    return Trial(state, events)


def answers(at: Position) -> list[Answer]:
    """What the open attack would do unanswered, and with each answer that is allowed."""
    game, found = at.match.game, []
    if not at.state.attack or at.state.question:
        return []
    for action in [Action("No answer", ("next",)), *game.answers(game.board(at.state, at.match.cards))]:
        if result := trial(at, (parse(line, game) for line in action.commands)):
            # The answer itself would only repeat the label.
            told = [event.text for event in result.events if game.event_roles.get(event.kind) != "answer"]
            asked = [f"Then: {result.state.question.text}"] if result.state.question else []
            found.append(Answer(action, " ".join([*told, *asked])))
    return found
