"""Negating an attack, and preventing or reducing its damage."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    Amount,
    Grant,
    Negate,
    Prevent,
    Selector,
)
from .amounts import times
from .drafts import (
    FACING,
    PRONOUN,
    SUBJECT,
    UNSAID,
    Steps,
    Unclear,
)
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()


rules.phrases(NEGATE="negate~/cancel~/stop~/nullify~/dodge~/evade~/end~ | call~ off")
rules.add(
    "predicate",
    "NEGATE <assault> [entirely/completely | without rolling | automatically]",
    lambda assault: (Negate(assault),),
)
rules.add(
    "statement",
    "<assault> ((is | gets) negated/cancelled/stopped | misses | fails"
    " | does nothing | has no effect | ends | does not (happen | hit | go through))",
    lambda assault: (Negate(assault),),
)
rules.add(
    "predicate",
    "prevent~ all (damage from/of and effects of | effects of and damage from) <assault>",
    lambda assault: (Negate(assault),),
)
rules.table("assault", {"it": Selector(PRONOUN)})

rules.table("harm", {"damage": "", "(FIGHT | combat) damage": "attack", "effect damage": "effect"})
rules.add("threat", "<harm>", lambda harm: Prevent(UNSAID, until=UNSAID, cause=harm))


@rules.on(
    "threat",
    "<threat> ([that] <player> [would/will] take~/receive~"
    " | [that would be] [dealt/done] to <player> | taken | dealt)",
)
def _to_whom(threat: Prevent, player: Any) -> Prevent | None:
    return replace(threat, who=player or "you") if threat.who == UNSAID else None


@rules.on(
    "threat",
    "<threat> (from/by/of | dealt by) (<cause> | {now: (this | that | the [incoming"
    " | enemy | opponent 's] | your opponent 's | target | chosen) FIGHT | it})",
    "<threat> {now: (it | this/that/the FIGHT) [would] deal~/do~}",
)
def _from_what(threat: Prevent, cause: Any, now: bool) -> Prevent | None:
    return (
        None if threat.cause else replace(threat, cause=cause or "attack", until="attack" if now else UNSAID)
    )


rules.table(
    "threat",
    {
        "its damage | (this | that | the [incoming]) FIGHT 's damage": Prevent(
            UNSAID, until="attack", cause="attack"
        )
    },
)
rules.add(
    "threat",
    "<threat> from the next FIGHT",
    lambda threat: replace(threat, cause="attack", once=True, until=""),
)
rules.add(
    "threat",
    "<threat> that would be dealt",
    lambda threat: replace(threat, who="each") if threat.who == UNSAID else None,
)
rules.add("threat", "incoming <threat>", lambda threat: threat)


def _next(threat: Prevent) -> Prevent:
    """It waits for the damage, however long."""
    return replace(threat, until="") if threat.until == UNSAID else threat


rules.phrases(PREVENT="prevent~/block~/negate~/ignore~/absorb~/cancel~")
rules.add("predicate", "PREVENT [all [of] [the] | the | any | that] <threat>", lambda threat: (threat,))
rules.add(
    "predicate",
    "PREVENT [the next/first | up to] <count> [POINTS | of the/that] <threat>",
    lambda count, threat, words: (replace(_next(threat) if "next" in words else threat, amount=count),),
)
rules.add(
    "predicate",
    "PREVENT <count> of the next <threat>",
    lambda count, threat: (replace(_next(threat), amount=count, once=True),),
)
rules.add(
    "predicate",
    "PREVENT the next [instance of] <threat>",
    lambda threat: (replace(_next(threat), once=True),),
)
rules.add(
    "predicate",
    "(PREVENT half [of] | halve~) [the | all | that | the {once: next}] <threat> [{up: ROUND_UP}"
    " | {down: ROUND_DOWN}]",
    lambda threat, once, up, down, words: (
        replace(
            _next(threat) if once else threat,
            half=True,
            once=bool(once),
            round_up=bool(down if words[0].startswith("halve") else up),
        ),
    ),
)
rules.add(
    "predicate", "block~/prevent~ <number>", lambda number: (Prevent(UNSAID, Amount(number), UNSAID),), 1
)
rules.add(
    "statement",
    "the next time <player> would (take | be dealt) damage [{now: this turn}] [,]"
    " (prevent (it | that damage | <number> of it) | [you | they] take~ (no damage | none | 0) instead"
    " | (you | they) do not)",
    lambda player, now, number: (
        Prevent(player, number and Amount(number), "turn" if now else "", once=True),
    ),
)


@rules.on(
    "statement",
    "reduce~/lower~/decrease~ [the | all | any | that] <threat> [<duration>] by <value>",
    "[the | all | any] <threat> [<duration>] is reduced/lowered by <value>",
)
def _reduce(threat: Prevent, duration: Any, value: Amount, card: Profile) -> Steps | None:
    if (
        threat.until == "attack"
        or threat.once
        or duration == "attack"
        or (card.role == "reaction" and not duration and card.game.avatar)
    ):
        return (replace(threat, amount=value, until=duration or threat.until),)
    return _takes(
        times(value, -1), threat.cause, card, "you" if threat.who == UNSAID else threat.who, duration or ""
    )


rules.add(
    "statement",
    "reduce~ the next <threat> [<duration>] to 0",
    lambda threat, duration: (replace(threat, once=True, until=duration or ""),),
)
rules.add(
    "statement",
    "subtract <value> from [the | that] <threat>",
    lambda value, threat, card: _reduce(threat, None, value, card) if card.role == "reaction" else None,
)
rules.add(
    "statement",
    "reduce~ [the | all | that] <threat> to 0 | [the"
    " | all] <threat> (is reduced to | becomes) 0 | [all] <threat> is prevented",
    lambda threat: (threat,),
)
rules.add(
    "statement",
    "[the] <threat> is (halved | cut in half) [ROUND_UP | {down: ROUND_DOWN}]",
    lambda threat, down: (replace(threat, half=True, round_up=bool(down)),),
)


@rules.on(
    "predicate",
    "(take~ no | do~ not take [any] | can not take [any] | is/are immune to) <threat>",
    "take~ [only] {half: half [of] [the | that]} <threat> [ROUND_UP | {down: ROUND_DOWN}]",
    "can not be damaged",
)
def _unharmed(threat: Prevent | None, half: bool, down: bool) -> Steps | None:
    threat = threat or Prevent(UNSAID, until=UNSAID)
    return (
        (replace(threat, who=SUBJECT, half=bool(half), round_up=bool(down)),)
        if threat.who == UNSAID
        else None
    )


@rules.on(
    "predicate",
    "TAKE <count> {less: less/fewer} <threat> [from all sources]",
    "TAKE (<count> MORE | + <count> | a MORE <count>) <threat> (from (all"
    " sources | everything | every source) | each time)",
)
def _takes_less(count: Amount, less: bool, threat: Prevent, card: Profile) -> Steps | None:
    if less and (threat.until == "attack" or threat.once):
        return (replace(threat, who=SUBJECT, amount=count),)
    return _takes(times(count, -1) if less else count, threat.cause, card) if threat.who == UNSAID else None


@rules.on("predicate", "TAKE (<count> MORE | + <count> | a MORE <count>) damage from <cause>")
def _takes_more(count: Amount, cause: str, card: Profile) -> Steps | None:
    return _takes(count, cause, card)


def _takes(amount: Amount, cause: str, card: Profile, who: Any = SUBJECT, until: Any = "") -> Steps | None:
    if not cause:
        return (Grant(who, "damage-taken", amount, until),)
    if cause == "attack" and card.game.avatar:
        side: Any = "enemy" if who == "you" else FACING
        return (
            (Grant(Selector("all", card.game.avatar, side), "damage", amount, until),)
            if who in (SUBJECT, "you")
            else None
        )
    raise Unclear("The companion can change all damage that a player takes, but not one kind of it")


@rules.on(
    "statement",
    "if/when <player> would take <threat> [,] (prevent <count> of (it | that damage)"
    " | reduce (it | that damage) by <count> | take <count> less) [instead]",
)
def _would_take(player: Any, threat: Prevent, count: Amount, card: Profile) -> Steps | None:
    return _takes(times(count, -1), threat.cause, card, player) if player == "you" and card.stays else None
