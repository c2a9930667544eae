"""Tries a command on what a seat can see, through all its questions, and scores where it leads."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar, cast

from ...games import play
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.state import AnyState, Question
from .choices import answers, dealers_answer
from .sight import Sight

StateT = TypeVar("StateT", bound=AnyState)

WIN = 1000.0
_MOST_TRIED = 40  # commands for one trial. After that each question gets its first answer.
_MOST_NUMBERS = 5
_DEEPEST = 20
_TWO_WAYS, _MANY_WAYS = (1 / 4, 3 / 4), (1 / 12, 3 / 12, 5 / 12, 7 / 12, 9 / 12, 11 / 12)


class Trial(NamedTuple, Generic[StateT]):
    score: float  # the mean, where there is chance
    state: StateT  # one of those that it may lead to
    line: tuple[tuple[Question | None, Command], ...]  # the command, and then this seat's answers


class Lookahead(ABC, Generic[StateT]):
    def __init__(self, sight: Sight) -> None:
        self.sight, self.seat, self.game, self.cards = sight, sight.seat, sight.game, sight.cards
        self._planned: tuple[tuple[Question | None, Command], ...] = ()
        self._tried = 0

    @abstractmethod
    def judge(self, state: StateT) -> float:
        """How far this seat is ahead in a match that isn't over, in points of Life or Belly."""

    @abstractmethod
    def moves(self, state: StateT) -> Iterator[Command]:
        """The best first, while no question is open."""

    def wishes(self) -> Iterator[Command]:
        state, planned, self._planned = cast(StateT, self.sight.state), self._planned, ()
        if not state.question:
            return self.moves(state)
        if planned and planned[0][0] == state.question:
            self._planned = planned[1:]
            return iter([planned[0][1]])
        return self.make(self.best(state, self._answers(state)))

    def score(self, state: StateT) -> float:
        if state.winner:
            return 0 if state.winner == "draw" else WIN if state.winner == self.seat else -WIN
        return self.judge(state)

    def make(self, trial: Trial[StateT] | None) -> Iterator[Command]:
        """Its answers are kept, so that they needn't be worked out again."""
        if trial:
            self._planned = trial.line[1:]
            yield trial.line[0][1]
            self._planned = ()

    def best(
        self, state: StateT, commands: Iterable[Command], above: float = -2 * WIN
    ) -> Trial[StateT] | None:
        best = None
        for command in commands:
            if (trial := self.trial(state, command)) and trial.score > above:
                best, above = trial, trial.score
        return best

    def trial(self, state: StateT, command: Command) -> Trial[StateT] | None:
        """None if it is refused."""
        self._tried = 0
        return self._follow(state, command, 0.5, 0)

    def _follow(self, state: StateT, command: Command, luck: float, depth: int) -> Trial[StateT] | None:
        self._tried += 1
        try:
            after = cast(StateT, play.apply(self.game, state, self.cards, command, luck).state)
        except Refusal:
            return None
        line, question = ((state.question, command),), after.question
        if not question or depth > _DEEPEST:
            return Trial(self.score(after), after, line)
        if rolled := dealers_answer(question):
            lucks = (0.5,) if question.notice else _TWO_WAYS if len(question.options) == 3 else _MANY_WAYS
            ways = [(rolled, luck) for luck in lucks]
        else:
            ways = [(answer, 0.5) for answer in self._answers(after)]
        found: list[Trial[StateT]] = []
        for answer, luck in ways:
            if found and self._tried > _MOST_TRIED:
                break
            if trial := self._follow(after, answer, luck, depth + 1):
                found.append(trial)
        if not found:
            return Trial(self.score(after), after, line)
        if rolled:
            return Trial(sum(each.score for each in found) / len(found), found[0].state, line)
        mine = question.seat == self.seat
        chosen = (max if mine else min)(found, key=lambda each: each.score)
        return Trial(chosen.score, chosen.state, line + chosen.line if mine else line)

    def _answers(self, state: StateT) -> list[Command]:
        """Of a long run of numbers, a few from the highest down to 0."""
        listed = answers(self.game, state, self.cards)
        if (state.question and state.question.options) or len(listed) <= _MOST_NUMBERS:
            return listed
        last = _MOST_NUMBERS - 1
        return [listed[(len(listed) - 1) * part // last] for part in range(last, -1, -1)]
