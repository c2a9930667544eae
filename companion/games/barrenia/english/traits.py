"""The traits that a card or a player can have in Barrenia."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.amounts import times
from ...abilities.language.english.drafts import (
    HELD,
    PLURAL,
    PRONOUN,
    SUBJECT,
    THEY,
    Moment,
    Steps,
    Timed,
    marked,
    narrowed,
    side_of,
    unmarked,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.permissions import again
from ...abilities.language.english.players import change
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_all
from ...abilities.language.english.traits import NO_DAMAGE, grant
from ...abilities.language.english.triggers import watched
from ...abilities.tree import (
    THIS,
    Always,
    Amount,
    Change,
    Grant,
    Selector,
    When,
)
from ...engine.numbers import MOST

RULES = rules = Rules()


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
        "attach/equip (THIS_CARD | it | your/a VESSEL) [again]": Grant(SUBJECT, "cannot-attach"),
        "clash | declare a clash | declare clashes": grant("cannot-attack")[0],
        "COUNTER [attacks | clashes] | be (used | chosen) to COUNTER": grant("cannot-counter")[0],
        "(play | use | activate) [any] fast ([rear] card~ | rear~) [from their/your hand]": Grant(
            SUBJECT, "cannot-react"
        ),
    },
)
rules.table(
    "warded",
    {
        "COUNTERED": grant("uncounterable"),
        "paralyzed": grant("unparalyzable"),
        "tagged | given tags": grant("untaggable"),
        "imprisoned": grant("unimprisonable"),
        "removed [from (the field | play)] by THEIR_EFFECTS": grant("unremovable"),
        "DESTROYED IN_BATTLE | DESTROYED in/by (battle clashes | clashes | battles)": grant("safe-in-battle"),
        "DESTROYED": (*grant("safe-from-effects"), *grant("safe-in-battle")),
    },
)


def toward(trait: str, cards: Selector) -> Grant | None:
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
    "warded", "COUNTERED by <cards>", lambda cards: (each := toward("uncounterable", cards)) and (each,)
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
rules.add("forbidden", "COUNTER <cards>", lambda cards: toward("cannot-counter", cards))


@rules.on(
    "statement",
    "[{only: only}] <cards> (CANNOT | {can: can/may}) COUNTER <other:particular> ['s attack~/clash~]",
    cost=-1,
)
def _may_not_counter(only: bool, cards: Selector, can: bool, other: Selector, card: Profile) -> Steps | None:
    barred = bool(only) == bool(can) and (_only_toward if only else toward)("uncounterable", cards)
    if barred and other.pick == PRONOUN and card.role in ("fighter", "worn") and THIS in _compared(cards):
        other = THIS
    return of_all((other,), ((barred,),), card) if barred and PLURAL in cards.states else None


def _compared(cards: Selector) -> list[Any]:
    return [getattr(limit.bound.plus, "on", None) for limit in cards.limits]


rules.add(
    "statement",
    "(your/the opponent | they) CANNOT COUNTER <cards> ['s attack~/clash~]",
    lambda cards: (Grant(cards, "uncounterable"),) if cards.side != "enemy" else None,
    -1,
)
rules.add(
    "statement",
    "(your/the opponent | they) CANNOT COUNTER this/that/the FIGHT "
    " | this/that/the FIGHT (CANNOT be COUNTERED | (becomes | is | counts as) a direct clash)",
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
    "(<cards> 's | its) attacks/clashes (CANNOT be COUNTERED | are [always] direct clashes)",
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
rules.phrases(IF_ABLE="if/when able/possible | if/when it/they can | if (it is | they are) able [to]")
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
    " zone SHARED | the same [soldier] zone as) <cards> [in it]",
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
    YOUR_EFFECTS=(
        "for [the purpose~ of] (your ([own] [card] effects | cards | cards 's effects)"
        " | [card] effects you control"
        " | the effects of your cards) | when your (effects | cards) count [your] SOLDIERS"
    ),
    FOR_EFFECTS=(
        "for ([all] [card] effects | the purpose~ of [card] effects | effect metrics"
        " | effects that count [your] SOLDIERS [you control])"
        " | when counting [[your] SOLDIERS [for [card] effects]]"
        " | when (a [card] effect"
        " | a card | something) counts ([the | your] SOLDIERS [on your field | you control]"
        " | how many SOLDIERS you have/control)"
    ),
)
rules.add(
    "predicate",
    "(count~ | is/are [also] (treated | counted | regarded)"
    " | treat~ itself) as <number> [SOLDIERS | <many_species>"
    " | cards] [FOR_EFFECTS | {own: YOUR_EFFECTS}]",
    lambda number, many_species, own: grant(
        "counts", Amount(number), against=marked(side="own") if own else None
    ),
)
rules.add(
    "statement",
    "(FOR_EFFECTS | when a effect counts [your] SOLDIERS"
    " | any/every time a card/effect counts (your SOLDIERS"
    " | how many SOLDIERS you have)) , (<cards> counts | count/treat <cards>) as <number> [SOLDIERS]",
    lambda cards, number: (Grant(cards, "counts", Amount(number)),),
)
rules.add(
    "statement",
    "treat <cards> as <number> SOLDIERS [FOR_EFFECTS]",
    lambda cards, number: (Grant(cards, "counts", Amount(number)),),
)

# Damage, paying and the hand

rules.add(
    "predicate",
    "DEAL <number> damage (instead of [just] 1 [damage] | (in | on | with) (a clash | clashes"
    " | its clashes))",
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
    lambda whose, number: (Grant(whose, "hand-limit", Amount(number), sets=True),),
)
rules.add(
    "predicate",
    "have/has a hand limit of <difference>",
    lambda difference: (Grant(SUBJECT, "hand-limit", difference),),
)
rules.add(
    "predicate",
    "have/has a (hand limit | (max | maximum) hand size) of <number>",
    lambda number: (Grant(SUBJECT, "hand-limit", Amount(number), sets=True),),
    -1,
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
# B5: Energy lasts no longer anyway.
rules.add(
    "predicate", "GAIN <energy> [for] this turn [only]", lambda energy: change("gain", "energy", energy[0])
)
rules.add(
    "predicate",
    "GAIN <count> less/fewer energy <moment>",
    lambda count, moment: (
        (Timed(moment, (Grant(SUBJECT, "pay-bonus", times(count, -1)),)),)
        if moment.stage == "energize" and moment.during
        else None
    ),
    -1,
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


# Everyday ways to say these

rules.table(
    "predicate",
    {
        "can only COUNTER | can COUNTER but [can] not attack": grant("cannot-attack"),
        (
            "win~ [A_BATTLE | clashes | battle clashes] (if/when (it | there) is a tie/stalemate"
            " | in/on a tie/stalemate | that are tied)"
        ): grant("wins-ties"),
    },
    1,
)
rules.phrases(
    DIRECTLY=(
        "if/when (nobody | no 1 | your/the opponent does not | they do not) counter~/block~ [it]"
        " | if/when it is not COUNTERED"
    )
)
rules.add(
    "warded",
    "the target of <cards>",
    lambda cards: (
        (each,)
        if cards.side == "enemy" and (each := toward("untargetable", replace(unmarked(cards, HELD), side="")))
        else None
    ),
    2,
)
rules.add(
    "said",
    "[THIS_CARD | it] CANNOT attack (2 | on consecutive) turns [in a row]",
    lambda card: (
        Sentence(When(THIS, "settled"), steps=(Grant(THIS, "cannot-attack", until="your-next-turn"),))
        if card.noun == "soldier"
        else None
    ),
)
rules.add(
    "cards",
    "anyone | anybody | anything | whoever | whatever",
    lambda: marked(PLURAL, noun="soldier"),
    3,
)
