"""Writes an ability that the shorthand read back in the shorthand."""

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import (
    Ability,
    Act,
    Activate,
    Always,
    Amount,
    At,
    Bound,
    Change,
    Compare,
    Condition,
    Grant,
    Measure,
    Selector,
    Step,
    Sum,
    Total,
    Trigger,
    When,
    Who,
)
from ...vocabulary import Vocabulary, phrase_for
from .grammar import PLAYER_EVENTS


class Shorthand:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def ability(self, ability: Ability) -> str:
        conditions = " and ".join(map(self.condition, ability.conditions))
        steps = "; ".join(map(self.step, ability.steps))
        return f"{self.trigger(ability.trigger)}: {f'if {conditions}, ' if conditions else ''}{steps}"

    def trigger(self, trigger: Trigger) -> str:
        if isinstance(trigger, Always):
            return "Always"
        if isinstance(trigger, Activate):
            return f"Activate for {trigger.cost} energy" if trigger.cost else "Activate"
        if isinstance(trigger, At):
            whose = {"you": "your", "opponent": "the opponent's", "each": "each"}[trigger.whose]
            return f"At {whose} {trigger.stage} stage"
        assert isinstance(trigger, When)
        if isinstance(trigger.subject, str):
            return f"When {_does(trigger.subject, phrase_for(trigger.event, PLAYER_EVENTS))}"
        event = phrase_for(trigger.event, self.vocabulary.events)
        return f"When {self.selector(trigger.subject, 'any')} {event}"

    def condition(self, condition: Condition) -> str:
        assert isinstance(condition, Compare)
        assert isinstance(condition.measure, Total | Selector)
        measure, bound = condition.measure, _bound(condition.bound)
        if isinstance(measure, Total):
            return f"{_does(measure.who, 'have')} {bound} {self._total(measure)}"
        if measure.pick == "all":
            return f"there are {bound} {self._group(measure)}"
        if figures := _figures(measure):
            return f"{measure.pick} has {figures[0]}"
        negation = ["not"] if condition.bound.most == 0 else []
        column = ["in this column"] if measure.column else []
        return " ".join([measure.pick, "is", *negation, *measure.states, *column])

    def step(self, step: Step) -> str:
        assert isinstance(step, Change | Act | Grant)
        number, each = step.amount.number, self._for_each(step.amount)
        if isinstance(step, Change):
            if (step.who, step.verb) == ("opponent", "take"):
                return f"deal {number} damage{each}"
            what = self.vocabulary.health if step.what == "health" else step.what
            verb = step.verb if step.who == "you" else _does(step.who, step.verb)
            return f"{verb} {number} {what}{'s' if what == 'card' and number != 1 else ''}{each}"
        assert isinstance(step.target, Selector)
        target = self.selector(step.target, "each")
        if isinstance(step, Act):
            if step.verb in ("tag", "untag"):
                tags = f"{number} tag{'' if number == 1 else 's'}"
                return (
                    f"put {tags} on {target}" if step.verb == "tag" else f"remove {tags} from {target}"
                ) + each
            return f"{step.verb} {target}{' to hand' if step.verb == 'return' else ''}"
        return f"{target} {self.predicate(step)}{each}{' this turn' if step.until else ''}"

    def predicate(self, grant: Grant) -> str:
        number = grant.amount.number
        if grant.trait in self.vocabulary.flags.values():
            return phrase_for(grant.trait, self.vocabulary.flags)
        if grant.trait == "counts":
            return f"counts as {number} soldiers"
        return f"{'deals' if grant.trait == 'damage' else 'gets'} {number:+} {grant.trait}"

    def selector(self, selector: Selector, lead: str) -> str:
        if selector.pick in ("this", "it"):
            return selector.pick
        return f"{lead if selector.pick == 'all' else 'chosen'} {self._group(replace(selector, pick='all'))}"

    def _group(self, selector: Selector) -> str:
        words = [
            "other" if selector.other else "",
            *sorted(selector.states),
            selector.side,
            selector.family,
            selector.species.title(),
            selector.noun,
            "in this column" if selector.column else "",
            *(f"with {figure}" for figure in _figures(selector)),
        ]
        return " ".join(word for word in words if word)

    def _total(self, total: Total) -> str:
        names = {"health": self.vocabulary.health, "hand": "cards in hand", "deck": "cards in deck"}
        return names.get(total.what, total.what)

    def _for_each(self, amount: Amount) -> str:
        return f" for each {self.measure(amount.for_each)}" if amount.for_each else ""

    def measure(self, measure: Measure) -> str:
        assert isinstance(measure, Total | Sum | Selector)
        if isinstance(measure, Total):
            return f"{self._total(measure)} {_does(measure.who, 'have')}"
        return (
            f"tag on {self.selector(measure.on, 'all')}" if isinstance(measure, Sum) else self._group(measure)
        )


def _does(who: Who, action: str) -> str:
    if who == "you":
        return f"you {action}"
    verb, space, rest = action.partition(" ")
    return f"the opponent {'has' if verb == 'have' else verb + 's'}{space}{rest}"


def _figures(selector: Selector) -> list[str]:
    return [f"{_bound(limit.bound)} {limit.figure}" for limit in selector.limits]


def _bound(bound: Bound) -> str:
    if bound.most is None:
        return f"{bound.least} or more" if (bound.least or 0) <= MOST else f"more than {MOST}"
    if bound.most < 0:
        return "less than 0"
    return f"exactly {bound.most}" if bound.least == bound.most else f"{bound.most} or less"
