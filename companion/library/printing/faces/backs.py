"""Each game's back. Nothing is drawn near the edge, so that a printer's slip doesn't mark a card."""

from collections.abc import Callable
from typing import NamedTuple

from ....games.barrenia.cards import COLOURS as TERRITORY_COLOURS
from ....games.kaiju.cards import COLOURS as ENERGY_COLOURS
from ..colours import INK, WHITE, Colour, palette
from ..fonts import BOLD
from ..paths import Box, chamfered, circle, moved, polar, polygon, rounded, star
from ..pen import Pen
from ..symbol import draw_symbol
from .barrenia_symbols import TERRITORIES, VESSEL
from .dice import Dice
from .face import CARD
from .kaiju_scenes import city
from .kaiju_symbols import ENERGIES, KINDS
from .patterns import rays
from .plain import COMPASS

_PANEL = CARD.inset(4.5, 4.5)
_GOLD, _RED = palette("gold").main, palette("red").main
_NIGHT = palette("navy").deep.towards(INK, 0.45)


class Back(NamedTuple):
    ground: Colour
    draw: Callable[[Pen, bool], None]  # the second says whether to save ink


def _barrenia(pen: Pen, ink_saving: bool) -> None:
    """The six Territories in a ring around the Vessel's flame."""
    ground, gold = (WHITE, _GOLD) if ink_saving else (_NIGHT, _GOLD.tint(0.2))
    x, y = CARD.centre
    if not ink_saving:
        with pen.inside(rounded(_PANEL, 2.5)):
            pen.shape(moved(rays(24), x, y), ground.towards(palette("navy").main, 0.35))
    pen.shape(rounded(_PANEL, 2.5), line=gold, weight=0.6)
    pen.shape(rounded(_PANEL.inset(1.2, 1.2), 1.5), line=gold, weight=0.2)
    with pen.at(x, y):
        pen.shape(circle(0, 0, 17), ground, gold, 0.5)
        pen.shape(polygon(*(polar(17, 60 * corner) for corner in range(6))), line=gold, weight=0.2)
        pen.shape(star(12, 10.6, 8.2), ground if ink_saving else gold, gold, 0.2)
        pen.shape(circle(0, 0, 7.4), ground)
        draw_symbol(pen, VESSEL, (0, 0), 10.5, gold, ground)
        for place, (territory, symbol) in enumerate(TERRITORIES.items()):
            main, _, on_main = palette(TERRITORY_COLOURS[territory])
            disc, mark = (WHITE, main) if ink_saving else (main, on_main)
            pen.shape(circle(*polar(17, 60 * place), 5.4), disc, gold, 0.5)
            draw_symbol(pen, symbol, polar(17, 60 * place), 7.8, mark, disc)
    for turn in (0, 180):
        with pen.at(x, y, turn=turn):
            pen.write("BARRENIA", Box(-24, -36, 48, 11), 22, BOLD, gold, "centre")


def _kaiju(pen: Pen, ink_saving: bool) -> None:
    x, y, pale = CARD.centre[0], 43, _GOLD.tint(0.75)
    if ink_saving:
        pen.shape(circle(x, y, 19), line=_RED, weight=0.4)
        draw_symbol(pen, KINDS["kaiju"], (x, y), 29, _RED, WHITE)
    else:
        with pen.inside(chamfered(_PANEL, 2.5)):
            pen.shape(rounded(_PANEL), _RED.towards(INK, 0.6))
            for radius, colour in (
                (39, _RED.towards(INK, 0.35)),
                (32, _RED),
                (26, _RED.turned(18)),
                (21, pale),
            ):
                pen.shape(circle(x, y + 3, radius), colour)
            draw_symbol(pen, KINDS["kaiju"], (x, y + 6), 38, INK, pale)
            streets = Box(_PANEL.x, 50, _PANEL.width, 18)
            city(pen, Dice("back"), streets, x, INK, _GOLD)
            pen.shape(rounded(_PANEL._replace(y=streets.bottom)), INK)
    pen.shape(chamfered(_PANEL, 2.5), line=_RED, weight=0.6)
    pen.write("KAIJU", Box(_PANEL.x, 7, _PANEL.width, 15), 34, BOLD, _RED if ink_saving else WHITE, "centre")
    for place, (energy, symbol) in enumerate(ENERGIES.items()):
        centre, main = (x + 11 * (place - 1.5), 75.5), palette(ENERGY_COLOURS[energy]).main
        disc, mark = (WHITE, main) if ink_saving else (main, WHITE)
        pen.shape(circle(*centre, 4), disc, mark, 0.25)
        draw_symbol(pen, symbol, centre, 5.8, mark, disc)


def _plain(pen: Pen, ink_saving: bool) -> None:
    pen.shape(rounded(_PANEL, 2.5), line=_GOLD, weight=0.6)
    draw_symbol(pen, COMPASS, CARD.centre, 34, _GOLD, WHITE if ink_saving else INK)


BARRENIA, KAIJU, PLAIN = Back(_NIGHT, _barrenia), Back(INK, _kaiju), Back(INK, _plain)
