"""Changes to what a card costs, and to the next or the first card of a turn."""

from typing import Any

from msgspec.structs import replace

from ...tree import THIS, Amount, Bound, Compare, Grant, Happened, Selector, When
from .amounts import times
from .clauses import spread
from .drafts import (
    EARLIER,
    PLURAL,
    SUBJECT_CARDS,
    UNSAID,
    Moment,
    Steps,
    Timed,
    While,
    marked,
    narrowed,
    side_of,
    unmarked,
)
from .lexicon import Profile
from .patterns import Rules
from .sentences import Sentence
from .subjects import of_all
from .tails import lasting
from .traits import MINE, grant
from .triggers import watched

RULES = rules = Rules()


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


@rules.on(
    "statement", "[<player> [must]] pay~ <discount> (to <purpose> | for) (a | each | every) <group>", cost=-3
)
def _for_every_card(player: Any, discount: Amount, purpose: str | None, group: Selector) -> Steps | None:
    cards = narrowed(group, marked(PLURAL, side=side_of(player or "you")))
    return (Grant(cards, purpose or "cost", discount),) if cards and not cards.pile else None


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
    "the cost of playing/summoning <group> [from your hand] is (reduced | {up: increased}) by <count>",
)
def _cost_of_playing(group: Selector, up: bool, count: Amount, words: tuple[str, ...]) -> Steps | None:
    cards = narrowed(group, MINE) if "your" in words else None
    return (Grant(cards, "cost", times(count, 1 if up else -1)),) if cards else None


rules.add("traits", "<predicate>", lambda predicate: predicate)
rules.add(
    "traits",
    "<predicate> [,] and <traits>",
    lambda predicate, traits: tuple(step for steps in spread(predicate, traits) for step in steps),
)


@rules.on(
    "statement",
    "(the | your) next <group> [[that] <player> <purpose>] [{now: this turn}] <predicate:traits>",
    "<whose> next <group> [{now: [during] this turn}] <predicate:traits>",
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


@rules.on("statement", "<whose> first <group> <moment> <predicate:traits>")
def _first_next_turn(
    whose: Any, group: Selector, moment: Moment, predicate: Steps, card: Profile
) -> Steps | None:
    steps = _next_card(whose, group, None, None, True, predicate, ("your",), card)
    if not (steps and moment.next_turn and moment.during and not moment.stage):
        return None
    start = Moment(whose if moment.whose == UNSAID else moment.whose, card.game.turn_start, which="next")
    return (Timed(start, steps),)


@rules.on(
    "statement",
    "you pay <discount> (for | to <purpose>) the next <group> [that] you <last:purpose> [{now: this turn}]",
)
def _pay_for_next(
    discount: Amount, purpose: str | None, group: Selector, last: str, now: bool
) -> Steps | None:
    cards = narrowed(group, MINE)
    return (Grant(cards, purpose or last, discount, "turn" if now else "", once=True),) if cards else None


@rules.on("statement", "<group> [that] <player> <purpose> (<moment> | <duration>) <predicate>")
def _those_played_then(
    group: Selector,
    player: Any,
    purpose: str,
    moment: Moment | None,
    duration: Any,
    predicate: Steps,
    card: Profile,
) -> Steps | None:
    steps = _those_played(group, player, purpose, predicate, card)
    return steps and ((Timed(moment, steps),) if moment else lasting(steps, duration, card))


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
    " | in a turn) <predicate:traits>",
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
    if not priced and any(step.trait in game.costs for step in predicate):
        return None
    if game.avatar and cards == marked(noun=game.fighter, side="own") and purpose != "learn-cost":
        steps = of_all((cards if priced else marked(noun=game.avatar, side="own"),), (predicate,), card)
        return steps and (While((Compare(EARLIER, so_far),), steps),)
    if game.avatar and cards.noun == game.fighter and purpose != "learn-cost":
        # An attack is counted as it begins, which is after it is paid for.
        nth = so_far if priced else Bound(ordinal, ordinal)
        steps = of_all((narrowed(cards, marked(PLURAL)) or cards,), (predicate,), card)
        return steps and (While((Compare(Happened(When(cards, "attacks")), nth),), steps),)
    if not priced or (game.avatar and purpose != "learn-cost" and cards.noun in (game.fighter, "")):
        return None
    steps = tuple(
        replace(step, target=cards, trait=purpose if purpose and step.trait == "cost" else step.trait)
        for step in predicate
    )
    return (While((Compare(Happened(When(cards, "played")), so_far),), steps),)


@rules.on(
    "said",
    "[<opening>] when you would <purpose> <cards> [from your hand] , (reduce (its | the) cost by <count>"
    " | it costs <count> less)",
)
def _as_it_is_played(
    opening: Sentence | None, purpose: str, cards: Selector, count: Amount, card: Profile
) -> Sentence | None:
    opening, group = opening or Sentence(), narrowed(watched(cards), marked(PLURAL))
    if group is None or group.pick != "all" or opening.trigger or opening.once not in ("", "turn"):
        return None
    cheaper = grant(purpose, times(count, -1))
    steps = (
        _nth_of_turn(1, unmarked(group, PLURAL), purpose, cheaper, ("your",), card)
        if opening.once
        else _those_played(group, "you", purpose, cheaper, card)
    )
    return replace(opening, once="", steps=steps) if steps else None


@rules.on("statement", "THIS_CARD in your hand <predicate>", "give THIS_CARD in your hand <predicate:bonus>")
def _in_hand(predicate: Steps, card: Profile) -> Steps | None:
    priced = all(getattr(step, "trait", "") in card.game.costs for step in predicate)
    return of_all((THIS,), (predicate,), card) if priced else None


rules.add(
    "predicate",
    "have/has a <figure> of <discount>",
    lambda figure, discount, card: grant(figure, discount) if figure in card.game.costs else None,
)

rules.add(
    "statement",
    "give <whose> next <group> [{now: this turn}] <gift>",
    lambda whose, group, now, gift, card: _next_card(whose, group, None, None, now, gift, ("your",), card),
)
