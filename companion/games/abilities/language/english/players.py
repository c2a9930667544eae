"""What a player does, or has done to them. A `predicate` is steps that still lack their subject."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    ONE,
    Amount,
    Bound,
    Change,
    ChooseNumber,
    Compare,
    Cure,
    Grant,
    If,
    Negate,
    Pay,
    Prevent,
    Result,
    Roll,
    Selector,
    Skip,
    Total,
    Win,
)
from .amounts import times
from .drafts import (
    FACING,
    ITSELF,
    PRONOUN,
    SUBJECT,
    THAT_MUCH,
    THEY,
    TO_COME,
    UNSAID,
    Afflict,
    Moment,
    Steps,
    Unclear,
)
from .lexicon import Profile
from .patterns import Rules
from .subjects import of_player

RULES = rules = Rules()

NUMBER = Amount(1, Result("number"))
_MOST_DICE = 20

rules.phrases(
    GAIN="gain~/get~/receive~",
    HEAL="heal~/regain~/recover~/restore~/regenerate~ | gain~/get~ back",
    DEAL="deal~/do~/inflict~/cause~",
    TAKE="take~/suffer~/receive~",
    PAY="pay~/spend~",
    DAMAGE="[direct | effect | burn | recoil] damage",
    OWN="your/their/its/the [own]",
)


def change(verb: Any, what: Any, amount: Amount | None, who: Any = SUBJECT, **fields: Any) -> Steps:
    return (Change(who, verb, what, amount or TO_COME, **fields),)


# Cards

rules.add(
    "predicate",
    "draw~ (<further> [card~] | cards | a number of cards) [from [the top of] OWN DECK]",
    lambda further: change("draw", "card", further),
)
rules.add("predicate", "draw~ [again | another]", lambda: change("draw", "card", ONE), 1)
rules.add("predicate", "+ <count> card~", lambda count: change("draw", "card", count))
rules.add(
    "predicate",
    "draw~ up to <several> cards",
    lambda several: (ChooseNumber(several), *change("draw", "card", NUMBER)),
)


@rules.on(
    "predicate",
    "draw~ [cards] until you/they have <number> [card~] [in [OWN] hand]",
    "draw~ [back] up to <number> [card~] in [OWN] hand",
)
def _draw_to(number: int) -> Steps:
    hand = Total(SUBJECT, "hand")
    return (
        If((Compare(hand, Bound(0, number - 1)),), change("draw", "card", Amount(-1, hand, extra=number))),
    )


# Health and damage

rules.add(
    "predicate", "(GAIN | HEAL) [<further>] HEALTH [back]", lambda further: change("gain", "health", further)
)
rules.add(
    "predicate",
    "<predicate> [,] [but] (not/never (beyond | past | above | over)"
    " | up to) OWN starting/max/maximum [amount | HEALTH]",
    lambda predicate, card: (
        predicate if card.game.avatar and getattr(predicate[-1], "what", "") == "health" else None
    ),
)
rules.add(
    "predicate",
    "heal~/regain~/recover~ [yourself/itself] [for | by] <further> [damage]",
    lambda further: change("gain", "health", further),
)
rules.add("predicate", "heal~ [for a amount]", lambda: change("gain", "health", None), 1)
rules.add("predicate", "+ <count> HEALTH", lambda count: change("gain", "health", count), 1)
rules.add("predicate", "- <count> HEALTH", lambda count: change("lose", "health", count), 1)
rules.add("predicate", "lose~ [<further>] HEALTH", lambda further: change("lose", "health", further))
rules.add(
    "predicate", "TAKE ([<further>] DAMAGE | <further>)", lambda further: change("take", "damage", further)
)
rules.add(
    "predicate",
    "(is/are dealt | get~ hit for) <count> [DAMAGE]",
    lambda count: change("take", "damage", count),
)


@rules.on("predicate", "lose~ half [of] OWN HEALTH [{up: ROUND_UP} | ROUND_DOWN]")
def _halve(up: bool) -> Steps:
    return change("lose", "health", Amount(1, Total(SUBJECT, "health"), 2, bool(up)))


@rules.on(
    "statement",
    "HEAL <further> [HEALTH | damage] to/from/for <recipients>",
    "(heal | give) <recipients> [for | by] <further> HEALTH",
    "heal <recipients> [for | by] <further>",
)
def _heal(further: Amount, recipients: tuple[Any, ...], card: Profile) -> Steps:
    return _for_each_of(recipients, change("gain", "health", further), card)


rules.add("recipients", "<player>", lambda player: (player,))
rules.add(
    "predicate",
    "DEAL <count> DAMAGE to itself",
    lambda count, card: change("take", "damage", count) if card.game.avatar else None,
    -1,
)
rules.add(
    "predicate", "survive~ [once] with <count> HEALTH", lambda count: (Grant(SUBJECT, "endures", count),)
)
rules.add(
    "predicate",
    "recover~ from all (statuses | status effects | [special] conditions)",
    lambda: (Cure(SUBJECT),),
)
rules.add("recipients", "[both] <player> and [to] <last:player>", lambda player, last: (player, last), 1)


def _for_each_of(recipients: tuple[Any, ...], steps: Steps, card: Profile) -> Steps:
    return tuple(step for who in recipients for step in of_player(who, steps, card) or ())


@rules.on(
    "hit",
    "[<count> [POINTS]] DAMAGE [directly | back] [to <recipients> [directly]]",
    "<count> [back | [back] to <recipients>]",
    "<recipients> <count> DAMAGE",
)
def _hit(count: Amount | None, recipients: tuple[Any, ...] | None, card: Profile) -> Steps:
    return _for_each_of(recipients or (UNSAID,), change("take", "damage", count), card)


rules.add(
    "hit",
    "DAMAGE equal to <value> to <recipients>",
    lambda value, recipients, card: _hit(value, recipients, card),
)
rules.add(
    "hit",
    "<count> DAMAGE <scale> to <recipients>",
    lambda count, scale, recipients, card: (
        None if count.for_each else _hit(Amount(count.number, *scale), recipients, card)
    ),
)
rules.add(
    "hit",
    "(that | the same) DAMAGE [back] to <recipients>",
    lambda recipients, card: _hit(THAT_MUCH, recipients, card),
)
rules.add("hits", "<hit>", lambda hit: hit)
rules.add(
    "hits", "<hit> [,] and <hits>", lambda hit, hits, words: (*hit, *hits) if words.count("to") > 1 else None
)
rules.add("predicate", "DEAL <hits>", lambda hits: hits)
rules.add(
    "predicate",
    "(hit~/burn~/ping~/damage~/zap~) <recipients> for <count> [DAMAGE]",
    lambda recipients, count, card: _hit(count, recipients, card),
)
rules.add(
    "statement", "<hits>", lambda hits, words: hits if "damage" in words and words[0].isdigit() else None, 3
)


@rules.on("predicate", "DEAL [<further>] DAMAGE to <cards>", "DEAL <further> to <cards>")
def _hurt_card(further: Amount | None, cards: Selector, card: Profile) -> None:
    if card.game.avatar:
        return
    raise Unclear(
        f"Only players take damage in this game: {card.game.fighter.title()}s have nothing to lose it from"
    )


@rules.on("predicate", "steal~/drain~ <count> HEALTH from <player>", "steal~ <count> HEALTH")
def _steal(count: Amount, player: Any) -> Steps | None:
    taken = change("lose", "health", count, player or "opponent")
    return None if player not in (None, "opponent") else (*taken, *change("gain", "health", count))


@rules.on(
    "statement",
    "<whose> <total> [total] (become~ | is set to | is reset to | drops to) <value>",
    "set/reset <whose> <total> [total] to <value>",
)
def _set(whose: Any, total: str, value: Amount, card: Profile) -> Steps | None:
    return of_player(whose, change("set", total, value), card) if total in ("health", "energy") else None


@rules.on("statement", "(increase/raise | {down: reduce/lower/decrease}) <whose> <total> by <value>")
def _move_total(down: bool, whose: Any, total: str, value: Amount, card: Profile) -> Steps | None:
    return (
        of_player(whose, change("lose" if down else "gain", total, value), card)
        if total in ("health", "energy")
        else None
    )


# Energy

rules.add("energy", "[<further>] energy", lambda further: (further, ""))
rules.add(
    "predicate",
    "(GAIN | add~/generate~/regain~/recover~) <energy> [back | to OWN (energy pile | pool)]",
    lambda energy: change("gain", "energy", energy[0], family=energy[1]),
)
rules.add("predicate", "+ <count> energy", lambda count: change("gain", "energy", count), 1)
rules.add("predicate", "lose~ <energy>", lambda energy: change("lose", "energy", energy[0], family=energy[1]))
rules.add(
    "predicate",
    "lose~ all [of] [OWN] [remaining] energy",
    lambda: change("lose", "energy", Amount(1, Total(SUBJECT, "energy"))),
)
rules.add("resource", "<further> HEALTH", lambda further: (further, "health"))
rules.add("resource", "<further> energy", lambda further: (further, "energy"))


@rules.on("predicate", "(GAIN | {lost: lose~}) <resource> and <last:resource>")
def _both_resources(lost: bool, resource: tuple[Amount, Any], last: tuple[Amount, Any]) -> Steps:
    return tuple(
        Change(SUBJECT, "lose" if lost else "gain", what, amount) for amount, what in (resource, last)
    )


rules.add(
    "predicate",
    "GAIN <count> less/fewer energy",
    lambda count, before: (
        change("lose", "energy", count) if {"energize", "energizes", "pay", "pays"} & set(before) else None
    ),
)
rules.add("payment", "<energy>", lambda energy: change("lose", "energy", energy[0], family=energy[1]))
rules.add("payment", "<count> HEALTH", lambda count: change("lose", "health", count))
rules.add(
    "payment", "<number> | _open <number> _close", lambda number: change("lose", "energy", Amount(number)), 1
)
rules.add(
    "payment",
    "all [of] [OWN] [remaining] energy",
    lambda: change("lose", "energy", Amount(1, Total(SUBJECT, "energy"))),
)
rules.add("payment", "<payment> (and | +) <last:payment>", lambda payment, last: (*payment, *last))
rules.add("predicate", "PAY <payment>", lambda payment: (Pay(payment),))


@rules.on("predicate", "PAY (any amount/number of [OWN] | up to <several>) <total>")
def _pay_some(several: Amount | None, total: str) -> Steps | None:
    choice = ChooseNumber(several or Amount(1, Total(SUBJECT, total)))
    return (choice, Pay(change("lose", total, NUMBER))) if total in ("health", "energy") else None


@rules.on("predicate", "steal~ <count> energy [from your/the opponent]")
def _steal_energy(count: Amount) -> Steps:
    return (
        *change("lose", "energy", count, "opponent"),
        *change("gain", "energy", Amount(1, Result("moved"))),
    )


rules.add(
    "statement",
    "remove/drain <count> energy from <player>",
    lambda count, player, card: of_player(player, change("lose", "energy", count), card),
)

# Chance

rules.add("dice", "(<several> | a | another) coin~", lambda several: Roll(2, several or ONE))
rules.add("dice", "(<several> | a | the | another) die/dice", lambda several: Roll(6, several or ONE))
rules.add(
    "dice",
    "[<several> | a | another | the | your] (d <number> ['s | s] | <number> sided die/dice) [die/dice]",
    lambda several, number: Roll(number, several or ONE) if 2 < number <= 100 else None,
)
rules.add(
    "predicate",
    "flip~/toss~/roll~/throw~ <dice> [and call it]",
    lambda dice: (dice,) if dice.count.number <= _MOST_DICE else None,
)
rules.add(
    "predicate",
    "flip~/toss~ a coin <several> times",
    lambda several: (Roll(2, several),) if several.number <= _MOST_DICE else None,
)
rules.add(
    "predicate",
    "flip~/toss~ (a coin | coins) until (you get/flip | it (lands [on] | comes up | is)) [a] tails",
    lambda: (Roll(2, until_tails=True),),
)
rules.add(
    "statement", "coin flip/toss | flip | call (heads or tails | it) and flip [a coin]", lambda: (Roll(2),), 1
)
rules.add(
    "statement",
    "[<number>] d <sides:number>",
    lambda number, sides: _rolled(number, sides) and (_rolled(number, sides),),
    1,
)
rules.add(
    "several",
    "[<number> | a] d <sides:number>",
    lambda number, sides: _rolled(number, sides) and Amount(1, _rolled(number, sides)),
)
rules.add(
    "predicate",
    "choose~/pick~/name~ a number (from/between 0 to/and <value> | up to <value>)",
    lambda value: (ChooseNumber(value),),
)


def _rolled(count: int | None, sides: int) -> Any:
    return Roll(sides, Amount(count or 1)) if 2 < sides <= 100 and (count or 1) <= _MOST_DICE else None


# Attacks and their damage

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
    "the next time <player> would take damage [{now: this turn}] [,]"
    " prevent (it | that damage | <number> of it)",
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
    "TAKE <count> {less: less/fewer} <threat>",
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


# Turns, statuses and the match


@rules.on("predicate", "skip~/lose~/miss~ <period>")
def _skip(period: Moment) -> Steps | None:
    if (
        period.which not in ("next", "")
        or period.times
        or period.whose not in ("you", THEY, UNSAID, ITSELF, "opponent")
    ):
        return None
    return (
        (Skip("opponent" if period.whose == "opponent" else SUBJECT, period.stage or "turn"),)
        if period.which
        else None
    )


rules.add(
    "predicate",
    "skip~ <whose> <stage> stage/phase next turn",
    lambda whose, stage: (Skip(SUBJECT, stage),) if whose in ("you", THEY) else None,
)
rules.add("predicate", "win~ the/this game/match", lambda: (Win(SUBJECT),))
rules.add("statement", "you win", lambda: (Win("you"),))
rules.add(
    "statement",
    "(you | {them: your/the opponent}) lose~ the game/match",
    lambda them: (Win("you" if them else "opponent"),),
)

rules.table(
    "ailing",
    {
        "poison~": "poisoned",
        "burn~/ignite~": "burned",
        "irradiate~/radiation": "irradiated",
        "infect~/infection": "infected",
        "haunt~": "haunted",
        "bleed": "bleeding",
        "corrode~/corrosion": "corroded",
    },
)
rules.table(
    "ailment",
    {
        name: name
        for name in (
            "poisoned",
            "irradiated",
            "infected",
            "haunted",
            "bleeding",
            "corroded",
            "cursed",
            "stunned",
            "frozen",
            "asleep",
            "confused",
            "dazed",
        )
    },
)
rules.table("ailment", {"burned | burnt | burning | on fire": "burned"})
rules.add(
    "player",
    "[a | the] <ailment> (player~ | THIS_NOUN)",
    lambda ailment, card, words: THEY if card.game.avatar or "player" in words[-1] else None,
    1,
)
rules.add("status", "<ailment>", lambda ailment: ailment)
rules.add("status", "<coined>", lambda coined: coined.lower(), 1)
rules.phrases(BECOME="(is/are | become~ | get~) [now | also]")


@rules.on(
    "predicate",
    "BECOME <status> [for <number> turn~]",
    "(gain~/get~) (<ailing> | the <status> status) [for <number> turn~]",
)
def _becomes(status: str | None, ailing: str | None, number: int | None) -> Steps:
    return (Afflict(SUBJECT, status or ailing or "", number or 0),)


@rules.on(
    "statement",
    "<ailing> [<player>] [for <number> turn~]",
    "(inflict~/apply~/give~) <ailing> [on/to <player>] [for <number> turn~]",
)
def _afflict(ailing: str, player: Any, number: int | None) -> Steps:
    return (Afflict(player or "opponent", ailing, number or 0),)


@rules.on(
    "statement",
    "cure/remove/clear/cleanse (<ailing> | all [your] (statuses"
    " | status effects | [special] conditions)) [from/on <player>]",
    "cure <player> of (<ailing> | being <status> | all (statuses | status effects))",
    "<player> is/are no longer <status>",
)
def _cure(ailing: str | None, status: str | None, player: Any) -> Steps:
    return (Cure(player or "you", ailing or status or ""),)


# Traits of a player

rules.phrases(
    CANNOT="can/may not | is/are unable to | is/are not (able | allowed) to",
    EACH_TURN="(each | every | per | a) turn | [during | on] each of your/their turns",
)
rules.table(
    "forbidden",
    {
        "heal | (gain/regain/recover) [any] HEALTH | be healed": Grant(SUBJECT, "cannot-heal"),
        "draw [any] [MORE] [cards] (by | with | from | through) [card] effects | draw MORE cards": Grant(
            SUBJECT, "cannot-draw"
        ),
    },
)


@rules.on("predicate", "draw~ (<count> (MORE | {less: fewer/less}) | a MORE) card~ (EACH_TURN | a turn)")
def _draws(count: Amount | None, less: bool) -> Steps:
    return (Grant(SUBJECT, "draws", times(count or ONE, -1 if less else 1)),)


@rules.on("predicate", "draw~ <count> fewer/less card~")
def _draws_fewer(count: Amount) -> Steps:
    return (Grant(SUBJECT, "draws", times(count, -1)),)
