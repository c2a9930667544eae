"""Where things are on each game's mat, in mm from the top left with p1 at the bottom.

Paper outlives releases, so no place or mark may ever move.
"""

from typing import NamedTuple

from ..games.engine.seats import SEATS, Seat

WIDTH, HEIGHT = 594.0, 420.0  # A2
CARD_WIDTH, CARD_HEIGHT = 63.0, 88.0
MODULE = 15 * 25.4 / 300  # whole dots at 300 and 600 dpi
CODE_SIDE = 21 * MODULE
CODE_OFFSET = (11.2, 23.7)  # of the large code's centre from its card's
PUSH = 30.0
_FRONT, _BACK = 272.0, 368.0  # p1's rows
_COLUMNS = (153.0, 249.0, 345.0, 441.0)
_LEFT, _RIGHT = 73.0, 521.0
_SEVENTHS = [_LEFT + (_RIGHT - _LEFT) * step / 6 for step in range(7)]
MARKS = tuple((x, y) for x in (20.5, WIDTH - 20.5) for y in (20.5, 98.0, HEIGHT - 98, HEIGHT - 20.5))


class Place(NamedTuple):
    seat: Seat
    place: str
    number: int | None
    x: float
    y: float


def _facing(name: str, number: int | None, x: float, y: float, *, in_column: bool = False) -> list[Place]:
    """Each seat has it on the same hand, unless it faces the other's."""
    across = x if in_column else WIDTH - x
    return [
        Place("p1", name, number, round(x, 1), y),
        Place("p2", name, number, round(across, 1), HEIGHT - y),
    ]


def _by_seat(*pairs: list[Place]) -> tuple[Place, ...]:
    return tuple(pair[side] for side in range(len(SEATS)) for pair in pairs)


PLACES = {
    "barrenia": _by_seat(
        *(_facing("soldier", number, x, _FRONT, in_column=True) for number, x in enumerate(_COLUMNS, 1)),
        *(_facing("rear", number, x, _BACK, in_column=True) for number, x in enumerate(_COLUMNS, 1)),
        _facing("pay", None, _RIGHT, _FRONT),
        _facing("grave", None, _LEFT, _FRONT),
        _facing("deck", None, _RIGHT, _BACK),
        _facing("vessel", None, _LEFT, _BACK),
    ),
    "kaiju": _by_seat(
        *(_facing("attack", number, x, _FRONT) for number, x in enumerate(_SEVENTHS[:3] + _SEVENTHS[4:], 1)),
        _facing("kaiju", None, _SEVENTHS[3], _FRONT),
        *(_facing("energy", number, x, _BACK) for number, x in enumerate(_SEVENTHS[1:5], 1)),
        _facing("ally", None, _SEVENTHS[5], _BACK),
        _facing("dump", None, _LEFT, _BACK),
        _facing("deck", None, _RIGHT, _BACK),
    ),
}


def mark_code(game: str, mark: int) -> str:
    return f"MAT:{game[:4].upper()}:{mark}"


MARK_CODES = {mark_code(game, mark): (game, mark) for game in PLACES for mark in range(len(MARKS))}
