"""The two places at the table."""

from typing import Literal

Seat = Literal["p1", "p2"]
SEATS: tuple[Seat, Seat] = ("p1", "p2")


def other(seat: Seat) -> Seat:
    return "p2" if seat == "p1" else "p1"
