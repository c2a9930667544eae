"""Barrenia's words in the shorthand, which never change."""

from importlib import import_module

from ..abilities.vocabulary import Vocabulary
from .cards import TERRITORIES
from .mechanics import MECHANICS
from .state import STAGES
from .wording import WORDING

_VERBS = (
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
)

VOCABULARY = Vocabulary(
    health="life",
    stages=STAGES,
    nouns={"soldier": "soldier", "rear": "rear", "rear card": "rear"},
    families=TERRITORIES,
    states={
        "tagged": "tagged",
        "stored": "stored",
        "imprisoned": "imprisoned",
        "paralyzed": "paralyzed",
        "attacking": "attacking",
        "resting": "resting",
        "rested": "resting",
        "ready": "ready",
    },
    events={
        "is played": "played",
        "is energized": "energized",
        "attacks": "attacks",
        "counters": "counters",
        "blocks": "blocks",
        "hits": "hits",
        "wins a clash": "wins",
        "wins a battle clash": "wins",
        "loses a clash": "loses",
        "loses a battle clash": "loses",
        "is destroyed": "destroyed",
        "is sacrificed": "sacrificed",
        "leaves the field": "leaves",
        "is stored": "stored",
        "is released": "released",
        "is imprisoned": "imprisoned",
        "is paralyzed": "paralyzed",
        "is tagged": "tagged",
    },
    verbs={verb: verb for verb in _VERBS},
    flags={
        "cannot be countered": "uncounterable",
        "can not be countered": "uncounterable",
        "can counter while resting": "counters-resting",
        "can share a zone": "shares",
        "cannot attack": "cannot-attack",
        "cannot counter": "cannot-counter",
    },
    figures=("fury",),
    limits=("fury", "tags"),
    marker="tag",
    counts_as="soldiers",
    has_columns=True,
    has_species=True,
    mechanics=MECHANICS,
    wording=WORDING,
    english=lambda: import_module(".english", __package__).LEXICON,
)
