"""What may follow a predicate: for how long, for each what, and up to how much."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    Act,
    Amount,
    Bound,
    Change,
    Create,
    Grant,
    Look,
    Move,
    Pay,
    Pick,
    Prevent,
    Roll,
    Selector,
    counter_of,
)
from .amounts import Scale, related, times
from .drafts import (
    CARD,
    PLURAL,
    TO_COME,
    UNSAID,
    Find,
    Steps,
    Unclear,
    X,
    Y,
    marked,
    refers,
    rewritten,
    unmarked,
    within,
)
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()


def resized(step: Any, resize: Callable[[Amount], Amount | None], card: Profile) -> Any:
    """The step with another amount, or None if it has none or `resize` refuses."""
    if isinstance(step, Pay):
        steps = tuple(resized(each, resize, card) for each in step.steps)
        return Pay(steps) if all(steps) else None
    numeric = isinstance(step, Grant) and card.game.is_numeric(step.trait)
    if (
        numeric
        or isinstance(step, Change | Prevent)
        or (isinstance(step, Act) and card.game.is_numeric(step.verb))
    ):
        amount = step.amount and resize(step.amount)
        return amount and replace(step, amount=amount)
    if isinstance(step, Create | Roll | Look):
        count = resize(step.count)
        return count and replace(step, count=count)
    if isinstance(step, Act | Move | Pick | Find) and step.target.pick in ("chosen", "random", "top"):
        count = resize(step.target.count)
        return count and replace(step, target=replace(step.target, count=count))
    return None


def _each(steps: Steps, resize: Callable[[Amount], Amount | None], card: Profile) -> Steps | None:
    changed = tuple(resized(step, resize, card) for step in steps)
    return changed if all(changed) else None


def scaled(steps: Steps, scale: Scale, card: Profile) -> Steps | None:
    return _each(steps, lambda amount: None if amount.for_each else Amount(amount.number, *scale), card)


def _equal(steps: Steps, value: Amount, card: Profile) -> Steps | None:
    return _each(
        steps,
        lambda amount: times(value, amount.number) if amount.for_each == TO_COME.for_each else None,
        card,
    )


def capped(steps: Steps, most: int, card: Profile) -> Steps | None:
    return _each(
        steps,
        lambda amount: replace(amount, most=most) if amount.for_each and amount.most is None else None,
        card,
    )


def _counted_up_to(steps: Steps, most: int, card: Profile) -> Steps | None:
    return _each(
        steps,
        lambda amount: (
            replace(amount, most=most * abs(amount.number))
            if amount.for_each and amount.most is None
            else None
        ),
        card,
    )


def _rounded(steps: Steps, up: bool, card: Profile) -> Steps | None:
    return _each(
        steps,
        lambda amount: replace(amount, round_up=up) if amount.per > 1 and not amount.round_up else None,
        card,
    )


def takes_duration(step: Any) -> bool:
    lasts = isinstance(step, Grant | Prevent) or (
        isinstance(step, Act) and step.verb in ("control", "imprison")
    )
    return lasts and not counter_of(getattr(step, "trait", "")) and step.until in ("", UNSAID)


def lasting(steps: Steps, until: Any, card: Profile) -> Steps | None:
    return tuple(replace(step, until=until) for step in steps) if all(map(takes_duration, steps)) else None


def floored(steps: Steps, least: int, card: Profile) -> Steps | None:
    if least and not all(getattr(step, "trait", "") in ("cost", "learn-cost") for step in steps):
        raise Unclear(f"The companion stops numbers at 0, and can stop only a cost at {least}")
    return tuple(replace(step, least=least) for step in steps) if least else steps


def defined(steps: Steps, letter: Amount, value: Amount) -> Steps | None:
    """“…, where X is…”."""

    def filled(node: Any) -> Any:
        if isinstance(node, Bound) and node.plus == letter.for_each:
            return related((node.least, node.most), value)
        if not isinstance(node, Amount) or node.for_each != letter.for_each:
            return node
        if replace(node, number=1, for_each=None, most=None) != ONE:
            raise Unclear("This sum has too many steps. Say it without X")
        product = times(value, node.number)
        return replace(product, most=node.most or product.most)

    return rewritten(steps, filled) if letter.for_each in within(steps) else None


class Tail(NamedTuple):
    apply: Callable[[Steps, Any, Profile], Steps | None]
    value: Any


rules.phrases(
    AT_MOST="[up] to a max/maximum [bonus] of | max/maximum [of] | up to | at most | no more than | capped at"
)


def unchanged(steps: Steps, value: None, card: Profile) -> Steps:
    return steps


def _excepting(steps: Steps, others: Selector, card: Profile) -> Steps | None:
    cards = getattr(steps[0], "target", None)
    if len(steps) > 1 or not isinstance(cards, Selector) or cards.pick not in ("chosen", "all", "random"):
        return None
    return (replace(steps[0], target=replace(cards, none_of=(*cards.none_of, others))),)


def _not_discarded(steps: Steps, value: None, card: Profile) -> Steps | None:
    move = steps[0]
    return steps if isinstance(move, Move) and (move.target == THIS or refers(move.target)) else None


rules.add("tail", "[,] ((even | including) (yours | your own) | yours too)", lambda: Tail(unchanged, None))
rules.add(
    "tail",
    ", except [for] <nominal>",
    lambda nominal: Tail(_excepting, unmarked(nominal, PLURAL, CARD)) if PLURAL in nominal.states else None,
)
rules.add("tail", ", except <name>", lambda name: Tail(_excepting, marked(name=name)))
rules.add(
    "tail",
    "than [the] normal/usual | than (you | it | they) normally/usually would",
    lambda before: Tail(unchanged, None) if {"more", "less", "fewer"} & set(before[-4:]) else None,
)
rules.add(
    "tail",
    "instead of (dumping/discarding it | [it] being dumped/discarded | (going | (putting"
    " | sending) it) to/in/into the/your/their DISCARDS | [in/into] the/your DISCARDS)",
    lambda card, before: (
        Tail(_not_discarded, None)
        if card.role in ("attack", "reaction", "spell") or "cancelled" in before
        else None
    ),
)
rules.add("tail", "[,] <duration>", lambda duration: Tail(lasting, duration))
rules.add("tail", "<scale>", lambda scale: Tail(scaled, scale))
rules.add("tail", "equal to <value>", lambda value: Tail(_equal, value))
rules.add(
    "tail",
    "[,] AT_MOST [+ | -] <number> [MORE] [<figure> | damage | cards | energy | HEALTH | less]",
    lambda number, figure: Tail(capped, number),
)
rules.add("tail", "[,] AT_MOST <number> times", lambda number: Tail(_counted_up_to, number))
rules.add("tail", "{up: ROUND_UP} | ROUND_DOWN", lambda up: Tail(_rounded, bool(up)), 1)
rules.add(
    "tail",
    "[,] ([down] to a min/minimum [cost] of | min/minimum [cost] [of]"
    " | [but] not/never (below | less than)"
    " | [but] (it | they) CANNOT (go | be | cost) (under | below | less than)) <number> [energy]",
    lambda number: Tail(floored, number),
)
rules.add(
    "predicate", "<predicate> <tail>", lambda predicate, tail, card: tail.apply(predicate, tail.value, card)
)
rules.add(
    "statement", "<statement> <tail>", lambda statement, tail, card: tail.apply(statement, tail.value, card)
)
rules.table("letter", {"x": X, "y": Y})
rules.add(
    "term",
    "<term> [,] AT_MOST <number>",
    lambda term, number: replace(term, most=number) if term.for_each and term.most is None else None,
    1,
)
