"""What Barrenia adds to the state of a match."""

from typing import Annotated

from msgspec import Meta, Struct

from ..engine.seats import Seat
from ..engine.state import Attack, Piece, Player, State

STAGES = ("reset", "draw", "energize", "play", "clash", "end")
ZONES = range(1, 5)


class HouseRules(Struct, frozen=True):
    counter_rests: Annotated[bool, Meta(description="A Soldier rests as it counters")] = False
    linger_counts_first_turn: Annotated[bool, Meta(description="Linger counts the turn of placing")] = False
    standard_in_clash: Annotated[bool, Meta(description="Standard Rears in your Clash Stage too")] = False
    start_life: Annotated[int, Meta(description="Starting Life", ge=1)] = 10
    start_energy: Annotated[int, Meta(description="Starting Energy")] = 4
    hand_limit: Annotated[int, Meta(description="Hand limit")] = 7


class BarreniaPiece(Piece, kw_only=True):
    rested: bool = False
    vessel: str = ""
    tags: int = 0
    paralyzed_until: int = 0  # the last turn that it misses
    expires: int = 0  # the turn in whose End Stage a Linger card leaves
    captor: Seat | None = None

    @property
    def side(self) -> Seat:
        """Whose zones it sits in."""
        return self.captor or self.owner


class BarreniaPlayer(Player, kw_only=True):
    pay: int = 0
    vessel: str = ""  # theirs for the match, once a deck has named it or they have used it
    vessel_on_unscanned: bool = False


class Clash(Attack, kw_only=True):
    fury: int | None = None  # of an unscanned attacker, once the table has said


class BarreniaState(State[BarreniaPiece], kw_only=True):
    p1: BarreniaPlayer
    p2: BarreniaPlayer
    rules: HouseRules
    attack: Clash | None = None
    energized: bool = False

    def __getitem__(self, seat: Seat) -> BarreniaPlayer:
        return self.p1 if seat == "p1" else self.p2

    @property
    def skipped(self) -> tuple[str, ...]:
        """B3: each player's first turn has no Reset and no Clash."""
        return ("reset", "clash") if self.turn <= 2 else ()
