"""The state of a match, as it is stored."""

from typing import Literal

from msgspec import field

from ...games.barrenia import state as barrenia
from ...games.engine import commands, state, zones
from ...games.kaiju import state as kaiju
from .stored import Seat, Stored, Whole, stores


@stores(commands.Ref)
class Ref(Stored):
    name: str
    zone: int | None = None
    owner: Seat | None = None
    rear: bool = False
    twin: str = ""
    copy: int = 0


@stores(commands.Command)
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


@stores(zones.Zone)
class Zone(Stored):
    unknown: int = 0
    known: list[str] = []


@stores(state.End)
class End(Stored):
    turns: int = 0
    attack: bool = False
    piece: int = 0


@stores(state.Boost)
class Boost(Stored):
    trait: str
    amount: int
    end: End | None = None


class Piece(Stored, kw_only=True):
    uid: int
    card: str
    owner: Seat
    zone: int = 0
    rear: bool = False
    copy: int = 0
    boosts: list[Boost] = []
    traits: dict[str, int] = {}
    taken_from: Seat | None = None
    token: bool = False
    x: int = 0
    pile: str = ""


class Player(Stored, kw_only=True):
    name: str
    deck_name: str = ""
    health: int = 0
    energy: int = 0
    hand: Zone = field(default_factory=Zone)
    deck: Zone = field(default_factory=Zone)
    discards: Zone = field(default_factory=Zone)
    untracked: int = 0
    partly_scanned: bool = False


@stores(state.Looked)
class Looked(Stored):
    seat: Seat
    pile: str
    count: int


@stores(state.Pending)
class Pending(Stored):
    seat: Seat
    card: str
    line: int
    this: int
    it: list[int] = []
    step: int = 0
    allowed: bool = False
    opposed: int = 0
    results: dict[str, int] = {}
    answers: list[Ref] = []
    looked: Looked | None = None


@stores(state.Lasting)
class Lasting(Stored, kw_only=True):
    kind: Literal["trait", "prevent", "skip", "later", "reverse"]
    on: Seat
    what: str = ""
    amount: int = 0
    end: End | None = None
    once: bool = False
    half: bool = False
    from_turn: int = 0
    source: Pending | None = None


@stores(state.Happening)
class Happening(Stored):
    event: str
    seat: Seat
    uid: int
    card: str


@stores(state.Option)
class Option(Stored):
    label: str
    answer: Ref


@stores(state.Question)
class Question(Stored):
    seat: Seat
    text: str
    options: list[Option] = []
    step: int = 0
    most: int | None = None
    any_card: bool = False
    notice: bool = False
    no_card: bool = False
    private: bool = False


class State(Whole, kw_only=True):
    active: Seat
    dealt: bool = False
    turn: int = 0
    stage: str = ""
    last_uid: int = 0
    activated: list[str] = []
    spent: list[str] = []
    lasting: list[Lasting] = []
    happened: list[Happening] = []
    reminded: int = 0
    winner: Literal["p1", "p2", "draw"] | None = None
    ending: str = ""
    question: Question | None = None
    effects: list[Pending] = []
    agenda: list[Command] = []
    chain: int = 0
    held: list[str] = []
    named: list[Ref] = []
    named_for: int = 0


@stores(barrenia.HouseRules)
class BarreniaRules(Stored):
    counter_rests: bool = False
    linger_counts_first_turn: bool = False
    standard_in_clash: bool = False
    start_life: int = 10
    start_energy: int = 4
    hand_limit: int = 7
    start_hand: int = 5
    cards_drawn: int = 2


@stores(barrenia.BarreniaPiece)
class BarreniaPiece(Piece, kw_only=True):
    rested: bool = False
    vessel: str = ""
    tags: int = 0
    paralyzed_until: int = 0
    expires: int = 0
    captor: Seat | None = None
    attacks_made: int = 0


@stores(barrenia.BarreniaPlayer)
class BarreniaPlayer(Player, kw_only=True):
    pay: Zone = field(default_factory=Zone)
    vessel: str = ""
    vessel_on_unscanned: bool = False


@stores(barrenia.Clash)
class Clash(Stored):
    seat: Seat
    piece: int = 0
    fury: int | None = None
    defender: int = 0


@stores(barrenia.BarreniaState)
class BarreniaState(State, kw_only=True):
    p1: BarreniaPlayer
    p2: BarreniaPlayer
    rules: BarreniaRules
    pieces: list[BarreniaPiece] = []
    departed: list[BarreniaPiece] = []
    attack: Clash | None = None
    energized: bool = False


@stores(kaiju.HouseRules)
class KaijuRules(Stored):
    weapon_brute: bool = False
    weapon_tough_first: bool = False
    ally_brute: bool = True
    max_attacks: int = 0
    strict_phases: bool = False
    start_hand: int = 5
    cards_drawn: int = 1
    weapon_rate: int = 2


@stores(kaiju.KaijuPiece)
class KaijuPiece(Piece, kw_only=True):
    role: str = ""
    owed: bool = False
    fleeting: bool = False
    turned: bool = False


@stores(kaiju.KaijuPlayer)
class KaijuPlayer(Player, kw_only=True):
    stats: dict[str, int] = {}
    unscanned_items: int = 0
    named: dict[str, int] = {}


@stores(kaiju.Strike)
class Strike(Stored, kw_only=True):
    seat: Seat
    piece: int = 0
    card: str
    power: int = 0
    weapon: bool = False


@stores(kaiju.KaijuState)
class KaijuState(State, kw_only=True):
    p1: KaijuPlayer
    p2: KaijuPlayer
    rules: KaijuRules
    pieces: list[KaijuPiece] = []
    departed: list[KaijuPiece] = []
    attack: Strike | None = None
    played_energy: int = 0
    learned: list[str] = []
    used: list[str] = []
    used_weapon: bool = False
