"""What the report counts of a finished match. It reads these as they are, thousands at a time."""

from typing import Annotated

from msgspec import Meta

from ...games.engine import statistics
from .stored import Seat, Stored, stores

Count = Annotated[int, Meta(ge=0, le=10**12)]


@stores(statistics.Side)
class Side(Stored, gc=False):
    groups: dict[str, str] = {}
    played: dict[str, int] = {}
    paid: dict[str, int] = {}
    brought: dict[str, str] = {}
    damage: dict[str, list[int]] = {}
    other_damage: dict[str, list[int]] = {}


class Tally(Stored, kw_only=True, gc=False):
    version: int  # of the way that it was counted
    first: Seat
    winner: str | None
    ending: str
    turns: Count
    clock: int
    partly_scanned: bool
    house_rules: str
    sides: dict[Seat, Side]  # with each card under the id that it has in this match
    figures: dict[str, Count] = {}
    forced: dict[str, int] = {}
