"""State and command in, new state and events out; and which commands would be accepted."""

from typing import NamedTuple

from msgspec.structs import replace

from .engine import agenda, questions
from .engine.cards import Cards
from .engine.commands import Command
from .engine.corrections import AnyReferee
from .engine.events import Event
from .engine.moves import UNDECIDED
from .engine.refusal import NO_SUCH_CARD, OVER, Refusal
from .engine.rules import AnyRules
from .engine.seats import Seat
from .engine.state import AnyState as AnyState


class Outcome(NamedTuple):
    state: AnyState
    events: list[Event]
    command: Command  # as it is recorded: any chance in it has become its result


def apply(game: AnyRules, state: AnyState, cards: Cards, command: Command, luck: float = 0) -> Outcome:
    """Play one command on a copy of `state`, or raise a Refusal. `luck` is a random number from 0 to 1."""
    _check_names(state, cards, command)
    referee = game.referee(game.board(agenda.copied(state), cards), forced=command.forced, luck=luck)
    try:
        _perform(game, referee, command)
    except Refusal as refusal:
        if not command.forced or refusal.rule.startswith("G"):
            raise
        # The table insists on something that has no meaning for us. It goes on record, and nothing moves.
        referee = game.referee(game.board(state, cards))
        referee.log.insist(refusal.rule, refusal.reason)
        referee.log.say(
            "by hand", "Nothing has moved; correct the numbers by hand.", "Correct the numbers by hand"
        )
    if referee.rolled and state.question and not command.word:
        command = Command("choose", state.question.seat, referee.rolled, forced=command.forced)
    elif referee.rolled:
        command = replace(command, word=referee.rolled.name)
    return Outcome(referee.state, referee.log.events, command)


def refusal_of(game: AnyRules, state: AnyState, cards: Cards, command: Command) -> Refusal | None:
    """What `apply` would raise. The move is played out only where its objections can't tell."""
    move = game.move_for.get(command.verb)
    try:
        _check_names(state, cards, command)
        if move and not (state.question or command.forced or command.targets):
            objection = next(move.objections(game.board(state, cards), command), None)
            if objection is not UNDECIDED:
                return objection and objection.refusal()
        apply(game, state, cards, command)
    except Refusal as refusal:
        return refusal
    return None


def legal_moves(game: AnyRules, state: AnyState, cards: Cards, seat: Seat) -> list[Command]:
    """Each thing that this seat may do, in one spelling. Corrections are always open, and aren't listed."""
    board = game.board(state, cards)
    if state.winner:
        return []
    if state.question:
        return list(game.move_for["choose"].candidates(board, seat))
    legal = []
    for move in game.moves:
        for command in move.candidates(board, seat):
            objection = next(move.objections(board, command), None)
            if objection is None or (objection is UNDECIDED and not refusal_of(game, state, cards, command)):
                legal.append(command)
    return legal


def _check_names(state: AnyState, cards: Cards, command: Command) -> None:
    if state.winner:
        raise Refusal(OVER, "The match is over; undo, or start a new one")
    for ref in (*command.targets, command.card):
        if ref and not ref.unscanned and command.verb != "choose":
            cards.find(ref.name)
        elif ref and ref.unscanned and state.dealt:
            raise Refusal(NO_SUCH_CARD, "In a match that was dealt, every card has a name")


def _perform(game: AnyRules, referee: AnyReferee, command: Command) -> None:
    state = referee.state
    question, state.question = state.question, None
    referee.resumed = question is not None
    if game.is_correction(command):
        # It goes ahead of a question, which is then asked afresh.
        agenda.run(game, referee, correction=command)
        return
    if not question:
        state.agenda.append(command)
    elif question.passed_by(command):
        referee.answer = question.on_offer
        state.agenda.append(command)
    elif narrower := questions.narrowed(referee.board, question, command):
        state.question = narrower
        return
    else:
        referee.answer = questions.answer_in(referee.board, question, command)
    agenda.run(game, referee, at_rest=question is None)
