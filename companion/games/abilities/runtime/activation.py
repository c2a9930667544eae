"""`Activate` abilities: which of a piece's is meant, whether it can be used, and using it."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.commands import Command, Ref
from ...engine.copies import asks, which
from ...engine.moves import Objection, Objections
from ...engine.seats import Seat
from ...engine.state import Pending, PieceT
from ..tree import Ability, Activate, During, nodes
from . import prices
from .board import AbilityBoard
from .referee import AbilityReferee
from .reminders import remind
from .resolve import use_key
from .scope import Scope
from .targets import Aimed, is_choice, legal_targets


class Activation(NamedTuple):
    uid: int
    card: Card
    line: int
    ability: Ability
    cost: int

    def pending(self, seat: Seat) -> Pending:
        return Pending(seat, self.card.id, self.line, self.uid, [self.uid], allowed=True)

    @property
    def limit(self) -> str:
        return "name" if self.ability.once == "name" else "turn"

    @property
    def has_own_timing(self) -> bool:
        return any(isinstance(each, During) and each.stage for each in nodes(self.ability.conditions))


def activations(board: AbilityBoard[PieceT], piece: PieceT) -> list[Activation]:
    found = []
    for card in piece.texts():
        abilities = board.cards.abilities(card)
        for line in abilities.activations:
            ability = abilities.lines[line].ability
            assert ability
            assert isinstance(ability.trigger, Activate)
            found.append(Activation(piece.uid, board.cards[card], line, ability, ability.trigger.cost))
    return found


def candidates(board: AbilityBoard[PieceT], seat: Seat) -> Iterator[Command]:
    for piece in board.own(seat):
        for number in range(len(activations(board, piece))):
            yield Command("activate", seat, board.ref(piece), options={"ability": str(number + 1)})
        for card in board.texts(piece):
            if _by_hand(board, card) and not board.cards.abilities(card.id).activations:
                yield Command("activate", seat, board.ref(piece) if card.id == piece.card else Ref(card.id))
    if not board.state.dealt:
        yield Command("activate", seat, Ref("?"))


def _is_used(board: AbilityBoard[PieceT], piece: PieceT, activation: Activation) -> str:
    pending = activation.pending(piece.owner)
    if activation.ability.once == "match" and use_key(pending, "match") in board.state.spent:
        return "match"
    return "turn" if use_key(pending, activation.limit) in board.state.activated else ""


def hindrance(
    board: AbilityBoard[PieceT], piece: PieceT, activation: Activation, *, unscanned: bool = False
) -> str:
    """Why it can't be used, whatever the stage; empty if it can. `unscanned`: such a card is named for it."""
    name, energy, scope = activation.card.name, board.state[piece.owner].energy, Scope(board, piece)
    ability = activation.ability
    if used := _is_used(board, piece, activation):
        return f"{name}'s ability has been used this {used}"
    if activation.cost > energy:
        return f"{name}'s ability costs {activation.cost}; you have {energy} Energy"
    if not scope.holds(tuple(each for each in ability.conditions if not scope.is_hidden(each))):
        return f"{name}'s condition isn't met"
    if (price := prices.opening_price(ability.steps)) and not prices.can_pay(scope, price, activation.cost):
        return f"{name}'s price can't be paid"
    return "" if unscanned or prices.can_sacrifice(scope, ability) else f"{name} needs a card to sacrifice"


def _drawbacks(
    board: AbilityBoard[PieceT], command: Command, piece: PieceT, activation: Activation
) -> tuple[bool, ...]:
    """Worst first. If none can be used, one that is unaffordable explains more than one that is spent."""
    scope = Scope(board, piece)
    steps = [each.step for each in board.cards.abilities(activation.card.id).programs[activation.line]]
    choices = [step for step in steps if isinstance(step, Aimed) and is_choice(step)]
    legal = [target for step in choices for target in legal_targets(scope, step)]
    named = [ref for ref in command.targets if not ref.unscanned]
    return (
        not all(board.copies(ref, legal) for ref in named),
        bool(hindrance(board, piece, activation)),
        bool(_is_used(board, piece, activation)),
        bool(choices) and not legal,
    )


def meant(
    board: AbilityBoard[PieceT], command: Command, pieces: list[PieceT]
) -> list[tuple[PieceT, Activation]]:
    """The first that can be used, or that `ability=` names; then the same on copies that do as well."""
    card, number = board.card(command.ref.name), command.said("ability")
    offers = [
        (piece, activation)
        for piece in pieces
        for index, activation in enumerate(activations(board, piece), 1)
        if (index == number if number else card.id in (piece.card, activation.card.id))
    ]
    if len(offers) < 2:
        return offers
    drawbacks = [_drawbacks(board, command, *offer) for offer in offers]
    best = [offer for offer, each in zip(offers, drawbacks, strict=True) if each == min(drawbacks)]
    return [offer for offer in best if offer[1][1:] == best[0][1][1:]]


def _by_hand(board: AbilityBoard[PieceT], card: Card) -> bool:
    return any(not line.ability for line in board.cards.abilities(card.id).lines)


def objections(
    board: AbilityBoard[PieceT], command: Command, pieces: list[PieceT], untimely: Objection | None
) -> Objections:
    """`untimely` is the game's objection to using an ability now, if it has one."""
    seat, rule, card = command.by, board.ability_rule, board.card(command.ref.name)
    offers = [] if command.ref.unscanned else meant(board, command, pieces)
    if untimely and not (offers and offers[0][1].has_own_timing):
        yield untimely
    if command.ref.unscanned:
        if (cost := command.said("cost")) > (energy := board.state[seat].energy):
            yield Objection(rule, f"That costs {cost}; you have {energy} Energy", "price")
    elif not pieces:
        yield Objection(rule, f"{card.name} is not on {board.who(seat)}'s field", final=True)
    elif not offers:
        if (number := command.said("ability")) or not _by_hand(board, card):
            yield Objection(
                rule, f"{card.name} has no {'such ' if number else ''}ability to activate", final=True
            )
    elif reason := hindrance(board, *offers[0], unscanned=any(each.unscanned for each in command.targets)):
        yield Objection(rule, reason)


def activate(referee: AbilityReferee[PieceT], command: Command, pieces: list[PieceT]) -> None:
    board, log, seat = referee.board, referee.log, command.by
    player, card = referee.state[seat], board.card(command.ref.name)
    if command.ref.unscanned:
        cost = command.said("cost")
        referee.set_energy(seat, player.energy - cost)
        player.partly_scanned = True
        log.tell("activated", f"{player.name} activates an unscanned card for {cost} Energy", seat)
        return
    text = f"{player.name} activates {card.name}"
    if not (offers := meant(board, command, pieces)):
        log.say("activated", f"{text}.", f"USED {card.name}", seat, card.id)
        remind(referee, seat, card)
        return

    piece = which(referee, command, [each for each, _ in offers]) if asks(command) else offers[0][0]
    activation = next(ability for each, ability in offers if each is piece)
    # An unscanned card may be the one that is sacrificed.
    player.partly_scanned |= any(target.unscanned for target in command.targets)
    referee.set_energy(seat, player.energy - activation.cost)
    price = f" for {activation.cost} Energy" if activation.cost else ""
    log.say("activated", f"{text}{price}.", f"USED {card.name}{price}", seat, card.id, activation.cost)
    pending = activation.pending(seat)
    if activation.ability.trigger != Activate(activation.cost, repeats=True):
        referee.state.activated.append(use_key(pending, activation.limit))
    if activation.ability.once == "match":
        referee.state.spent.append(use_key(pending, "match"))
    referee.aim(piece, command.targets)
    referee.state.effects.append(pending)
