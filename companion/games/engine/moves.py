"""A move has candidates, objections and a performance, so that no rule is written twice."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from .board import AnyBoard
from .commands import Command
from .refusal import Refusal
from .seats import Seat

BoardT = TypeVar("BoardT", bound=AnyBoard)


class Objection(NamedTuple):
    rule: str
    reason: str
    about: Literal["", "timing", "price"] = ""  # what NEXT or a correction could mend
    final: bool = False  # the move has no meaning, so insisting can't make it
    unseen: bool = False  # it fails for want of a scan
    afterwards: bool = False  # it is about what the move leaves, so it is told after it

    def refusal(self) -> Refusal:
        return Refusal(self.rule, self.reason, can_insist=not self.final)


# In place of an objection, where something happens first and only playing that can tell.
UNDECIDED = Objection("", "")
Objections = Iterator[Objection]


class Move(Struct, Generic[BoardT], frozen=True):
    """`objections` only reads, and yields the one that a player should hear first.

    `candidates` has every legal form of the move for a seat, and may have more. None names an effect's
    target or an unscanned card's figure. `perform` must cope with whatever the table insists on.
    """

    usage: str
    candidates: Callable[[BoardT, Seat], Iterable[Command]]
    objections: Callable[[BoardT, Command], Objections]
    perform: Callable[[Any, Command], None]

    def allows(self, board: BoardT, command: Command, *but: str) -> bool:
        """Whether no rule objects as things stand, `but` for timing or price."""
        return all(each is UNDECIDED or each.about in but for each in self.objections(board, command))

    def allowed(self, board: BoardT, seat: Seat, *but: str) -> list[Command]:
        return [each for each in self.candidates(board, seat) if self.allows(board, each, *but)]


def no_candidates(board: AnyBoard, seat: Seat) -> list[Command]:
    """For a move that only stands for another, such as a scan."""
    return []


def hand_objections(board: AnyBoard, command: Command, rule: str) -> Objections:
    player = board.state[command.by]
    if not player.hand:
        yield Objection(rule, f"{player.name} has no card in hand", "price")
    elif board.state.dealt and (card := board.card(command.ref.name)).id not in player.hand.known:
        yield Objection(rule, f"{player.name} doesn't hold {card.name}")
