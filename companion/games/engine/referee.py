"""The referee of one command: it holds a working copy of the state and says what happens."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase
from typing import ClassVar, Generic, Literal, NoReturn

from msgspec.structs import replace

from ..abilities.tree import Selector
from .cards import Card, Catalog
from .commands import UNSCANNED, Command, Ref
from .events import Event
from .numbers import clamp
from .refusal import Refusal
from .seats import Seat, other
from .state import NOBODY, Pending, PieceT, Question, State

_BLANK = Card(id=UNSCANNED, name="an unscanned card", kind="")


class MatchOver(Exception):
    """Drops whatever the command had left to do."""


class Asking(Exception):
    """Suspends the current task, which runs again from its start once the table has answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Referee(ABC, Generic[PieceT]):
    """Each game fills in the abstract methods, which is all that effects know of it."""

    health_name: ClassVar[str]
    ability_rule: ClassVar[str]
    has_zones: ClassVar[bool]
    piece_type: type[PieceT]

    def __init__(
        self, state: State[PieceT], cards: Catalog, *, forced: bool = False, luck: float = 0
    ) -> None:
        self.state = state
        self.cards = cards
        self.forced = forced
        self.luck = luck  # from 0 to 1: the only chance that the rules get
        self.rolled = ""
        self.events: list[Event] = []
        self.cause: Card | None = None  # whose effect is under way
        self.resumed = False  # finishing a command that was accepted earlier, so too late to refuse
        self.answer: Ref | None = None
        # Both hold what happened together, in the step that is under way.
        self.triggered: list[tuple[tuple[int, ...], Pending]] = []
        self.leaving: list[PieceT] = []

    # Saying things

    def say(
        self, kind: str, text: str, brief: str = "", seat: Seat | None = None, card: str = "", amount: int = 0
    ) -> None:
        self.events.append(Event(kind, text, brief, seat, card, amount))

    def tell(self, kind: str, what: str, seat: Seat, card: str = "") -> None:
        """Say the same in the log and on the displays, naming the card that caused it, if one did."""
        text = f"{self.cause.name}: {what}." if self.cause else f"{what[:1].upper()}{what[1:]}."
        self.say(kind, text, text, seat, card)

    @contextmanager
    def because(self, card: Card) -> Iterator[None]:
        self.cause = card
        try:
            yield
        finally:
            self.cause = None

    def require(self, holds: object, rule: str, reason: str, *, unseen: bool = False) -> None:
        """Refuse unless the rule holds or the table insists. `unseen`: it fails for want of a scan."""
        if holds:
            return
        if not self.forced:
            raise Refusal(rule, reason, can_insist=True)
        self.overrule(rule, reason, unseen=unseen)

    def overrule(self, rule: str, reason: str, *, unseen: bool = False) -> None:
        if not any(event.kind == "forced" and event.what == rule for event in self.events):
            self.events.append(
                Event(
                    "forced",
                    f"The table insists: {reason} ({rule}).",
                    "FORCED.",
                    amount=int(not unseen),
                    what=rule,
                )
            )

    def ask(self, question: Question) -> Ref:
        answer, self.answer = self.answer, None
        if answer is None:
            raise Asking(question)
        return answer

    def aim(self, piece: PieceT, targets: Iterable[Ref]) -> None:
        """Keep the targets that a command named for this piece's abilities."""
        self.state.named, self.state.named_for = list(targets), piece.uid

    def then(self, *tasks: Command) -> None:
        """Do these next, each once the triggers before it have resolved."""
        self.state.agenda[:0] = [replace(task, forced=self.forced) for task in tasks]

    @property
    def passing(self) -> bool:
        """Whether this stage is only being stepped through, so the players have done it already."""
        agenda, turn = self.state.agenda, self.state.turn
        return any(task.verb == "scan" or (task.verb == "end" and task.number == turn) for task in agenda)

    def who(self, seat: Seat) -> str:
        return self.state[seat].name

    def face(self, piece: PieceT) -> Card:
        return _BLANK if piece.card == UNSCANNED else self.cards[piece.card]

    def name(self, piece: PieceT) -> str:
        return self.face(piece).name

    # Counts

    def draw(self, seat: Seat, cards: int) -> int:
        player = self.state[seat]
        drawn = min(cards, player.deck)
        player.deck -= drawn
        player.hand = clamp(player.hand + drawn)
        return drawn

    def discard(self, seat: Seat, cards: int) -> int:
        player = self.state[seat]
        discarded = min(cards, player.hand)
        player.hand -= discarded
        player.discards += discarded
        return discarded

    def take_from_hand(self, seat: Seat, rule: str) -> None:
        player = self.state[seat]
        self.require(player.hand, rule, f"{player.name} has no card in hand")
        if player.hand:
            player.hand -= 1
        else:
            player.untracked -= 1

    def set_health(self, seat: Seat, health: int) -> None:
        """B16, K14: a player at 0 loses at once."""
        self.state[seat].health = clamp(health)
        if health <= 0:
            self.finish(other(seat), "health", f"{self.who(seat)} has no {self.health_name} left.")

    def finish(self, winner: Seat | Literal["draw"], ending: str, why: str) -> NoReturn:
        state = self.state
        state.winner, state.ending = winner, ending
        self.close_attack()
        self.say("over", f"{why} {self.result()}.", why, None if winner == "draw" else winner)
        raise MatchOver

    def result(self) -> str:
        winner = self.state.winner
        return "" if winner is None else "A draw" if winner == "draw" else f"{self.who(winner)} wins"

    def pass_turn(self) -> None:
        state = self.state
        for piece in state.pieces:
            piece.boosts = [boost for boost in piece.boosts if not boost.this_turn]
        state.activated.clear()
        state.active = other(state.active)
        self.open_turn()

    def open_turn(self) -> None:
        state = self.state
        state.turn += 1
        self.say(
            "turn", f"Turn {state.turn}: {self.who(state.active)}.", seat=state.active, amount=state.turn
        )

    def close_attack(self) -> None:
        self.state.attack = None

    # Pieces

    def new_piece(self, seat: Seat, card: str) -> PieceT:
        self.state.last_uid += 1
        return self.piece_type(uid=self.state.last_uid, card=card, owner=seat)

    def unscanned(self, seat: Seat) -> PieceT:
        """A stand-in for a card that is on the table and unknown to us."""
        return self.piece_type(uid=NOBODY, card=UNSCANNED, owner=seat)

    def piece(self, uid: int) -> PieceT | None:
        return next((piece for piece in self.state.pieces if piece.uid == uid), None)

    def remove(self, piece: PieceT) -> None:
        """Take it off the field, keeping it as it last was for abilities that have yet to resolve."""
        self.state.pieces.remove(piece)
        self.state.departed.append(piece)
        self.leaving.append(piece)

    def ref(self, piece: PieceT) -> Ref:
        """The name that means this copy and no other."""
        twins = self._twins(piece)
        twin = ascii_lowercase[min(twins.index(piece), 25)] if len(twins) > 1 else ""
        return Ref(piece.card, piece.zone, piece.owner, piece.rear, twin)

    def copies(self, ref: Ref, among: Iterable[PieceT]) -> list[PieceT]:
        """The pieces that `ref` could mean, lowest zone first."""
        card = UNSCANNED if ref.unscanned else self.cards.find(ref.name).id
        found = [
            piece
            for piece in among
            if piece.card == card
            and ref.zone in (None, piece.zone)
            and ref.owner in (None, piece.owner)
            and (piece.rear or not ref.rear)
            and ref.twin in ("", self.ref(piece).twin or "a")
        ]
        if ref.copy:
            # A copy that came without a code may be the one that is meant; one with another code is not.
            found = [piece for piece in found if piece.copy == ref.copy] or [
                piece for piece in found if not piece.copy
            ]
        return sorted(found, key=lambda piece: (piece.rear, piece.zone))

    def own(self, seat: Seat) -> list[PieceT]:
        return [piece for piece in self.state.pieces if piece.owner == seat]

    def _twins(self, piece: PieceT) -> list[PieceT]:
        place = (piece.card, piece.rear, piece.zone)
        return [twin for twin in self.own(piece.owner) if (twin.card, twin.rear, twin.zone) == place]

    def rank(self, piece: PieceT) -> tuple[int, ...]:
        """Abilities that trigger together go in this order."""
        return (piece.owner != self.state.active, piece.rear, piece.zone, piece.uid)

    def texts(self, piece: PieceT) -> list[Card]:
        """The cards whose abilities this piece has."""
        return [] if piece.card == UNSCANNED else [self.cards[piece.card]]

    def agents(self, subject: PieceT, event: str) -> list[PieceT]:
        """The other pieces that `event` happens to when it happens to `subject`."""
        return []

    def already(self, verb: str, piece: PieceT) -> bool:
        """Whether the verb would change nothing, so that another copy is more likely meant."""
        return False

    def uncounted(self, selector: Selector, seat: Seat) -> int:
        """How many cards fit `selector` that the table has entered as a bare number."""
        return 0

    def side(self, piece: PieceT) -> Seat:
        """On whose side of the table it lies."""
        return piece.owner

    # What each game decides

    @abstractmethod
    def printed(self, piece: PieceT) -> dict[str, int]:
        """Its traits before any effect."""

    @abstractmethod
    def place(self, piece: PieceT) -> str:
        """Its zone, or which copy it is."""

    @abstractmethod
    def marks(self, piece: PieceT) -> list[str]:
        """A word for each way in which it could differ from another copy, the most telling first."""

    @abstractmethod
    def fits(self, piece: PieceT, selector: Selector, this: PieceT) -> bool:
        """Whether the game's own words in `selector` describe `piece`."""

    @abstractmethod
    def can(self, verb: str, piece: PieceT, chooser: PieceT | None) -> bool:
        """Whether a step with this verb may be aimed at `piece`."""

    @abstractmethod
    def act(self, verb: str, piece: PieceT, by: Seat, amount: int = 1) -> None:
        """Destroy it, rest it, tag it, and so on."""

    @abstractmethod
    def heal(self, seat: Seat, amount: int) -> int:
        """The Life or Belly that this seat would have on gaining `amount`."""

    @abstractmethod
    def set_energy(self, seat: Seat, energy: int) -> None: ...
