"""Which table each of the round's pairings has."""

from collections.abc import Mapping
from typing import NamedTuple

from ..storage.nights import Night, Pairing
from . import results
from .results import Matches


class Playing(NamedTuple):
    """A match that is under way."""

    game: str
    p1: str
    p2: str


Tables = Mapping[str, Playing | None]  # those that can take a pairing, by name


def move(pairing: Pairing, table: str | None, waiting: list[Pairing]) -> None:
    """In exchange for the one that is there. None is a game on dice."""
    for other in waiting:
        if table and other is not pairing and other.table == table:
            other.table = pairing.table
    pairing.table, pairing.on_dice = table or "", table is None


def seat(night: Night, matches: Matches, tables: Tables, before: Tables) -> None:
    """With more pairings than tables, the rest take tables as those come free."""
    waiting = results.waiting(night, matches)
    for table, playing in tables.items():
        there = _pairing_in(night, playing, waiting)
        # Only as their match begins, so that the host can still move them away from it.
        if there and there.table != table and before.get(table, playing) != playing:
            move(there, table, waiting)
        # An undo takes a result back, and the table may have been given away meanwhile.
        sharing = sorted(
            (each for each in waiting if each.table == table), key=lambda each: each is not there
        )
        for pairing in sharing[1:]:
            pairing.table = ""
    free = [table for table in tables if not any(each.table == table for each in waiting)]
    free.sort(key=lambda table: tables[table] is not None)
    unseated = (each for each in waiting if not (each.table or each.on_dice))
    for pairing, table in zip(unseated, free, strict=False):
        pairing.table = table


def _pairing_in(night: Night, playing: Playing | None, waiting: list[Pairing]) -> Pairing | None:
    if not playing or playing.game != night.game:
        return None
    players = results.ids_of(night, playing.p1, playing.p2)
    return next((each for each in waiting if {each.p1, each.p2} == players), None)
