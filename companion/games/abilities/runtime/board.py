"""What abilities can read of a game's board."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from ...engine.board import Board
from ...engine.cards import Card
from ...engine.seats import Seat
from ...engine.state import PieceT
from ..tree import Selector
from .catalog import Catalog


class AbilityBoard(Board[PieceT]):
    ability_rule: ClassVar[str]
    outside_deck: ClassVar[str]  # the kind of card that goes with a deck without being in it
    cards: Catalog

    def texts(self, piece: PieceT) -> list[Card]:
        return [self.cards[card] for card in piece.texts()]

    def bearers(self, cards: Collection[str]) -> Iterator[tuple[PieceT, str]]:
        """Each piece that has the abilities of one of these cards, with that card."""
        for piece in self.state.pieces:
            if piece.card in cards and piece.texts():
                yield piece, piece.card

    def in_pile(self, seat: Seat, card: str, pile: str) -> PieceT:
        """A stand-in for a card that isn't on the field, with its printed figures."""
        piece = self.piece_type(uid=-1, card=card, owner=seat, pile=pile)
        piece.traits = self.printed(piece)
        return piece

    def rank(self, piece: PieceT) -> tuple[int, ...]:
        """Abilities that trigger together go in this order."""
        return (piece.owner != self.state.active, piece.uid)

    def agents(self, subject: PieceT, event: str) -> list[PieceT]:
        """The other pieces that `event` happens to when it happens to `subject`."""
        return []

    def already(self, verb: str, piece: PieceT) -> bool:
        """Whether the verb would change nothing, so that another copy is more likely meant."""
        return False

    def free_zones(self, piece: PieceT) -> list[int]:
        """Those in its row that it could move to."""
        return []

    def uncounted(self, selector: Selector, seat: Seat) -> int:
        """How many cards fit `selector` that the table has entered as a bare number."""
        return 0

    def can_spend(self, seat: Seat, energy: int, family: str, spent: int) -> bool:
        """As a price, on top of what is `spent` already."""
        return self.state[seat].energy >= energy + spent

    def can_be_negated(self, attacker: PieceT) -> bool:
        return True

    def total(self, seat: Seat, what: str) -> int:
        player = self.state[seat]
        if what in ("health", "energy"):
            return player.health if what == "health" else player.energy
        if total := self.cards.mechanics.totals.get(what):
            return total(self, seat)
        if what == "missing":
            return max(0, self.total(seat, "start-health") - player.health)
        return self.state.turn if what == "turn" else len(player.zone(what))

    @abstractmethod
    def opposed(self, piece: PieceT) -> PieceT | None:
        """The piece that it is fighting."""

    @abstractmethod
    def printed(self, piece: PieceT) -> dict[str, int]:
        """Its traits before any effect."""

    @abstractmethod
    def figure(self, piece: PieceT, name: str) -> int: ...

    @abstractmethod
    def fits(self, piece: PieceT, selector: Selector, this: PieceT) -> bool:
        """Whether the noun, states, family and column of `selector` describe `piece`."""

    @abstractmethod
    def can(self, verb: str, piece: PieceT, chooser: PieceT | None) -> bool:
        """Whether a step with this verb or trait may be aimed at `piece`."""

    @abstractmethod
    def has_room(self, seat: Seat, card: Card) -> bool:
        """Whether an effect could put it on that seat's field."""

    @abstractmethod
    def healed(self, seat: Seat, amount: int) -> int:
        """The Life or Belly that this seat would have on gaining `amount`."""


AnyAbilityBoard = AbilityBoard[Any]
