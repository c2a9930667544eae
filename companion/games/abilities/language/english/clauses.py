"""From predicates to a `clause`, which has a subject, and an `item`, which may have a condition too."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ...tree import (
    THIS,
    Amount,
    Bound,
    Change,
    Choose,
    Compare,
    Grant,
    If,
    Later,
    May,
    Negate,
    Pay,
    Pick,
    Selector,
    Status,
    Total,
)
from .conditions import ON_THE_FIELD
from .drafts import (
    ATTACK_OVER,
    CHOSEN,
    FOR_GOOD,
    ITSELF,
    NOT_DONE,
    PLURAL,
    PRONOUN,
    SUBJECT,
    SUBJECT_CARDS,
    Bracketed,
    Conditions,
    Instead,
    Moment,
    Provided,
    Resized,
    Steps,
    Timed,
    Unclear,
    While,
    narrowed,
    negated,
    refers,
    rewritten,
    sided,
    within,
)
from .joining import NEXT, joined, payable
from .lexicon import Profile
from .patterns import Rules
from .subjects import of_all, of_player
from .tails import defined, lasting, takes_duration

RULES = rules = Rules()


rules.phrases(
    ALSO="also | still | then | immediately | now | each | all | both",
    TOO="too | now | as well | also | immediately | right away",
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


def spread(first: Steps, second: Steps) -> tuple[Steps, Steps]:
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
    "[ALSO] (must [either] | has/have/get~/need~ to [either] | will | choose~ and) [ALSO] <predicate> [TOO]",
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
        first, second = spread(first, second)
    return Predicates((first, second, *predicates.each[1:]), phrase.singular)


@rules.on("predicates", "<phrase> [,] or <other:phrase>")
def _or(phrase: Predicates, other: Predicates, words: tuple[str, ...]) -> Predicates | None:
    if (phrase.singular != other.singular and "either" not in words) or SUBJECT_CARDS in within(
        (phrase.each, other.each)
    ):
        return None
    return Predicates(((Choose((phrase.each[0], other.each[0]), SUBJECT),),), phrase.singular)


def _flat(predicates: Predicates) -> Steps:
    return tuple(step for steps in predicates.each for step in steps)


@rules.on("clause", "<targets> <predicates>")
def _said_of_cards(
    targets: tuple[Selector, ...], predicates: Predicates, words: tuple[str, ...], card: Profile
) -> Steps | None:
    if "damage" in words and all(getattr(step, "trait", "").endswith("damage") for step in _flat(predicates)):
        targets = tuple(sided(cards, words[words.index("damage") :]) or cards for cards in targets)
    return of_all(targets, predicates.each, card)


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
    if words[0] in ("both", "each", "all"):
        return None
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


@rules.on("clause", "<player> [must] choose~ either to <phrase> or to <other:phrase>")
def _chooses_between(player: Any, phrase: Predicates, other: Predicates, card: Profile) -> Steps | None:
    return of_player(player, (Choose((phrase.each[0], other.each[0]), SUBJECT),), card)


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
    "[GAIN | lose~] [+ | -] <several> instead | make it/that <several> [instead]",
    lambda several: (Instead((Resized(several),)),),
    3,
)
rules.add("item", "<verb> <several> instead", lambda verb, several: (Instead((Resized(several, verb),)),), 3)
rules.phrases(
    AFTER_FIGHT="(after | at END) (the | this | that) FIGHT "
    " | (when | after | once) (the | this | that) FIGHT (ends | is over/settled)"
)
rules.add("item", "<clause> AFTER_FIGHT", lambda clause: (Later(ATTACK_OVER, clause, 1, "attack"),), 2)
rules.add(
    "item",
    "<clause> (afterward~ | after it resolves | after [the] damage is dealt)",
    lambda clause, card: (Later(ATTACK_OVER, clause, 1, "attack"),) if card.role == "attack" else None,
    4,
)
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
    if conditions == (ON_THE_FIELD,) and isinstance(steps[0], Timed):
        return steps
    if not _alike(steps):
        raise Unclear(
            "This has two readings, as the condition may cover all of it or"
            " the last part. Put the condition first"
        )
    inner = steps[0].steps if isinstance(steps[0], Instead | Timed | While) else steps
    target = getattr(inner[0], "target", None)
    if isinstance(target, Selector) and target.noun == "kaiju" and target.side:
        conditions = rewritten(conditions, lambda node: _of_kaiju(node, target))
    about_it = [part for part in within(conditions) if refers(part)]
    if not about_it or not isinstance(target, Selector) or refers(target):
        return (kind(conditions, steps),)
    if isinstance(inner[0], Negate):
        attack = rewritten(conditions, lambda node: _as_attacker(node) if refers(node) else node)
        return (kind(attack, steps),)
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


def _of_kaiju(node: Any, kaiju: Any) -> Any:
    if isinstance(node, Selector) and node.side == ITSELF:
        return replace(node, side=kaiju.side)
    if isinstance(node, Total | Status) and node.who == ITSELF:
        return replace(node, who={"own": "you", "enemy": "opponent"}.get(kaiju.side, kaiju.side))
    return (narrowed(kaiju, replace(node, pick="all")) or node) if refers(node) and node.limits else node


def _as_attacker(cards: Selector) -> Selector:
    return replace(cards, pick="all", states=(*cards.states, "attacking"))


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


rules.add("item", "<item> [only] on <chance>", lambda item, chance: _after(Provided, item, (chance,)))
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
