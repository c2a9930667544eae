"""Whether a price can be paid."""

from ...engine.state import PieceT
from ..tree import Ability, Act, Change, Grant, May, Pay, Selector, Step
from .pile_targets import unknown_in
from .scope import Scope
from .targets import Aimed, has_enough, legal_targets, may_be_unscanned


def can_sacrifice(scope: Scope[PieceT], ability: Ability) -> bool:
    """A sacrifice is the price of its whole ability, and each one needs a card of its own."""
    return _has_a_card_for_each(scope, _sacrifices(ability.steps))


def _sacrifices(steps: tuple[Step, ...]) -> list[Act]:
    return [step for step in steps if isinstance(step, Act) and step.verb == "sacrifice"]


def _has_a_card_for_each(scope: Scope[PieceT], prices: list[Act]) -> bool:
    if any(step.target.chooser != "you" for step in prices):
        return True  # each player's sacrifice is nobody's price
    known = [
        step
        for step in prices
        if step.target.pick != "it"
        and step.target.chooser == "you"
        and not step.target.up_to
        and not may_be_unscanned(scope, step.target)
    ]
    offers = [{piece.uid for piece in legal_targets(scope, step)} for step in known]
    return all(offers) and len(set().union(*offers)) >= sum(scope.amount(step.target.count) for step in known)


def opening_price(steps: tuple[Step, ...]) -> Pay | None:
    first = steps[0] if steps else None
    return opening_price(first.steps) if isinstance(first, May) else first if isinstance(first, Pay) else None


def can_pay(scope: Scope[PieceT], price: Pay, energy_spent: int = 0) -> bool:
    single = [step for step in _sacrifices(price.steps) if step.target.pick != "all"]
    if len(single) > 1 and not _has_a_card_for_each(scope, single):
        return False
    return all(can_do(scope, step, energy_spent, price=True) for step in price.steps)


def can_do(scope: Scope[PieceT], step: Step, energy_spent: int = 0, *, price: bool = False) -> bool:
    """To all its cards if it is a price, or else to some. What only the table sees is taken on trust."""
    if isinstance(step, Pay):
        return can_pay(scope, step)
    if isinstance(step, Change) and step.verb in ("lose", "discard"):
        needed = scope.amount(step.amount)
        if step.what == "energy":
            return all(
                scope.board.can_spend(seat, needed, step.family, energy_spent)
                for seat in scope.seats(step.who)
            )
        what = "hand" if step.what == "card" else step.what
        return all(scope.board.total(seat, what) >= needed for seat in scope.seats(step.who))
    if not isinstance(step, Aimed) or not isinstance(target := step.target, Selector):
        return True
    if may_be_unscanned(scope, target) or (target.pick == "all" and (price or target.pile)):
        return True
    found = legal_targets(scope, step, price=price)
    if isinstance(step, Grant):
        found = [piece for piece in found if has_enough(scope, step, piece, price=price)]
    needed = scope.amount(target.count) if price and not target.up_to else 1
    return len(found) + len(unknown_in(scope, target) if target.pile else []) >= needed
