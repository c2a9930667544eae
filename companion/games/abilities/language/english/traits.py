"""What a card gets, costs, deals or can't do."""

from typing import Any

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import ONE, THIS, Amount, Bound, Compare, Grant, Happened, Selector, Sum, When
from .amounts import times
from .drafts import (
    BARE,
    DEFINITE,
    EARLIER,
    FOR_GOOD,
    PLURAL,
    PRONOUN,
    SAME,
    SUBJECT_CARDS,
    TO_COME,
    UNSAID,
    Steps,
    While,
    marked,
    narrowed,
    side_of,
)
from .lexicon import Profile
from .patterns import Rules
from .subjects import of_all, of_player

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
rules.add("bonus", "damage <signed>", lambda signed: grant("damage", signed))
rules.add(
    "boon",
    "<count> [MORE] damage",
    lambda count, card: grant("damage", count) if card.game.avatar else None,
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
def _give(targets: tuple[Selector, ...], gift: Steps | None, bonus: Steps, card: Profile) -> Steps | None:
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
    "boost~/buff~/pump~ <targets> by <boons>",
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
    "add <value> to (this/the attack 's | the/its) damage",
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
    "DEAL (double | twice the/its | twice as much | 2 x | x 2) damage | DEAL double",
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

# Costs

rules.add("charge", "to <purpose>", lambda purpose: purpose)
rules.add("charge", "for you [to <purpose>] | to <purpose> for you", lambda purpose: f"own {purpose or ''}")
rules.add(
    "discount",
    "<count> [energy] (more/extra | {less: less/fewer}) [energy]",
    lambda count, less: times(count, -1 if less else 1),
)
rules.add(
    "discount",
    "<signed> [energy] | <count> additional energy | a additional/extra <count> [energy]",
    lambda signed, count: signed or count,
)


@rules.on("predicate", "cost~ [{mine: you}] <discount> [<charge>]")
def _costs(mine: bool, discount: Amount, charge: str | None, card: Profile) -> Steps:
    own, trait = mine or (charge or "").startswith("own "), (charge or "").removeprefix("own ")
    return grant(trait or "cost", discount, against=MINE if own else None)


rules.add(
    "predicate",
    "is/are <count> [energy] cheaper [to <purpose>]",
    lambda count, purpose: grant(purpose or "cost", times(count, -1)),
)
rules.add(
    "predicate",
    "(cost~ (0 [energy] | nothing | no energy) | is/are free) [to <purpose>]",
    lambda purpose: grant(purpose or "cost", Amount(0), sets=True),
)
rules.add(
    "predicate",
    "cost~ [only] <number> [energy] [to <purpose>] [instead]",
    lambda number, purpose: grant(purpose or "cost", Amount(number), sets=True) if number else None,
)
rules.add(
    "statement",
    "you [may/can] pay <discount> (to <purpose> | for) <cards>",
    lambda discount, purpose, cards: (Grant(cards, purpose or "cost", discount, against=MINE),),
)
rules.add(
    "statement",
    "you may/can <purpose> THIS_CARD [from your hand] FREE",
    lambda purpose: (Grant(THIS, purpose, Amount(0), sets=True),),
    -1,
)
rules.add(
    "statement",
    "you may/can <purpose> THIS_CARD for <discount>",
    lambda purpose, discount: (Grant(THIS, purpose, discount),),
    -1,
)


@rules.on(
    "statement",
    "(the | your) next <group> [[that] <player> <purpose>] [{now: this turn}] <predicate>",
    "<whose> next <group> [{now: this turn}] <predicate>",
)
def _next_card(
    whose: Any,
    group: Selector,
    player: Any,
    purpose: str | None,
    now: bool,
    predicate: Steps,
    words: tuple[str, ...],
    card: Profile,
) -> Steps | None:
    who = player or whose or ("you" if words[0] == "your" else None)
    cards = narrowed(group, marked(side=side_of(who))) if who else None
    if cards is None or not all(
        isinstance(step, Grant) and step.target == SUBJECT_CARDS for step in predicate
    ):
        return None
    steps = []
    for step in predicate:
        once = replace(step, target=cards, once=True, until="turn" if now else step.until)
        if step.trait in ("cost", "learn-cost"):
            steps.append(replace(once, trait=purpose if purpose and step.trait == "cost" else step.trait))
        elif (
            card.game.avatar
            and cards == marked(noun=card.game.fighter, side=cards.side)
            and step.trait not in (*card.game.figures, "attacks")
        ):
            steps.append(replace(once, target=Selector("all", card.game.avatar, cards.side)))
        elif (
            card.game.avatar
            and cards.noun in ("attack", "ally", "weapon")
            and step.trait not in (*card.game.figures, "attacks")
        ):
            steps.append(once)
        else:
            return None
    return tuple(steps)


@rules.on(
    "statement",
    "you pay <discount> (for | to <purpose>) the next <group> [that] you <last:purpose> [{now: this turn}]",
)
def _pay_for_next(
    discount: Amount, purpose: str | None, group: Selector, last: str, now: bool
) -> Steps | None:
    cards = narrowed(group, MINE)
    return (Grant(cards, purpose or last, discount, "turn" if now else "", once=True),) if cards else None


@rules.on("statement", "<group> [that] <player> <purpose> <predicate>")
def _those_played(
    group: Selector, player: Any, purpose: str, predicate: Steps, card: Profile
) -> Steps | None:
    cards = narrowed(group, marked(side=side_of(player)))
    if (
        cards is None
        or PLURAL not in cards.states
        or any(getattr(step, "trait", "") not in card.game.costs for step in predicate)
    ):
        return None
    return of_all(
        (cards,),
        (tuple(replace(step, trait=purpose) if step.trait == "cost" else step for step in predicate),),
        card,
    )


@rules.on(
    "statement",
    "(the | your) <ordinal> <group> [[that] you <purpose>] (EACH_TURN | of each/the turn"
    " | in a turn) <predicate>",
)
def _nth_of_turn(
    ordinal: int,
    group: Selector,
    purpose: str | None,
    predicate: Steps,
    words: tuple[str, ...],
    card: Profile,
) -> Steps | None:
    cards, game = narrowed(group, MINE), card.game
    if (
        cards is None
        or not (purpose or words[0] == "your")
        or not all(isinstance(step, Grant) for step in predicate)
    ):
        return None
    so_far = Bound(ordinal - 1, ordinal - 1)
    priced = all(step.trait in game.costs for step in predicate)
    if game.avatar and cards == marked(noun=game.fighter, side="own") and purpose != "learn-cost":
        steps = of_all((cards if priced else marked(noun=game.avatar, side="own"),), (predicate,), card)
        return steps and (While((Compare(EARLIER, so_far),), steps),)
    if not priced or (game.avatar and purpose != "learn-cost" and cards.noun in (game.fighter, "")):
        return None
    steps = tuple(
        replace(step, target=cards, trait=purpose if purpose and step.trait == "cost" else step.trait)
        for step in predicate
    )
    return (While((Compare(Happened(When(cards, "played")), so_far),), steps),)


# What it can and can't do

rules.phrases(CAN="can/may | is/are able/allowed to | get~ to")
rules.add("forbiddens", "<forbidden>", lambda forbidden: (forbidden,))
rules.add(
    "forbiddens",
    "<forbidden> (, | [,] or/nor/and) <forbiddens>",
    lambda forbidden, forbiddens: (forbidden, *forbiddens),
)
rules.add("predicate", "(CANNOT | can no longer | can neither) <forbiddens>", lambda forbiddens: forbiddens)
rules.add("predicate", "CAN [also | still] <allowed>", lambda allowed: (allowed,), -1)
rules.add("forbidden", "be <warded>", lambda warded: warded[0] if len(warded) == 1 else None)
rules.add("predicate", "CANNOT be <warded>", lambda warded: warded, -1)
rules.add(
    "warded",
    "<warded> (, | [,] or/nor) <more:warded>",
    lambda warded, more: (*warded, *more) if len(more) == 1 else None,
)
rules.phrases(
    THEIR_EFFECTS=(
        "([your/a/the] (opponent 's | opponents ['s] | opponent) | enemy"
        " | opposing) ([card] effects/abilities | cards [or effects]) | your/the opponent"
        " | opponents"
    ),
    EFFECTS="[a/any] [card] effect~/ability~",
)
rules.table(
    "warded",
    {
        "(targeted | chosen | the target) (by/of THEIR_EFFECTS)": grant("untargetable"),
        "destroyed/ko by EFFECTS": grant("safe-from-effects"),
        "destroyed/ko by THEIR_EFFECTS": grant("safe-from-theirs"),
        "(targeted | chosen) or destroyed by THEIR_EFFECTS": (
            *grant("untargetable"),
            *grant("safe-from-theirs"),
        ),
    },
)
rules.table("forbidden", {"attack | declare attacks | declare a attack": grant("cannot-attack")[0]})
rules.table(
    "predicate",
    {
        (
            "lose~ [all] [of] [its/their] abilities/effects/text"
            " | have/has no abilities/effects | is/are silenced"
        ): grant("silenced")
    },
)
rules.add(
    "statement",
    "silence <targets> | negate the effects/abilities of <targets> | negate <cards> 's effects/abilities",
    lambda targets, cards, card: of_all(targets or (cards,), (grant("silenced"),), card),
)
rules.add(
    "statement",
    "negate its effects/abilities | its effects/abilities are negated",
    lambda: (Grant(Selector(PRONOUN), "silenced"),),
)
rules.add(
    "statement",
    "((your/the opponent | [your] opponents) can not target/choose <cards> [with EFFECTS]"
    " | THEIR_EFFECTS can not target/choose <cards>)",
    lambda cards: (Grant(cards, "untargetable"),),
)
rules.add(
    "statement", "THEIR_EFFECTS can not destroy <cards>", lambda cards: (Grant(cards, "safe-from-theirs"),)
)
rules.add(
    "allowed",
    "(make | declare) (a second | a MORE | 1 MORE) attack [A_TURN | during each FIGHT stage]",
    lambda words: again(ONE, words),
)
rules.add("statement", "EFFECTS can not destroy <cards>", lambda cards: (Grant(cards, "safe-from-effects"),))

rules.table(
    "oftener",
    {
        "twice | 2 times | a second time | again | a MORE time | 1 MORE time | once more": ONE,
        "3 times | 2 MORE times | thrice": Amount(2),
    },
)
rules.add("oftener", "<several> MORE times", lambda several: several)
rules.phrases(
    A_TURN=(
        "EACH_TURN | in a/1 turn | (each | per | in each | during each"
        " | in the same | in a) FIGHT stage/phase"
    )
)


@rules.on("allowed", "attack <oftener> [A_TURN]")
def _again(oftener: Amount, words: tuple[str, ...]) -> Grant:
    return again(oftener, words)


def again(oftener: Amount, words: tuple[str, ...]) -> Grant:
    just_now = "again" in words and "turn" not in words
    return Grant(SUBJECT_CARDS, "attacks", oftener, UNSAID if just_now else "")


@rules.on("statement", "<player> CANNOT <purpose> <cards>")
def _cannot_play(player: Any, purpose: str, cards: Selector) -> Steps | None:
    if cards == THIS:
        return None
    barred = narrowed(cards, marked(side=side_of(player)))
    if barred and barred.pick == DEFINITE and (BARE in barred.states or barred.noun == "weapon"):
        barred = replace(barred, pick="all")
    if (
        barred
        and barred.noun == "reflex"
        and not (barred.family or barred.limits or barred.name)
        and barred.pick == "all"
    ):
        return None
    if (
        barred is None
        or purpose not in ("cost", "learn-cost")
        or not (barred.pick == "all" or (barred.pick == "chosen" and barred.count == ONE))
    ):
        return None
    return (Grant(replace(barred, pick="all"), "cannot-play" if purpose == "cost" else "cannot-learn"),)


rules.add(
    "statement",
    "(neither | no) player can <forbiddens>",
    lambda forbiddens, card: of_player("each", forbiddens, card),
)


@rules.on(
    "statement",
    "<player> (CANNOT (<purpose> | {attack: attack with}) more than | can/may only (<purpose>"
    " | {attack: attack with})"
    " | can/may (<purpose> | {attack: attack with}) (only | no more than"
    " | at most)) <number> <group> EACH_TURN",
)
def _at_most(
    player: Any, purpose: str | None, attack: bool, number: int, group: Selector, card: Profile
) -> Steps | None:
    if player not in ("you", "opponent", "each") or purpose == "learn-cost" or not number:
        return None
    attack = attack or bool(card.game.avatar and group.noun == card.game.fighter)
    steps = []
    for who in ("you", "opponent") if player == "each" else (player,):
        cards = narrowed(group, marked(side=side_of(who)))
        if cards is None:
            return None
        so_far = Happened(When(cards, "attacks" if attack else "played"))
        steps.append(
            While(
                (Compare(so_far, Bound(number)),),
                (Grant(cards, "cannot-attack" if attack else "cannot-play"),),
            )
        )
    return tuple(steps)


rules.table("warded", {"played | summoned | used": grant("cannot-play")})
