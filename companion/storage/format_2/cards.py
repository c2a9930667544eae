"""Cards and decks, as they are stored."""

from msgspec import Raw, field

from ...games.barrenia import cards as barrenia
from ...games.engine import cards
from ...games.kaiju import cards as kaiju
from .stored import Stored, Whole, stores


class Abilities(Stored):
    version: int  # of games/abilities/tree.py, whose nodes are their own stored form
    lines: Raw


class Card(Whole, kw_only=True):
    id: str
    name: str
    kind: str
    species: str = ""
    effect: str = ""
    runs_as: str = ""
    example: bool = False
    art: str = ""
    flavour: str = ""
    rarity: str = ""
    artist: str = ""
    abilities: Abilities | None = None  # in a match


@stores(barrenia.BarreniaCard, "abilities")
class BarreniaCard(Card, kw_only=True):
    cost: int | None = None
    fury: int | None = None
    territory: str = ""
    timing: str = ""
    duration: str = ""
    linger: int | None = None
    unread_cost: str = ""
    unread_fury: str = ""


@stores(kaiju.Cost)
class Cost(Stored):
    total: int = 0
    named: dict[str, int] = {}
    unread: str = ""


@stores(kaiju.KaijuCard, "abilities")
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
    unread_damage: str = ""


@stores(cards.Missing)
class Missing(Stored):
    id: str
    name: str
    copies: int


@stores(cards.Deck)
class Deck(Stored):
    name: str
    copies: dict[str, int]
    missing: list[Missing] = []
    origin: str = ""


class Decks(Whole):
    """A match's, for the seats that named one."""

    p1: Deck | None = None
    p2: Deck | None = None
