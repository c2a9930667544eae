"""Two-tone symbols, drawn in a square 100 wide around the origin."""

from typing import NamedTuple

from .colours import Colour
from .paths import Box, Point
from .pen import Pen


class Layer(NamedTuple):
    path: str
    inked: bool
    weight: float  # of its line; with none, it is filled


Symbol = tuple[Layer, ...]


def ink(path: str, weight: float = 0) -> Layer:
    return Layer(path, True, weight)


def cut(path: str, weight: float = 0) -> Layer:
    return Layer(path, False, weight)


def draw_symbol(pen: Pen, symbol: Symbol, centre: Point, size: float, colour: Colour, ground: Colour) -> None:
    def draw() -> None:
        pen.canvas.setLineCap(1)
        for path, inked, weight in symbol:
            tone = colour if inked else ground
            pen.shape(path, None if weight else tone, tone if weight else None, weight)

    with pen.at(*centre, size / 100):
        pen.reuse((symbol, colour, ground), Box(-60, -60, 120, 120), draw)
