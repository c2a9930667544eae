"""What a card gets, costs, deals or can't do."""

from typing import Any

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import ONE, THIS, Amount, Grant, Selector, Sum
from .amounts import times
from .drafts import (
    PLURAL,
    PRONOUN,
    SAME,
    SUBJECT_CARDS,
    TO_COME,
    UNSAID,
    Steps,
    Unclear,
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
rules.add("boon", "<bonus> | a <bonus>", lambda bonus: bonus)
rules.add(
    "boon", "<count> [POINTS] <stat> | [MORE] <stat>", lambda count, stat: grant(stat, count or TO_COME)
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
    "THIS_CARD <predicate>",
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
    if figure_of.figure not in card.game.numeric or (sets and figure_of.figure not in card.game.figures):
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
    if (on.pick == "all" and PLURAL in on.states) or on.count != ONE:
        raise Unclear("The companion can't work out a different amount for each card")
    if figure_of.figure == "damage":
        return None if half else (Grant(on, "doubles"),)
    itself = Sum(figure_of.figure, on if on.pick in ("this", "all") else Selector(SAME))
    return _changed(figure_of, Amount(-1, itself, 2, round_up=True) if half else Amount(1, itself), card)


# Damage

rules.add(
    "predicate",
    "DEAL <difference> [POINTS] [FIGHT] damage [TO_OPPONENT] [when it attacks/hits]",
    lambda difference: grant("damage", difference),
)
rules.add(
    "predicate", "DEAL (<signed> | <count> MORE)", lambda signed, count: grant("damage", signed or count), 1
)
rules.add("predicate", "DEAL MORE damage", lambda: grant("damage", TO_COME))
rules.add(
    "predicate", "DEAL (double | twice the/its | twice as much | 2 x | x 2) damage", lambda: grant("doubles")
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


@rules.on("predicate", "cost~ <discount> [<charge>]")
def _costs(discount: Amount, charge: str | None, card: Profile) -> Steps:
    own, trait = (charge or "").startswith("own "), (charge or "").removeprefix("own ")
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
    "you may/can <purpose> THIS_CARD FREE",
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
        else:
            return None
    return tuple(steps)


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
        "destroyed by EFFECTS": grant("safe-from-effects"),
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
    "(your/the opponent can not target/choose <cards> [with EFFECTS]"
    " | THEIR_EFFECTS can not target/choose <cards>)",
    lambda cards: (Grant(cards, "untargetable"),),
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
        return (Grant(THIS, "cannot-play"),) if player == "you" and purpose == "cost" else None
    barred = narrowed(cards, marked(side=side_of(player)))
    if (
        barred is None
        or purpose != "cost"
        or not (barred.pick == "all" or (barred.pick == "chosen" and barred.count == ONE))
    ):
        return None
    return (Grant(replace(barred, pick="all"), "cannot-play"),)


rules.table("warded", {"played | summoned | used": grant("cannot-play")})
