"""The second opinion: it plays each move out against guesses at the hidden cards, and takes the best."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from statistics import fmean, stdev

from ...games import play
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.seats import SEATS
from ...games.engine.state import AnyState
from .choices import choices
from .playing import Seated, play_on
from .quick import quick_bot
from .sight import Player, Sight

_MOST_RIVALS = 5  # moves that are compared with the default bot's
_GUESSES = (2, 4, 8)  # after each of these, a move that has done no better is dropped
_TURNS_AHEAD = 2
_MOST_COMMANDS = 80  # of one playout
_WON = 20.0  # in points of Life or Belly
_WORTH_CHANGING = 0.1


class Searcher:
    """It keeps to the default bot's move unless another does better by more than its standard error."""

    def __init__(self, sight: Sight) -> None:
        self.sight, self._quick = sight, quick_bot(sight)

    def wishes(self) -> Iterator[Command]:
        sight = self.sight
        legal, usual = choices(sight.game, sight.state, sight.cards), self._quick.wishes()
        if len(legal) < 2:
            return chain(legal, usual)
        accepted = (each for each in usual if not play.refusal_of(sight.game, sight.state, sight.cards, each))
        first = next(accepted, legal[0])
        if (best := self._best(first, self._rivals(first, legal))) != first:
            self._quick = quick_bot(sight)  # its plan for the turn no longer holds
        return chain([best, first], usual)

    def _rivals(self, first: Command, legal: list[Command]) -> list[Command]:
        """Of moves that differ only in a zone or an amount, the last stands for all."""

        def kind(command: Command) -> object:
            card = command.card if command.verb in ("choose", "attack", "counter") else command.ref.name
            return command.verb, card, command.targets, *command.options.values()

        kinds = {kind(each): each for each in legal}
        kinds.pop(kind(first), None)
        if len(kinds) <= _MOST_RIVALS:
            return list(kinds.values())
        trials = filter(None, (self._quick.trial(self.sight.state, each, 1) for each in kinds.values()))
        return [trial.line[0][1] for trial in sorted(trials, key=lambda each: -each.score)[:_MOST_RIVALS]]

    def _best(self, first: Command, rivals: list[Command]) -> Command:
        """Every move meets the same guesses and the same rolls, so that only the moves differ."""
        gains: dict[int, list[float]] = {number: [] for number in range(len(rivals))}
        for count in range(1, _GUESSES[-1] + 1):
            if not gains:
                return first
            guess, seed = self.sight.guess(), self.sight.random.random()
            usual = self._play_out(guess, first, seed)
            for number, found in gains.items():
                found.append(self._play_out(guess, rivals[number], seed) - usual)
            if count in _GUESSES:
                gains = {number: found for number, found in gains.items() if fmean(found) > _WORTH_CHANGING}
        sure = {number: fmean(found) - stdev(found) / len(found) ** 0.5 for number, found in gains.items()}
        best = max(sure, key=sure.__getitem__, default=None)
        return first if best is None or sure[best] <= 0 else rivals[best]

    def _play_out(self, guess: AnyState, command: Command, seed: float) -> float:
        """The default bot plays on for both seats, and neither sees the other's guessed hand."""
        own, random = self.sight, Random(seed)
        try:
            state = play.apply(own.game, guess, own.cards, command, random.random()).state
        except Refusal:
            return -_WON
        sights = {seat: Sight(own.game, own.cards, seat, own.listed, random) for seat in SEATS}
        bots = {seat: quick_bot(sight) for seat, sight in sights.items()}
        seats = {seat: Seated(sights[seat], bots[seat].wishes, Random(random.random())) for seat in SEATS}
        for outcome, _ in islice(play_on(state, seats, random), _MOST_COMMANDS):
            state = outcome.state
            if state.turn >= guess.turn + _TURNS_AHEAD and not state.question:
                break
        sights[own.seat].look(state)
        return max(-_WON, min(bots[own.seat].score(sights[own.seat].state), _WON))


def searching(sight: Sight) -> Player:
    return Searcher(sight).wishes
