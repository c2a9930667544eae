"""From items up to the body of a sentence.

A `run` is items joined by “and” or “then”, perhaps after a price or as a choice, and a `body` is runs parted
by semicolons or by “otherwise”.
"""

from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any

from msgspec.structs import replace

from ...tree import (
    THIS,
    Act,
    Bound,
    Change,
    Choose,
    Compare,
    Either,
    Grant,
    If,
    Later,
    May,
    Pick,
    Roll,
    Selector,
    When,
)
from .clauses import spread
from .conditions import ROLL
from .drafts import (
    DONE,
    EITHER,
    PRONOUN,
    Afflict,
    Conditions,
    Instead,
    Moment,
    Otherwise,
    Provided,
    Restated,
    Steps,
    Timed,
    Unclear,
    While,
    negated,
)
from .joining import NEXT, THEN, asks_if_done, by_chance, joined, looks_back, payable, priced
from .lexicon import Profile
from .outcomes import rolled
from .patterns import Rules
from .piles import discarded, ones_own
from .subjects import of_player
from .tails import lasting, scaled
from .triggers import Event

RULES = rules = Rules()

_MOST_PAIRS = 6
_OF_CARDS = {
    "can",
    "must",
    "get",
    "gain",
    "lose",
    "deal",
    "do",
    "does",
    "ignore",
    "cost",
    "has",
    "have",
    "is",
    "are",
}


# Prices

rules.add("price", "<clause>", lambda clause: clause if priced(clause, ()) else None)
rules.add(
    "price",
    "<price> (, | [,] and | +) <clause>",
    lambda price, clause: (*price, *clause) if payable(clause) and not any(map(_is_gain, clause)) else None,
    -2,
)


def _is_gain(step: Any) -> bool:
    """What follows a price and a comma may be more of the price, or what it buys."""
    if not isinstance(step, Act):
        return False
    harms = step.target.side == "enemy" and step.verb not in ("untag", "release")
    return harms or step.verb in ("ready", "control", "cure")


rules.add("toll", "<price>", lambda price: price)
rules.add("paid", "<payment>", lambda payment, card: of_player("you", payment, card))
rules.add("toll", "<paid>", lambda paid, words: None if words[0].isdigit() and len(words) == 1 else paid, 1)
# After a roll, “6:” is a face of the die.
rules.add("toll", "<paid>", lambda paid: paid, 8)
rules.add("toll", "<paid> (, | and | +) <price>", lambda paid, price: (*paid, *price), 1)
rules.add("toll", "<price> (, | +) <paid>", lambda paid, price: (*paid, *price), 1)
rules.add(
    "run",
    "cost [:] <toll> (, [and] | :) <run>",
    lambda toll, run: _offered(toll, run),
)
rules.add("run", "<price> [in order] to <run>", lambda price, run: priced(price, run))
rules.add(
    "run",
    "<price> <moment> to <run>",
    lambda price, moment, run: (
        (Timed(moment, paid),) if moment.during and (paid := priced(price, run)) else None
    ),
)
rules.add("run", "<toll> (: | _dash) <run>", lambda toll, run: priced(toll, run))
rules.add("run", "by <gerunds> , <run>", lambda gerunds, run: _offered(gerunds, run))
rules.add("item", "<item> by <gerunds>", lambda item, gerunds: priced(gerunds, item))
rules.add("gerunds", "paying/spending <paid>", lambda paid: paid)
rules.add(
    "gerunds",
    "discarding <handful>",
    lambda handful, card: (
        of_player("you", tuple(map(discarded, handful)), card) if all(map(discarded, handful)) else None
    ),
)
rules.add(
    "gerunds",
    "sacrificing/tributing <cards>",
    lambda cards, card: of_player("you", (Act("sacrifice", ones_own(cards)),), card),
)


rules.table("verbing", {"destroying": "destroy"})
rules.add("gerunds", "<verbing> <cards>", lambda verbing, cards: (Act(verbing, cards),))
rules.add(
    "gerunds", "returning/putting/placing/sending <moves>", lambda moves, card: of_player("you", moves, card)
)
rules.add("gerunds", "taking <count> damage", lambda count: (Change("you", "take", "damage", count),))
rules.add("gerunds", "losing <count> HEALTH", lambda count: (Change("you", "lose", "health", count),))
rules.add("gerunds", "<gerunds> and <more:gerunds>", lambda gerunds, more: (*gerunds, *more))


def _offered(price: Steps, steps: Steps) -> Steps | None:
    paid = priced(price, steps)
    return (May(paid),) if paid else None


# Runs

rules.add("run", "<item>", lambda item: item)


@rules.on("run", "<item> AND <run>", cost=1)
def _then(item: Steps, run: Steps, words: tuple[str, ...], card: Profile) -> Steps | None:
    first = run[0]
    if isinstance(first, Otherwise) or (isinstance(first, If) and asks_if_done(first)):
        return joined(item, run, NEXT, card)
    if _lost_its_subject(item[-1], first, words):
        return None
    if "then" in words or isinstance(item[-1], Provided | While | Timed):
        return joined(item, run, NEXT, card)
    throughout = isinstance(first, Timed) and first.moment.during and not first.leading
    if throughout and all(isinstance(step, Grant) and not step.until for step in (*item, *first.steps)):
        return (replace(first, steps=(*item, *first.steps)), *run[1:])
    if (
        isinstance(first, Provided | While)
        and not isinstance(first.steps[0], Instead)
        and not isinstance(item[-1], Roll | Pick)
    ):
        if all(isinstance(step, Grant) for step in (*item, *first.steps)):
            before, after = spread(item, first.steps)
            return (replace(first, steps=(*before, *after)), *run[1:])
        if "," not in words:
            raise Unclear(
                "This has two readings, as the condition may cover all of it or"
                " the last part. Put the condition first"
            )
    return joined(*spread(item, run), NEXT, card)


def _lost_its_subject(last: Any, first: Any, words: tuple[str, ...]) -> bool:
    """In “Robots you play cost 1 less and get +500 Fury”, the second part isn't said of this card."""
    last = last.steps[-1] if isinstance(last, While) else last
    return (
        isinstance(last, Grant)
        and isinstance(first, Grant)
        and getattr(last.target, "pick", "") == "all"
        and first.target in (THIS, Selector(PRONOUN))
        and words[0] != "give"
        and any(link in ("and", "but") and {verb, verb[:-1]} & _OF_CARDS for link, verb in pairwise(words))
    )


rules.add(
    "run",
    "<item> (: | _dash | ,) <run> | <item> <run>",
    lambda item, run: (*item, *run) if isinstance(item[-1], Afflict) else None,
)
rules.add(
    "run", "<item> (: | _dash) <run>", lambda item, run: (*item, *run) if isinstance(item[-1], Roll) else None
)
rules.add(
    "run",
    "[you] [ALSO] MAY <run> | optionally [,] <run> | if you want/like/wish [,] <run>",
    lambda run, words: _may(run) if words[0] != "can" and "not" not in words[:3] else None,
)


rules.add("run", "you MAY <run> if you want/like/wish [to]", lambda run: _may(run), -1)
rules.add("run", "you may/can activate/use this effect/ability (; | : | , and) <run>", lambda run: _may(run))


def _may(steps: Steps) -> Steps | None:
    """What is said to follow from the choice stands after it, and a condition on it before it."""
    first = steps[0]
    if isinstance(first, Provided | Timed) and len(steps) == 1:
        return (replace(first, steps=(May(first.steps),)),)
    if isinstance(first, Grant) and first.target in (THIS, "you") and first.trait == "attacks":
        return None
    end = next((at for at, step in enumerate(steps) if at and asks_if_done(step)), len(steps))
    return (May(steps[:end]), *steps[end:])


@rules.on("run", "IF <conditions> [, | : | _dash] [then] <run>")
def _if(conditions: Conditions, run: Steps, card: Profile) -> Steps:
    """A second “if” about the same coin, or an “otherwise”, is no part of the first."""
    end = next(
        (at for at, step in enumerate(run) if at and _is_alternative(step, conditions, run[:at])), len(run)
    )
    first = (If(conditions, run[:end]),)
    return joined(first, run[end:], NEXT, card) if run[end:] else first


def _is_alternative(step: Any, conditions: Conditions, before: Steps) -> bool:
    both_by_chance = by_chance(step) and by_chance(If(conditions, ()))
    return both_by_chance and not any(isinstance(each, Roll) for each in before) and not looks_back((step,))


rules.add(
    "run",
    "<run> , or IF <outcome> [,] <other:run>",
    lambda run, outcome, other, card: (*run, If((outcome,), other)) if by_chance(run[-1]) else None,
)
rules.add("run", "unless <condition> [,] <run>", lambda condition, run: (If((negated(condition),), run),))
rules.add("run", "when you do [so] [,] <run>", lambda run: (If((DONE,), run),))
rules.add("run", "WHILE <conditions> [, | :] <run>", lambda conditions, run: (While(conditions, run),), 1)
rules.add("chance", "<outcome>", lambda outcome: outcome)
rules.add("chance", "[a roll/result of] <faces>", lambda faces: rolled(faces), 1)
rules.add("run", "on <chance> [, | : | _dash] <run>", lambda chance, run, card: _if((chance,), run, card))
rules.add(
    "run",
    "<chance> (: | _dash | , | equal to) <run>",
    lambda chance, run, card, words: (
        _if((chance,), run, card) if words[1] != "," or not words[0].isdigit() or ":" in words else None
    ),
    4,
)
rules.add(
    "run",
    "<outcome> <run>",
    lambda outcome, run, card, words: (
        _if((outcome,), run, card)
        if words[0] in ("heads", "tails") and words[1] in ("you", "it", "this")
        else None
    ),
    4,
)
rules.add("run", "<scale> [, | :] <run>", lambda scale, run, card: scaled(run, scale, card))
rules.add("run", "<moment> [, | :] <run>", lambda moment, run: (Timed(moment, run, leading=True),), 2)
rules.table(
    "item",
    {
        (
            "if (there is a tie | tied | 2 or more are tied | several are tied) [,] you choose [1"
            " | which | among them]"
        ): (Restated(),),
        "nothing [else] [happens] | do nothing | no effect": (Restated(),),
        (
            "apply (the | this | a | 1 of these | the following) effect~ (based on | depending on"
            " | according to) the result"
        ): (Restated(),),
    },
    1,
)


@rules.on("run", "<until:duration> [, | :] <steps:run>", cost=1)
def _for_so_long(until: Any, steps: Steps, before: tuple[str, ...], card: Profile) -> Steps | None:
    if before[:1] in (("if",), ("when",)) and not {",", ":", "_dash"} & set(before):
        return None  # in “If you were hit this turn, …” it belongs to the “if”
    first = steps[0]
    if isinstance(first, Later) and len(steps) == 1:
        return None if first.until else (replace(first, until=until),)
    timed = tuple((lasting((step,), until, card) or (step,))[0] for step in steps)
    return timed if timed != steps else None


@rules.on("run", "if <event> <duration> [, | :] <run>")
def _if_ever(event: Event, duration: Any, run: Steps) -> Steps | None:
    return None if event.past else (Later(event.when, run, 1, duration),)


@rules.on(
    "run",
    "(when | each/every time | {once: the next/first time}) <events> <duration> [, | :] <run>",
    "{once: the next time} <events> [, | :] <run>",
    "<duration> [,] (when | each/every time | {once: the next time}) <events> [, | :] <run>",
)
def _waits(once: bool, events: When | Either, duration: Any, run: Steps) -> Steps | None:
    return None if isinstance(events, Either) else (Later(events, run, 1 if once else None, duration or ""),)


@rules.on("run", "during/on <period> [,] (if | when | each/every time) <events> [, | :] <run>", cost=-1)
def _all_next_turn(period: Moment, events: When | Either, run: Steps, card: Profile) -> Steps | None:
    if not period.next_turn or isinstance(events, Either):
        return None
    start = replace(period, stage=card.game.turn_start, during=False, next_turn=False)
    return (Timed(start, (Later(events, run, None, "turn"),)),)


@rules.on(
    "run",
    "[there is a] <number> % chance (to/that/of | : | ,) <run>",
    "[there is a] <number> in <of:number> chance (to/that | : | ,) <run>",
)
def _by_odds(number: int, of: int | None, run: Steps, card: Profile) -> Steps | None:
    if not 0 < number < (of or 100) <= 100:
        return None
    if len(run) == 1 and isinstance(run[0], Timed) and run[0].moment.which not in ("next", "this"):
        steps = _by_odds(number, of, run[0].steps, card)
        return steps and (replace(run[0], steps=steps),)
    odds = Fraction(number, of or 100)
    if card.chance is not None and abs(card.chance - odds) < 0.005:
        return run
    if odds.denominator == 2:
        return (Roll(2), If((Compare(ROLL, Bound(1)),), run))
    return (Roll(odds.denominator), If((Compare(ROLL, Bound(0, odds.numerator)),), run))


# Choices

rules.phrases(
    CHOOSE_ONE=(
        "(choose~/pick~ | do | apply | activate) 1 [of (the following"
        " | these) [effects/options] | effect/option]"
    )
)
rules.add("option", "<body> [.]", lambda body: body)
rules.add(
    "option",
    "<option> <body> [.]",
    lambda option, body, words, card: (
        joined(option, body, NEXT, card) if words.count(".") > (words[-1] == ".") else None
    ),
    3,
)
rules.add("bulleted", "_bullet <option> [; | , ] [or]", lambda option: (option,))
rules.add(
    "bulleted", "<bulleted> _bullet <option> [; | ,] [or]", lambda bulleted, option: (*bulleted, option)
)
rules.add("options", "<run> [.] ([; | ,] or | ; | _slash) <last:run>", lambda run, last: (run, last), -3)
rules.add(
    "options", "<run> (; [or] | , [or] | or | _slash) <options>", lambda run, options: (run, *options), -3
)


@rules.on("run", "choose 2 [of (the following | these) [effects/options]] [: | _dash | , | .] <bulleted>")
def _choose_two(bulleted: tuple[Steps, ...]) -> Steps | None:
    pairs = tuple((*first, *second) for first, second in combinations(bulleted, 2))
    return (Choose(pairs),) if 1 < len(pairs) <= _MOST_PAIRS else None


@rules.on(
    "run",
    "[<player> [must]] CHOOSE_ONE [: | _dash | , | . | ;] (<bulleted> | <options>)",
    "[<player>] choose~ (: | _dash) (<bulleted> | <options>)",
)
def _choose(
    player: Any, bulleted: tuple[Steps, ...] | None, options: tuple[Steps, ...] | None
) -> Steps | None:
    offered = bulleted or options or ()
    if (
        len(offered) < 2
        or player in ("each", EITHER)
        or (options and any(isinstance(steps[-1], Choose) for steps in offered))
    ):
        return None
    return (Choose(offered, player or "you"),)


# Bodies

rules.phrases(
    OTHERWISE=(
        "otherwise | else | or else | if not | if it is/does not | on anything else"
        " | on any other (result | roll | number) | on a miss"
    )
)


@rules.on("run", "<item> and apply the result [. | :] <bulleted>")
def _by_result(item: Steps, bulleted: tuple[Steps, ...]) -> Steps | None:
    faces = tuple(step for option in bulleted for step in option)
    return (*item, *faces) if isinstance(item[-1], Roll) and all(map(by_chance, faces)) else None


rules.add("run", "either [:] <bulleted>", lambda bulleted: _choose(None, bulleted, None))
rules.add("run", "OTHERWISE [, | :] <run>", lambda run: (Otherwise(run),))
rules.add("body", "<run>", lambda run: run)


@rules.on("body", "<body> ; [then | and | but] [,] <run>")
def _after_semicolon(body: Steps, run: Steps, card: Profile) -> Steps:
    """“You can discard 1 card; draw 1 card”: what is offered before a semicolon is the price."""
    last = body[-1]
    if isinstance(run[0], If | Otherwise) and (asks_if_done(run[0]) or not isinstance(last, May)):
        return joined(body, run, THEN, card)
    if isinstance(last, May):
        paid = next((at for at, step in enumerate(last.steps) if isinstance(step, Pick)), len(last.steps))
        steps = (paid and priced(last.steps[:paid], last.steps[paid:])) or last.steps
        return (*body[:-1], replace(last, steps=joined(steps, run, THEN, card)))
    if isinstance(last, If) and not last.otherwise and isinstance(last.then[-1], May):
        return (*body[:-1], replace(last, then=_after_semicolon(last.then, run, card)))
    return joined(body, run, THEN, card)


rules.add(
    "body",
    "<body> [,] OTHERWISE [, | :] <run>",
    lambda body, run, card: joined(body, (Otherwise(run),), NEXT, card),
    -1,
)
