"""Works through a state's agenda, until a question suspends it or nothing is left."""

from functools import cache
from typing import Any

import msgspec

from .commands import Command
from .moves import Move
from .referee import Asking, MatchOver, Referee
from .refusal import Refusal
from .rules import AnyRules
from .state import NOBODY, AnyState

_encode = msgspec.msgpack.Encoder().encode


def copied(state: AnyState) -> AnyState:
    return _decoder(type(state)).decode(_encode(state))


@cache
def _decoder(state_type: type[AnyState]) -> "msgspec.msgpack.Decoder[AnyState]":
    return msgspec.msgpack.Decoder(state_type)


def run(
    rules: AnyRules, referee: Referee[Any], *, correction: Command | None = None, at_rest: bool = False
) -> None:
    """Triggered abilities go before the next task. A state `at_rest` is as a finished command left it."""
    try:
        if correction:
            rules.correction_for[correction.verb](referee, correction)
        if not at_rest:
            referee.resolve_abilities()
        while referee.state.agenda:
            referee.state.chain = 0
            _next_task(rules, referee)
            referee.resolve_abilities()
    except Asking as asking:
        referee.state.question = asking.question
        return
    except MatchOver:
        referee.drop_abilities()
        referee.state.agenda = []
    state = referee.state
    state.chain, state.named, state.named_for = 0, [], NOBODY
    if state.departed:
        sources = [each.source for each in state.lasting if each.source]
        needed = {uid for source in sources for uid in (source.this, source.opposed, *source.it)}
        needed |= {each.uid for each in state.happened}
        state.departed = [piece for piece in state.departed if piece.uid in needed]


def _next_task(rules: AnyRules, referee: Referee[Any]) -> None:
    task, events = referee.state.agenda.pop(0), referee.log.events
    referee.forced, told = task.forced, len(events)
    before = copied(referee.state) if referee.resumed and referee.answer is None else None
    try:
        if move := rules.move_for.get(task.verb):
            _make(move, referee, task)
        else:
            rules.chores[task.verb](referee, task)
    except Asking:
        referee.state.agenda.insert(0, task)
        # It runs again with the answer, and is overruled then.
        events[told:] = [event for event in events[told:] if event.kind != "forced"]
        raise
    except Refusal as refusal:
        if before is None:
            raise
        # This is the tail of an earlier command. Refusing the answer for it would leave no way on.
        before.agenda.clear()
        referee.state = referee.board.state = before
        referee.drop_abilities()
        del events[told:]
        referee.log.say("dropped", f"The rest is dropped: {refusal}.", str(refusal))


def _make(move: Move[Any], referee: Referee[Any], command: Command) -> None:
    if not referee.forced:
        referee.enforce(move.objections(referee.board, command))
        move.perform(referee, command)
        return
    objections = list(move.objections(referee.board, command))
    referee.enforce(each for each in objections if not each.afterwards)
    move.perform(referee, command)
    referee.enforce(each for each in objections if each.afterwards)
