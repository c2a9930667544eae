"""Corrections to the field that only Barrenia needs."""

from ..engine.commands import Command
from ..engine.refusal import NO_SUCH_CARD, Refusal
from ..engine.verbs import own_piece
from .board import Field
from .moves import enter
from .state import ZONES


def tag(field: Field, command: Command) -> None:
    change = command.change or 0
    field.act("tag" if change > 0 else "untag", own_piece(field, command, "tag"), command.by, abs(change))


def move(field: Field, command: Command) -> None:
    """To another zone of the same row, shared or not: the paper is the truth."""
    piece, zone = own_piece(field, command, "move"), command.number or 0
    if zone not in ZONES:
        raise Refusal("B8", f"There is no zone {zone}; they are 1 to {ZONES[-1]}")
    piece.zone = zone
    field.tell("by hand", f"{field.name(piece)} moves to zone {zone}", command.by, piece.card)


def place(field: Field, command: Command) -> None:
    """A card that reached the field without being played, or without being scanned."""
    card = field.card(command.ref.name)
    if command.ref.unscanned or card.kind == "vessel":
        raise Refusal(NO_SUCH_CARD, "Only a named Soldier or Rear can be placed")
    field.state[command.by].untracked -= 1
    piece = enter(field, command.by, command.ref)
    field.tell("by hand", f"{card.name} is placed in zone {piece.zone}", command.by, card.id)
