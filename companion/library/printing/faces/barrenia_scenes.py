"""Pictures for Barrenia's cards that have no art: a Soldier's arms, a Rear's land and a Vessel's halo."""

import math
from collections.abc import Callable
from functools import lru_cache

from ..colours import TINGES, WHITE
from ..paths import Box, Point, around, circle, moved, paired, polygon, rounded, star, symmetric
from ..symbol import Symbol, draw_symbol
from .dice import Dice
from .face import Face
from .patterns import pattern, rays, stars

# Shields and weapons are drawn for a picture 100 high, around its middle.
_SHIELDS = (
    symmetric("M0 -36 L31 -36 L31 0 C31 22 16 35 0 43"),
    symmetric("M0 -42 C9 -35 20 -33 32 -34 C35 4 25 30 0 44"),
    symmetric("M0 -38 C12 -38 22 -36 30 -32 L30 18 C30 32 10 32 0 42"),
    symmetric("M0 -42 L33 -26 L29 22 L0 43"),
    symmetric("M0 -33 C8 -40 16 -40 23 -39 L34 -28 C27 -16 30 -6 32 6 C32 26 14 34 0 43"),
    symmetric("M0 -38 L22 -38 L31 -29 L31 26 L0 42"),
)
_DIVISIONS = (
    "",
    rounded(Box(0, -50, 50, 100)),
    polygon((-50, -50), (50, 50), (50, -50)),
    rounded(Box(0, -50, 50, 50)) + rounded(Box(-50, 0, 50, 50)),
    polygon((-50, 50), (0, -4), (50, 50)),
    rounded(Box(-13, -50, 26, 100)),
)
_SHAFT = rounded(Box(-2, -66, 4, 142), 1.5)
_WEAPONS = (
    symmetric("M0 -86 L6 -73 L5 50 L16 48 L16 55 L2.6 56 L2.6 70 L5.5 74 L0 80"),
    _SHAFT + symmetric("M0 -90 C3 -80 9 -71 8 -65 L2.5 -58 L8 -54 L0 -54"),
    _SHAFT
    + paired("M1 -68 C8 -68 13 -72 15 -79 C25 -70 25 -54 15 -45 C13 -52 8 -56 1 -56 Z ")
    + symmetric("M0 -82 L3 -70 L0 -64"),
    _SHAFT + rounded(Box(-17, -76, 34, 18), 2) + symmetric("M0 -85 L4 -76 L0 -76"),
    _SHAFT + symmetric("M0 -90 L4 -78 L2 -78 L2 -62 L9 -64 L9 -73 L13 -84 L14 -60 L2 -55 L0 -55"),
    _SHAFT + moved(star(9, 16, 10), 0, -67),
)


def arms(face: Face, box: Box, symbol: Symbol) -> None:
    pen, (main, deep, _), dice = face.pen, face.colours, face.dice
    tone, ground = main.towards(dice.pick(TINGES), 0.3), pattern(dice.variant(48))
    shield, division, weapon = dice.pick(_SHIELDS), dice.pick(_DIVISIONS), dice.pick(_WEAPONS)
    turns = dice.pick(((-58, 58), (-66, 66), *[(-54, -76, 54, 76)] * (weapon in _WEAPONS[:2])))
    tints = dice.pick(((0.2, 0.42), (0.45, 0.68), (0.7, 0.45)))
    line, pale = (face.line_colour, WHITE) if face.ink_saving else (deep, main.tint(0.88))
    if not face.ink_saving:
        pen.shape(rounded(box), tone.tint(tints[0]))
        with pen.at(*box.centre):
            pen.shape(ground, tone.tint(tints[1]))
    with pen.at(*box.centre, min(box.height, 35) / (112 if face.ink_saving else 100)):
        for turn in turns:
            with pen.at(0, 0, 0.95, turn):
                pen.shape(weapon, line=line, weight=1.8 if face.ink_saving else 3.4)
                pen.shape(weapon, pale)
        if face.ink_saving:
            pen.shape(shield, WHITE, line, 1.8)
            draw_symbol(pen, symbol, (0, -2), 48, line, WHITE)
            return
        pen.shape(shield, deep, WHITE, 5)
        with pen.inside(shield):
            pen.shape(rounded(Box(-50, -50, 100, 100)), deep)
            pen.shape(division or "M0 0 Z", deep.towards(main, 0.38))
        pen.shape(moved(shield, scale=0.9), line=main, weight=1.3)
        draw_symbol(pen, symbol, (0, -2), 48, pale, deep)


# Landmarks stand on the origin, and are about 100 high.
_LANDMARKS = (
    symmetric("M0 -100 L4 -100 L4 -94 L9 -94 L9 -100 L17 -100 L17 -82 L11 -76 L14 -20 L34 -20 L34 60 L0 60"),
    symmetric("M0 -108 L8 -94 L12 -14 L20 -14 L20 60 L0 60")
    + paired(polygon((30, 60), (32, -46), (37, -56), (42, -46), (44, 60))),
    paired(
        "M0 -84 L44 -88 L40 -74 L30 -73 L30 -64 L38 -64 L38 -56 L30 -56 "
        "L33 60 L20 60 L20 -56 L0 -56 L0 -64 L20 -64 L20 -73 L0 -73 Z "
    ),
    symmetric(
        "M0 -104 L2 -84 C18 -80 26 -68 26 -52 L31 -52 L31 -30 L40 -30 L40 -62 L45 -76 L50 -62 L50 60 L0 60"
    ),
    symmetric("M0 -78 L12 -78 L12 -62 L24 -62 L24 -44 L37 -44 L37 -26 L50 -26 L50 -8 L62 -8 L62 60 L0 60"),
    symmetric("M0 -76 C10 -56 26 -44 44 -36 L40 60 L0 60")
    + "M-1.5 -70 L-1.5 -108 L30 -99 L1.5 -90 L1.5 -70 Z ",
    symmetric("M0 -74 L9 -66 L17 60 L0 60")
    + moved(around("M-1.5 0 L-1.5 -42 L11 -42 L9 -10 L1.5 -9 L1.5 0 Z ", 4, 32), 0, -62),
)

Ridge = Callable[[Dice, Box], str]


def _filled(box: Box, line: list[Point]) -> str:
    return polygon((line[0][0], box.bottom + 40), *line, (line[-1][0], box.bottom + 40))


def _along(dice: Dice, box: Box, shortest: float, longest: float) -> list[float]:
    places = [box.x - dice.between(2, longest + 2)]
    while places[-1] < box.right + 2:
        places.append(places[-1] + dice.between(shortest, longest))
    return places


def _dunes(dice: Dice, box: Box) -> str:
    length, phase = dice.between(4.5, 8), dice.between(0, 6.3)

    def height(x: float) -> float:
        return 0.5 + 0.36 * math.sin(x / length + phase) + 0.14 * math.sin(2 * (x / length + phase))

    return _filled(box, [(x, box.bottom - box.height * height(x)) for x in range(0, 65, 1)])


def _peaks(dice: Dice, box: Box) -> str:
    heights = ((0, 0.35), (0.6, 1.35))
    places = enumerate(_along(dice, box, 3.5, 8))
    return _filled(box, [(x, box.bottom - box.height * dice.between(*heights[n % 2])) for n, x in places])


def _volcanoes(dice: Dice, box: Box) -> str:
    line = []
    for x in _along(dice, box, 15, 23):
        top, low = box.bottom - box.height * dice.between(0.6, 1.25), box.bottom - box.height * 0.1
        flank = (top + 2 * low) / 3
        line += [(x - 7.5, low), (x - 4, flank), (x - 1.4, top), (x, top + 0.5), (x + 1.4, top)]
        line += [(x + 4, flank), (x + 7.5, low)]
    return _filled(box, line)


def _hives(dice: Dice, box: Box) -> str:
    line, start = [], box.x - dice.between(3, 7)
    for x in (start + 4.4 * n for n in range(16)):
        top = box.bottom - box.height * dice.pick((0, 0.25, 0.25, 0.55, 1))
        line += [(x, top), (x + 2.2, top - 1.3), (x + 4.4, top)]
    return _filled(box, line)


def _waves(dice: Dice, box: Box) -> str:
    length, low, high = dice.between(9, 14), box.bottom - box.height * 0.1, box.bottom - box.height * 0.75
    crest = f"C{length * 0.4} {low} {length * 0.45} {high} {length * 0.9} {high} "
    crest += f"C{length * 0.68} {(low + high) / 2} {length * 0.8} {low} {length} {low} "
    start = box.x - dice.between(1, length)
    crests = "".join(moved(crest, start + n * length) for n in range(8))
    return f"M{start} {low + 40} L{start} {low} {crests} L{start + 8 * length} {low + 40} Z "


def _forest(dice: Dice, box: Box) -> str:
    line = []
    for x in _along(dice, box, 4.2, 7):
        low, tall = box.bottom - box.height * 0.1, box.height * dice.between(0.55, 1.15)
        side = [(2.1, 0), (0.9, 0.35), (1.6, 0.35), (0.5, 0.68), (1, 0.68)]
        tree = [*((-dx, up) for dx, up in side), (0, 1), *reversed(side)]
        line += [(x + dx, low - tall * up) for dx, up in tree]
    return _filled(box, line)


_RIDGES: dict[str, Ridge] = {
    "Steampunk Industry": _volcanoes,
    "Hive Union": _hives,
    "Bridstrom Coalition": _peaks,
    "Alantical Islands": _waves,
    "Mad Dunes": _dunes,
    "Flowuna Republic": _forest,
}


@lru_cache(maxsize=128)
def _ridge(territory: str, variant: int, box: Box) -> str:
    return _RIDGES.get(territory, _dunes)(Dice(variant), box)


def land(territory: str, face: Face, box: Box, symbol: Symbol) -> None:
    pen, (main, deep, _), dice = face.pen, face.colours, face.dice
    tinge, night, side = dice.pick(TINGES), dice.pick((False, True)), dice.pick((-1, 1))
    tone = main.towards(tinge, 0.12)
    radius = min(box.height, 33) * dice.between(0.2, 0.27)
    sun = box.centre[0] + side * dice.between(5, 18), box.y + radius + box.height * dice.between(0.06, 0.13)
    top, horizon = (
        (deep.towards(tinge, 0.22), tinge.tint(0.4)) if night else (tone.tint(0.3), tinge.tint(0.65))
    )
    if face.ink_saving:
        pen.shape(circle(*sun, radius), WHITE, face.line_colour, 0.4)
        draw_symbol(pen, symbol, sun, radius * 1.5, face.line_colour, WHITE)
    else:
        for band in range(9):
            sky = box._replace(y=box.y + box.height * band / 12)
            pen.shape(rounded(sky), top.towards(horizon, band / 8))
        if night:
            pen.shape(stars(dice.variant()), WHITE)
        pen.shape(circle(*sun, radius), main.tint(0.92))
        draw_symbol(pen, symbol, sun, radius * 1.5, deep, main.tint(0.92))
    for near, (foot, tall) in enumerate(((0.74, 0.24), (0.87, 0.22), (1, 0.2))):
        strip = box._replace(y=box.y + box.height * (foot - tall), height=box.height * tall)
        ridge = _ridge(territory, near + 3 * dice.variant(8), strip)
        fill = WHITE if face.ink_saving else tone.towards(deep, (0.3 if night else 0.12) + 0.35 * near)
        line = face.line_colour if face.ink_saving else None
        if near == 1:
            foot_x, scale = box.centre[0] - side * dice.between(9, 17), min(box.height, 36) / 165
            landmark = dice.pick(_LANDMARKS)
            with pen.at(foot_x, strip.bottom - strip.height / 2, scale):
                pen.shape(landmark, line=line or horizon.tint(0.4), weight=(0.5 if line else 0.3) / scale)
                pen.shape(landmark, fill if line else deep)
        pen.shape(ridge, fill, line)


def halo(face: Face, box: Box, symbol: Symbol) -> None:
    pen, (main, deep, _), dice = face.pen, face.colours, face.dice
    radius, points = min(box.height * 0.33, 13), dice.pick((6, 8, 12, 16))
    glow = main.turned(dice.pick((-40, -20, 0, 110, 160, 220)))
    crown = star(points, radius * 1.48, radius * dice.pick((0.95, 1.05, 1.15)))
    if face.ink_saving:
        with pen.at(*box.centre):
            pen.shape(crown, line=face.line_colour, weight=0.3)
        draw_symbol(pen, symbol, box.centre, radius * 1.5, face.line_colour, WHITE)
        return
    pen.shape(rounded(box), glow.towards(deep, 0.72))
    with pen.at(*box.centre):
        pen.shape(rays(points), glow.towards(deep, 0.55))
    pen.shape(stars(dice.variant()), main.tint(0.7))
    with pen.at(*box.centre):
        pen.shape(around(circle(0, -radius * 1.36, 0.5), points, 180 / points), main.tint(0.7))
        pen.shape(crown, main)
        pen.shape(circle(0, 0, radius), deep, main.tint(0.8), 0.5)
    draw_symbol(pen, symbol, box.centre, radius * 1.5, main.tint(0.8), deep)
