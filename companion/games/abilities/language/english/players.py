"""What a player does, or has done to them. A `predicate` is steps that still lack their subject."""

from typing import Any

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
    Pay,
    Result,
    Selector,
    Total,
)
from .amounts import times
from .drafts import (
    SUBJECT,
    THAT_MUCH,
    TO_COME,
    UNSAID,
    Steps,
    Unclear,
)
from .lexicon import Profile
from .patterns import Rules
from .subjects import of_player

RULES = rules = Rules()


NUMBER = Amount(1, Result("number"))

rules.phrases(
    GAIN="gain~/get~/receive~",
    HEAL="heal~/regain~/recover~/restore~/regenerate~ | gain~/get~ back",
    DEAL="deal~/do~/inflict~/cause~",
    TAKE="take~/suffer~/receive~",
    PAY="pay~/spend~ | give~ up",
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
rules.add("predicate", "draw~ [again | another | a new 1/card]", lambda: change("draw", "card", ONE), 1)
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


rules.add(
    "statement",
    "HEAL [from your THIS_NOUN] (the same amount of | as much) (damage | HEALTH) [that | as] DEALT",
    lambda: change("gain", "health", Amount(1, Result("damage")), "you"),
)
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
    "<whose> <total> [total] (become~ [equal to] | is set to | is reset to | drops to) <value>",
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


@rules.on(
    "predicate",
    "(GAIN | regain~/recover~ | {new: add~/generate~}) <energy> [back | to OWN (energy pile | pool)]",
)
def _gain_energy(energy: tuple[Amount, str], new: bool, card: Profile) -> Steps:
    if new and card.game.avatar:
        raise Unclear("Energy comes from items alone. Say “refill 2 Energy” or “this is worth 2 Energy”")
    return change("gain", "energy", energy[0], family=energy[1])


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
rules.add("payment", "<number>", lambda number: change("lose", "energy", Amount(number)), 1)
rules.add(
    "payment",
    "all [of] [OWN] [remaining] energy",
    lambda: change("lose", "energy", Amount(1, Total(SUBJECT, "energy"))),
)
rules.add("payment", "<payment> (and | +) <last:payment>", lambda payment, last: (*payment, *last))
rules.add("predicate", "PAY <payment>", lambda payment: (Pay(payment),))
rules.add("predicate", "use~ <count> energy", lambda count: (Pay(change("lose", "energy", count)),))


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

# Traits of a player

rules.phrases(
    CANNOT="can/may not | is/are unable to | is/are not (able | allowed) to",
    EACH_TURN="[in] (each | every) turn | (per | a) turn | [during | on | in] each of your/their turns",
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
