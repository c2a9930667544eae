"""What both games keep about a match, as plain data.

These structures are stored in the journal. A field that is left out there means its default, so
defaults never change, and a new field needs one.
"""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from .commands import Command, Ref
from .seats import Seat

NOBODY = 0  # the uid of a card that was never scanned


class Boost(Struct, omit_defaults=True):
    trait: str
    amount: int
    this_turn: bool = False


class Piece(Struct, kw_only=True, omit_defaults=True):
    """One paper card on the field."""

    uid: int
    card: str
    owner: Seat
    zone: int = 0
    rear: bool = False
    copy: int = 0  # which paper copy, if its code said
    boosts: list[Boost] = []
    # Its figures with every effect counted. Stored, so that a later fix to the rules can't alter the past.
    traits: dict[str, int] = {}

    def trait(self, name: str) -> int:
        return max(0, self.traits.get(name, 0))

    def boost(self, trait: str, amount: int, *, this_turn: bool) -> None:
        for boost in self.boosts:
            if (boost.trait, boost.this_turn) == (trait, this_turn):
                boost.amount += amount
                return
        self.boosts.append(Boost(trait, amount, this_turn))


class Player(Struct, kw_only=True, omit_defaults=True):
    name: str
    deck_name: str = ""
    health: int = 0  # Life or Belly
    energy: int = 0
    hand: int = 0
    deck: int = 0
    discards: int = 0  # the Grave Pile or the dump
    untracked: int = 0  # cards that left the hand unscanned, less those that reached the field unscanned
    partly_scanned: bool = False


class Attack(Struct, kw_only=True, omit_defaults=True):
    seat: Seat
    piece: int = NOBODY


class Pending(Struct, omit_defaults=True):
    """An ability that has triggered and not yet finished."""

    seat: Seat
    card: str
    line: int
    this: int
    it: int = NOBODY
    step: int = 0
    allowed: bool = False  # its condition and price were ruled on as it was activated


class Option(Struct, frozen=True):
    label: str
    answer: Ref


class Question(Struct, frozen=True, omit_defaults=True):
    """Asked of one seat. With no options it asks for a number, in steps of `step`."""

    seat: Seat
    text: str
    options: tuple[Option, ...] = ()
    step: int = 0

    @property
    def on_offer(self) -> Ref:
        return self.options[0].answer if self.options else Ref("0")


PieceT = TypeVar("PieceT", bound=Piece)


class State(Struct, Generic[PieceT], kw_only=True, omit_defaults=True):
    p1: Player
    p2: Player
    rules: Struct
    active: Seat
    turn: int = 0
    stage: str = ""
    pieces: list[PieceT] = []
    last_uid: int = NOBODY
    attack: Attack | None = None
    activated: list[str] = []
    winner: Seat | Literal["draw"] | None = None
    ending: str = ""
    # The rest is work that a question has interrupted.
    question: Question | None = None
    effects: list[Pending] = []
    agenda: list[Command] = []
    departed: list[PieceT] = []
    chain: int = 0
    held: list[str] = []  # the rest of the gesture, as notation; the rules never look at it
    named: list[Ref] = []  # targets given with `on`, for the abilities of the piece `named_for`
    named_for: int = NOBODY

    def __getitem__(self, seat: Seat) -> Player:
        return self.p1 if seat == "p1" else self.p2
