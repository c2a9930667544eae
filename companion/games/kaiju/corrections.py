"""Corrections that only Kaiju needs."""

from ..engine.commands import Command
from ..engine.corrections import note, note_unscanned
from ..engine.numbers import clamp
from ..engine.rules import Handler
from .referee import KaijuReferee


def _items(referee: KaijuReferee, command: Command) -> None:
    """Items that were not scanned enter ready. Those go first, and then the newest."""
    table, seat, player = referee.board, command.by, referee.state[command.by]
    before = table.items(seat)
    after = clamp(before + (command.change or 0))
    for piece in table.row(seat, "item")[after:]:
        referee.remove(piece)
        referee.state[piece.home].untracked += not piece.token
    player.unscanned_items = after - len(table.row(seat, "item"))
    player.energy = min(table.full_energy(seat), player.energy + max(0, after - before))
    note_unscanned(referee, command)
    note(referee, command, "items", before, after)


CORRECTIONS: dict[str, Handler] = {"pN items ±N": _items}
