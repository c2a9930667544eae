"""Barrenia's cards. A Rear differs from a Soldier in its frame, title, cost badge and picture."""

from functools import partial

from msgspec.structs import replace

from ....games.barrenia.cards import BarreniaCard
from ..colours import WHITE
from ..paths import Box, circle, rounded
from ..pen import Pen
from .barrenia_scenes import arms, halo, land
from .barrenia_symbols import TERRITORIES, VESSEL
from .face import LEFT_BADGE, LONGEST_BADGE, RIGHT_BADGE, Face, Style
from .plain import COMPASS

_SQUARE = rounded(Box(-4.7, -4.4, 9.2, 8.8), 0.8)


def draw(pen: Pen, card: BarreniaCard, style: Style) -> None:
    vessel, rear = card.kind == "vessel", card.kind == "rear"
    symbol = VESSEL if vessel else TERRITORIES.get(card.territory)
    cost = card.printed_cost
    if len(cost) > LONGEST_BADGE:
        card, cost = replace(card, effect=f"Cost: {cost}\n{card.effect}"), "*"
    face = Face(pen, card, style)
    main, deep, on_main = face.colours
    face.frame(deep if rear else main, on_main)
    if rear:
        face.title_plate()
    face.name(left_badge=not vessel, right_badge=bool(symbol))
    if not vessel:
        face.number_badge(LEFT_BADGE, _SQUARE if rear else circle(0, 0, 4.5), cost, "Cost")
    if symbol:
        face.symbol_badge(RIGHT_BADGE, symbol, 3.7 if rear else 4.2)
    face.picture(symbol or COMPASS, halo if vessel else partial(land, card.territory) if rear else arms)
    detail = " · ".join(filter(None, (card.species, card.territory)))
    face.strip(card.kind, detail, *((main, on_main) if rear else (deep, WHITE)))
    face.rules()
    if vessel:
        face.note("Kept outside the deck. Put it under one of your Soldiers in your Play Stage.")
    elif rear:
        duration = f"{card.duration} {card.linger or ''}".title()
        face.figures([("Timing", card.timing.title()), ("Duration", duration)], 8.5)
    else:
        face.figures([("Fury", card.printed_fury)], 19)
    face.imprint()
