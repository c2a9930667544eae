"""What holds for a player beyond the moment, as the screens show it."""

from ..abilities.runtime.board import AbilityBoard, AnyAbilityBoard
from ..abilities.runtime.marks import Effect, lasting_on
from ..abilities.runtime.modifiers import changes_costs, cost_change, standing
from ..abilities.runtime.reminders import about_attack
from ..engine.cards import Card
from ..engine.numbers import signed
from ..engine.seats import Seat
from ..engine.state import PieceT


def effects_on(board: AnyAbilityBoard, seat: Seat) -> list[Effect]:
    """What is waiting on them, then what cards on the field do to them or to their costs."""
    mechanics = board.cards.mechanics
    effects = lasting_on(board, seat)
    for trait in board.cards.index.modifiers:
        if trait not in mechanics.player_traits and trait not in mechanics.costs:
            continue
        badge = mechanics.player_traits.get(trait) or cost_badge(trait)
        for scope, grant in standing(board, trait):
            target, amount = grant.target, scope.amount(grant.amount)
            if isinstance(target, str):
                seats = scope.seats(target)
            else:
                seats = scope.sides(target) if target.pick == "all" else ()
            if amount and seat in seats:
                from ..abilities.language.printer import Printer

                source = f"{board.who(scope.you)}'s {board.name(scope.this)}"
                text = f"{source}: {Printer(board.cards.vocabulary).step(grant)}"
                effects.append(Effect(badge.format(signed(amount)), text, "while it is on the field"))
    return effects


def attack_reminders(board: AbilityBoard[PieceT], *fighters: PieceT | None) -> tuple[str, ...]:
    found = about_attack(board, list(filter(None, fighters))) if board.cards.index.unread else []
    return tuple(f"{card.name}: {line.reminder}." for _, card, line in found)


def changed_costs(
    board: AbilityBoard[PieceT], seat: Seat, card: Card, piece: PieceT | None = None
) -> list[str]:
    """For a card on the field, or else in that seat's hand."""
    return [
        f"Now: {cost_badge(trait).format(signed(change))}"
        for trait in board.cards.mechanics.costs
        if changes_costs(board, trait)
        and (change := cost_change(board, piece or board.in_pile(seat, card.id, "hand"), trait))
    ]


def cost_badge(trait: str) -> str:
    """With {} for the amount, as a player's traits have."""
    return trait.replace("-", " ") + " {}" * (not trait.startswith("cannot-"))
