"""The face of a card whose game has none of its own."""

from ....games.engine.cards import Card
from ..colours import WHITE
from ..paths import Box, circle, rounded, star
from ..pen import Pen
from ..symbol import Symbol, cut, draw_symbol, ink
from .face import Face, Style

COMPASS: Symbol = (ink(circle(0, 0, 30), 4), cut(star(4, 56, 18)), ink(star(4, 48, 13)), cut(circle(0, 0, 5)))


def _scene(face: Face, box: Box, symbol: Symbol) -> None:
    ground = WHITE if face.ink_saving else face.colours.main.tint(0.75)
    face.pen.shape(rounded(box), ground)
    draw_symbol(face.pen, symbol, box.centre, box.height * 0.7, face.colours.main, ground)


def draw(pen: Pen, card: Card, style: Style) -> None:
    face = Face(pen, card, style)
    face.frame(face.colours.main, face.colours.on_main)
    face.name(left_badge=False, right_badge=False)
    face.picture(COMPASS, _scene)
    face.strip(card.kind, card.species, face.colours.deep, WHITE)
    face.rules()
    face.note(card.facts, "figures")
    face.imprint()
