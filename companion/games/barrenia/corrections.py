"""Corrections to the field that only Barrenia needs."""

from ..abilities.runtime.corrections import own_piece
from ..engine.commands import Command
from ..engine.refusal import NO_SUCH_CARD, Refusal
from ..engine.rules import Handler
from .referee import BarreniaReferee
from .state import ZONES


def _tag(referee: BarreniaReferee, command: Command) -> None:
    change, piece = command.change or 0, own_piece(referee.board, command, "tag")
    referee.act("tag" if change > 0 else "untag", piece, command.by, abs(change))


def _move(referee: BarreniaReferee, command: Command) -> None:
    """To another zone of the same row, shared or not: the paper is the truth."""
    piece, zone = own_piece(referee.board, command, "move"), command.number or 0
    if zone not in ZONES:
        raise Refusal("B8", f"There is no zone {zone}; they are 1 to {ZONES[-1]}")
    piece.zone = zone
    referee.log.tell("by hand", f"{referee.board.name(piece)} moves to zone {zone}", command.by, piece.card)


def _place(referee: BarreniaReferee, command: Command) -> None:
    """A card that reached the field without being played, or without being scanned."""
    card = referee.board.card(command.ref.name)
    if command.ref.unscanned or card.kind == "vessel":
        raise Refusal(NO_SUCH_CARD, "Only a named Soldier or Rear can be placed")
    piece = referee.enter(command.by, command.ref)
    piece.token = referee.board.cards.is_token(card)
    referee.state[command.by].untracked -= not piece.token
    referee.log.tell("by hand", f"{card.name} is placed in zone {piece.zone}", command.by, card.id)


CORRECTIONS: dict[str, Handler] = {"pN tag CARD ±N": _tag, "pN move CARD N": _move, "pN place CARD": _place}
