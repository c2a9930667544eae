"""Puts a move together with the steps that lead to it, and has the rules try them all before any is made."""

from collections.abc import Callable
from typing import NamedTuple

from ...games import play
from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.stepping import NEXT
from ...storage.journal import Position

_LONGEST = 40  # steps and answers


class Plan(NamedTuple):
    commands: list[Command]  # as far as a question, the end of the match or the refusal
    whole: bool  # the move itself is among them
    refusal: Refusal | None = None


def plan(at: Position, move: Command, step: Callable[[AnyAbilityBoard], Command | None]) -> Plan:
    game, cards, state = at.match.game, at.match.cards, at.state
    commands: list[Command] = []
    before_question = None
    for _ in range(_LONGEST):
        # Beyond a question, the answer on offer stands in for the one that the table will give.
        guessing = bool(state.question and commands)
        command = NEXT if guessing else step(game.board(state, cards)) or move
        commands.append(command)
        try:
            state = play.apply(game, state, cards, command).state
        except Refusal as refusal:
            if guessing:
                break
            return Plan(before_question or commands, False, refusal)
        if command is move or state.winner:
            return Plan(before_question or commands, before_question is None)
        if state.question and before_question is None:
            before_question = list(commands)
    return Plan(before_question or [], False)
