"""A state with its cards, for reading. Objections, views and repairs need nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any, ClassVar, Generic

from .cards import Card, Cards
from .commands import UNSCANNED, Ref
from .seats import Seat
from .state import NOBODY, PieceT, State


class Board(ABC, Generic[PieceT]):
    health_name: ClassVar[str]
    pile_names: ClassVar[dict[str, str]]  # each zone of a player, with its word in notation
    has_zones: ClassVar[bool]
    unknown_card: ClassVar[Card]
    piece_type: type[PieceT]

    def __init__(self, state: State[PieceT], cards: Cards) -> None:
        self.state = state
        self.cards = cards

    def who(self, seat: Seat) -> str:
        return self.state[seat].name

    def result(self) -> str:
        winner = self.state.winner
        return "" if winner is None else "A draw" if winner == "draw" else f"{self.who(winner)} wins"

    def card(self, name: str) -> Card:
        return self.unknown_card if name == UNSCANNED else self.cards.find(name)

    def face(self, piece: PieceT) -> Card:
        return self.card(piece.card)

    def name(self, piece: PieceT) -> str:
        return self.face(piece).name

    def in_hand(self, seat: Seat, *kinds: str) -> list[Ref]:
        """Each card of these kinds that the hand could hold. At a table that is any, scanned or not."""
        hand, dealt = self.state[seat].hand, self.state.dealt
        cards = map(self.card, dict.fromkeys(hand.known)) if dealt else self.cards
        known = [Ref(card.id) for card in cards if card.kind in kinds]
        return known if dealt else [*known, Ref(UNSCANNED)]

    def unscanned(self, seat: Seat) -> PieceT:
        """A stand-in for a card that is on the table and unknown to us."""
        return self.piece_type(uid=NOBODY, card=UNSCANNED, owner=seat)

    def piece(self, uid: int) -> PieceT | None:
        for piece in self.state.pieces:
            if piece.uid == uid:
                return piece
        return None

    def own(self, seat: Seat) -> list[PieceT]:
        return [piece for piece in self.state.pieces if piece.owner == seat]

    def ref(self, piece: PieceT) -> Ref:
        """The name that means this copy and no other."""
        twins = [
            twin.uid
            for twin in self.state.pieces
            if twin.card == piece.card
            and (twin.owner, twin.rear, twin.zone) == (piece.owner, piece.rear, piece.zone)
        ]
        twin = ascii_lowercase[min(twins.index(piece.uid), 25)] if len(twins) > 1 else ""
        return Ref(piece.card, piece.zone, piece.owner, piece.rear, twin)

    def copies(self, ref: Ref, among: Iterable[PieceT]) -> list[PieceT]:
        """The pieces that `ref` could mean, lowest zone first."""
        card = self.card(ref.name).id
        found = [
            piece
            for piece in among
            if piece.card == card
            and ref.zone in (None, piece.zone)
            and ref.owner in (None, piece.owner)
            and (piece.rear or not ref.rear)
            and (not ref.twin or ref.twin == (self.ref(piece).twin or "a"))
        ]
        if ref.copy:
            # A copy that came without a code may be the one that is meant; one with another code is not.
            found = [piece for piece in found if piece.copy == ref.copy] or [
                piece for piece in found if not piece.copy
            ]
        return sorted(found, key=lambda piece: (piece.rear, piece.zone)) if len(found) > 1 else found

    def side(self, piece: PieceT) -> Seat:
        """On whose side of the table it lies."""
        return piece.owner

    @abstractmethod
    def place(self, piece: PieceT) -> str:
        """Its zone, or which copy it is."""

    @abstractmethod
    def marks(self, piece: PieceT) -> list[str]:
        """A word for each way in which it could differ from another copy, the most telling first."""


AnyBoard = Board[Any]
