"""Barrenia's part of the English grammar."""

from msgspec.structs import replace

from ...abilities.language.english.drafts import HELD, Unclear, unmarked
from ...abilities.language.english.lexicon import Lexicon, Profile, Role
from ...abilities.language.english.patterns import Rules
from ...abilities.tree import Selector
from ..cards import BarreniaCard
from ..mechanics import MECHANICS
from . import events, nouns, sentences, steps, tokens, traits

_OF_ANY_CARD = ("untargetable", "safe-from-effects", "safe-from-theirs", "unremovable", "silenced")
_OF_SOLDIERS = (
    *(trait for trait in MECHANICS.traits if trait not in _OF_ANY_CARD),
    *("paralyze", "cure", "store", "release", "imprison", "tag", "untag", "tags"),
    *("attacks", "hits", "stored", "released", "imprisoned", "paralyzed", "tagged"),
    *events.IN_BATTLE,
    "settled",
)


# A sheet may speak of these, capitalised, before it has a card of one.
_SPECIES = (
    "alien angel animal ant aquatic archer assassin avian bandit bat bear beast bee beetle bird bug"
    " cat cleric "
    "construct crab cyborg demon dinosaur dog dragon drone druid dwarf elemental elf fairy fiend fish"
    " fox frog "
    "fungus ghost giant goblin golem hornet horror human insect knight lion lizard machine mage mech merfolk "
    "monk moth mutant ninja orc pirate plant raptor rat reptile robot rogue samurai scout serpent shark "
    "skeleton slime snake spider spirit treefolk troll turtle undead vampire warrior wasp wizard wolf zombie"
)


def _profile(card: BarreniaCard) -> Profile:
    role: Role = "fighter" if card.kind == "soldier" else "worn" if card.kind == "vessel" else "fixture"
    if card.duration == "temporary":
        role = "reaction" if card.timing == "fast" else "spell"
    return Profile(
        game=LEXICON,
        name=card.name,
        role=role,
        noun="rear" if card.kind == "rear" else "soldier",
        stays=card.duration != "temporary",
        family=card.territory,
        has_x=bool(card.unread_cost),
    )


def _settle(cards: Selector) -> Selector:
    if any("imprisoned" in each.states for each in cards.any_of):
        raise Unclear("A prisoner has left the field, so it needs a sentence or a condition of its own")
    if cards.species and not cards.noun:
        cards = replace(cards, noun="soldier")
    if "imprisoned" in cards.states and {HELD, "in-rear"} & set(cards.states) and cards.side:
        # A prisoner stays its owner's, so those that a player has are the other's.
        cards = replace(unmarked(cards, HELD), side="enemy" if cards.side == "own" else "own")
    if "imprisoned" in cards.states:
        cards = unmarked(cards, "in-rear")
    if cards.pick in ("this", "it", "opposed"):
        return cards
    if cards.noun == "soldier" and "in-rear" in cards.states:
        cards = replace(cards, states=(*unmarked(cards, "in-rear").states, "stored"))
    if cards.column == "same" and cards.side != "enemy" and not {"stored", "imprisoned"} & set(cards.states):
        cards = replace(cards, other=True)
    return cards


LEXICON = Lexicon(
    rules=Rules([*nouns.RULES, *events.RULES, *tokens.RULES, *sentences.RULES, *steps.RULES, *traits.RULES]),
    profile=_profile,
    fighter="soldier",
    figures=("fury",),
    holder=(
        r"(the )?(holder|bearer|(equipped|attached|holding) soldier|soldier (holding this"
        r"|this is attached to)("
        r" card| vessel)?)"
    ),
    after_stage={"draw": "energize", "energize": "play"},
    amounts=frozenset(
        {
            *MECHANICS.figures,
            "cost",
            "damage-taken",
            "draws",
            "hand-limit",
            "pay-bonus",
            "tag",
            "untag",
            "endures",
        }
    ),
    turn_start="turn-start",
    turn_end="end",
    free_stages=("play", "clash"),
    suits=dict.fromkeys(_OF_SOLDIERS, ("soldier",)) | {"expired": ("rear",)},
    harmful=frozenset(
        {"destroy", "return", "rest", "paralyze", "imprison", "control", "tag", "silenced", "stays-resting"}
        | {"cannot-attack", "cannot-counter", "must-attack", "must-counter", "cannot-play"}
    ),
    in_attack=frozenset({"attacks", "counters", "countered", "battles"}),
    after_damage=frozenset(
        {
            "hits",
            "deals",
            "wins",
            "loses",
            "ties",
            "succeeds",
            "blocks",
            "blocked",
            "destroys",
            *events.AFTER_BATTLE,
        }
    ),
    two_sided=frozenset(events.IN_BATTLE),
    fought={
        ("hits", "attacking"): "subject",
        ("blocks", "attacking"): "opposed",
        ("blocks", "countering"): "subject",
        **{(event, "attacking"): "subject" for event in ("succeeds", "blocked")},
        **{(event, "countering"): "opposed" for event in ("succeeds", "blocked")},
    },
    stage_of={
        **dict.fromkeys(("cannot-attack", "must-attack", "attacks", "uncounterable", "tireless"), "clash"),
        **{"stays-resting": "reset", "draws": "draw", "pay-bonus": "energize", "cannot-attach": "play"},
    },
    defensive=frozenset({"cannot-counter", "must-counter", "counters-resting", "cannot-react", "prevent"}),
    costs=MECHANICS.costs,
    commands=frozenset(
        {"draw", "discard", "sacrifice", "paralyze", "tag", "rest", "ready", "destroy", "heal"}
    ),
    hits="hits",
    species=frozenset(_SPECIES.split()),
    lacking={
        "face down|facedown": "Barrenia has no face-down cards",
        r"exil\w*|banish\w*|from the game": (
            "Barrenia has no place outside the game. Use the Grave Pile or the Pay Pile"
        ),
        "toughness|health|hp|armou?r|defense|defence": (
            "A Soldier has Fury and nothing else, and only players have Life"
        ),
        "this (card|soldier) is discarded|you draw this": "A card's abilities work only on the field",
        r"cop(y|ies)|transform\w*": "The companion can't copy or transform cards",
        "summoning sickness|haste|rush": "A Soldier can always attack in the turn that it is Summoned",
        "(extra|additional|another) turn": "The companion can't give a player another turn",
    },
    glosses={
        "paraly": r"(it|they|a paralyzed soldier|paralyzed soldiers) can not"
        r" (attack|clash) or (counter|block)"
        r"( until (the end of )?(its|their) (owner|controller) 's next turn( ends| has ended)?"
        r"| (during|on|through) (its|their) (owner|controller) 's next turn)?",
        "not be destroyed|not destroyed": r"you still take (the )?damage",
        "token": r"(it is|they are) (a )?soldiers?",
        "rest": r"turn (it|them) sideways|sideways",
        "directly": r"(it|they) can not be countered",
        "sideways": r"(in )?rest stance",
        "battle stance|read": r"turn (it|them) upright|vertical|upright",
        "sacrific|tribut": r"(send|put) it (to|in|into) (the|your) grave pile",
        "imprison": r"(put|move|place) it (in|into|to) (a|your|1 of your) (empty )?rear zones?",
        "stor": r"(put|move|place) it (in|into|to) (a|your|1 of your) (empty )?rear zones?",
        "stor|imprison": r"(while (it is )?(there|stored|imprisoned) )?(it|they|(a )?(stored"
        r"|imprisoned) soldiers?)"
        r" can not (attack|clash) or (counter|block)( while (it is )?(there|stored|imprisoned))?",
        "releas": r"(put|move|return) it (back )?(in|into|to) (a|your|its owner 's) (empty )?soldier zone",
    },
    settle=_settle,
)
