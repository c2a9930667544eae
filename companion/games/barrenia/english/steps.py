"""What can be done to a card in Barrenia, and the traits that a card or a player can have."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.amounts import times
from ...abilities.language.english.drafts import (
    CARD,
    PLURAL,
    PRONOUN,
    SAME,
    SUBJECT,
    SUBJECT_CARDS,
    THEM,
    THEY,
    Instead,
    Moment,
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
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_all
from ...abilities.language.english.traits import NO_DAMAGE, again, grant
from ...abilities.language.english.triggers import watched
from ...abilities.tree import (
    ONE,
    THIS,
    Act,
    Always,
    Amount,
    Change,
    Grant,
    Move,
    Negate,
    Pick,
    Selector,
    Sum,
    When,
)
from ...engine.numbers import MOST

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
            (each := _toward("untargetable", replace(cards, side="")))
            and cards.noun
            and cards.side == "enemy"
            and (each,)
        )
        or None
    ),
    1,
)
rules.add("predicate", "save~/spare~ <cards>", lambda cards: acts("spare", (cards,)))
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
    "(put~/place~/add~/apply~/give~) <further> TAGS on/to/onto [each of] <targets>",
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

# Countering

rules.phrases(
    COUNTER="counter/block/defend",
    COUNTERED="countered/blocked",
    RESTING=(
        "[even] ([while | when | if] [it is | they are] (in REST_STANCE"
        " | rested | resting | tapped) | from REST_STANCE | [while] at rest)"
    ),
)
rules.table(
    "forbidden",
    {
        "clash | declare a clash | declare clashes": grant("cannot-attack")[0],
        "COUNTER [attacks | clashes] | be (used | chosen) to COUNTER": grant("cannot-counter")[0],
        "(play | use | activate) [any] fast [rear] card~ | (play | use | activate) [any] fast rear~": Grant(
            SUBJECT, "cannot-react"
        ),
    },
)
rules.table(
    "warded",
    {
        "COUNTERED": grant("uncounterable"),
        "paralyzed": grant("unparalyzable"),
        "imprisoned": grant("unimprisonable"),
        "removed [from (the field | play)] by THEIR_EFFECTS": grant("unremovable"),
        "DESTROYED IN_BATTLE | DESTROYED in/by (battle clashes | clashes | battles)": grant("safe-in-battle"),
        "DESTROYED": (*grant("safe-from-effects"), *grant("safe-in-battle")),
    },
)


def _toward(trait: str, cards: Selector) -> Grant | None:
    other = watched(cards)
    return grant(trait, against=other)[0] if other and other.pick == "all" else None


def _only_toward(trait: str, cards: Selector) -> Grant | None:
    other = watched(cards)
    return (
        grant(trait, against=marked(noun="soldier", none_of=(other,)))[0]
        if other and other.pick == "all"
        else None
    )


rules.add(
    "warded", "COUNTERED by <cards>", lambda cards: (each := _toward("uncounterable", cards)) and (each,)
)
rules.add(
    "warded",
    "COUNTERED except by <cards>",
    lambda cards: (each := _only_toward("uncounterable", cards)) and (each,),
)
rules.add(
    "allowed",
    "(only be COUNTERED | be COUNTERED only) by <cards>",
    lambda cards: _only_toward("uncounterable", cards),
)
rules.add(
    "allowed", "(only COUNTER | COUNTER only) <cards>", lambda cards: _only_toward("cannot-counter", cards)
)
rules.add("forbidden", "COUNTER <cards>", lambda cards: _toward("cannot-counter", cards))


@rules.on(
    "statement",
    "[{only: only}] <cards> (CANNOT | {can: can/may}) COUNTER <other:particular> ['s attack~]",
    cost=-1,
)
def _may_not_counter(only: bool, cards: Selector, can: bool, other: Selector, card: Profile) -> Steps | None:
    barred = bool(only) == bool(can) and (_only_toward if only else _toward)("uncounterable", cards)
    if barred and other.pick == PRONOUN and card.role in ("fighter", "worn") and THIS in _compared(cards):
        other = THIS
    return of_all((other,), ((barred,),), card) if barred and PLURAL in cards.states else None


def _compared(cards: Selector) -> list[Any]:
    return [getattr(limit.bound.plus, "on", None) for limit in cards.limits]


rules.add(
    "statement",
    "(your/the opponent | they) CANNOT COUNTER <cards> ['s attack~]",
    lambda cards: (Grant(cards, "uncounterable"),) if cards.side != "enemy" else None,
    -1,
)
rules.add(
    "statement",
    "(your/the opponent | they) CANNOT COUNTER this/that/the FIGHT | this/that/the FIGHT CANNOT be COUNTERED",
    lambda: (Grant(marked("attacking", noun="soldier"), "uncounterable", until="attack"),),
    -2,
)
rules.add(
    "statement",
    "<player> CANNOT COUNTER",
    lambda player: (Grant(marked(PLURAL, noun="soldier", side=side_of(player)), "cannot-counter"),),
    -1,
)
rules.add(
    "statement",
    "<player> CANNOT (COUNTER | {attack: attack}) with <cards>",
    lambda player, attack, cards: (
        (each := narrowed(watched(cards), marked(side=side_of(player))))
        and (Grant(each, "cannot-attack" if attack else "cannot-counter"),)
    ),
)
rules.add(
    "statement",
    "<player> (must | has/have to) COUNTER [if able/possible | if they can]",
    lambda player: (Grant(marked(PLURAL, noun="soldier", side=side_of(player)), "must-counter"),),
    -1,
)
rules.add(
    "statement",
    "(<cards> 's | its) attacks (CANNOT be COUNTERED | are [always] direct clashes)",
    lambda cards: (Grant(cards or Selector(PRONOUN), "uncounterable"),),
)
rules.add(
    "statement",
    "<player> CANNOT attack",
    lambda player: None if player == THEY else (Grant(player, "cannot-attack"),),
    -1,
)
rules.table(
    "allowed",
    {
        "attack [TO_PLAYER] directly | make a direct clash | direct clash": grant("uncounterable")[0],
        "COUNTER RESTING": grant("counters-resting")[0],
        "COUNTER as (though | if) it/they were/was (in BATTLE_STANCE | ready | untapped)": grant(
            "counters-resting"
        )[0],
        "attack without (resting | being rested | turning sideways | going to/into REST_STANCE)": grant(
            "tireless"
        )[0],
        "share ((a | its) [soldier] zone | zones) [with (another | 1 other | a) SOLDIER]": grant("shares")[0],
    },
)
rules.add("allowed", "clash/go <oftener> [A_TURN]", lambda oftener, words: again(oftener, words))
rules.add("predicate", "attacks <oftener> [A_TURN]", lambda oftener, words: (again(oftener, words),))
rules.add("predicate", "counters RESTING", lambda: grant("counters-resting"))
rules.phrases(IF_ABLE="if/when able/possible | if/when it/they can | if it is able to")
rules.table(
    "predicate",
    {
        (
            "(must | has/have to) [always] attack/clash [EACH_TURN] [[,] IF_ABLE] | attacks EACH_TURN IF_ABLE"
        ): grant("must-attack"),
        "(must | has/have to) [always] COUNTER [[,] IF_ABLE]": grant("must-counter"),
        "(must | has/have to) COUNTER this/that/the FIGHT [IF_ABLE]": grant("must-counter", until="attack"),
        (
            "(is/are | become~ | gain~ | has/have) (unblockable"
            " | uncounterable) | unblockable | uncounterable"
        ): grant("uncounterable"),
        "(is/are | become~ | gain~ | has/have) indestructible | indestructible": (
            *grant("safe-from-effects"),
            *grant("safe-in-battle"),
        ),
        "is/are immune to (paralysis | paralyze | being paralyzed)": grant("unparalyzable"),
        "is/are not destroyed IN_BATTLE": grant("safe-in-battle"),
        "win~ [all] (stalemates | ties) | win~ (a stalemate | on a tie)": grant("wins-ties"),
        (
            "do~ not (rest | tap | turn sideways | (go | switch"
            " | change) to/into REST_STANCE) (when/after it attacks | when/after they attack"
            " | when/after attacking | to attack)"
        ): grant("tireless"),
    },
    -2,
)
rules.add(
    "statement",
    "attacking does not (rest <cards> | cause <cards> to rest/tap)",
    lambda cards: (Grant(cards, "tireless"),),
)
rules.phrases(
    READY=(
        "ready | untap | reset | stand [up] | refresh | unsuspend | become active | (return | turn"
        " | go | change | switch) [back] to BATTLE_STANCE | be (readied | returned to BATTLE_STANCE)"
    )
)


@rules.on(
    "predicate",
    "((do~ | will | CANNOT) [not] READY | (stay~ | remain~) (in REST_STANCE | rested | resting)) <moment>",
    cost=-2,
)
def _stays_resting(moment: Moment, words: tuple[str, ...]) -> Steps | None:
    if (
        moment.stage not in ("", "reset")
        or not moment.during
        or not ({"not", "unable"} & set(words) or words[0].startswith(("stay", "remain")))
    ):
        return None
    if moment.which == "next" and not moment.times:
        return grant("stays-resting", until="owners-next-turn")
    return grant("stays-resting") if moment.stage and moment.which in ("", "every") else None


# Zones and counts


@rules.on(
    "allowed",
    "(share (a | its) [soldier] zone with | be (summoned | played | placed"
    " | put) (in/into/to (the same [soldier] zone as | a [soldier] zone SHARED))) <cards> [in it]",
)
def _shares(cards: Selector) -> Grant | None:
    other = watched(cards)
    if other is None or other.pick != "all":
        return None
    other = replace(other, other=False, side="")
    return grant(
        "shares",
        against=None
        if replace(other, states=()) == marked(noun="soldier")
        and not [state for state in other.states if state[0] != "~"]
        else other,
    )[0]


rules.phrases(
    SHARED=(
        "with | that [already] (has | holds | contains) | [that is] [already] occupied by | containing"
        " | holding"
    )
)


@rules.on(
    "statement",
    "you may/can (summon | play | put | place) THIS_CARD in/into/to (a [soldier]"
    " zone SHARED | the same [soldier] zone as) <cards>",
    cost=-2,
)
def _summoned_beside(cards: Selector, card: Profile) -> Steps | None:
    shares = _shares(cards)
    return of_all((THIS,), ((shares,),), card) if shares else None


rules.add(
    "statement",
    "you may/can (summon | play | put | place) THIS_CARD in/into/to a [already] occupied [soldier] zone",
    lambda: (Grant(THIS, "shares"),),
    -2,
)
rules.add(
    "allowed",
    "be (summoned | played | placed | put) in/into/to a [already] occupied [soldier] zone",
    lambda: grant("shares")[0],
)
rules.phrases(
    YOUR_EFFECTS="for [the purpose~ of] your ([own] [card] effects | cards | cards 's effects)",
    FOR_EFFECTS=(
        "for ([all] [card] effects | the purpose~ of [card] effects | effect metrics"
        " | effects that count SOLDIERS) | when counting [SOLDIERS] | when (a [card] effect"
        " | a card | something) counts ([the | your] SOLDIERS [on your field | you control]"
        " | how many SOLDIERS you have/control)"
    ),
)
rules.add(
    "predicate",
    "(count~ | is/are (treated | counted)"
    " | treat~ itself) as <number> [SOLDIERS | <many_species>"
    " | cards] [FOR_EFFECTS | {own: YOUR_EFFECTS}]",
    lambda number, many_species, own: grant(
        "counts", Amount(number), against=marked(side="own") if own else None
    ),
)
rules.add(
    "statement",
    "treat <cards> as <number> SOLDIERS [FOR_EFFECTS]",
    lambda cards, number: (Grant(cards, "counts", Amount(number)),),
)

# Damage, paying and the hand

rules.add(
    "predicate",
    "DEAL <number> damage (instead of 1 [damage] | (in | on | with) (a clash | clashes | its clashes))",
    lambda number: grant("damage", Amount(number - 1)) if number else None,
    -1,
)
rules.add(
    "predicate",
    "DEAL <difference> damage (in | on | with) (a clash | clashes | its clashes)",
    lambda difference: grant("damage", difference),
)
rules.add(
    "statement",
    "(<whose> | the) (hand limit | (max | maximum) hand size) (is increased/raised by <count>"
    " | increases by <count> | {down: is reduced/lowered/decreased by} <count>)",
    lambda whose, count, down: (Grant(whose or "each", "hand-limit", times(count, -1 if down else 1)),),
)
rules.add(
    "statement",
    "<whose> (hand limit | (max | maximum) hand size) (is | becomes) <number>",
    lambda whose, number: (Grant(whose, "hand-limit", Amount(number - 7)),),
)
rules.add(
    "predicate",
    "have/has a hand limit of <difference>",
    lambda difference: (Grant(SUBJECT, "hand-limit", difference),),
)
rules.add(
    "predicate",
    "have/has no (hand limit | (max | maximum) hand size)",
    lambda: (Grant(SUBJECT, "hand-limit", Amount(MOST)),),
)
rules.add(
    "predicate",
    "GAIN <difference> energy (from paying | for each payment | from each payment)",
    lambda difference: (Grant(SUBJECT, "pay-bonus", difference),),
)
rules.add(
    "statement",
    "[it | THIS_CARD] (give~ | provide~ | is worth) [you] (<count> MORE | + <count> | a MORE <count>) energy",
    lambda count: (Change("you", "gain", "energy", count),),
)
rules.add(
    "sentence",
    "(energize | pay) [bonus | modifier] [: | _dash] + <number> [energy] [<scale>] [.]",
    lambda number, scale: Sentence(
        When(THIS, "energized"), steps=(Change("you", "gain", "energy", Amount(number, *scale or ())),)
    ),
    -1,
)
rules.add(
    "sentence",
    "[THIS_CARD | the holder] deals <number> damage [.]",
    lambda number, card: (
        Sentence(Always(), steps=(Grant(THIS, "damage", Amount(number - 1)),))
        if card.noun == "soldier" and number > 1
        else None
    ),
    -3,
)
rules.phrases(
    DIRECTLY=(
        "(on | in | with) (A_DIRECT | [its] direct clashes/attacks/hits) | when it (attacks | hits) directly"
    )
)
rules.add(
    "predicate",
    "DEAL <difference> damage [TO_OPPONENT] DIRECTLY",
    lambda difference: grant("direct-damage", difference),
)
rules.add(
    "predicate",
    "DEAL no damage DIRECTLY",
    lambda: grant("direct-damage", NO_DAMAGE),
)
rules.add(
    "predicate",
    "DEAL <number> damage [TO_OPPONENT] (DIRECTLY [instead [of 1]] | instead of 1 DIRECTLY)",
    lambda number: grant("direct-damage", Amount(number - 1)) if number else None,
)


@rules.on("clause", "[<cards> 's | its | <whose>] direct clashes/attacks/hits [by/from <cards>] <predicate>")
def _its_direct_clashes(cards: Selector | None, whose: Any, predicate: Steps, card: Profile) -> Steps | None:
    if whose and not cards:
        cards = marked(PLURAL, noun="soldier", side=side_of(whose))
    if any(getattr(step, "trait", "") != "damage" for step in predicate) or not (
        cards or card.noun == "soldier"
    ):
        return None
    return of_all(
        (cards or THIS,), (tuple(replace(step, trait="direct-damage") for step in predicate),), card
    )
