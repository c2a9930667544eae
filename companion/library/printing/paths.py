"""Outlines, written as in SVG with the absolute commands M, L, C and Z."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Step = tuple[str, list[Point]]
_ARC = 0.4477  # how far short of its corner a quarter circle's control point stops


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def polygon(*points: Point) -> str:
    return "M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in points) + " Z "


def rounded(box: Box, radius: float = 0) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    if not radius:
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))
    r, k = radius, radius * _ARC
    corners = [
        (right - r, top, right - k, top, right, top + k, right, top + r),
        (right, bottom - r, right, bottom - k, right - k, bottom, right - r, bottom),
        (left + r, bottom, left + k, bottom, left, bottom - k, left, bottom - r),
        (left, top + r, left, top + k, left + k, top, left + r, top),
    ]
    arc = "{:.3f} {:.3f} C" + "{:.3f} " * 6
    return "M" + "L".join(arc.format(*corner) for corner in corners) + "Z "


def chamfered(box: Box, cut: float) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
    return polygon(*upper, *lower)


def circle(x: float, y: float, radius: float) -> str:
    return rounded(Box(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def polar(radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def star(points: int, outer: float, inner: float) -> str:
    return polygon(*(polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points)))


def sector(radius: float, start: float, end: float) -> str:
    return polygon((0, 0), *(polar(radius, start + (end - start) * n / 48) for n in range(49)))


def steps(path: str) -> Iterator[Step]:
    for command, arguments in re.findall(r"([MLCZ])([^MLCZ]*)", path):
        numbers = [float(number) for number in arguments.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        count = 3 if command == "C" else 1
        for at in range(0, max(1, len(points)), count):
            yield command, points[at : at + count]


def spelled(points: list[Point]) -> str:
    return "".join(f"{round(x, 3):g} {round(y, 3):g} " for x, y in points)


def _mapped(path: str, move: Callable[[complex], complex]) -> str:
    def each(points: list[Point]) -> list[Point]:
        return [((point := move(complex(x, y))).real, point.imag) for x, y in points]

    return "".join(command + spelled(each(points)) for command, points in steps(path))


def moved(path: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Scaled and turned clockwise about the origin, then shifted."""
    factor = scale * complex(math.cos(math.radians(turn)), math.sin(math.radians(turn)))
    return _mapped(path, lambda point: point * factor + complex(x, y))


def around(path: str, times: int, start: float = 0) -> str:
    return "".join(moved(path, turn=start + 360 * n / times) for n in range(times))


def paired(path: str) -> str:
    """With its mirror image."""
    return path + _mapped(path, lambda point: -point.conjugate())


def symmetric(half: str) -> str:
    """One outline from its right half, which starts and ends on the axis."""
    back = [
        command + spelled([(-x, y) for x, y in reversed([before[-1], *points[:-1]])])
        for (_, before), (command, points) in pairwise(steps(half))
    ]
    return f"{half} {''.join(reversed(back))}Z "
