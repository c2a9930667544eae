"""Damage to a player, what prevents it, and healing."""

from ...engine.seats import Seat, other
from ...engine.state import Lasting, PieceT
from .board import AbilityBoard
from .modifiers import of_player, source_step
from .referee import AbilityReferee
from .triggers import Circumstances, announce


def _prevention(
    board: AbilityBoard[PieceT], seat: Seat, damage: int, cause: str
) -> tuple[int, list[tuple[Lasting, int]]]:
    """What gets through, and how much each prevention takes of it, the oldest first."""
    used = []
    if damage > 0:
        damage = max(0, damage + of_player(board, seat, "damage-taken"))
    for each in board.state.lasting:
        if damage and (each.kind, each.on) == ("prevent", seat) and each.what in ("", cause):
            stopped = _half(board, each, damage) if each.half else min(damage, each.amount or damage)
            used.append((each, stopped))
            damage -= stopped
    return damage, used


def _half(board: AbilityBoard[PieceT], lasting: Lasting, damage: int) -> int:
    return (damage + getattr(source_step(board, lasting), "round_up", False)) // 2


def would_take(board: AbilityBoard[PieceT], seat: Seat, damage: int, cause: str) -> int:
    return _prevention(board, seat, damage, cause)[0]


def prevent(referee: AbilityReferee[PieceT], seat: Seat, damage: int, cause: str) -> int:
    """Uses up what prevents it, and gives what is left."""
    left, used = _prevention(referee.board, seat, damage, cause)
    for lasting, stopped in used:
        if lasting.once or 0 < lasting.amount <= stopped:
            referee.state.lasting.remove(lasting)
        elif lasting.amount:
            lasting.amount -= stopped
    if left != damage:
        change = (
            f"{damage - left} of {damage} damage is prevented"
            if left < damage
            else f"{damage} damage rises to {left}"
        )
        referee.log.tell("effect", f"for {referee.board.who(seat)}, {change}", seat)
    return left


def hurt(referee: AbilityReferee[PieceT], seat: Seat, damage: int, cause: str, by: PieceT) -> None:
    if damage > 0:
        referee.set_health(seat, referee.state[seat].health - damage)
        announce(referee, "hurt", referee.board.unscanned(seat), Circumstances(by, cause, damage))
        if by.owner == other(seat):
            announce(referee, "deals", by, Circumstances(None, cause, damage))


def would_heal(board: AbilityBoard[PieceT], seat: Seat, amount: int) -> int:
    if of_player(board, seat, "cannot-heal") > 0:
        return 0
    return board.healed(seat, amount) - board.state[seat].health


def heal(referee: AbilityReferee[PieceT], seat: Seat, gain: int) -> None:
    if gain > 0:
        referee.state[seat].health += gain
        announce(referee, "heals", referee.board.unscanned(seat), Circumstances(amount=gain))
