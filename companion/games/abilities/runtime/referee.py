"""A referee that abilities can work through. Each game says how its field is changed."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from ...engine import piles
from ...engine.cards import Card
from ...engine.commands import Ref
from ...engine.referee import Referee
from ...engine.seats import Seat
from ...engine.state import Pending, PieceT
from . import standing
from .board import AbilityBoard


class AbilityReferee(Referee[PieceT]):
    board: AbilityBoard[PieceT]

    def __init__(self, board: AbilityBoard[PieceT], *, forced: bool = False, luck: float = 0) -> None:
        super().__init__(board, forced=forced, luck=luck)
        # Both hold what happened together, in the step that is under way.
        self.triggered: list[tuple[tuple[int, ...], Pending]] = []
        self.leaving: list[PieceT] = []
        self._refreshed = standing.inputs(board)  # every command leaves the traits up to date

    def refresh(self) -> None:
        if (inputs := standing.inputs(self.board)) != self._refreshed:
            self._refreshed = standing.refreshed(self.board, inputs)

    def drop_abilities(self) -> None:
        self.triggered.clear()
        self.state.effects.clear()
        self.refresh()

    def aim(self, piece: PieceT, targets: Iterable[Ref]) -> None:
        """Keep the targets that a command named for this piece's abilities."""
        self.state.named, self.state.named_for = list(targets), piece.uid

    def remove(self, piece: PieceT, to: str = "") -> None:
        """Take it off the field, keeping it as it last was. A token goes to no pile."""
        self.state.pieces.remove(piece)
        self.state.departed.append(piece)
        self.leaving.append(piece)
        if to and not piece.token:
            piece.pile = piles.put(self.state, piece.home, piece.card, to, self.luck)

    def set_health(self, seat: Seat, health: int) -> None:
        from .triggers import announce

        saves = [
            each
            for each in self.state.lasting
            if (each.on, each.what) == (seat, "endures") and each.kind == "trait"
        ]
        if health > 0 or not saves:
            super().set_health(seat, health)
            return
        self.state.lasting.remove(saves[0])
        super().set_health(seat, saves[0].amount)
        self.log.tell(
            "effect", f"{self.board.who(seat)} is left with {saves[0].amount} {self.board.health_name}", seat
        )
        announce(self, "endures", self.board.unscanned(seat))

    def change_energy(self, seat: Seat, change: int, family: str) -> None:
        self.set_energy(seat, self.state[seat].energy + change)

    @abstractmethod
    def act(self, verb: str, piece: PieceT, by: Seat, amount: int = 1) -> PieceT:
        """Destroy it, rest it, tag it, and so on. Gives the piece that the card now is."""

    @abstractmethod
    def reverse(self, verb: str, piece: PieceT) -> None:
        """For an act that was only for a time."""

    @abstractmethod
    def leave(self, piece: PieceT, to: str) -> None:
        """It leaves the field for a pile, with all that this sets off."""

    @abstractmethod
    def bring(self, seat: Seat, card: Card, *, rested: bool = False) -> PieceT:
        """Onto the field, free and unannounced. An unscanned card is only counted."""

    @abstractmethod
    def negate(self) -> None:
        """Close the open attack with no outcome."""


AnyAbilityReferee = AbilityReferee[Any]
