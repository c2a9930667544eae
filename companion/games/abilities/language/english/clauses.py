"""From predicates up to the body of a sentence.

A `clause` has a subject, an `item` may have a condition or a price too, a `run` is items joined by “and” or
“then”, and a `body` is runs parted by semicolons or by “otherwise”.
"""

from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...tree import (
    THIS,
    Act,
    Amount,
    Bound,
    Change,
    Choose,
    Compare,
    Either,
    Grant,
    If,
    Later,
    May,
    Negate,
    Pay,
    Pick,
    Roll,
    Selector,
    When,
)
from .conditions import ROLL, rolled
from .drafts import (
    ATTACK_OVER,
    CHOSEN,
    DONE,
    EITHER,
    FOR_GOOD,
    NOT_DONE,
    PLURAL,
    PRONOUN,
    SUBJECT,
    SUBJECT_CARDS,
    Afflict,
    Bracketed,
    Conditions,
    Instead,
    Moment,
    Otherwise,
    Provided,
    Resized,
    Restated,
    Steps,
    Timed,
    Unclear,
    While,
    narrowed,
    negated,
    refers,
    rewritten,
    within,
)
from .joining import NEXT, THEN, asks_if_done, by_chance, joined, looks_back, payable, priced
from .lexicon import Profile
from .patterns import Rules
from .piles import discarded, ones_own
from .subjects import of_all, of_player
from .tails import defined, lasting, scaled, takes_duration
from .triggers import Event

RULES = rules = Rules()

_MOST_PAIRS = 6

rules.phrases(
    ALSO="also | still | then | immediately | now | each | all | both",
    TOO="too | as well | also | immediately | right away",
    AND=(
        "[,] (and | then | and then | but | and also | plus | also | after that | and after that) | ,"
        " | [,] then ,"
    ),
    IF="if | only if | provided [that] | but only if",
    WHILE="while | [for] as/so long as | only while",
    MAY="may/can [choose to] | have/has the option to",
)


class Predicates(NamedTuple):
    each: tuple[Steps, ...]
    singular: bool  # the verb ends in -s


def _is_singular(words: tuple[str, ...]) -> bool:
    verb = next(
        word
        for word in words
        if word not in ("also", "still", "then", "immediately", "now", "each", "all", "both")
    )
    return verb.endswith("s") and not verb.endswith("ss")


def _spread(first: Steps, second: Steps) -> tuple[Steps, Steps]:
    """One “this turn” serves both sides of an “and”."""
    before, after = getattr(first[-1], "until", ""), getattr(second[0], "until", "")
    if (
        after
        and isinstance(second[0], Grant)
        and all(isinstance(step, Grant) and takes_duration(step) for step in first)
    ):
        return tuple(replace(step, until=after) for step in first), second
    if (
        before
        and isinstance(first[-1], Grant)
        and isinstance(second[0], Grant)
        and takes_duration(second[0])
        and second[0].target == SUBJECT_CARDS
    ):
        return first, (replace(second[0], until=before), *second[1:])
    return first, second


rules.add(
    "phrase",
    "[ALSO] <predicate> [TOO]",
    lambda predicate, words: Predicates((predicate,), _is_singular(words)),
)
rules.add(
    "phrase",
    "[ALSO] (must | has/have/get~/need~ to | will | choose~ and) [ALSO] <predicate> [TOO]",
    lambda predicate, words: Predicates((predicate,), not {"have", "get", "need", "choose"} & set(words[:2])),
    1,
)
rules.add(
    "phrase",
    "<predicate> <moment>",
    lambda predicate, moment, words: Predicates(((Timed(moment, predicate),),), _is_singular(words)),
    2,
)
rules.add(
    "phrase",
    "permanently <predicate>",
    lambda predicate, words, card: (
        (steps := lasting(predicate, FOR_GOOD, card)) and Predicates((steps,), _is_singular(words[1:]))
    ),
)
rules.add("predicates", "<phrase>", lambda phrase: phrase)


@rules.on("predicates", "<phrase> AND <predicates>")
def _and(phrase: Predicates, predicates: Predicates, words: tuple[str, ...]) -> Predicates | None:
    first, second = phrase.each[0], predicates.each[0]
    of_player = SUBJECT_CARDS not in within(second)
    if (
        of_player
        and phrase.singular != predicates.singular
        and not {"can", "to", "must", "will"} & set(words)
    ):
        return None
    if "then" not in words:
        first, second = _spread(first, second)
    return Predicates((first, second, *predicates.each[1:]), phrase.singular)


@rules.on("predicates", "<phrase> [,] or <other:phrase>")
def _or(phrase: Predicates, other: Predicates) -> Predicates | None:
    if phrase.singular != other.singular or SUBJECT_CARDS in within((phrase.each, other.each)):
        return None
    return Predicates(((Choose((phrase.each[0], other.each[0]), SUBJECT),),), phrase.singular)


def _flat(predicates: Predicates) -> Steps:
    return tuple(step for steps in predicates.each for step in steps)


rules.add(
    "clause",
    "<targets> <predicates>",
    lambda targets, predicates, card: of_all(targets, predicates.each, card),
)
rules.add(
    "clause",
    "<player> <predicates>",
    lambda player, predicates, card: of_player(player, _flat(predicates), card),
    1,
)
rules.add("clause", "[ALSO] <statement> [TOO]", lambda statement: statement)
rules.add("clause", "_open <body> _close", lambda body: (Bracketed(body),))


@rules.on("clause", "<phrase>", cost=2)
def _no_subject(
    phrase: Predicates, words: tuple[str, ...], before: tuple[str, ...], card: Profile
) -> Steps | None:
    steps = phrase.each[0]
    goes_on = before[-1:] in (("and",), ("then",), ("but",), ("or",))
    if card.role == "attack" and not card.damage and not before and words[0] in ("deals", "does"):
        return of_all((THIS,), (steps,), card)
    if SUBJECT_CARDS not in within(steps):
        others = {"opponent", "enemy", "player", "players", "they", "owner", "attacker"} & set(before)
        return (
            None
            if phrase.singular and others and (goes_on or words[0] not in ("deals", "does"))
            else of_player("you", steps, card)
        )
    command = words[0] in ("gain", "get", "lose", "deal", "do", "inflict", "+", "-")
    return of_player("you", steps, card, Selector(PRONOUN) if goes_on and not command else THIS)


@rules.on("clause", "(make~/force~/have/let) (<player> | <targets>) [to] <predicate>")
def _made_to(player: Any, targets: tuple[Selector, ...], predicate: Steps, card: Profile) -> Steps | None:
    return of_player(player, predicate, card) if player else of_all(targets, (predicate,), card)


@rules.on("clause", "<player> [ALSO] MAY <predicates>")
def _they_may(player: Any, predicates: Predicates, card: Profile) -> Steps | None:
    steps = _flat(predicates)
    loses = all(isinstance(step, Change) or getattr(step, "to", "") == "discards" for step in steps)
    price = payable(steps) if loses else None
    offer = May((Pay(price),) if price else steps, SUBJECT)
    return None if player == "you" else of_player(player, (offer,), card)


rules.add("item", "<clause>", lambda clause: clause)
rules.add(
    "item",
    "<item> [,] where <letter> (is [equal to] | equals | equal to) <value>",
    lambda item, letter, value: defined(item, letter, value),
)
rules.add("item", "<item> and <letter> is <value>", lambda item, letter, value: defined(item, letter, value))
rules.add("item", "<clause> instead | instead [,] <clause>", lambda clause: (Instead(clause),))
rules.add(
    "item",
    "(<targets> | <player>) instead <predicates>",
    lambda targets, player, predicates, card: _instead(
        of_player(player, _flat(predicates), card) if player else of_all(targets, predicates.each, card)
    ),
)
rules.add(
    "item",
    "([GAIN | lose~] [+ | -] <several> | make it/that <several>) instead",
    lambda several: (Instead((Resized(several),)),),
    3,
)
rules.add("item", "<verb> <several> instead", lambda verb, several: (Instead((Resized(several, verb),)),), 3)
rules.phrases(
    AFTER_FIGHT="(after | at END) (the | this | that) FIGHT | when (the | this | that) FIGHT (ends | is over)"
)
rules.add("item", "<clause> AFTER_FIGHT", lambda clause: (Later(ATTACK_OVER, clause, 1, "attack"),), 2)
rules.add("run", "AFTER_FIGHT [, | :] <run>", lambda run: (Later(ATTACK_OVER, run, 1, "attack"),), 2)
rules.add(
    "item",
    "(give/grant <particular> | <particular> GAIN) (+ | -) <several> instead",
    lambda particular, several: (Instead((Resized(several),)),),
    3,
)
rules.add("item", "<item> <first_turn>", lambda item, first_turn: _after(Provided, item, (first_turn,)))
rules.add("item", "<item> <moment>", lambda item, moment: _timed(moment, item), 1)
rules.add(
    "item", "[either] <clause> [, | ;] or [else] <item>", lambda clause, item: _alternatives(clause, item), 1
)


def _instead(steps: Steps | None) -> Steps | None:
    return steps and (Instead(steps),)


def _timed(moment: Moment, steps: Steps) -> Steps | None:
    several = len(steps) > 1 and not all(isinstance(step, Grant) for step in steps)
    return (
        None
        if isinstance(steps[0], Timed | Provided | Pay) or (several and isinstance(steps[-1], Timed))
        else (Timed(moment, steps),)
        if not several or _alike(steps)
        else None
    )


def _alike(steps: Steps) -> bool:
    """One predicate said of several, which a condition or a moment after it covers whole."""
    kinds = {(type(step), getattr(step, "verb", ""), getattr(step, "what", "")) for step in steps}
    return len(kinds) == 1 or all(isinstance(step, Grant) for step in steps) or isinstance(steps[0], Negate)


def _alternatives(first: Steps, rest: Steps) -> Steps | None:
    if any(isinstance(step, Choose | Provided | While) for step in first) or isinstance(
        rest[0], Provided | While | Instead
    ):
        return None
    others = rest[0].options if len(rest) == 1 and isinstance(rest[0], Choose) else (rest,)
    return (Choose((first, *others)),)


# Conditions that come after


def _after(kind: Any, steps: Steps, conditions: Conditions) -> Steps | None:
    """“It” in such a condition is the card that the steps begin with."""
    if isinstance(steps[0], Pay | Provided | Choose):
        return None
    if not _alike(steps):
        raise Unclear(
            "This has two readings, as the condition may cover all of it or"
            " the last part. Put the condition first"
        )
    inner = steps[0].steps if isinstance(steps[0], Instead | Timed | While) else steps
    target = getattr(inner[0], "target", None)
    about_it = [part for part in within(conditions) if refers(part)]
    if not about_it or not isinstance(target, Selector) or refers(target):
        return (kind(conditions, steps),)
    if target.pick == "this":
        pointed = rewritten(
            conditions,
            lambda node: (
                replace(node, pick="this")
                if refers(node) and node.pick == PRONOUN and not _other_card(node)
                else node
            ),
        )
        return (kind(pointed, steps),)
    if target.pick in ("chosen", "random") and inner is steps:
        return (Pick(target), kind(conditions, (replace(steps[0], target=Selector(CHOSEN)), *steps[1:])))
    if target.pick == "all" and PLURAL in target.states:
        return _narrowing(steps, conditions, target)
    return (kind(conditions, steps),)


def _other_card(selector: Selector) -> bool:
    """Nobody asks whether this card is what it is printed to be."""
    return bool(selector.noun or selector.species or selector.family)


def _narrowing(steps: Steps, conditions: Conditions, target: Selector) -> Steps | None:
    cards: Selector | None = target
    for condition in conditions:
        if not isinstance(condition, Compare) or not refers(condition.measure) or condition.bound != Bound(1):
            return None
        cards = narrowed(cards, condition.measure)  # type: ignore[arg-type]
    return rewritten(steps, lambda node: cards if node == target else node) if cards else None


rules.add("item", "<item> [,] IF <conditions>", lambda item, conditions: _after(Provided, item, conditions))
rules.add("item", "<item> [,] WHILE <conditions>", lambda item, conditions: _after(While, item, conditions))
rules.add(
    "item",
    "<item> [,] (when | only when) <conditions>",
    lambda item, conditions: (
        _after(While, item, conditions) if all(isinstance(step, Grant) for step in item) else None
    ),
    1,
)
rules.add(
    "item",
    "<item> [,] unless <conditions>",
    lambda item, conditions: (
        _after(Provided, item, (negated(conditions[0]),)) if len(conditions) == 1 else None
    ),
)


@rules.on(
    "item", "<cards> (can/may only <forbidden> | can/may <forbidden> only) (if | while | when) <conditions>"
)
def _only_if(cards: Selector, forbidden: Grant, conditions: Conditions, card: Profile) -> Steps | None:
    steps = of_all((cards,), ((forbidden,),), card)
    return _after(Provided, steps, (negated(conditions[0]),)) if steps and len(conditions) == 1 else None


rules.add("item", "<item> on <chance>", lambda item, chance: _after(Provided, item, (chance,)))
rules.add(
    "item",
    "<item> if (able | possible | you/they can | there is 1 | any | there is room | you have room)",
    lambda item: item if not isinstance(item[0], Grant) else None,
    1,
)


@rules.on("item", "<item> [,] unless <player> <predicates>")
def _unless_paid(item: Steps, player: Any, predicates: Predicates, card: Profile) -> Steps | None:
    lasts = all(not isinstance(step, Grant) or step.until for step in item)
    price = payable(_flat(predicates)) if lasts else None
    offer = price and of_player(player, (May((Pay(price),), SUBJECT),), card)
    return (
        (*offer, If((NOT_DONE,), item))
        if offer and len(offer) == 1 and _alike(item) and not isinstance(item[0], Pay)
        else None
    )


@rules.on(
    "item",
    "<clause> [,] [or] [+ | -] <several> [<figure> | damage | card~ | HEALTH"
    " | energy] [instead] (IF | WHILE) <conditions>",
)
def _or_another_number(
    clause: Steps, several: Amount, figure: str | None, conditions: Conditions, card: Profile
) -> Steps:
    instead: Steps = (Instead((Resized(several),)),)
    return joined(clause, (If(conditions, instead),), NEXT, card)


# Prices

rules.add("price", "<clause>", lambda clause: clause if priced(clause, ()) else None)
rules.add(
    "price",
    "<price> (, | [,] and | +) <clause>",
    lambda price, clause: (*price, *clause) if payable(clause) else None,
    -2,
)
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
    if "then" in words or isinstance(item[-1], Provided | While | Timed):
        return joined(item, run, NEXT, card)
    if (
        isinstance(first, Provided | While)
        and not isinstance(first.steps[0], Instead)
        and not isinstance(item[-1], Roll | Pick)
    ):
        if all(isinstance(step, Grant) for step in (*item, *first.steps)):
            before, after = _spread(item, first.steps)
            return (replace(first, steps=(*before, *after)), *run[1:])
        if "," not in words:
            raise Unclear(
                "This has two readings, as the condition may cover all of it or"
                " the last part. Put the condition first"
            )
    return joined(*_spread(item, run), NEXT, card)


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
    lambda run, words: _may(run) if words[0] != "can" else None,
)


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
rules.add("run", "<duration> [, | :] <run>", lambda duration, run, card: _for_so_long(duration, run, card), 1)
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


def _for_so_long(until: Any, steps: Steps, card: Profile) -> Steps | None:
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
