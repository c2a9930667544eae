"""What Barrenia adds to the state of a match."""

from typing import Annotated

from msgspec import Meta, Struct, field

from ..engine.commands import UNSCANNED
from ..engine.seats import Seat
from ..engine.state import NOBODY, Attack, Piece, Player, State
from ..engine.zones import Zone

STAGES = ("reset", "draw", "energize", "play", "clash", "end")
ZONES = range(1, 5)


class HouseRules(Struct, frozen=True, gc=False):
    counter_rests: Annotated[bool, Meta(description="A Soldier rests as it counters")] = False
    linger_counts_first_turn: Annotated[bool, Meta(description="Linger counts the turn of placing")] = False
    standard_in_clash: Annotated[bool, Meta(description="Standard Rears in your Clash Stage too")] = False
    start_life: Annotated[int, Meta(description="Starting Life", ge=1)] = 10
    start_energy: Annotated[int, Meta(description="Starting Energy")] = 4
    hand_limit: Annotated[int, Meta(description="Hand limit")] = 7
    start_hand: Annotated[int, Meta(description="Opening hand")] = 5
    cards_drawn: Annotated[int, Meta(description="Cards drawn each turn", ge=1)] = 2


class BarreniaPiece(Piece, kw_only=True):
    rested: bool = False
    vessel: str = ""
    tags: int = 0
    paralyzed_until: int = 0  # the last turn that it misses
    expires: int = 0  # the turn in whose End Stage a Linger card leaves
    captor: Seat | None = None
    attacks_made: int = 0  # since it last returned to Battle Stance

    def texts(self) -> tuple[str, ...]:
        if self.captor:
            return ()
        own = Piece.texts(self)
        return own if self.vessel in ("", UNSCANNED) else (*own, self.vessel)

    @property
    def side(self) -> Seat:
        """Whose zones it sits in."""
        return self.captor or self.owner


class BarreniaPlayer(Player, kw_only=True):
    pay: Zone = field(default_factory=Zone)
    vessel: str = ""  # theirs for the match, once a deck has named it or they have used it
    vessel_on_unscanned: bool = False


class Clash(Attack, kw_only=True):
    fury: int | None = None  # of an unscanned attacker, once the table has said
    defender: int = NOBODY


class BarreniaState(State[BarreniaPiece], kw_only=True):
    p1: BarreniaPlayer
    p2: BarreniaPlayer
    rules: HouseRules
    attack: Clash | None = None
    energized: bool = False

    def __getitem__(self, seat: Seat) -> BarreniaPlayer:
        return self.p1 if seat == "p1" else self.p2

    @property
    def first_turn(self) -> bool:
        """B3: each player's first turn has no Reset and no Clash."""
        return self.turn <= 2
