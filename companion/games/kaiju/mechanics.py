"""The traits, verbs and tokens that Kaiju's abilities are played with.

Its nouns and states are in board.py, and its events wherever they are announced.
"""

from ..abilities.mechanics import Mechanics
from ..abilities.tree import Create
from ..engine.cards import Card
from .cards import KaijuCard
from .damage import incoming


def _token(card: Card, create: Create) -> Card:
    return KaijuCard(id=card.id, name=card.name, kind="energy", energy=create.family)


MECHANICS = Mechanics(
    pile_titles={"hand": "hand", "deck": "deck", "discards": "dump"},
    verbs=("destroy", "sacrifice", "return", "control"),
    figures=dict.fromkeys(("brute", "tough", "grit", "damage", "attacks", "worth"), 1),
    flags={
        "ignores-tough": "ignores tough",
        "uncounterable": "cannot be cancelled",
        "cannot-attack": "cannot attack",
        "any-kind": "any kind of energy",
        "any-cost": "paid with any energy",
        "no-refill": "does not refill",
        "untargetable": "cannot be targeted",
        "safe-from-effects": "safe from effects",
        "safe-from-theirs": "safe from enemy effects",
        "doubles": "double damage",
        "silenced": "has no effects",
    },
    everyday=("brute", "tough", "grit", "damage", "ignores-tough", "uncounterable"),
    player_traits={
        "cannot-heal": "cannot regain Belly",
        "cannot-draw": "cannot draw",
        "cannot-attack": "cannot attack",
        "cannot-react": "no Reflexes",
        "damage-taken": "takes {} damage",
        "draws": "draws {}",
        "endures": "survives with {}",
        "weapon-dump": "weapon dumps {}",
        "energy-plays": "items a turn {}",
    },
    costs=("cost", "learn-cost", "cannot-play", "cannot-learn", "cannot-fail", "chance"),
    settled_first=(),
    turn_states=("attacking", "used"),
    skippable=("churn", "grit", "refill", "draw", "plot", "rumble", "turn"),
    bare_nouns=("item",),
    passing_nouns=("attack", "ally", "weapon"),
    totals={"incoming": incoming},
    combat_words=r"damage|attack|brute|tough|weapon|reflex|cancel|hit|belly",
    answer_events=("played",),
    token=_token,
    plain_token=Create("item"),
)
