"""Grounds to put behind an emblem. Each is an outline that covers a card's picture from the origin."""

from functools import lru_cache

from ..paths import Box, around, circle, moved, polar, polygon, rounded, star
from .dice import Dice

_REACH = 64


@lru_cache(maxsize=16)
def rays(number: int) -> str:
    half = 90 / number
    return around(polygon((0, 0), polar(_REACH, -half), polar(_REACH, half)), number)


def _rays(dice: Dice) -> str:
    return rays(dice.pick((8, 12, 18, 26)))


def _stripes(dice: Dice) -> str:
    width = dice.between(2, 4.5)
    bars = "".join(rounded(Box(n * 2 * width, -40, width, 80)) for n in range(-10, 10))
    return moved(bars, turn=dice.pick((-45, -25, 0, 25, 45)))


def _chevrons(dice: Dice) -> str:
    step, rise = dice.between(6, 10), dice.pick((-16, 16))
    band = polygon(
        (-30, rise), (0, 0), (30, rise), (30, rise + step / 2), (0, step / 2), (-30, rise + step / 2)
    )
    return "".join(moved(band, 0, n * step) for n in range(-7, 7))


def _tiled(tile: str, across: float, down: float) -> str:
    columns, rows = int(30 / across) + 1, int(24 / down) + 1
    return "".join(
        moved(tile, (column + row % 2 / 2) * across, row * down)
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
    )


def _lozenges(dice: Dice) -> str:
    size = dice.between(4, 6)
    return _tiled(polygon((0, -size), (size * 0.6, 0), (0, size), (-size * 0.6, 0)), size * 1.7, size * 1.4)


def _spots(dice: Dice) -> str:
    spot = dice.pick((circle(0, 0, 2.2), star(4, 3.4, 1.1), star(5, 2.9, 1.2)))
    return _tiled(spot, dice.between(8.5, 11), 6.5)


def _burst(dice: Dice) -> str:
    return star(dice.pick((10, 14, 20)), 34, dice.between(17, 22))


@lru_cache(maxsize=48)
def pattern(variant: int) -> str:
    kinds = (_rays, _stripes, _chevrons, _lozenges, _spots, _burst)
    return kinds[variant % len(kinds)](Dice(variant))


@lru_cache(maxsize=16)
def stars(variant: int) -> str:
    """Unlike the others, it is placed from the card's corner."""
    dice = Dice(variant)
    places = [(dice.between(4, 59), dice.between(14, 38)) for _ in range(30)]
    return "".join(moved(star(4, 1, 0.3), x, y, dice.between(0.35, 1)) for x, y in places)
