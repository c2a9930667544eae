"""The referee of one command: it changes a working copy of the state, and keeps the log."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, Literal, NoReturn

from msgspec.structs import replace

from .board import Board
from .commands import Command, Ref
from .moves import UNDECIDED, Objection
from .narration import Log
from .numbers import clamp
from .seats import Seat, other
from .state import PieceT, Question


class MatchOver(Exception):
    """Drops whatever the command had left to do."""


class Asking(Exception):
    """Suspends the current task, which runs again from its start once the table has answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Referee(ABC, Generic[PieceT]):
    def __init__(self, board: Board[PieceT], *, forced: bool = False, luck: float = 0) -> None:
        self.board = board
        self.state = board.state
        self.log = Log()
        self.forced = forced
        self.luck = luck  # from 0 to 1: the only chance that the rules get
        self.rolled: Ref | None = None  # what chance gave, as the command is then recorded
        self.resumed = False  # finishing a command that was accepted earlier, so too late to refuse
        self.answer: Ref | None = None

    def enforce(self, objections: Iterable[Objection]) -> None:
        """Refuse at the first, unless the table insists."""
        for objection in objections:
            if objection is UNDECIDED:
                continue
            if objection.final or not self.forced:
                raise objection.refusal()
            self.log.insist(objection.rule, objection.reason, unseen=objection.unseen)

    def ask(self, question: Question) -> Ref:
        answer, self.answer = self.answer, None
        if answer is None:
            raise Asking(question)
        return answer

    def then(self, *tasks: Command) -> None:
        """Do these next, each once the triggers before it have resolved."""
        forced = self.forced
        self.state.agenda[:0] = [
            task if task.forced == forced else replace(task, forced=forced) for task in tasks
        ]

    @property
    def passing(self) -> bool:
        """Whether this stage is only being stepped through, so the players have done it already."""
        agenda, turn = self.state.agenda, self.state.turn
        return any(task.verb == "scan" or (task.verb == "end" and task.number == turn) for task in agenda)

    def new_piece(self, seat: Seat, card: str) -> PieceT:
        self.state.last_uid += 1
        return self.board.piece_type(uid=self.state.last_uid, card=card, owner=seat)

    def set_health(self, seat: Seat, health: int) -> None:
        """B16, K14: a player at 0 loses at once."""
        self.state[seat].health = clamp(health)
        if health <= 0:
            self.finish(
                other(seat), "health", f"{self.board.who(seat)} has no {self.board.health_name} left."
            )

    def finish(self, winner: Seat | Literal["draw"], ending: str, why: str) -> NoReturn:
        self.state.winner, self.state.ending = winner, ending
        self.close_attack()
        self.log.say("over", f"{why} {self.board.result()}.", why, None if winner == "draw" else winner)
        raise MatchOver

    def close_attack(self) -> None:
        self.state.attack = None

    @abstractmethod
    def set_energy(self, seat: Seat, energy: int) -> None: ...

    @abstractmethod
    def resolve_abilities(self) -> None:
        """All that has triggered, leaving every piece's traits up to date. It may ask."""

    @abstractmethod
    def drop_abilities(self) -> None:
        """Forget all that has triggered, leaving every piece's traits up to date."""
