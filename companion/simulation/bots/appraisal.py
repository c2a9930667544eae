"""What a card's text is roughly worth, read from its ability tree, for what a trial can't reach."""

from collections.abc import Iterable
from typing import NamedTuple

from ...games import Catalog
from ...games.abilities import tree
from ...games.abilities.runtime.compiled import timings
from ...games.engine.seats import Seat
from ...games.engine.state import AnyState, Lasting

_BAD_TRAITS = ("cannot-", "must-", "stays-", "no-", "silenced", "cost", "learn-cost", "damage-taken")
_HARM = {
    "destroy": 1,
    "sacrifice": 1,
    "imprison": 1,
    "control": 1.5,
    "return": 0.6,
    "paralyze": 0.4,
    "rest": 0.2,
}
_HARM |= {"tag": 0.1, "untag": -0.1, "ready": -0.2, "cure": -0.2, "release": -0.2}
_LEAVING = ("leaves", "destroyed", "sacrificed", "expired", "returned")
_USUAL_MEASURE = 2
_USUAL_TIMES = 3


class Rates(NamedTuple):
    """In points of Life or Belly."""

    card: float  # in hand
    energy: float
    piece: float  # a card on the field
    trait: float  # one step of a figure, or a flag, for good
    turn: float


class Text(NamedTuple):
    on_entry: float
    each_turn: float  # while it is on the field
    on_leaving: float
    pay_bonus: int


class Appraisal(dict[str, Text]):
    """By card id."""

    def __init__(self, cards: Catalog, rates: Rates) -> None:
        self.cards, self.rates = cards, rates

    def __missing__(self, card: str) -> Text:
        entry = turn = leaving = bonus = 0.0
        for line in self.cards.abilities(card).lines:
            if not (ability := line.ability):
                continue
            subject = getattr(ability.trigger, "subject", None)
            it = _side(subject, 1) if subject else 1
            worth = self.steps(ability.steps, it) * (0.6 if ability.conditions else 1)
            if isinstance(ability.trigger, tree.Always):
                turn += worth / 4
            elif isinstance(ability.trigger, tree.Activate):
                turn += max(0, worth - ability.trigger.cost * self.rates.energy) / 2
            for moment in timings(ability.trigger):
                own = isinstance(moment, tree.When) and getattr(moment.subject, "pick", "") == "this"
                event = moment.event if isinstance(moment, tree.When) and own else ""
                if event == "played":
                    entry += worth
                elif event == "energized":
                    bonus += sum(map(_energy_gained, ability.steps))
                elif event in _LEAVING:
                    leaving += worth
                else:
                    turn += worth if isinstance(moment, tree.At) else worth / 2
        self[card] = Text(entry, turn, leaving, int(bonus))
        return self[card]

    def lasting(self, state: AnyState, seat: Seat) -> float:
        """All that has been set up for later, for this seat less for the other."""
        worth = 0.0
        for each in state.lasting:
            if each.source and each.kind != "reverse":
                worth += self._waiting(each, each.source.card, each.source.line, each.source.step) * (
                    1 if each.source.seat == seat else -1
                )
        return worth

    def _waiting(self, lasting: Lasting, card: str, line: int, number: int) -> float:
        step = self.cards.abilities(card).programs[line][number].step
        if isinstance(step, tree.Later):
            times = 1 if lasting.end else min(lasting.amount or _USUAL_TIMES, _USUAL_TIMES)
            return self.steps(step.steps) * times
        return self._step(step)

    def effect_on(self, step: tree.Step | None) -> float:
        """What the owner of a card that this step picks has from it, or 0. With no step it is a discard."""
        match step:
            case tree.May(steps) | tree.Pay(steps) if steps:
                return self.effect_on(steps[0])
            case tree.Grant(_, trait, amount, until):
                size = _usual(amount) / self.cards.mechanics.figures.get(trait, 1)
                gain = -1 if trait.startswith(_BAD_TRAITS) else 1
                return gain * max(-6, min(size, 6)) * self.rates.trait / (3 if until else 1)
            case tree.Act(verb):
                return -_HARM.get(verb, 0) * self.rates.piece
            case tree.Move(target, to):
                places = {"": self.rates.piece, "field": self.rates.piece, "hand": self.rates.card}
                source = "deck" if target.pick == "it" and to in ("hand", "field") else target.pile
                return places.get(to, 0) - places.get(source, 0)
            case tree.Change(verb="discard") | None:
                return -self.rates.card
        return 0

    def steps(self, steps: Iterable[tree.Step], it: float = 1) -> float:
        """To the ability's owner. `it` is whose card “it” is, as `_side` says."""
        worth = 0.0
        for step in steps:
            worth += self._step(step, it)
            if isinstance(target := getattr(step, "target", None), tree.Selector) and target.side:
                it = _side(target, it)
        return worth

    def _step(self, step: tree.Step, it: float = 1) -> float:
        rates = self.rates
        match step:
            case tree.Change(who, verb, what, amount):
                rate = {"card": rates.card, "energy": rates.energy}.get(what, 1)
                gain = {"gain": 1, "draw": 1, "set": 0}.get(verb, -1)
                return gain * rate * _usual(amount) * _side(who, it)
            case tree.Grant() | tree.Act() | tree.Move():
                return _toward(step.target, it, self.effect_on(step))
            case tree.Create():
                return rates.piece / 2 * _usual(step.count) * _side(step.who, it)
            case tree.Negate():
                return rates.turn / 2
            case tree.Prevent():
                return 0.7 * (_usual(step.amount) if step.amount else rates.turn / 2) * _side(step.who, it)
            case tree.Skip(who, stage):
                return -rates.turn * (1 if stage == "turn" else 0.4) * _side(who, it)
            case tree.Win(who):
                return 3 * rates.turn * _side(who, it)
            case tree.Pay(steps) | tree.Later(_, steps):
                return self.steps(steps, it)
            case tree.May(steps, who):
                return (min if who == "opponent" else max)(0, self.steps(steps, it))
            case tree.If(_, then, otherwise):
                return (self.steps(then, it) + self.steps(otherwise, it)) / 2
            case tree.Choose(options, who):
                return (min if who == "opponent" else max)(self.steps(each, it) for each in options)
        return 0


def _usual(amount: tree.Amount) -> float:
    return amount.number * (_USUAL_MEASURE / amount.per if amount.for_each else 1) + amount.extra


def _side(target: tree.Selector | tree.Who, it: float) -> float:
    """1 for the ability's own, −1 for the opponent's, and 0 for both or either."""
    if isinstance(target, str):
        return {"you": 1, "opponent": -1, "owner": it}.get(target, 0)
    if target.side:
        return 1 if target.side == "own" else -1
    return {"this": 1, "it": it, "opposed": -1}.get(target.pick, 1 if target.pile else 0)


def _toward(target: tree.Selector | tree.Who, it: float, gain: float) -> float:
    """`gain` is what one card's owner has from it. With a free choice, it is aimed where it helps."""
    if isinstance(target, str):
        return gain * _side(target, it)
    many = _USUAL_MEASURE if target.pick == "all" else _usual(target.count)
    side = _side(target, it)
    return many * (abs(gain) if not side and target.pick == "chosen" else gain * side)


def _energy_gained(step: tree.Step) -> float:
    if isinstance(step, tree.Change) and (step.who, step.what) == ("you", "energy"):
        return {"gain": 1, "lose": -1}.get(step.verb, 0) * _usual(step.amount)
    return 0
