"""Puts steps after steps, inside whichever condition or choice the words leave them."""

from typing import Any

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import (
    ONE,
    Act,
    Bound,
    Change,
    ChooseNumber,
    Compare,
    Create,
    Grant,
    If,
    Later,
    Look,
    May,
    Move,
    Negate,
    Pay,
    Pick,
    Result,
    Roll,
    Selector,
    Shuffle,
    Total,
)
from .amounts import counted, times
from .drafts import (
    AMONG,
    CHOSEN,
    DEFINITE,
    DONE,
    NOT_DONE,
    PLURAL,
    THAT_MUCH,
    THEM,
    UNSAID,
    Afflict,
    Find,
    Instead,
    Otherwise,
    Provided,
    PutBack,
    Resized,
    Steps,
    Timed,
    Unclear,
    While,
    refers,
    within,
)
from .lexicon import Profile
from .tails import resized

# How the words join them
APART = "apart"  # “Either way, …”
NEXT = "next"  # a full stop
THEN = "then"  # “Then…”, or a semicolon

_CHANCE = (Result("roll"), Result("tails"), Result("~even"), Result("~odd"))  # type: ignore[arg-type]


def payable(steps: Steps) -> Steps | None:
    """As the parts of one price, if each gives something up."""
    parts = tuple(part for step in steps for part in (step.steps if isinstance(step, Pay) else (step,)))
    return parts if all(map(_gives_up, parts)) else None


def _gives_up(step: Any) -> bool:
    if isinstance(step, Change):
        return step.verb in ("lose", "take", "discard")
    if isinstance(step, Grant):
        return step.amount.number < 0
    return isinstance(step, Act | Move) or (isinstance(step, Find) and not step.keep)


def need_for(step: Any) -> Any:
    """What a player must have to pay this part of a price."""
    if isinstance(step, Change) and step.what in ("health", "damage") and not step.amount.for_each:
        return Compare(Total("you", "health"), Bound(step.amount.number))
    cards = getattr(step, "target", None)
    if (
        not isinstance(cards, Selector)
        or cards.pick not in ("chosen", "random")
        or cards.count.for_each
        or cards.up_to
    ):
        return None
    if cards.pile == "hand":
        return (
            None if cards.noun or cards.family else Compare(Total("you", "hand"), Bound(cards.count.number))
        )
    return Compare(counted(replace(cards, pick="all", count=ONE, chooser="you")), Bound(cards.count.number))


def priced(price: Steps, steps: Steps) -> Steps | None:
    choice = price[:1] if isinstance(price[0], ChooseNumber) else ()
    parts = payable(price[len(choice) :])
    return parts and (*choice, Pay(parts), *steps)


def by_chance(step: Any) -> bool:
    return isinstance(step, If) and any(part in _CHANCE for part in within(step.conditions))


def asks_if_done(step: Any) -> bool:
    return isinstance(step, If) and step.conditions[0] in (DONE, NOT_DONE)


def introduces(steps: Steps) -> bool:
    """Whether they leave something for “it” to mean."""
    return any(
        isinstance(part, Create | Negate | Look | Pick | Find)
        or (isinstance(part, Selector) and part.pick in ("chosen", "random", "top"))
        for part in within(steps)
    )


def looks_back(steps: Steps) -> bool:
    """Whether it speaks of a card before it brings in one of its own."""
    for step in steps:
        if any(
            refers(part) or getattr(part, "pile", "") in (AMONG, "looked") or isinstance(part, PutBack)
            for part in within(step)
        ):
            return True
        if introduces((step,)):
            break
    return False


def _needs(steps: Steps, block: Steps) -> bool:
    """Whether the steps make sense only once the block has been done."""
    parts = within(steps)
    return (
        (looks_back(steps) and introduces(block))
        or (any(part in _CHANCE for part in parts) and any(isinstance(part, Roll) for part in within(block)))
        or any(part in (THAT_MUCH.for_each, Result("moved"), Result("number")) for part in parts)
        or (isinstance(steps[0], Shuffle) and any(isinstance(part, Find) for part in within(block)))
        or isinstance(block[-1], Afflict)
    )


def _with(step: Any, steps: Steps) -> Any:
    if isinstance(step, If):
        return replace(step, otherwise=steps) if step.otherwise else replace(step, then=steps)
    return replace(step, steps=steps)


def _block(step: Any) -> Steps:
    if isinstance(step, If):
        return step.otherwise or step.then
    return step.steps if isinstance(step, May | While | Provided | Timed | Later) else ()


def joined(steps: Steps, more: Steps, link: str, card: Profile) -> Steps:
    first, rest = more[0], more[1:]
    if not steps:
        return more
    if isinstance(first, Otherwise):
        return (*_otherwise(steps, first.steps, card), *rest)
    if replacement := _replacement(first):
        return (*_instead(steps, *replacement, card), *rest)
    last = steps[-1]
    block = _block(last)
    if not block or link == APART:
        return (*steps, *more)
    if asks_if_done(first):
        if asks_if_done(last) and not last.otherwise and last.conditions[0] != first.conditions[0]:
            return (*steps[:-1], replace(last, otherwise=first.then), *rest)
        inside = not isinstance(last, May) or (len(block) > 1 and isinstance(block[-1], May | If))
    elif by_chance(first) and by_chance(last):
        inside = _needs_roll(block) or (looks_back(more) and introduces(block) and _implies(first, last))
    elif _needs(more, block):
        inside = True
    elif isinstance(last, May):
        inside = link == THEN and len(block) > 1 and isinstance(block[0], Pay)
    else:
        inside = (
            link == THEN
            and not isinstance(first, If)
            and not by_chance(last)
            and not getattr(last, "otherwise", ())
        )
        inside = inside and not isinstance(last, Provided) and getattr(last, "leading", True)
    if (
        inside
        and isinstance(last, If)
        and last.otherwise
        and introduces(last.then)
        and introduces(last.otherwise)
    ):
        inside = False
    return (*steps[:-1], _with(last, joined(block, more, link, card))) if inside else (*steps, *more)


def _needs_roll(block: Steps) -> bool:
    return any(isinstance(step, Roll) for step in block)


def _implies(narrow: If, wide: If) -> bool:
    one, other = narrow.conditions[0], wide.conditions[0]
    if not isinstance(one, Compare) or not isinstance(other, Compare):
        return False
    if one == Compare(Result("tails"), Bound(0, 0)):
        return other == Compare(Result("roll"), Bound(1))
    low, high = one.bound.least or 0, one.bound.most
    return one.measure == other.measure and other.bound.admits(low) and other.bound.admits(high or MOST)


def _otherwise(steps: Steps, others: Steps, card: Profile) -> Steps:
    last = steps[-1]
    if isinstance(last, May):
        if _block(last.steps[-1]):
            return (*steps[:-1], _with(last, _otherwise(last.steps, others, card)))
        return (*steps, If((NOT_DONE,), others))
    if isinstance(last, Provided | While):
        return (*steps[:-1], If(last.conditions, last.steps, others))
    if not isinstance(last, If):
        raise Unclear("There is no “if” for this to be the other side of")
    inner = _block(last)[-1]
    if last.otherwise or (
        isinstance(inner, If) and not inner.otherwise and not (asks_if_done(inner) and by_chance(last))
    ):
        return (*steps[:-1], _with(last, _otherwise(_block(last), others, card)))
    return (*steps[:-1], replace(last, otherwise=others))


def _replacement(step: Any) -> tuple[Any, Steps] | None:
    """The conditions and the steps of “if…, … instead”."""
    if (
        isinstance(step, If | Provided | While)
        and isinstance(_block(step)[0], Instead)
        and len(_block(step)) == 1
    ):
        return step.conditions, _block(step)[0].steps
    if isinstance(step, Instead) and isinstance(step.steps[0], Provided | While):
        return step.steps[0].conditions, step.steps[0].steps
    return None


def _kind(step: Any) -> tuple[Any, ...]:
    return type(step), *(getattr(step, name, "") for name in ("verb", "what", "trait", "to"))


def _instead(steps: Steps, conditions: Any, new: Steps, card: Profile) -> Steps:
    last = steps[-1]
    if isinstance(last, May) or (isinstance(last, If) and (asks_if_done(last) or len(last.then) > 1)):
        return (*steps[:-1], _with(last, _instead(_block(last), conditions, new, card)))
    old = _block(last)[-1] if isinstance(last, If | Provided | While) else last
    replaced = old if isinstance(new[0], Resized) else new[0]
    if not isinstance(old, Roll | Pick | Pay) and any(_kind(step) == _kind(replaced) for step in steps[:-1]):
        raise Unclear("The companion can't tell what this happens instead of. Put that just before it")
    if isinstance(new[0], Resized):
        amount = new[0].amount
        if new[0].verb not in ("", getattr(old, "verb", "")):
            raise Unclear("The companion can't tell what this happens instead of")
        step = resized(
            old, lambda was: None if was.for_each else times(amount, -1 if was.number < 0 else 1), card
        )
        if step is None:
            raise Unclear("The companion can't tell which number this takes the place of")
        new = (step,)
    elif isinstance(old, Roll | Pick | Pay):
        instead: Steps = (Instead(new),)
        return (*steps, If(conditions, instead))
    elif type(old) is not type(new[0]) or getattr(old, "what", "") != getattr(new[0], "what", ""):
        if any(not isinstance(step, Roll | Pick | Pay) for step in steps[:-1]):
            raise Unclear("The companion can't tell what this happens instead of")
    elif isinstance(old, Grant) and not new[0].until:
        new = (replace(new[0], until=old.until), *new[1:])
    elif isinstance(old, Change) and new[0].who == UNSAID:
        new = (replace(new[0], who=old.who), *new[1:])
    target = getattr(last, "target", None)
    described = isinstance(target, Selector) and target.pick == "all" and PLURAL in target.states
    if described and getattr(getattr(new[0], "target", None), "pick", "") == THEM:
        new = (replace(new[0], target=target), *new[1:])
    if isinstance(target, Selector) and target.pick in ("chosen", "random", DEFINITE):
        same = getattr(new[0], "target", None) == target
        if looks_back((If(conditions, new),)) and (same or refers(getattr(new[0], "target", None))):
            it = Selector(CHOSEN)
            new = (replace(new[0], target=it), *new[1:])
            return (*steps[:-1], Pick(target), If(conditions, new, (replace(last, target=it),)))
    return (*steps[:-1], If(conditions, new, (last,)))
