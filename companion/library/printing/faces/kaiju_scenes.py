"""The picture for a Kaiju card that has no art: something looming over a city."""

from ..colours import INK, TINGES, WHITE, Colour
from ..paths import Box, circle, moved, polygon, rounded, star
from ..pen import Pen
from ..symbol import Symbol, draw_symbol
from .dice import Dice
from .face import Face
from .kaiju_symbols import VARIANTS
from .patterns import rays, stars

_MOONS = (circle(0, 0, 100), circle(0, 0, 100), star(12, 120, 88), star(22, 110, 92), star(4, 106, 106))


def city(pen: Pen, dice: Dice, box: Box, clear: float, wall: Colour, light: Colour | None) -> None:
    """Along the foot of the box, and low around `clear`, to leave what stands there in sight."""
    buildings = windows = ""
    left = box.x
    while left < box.right:
        width = dice.between(2.6, 4.4)
        away = min(1, max(0.16, (abs(left + width / 2 - clear) - 8) / 14))
        height = box.height * away * dice.between(0.4, 1)
        top, middle = box.bottom - height, left + width / 2
        buildings += rounded(Box(left, top, width + 0.05, height + 0.1))
        if height > 5:
            mast = rounded(Box(middle - 0.12, top - 2, 0.24, 2.1))
            buildings += dice.pick(
                ("", "", mast, polygon((left, top + 0.05), (middle, top - 1.6), (left + width, top + 0.05)))
            )
        for floor in range(int((height - 1) / 1.5)):
            lit = [column for column in range(int(width - 0.5)) if dice.between(0, 1) < 0.6]
            windows += "".join(rounded(Box(left + 0.6 + n, top + 0.9 + floor * 1.5, 0.5, 0.7)) for n in lit)
        left += width
    pen.shape(buildings, wall)
    if light and windows:
        pen.shape(windows, light)


def skyline(face: Face, box: Box, symbol: Symbol) -> None:
    pen, (main, deep, _), dice = face.pen, face.colours, face.dice
    symbol = dice.pick(VARIANTS.get(face.card.kind, (symbol,)))
    tinge, sky = dice.pick(TINGES), dice.pick(("rings", "rays", "night", "dusk"))
    tone = main.towards(tinge, 0.12 if face.card.kind == "energy" else 0.4)  # energy is known by its colour
    x, y = box.centre[0] + dice.pick((-9, -4, 0, 4, 9)), box.centre[1] - box.height * 0.03
    radius, pale = min(box.height * 0.44, 17), tone.tint(0.88)
    streets = box._replace(y=box.bottom - min(13, box.height * 0.45), height=min(13, box.height * 0.45))
    if face.ink_saving:
        draw_symbol(pen, symbol, (x, y), min(box.height - 6, 20), face.line_colour.tint(0.15), WHITE)
        city(pen, Dice(dice.variant(4)), streets, x, face.line_colour.tint(0.8), None)
        return
    pen.shape(rounded(box), tone.towards(deep, 0.6) if sky == "night" else tone)
    if sky == "rings":
        for reach, tint in ((2.05, 0.14), (1.65, 0.3), (1.3, 0.5)):
            pen.shape(circle(x, y, radius * reach), tone.tint(tint))
    elif sky == "rays":
        with pen.at(x, y):
            pen.shape(rays(dice.pick((9, 14, 22))), tone.tint(0.3))
    elif sky == "dusk":
        for band in range(1, 7):
            pen.shape(
                rounded(box._replace(y=box.y + box.height * band / 8)),
                tone.towards(tinge.tint(0.6), band / 7),
            )
    else:
        pen.shape(stars(dice.variant()), pale)
        for foot in (box.x + 4, box.right - 4):
            beam = moved(polygon((0, 0), (-5, -60), (5, -60)), foot, box.bottom, turn=dice.between(-30, 30))
            pen.shape(beam, tone.tint(0.15))
    with pen.at(x, y, radius / 100):
        pen.shape(dice.pick(_MOONS), pale)
    with pen.at(x, y, turn=dice.between(-25, 25) if face.card.kind in ("attack", "ally", "reflex") else 0):
        draw_symbol(pen, symbol, (0, 0), radius * 1.55, deep, pale)
    city(pen, Dice(dice.variant(4)), streets, x, INK, tone.tint(0.7))
