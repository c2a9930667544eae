"""What Kaiju adds to the state of a match."""

from typing import Annotated

from msgspec import Meta, Struct

from ..engine.seats import Seat
from ..engine.state import Attack, Piece, Player, State

PHASES = ("churn", "plot", "rumble")


class HouseRules(Struct, frozen=True, gc=False):
    weapon_brute: Annotated[bool, Meta(description="Brute adds to the weapon")] = False
    weapon_tough_first: Annotated[bool, Meta(description="Tough comes off the weapon's energy")] = False
    ally_brute: Annotated[bool, Meta(description="Brute adds to an Ally's attack")] = True
    max_attacks: Annotated[int, Meta(description="Most attacks a turn (0: no limit)")] = 0
    strict_phases: Annotated[bool, Meta(description="A scan never steps a phase")] = False
    start_hand: Annotated[int, Meta(description="Opening hand")] = 5
    cards_drawn: Annotated[int, Meta(description="Cards drawn each turn", ge=1)] = 1
    weapon_rate: Annotated[int, Meta(description="Energy for each point of the weapon", ge=1)] = 2


class KaijuPiece(Piece, kw_only=True):
    role: str = ""  # kaiju, item, attack, weapon or reflex
    owed: bool = False
    fleeting: bool = False  # not in the territory: here only until the open attack is settled
    turned: bool = False  # an item that didn't refill


class KaijuPlayer(Player, kw_only=True):
    stats: dict[str, int] = {}
    unscanned_items: int = 0
    named: dict[str, int] = {}  # K7: how often each kind has been named in costs since the last Churn


class Strike(Attack, kw_only=True):
    card: str
    power: int = 0  # the attack's own damage, or the weapon's energy
    weapon: bool = False


class KaijuState(State[KaijuPiece], kw_only=True):
    p1: KaijuPlayer
    p2: KaijuPlayer
    rules: HouseRules
    attack: Strike | None = None
    # So far this turn:
    played_energy: int = 0
    learned: list[str] = []
    used: list[str] = []
    used_weapon: bool = False

    board_fields = (*State.board_fields, "used")

    def __getitem__(self, seat: Seat) -> KaijuPlayer:
        return self.p1 if seat == "p1" else self.p2
