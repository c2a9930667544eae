"""The traits, verbs and tokens that Barrenia's abilities are played with.

Its nouns and states are in board.py, and its events wherever they are announced.
"""

from msgspec.structs import asdict

from ..abilities.mechanics import Mechanics
from ..abilities.tree import Create
from ..engine.cards import Card
from .cards import BarreniaCard

FURY_STEP = 500


def _token(card: Card, create: Create) -> Card:
    fury = dict(create.figures).get("fury", 0)
    return BarreniaCard(**asdict(card), cost=0, fury=fury, territory=create.family)


MECHANICS = Mechanics(
    pile_titles={"hand": "hand", "deck": "deck", "discards": "Grave Pile", "pay": "Pay Pile"},
    verbs=(
        "destroy",
        "sacrifice",
        "paralyze",
        "cure",
        "store",
        "release",
        "imprison",
        "rest",
        "ready",
        "return",
        "control",
    ),
    figures={"fury": FURY_STEP, "damage": 1, "direct-damage": 1, "counts": 1, "attacks": 1},
    flags={
        "uncounterable": "cannot be countered",
        "counters-resting": "can counter while resting",
        "shares": "can share a zone",
        "cannot-attack": "cannot attack",
        "cannot-counter": "cannot counter",
        "must-attack": "must attack",
        "must-counter": "must counter",
        "untargetable": "cannot be targeted",
        "safe-from-effects": "safe from effects",
        "safe-from-theirs": "safe from enemy effects",
        "unremovable": "cannot be removed",
        "unimprisonable": "cannot be imprisoned",
        "safe-in-battle": "safe in battle",
        "untaggable": "cannot be tagged",
        "unparalyzable": "cannot be paralyzed",
        "stays-resting": "stays resting",
        "tireless": "attacks without resting",
        "wins-ties": "wins Stalemates",
        "doubles": "double damage",
        "silenced": "has no effects",
    },
    everyday=(
        "fury",
        "damage",
        "counts",
        "uncounterable",
        "counters-resting",
        "shares",
        "cannot-attack",
        "cannot-counter",
    ),
    player_traits={
        "cannot-heal": "cannot gain Life",
        "cannot-draw": "cannot draw",
        "cannot-attack": "cannot attack",
        "cannot-attach": "cannot attach the Vessel",
        "cannot-react": "no Fast cards",
        "damage-taken": "takes {} damage",
        "draws": "draws {}",
        "hand-limit": "hand limit {}",
        "endures": "survives with {}",
        "pay-bonus": "payment {}",
    },
    costs=("cost", "cannot-play"),
    settled_first=("fury",),
    turn_states=("attacking", "countering", "clashing", "paralyzed", "attacked"),
    skippable=("reset", "draw", "energize", "play", "clash", "turn"),
    rule_traits=(
        "cannot-attack",
        "cannot-counter",
        "must-attack",
        "must-counter",
        "uncounterable",
        "counters-resting",
        "untargetable",
        "safe-in-battle",
        "safe-from-effects",
        "safe-from-theirs",
        "damage",
        "direct-damage",
    ),
    combat_words=r"fury|clash|counter|attack|damage|block|battl|fight|destroy|stalemate|power|strong|weak",
    answer_events=("counters", "countered", "battles"),
    token=_token,
    plain_token=Create("soldier"),
)
