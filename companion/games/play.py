"""State and command in, new state and events out."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from .abilities.runtime.resolve import resolve_step
from .abilities.runtime.standing import refresh
from .abilities.runtime.triggers import line_up
from .engine import copies
from .engine.cards import Catalog
from .engine.commands import Command, Ref
from .engine.events import Event
from .engine.referee import Asking, MatchOver, Referee
from .engine.refusal import OVER, UNANSWERED, Refusal
from .engine.state import NOBODY, Question, State
from .game import AnyGame

AnyState = State[Any]


class Outcome(NamedTuple):
    state: AnyState
    events: list[Event]
    command: Command  # as it is recorded: any chance in it has become its result


def apply(game: AnyGame, state: AnyState, cards: Catalog, command: Command, luck: float = 0) -> Outcome:
    """Play one command on a copy of `state`, or raise a Refusal. `luck` is a random number from 0 to 1."""
    if state.winner:
        raise Refusal(OVER, "The match is over; undo, or start a new one")
    for ref in [*command.targets, command.ref]:
        if not ref.unscanned and command.verb != "choose":
            cards.find(ref.name)

    referee = game.referee(_copy(state), cards, forced=command.forced, luck=luck)
    try:
        _perform(game, referee, command)
    except Refusal as refusal:
        if not command.forced or refusal.rule.startswith("G"):
            raise
        # The table insists on something that has no meaning for us. It goes on record, and nothing moves.
        referee = game.referee(state, cards)
        referee.overrule(refusal.rule, refusal.reason)
        referee.say(
            "by hand", "Nothing has moved; correct the numbers by hand.", "Correct the numbers by hand"
        )
    if referee.rolled:
        result = {"card": Ref(referee.rolled)} if command.verb == "choose" else {"word": referee.rolled}
        command = replace(command, **result)
    return Outcome(referee.state, referee.events, command)


def _perform(game: AnyGame, referee: Referee[Any], command: Command) -> None:
    state = referee.state
    question, state.question = state.question, None
    referee.resumed = question is not None
    if game.is_correction(command):
        # It goes ahead of a question, which is then asked afresh.
        run(game, referee, first=command)
    elif question and (narrower := _narrowed(referee, question, command)):
        state.question = narrower
    elif question:
        referee.answer = answer_in(referee, question, command)
        run(game, referee)
    else:
        state.agenda.append(command)
        run(game, referee)


def _narrowed(referee: Referee[Any], question: Question, scan: Command) -> Question | None:
    """A scanned target that could be one of several unlike copies."""
    if scan.verb != "scan" or not copies.asks(scan) or not referee.state.effects or scan.ref.unscanned:
        return None
    offered = [each.answer for each in question.options]
    fitting = referee.copies(
        scan.ref, [piece for piece in referee.state.pieces if referee.ref(piece) in offered]
    )
    # The chooser shows either side's card to their own reader. The other seat's reader means that seat's.
    if scan.by != question.seat:
        fitting = [piece for piece in fitting if piece.owner == scan.by] or fitting
    if not copies.unlike(referee, fitting):
        return None
    return replace(copies.question(referee, scan, fitting), seat=question.seat)


def answer_in(referee: Referee[Any], question: Question, command: Command) -> Ref:
    asked = referee.state.agenda[0] if referee.state.agenda and not referee.state.effects else None
    if command.verb == "next":
        return question.on_offer
    if command.verb == "scan" and not asked and not command.ref.unscanned:
        # A target may be shown to either reader. Of like copies, the one on that side is meant.
        card = referee.cards.find(command.ref.name)
        mine = [each.answer for each in question.options if each.answer.owner == command.seat]
        return (
            replace(command.ref, owner=command.seat) if card.id in (ref.name for ref in mine) else command.ref
        )
    if command.seat == question.seat:
        if command.verb == "choose":
            return command.ref
        if asked and command.verb == asked.verb and command.word:
            return Ref(command.word)
    raise Refusal(UNANSWERED, f"{referee.who(question.seat)} must answer first: {question.text}")


def run(game: AnyGame, referee: Referee[Any], *, first: Command | None = None) -> None:
    """Work through the triggers, then the agenda, until a question is asked or nothing is left."""
    state = referee.state
    try:
        if first:
            game.handlers[first.verb](referee, first)
        while True:
            state = referee.state
            line_up(referee)
            refresh(referee)
            if state.effects:
                resolve_step(referee)
            elif state.agenda:
                state.chain = 0
                _next_task(game, referee)
            else:
                break
    except Asking as asking:
        state.question = asking.question
        return
    except MatchOver:
        refresh(referee)
        state.effects, state.agenda = [], []
    state.departed, state.chain, state.named, state.named_for = [], 0, [], NOBODY


def _next_task(game: AnyGame, referee: Referee[Any]) -> None:
    task = referee.state.agenda.pop(0)
    referee.forced = task.forced
    droppable = referee.resumed and referee.answer is None
    before = (_copy(referee.state), len(referee.events)) if droppable else None
    try:
        game.handlers[task.verb](referee, task)
    except Asking:
        referee.state.agenda.insert(0, task)
        raise
    except Refusal as refusal:
        if before is None:
            raise
        # This is the tail of an earlier command. Refusing the answer for it would leave no way on.
        referee.state = before[0]
        referee.state.agenda.clear()
        referee.triggered.clear()
        del referee.events[before[1] :]
        referee.say("dropped", f"The rest is dropped: {refusal}.", str(refusal))


def _copy(state: AnyState) -> AnyState:
    return msgspec.json.decode(msgspec.json.encode(state), type=type(state))
