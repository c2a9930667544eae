"""What a command did, told for the log, for the displays and for counting."""

from msgspec import Struct

from .numbers import signed
from .seats import Seat


class Event(Struct, frozen=True, omit_defaults=True):
    kind: str
    text: str
    brief: str = ""  # for a display; empty if it isn't worth a player's glance
    seat: Seat | None = None
    card: str = ""
    amount: int = 0
    what: str = ""  # the number that a correction moved, or the rule that was forced
    total: int = 0  # where a correction left its number, or what a hit would have been without Tough


def correction(seat: Seat, name: str, what: str, amount: int, total: int) -> Event:
    text = f"{name}: {what} {signed(amount)}, now {total}."
    brief = f"{name}: {what} {total - amount} {signed(amount)} = {total}"
    return Event("corrected", text, brief, seat, amount=amount, what=what, total=total)
