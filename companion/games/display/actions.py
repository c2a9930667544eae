"""Abilities that a player can use, as actions."""

from ..abilities.runtime.activation import activations
from ..abilities.runtime.board import AbilityBoard
from ..engine.commands import Command
from ..engine.copies import told_apart
from ..engine.state import PieceT
from .views import Action


def activation_actions(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    return [
        Action(
            board.cards.lines(each.card)[each.line].text,
            (f"{piece.owner} activate {board.ref(piece)} ability={number}",),
        )
        for number, each in enumerate(activations(board, piece), 1)
    ]


def usable_abilities(board: AbilityBoard[PieceT], allowed: list[Command]) -> list[Action]:
    """The activations that are allowed, for a menu with little room."""
    actions = []
    for command in allowed:
        if number := command.said("ability"):
            piece = board.copies(command.ref, board.own(command.by))[0]
            own = activations(board, piece)
            card = own[number - 1].card
            name = told_apart(board, piece) if card.id == piece.card else card.name
            which = f" ({number})" if sum(each.card is card for each in own) > 1 else ""
            actions.append(Action(f"Activate {name}{which}", (str(command),)))
    return actions
