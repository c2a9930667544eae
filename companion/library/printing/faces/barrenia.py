"""Barrenia's Soldiers, Rears and Vessels: each Territory's symbol as a medal on a sunburst."""

from ....games.barrenia.cards import BarreniaCard
from ..colours import WHITE
from ..paths import Box, around, circle, polar, polygon, rounded
from ..pen import Pen
from ..symbol import Symbol, draw_symbol
from .barrenia_symbols import TERRITORIES, VESSEL
from .face import LEFT_BADGE, RIGHT_BADGE, Face
from .plain import COMPASS

_RAYS = around(polygon((0, 0), polar(60, -4.5), polar(60, 4.5)), 20)


def _scene(face: Face, box: Box, symbol: Symbol) -> None:
    pen, (main, deep, _) = face.pen, face.colours
    radius = min(box.height * 0.43, 16.5)
    pen.shape(rounded(box), main.tint(0.55))
    with pen.at(*box.centre):
        pen.shape(_RAYS, main.tint(0.72))
        pen.shape(circle(0, 0, radius), deep, WHITE, 0.7)
        pen.shape(circle(0, 0, radius * 0.91), line=main, weight=0.3)
    draw_symbol(pen, symbol, box.centre, radius * 1.46, main.tint(0.8), deep)


def draw(pen: Pen, card: BarreniaCard, ink_saving: bool) -> None:
    vessel = card.kind == "vessel"
    symbol = VESSEL if vessel else TERRITORIES.get(card.territory)
    face = Face(pen, card, ink_saving)
    face.frame(face.colours.main, face.colours.on_main)
    face.name(left_badge=not vessel, right_badge=bool(symbol))
    if not vessel:
        face.number_badge(LEFT_BADGE, circle(0, 0, 4.5), card.cost, "Cost")
    if symbol:
        face.symbol_badge(RIGHT_BADGE, symbol)
    face.picture(symbol or COMPASS, _scene)
    detail = " · ".join(filter(None, (card.species, card.territory)))
    face.strip(card.kind, detail, face.colours.deep, WHITE)
    face.rules()
    if vessel:
        face.note("Kept outside the deck. Put it under one of your Soldiers in your Play Stage.")
    elif card.kind == "rear":
        duration = f"{card.duration} {card.linger or ''}".title()
        face.figures([("Timing", card.timing.title()), ("Duration", duration)], 8.5)
    else:
        face.figures([("Fury", card.fury)], 19)
    face.imprint()
