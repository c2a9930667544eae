"""A gesture, and what each game must say about its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.display.views import Action, Disagreement
from ...games.engine.cards import Card
from ...games.engine.commands import Command, Ref
from ...games.play import AnyState
from ...storage.journal import Position
from ..lying import Change, Lying

OUT_OF_ORDER = 0.7  # seconds by which a counter may come to rest before its attack does

BoardT = TypeVar("BoardT", bound=AnyAbilityBoard)


class Paper(NamedTuple):
    """A card on the mat that the match knows."""

    lying: Lying
    face: Card
    copy: int

    @property
    def ref(self) -> Ref:
        return Ref(self.face.id, copy=self.copy)


@dataclass(eq=False)
class Gesture:
    """It waits until it can be made, or until the card no longer shows it."""

    verb: str
    paper: Paper
    laid: bool  # otherwise a card was turned or pushed, which means something only at that moment
    since: float = 0  # when it was made on the paper
    last_turn: int = 0
    hidden_for: float = 0  # before that, so that it may have been made so much earlier
    until: float = 0
    asked: bool = False  # a question has held it up
    second: bool = False  # it is of a copy that the camera couldn't tell from its paper's own card
    doubtful: bool = False  # that card may only have been nudged
    unlikely: bool = False  # it has hardly moved, so it isn't offered
    withdrawn: bool = False  # its card no longer shows it
    only_offered: bool = False  # the match has gone back since, or it isn't known what it answered
    tried: int = -1  # at which seq
    objection: Callable[[], Disagreement] | None = None  # worked out when it is shown

    @property
    def defends(self) -> bool:
        return self.verb in ("counter", "reflex")

    @property
    def brief(self) -> bool:
        """Whether its card is soon taken back, though the move stands."""
        return self.defends or (self.verb == "use" and not self.laid)

    @property
    def spends(self) -> bool:
        """Whether its card goes on to the discards."""
        face = self.paper.face
        spent = face.kind in ("ally", "reflex") or getattr(face, "duration", "") == "temporary"
        return spent and self.verb in ("play", "use", "reflex") and (self.laid or self.defends)

    @property
    def lasts(self) -> bool:
        """The move that allows it may yet show, and a lifted card may be on its way to the discards."""
        return not self.withdrawn or ((self.brief or self.spends) and not self.asked)

    def wait_from(self, state: AnyState) -> None:
        """Until the end of its player's turn, this one or the next."""
        self.last_turn = state.turn + (self.paper.lying.seat != state.active)

    def withdraw(self) -> None:
        if not self.withdrawn:
            self.withdrawn, self.only_offered, self.objection = True, False, None


class Meanings(ABC, Generic[BoardT]):
    field: ClassVar[tuple[str, ...]]  # the places for cards that are in play
    piles: ClassVar[dict[str, str]]  # each with its zone in the state

    @abstractmethod
    def gestures(
        self, board: BoardT, paper: Paper, change: Change, piece: Any, *, new: bool
    ) -> Iterator[Gesture]:
        """`piece` is the card's own, if it is in play. One that is `new` has come from a hand."""

    @abstractmethod
    def command(self, board: BoardT, gesture: Gesture, piece: Any) -> Command | None:
        """None if it has nothing left to mean. A Vessel's `piece` is the one that it lies on."""

    @abstractmethod
    def step(self, board: BoardT, command: Command, waiting: Sequence[Gesture]) -> Command | None:
        """What the players have done without a word, if they make this move now."""

    @abstractmethod
    def on_mat(self, board: BoardT, piece: Any) -> bool:
        """Whether a paper card stands for it."""

    @abstractmethod
    def belongs(self, piece: Any, lying: Lying) -> bool:
        """Whether it lies in its own place."""

    @abstractmethod
    def where(self, lying: Lying) -> str:
        """Such as “in zone 2”."""

    @abstractmethod
    def mismatch(self, board: BoardT, paper: Paper, piece: Any) -> Disagreement | None:
        """For a card that is in play, and on the field."""

    @abstractmethod
    def missing(self, board: BoardT, piece: Any) -> Disagreement | None:
        """For a card that is in play, and has left the field."""

    @abstractmethod
    def entries(self, board: BoardT, paper: Paper) -> list[Action]:
        """The ways in which a card on the field that isn't in play could be."""

    def reread(self, board: BoardT, gesture: Gesture) -> None:
        """For one that has waited for an answer, during which the players may have begun another turn."""
        return

    def adjustment(self, board: BoardT, paper: Paper, piece: Any) -> Command | None:
        """For a card that was entered by hand, with its place left to the companion."""
        return None


AnyMeanings = Meanings[Any]


def board_at(at: Position) -> AnyAbilityBoard:
    board: AnyAbilityBoard = at.match.game.board(at.state, at.match.cards)
    return board


def action(label: str, *commands: Command) -> Action:
    return Action(label, tuple(map(str, commands)))
