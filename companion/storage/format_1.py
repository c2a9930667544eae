"""The JSON that the first release stored. Nothing here but the upgrade at the end may ever change.

A field that was left out means its default. Tallies aren't here: those of format 1 are worked out again.
"""

from typing import Any, Literal

from msgspec import Struct, field

Seat = Literal["p1", "p2"]
Json = dict[str, Any]


class Stored(Struct, kw_only=True):
    pass


class Cost(Stored):
    total: int = 0
    named: dict[str, int] = {}


class Card(Stored, kw_only=True):
    id: str
    name: str
    kind: str
    species: str = ""
    effect: str = ""
    example: bool = False


class BarreniaCard(Card, kw_only=True):
    cost: int | None = None
    fury: int | None = None
    territory: str = ""
    timing: str = ""
    duration: str = ""
    linger: int | None = None


class KaijuCard(Card, kw_only=True):
    belly: int | None = None
    grit: int | None = None
    tough: int | None = None
    brute: int | None = None
    energy: str = ""
    learn: Cost = field(default_factory=Cost)
    use: Cost = field(default_factory=Cost)
    damage: int | None = None
    chance: float | None = None


class Missing(Stored):
    id: str
    name: str
    copies: int


class Deck(Stored):
    name: str
    copies: dict[str, int]
    missing: list[Missing] = []


class Decks(Stored):
    p1: Deck | None = None
    p2: Deck | None = None


class Event(Stored):
    kind: str
    text: str
    brief: str = ""
    seat: Seat | None = None
    card: str = ""
    amount: int = 0
    what: str = ""
    total: int = 0


class Ref(Stored):
    name: str
    zone: int | None = None
    owner: Seat | None = None
    rear: bool = False
    twin: str = ""
    copy: int = 0


class Command(Stored):
    verb: str
    seat: Seat | None = None
    card: Ref | None = None
    word: str = ""
    number: int | None = None
    change: int | None = None
    targets: list[Ref] = []
    options: dict[str, str] = {}
    forced: bool = False


class Boost(Stored):
    trait: str
    amount: int
    this_turn: bool = False


class Piece(Stored, kw_only=True):
    uid: int
    card: str
    owner: Seat
    zone: int = 0
    rear: bool = False
    copy: int = 0
    boosts: list[Boost] = []
    traits: dict[str, int] = {}


class Player(Stored, kw_only=True):
    name: str
    deck_name: str = ""
    health: int = 0
    energy: int = 0
    hand: int = 0
    deck: int = 0
    discards: int = 0
    untracked: int = 0
    partly_scanned: bool = False


class Pending(Stored):
    seat: Seat
    card: str
    line: int
    this: int
    it: int = 0
    step: int = 0
    allowed: bool = False


class Option(Stored):
    label: str
    answer: Ref


class Question(Stored):
    seat: Seat
    text: str
    options: list[Option] = []
    step: int = 0


class State(Stored, kw_only=True):
    active: Seat
    turn: int = 0
    stage: str = ""
    last_uid: int = 0
    activated: list[str] = []
    winner: Literal["p1", "p2", "draw"] | None = None
    ending: str = ""
    question: Question | None = None
    effects: list[Pending] = []
    agenda: list[Command] = []
    chain: int = 0
    held: list[str] = []
    named: list[Ref] = []
    named_for: int = 0


class BarreniaRules(Stored):
    counter_rests: bool = False
    linger_counts_first_turn: bool = False
    standard_in_clash: bool = False
    start_life: int = 10
    start_energy: int = 4
    hand_limit: int = 7


class BarreniaPiece(Piece, kw_only=True):
    rested: bool = False
    vessel: str = ""
    tags: int = 0
    paralyzed_until: int = 0
    expires: int = 0
    captor: Seat | None = None


class BarreniaPlayer(Player, kw_only=True):
    pay: int = 0
    vessel: str = ""
    vessel_on_unscanned: bool = False


class Clash(Stored):
    seat: Seat
    piece: int = 0
    fury: int | None = None


class BarreniaState(State, kw_only=True):
    p1: BarreniaPlayer
    p2: BarreniaPlayer
    rules: BarreniaRules
    pieces: list[BarreniaPiece] = []
    departed: list[BarreniaPiece] = []
    attack: Clash | None = None
    energized: bool = False


class KaijuRules(Stored):
    weapon_brute: bool = False
    weapon_tough_first: bool = False
    ally_brute: bool = True
    max_attacks: int = 0
    strict_phases: bool = False


class KaijuPiece(Piece, kw_only=True):
    role: str = ""
    owed: bool = False
    fleeting: bool = False


class KaijuPlayer(Player, kw_only=True):
    stats: dict[str, int] = {}
    unscanned_items: int = 0
    named: dict[str, int] = {}


class Strike(Stored, kw_only=True):
    seat: Seat
    piece: int = 0
    card: str
    power: int = 0
    weapon: bool = False


class KaijuState(State, kw_only=True):
    p1: KaijuPlayer
    p2: KaijuPlayer
    rules: KaijuRules
    pieces: list[KaijuPiece] = []
    departed: list[KaijuPiece] = []
    attack: Strike | None = None
    played_energy: bool = False
    learned: list[str] = []
    used: list[str] = []
    used_weapon: bool = False


def upgrade_state(state: Json) -> None:
    """Edits it into format 2. It comes as plain JSON with every field present."""
    for player in (state["p1"], state["p2"]):
        for pile in player.keys() & {"hand", "deck", "discards", "pay"}:
            player[pile] = {"unknown": player[pile]}
    for piece in (*state["pieces"], *state["departed"]):
        for boost in piece["boosts"]:
            boost["end"] = {"turns": 1} if boost.pop("this_turn") else None
    for pending in state["effects"]:
        pending["it"] = [pending["it"]] if pending["it"] else []
    if "played_energy" in state:
        state["played_energy"] = int(state["played_energy"])
