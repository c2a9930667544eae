"""Asks two players for their commands in turn, and rolls for them."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from random import Random
from typing import NamedTuple

from ...games import play
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.seats import Seat
from ...games.engine.state import AnyState
from ...games.engine.stepping import NEXT
from .choices import choices, dealers_answer, deciding
from .sight import Player, Sight

# Cards may allow a profitable move without end. After so many commands in a turn, the players move on.
LONGEST_TURN = 150


class Seated(NamedTuple):
    sight: Sight
    player: Player
    dice: Random  # a seat's nth roll is the same, however the play before it has changed


def seated(sight: Sight, bot: Callable[[Sight], Player], dice: Random) -> Seated:
    return Seated(sight, bot(sight), dice)


def play_on(
    state: AnyState, seats: Mapping[Seat, Seated], chance: Random
) -> Iterator[tuple[play.Outcome, float]]:
    """Each outcome with the luck that went into it, until the match is over or nobody has a legal move."""
    turn = commands = 0
    while not state.winner:
        turn, commands = state.turn, commands + 1 if state.turn == turn else 0
        sight, player, dice = seats[deciding(state)]
        if answer := state.question and dealers_answer(state.question):
            wishes, luck = iter([answer]), dice.random()
        else:
            sight.look(state)
            wishes, luck = (
                chain([NEXT] * (commands > LONGEST_TURN), player(), _legal(sight, state)),
                chance.random(),
            )
        for command in wishes:
            try:
                outcome = play.apply(sight.game, state, sight.cards, command, luck)
            except Refusal:
                continue
            break
        else:
            return
        state = outcome.state
        yield outcome, luck


def _legal(sight: Sight, state: AnyState) -> Iterator[Command]:
    """For when the rules refuse all that a player wants, as when a Soldier must attack."""
    yield from choices(sight.game, state, sight.cards)
