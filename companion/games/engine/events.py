"""What a command did, told for the log, for the displays and for counting."""

from typing import Literal

from msgspec import Struct

from .numbers import signed
from .seats import Seat

UNRECORDED = "unrecorded"  # the `what` of a compulsory move that was counted without anybody entering it
# What a kind of event is to code that knows no game. A `fight` is a result that tells of its attack too.
Role = Literal["payment", "play", "attack", "answer", "fight", "result"]


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: str
    text: str
    brief: str = ""  # for a display; empty if it isn't worth a player's glance
    seat: Seat | None = None
    card: str = ""
    amount: int = 0
    what: str = ""  # for comparing: the number corrected, the rule forced, a place, or the figures of a clash
    total: int = 0  # where a correction left its number, or what a hit would have been without Tough


def correction(seat: Seat, name: str, what: str, amount: int, total: int) -> Event:
    text = f"{name}: {what} {signed(amount)}, now {total}."
    brief = f"{name}: {what} {total - amount} {signed(amount)} = {total}"
    return Event("corrected", text, brief, seat, amount=amount, what=what, total=total)
