"""What a card gets or deals: figures, counters and damage."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import ONE, THIS, Always, Amount, ChooseNumber, Grant, Result, Selector, Sum
from .amounts import times
from .drafts import (
    FOR_GOOD,
    PLURAL,
    SAME,
    SUBJECT_CARDS,
    TO_COME,
    Steps,
    marked,
)
from .lexicon import Profile
from .patterns import Rules
from .sentences import Sentence
from .subjects import of_all, of_player
from .triggers import watched

RULES = rules = Rules()


NO_DAMAGE = Amount(-MOST)
MINE = marked(side="own")  # in a change of cost's `against`, until the cards are known


def grant(trait: str, amount: Amount = ONE, **fields: Any) -> tuple[Grant]:
    return (Grant(SUBJECT_CARDS, trait, amount, **fields),)


def _lessened(steps: Steps) -> Steps:
    """“Loses 1000” and “loses -1000” say the same."""
    return tuple(
        replace(step, amount=times(step.amount, -1)) if step.amount.number > 0 else step for step in steps
    )


rules.add("signed", "+ <count>", lambda count: count)
rules.add("signed", "- <count>", lambda count: times(count, -1))
rules.add("difference", "<signed>", lambda signed: signed)
rules.add(
    "difference",
    "<count> MORE | a MORE [+] <count> | + <count> MORE | another [+] <count>",
    lambda count: count,
)
rules.add("difference", "a MORE [point of]", lambda: ONE)
rules.add("difference", "<count> less/fewer", lambda count: times(count, -1))

# Figures

rules.add("bonus", "<difference> <stat> [boost/bonus]", lambda difference, stat: grant(stat, difference))
rules.add("bonus", "<stat> <signed>", lambda stat, signed: grant(stat, signed))
rules.add("bonus", "<signed> [MORE] damage", lambda signed: grant("damage", signed))
rules.add("bonus", "<signed> to [its/your/their] <stat>", lambda signed, stat: grant(stat, signed))
rules.add("bonus", "<signed> cost | cost <signed>", lambda signed: grant("cost", signed), 1)
rules.add(
    "bonus",
    "<signed> learn/learning cost",
    lambda signed, card: grant("learn-cost", signed) if card.game.avatar else None,
)
rules.add("bonus", "damage <signed>", lambda signed: grant("damage", signed))
rules.add(
    "boon",
    "[<count>] [MORE] damage",
    lambda count, card: grant("damage", count or TO_COME) if card.game.avatar else None,
    1,
)
rules.add("boon", "<further> <counter>", lambda further, counter: grant(counter, further))
rules.add("boon", "<bonus> | a <bonus>", lambda bonus: bonus)
rules.add(
    "boon", "<count> [POINTS] <stat> | [MORE] <stat>", lambda count, stat: grant(stat, count or TO_COME)
)
rules.add(
    "boon",
    "<figure_of>",
    lambda figure_of, card: (
        grant(figure_of.figure, Amount(1, figure_of)) if figure_of.figure in card.game.figures else None
    ),
    2,
)
rules.add("boons", "<boon>", lambda boon: boon)
rules.add("boons", "<boon> (, | [,] and | _slash) <boons>", lambda boon, boons: (*boon, *boons))
rules.add("predicate", "GAIN <boons>", lambda boons: boons)
rules.add("predicate", "lose~ <boons>", lambda boons: _lessened(boons))
rules.add("predicate", "have/has <bonus>", lambda bonus: bonus)
rules.add("predicate", "<bonus>", lambda bonus: bonus, 1)
rules.add(
    "predicate", "lose~ all [of] [its/their/your] <stat>", lambda stat: grant(stat, Amount(0), sets=True)
)
rules.add(
    "predicate",
    "(become~ | have/has) <number> <stat>",
    lambda number, stat: grant(stat, Amount(number), sets=True),
)
rules.add("predicate", "have/has <stat> equal to <value>", lambda stat, value: grant(stat, value, sets=True))
rules.add("predicate", "(GAIN | have/has) [the ability/effect] [:] <power>", lambda power: power, 1)
rules.add(
    "power",
    "<predicate>",
    lambda predicate, words: predicate if words[0] in ("can", "ignores", "must") else None,
)
rules.add(
    "power",
    "[cont :] THIS_CARD <predicate> [.]",
    lambda predicate: predicate if all(isinstance(step, Grant) for step in predicate) else None,
)
rules.add("gift", "<boons>", lambda boons: boons)
rules.add("gift", "<power>", lambda power: power)
rules.add("gift", "<boons> and <power>", lambda boons, power: (*boons, *power))


@rules.on(
    "statement",
    "give~/grant~ <targets> <gift>",
    "give~/grant~/add~ <gift> to <targets>",
    "<bonus> to/for/on <targets>",
)
def _give(
    targets: tuple[Selector, ...], gift: Steps | None, bonus: Steps, words: tuple[str, ...], card: Profile
) -> Steps | None:
    if bonus and {("for", "each"), ("for", "every")} & set(pairwise(words)):
        return None  # it counts them
    return of_all(targets, (gift or bonus,), card)


@rules.on(
    "statement", "give~/grant~ <player> <gift>", "give~/grant~ <gift> to <player>", "<bonus> to/for <player>"
)
def _give_player(player: Any, gift: Steps | None, bonus: Steps, card: Profile) -> Steps | None:
    return of_player(player, gift or bonus, card)


rules.add(
    "statement",
    "THIS_CARD (give~/grant~) <targets> <gift>",
    lambda targets, gift, card: of_all(targets, (gift,), card),
)
rules.add(
    "statement",
    "boost~/buff~/pump~ <targets> by <boons> | afflict <targets> with <boons>",
    lambda targets, boons, card: of_all(targets, (boons,), card),
)
rules.add(
    "statement",
    "(remove~/subtract~/take~) <boons> from <targets>",
    lambda targets, boons, card: of_all(targets, (_lessened(boons),), card),
)


def _changed(figure_of: Sum, amount: Amount, card: Profile, *, sets: bool = False) -> Steps | None:
    if not card.game.is_numeric(figure_of.figure) or (sets and figure_of.figure not in card.game.figures):
        return None
    return (Grant(figure_of.on, figure_of.figure, amount, sets=sets),)


@rules.on(
    "statement",
    "(increase~/raise~/boost~ | {down: reduce~/lower~/decrease~}) <figure_of> by <value>",
    "<figure_of> (increase~/rise~ | is increased/raised | go~ up"
    " | {down: decrease~/drop~ | is reduced/lowered/decreased | go~ down}) by <value>",
)
def _raise(down: bool, figure_of: Sum, value: Amount, card: Profile) -> Steps | None:
    return _changed(figure_of, times(value, -1 if down else 1), card)


rules.add(
    "statement",
    "<figure_of> is <count> (ABOVE | {down: BELOW})",
    lambda figure_of, count, down, card: _raise(down, figure_of, count, card),
)


rules.add(
    "statement",
    "(add <count> to | {down: subtract} <count> from) <figure_of>",
    lambda figure_of, count, down, card: (
        _raise(down, figure_of, count, card) if figure_of.figure in card.game.figures else None
    ),
)


@rules.on(
    "statement",
    "set~/change~/reduce~ <figure_of> to <value>",
    "<figure_of> (become~ [equal to] | is [equal to | set to | reduced to] | equals | drops to) <value>",
    "make~ <figure_of> [equal to] <value>",
)
def _set(figure_of: Sum, value: Amount, card: Profile) -> Steps | None:
    return _changed(figure_of, value, card, sets=True)


@rules.on(
    "statement",
    "(double~ | {half: halve~}) <figure_of>",
    "<figure_of> (is doubled | doubles | {half: is halved})",
)
def _double(half: bool, figure_of: Sum, card: Profile) -> Steps | None:
    on = figure_of.on
    several = (on.pick == "all" and PLURAL in on.states) or on.count != ONE
    if figure_of.figure == "damage":
        return None if half else (Grant(on, "doubles"),)
    itself = Sum(
        figure_of.figure,
        Selector("each") if several else on if on.pick in ("this", "all") else Selector(SAME),
    )
    return _changed(figure_of, Amount(-1, itself, 2, round_up=True) if half else Amount(1, itself), card)


# Counters

rules.add("counters", "<further> <counter>", lambda further, counter: grant(counter, further))
rules.add("counters", "<further> counter~", lambda further: grant("plain-counters", further))


@rules.on("counters", "<further> <bonus> counter~")
def _bonus_counters(further: Amount, bonus: Steps) -> Steps | None:
    """“A +1000 Fury counter” is that much for good."""
    each = bonus[0].amount
    return None if each.for_each else (replace(bonus[0], amount=times(further, each.number), until=FOR_GOOD),)


rules.add(
    "statement",
    "put/place/add <counters> on/to/onto [each of] <targets>",
    lambda counters, targets, card: of_all(targets, (counters,), card),
)


rules.add(
    "statement",
    "put/place/add <counters> on/to/onto <player>",
    lambda counters, player, card: of_player(player, counters, card),
    2,
)


@rules.on(
    "statement",
    "remove/spend/take (<count> | all [of] [the | its]) (<counter> | counter~) [(from | off | on) <cards>]",
)
def _remove_counters(count: Amount | None, counter: str | None, cards: Selector | None) -> Steps:
    return (Grant(cards or THIS, counter or "plain-counters", times(count, -1) if count else Amount(-MOST)),)


rules.add(
    "gerunds",
    "removing <count> <counter> from <cards>",
    lambda count, counter, cards: _remove_counters(count, counter, cards),
)
rules.add("countable", "counter~ on <cards>", lambda cards: Sum("plain-counters", cards))

# Damage

rules.add(
    "statement",
    "add <value> to ((this/the attack 's | the/its) damage | the damage of THIS_CARD)",
    lambda value: (Grant(THIS, "damage", value),) if value.for_each else None,
)


@rules.on(
    "statement",
    "[any | all | the] [FIGHT] damage ([that] <cards> DEAL"
    " | dealt by <cards>) [TO_OPPONENT] is (doubled | increased by <count>)",
)
def _damage_is(cards: Selector, count: Amount | None) -> Steps:
    return (Grant(cards, "damage", count) if count else Grant(cards, "doubles"),)


rules.add(
    "predicate",
    "DEAL <difference> [POINTS] [FIGHT] damage [TO_OPPONENT | to you] [when it attacks/hits]",
    lambda difference: grant("damage", difference),
)
rules.add(
    "predicate", "DEAL (<signed> | <count> MORE)", lambda signed, count: grant("damage", signed or count), 1
)
rules.add("predicate", "DEAL MORE damage", lambda: grant("damage", TO_COME))
rules.add(
    "predicate",
    "DEAL (double | twice the/its | twice as much | 2 x | x 2) damage | DEAL double | double damage",
    lambda: grant("doubles"),
)
rules.add(
    "predicate",
    "DEAL (no | 0) damage | do~ not deal [any] damage | can not deal damage",
    lambda: grant("damage", NO_DAMAGE),
    -1,
)
rules.add(
    "predicate",
    "DEAL <number> [damage] instead of [the usual] <usual:number> [damage]",
    lambda number, usual, card: grant("damage", Amount(number - usual)) if usual == card.damage else None,
)
rules.add(
    "statement",
    "add <further> [damage] to (this/the attack ['s damage] | the/its damage) | add <further> damage",
    lambda further: (Grant(THIS, "damage", further),),
)


@rules.on(
    "said",
    "if/when <cards> would deal [FIGHT] damage [TO_OPPONENT] , (it"
    " | they) deal~ (that much [damage] plus <count>"
    " | <count> MORE [damage] | (double | twice) that [much] [damage]) [TO_OPPONENT] instead",
)
def _would_deal(cards: Selector, count: Amount | None, card: Profile) -> Sentence | None:
    dealers, more = watched(cards), grant("damage", count) if count else grant("doubles")
    steps = of_all((dealers,), (more,), card) if dealers and card.stays else None
    return Sentence(Always(), steps=steps) if steps else None


@rules.on("statement", "remove any number of (<counter> | counters) [from <cards>]")
def _remove_some(counter: str | None, cards: Selector | None) -> Steps:
    trait, on = counter or "plain-counters", cards or THIS
    return ChooseNumber(Amount(1, Sum(trait, on))), Grant(on, trait, Amount(-1, Result("number")))
