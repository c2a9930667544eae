"""What both games keep about a match, as plain data. companion/storage says how it is stored.

It is a tree, with no cycles, so the garbage collector is spared walking every copy of it (`gc=False`).
"""

from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, field

from .commands import UNSCANNED, Command, Ref
from .seats import Seat
from .zones import Zone

NOBODY = 0  # the uid of a card that was never scanned


class End(Struct, frozen=True, omit_defaults=True, gc=False):
    """When something stops: once so many turns have passed, the open attack is over, or a piece has left."""

    turns: int = 0
    attack: bool = False
    piece: int = NOBODY


THIS_TURN = End(turns=1)


class Boost(Struct, omit_defaults=True, gc=False):
    trait: str
    amount: int
    end: End | None = None


class Piece(Struct, kw_only=True, omit_defaults=True, gc=False):
    """One card on the field, or one that abilities still speak of."""

    uid: int
    card: str
    owner: Seat  # who plays it now
    zone: int = 0
    rear: bool = False
    copy: int = 0  # which paper copy, if its code said
    boosts: list[Boost] = []
    # Its figures with every effect counted. Stored, so that a later fix to the rules can't alter the past.
    traits: dict[str, int] = {}
    taken_from: Seat | None = None  # whose card it is, while the other seat controls it
    token: bool = False
    x: int = 0  # what it was played for, if its cost is X
    pile: str = ""  # where it lies, once it is off the field

    @property
    def home(self) -> Seat:
        """Whose piles it goes to."""
        return self.taken_from or self.owner

    def texts(self) -> tuple[str, ...]:
        """The cards whose abilities it has."""
        return () if self.card == UNSCANNED or self.silenced else (self.card,)

    @property
    def silenced(self) -> bool:
        if self.traits.get("silenced", 0) > 0:
            return True
        return bool(self.boosts) and sum(each.amount for each in self.boosts if each.trait == "silenced") > 0

    def trait(self, name: str) -> int:
        return max(0, self.traits.get(name, 0))

    def boost(self, trait: str, amount: int, end: End | None = None) -> None:
        for boost in self.boosts:
            if (boost.trait, boost.end) == (trait, end):
                boost.amount += amount
                return
        self.boosts.append(Boost(trait, amount, end))


class Player(Struct, kw_only=True, omit_defaults=True, gc=False):
    name: str
    deck_name: str = ""
    health: int = 0  # Life or Belly
    energy: int = 0
    hand: Zone = field(default_factory=Zone)
    deck: Zone = field(default_factory=Zone)
    discards: Zone = field(default_factory=Zone)  # the Grave Pile or the dump
    untracked: int = 0  # cards that left the hand unscanned, less those that reached the field unscanned
    partly_scanned: bool = False

    def zone(self, name: str) -> Zone:
        zone: Zone = getattr(self, name)
        return zone


class Attack(Struct, kw_only=True, omit_defaults=True, gc=False):
    seat: Seat
    piece: int = NOBODY


class Looked(Struct, omit_defaults=True, gc=False):
    """The cards that an ability is looking at: a hand, or so many at the top of a deck."""

    seat: Seat
    pile: str
    count: int


class Pending(Struct, omit_defaults=True, gc=False):
    """An ability that has triggered and not yet finished."""

    seat: Seat
    card: str
    line: int
    this: int
    it: list[int] = []
    step: int = 0  # counting all its steps as they are written, those inside others too
    allowed: bool = False  # its condition and price have been ruled on
    opposed: int = NOBODY
    results: dict[str, int] = {}
    answers: list[Ref] = []  # to this step's questions so far
    looked: Looked | None = None


class Lasting(Struct, kw_only=True, omit_defaults=True, gc=False):
    """What an ability or the table has set up for later."""

    kind: Literal["trait", "prevent", "skip", "later", "reverse"]
    on: Seat
    what: str = ""  # the trait, the stage, the status or the verb; what is prevented
    amount: int = 0  # of the trait; points or times left, 0 being no limit
    end: End | None = None
    once: bool = False
    half: bool = False
    from_turn: int = 0
    source: Pending | None = None  # the ability, at the step that set it up


class Happening(Struct, frozen=True, gc=False):
    event: str
    seat: Seat
    uid: int
    card: str


class Option(Struct, frozen=True, gc=False):
    label: str
    answer: Ref


class Question(Struct, frozen=True, omit_defaults=True, gc=False):
    """Asked of one seat. With no options it asks for a number, in steps of `step`."""

    seat: Seat
    text: str
    options: tuple[Option, ...] = ()
    step: int = 0
    most: int | None = None  # the largest number that will do
    any_card: bool = False  # a card that isn't an option may be scanned or named
    notice: bool = False  # it is only to be read, so any other move goes on from it
    no_card: bool = False  # a scan is no answer, even of a card whose id is one of its words
    private: bool = False  # its options are cards that the other seat mustn't see

    @property
    def on_field(self) -> bool:
        """Whether a card in play could be the answer."""
        return any(each.answer.zone is not None for each in self.options)

    @property
    def on_offer(self) -> Ref:
        return self.options[0].answer if self.options else Ref("0")

    def passed_by(self, command: Command) -> bool:
        return self.notice and command.verb not in ("next", "choose")


PieceT = TypeVar("PieceT", bound=Piece)


class State(Struct, Generic[PieceT], kw_only=True, omit_defaults=True, gc=False):
    p1: Player
    p2: Player
    rules: Struct
    active: Seat
    dealt: bool = False  # every card is known, and there is no paper
    turn: int = 0
    stage: str = ""
    pieces: list[PieceT] = []
    last_uid: int = NOBODY
    attack: Attack | None = None
    activated: list[str] = []  # abilities that have been used this turn
    spent: list[str] = []  # and those that work once a match
    lasting: list[Lasting] = []
    happened: list[Happening] = []  # this turn, of the events that some card counts
    reminded: int = 0  # the last turn in which the table was told to do something by hand
    winner: Seat | Literal["draw"] | None = None
    ending: str = ""
    departed: list[PieceT] = []  # as they last were, for abilities that are under way or waiting
    # The rest is work that a question has interrupted.
    question: Question | None = None
    effects: list[Pending] = []
    agenda: list[Command] = []
    chain: int = 0
    held: list[str] = []  # the rest of the gesture, as notation; the rules never look at it
    named: list[Ref] = []  # targets given with `on`, for the abilities of the piece `named_for`
    named_for: int = NOBODY

    # All that a standing ability can see.
    board_fields: ClassVar[tuple[str, ...]] = (
        "p1",
        "p2",
        "active",
        "turn",
        "stage",
        "pieces",
        "attack",
        "lasting",
        "happened",
    )

    def __getitem__(self, seat: Seat) -> Player:
        return self.p1 if seat == "p1" else self.p2


AnyState = State[Any]
