"""Kaiju's part of the English grammar."""

from msgspec.structs import replace

from ...abilities.language.english.lexicon import Lexicon, Profile, Role
from ...abilities.language.english.patterns import Rules
from ...abilities.tree import Selector
from ..cards import KaijuCard
from ..mechanics import MECHANICS
from . import attacks, events, nouns, reflexes, steps

_ROLES: dict[str, Role] = {"kaiju": "avatar", "energy": "fixture", "reflex": "reaction"}
_STATS = ("brute", "tough", "grit")


def _profile(card: KaijuCard) -> Profile:
    return Profile(
        game=LEXICON,
        name=card.name,
        role=_ROLES.get(card.kind, "attack"),
        noun="item" if card.kind == "energy" else card.kind,
        stays=card.kind not in ("ally", "reflex"),
        family=card.energy,
        damage=card.damage or 0,
        health=card.belly or 0,
        chance=card.chance,
        has_x=bool(card.use.unread or card.learn.unread),
    )


def _settle(cards: Selector) -> Selector:
    """A player has one kaiju, so there is none to choose."""
    return (
        replace(cards, pick="all")
        if (cards.noun, cards.pick) == ("kaiju", "chosen") and cards.side
        else cards
    )


LEXICON = Lexicon(
    rules=Rules([*nouns.RULES, *events.RULES, *steps.RULES, *reflexes.RULES, *attacks.RULES]),
    profile=_profile,
    avatar="kaiju",
    fighter="attack",
    figures=_STATS,
    after_stage={"churn": "plot", "plot": "rumble"},
    amounts=frozenset(
        {
            *MECHANICS.figures,
            "cost",
            "learn-cost",
            "chance",
            "damage-taken",
            "draws",
            "energy-plays",
            "weapon-dump",
            "endures",
        }
    ),
    turn_start="turn-start",
    turn_end="turn-end",
    free_stages=("plot", "rumble"),
    suits={
        **dict.fromkeys(_STATS, ("kaiju",)),
        **dict.fromkeys(("chance", "cannot-fail"), ("reflex",)),
        **dict.fromkeys(("worth", "no-refill", "any-kind"), ("item",)),
        **dict.fromkeys(
            (
                "damage",
                "attacks",
                "ignores-tough",
                "any-cost",
                "uncounterable",
                "doubles",
                "cannot-attack",
                "hits",
                "lands",
            ),
            ("attack", "ally", "kaiju", "weapon"),
        ),
        **dict.fromkeys(
            ("destroy", "sacrifice", "return", "control", "put"), ("attack", "item", "ally", "reflex")
        ),
    },
    harmful=frozenset(
        {
            "destroy",
            "return",
            "control",
            "no-refill",
            "silenced",
            "cannot-attack",
            "cannot-play",
            "cannot-learn",
        }
    ),
    in_attack=frozenset({"attacks", "fails"}),
    after_damage=frozenset({"hits", "lands", "deals", "hurt", "settled"}),
    two_sided=frozenset(),
    single=("kaiju", "weapon"),
    stage_of={
        "cannot-attack": "rumble",
        "attacks": "rumble",
        "no-refill": "turn-start",
        "grit": "turn-start",
        "draws": "plot",
        "energy-plays": "plot",
        "cannot-learn": "plot",
    },
    defensive=frozenset({"tough", "cannot-react", "prevent"}),
    costs=MECHANICS.costs,
    discarding="destroy",
    commands=frozenset({"draw", "dump", "discard", "heal", "cancel", "refill"}),
    hits="lands",
    settle=_settle,
    lacking={
        "face down|facedown": "Kaiju has no face-down cards",
        r"exil\w*|banish\w*|from the game": "Kaiju has no place outside the game. Use the dump",
        "(extra|additional|another) turn": "The companion can't give a player another turn",
        "(is|was|gets) (consumed|spent|ready)|paid with": "The companion never asks which items were turned",
        "weakness|resistance|bench": "Kaiju has no such rule",
    },
    glosses={
        "energy": r"turn (it|them) sideways",
        "": (
            r"(brute and tough|tough and brute|tough|brute) (still appl(y|ies))|(before|after) (applying"
            r" )?(brute and )?tough( is applied)?"
        ),
    },
)
