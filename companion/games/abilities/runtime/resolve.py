"""Plays triggered abilities one step at a time, each step explaining itself."""

from ...engine.cards import Card
from ...engine.numbers import clamp, counted, signed
from ...engine.referee import Referee
from ...engine.state import NOBODY, Pending, PieceT
from ..language.printer import Printer
from ..tree import Ability, Act, Amount, Change, Grant
from .scope import Scope
from .standing import increase
from .targets import choose, legal_targets, may_be_unscanned
from .triggers import hurt

LONGEST_CHAIN = 100


def resolve_step(referee: Referee[PieceT]) -> None:
    """Do the next step of the ability at the head of the queue."""
    state = referee.state
    pending = state.effects[0]
    card = referee.cards[pending.card]
    line = referee.cards.lines(card)[pending.line]
    this = next(piece for piece in [*state.pieces, *state.departed] if piece.uid == pending.this)
    scope = Scope(referee, this, pending.it)
    if state.chain >= LONGEST_CHAIN:
        text = f"{card.name}: these triggers go round in a loop, so they stop after {LONGEST_CHAIN}."
        referee.say("loop", text, "LOOP of triggers cut off", pending.seat, card.id)
        state.effects.clear()
        return
    starting = pending.step == 0 and not pending.allowed
    if line.ability is None or (starting and not scope.holds(line.ability)):
        del state.effects[0]
        return
    if starting and not can_pay(scope, line.ability):
        _explain(referee, card, pending, "nobody to sacrifice, so nothing happens")
        del state.effects[0]
        return

    step = line.ability.steps[pending.step]
    if isinstance(step, Change):
        _change(scope, step, card, pending)
    else:
        _aim(scope, step, card, pending)
    pending.step += 1
    if pending.step == len(line.ability.steps):
        del state.effects[0]
        state.chain += 1


def can_pay(scope: Scope[PieceT], ability: Ability) -> bool:
    """A sacrifice is a price: each one needs a Soldier of its own."""
    prices = [step for step in ability.steps if isinstance(step, Act) and step.verb == "sacrifice"]
    known = [step for step in prices if step.target.pick != "it" and not may_be_unscanned(scope, step)]
    offers = [{piece.uid for piece in legal_targets(scope, step)} for step in known]
    return all(offers) and len(set().union(*offers)) >= len(offers)


def _change(scope: Scope[PieceT], step: Change, card: Card, pending: Pending) -> None:
    referee, seat, amount = scope.referee, scope.seat(step.who), scope.amount(step.amount)
    player = referee.state[seat]
    if step.what == "card":
        moved = referee.draw(seat, amount) if step.verb == "draw" else referee.discard(seat, amount)
        _explain(referee, card, pending, f"{player.name} {step.verb}s {counted(moved, 'card')}")
    elif step.what == "energy":
        before = player.energy
        referee.set_energy(seat, before + (amount if step.verb == "gain" else -amount))
        change = signed(player.energy - before)
        _explain(referee, card, pending, f"{player.name} {change} Energy, now {player.energy}")
    elif step.what == "damage":
        _explain(referee, card, pending, f"{player.name} takes {amount}, now {clamp(player.health - amount)}")
        hurt(referee, seat, amount)
    else:
        health = referee.heal(seat, amount) if step.verb == "gain" else clamp(player.health - amount)
        change = signed(health - player.health)
        _explain(referee, card, pending, f"{player.name} {change} {referee.health_name}, now {health}")
        referee.set_health(seat, health)


def _aim(scope: Scope[PieceT], step: Act | Grant, card: Card, pending: Pending) -> None:
    referee, printer = scope.referee, Printer(scope.referee.cards.vocabulary)
    if step.target.pick == "chosen":
        chosen = choose(scope, step, card.name, _choices_left(referee, pending))
        pending.it = chosen.uid if chosen else NOBODY
        targets = [chosen] if chosen and chosen.uid else []
        by_hand = bool(chosen and not targets)
    else:
        targets, by_hand = legal_targets(scope, step), may_be_unscanned(scope, step)
    amount = scope.amount(step.amount)
    for piece in targets:
        if isinstance(step, Grant):
            piece.boost(step.trait, increase(piece, step.trait, amount), this_turn=step.this_turn)
            predicate = printer.predicate(Grant(step.target, step.trait, Amount(amount)))
            _explain(
                referee, card, pending, f"{referee.name(piece)} {predicate}{' this turn' * step.this_turn}"
            )
        else:
            with referee.because(card):
                referee.act(step.verb, piece, pending.seat, amount)
    if by_hand:
        _explain(referee, card, pending, f"by hand for unscanned cards, {printer.step(step)}")
    elif not targets:
        _explain(referee, card, pending, f"no target for “{printer.step(step)}”")


def _choices_left(referee: Referee[PieceT], current: Pending) -> int:
    waiting = [pending for pending in referee.state.effects if pending.this == current.this]
    lines = [(referee.cards.lines(referee.cards[each.card])[each.line], each.step) for each in waiting]
    steps = [step for line, start in lines if line.ability for step in line.ability.steps[start:]]
    return sum(not isinstance(step, Change) and step.target.pick == "chosen" for step in steps)


def _explain(referee: Referee[PieceT], card: Card, pending: Pending, what: str) -> None:
    with referee.because(card):
        referee.tell("effect", what, pending.seat, card.id)
