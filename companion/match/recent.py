"""The latest moves of a match, and how well they would go with something put in among them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..games import play
from ..games.display.views import Action
from ..games.engine.commands import Command
from ..games.engine.events import Event, Role
from ..games.engine.questions import answer_in
from ..games.engine.refusal import Refusal
from ..games.game import AnyGame
from ..games.play import AnyState, Outcome
from ..storage.journal import Match, Move

# In the doubt of games/slips.py:
EACH_MOVE = 0.15  # that a slip went unnoticed for one more move
_WRONG_MOVE = 2.0  # that nobody saw a scan or press being taken for another kind of move
_WRONG_DETAIL = 0.5  # or its zone, its Fury or its damage being wrong
_LEFT_OPEN = 1.5  # that an attack was left for the next move to settle; twice that if they use NEXT

MOST_WORK = 600
_MOST_GUESSES = 12  # at answers that nobody has given yet, in one trial
CHOSEN: tuple[Role, ...] = ("payment", "play", "attack", "answer")


class Step(NamedTuple):
    before: AnyState
    command: Command
    events: list[Event]


class Entry(NamedTuple):
    """A command to try."""

    command: Command
    back: int = 0  # how far back it was recorded; 0 if it is new


class Played(NamedTuple):
    entry: Entry
    before: AnyState
    outcome: Outcome


class Fit(NamedTuple):
    doubt: float
    played: list[Played]
    other_move: bool  # the last move is now another kind of move
    other_detail: bool  # or at least it reads differently

    @property
    def state(self) -> AnyState:
        return self.played[-1].outcome.state


def _moves(events: Sequence[Event], game: AnyGame) -> list[object]:
    return [
        (event.kind, event.seat)
        for event in events
        if event.kind in ("hit", "turn") or game.event_roles.get(event.kind) in CHOSEN
    ]


def _details(events: Sequence[Event], game: AnyGame) -> list[object]:
    """Without running totals, which any earlier damage would change."""
    return [
        (each.kind, each.card, each.amount, each.what) for each in events if each.kind in game.event_roles
    ]


def _leaves_open(step: Step, game: AnyGame) -> bool:
    kinds = {event.kind for event in step.events}
    answered = "answer" in map(game.event_roles.get, kinds)
    return step.command.verb in ("scan", "end") and "hit" in kinds and not answered


def waits_for_answer(state: AnyState, command: Command, game: AnyGame) -> bool:
    return bool(state.question and not state.question.passed_by(command) and not game.is_correction(command))


def _playable(command: Command | None, match: Match) -> bool:
    if command is None or command.verb not in match.game.forms:
        return False
    return command.verb == "choose" or command.ref.unscanned or bool(match.cards.get(command.ref.name))


class Recent:
    """Each move comes with its command and the state after it. `refused` is what the table tried next."""

    def __init__(
        self,
        match: Match,
        moves: Sequence[Move],
        commands: Sequence[Command | None],
        states: Sequence[AnyState],
        refused: Sequence[Command] = (),
    ) -> None:
        self.match, self.refused = match, refused
        self.work = 0  # moves that have been tried, so that a search can stop in time
        self._moves, self._commands, self._states = moves, commands, states

    def without_refused(self) -> "Recent":
        return Recent(self.match, self._moves, self._commands, self._states)

    @cached_property
    def length(self) -> int:
        return sum(1 for _ in self.steps)

    def state(self, back: int) -> AnyState:
        return self._states[-1 - back]

    def step(self, back: int) -> Step:
        """1 is the last move."""
        command = self._commands[-back]
        assert command
        return Step(self.state(back), command, self._moves[-back].events)

    @property
    def steps(self) -> Iterator[Step]:
        """The last first."""
        # The first move only says where the second began, and nothing goes back past one that damage took.
        for back in range(1, len(self._moves)):
            if not _playable(self._commands[-back], self.match):
                return
            yield self.step(back)

    @cached_property
    def told(self) -> list[Event]:
        return [event for move in self._moves for event in move.events]

    def other_places(self, step: Step, after: AnyState) -> list[Action]:
        game, cards = self.match.game, self.match.cards
        referees = game.board(step.before, cards), game.board(after, cards)
        return game.other_places(*referees, step.command, step.events)

    def entries(self, back: int, inserted: Sequence[Command]) -> list[Entry]:
        """What there is to play from the gap on. Every answer is written as `choose`."""
        game, entries = self.match.game, [Entry(command) for command in inserted]
        for at in range(back, 0, -1):
            before, command, events = self.step(at)
            # What was taken for the answer, for want of the real one, is a move of its own.
            replaced = at == back and inserted[-1].verb == "choose"
            if before.question and waits_for_answer(before, command, game) and not replaced:
                if command.verb == "scan" and not events and self.state(at - 1).question:
                    continue  # it only narrowed the question
                answer = answer_in(game.board(before, self.match.cards), before.question, command)
                command = Command("choose", before.question.seat, answer)
            entries.append(Entry(command, at))
        return entries

    def play_on(
        self, state: AnyState, entries: Sequence[Entry], luck: float = 0
    ) -> tuple[list[Played], Sequence[Entry]]:
        """Gives what was played, and what is left if a question came up that the next entry doesn't answer.

        An answer that no longer has its question, or no longer fits it, is passed over.
        """
        match, played = self.match, list[Played]()
        for number, entry in enumerate(entries):
            answers = entry.command.verb == "choose"
            if not answers and waits_for_answer(state, entry.command, match.game):
                return played, entries[number:]
            self.work += 1
            try:
                outcome = play.apply(match.game, state, match.cards, entry.command, luck)
            except Refusal:
                if answers and not state.winner:
                    continue
                raise
            played.append(Played(entry, state, outcome))
            state = outcome.state
        return played, []

    def fit(self, back: int, inserted: Sequence[Command]) -> Fit | None:
        """None unless every later move is still allowed, and what was refused now is."""
        entries = [*self.entries(back, inserted), *map(Entry, self.refused)]
        if not (played := self._guessing(self.state(back), entries, iter(range(_MOST_GUESSES)))):
            return None
        doubt = EACH_MOVE * back - sum(self._oddness(self.step(at)) for at in range(1, back + 1))
        other_move = other_detail = overlooked = False
        for entry, before, (after, events, command) in played:
            doubt += self._oddness(Step(before, command, events))
            if not entry.back:
                continue
            was, game = self.step(entry.back).events, self.match.game
            moved = _moves(events, game) != _moves(was, game)
            detail = moved or _details(events, game) != _details(was, game)
            detail |= after.question != self.state(entry.back - 1).question
            if entry.back == 1 and not self.refused:
                other_move, other_detail = moved, detail
            else:
                # A table that overlooked one isn't looking, so it overlooks the next for nothing.
                overlooked |= moved
                doubt += _WRONG_DETAIL * (detail and not overlooked)
        return Fit(doubt + _WRONG_MOVE * overlooked, played, other_move, other_detail)

    def _guessing(
        self, state: AnyState, entries: Sequence[Entry], guesses: Iterator[int]
    ) -> list[Played] | None:
        """The table will be asked each new question, so any answer that lets the rest through will do."""
        try:
            played, left = self.play_on(state, entries)
        except Refusal:
            return None
        state = played[-1].outcome.state if played else state
        if not left or not (asked := state.question):
            return played
        answers = [each.answer for each in asked.options] or [asked.on_offer]
        for answer, _ in zip(answers, guesses, strict=False):
            if rest := self._guessing(state, [Entry(Command("choose", asked.seat, answer)), *left], guesses):
                return played + rest
        return None

    def _oddness(self, step: Step) -> float:
        game = self.match.game
        doubt = game.oddness(game.board(step.before, self.match.cards), step.command, step.events)
        return doubt + self._doubt_of_leaving * _leaves_open(step, game)

    @cached_property
    def _doubt_of_leaving(self) -> float:
        """By this table's habit. The last move may be the misread one, so it says nothing of that."""
        steps = list(self.steps)[not self.refused :]
        taken = sum(step.command.verb == "next" and bool(step.before.attack) for step in steps)
        left = sum(_leaves_open(step, self.match.game) for step in steps)
        return _LEFT_OPEN * (1 + (taken > left) - (taken < left))
