"""Tries a command on what a seat can see, through all its questions, and scores where it leads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar, cast

from ...games import play
from ...games.abilities.runtime.targets import NO
from ...games.abilities.tree import Act, Grant, Selector
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.state import AnyState, Question
from ...games.engine.stepping import NEXT
from .appraisal import Appraisal
from .choices import answers, dealers_answer
from .sight import Sight

StateT = TypeVar("StateT", bound=AnyState)
Line = tuple[tuple[Question | None, Command], ...]  # a command, and then this seat's answers

WIN = 1000.0
_MOST_TRIED = 40  # commands for one trial. After that each question gets its first answer.
_MOST_NUMBERS = 5
WIDTH = 2  # cards that are tried for one choice
_DEEPEST = 20
_TWO_WAYS, _MANY_WAYS = (1 / 4, 3 / 4), (1 / 12, 3 / 12, 5 / 12, 7 / 12, 9 / 12, 11 / 12)


class Trial(NamedTuple, Generic[StateT]):
    score: float  # the mean, where there is chance
    state: StateT  # one of those that it may lead to
    line: Line


class Lookahead(ABC, Generic[StateT]):
    texts: Appraisal

    def __init__(self, sight: Sight) -> None:
        self.sight, self.seat, self.game, self.cards = sight, sight.seat, sight.game, sight.cards
        self._planned: Line = ()

    @abstractmethod
    def judge(self, state: StateT) -> float:
        """How far this seat is ahead in a match that isn't over, in points of Life or Belly."""

    @abstractmethod
    def piece_worth(self, state: StateT, piece: Any) -> float:
        """Above 0. It and `card_worth` only say which targets to try."""

    @abstractmethod
    def card_worth(self, state: StateT, card: str) -> float:
        """In a hand."""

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
        listed = self.answers(state, WIDTH)
        return iter(listed) if len(listed) == 1 else self.make(self.best(state, listed))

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
        self, state: StateT, commands: Iterable[Command], above: float = -2 * WIN, width: int = WIDTH
    ) -> Trial[StateT] | None:
        best = None
        for command in commands:
            if (trial := self.trial(state, command, width)) and trial.score > above:
                best, above = trial, trial.score
        return best

    def trial(
        self,
        state: StateT,
        command: Command,
        width: int = WIDTH,
        *,
        judge: Callable[[StateT], float] | None = None,
        settle: bool = False,
    ) -> Trial[StateT] | None:
        """None if it is refused. With `settle`, an attack that it opens goes unanswered."""
        tried = 0

        def ending(after: StateT, line: Line) -> Trial[StateT]:
            return Trial(judge(after) if judge and not after.winner else self.score(after), after, line)

        def follow(state: StateT, command: Command, luck: float, depth: int) -> Trial[StateT] | None:
            nonlocal tried
            tried += 1
            try:
                after = cast(StateT, play.apply(self.game, state, self.cards, command, luck).state)
            except Refusal:
                return None
            line, question = ((state.question, command),), after.question
            if depth > _DEEPEST or not (question or (settle and after.attack)):
                return ending(after, line)
            if not question:
                landed = follow(after, NEXT, 0.5, depth + 1)
                return landed._replace(line=line) if landed else ending(after, line)
            if rolled := dealers_answer(question):
                lucks = (0.5,) if question.notice else _TWO_WAYS if len(question.options) == 3 else _MANY_WAYS
                ways = [(rolled, luck) for luck in lucks]
            else:
                ways = [(answer, 0.5) for answer in self.answers(after, width)]
            found: list[Trial[StateT]] = []
            for answer, each in ways:
                if not (found and tried > _MOST_TRIED) and (trial := follow(after, answer, each, depth + 1)):
                    found.append(trial)
            if not found:
                return ending(after, line)
            if rolled:
                return Trial(sum(each.score for each in found) / len(found), found[0].state, line)
            mine = question.seat == self.seat
            chosen = (max if mine else min)(found, key=lambda each: each.score)
            return Trial(chosen.score, chosen.state, line + chosen.line if mine else line)

        return follow(state, command, 0.5, 0)

    def answers(self, state: StateT, width: int) -> list[Command]:
        """Those worth trying, the likeliest first."""
        listed, question = answers(self.game, state, self.cards), state.question
        assert question
        if not question.options:
            last = min(len(listed), _MOST_NUMBERS) - 1
            return [listed[(len(listed) - 1) * part // max(1, last)] for part in range(last, -1, -1)]
        if question.no_card or len(listed) <= width:
            return listed
        board, pending = self.game.board(state, self.cards), state.effects and state.effects[0]
        step = (
            self.cards.abilities(pending.card).programs[pending.line][pending.step].step if pending else None
        )
        effect, merits = self.texts.effect_on(step), {}
        target = getattr(step, "target", None)
        for number, ref in enumerate(each.ref for each in listed):
            if ref.zone is not None:
                piece = board.copies(ref, state.pieces)[0]
                idle = isinstance(step, Act) and board.already(step.verb, piece)
                worth, own = 0 if idle else self.piece_worth(state, piece), piece.owner == question.seat
            elif ref != NO and self.cards.get(ref.name):
                theirs = isinstance(target, Selector) and target.side == "enemy"
                worth = 1 + self.card_worth(state, ref.name)
                own = not pending or not target or theirs != (pending.seat == question.seat)
            else:
                continue
            merits[number] = worth * (1 if own == (effect >= 0) else -1)
        ranked = sorted(merits, key=lambda number: -merits[number])
        if isinstance(step, Grant) and not step.until:
            width = (width + 1) // 2  # the turn's fights have little bearing on a change for good
        if not effect:
            tried = ranked[:width] + ranked[width:][-width:]
        else:
            tried = ranked[: width if ranked and merits[ranked[0]] > 0 else (width + 1) // 2]
        return [
            listed[number]
            for number in (*tried, *(each for each in range(len(listed)) if each not in merits))
        ]
