"""The few matches of a run that are kept, and stepping through one."""

from typing import NamedTuple

from ..games import play
from ..games.display.views import View
from ..games.engine.seats import SEATS
from ..games.engine.state import AnyState
from ..history.browse import Step
from .dealer import Deal, outcomes
from .notation import Notation
from .plan import Plan, Variant
from .records import Record, Round
from .results import Sample

MOST_CUT_OFF = 10  # that are kept; all are counted
_STATES_APART = 20


class Kept(NamedTuple):
    title: str
    number: int
    variant: Variant
    record: Record

    def sample(self, plan: Plan) -> Sample:
        decks = {seat: plan.deck_labels[place] for seat, place in plan.fixture(self.number).decks.items()}
        winner = self.record.tally.winner
        named = decks[winner] if winner in SEATS else winner
        return Sample(self.title, self.number + 1, (decks["p1"], decks["p2"]), named, self.record.tally.turns)

    def deal(self, plan: Plan) -> Deal:
        return plan.deal(self.number, self.variant, self.variant.catalog(plan.game))

    def notation(self, plan: Plan, notation: Notation) -> str:
        return notation.of(self.deal(plan), self.record.steps, f"{self.title}, match {self.number + 1}")


class Samples:
    """The first match, the shortest, the longest, the first that a change turned, and those cut off."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._ended: dict[str, Kept] = {}
        self._cut_off: list[Kept] = []

    @property
    def kept(self) -> list[Kept]:
        return [*self._cut_off, *self._ended.values()]

    def add(self, played: Round) -> None:
        plan, first = self._plan, played.records[0]
        for variant, record in zip(plan.variants, played.records, strict=True):
            if not record.tally.winner and len(self._cut_off) < MOST_CUT_OFF:
                step = f"{plan.swept} {variant.label}"
                run = "" if variant is plan.base else ", after" if variant is plan.versus else f", at {step}"
                self._cut_off.append(Kept(f"Cut off{run}", played.number, variant, record))
        if not first.tally.winner:
            return
        for title, sign in (("The first", 0), ("The shortest", -1), ("The longest", 1)):
            known = self._ended.get(title)
            if not known or sign * (first.tally.turns - known.record.tally.turns) > 0:
                self._ended[title] = Kept(title, played.number, plan.base, first)
        if plan.versus and (second := played.records[1]).tally.winner not in (None, first.tally.winner):
            for when, variant, record in (("before", plan.base, first), ("after", plan.versus, second)):
                title = f"A match that the change turned, {when}"
                self._ended.setdefault(title, Kept(title, played.number, variant, record))


class Replay:
    """A kept match, played again from its moves. Only some states are held, as a match may be very long."""

    def __init__(self, plan: Plan, kept: Kept) -> None:
        self._deal, self._moves = kept.deal(plan), kept.record.steps
        self._states: list[AnyState] = []
        self.steps: list[Step] = []
        for number, (state, events, _) in enumerate(outcomes(self._deal, self._moves)):
            if not number % _STATES_APART:
                self._states.append(state)
            if events:
                health, log = (
                    [state[seat].health for seat in SEATS],
                    [(each.kind, each.text) for each in events],
                )
                self.steps.append(Step(number, state.turn, health, log))

    def view(self, number: int) -> View | None:
        if number > len(self._moves):
            return None
        game, cards, state = self._deal.game, self._deal.cards, self._states[number // _STATES_APART]
        for command, luck in self._moves[number - number % _STATES_APART : number]:
            state = play.apply(game, state, cards, command, luck).state
        return game.view(state, cards)
