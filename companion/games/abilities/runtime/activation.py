"""`Activate` abilities: which of a piece's is meant, and whether it can be used."""

from typing import NamedTuple

from ...engine.cards import Card
from ...engine.commands import Command
from ...engine.copies import asks, which
from ...engine.referee import Referee
from ...engine.refusal import Refusal
from ...engine.state import Pending, PieceT
from ..tree import Ability, Activate, Change
from .resolve import can_pay
from .scope import Scope
from .targets import legal_targets
from .triggers import abilities, remind


class Activation(NamedTuple):
    uid: int
    card: Card
    line: int
    ability: Ability
    cost: int

    @property
    def key(self) -> str:
        return f"{self.uid}:{self.card.id}:{self.line}"


def activations(referee: Referee[PieceT], piece: PieceT) -> list[Activation]:
    return [
        Activation(piece.uid, card, line, ability, ability.trigger.cost)
        for card, line, ability in abilities(referee, piece)
        if isinstance(ability.trigger, Activate)
    ]


def objection(referee: Referee[PieceT], piece: PieceT, activation: Activation) -> str:
    """Why it can't be used now; empty if it can."""
    name, energy, scope = activation.card.name, referee.state[piece.owner].energy, Scope(referee, piece)
    if activation.key in referee.state.activated:
        return f"{name}'s ability has been used this turn"
    if activation.cost > energy:
        return f"{name}'s ability costs {activation.cost}; you have {energy} Energy"
    if not scope.holds(activation.ability):
        return f"{name}'s condition isn't met"
    return "" if can_pay(scope, activation.ability) else f"{name} needs a card to sacrifice"


def _drawbacks(
    referee: Referee[PieceT], command: Command, piece: PieceT, activation: Activation
) -> tuple[bool, ...]:
    """Worst first. If none can be used, one that is unaffordable explains more than one that is spent."""
    scope, steps = Scope(referee, piece), activation.ability.steps
    choices = [step for step in steps if not isinstance(step, Change) and step.target.pick == "chosen"]
    legal = [target for step in choices for target in legal_targets(scope, step)]
    named = [ref for ref in command.targets if not ref.unscanned]
    return (
        not all(referee.copies(ref, legal) for ref in named),
        bool(objection(referee, piece, activation)),
        activation.key in referee.state.activated,
        bool(choices) and not legal,
    )


def activate(referee: Referee[PieceT], command: Command, card: Card, pieces: list[PieceT]) -> None:
    """Use the first ability that can be used, on the first of `pieces`, or the one that `ability=` names."""
    seat, rule, number = command.by, referee.ability_rule, command.said("ability")
    if command.ref.unscanned:
        player, cost = referee.state[seat], command.said("cost")
        referee.require(cost <= player.energy, rule, f"That costs {cost}; you have {player.energy} Energy")
        referee.set_energy(seat, player.energy - cost)
        player.partly_scanned = True
        referee.tell("activated", f"{player.name} activates an unscanned card for {cost} Energy", seat)
        return
    if not pieces:
        raise Refusal(rule, f"{card.name} is not on {referee.who(seat)}'s field")
    offers = [
        (piece, activation)
        for piece in pieces
        for index, activation in enumerate(activations(referee, piece), 1)
        if (index == number if number else piece.card == card.id or activation.card == card)
    ]
    by_hand = not number and any(not line.ability for line in referee.cards.lines(card))
    if not offers and not by_hand:
        raise Refusal(rule, f"{card.name} has no {'such ' if number else ''}ability to activate")
    text = f"{referee.who(seat)} activates {card.name}"
    if not offers:
        referee.say("activated", f"{text}.", f"USED {card.name}", seat, card.id)
        remind(referee, seat, card)
        return

    # An unscanned card may be the one that is sacrificed.
    referee.state[seat].partly_scanned |= any(target.unscanned for target in command.targets)
    piece, activation = min(offers, key=lambda offer: _drawbacks(referee, command, *offer))
    reason = objection(referee, piece, activation)
    referee.require(not reason, rule, reason)
    if asks(command):
        least = _drawbacks(referee, command, piece, activation)
        equal = [
            offer
            for offer in offers
            if offer[1][1:] == activation[1:] and _drawbacks(referee, command, *offer) == least
        ]
        piece = which(referee, command, [each for each, _ in equal])
        activation = next(ability for each, ability in equal if each is piece)
    referee.set_energy(seat, referee.state[seat].energy - activation.cost)
    price = f" for {activation.cost} Energy" if activation.cost else ""
    referee.say("activated", f"{text}{price}.", f"USED {card.name}{price}", seat, card.id, activation.cost)
    referee.state.activated.append(activation.key)
    referee.aim(piece, command.targets)
    referee.state.effects.append(
        Pending(seat, activation.card.id, activation.line, this=piece.uid, it=piece.uid, allowed=True)
    )
