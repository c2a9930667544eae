"""Numbers, what can be counted, and comparisons."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import (
    ONE,
    THIS,
    Amount,
    Bound,
    Happened,
    Limit,
    Measure,
    Result,
    Selector,
    Sum,
    Total,
    When,
    counter_of,
)
from .drafts import (
    ANY,
    CARD,
    CHOSEN,
    EARLIER,
    EITHER,
    PLURAL,
    PRONOUN,
    THAT_MUCH,
    THEM,
    UNSAID,
    Unclear,
    X,
    Y,
    marked,
    narrowed,
    side_of,
    unmarked,
)
from .patterns import Rules

RULES = rules = Rules()

_WHO = {"own": "you", "enemy": "opponent", "": "each", UNSAID: "you"}


def times(amount: Amount, factor: int) -> Amount:
    most = amount.most and amount.most * abs(factor)
    product = replace(amount, number=amount.number * factor, extra=amount.extra * factor, most=most)
    if max(abs(product.number), abs(product.extra), most or 0) > MOST:
        raise Unclear(f"A number is at most {MOST:,}")
    return product


def _divided(value: Amount, by: int, up: bool) -> Amount | None:
    if not by or value.for_each is None or replace(value, for_each=None) != ONE:
        return None
    return replace(value, per=by, round_up=bool(up))


rules.phrases(
    MORE="more | extra | additional | bonus | further",
    ROUND_UP="[,] rounded/rounding/round up",
    ROUND_DOWN="[,] rounded/rounding/round down",
    POINTS="point~ of",
    THIS_WAY="[in] this/that way | by this effect/ability/card | as a result",
)
rules.add("several", "<number>", lambda number: Amount(number))
rules.table("several", {"x": X, "y": Y, "that many": THAT_MUCH})
rules.add("count", "<several>", lambda several: several)
rules.table(
    "count", {"a [single]": ONE, "that much | that amount of | the same (amount | number) of": THAT_MUCH}
)
rules.add("count", "half [of] (that [much/many] | as much/many)", lambda: _divided(THAT_MUCH, 2, False))
rules.add(
    "count", "half [of] (that [much/many] | as much/many) ROUND_UP", lambda: _divided(THAT_MUCH, 2, True)
)
rules.add("count", "(twice | double) (that [much/many] | as much/many)", lambda: times(THAT_MUCH, 2))
# “2 more”, where the word only sets it beside what the rules or the sentence before have given
rules.add("further", "[+] <count> [MORE] [POINTS]", lambda count: count)
rules.add("further", "(a MORE | another) [<several>]", lambda several: several or ONE)

# What can be counted


def counted(group: Selector) -> Measure:
    """A whole pile is one of its player's numbers."""
    cards = Selector("all", side=group.side, pile=group.pile)
    if (
        group.pile in ("hand", "deck", "discards", "pay")
        and replace(group, states=()) == cards
        and all(state.startswith("~") for state in group.states)
        and group.side
    ):
        return Total(_WHO.get(group.side, group.side), group.pile)  # type: ignore[arg-type]
    return unmarked(group, PLURAL)


rules.table("total", {"HEALTH": "health", "hand size": "hand"})
rules.add("countable", "<group>", lambda group: counted(group))
rules.add("countable", "of <whose> <group>", lambda whose, group: _owned(whose, group))
rules.add(
    "countable",
    "[POINTS] <total> [[that] <player> have/has [left/remaining]]",
    lambda total, player: _total(player or "you", total),
)
rules.add(
    "countable",
    "[POINTS] <figure> (on/of <cards> | [that] <cards> have/has/had [when it (left [the field]"
    " | died | was destroyed)])",
    lambda figure, cards: summed(figure, cards),
)
rules.add("countable", "[POINTS] <figure_of>", lambda figure_of: figure_of)
rules.table(
    "countable",
    {
        (
            "head~ [flipped | you flip/get/flipped/got]"
            " | coin~ that (land^ [on] | come~/came up | is/are) heads"
        ): Result("roll"),
        "tail~ [flipped | you flip/get/flipped/got]": Result("tails"),
        "[POINTS] damage DEALT": Result("damage"),
        "[MORE] (card~ | energy) you consume/discard/dump/pay/spend [THIS_WAY]"
        " | card~ [you/they] MOVED [THIS_WAY] | [POINTS] [MORE] (energy"
        " | HEALTH) [you/they] MOVED [THIS_WAY]": Result("moved"),
    },
)
rules.add(
    "countable",
    "<nominal> [you/they] MOVED THIS_WAY | <nominal> [you]"
    " sacrificed/destroyed/returned/milled/discarded/revealed/sent/dumped",
    lambda nominal: _moved(nominal),
)


def _moved(nominal: Selector) -> Measure | None:
    """Those of the cards just moved that fit."""
    cards = unmarked(nominal, PLURAL, CARD)
    return None if cards == ANY else replace(cards, pick=CHOSEN)


rules.add(
    "countable",
    "(1 | card | counter~ | tag~) [you] MOVED [THIS_WAY] | [you] MOVED [THIS_WAY] | 1",
    lambda: Result("moved"),
    1,
)
rules.add("countable", "<counter> [you] removed [THIS_WAY]", lambda counter: Result("moved"))
rules.add(
    "countable",
    "[point of] energy [you] spent/paid/consumed (on/for | to PLAY) (THIS_CARD | it)",
    lambda card: Result("number") if card.has_x else None,
)
rules.add(
    "countable",
    "[POINTS] HEALTH [that] <player> (is/are missing | has/have lost) | [POINTS] missing HEALTH",
    lambda player: _total(player or "you", "missing"),
)
rules.add("measure", "<whose> missing HEALTH", lambda whose: _total(whose, "missing"))
rules.add("countable", "<counter>", lambda counter: Sum(counter, THIS), 2)
rules.add(
    "countable",
    "other/different attack~ ([that] you [have] [already] used/made | used/made) [earlier] SO_FAR"
    " | attack~ [you [have]] [already] used/made (earlier this turn | before this [1] this turn"
    " | this turn before this [1])"
    " | attack~ you [have] already used/made SO_FAR",
    lambda: EARLIER,
    -3,
)
rules.phrases(
    SO_FAR="[during] this turn",
    DEALT=(
        "dealt/done/inflicted/taken [THIS_WAY | by (THIS_CARD | it)] | (it"
        " | THIS_CARD | you) (dealt/deals/did/does/inflicted/took) [TO_OPPONENT]"
    ),
    MOVED=(
        "discarded/dumped/drawn/drew/destroyed/sacrificed/returned/paid/spent/consumed/milled/lost/removed"
        " | healed/gained/rested/sent/moved/revealed/imprisoned/paralyzed/tagged/stored/released"
        " | shuffled/refilled"
    ),
)


def _owned(whose: Any, group: Selector) -> Measure | None:
    cards = narrowed(group, marked(side=side_of(whose)))
    return cards and counted(cards)


def _total(who: Any, what: str) -> Total | None:
    return None if who in (EITHER, "each") else Total(who, what)


def summed(figure: str, cards: Selector) -> Sum | None:
    return None if cards.pick in ("chosen", "random", "top") else Sum(figure, cards)


@rules.on(
    "countable", "<group> [that/which] <happening> this turn", "<group> [that] <player> <deed> this turn"
)
def _so_far(group: Selector, happening: When | None, player: Any, deed: str | None) -> Happened | None:
    if happening:
        return Happened(replace(happening, subject=group))
    cards = narrowed(group, marked(side=side_of(player)))
    return Happened(When(cards, deed or "")) if cards else None


rules.add("countable", "time~ <event> this turn", lambda event: Happened(event.when) if event.past else None)

rules.add("figure_of", "<cards> 's [current/own] <figure>", lambda cards, figure: Sum(figure, cards))
rules.add(
    "figure_of",
    "<cards> <stat>",
    lambda cards, stat, words: Sum(stat, cards) if words[-2].endswith("s") else None,
    4,
)
rules.add(
    "figure_of",
    "the <figure> [that] <cards> had/has [when it (left [the field] | died | was destroyed)]",
    lambda figure, cards: Sum(figure, cards),
)
rules.add(
    "figure_of",
    "the <figure> printed on <cards>",
    lambda cards, figure: Sum(figure, cards) if figure != "fury" else None,
)
rules.add("figure_of", "[the] [current] <figure> of <cards>", lambda cards, figure: Sum(figure, cards))
rules.add("figure_of", "the (total | combined) <figure> of <cards>", lambda cards, figure: Sum(figure, cards))
rules.add("figure_of", "its/his/her [current/own] <figure>", lambda figure: Sum(figure, Selector(PRONOUN)))
rules.add(
    "figure_of",
    "the <figure> of THIS_CARD in your hand",
    lambda figure: Sum(figure, THIS) if "cost" in figure else None,
)
rules.add("figure_of", "their [total/combined] <figure>", lambda figure: Sum(figure, Selector(THEM)), 1)

rules.add("measure", "the [total] number/amount of <countable>", lambda countable: countable)
rules.add("measure", "[the] <group>", lambda group: counted(group) if PLURAL in group.states else None, 2)
rules.add("measure", "<whose> [current/remaining] <total> [total]", lambda whose, total: _total(whose, total))
rules.add("measure", "the <total> <player> have/has", lambda total, player: _total(player, total))
rules.add("measure", "<whose> starting HEALTH [total]", lambda whose: _total(whose, "start-health"))
rules.table(
    "measure",
    {
        "the (result | roll | number [rolled/shown] | total [rolled]"
        " | sum) [of/on the die/dice/roll~]": Result("roll"),
        "the die/dice [roll/result] | what you roll^ | the number you roll^ | your roll": Result("roll"),
        "the [amount of] damage [DEALT] | damage DEALT": Result("damage"),
        "the (amount | [amount of] HEALTH) ([that] (THIS_CARD | it) (removed | took off)"
        " | removed by (THIS_CARD | it))": (Result("damage")),
        (
            "the (number | amount) [you] MOVED [THIS_WAY] | the (energy"
            " | HEALTH | cards) [you] MOVED [THIS_WAY]"
        ): Result("moved"),
        "the number [you] chosen/chose | the chosen number": Result("number"),
        "that [number/amount/damage/much] | the same amount/number": THAT_MUCH.for_each,
        "the [current] turn number": Total("you", "turn"),
    },
)


@rules.on("measure", "<figure_of>")
def _figure(figure_of: Sum, words: tuple[str, ...]) -> Sum | None:
    on = figure_of.on
    many = on.pick == THEM or (on.pick == "all" and PLURAL in on.states)
    if (
        many
        and figure_of.figure != "tags"
        and not counter_of(figure_of.figure)
        and not {"total", "combined"} & set(words)
    ):
        return None
    return summed(figure_of.figure, on)


rules.add("term", "<measure>", lambda measure: Amount(1, measure))
rules.add("term", "<number>", lambda number: Amount(number))
rules.table("term", {"x": X, "y": Y})
rules.add("term", "(twice | double) <term>", lambda term: times(term, 2))
rules.add(
    "term", "<number> times/x <term>", lambda number, term: times(term, number) if term.for_each else None
)
rules.add(
    "term",
    "<term> (times | x | multiplied by) <number>",
    lambda term, number: times(term, number) if term.for_each else None,
    1,
)
rules.add("term", "half [of] <term> [{up: ROUND_UP} | ROUND_DOWN]", lambda term, up: _divided(term, 2, up))
rules.add(
    "term",
    "<term> (divided by | _slash) <number> [{up: ROUND_UP} | ROUND_DOWN]",
    lambda term, number, up: _divided(term, number, up),
)
rules.add("value", "<term>", lambda term: term)


@rules.on(
    "value", "<term> [,] (plus | + | {less: minus | -}) <number>", "<number> (plus | + | more than) <term>"
)
def _plus(term: Amount, less: bool, number: int) -> Amount | None:
    return replace(term, extra=-number if less else number) if term.for_each and not term.extra else None


rules.add(
    "value",
    "<number> minus <term>",
    lambda number, term: (
        Amount(-1, term.for_each, extra=number)
        if term == Amount(1, term.for_each) and term.for_each
        else None
    ),
)


class Scale(NamedTuple):
    measure: Measure
    per: int


@rules.on(
    "scale",
    "(for each/every | per) [<number>] <countable>",
    "(times | x | multiplied by) the number of <countable>",
)
def _scale(number: int | None, countable: Measure) -> Scale | None:
    return None if number == 0 else Scale(countable, number or 1)


rules.add("scale", "for each [of them]", lambda: Scale(Result("moved"), 1), 3)
rules.add(
    "scale",
    "(times | x) (the (result | roll | number rolled) | what you roll^)",
    lambda: Scale(Result("roll"), 1),
)

# Comparisons

Onward = Callable[[int], Bound]
rules.table(
    "onward",
    {
        "or more/higher/greater/above/over/better | and up/above/over | +": lambda number: Bound(number),
        "or less/fewer/lower/below/under | and under/below": lambda number: Bound(0, number),
    },
)
rules.phrases(ABOVE="more/greater/higher/bigger/larger", BELOW="less/fewer/lower/smaller")
rules.table(
    "relation",
    {
        "ABOVE than | above | over": (1, None),
        "BELOW than | below | under": (None, -1),
        "at least | ABOVE than or equal to | equal to or ABOVE than | no/not BELOW than | at or above": (
            0,
            None,
        ),
        (
            "at most | up to | BELOW than or equal to"
            " | equal to or BELOW than | no/not ABOVE than | at or below"
        ): (
            None,
            0,
        ),
        "exactly | equal to | the same as | only": (0, 0),
    },
)
rules.table(
    "comparative",
    {
        "[a] ABOVE": (1, None),
        "[a] BELOW": (None, -1),
        "[a] (equal or ABOVE | ABOVE or equal) | at least as much/many": (0, None),
        "[a] (equal or BELOW | BELOW or equal) | no ABOVE": (None, 0),
        "the same [number/amount of] | equal": (0, 0),
    },
)
Relation = tuple[int | None, int | None]


def related(relation: Relation, value: Amount) -> Bound | None:
    if value.for_each is None:
        least, most = (None if end is None else end + value.number for end in relation)
        return Bound(least or 0, most)
    if replace(value, for_each=None, extra=0) != ONE:
        raise Unclear("The companion compares with a number or a count, but not with a half or a multiple")
    least, most = (None if end is None else end + value.extra for end in relation)
    return Bound(least, most, value.for_each)


# Before a noun: “3 or more Soldiers”
rules.add("bound", "<number> <onward>", lambda number, onward: onward(number))
rules.add("bound", "<relation> <number>", lambda relation, number: related(relation, Amount(number)))
rules.add(
    "bound", "x <onward>", lambda onward: related((0, None) if onward(0).most is None else (None, 0), X)
)
rules.add(
    "bound",
    "between <number> and <most:number> | <number> to <most:number>",
    lambda number, most: Bound(number, most) if number < most else None,
)
rules.add(
    "bound",
    "<number> or <most:number>",
    lambda number, most: Bound(number, most) if most == number + 1 else None,
)
rules.table("bound", {"no | 0": Bound(0, 0)})
# After “is”
rules.add("test", "<bound>", lambda bound: bound)
rules.add("test", "<relation> <value>", lambda relation, value: related(relation, value))
rules.add("amount_of", "<test>", lambda test: test)
rules.add("amount_of", "<number>", lambda number: Bound(number, number))

rules.add("limit", "<bound> <figure>", lambda bound, figure: Limit(figure, bound))
rules.add("limit", "<number> <figure> <onward>", lambda number, figure, onward: Limit(figure, onward(number)))
rules.add("limit", "[a] <figure> [of] <amount_of>", lambda figure, amount_of: Limit(figure, amount_of))


@rules.on("limit", "<number> <figure>")
def _bare(number: int, figure: str, before: tuple[str, ...]) -> Limit:
    if figure == "tags" or counter_of(figure):
        return Limit(figure, Bound(number))
    if figure != "cost" and before[-1:] in (("has",), ("have",)):
        raise Unclear(f"This has two readings. Say “exactly {number}” or “{number} or more”")
    return Limit(figure, Bound(number, number))


@rules.on("limit", "<comparative> <figure> (than/as/to (<cards> [have/has/do~] | <figure_of>))")
def _than(comparative: Relation, figure: str, cards: Selector | None, figure_of: Sum | None) -> Limit | None:
    other = figure_of or Sum(figure, cards or ANY)
    if (
        other.on.pick in ("chosen", "random", "top", "all") and PLURAL in other.on.states
    ) or other.on.pick == "chosen":
        return None
    return Limit(figure, Bound(*comparative, other))


@rules.on(
    "limit", "<figure> <relation> ({own: his | hers | its own} | <particular> 's | that of <particular>)"
)
def _than_theirs(figure: str, relation: Relation, own: bool, particular: Selector | None) -> Limit:
    return Limit(figure, Bound(*relation, Sum(figure, particular or THIS)))


@rules.on("limit", "<comparative> <figure>", cost=1)
def _than_this(comparative: Relation, figure: str) -> Limit:
    """With no “than”, it is held against the card last spoken of."""
    return Limit(figure, Bound(*comparative, Sum(figure, Selector(PRONOUN))))
