"""What can be done to a card in Barrenia."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    CARD,
    PLURAL,
    PRONOUN,
    SAME,
    SUBJECT,
    SUBJECT_CARDS,
    THEM,
    Instead,
    Steps,
    Unclear,
    marked,
    narrowed,
    refers,
    side_of,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.piles import Targets, acts, discarded, is_particular
from ...abilities.language.english.subjects import of_all
from ...abilities.tree import (
    ONE,
    THIS,
    Act,
    Amount,
    Change,
    Grant,
    Move,
    Negate,
    Pick,
    Selector,
    Sum,
)
from ...engine.numbers import MOST
from .traits import toward

RULES = rules = Rules()


ITS_CARDS = (SUBJECT_CARDS,)

# Verbs

rules.table(
    "verb",
    {
        "rest~ | tap~ | exhaust~ | suspend~ | exert~": "rest",
        "ready~ | untap~ | stand~ | restand~ | unsuspend~ | refresh~ | reset~": "ready",
        "paralyze~": "paralyze",
        "cure~ | unparalyze~ | remove~ (paralysis | paralyze) from": "cure",
        "store~": "store",
        "release~ | free~": "release",
        "imprison~": "imprison",
        "tag~": "tag",
    },
)
rules.table(
    "done",
    {
        "rested | tapped": "rest",
        "readied | untapped": "ready",
        "paralyzed": "paralyze",
        "tagged": "tag",
        "stored": "store",
        "released | freed": "release",
        "imprisoned": "imprison",
    },
)
rules.table(
    "stance",
    {
        "(to | in | into) REST_STANCE | sideways | as rested": "rest",
        "(to | in | into) BATTLE_STANCE | upright | as active": "ready",
    },
)
rules.add(
    "predicate",
    "(put~/turn~/switch~/change~/return~/set~/place~/move~/reset~) <targets> [back] <stance>",
    lambda targets, stance: acts(stance, targets),
)
rules.add(
    "predicate",
    "(go~/return~/switch~/change~/turn~ | is/are/get~ put/turned/changed/switched/returned) [back] <stance>",
    lambda stance: acts(stance, ITS_CARDS),
)
rules.add("predicate", "stand~ <targets> [back] up", lambda targets: acts("ready", targets))
rules.add("predicate", "rests", lambda: acts("rest", ITS_CARDS))
rules.add("predicate", "readies | untaps | stands [back] up", lambda: acts("ready", ITS_CARDS))
rules.add(
    "gerunds",
    "resting/tapping <cards>",
    lambda cards: (
        Act("rest", cards if cards.side or cards.pick != "chosen" else replace(cards, side="own")),
    ),
)
rules.table("verbing", {"releasing": "release", "storing": "store", "paralyzing": "paralyze"})
rules.add("payment", "tap | rest | _open t _close", lambda: (Act("rest", THIS),), 2)


@rules.on(
    "predicate",
    "paralyze~ <targets> (<duration> | for (1 | a) turn)",
    "(is/are | get~ | become~) paralyzed (<duration> | for (1 | a) turn)",
)
def _paralyze_for(targets: Targets | None, duration: Any) -> Steps:
    """B18: left alone, it lasts until its owner's next turn has ended."""
    if duration not in (None, "turn", "attack", "owners-next-turn", "their-next-turn"):
        raise Unclear("Paralysis lasts until its owner's next turn has ended, and can't last longer")
    return tuple(
        Act("paralyze", each, until=duration if duration in ("turn", "attack") else "")
        for each in targets or ITS_CARDS
    )


rules.phrases(
    A_REAR_ZONE=(
        "(a | the | your | its owner 's | 1 of your) [EMPTY] rear zone~ [you control | behind it | in COLUMN]"
    ),
    A_SOLDIER_ZONE=(
        "[a | the | your | its owner 's | 1 of your] [EMPTY] soldier zone~"
        " [you control | in front of it | in COLUMN]"
    ),
)
rules.add(
    "predicate",
    "(move~/put~/store~/place~/send~) <targets> [back] [from A_SOLDIER_ZONE] to/into/in A_REAR_ZONE",
    lambda targets, words: _to_rear(targets, words),
    -1,
)
rules.add(
    "predicate", "imprison~ <targets> in/into A_REAR_ZONE", lambda targets: acts("imprison", targets), -1
)
rules.add("predicate", "(move~/go~) [back] to/into A_REAR_ZONE", lambda: acts("store", ITS_CARDS))
rules.add(
    "predicate", "(move~/go~/return~) [back] to/into A_SOLDIER_ZONE", lambda: acts("release", ITS_CARDS)
)


def _to_rear(targets: Targets, words: tuple[str, ...]) -> Steps | None:
    """An enemy Soldier in your Rear Zone is a prisoner."""
    yours = "your" in words[-5:] or "control" in words[-2:]
    if words[0].startswith("store") or not yours:
        return acts("store", targets)
    own = tuple(
        replace(each, side="own") if each.pick == "chosen" and not each.side else each for each in targets
    )
    return tuple(Act("imprison" if each.side == "enemy" else "store", each) for each in own)


@rules.on(
    "predicate",
    "(move~/put~/return~/release~/bring~) <cards> [back] [{source: from A_REAR_ZONE}] [back]"
    " to/into/in A_SOLDIER_ZONE [{ready: in BATTLE_STANCE} | {rested: in REST_STANCE}]",
)
def _to_front(
    cards: Selector, source: bool, ready: bool, rested: bool, words: tuple[str, ...]
) -> Steps | None:
    described = cards.pick in ("chosen", "all", "random")
    stored = {"in-rear", "stored", "imprisoned"} & set(cards.states) or words[0].startswith("release")
    if not (source or stored) and (cards.pile or (refers(cards) and words[0].startswith("put"))):
        return (Move(cards, "field", rested=bool(rested)),)
    if cards.pile or (described and (source or not stored)):
        return None
    stance = acts("ready" if ready else "rest", (Selector(SAME),)) if ready or rested else ()
    return (Act("release", cards), *stance)


@rules.on(
    "predicate",
    "move~ [<cards>] to (another | a [different] | any [other]"
    " | {beside: a adjacent}) [EMPTY] [{also: adjacent}]"
    " (soldier zone | zone | column) [that is EMPTY | you control | on its side]",
)
def _shift(cards: Selector | None, beside: bool, also: bool, words: tuple[str, ...]) -> Steps | None:
    if not (
        beside
        or also
        or {"another", "different", "other"} & set(words)
        or (cards == THIS and "empty" in words)
    ):
        return None
    return (Act("shift", cards or SUBJECT_CARDS, ONE if beside or also else Amount(MOST)),)


@rules.on("predicate", "trash~ <handful>")
def _trash(handful: Targets) -> Steps | None:
    steps = tuple(discarded(cards, field=cards.noun != "" and CARD not in cards.states) for cards in handful)
    return steps if all(steps) else None


@rules.on(
    "predicate", "swap~/switch~/exchange~ [the (positions | places | zones) of] <cards> [with <other:cards>]"
)
def _swap(cards: Selector, other: Selector | None) -> Steps | None:
    if other is None:
        return (
            acts("swap", (cards,))
            if cards.pick == "chosen" and cards.count == Amount(2) and cards.side
            else None
        )
    first, second = (other, cards) if is_particular(other) else (cards, other)
    if (
        second.pick != "chosen"
        or second.count != ONE
        or first.count != ONE
        or "enemy" in (first.side, second.side)
    ):
        return None
    if "stored" in second.states and first.pick == "chosen":
        first = narrowed(first, marked("in-front")) or first
    return (Pick(first), Act("swap", replace(second, side="own")))


rules.add("predicate", "is/are no longer paralyzed", lambda: acts("cure", ITS_CARDS))
rules.add(
    "predicate",
    "<predicate> before (fury is compared | damage calculation | the battle clash)",
    lambda predicate, before: predicate if {"battles", "counters", "countered"} & set(before) else None,
)
rules.add(
    "statement",
    "no <group> can <forbiddens>",
    lambda group, forbiddens, card: of_all((narrowed(group, marked(PLURAL)) or group,), (forbiddens,), card),
)
rules.add(
    "warded",
    "(targeted | chosen) by <cards> ['s effects]",
    lambda cards: (
        (
            (each := toward("untargetable", replace(cards, side="")))
            and cards.noun
            and cards.side == "enemy"
            and (each,)
        )
        or None
    ),
    1,
)
rules.add(
    "predicate",
    "save~/spare~ <cards> | keep~ <cards> (on the field | in play | alive)",
    lambda cards: acts("spare", (cards,)),
)
rules.add("predicate", "is not destroyed | survives | does not die", lambda: acts("spare", ITS_CARDS))
rules.add(
    "item",
    "<clause> instead of ([it] being destroyed | destroying it | dying | [(sending | putting) it"
    " | [it] going] [to/in/into] the/your DISCARDS)",
    lambda clause: (Instead(clause),),
)


@rules.on(
    "statement",
    "(end | ends) (the | this | your opponent 's) clash stage | (the | your opponent 's) clash stage ends",
)
def _end_clashes(card: Profile) -> Steps | None:
    return (Negate(), Grant("opponent", "cannot-attack", until="turn")) if card.role == "reaction" else None


@rules.on(
    "clause",
    "(<cards> 's | its) (attacks | clashes) <predicate> | the (attacks | clashes) of <cards> <predicate>",
)
def _its_attacks(cards: Selector | None, predicate: Steps, card: Profile) -> Steps | None:
    about_damage = all(getattr(step, "trait", "") in ("damage", "doubles") for step in predicate)
    return of_all((cards or Selector(PRONOUN),), (predicate,), card) if about_damage else None


@rules.on("predicate", "(TAKE | DEAL) <number> damage instead of [the usual] 1")
def _more_than_one(number: int, words: tuple[str, ...], before: tuple[str, ...]) -> Steps | None:
    """Once the Clash has dealt its 1."""
    taken = words[0].startswith("take") and bool({"direct", "blocks", "wins"} & set(before)) and number > 1
    return (Change(SUBJECT, "take", "damage", Amount(number - 1)),) if taken else None


# Tags

rules.phrases(TAGS="tag~ [counter~ | token~]")
rules.add(
    "predicate",
    "(put~/place~/add~/apply~/give~/stick~) <further> TAGS on/to/onto [each of] <targets>",
    lambda further, targets: acts("tag", targets, further),
)
rules.add(
    "predicate", "give~ <targets> <further> TAGS", lambda further, targets: acts("tag", targets, further)
)
rules.add("predicate", "GAIN <further> TAGS", lambda further: acts("tag", ITS_CARDS, further))
rules.add(
    "predicate",
    "tag~ <targets> (twice | <number> times)",
    lambda targets, number: acts("tag", targets, Amount(number or 2)),
)
rules.add("tags", "<count> TAGS", lambda count: count)
rules.table(
    "tags",
    {"all [of] [the | its | their] tags | (its | their) tag~ | the tags": Amount(MOST), "the tag": ONE},
)


@rules.on("predicate", "(remove~/take~) <tags> (from | off [of] | on) <targets>")
def _untag(tags: Amount, targets: Targets, words: tuple[str, ...]) -> Steps:
    several = any(each.pick == "all" and PLURAL in each.states for each in targets)
    if several and tags != Amount(MOST) and not {"each", "every", "all"} & set(words):
        raise Unclear("This has two readings. Say “from a Soldier” or “from each Soldier”")
    return acts("untag", targets, tags)


rules.add(
    "predicate",
    "remove~ (its | their | the | that) tag~",
    lambda words: acts("untag", (Selector(THEM if "their" in words else PRONOUN),), Amount(MOST)),
)
rules.add(
    "predicate",
    "remove~ all tags ON_FIELD",
    lambda: acts("untag", (marked(PLURAL, noun="soldier"),), Amount(MOST)),
)
rules.add("predicate", "lose~ <tags>", lambda tags: acts("untag", ITS_CARDS, tags))
rules.add("gerunds", "removing <tags> from <targets>", lambda tags, targets: acts("untag", targets, tags))
rules.add(
    "countable",
    "tag~ (ON_FIELD | on/among <whose> (side [of the field] | field))",
    lambda whose: Sum("tags", marked(noun="soldier", side=side_of(whose) if whose else "")),
)
