"""Kaiju's words in the shorthand, which never change."""

from importlib import import_module

from ..abilities.vocabulary import Vocabulary
from .cards import ENERGY_KINDS
from .mechanics import MECHANICS
from .state import PHASES
from .wording import WORDING

VOCABULARY = Vocabulary(
    health="belly",
    stages=PHASES,
    nouns={"item": "item", "energy item": "item", "attack": "attack", "kaiju": "kaiju"},
    families=ENERGY_KINDS,
    events={
        "is played": "played",
        "is learned": "played",
        "attacks": "attacks",
        "is used": "attacks",
        "hits": "hits",
        "blocks": "blocks",
        "is cancelled": "cancelled",
        "is destroyed": "destroyed",
        "is sacrificed": "sacrificed",
        "leaves the field": "leaves",
    },
    verbs={"destroy": "destroy", "dump": "destroy", "sacrifice": "sacrifice", "return": "return"},
    flags={
        "ignores tough": "ignores-tough",
        "cannot be cancelled": "uncounterable",
        "cannot be countered": "uncounterable",
    },
    figures=("brute", "tough", "grit"),
    avatar="kaiju",
    mechanics=MECHANICS,
    wording=WORDING,
    english=lambda: import_module(".english", __package__).LEXICON,
)
