"""Trees with blanks, as the grammar makes them. A blank is a word that starts with “~”."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...tree import Amount, Bound, Compare, Condition, Happened, Node, Not, Result, Selector, Total, When

T = TypeVar("T")
Steps = tuple[Any, ...]
Conditions = tuple[Condition, ...]


class Unclear(Exception):
    """The words fit the grammar, but the companion can't be sure to do what they say."""


class Unfinished(Unclear):
    """Unclear unless a later sentence supplies what is missing."""


# Players, and the sides of their cards
SUBJECT: Any = "~subject"  # whoever the clause turns out to be about
THEY: Any = "~they"
ITSELF: Any = "~itself"  # “it”, where a player is a card
ATTACKER: Any = "~attacker"
OWNER: Any = "~owner"
EITHER: Any = "~either"  # the player's choice
FACING: Any = "~facing"  # the side that the subject is not on
UNSAID: Any = "~unsaid"

# Picks. THAT may be followed by a space and a noun.
PRONOUN: Any = "~it"
THEM: Any = "~them"
THAT: Any = "~that"
CHOSEN: Any = "~chosen"
TRIGGERING: Any = "~triggering"
DEFINITE: Any = "~the"  # “the enemy Soldier”
SAME: Any = "~same"  # the cards that the clause began with
AMONG: Any = "~among"  # a pile: the cards just spoken of
EITHER_PILE = "~either"  # followed by the two piles, with spaces
ONE_PILE = "The companion looks in one pile at a time. Offer the two with “Choose one:”"
SUBJECT_CARDS = Selector(SUBJECT)
ANY = Selector("all")

# How a noun phrase was worded, kept among its states
PLURAL = "~plural"
CARD = "~card"
FIELD = "~field"
HELD = "~held"  # “you have”
SAID = "~said"  # who chooses
OURS = "~ours"  # it is going to “your” hand or pile
BOTH = "~both"
OF_DECK = "~of-deck"  # it is put “back”, so it must have come from there
BARE = "~bare"  # singular, with no “a” or “the”
IMPLIED = "~implied"  # no word stands for it, as in “while resting”
COMPARED = "~compared"  # it ends with another noun phrase, which what follows would rather belong to

FOR_GOOD: Any = "~for-good"


def blank(name: Any) -> Amount:
    return Amount(1, Result(name))


X, Y = blank("~x"), blank("~y")
THAT_MUCH = blank("~that")
ANY_NUMBER = blank("~any")
TO_COME = blank("~equal")  # “damage equal to…”
AS_BEFORE: Any = blank("~as-before").for_each  # what the condition before counted
ATTACK_OVER = When("each", "settled")
EARLIER = Happened(When("you", "~earlier"))  # your attacks this turn, before the one in question
DONE = Compare(Result("done"), Bound(1))
NOT_DONE = Compare(Result("done"), Bound(0, 0))


class Moment(Node, frozen=True):
    """“At the end of your next turn”, or “during the Draw Stage”."""

    whose: Any = UNSAID
    stage: str = ""
    during: bool = False
    which: str = ""  # this, next or every
    next_turn: bool = False
    times: int = 0


class Timed(Node, frozen=True):
    moment: Moment
    steps: Steps
    leading: bool = False  # the moment was said first, so that a “then” waits for it too


class While(Node, frozen=True):
    conditions: Conditions
    steps: Steps


class Provided(Node, frozen=True):
    """Steps with their condition after them."""

    conditions: Conditions
    steps: Steps


class Otherwise(Node, frozen=True):
    steps: Steps


class Instead(Node, frozen=True):
    steps: Steps


class Resized(Node, frozen=True):
    """The step before, with another number: “…, or 3 if…”."""

    amount: Amount
    verb: str = ""  # that it must have


class Bracketed(Node, frozen=True):
    """Steps that nothing after them joins."""

    steps: Steps


class Find(Node, frozen=True):
    """A search or a reveal: a Pick that needs no step after it."""

    target: Selector
    keep: bool


class PutBack(Node, frozen=True):
    """The cards that were looked at, in any order."""


class Afflict(Node, frozen=True):
    """A status, until its definition comes."""

    who: Any
    status: str
    times: int = 0


class Restated(Node, frozen=True):
    """What the rules say anyway."""


def is_blank(word: object) -> bool:
    return isinstance(word, str) and word.startswith("~")


def side_of(who: Any) -> Any:
    if who in ("owner", "active"):
        raise Unclear("The companion can't tell whose cards these are. Say “your” or “your opponent's”")
    return {"you": "own", "opponent": "enemy", "each": ""}.get(who, who)


def marked(*states: str, **fields: Any) -> Selector:
    return Selector("all", states=tuple(sorted(states)), **fields)


def unmarked(selector: Selector, *states: str) -> Selector:
    return replace(selector, states=tuple(state for state in selector.states if state not in states))


_TOWARD = re.compile(
    r"\b(attack|hit|damage|to|on)(s|d|ed)? ((?P<you>you|your kaiju)|(your|the) (opponent|enemy))\b(?!"
    r" 's| soldier)"
    r"|\b(to|in|into|enters|leaves) your (hand|pay|grave|graveyard|discard|trash|dump|field|territory)\b"
)
_SINGLE = (
    "noun",
    "side",
    "family",
    "species",
    "name",
    "called",
    "column",
    "highest",
    "lowest",
    "any_of",
    "pile",
)


def narrowed(selector: Selector | None, by: Selector | None) -> Selector | None:
    """The cards that fit both, picked as the first are. None if the two disagree."""
    if selector is None or by is None:
        return selector
    changes: dict[str, Any] = {}
    for name in _SINGLE:
        if new := getattr(by, name):
            if getattr(selector, name) not in ("", (), new):
                return None
            changes[name] = new
    if by.limits:
        limits = {limit.figure: limit for limit in (*selector.limits, *by.limits)}
        if len(limits) < len(selector.limits) + len(by.limits):
            return None
        changes["limits"] = tuple(limits[figure] for figure in sorted(limits))
    if by.states:
        changes["states"] = tuple(sorted({*selector.states, *by.states}))
    return replace(
        selector, other=selector.other or by.other, none_of=selector.none_of + by.none_of, **changes
    )


def sided(cards: Selector | None, words: tuple[str, ...]) -> Selector | None:
    """“A Soldier attacks you” is about an enemy one, and “goes to your hand” about a friendly one."""
    if cards is None or cards.pick != "all" or cards.side or not (toward := _TOWARD.search(" ".join(words))):
        return cards
    return replace(cards, side="enemy" if toward["you"] else "own")


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Not):
        return condition.condition
    if isinstance(condition, Compare) and condition.bound in (Bound(1), Bound(0, 0)):
        return Compare(condition.measure, Bound(0, 0) if condition.bound.least else Bound(1))
    if (
        isinstance(condition, Compare)
        and (bound := _outside(condition.bound))
        and _is_count(condition.measure)
    ):
        return Compare(condition.measure, bound)
    return Not(condition)


def _is_count(measure: object) -> bool:
    return isinstance(measure, Total | Happened) or getattr(measure, "pick", "") == "all"


def _outside(bound: Bound) -> Bound | None:
    """Every other number, if those are one range."""
    if bound.most is None and bound.least is not None and (bound.plus or bound.least > 0):
        return Bound(None if bound.plus else 0, bound.least - 1, bound.plus)
    if bound.most is not None and bound.least == (None if bound.plus else 0):
        return Bound(bound.most + 1, None, bound.plus)
    return None


def rewritten(tree: T, change: Callable[[Any], Any]) -> T:
    """With `change` applied to every node, innermost first."""
    if isinstance(tree, tuple):
        return tuple(rewritten(part, change) for part in tree)  # type: ignore[return-value]
    if not isinstance(tree, Struct):
        return tree
    parts = {name: rewritten(part, change) for name, part in inner(tree)}
    return change(replace(tree, **parts) if parts else tree)  # type: ignore[no-any-return]


def inner(node: Any) -> Iterator[tuple[str, Any]]:
    for name in node.__struct_fields__:
        part = getattr(node, name)
        if part and isinstance(part, Struct | tuple) and name not in ("states", "figures", "traits"):
            yield name, part


def within(tree: Any) -> list[Any]:
    """Every node of a draft."""
    found, waiting = [], [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting += part
        elif isinstance(part, Struct):
            found.append(part)
            waiting += [each for _, each in inner(part)]
    return found


def refers(selector: object) -> bool:
    """Whether it is “it”, “them” or “that card”."""
    return isinstance(selector, Selector) and selector.pick.startswith((PRONOUN, THEM, THAT, CHOSEN))


def awaits_definition(steps: Steps) -> bool:
    """Whether they end with a status that has yet to be explained."""
    last = steps[-1]
    inside = getattr(last, "otherwise", ()) or getattr(last, "then", ()) or getattr(last, "steps", ())
    return awaits_definition(inside) if inside else isinstance(last, Afflict)
