"""Kaiju's five kinds of card: dark, hard-cornered, and looming over a city."""

from msgspec.structs import replace

from ....games.kaiju.cards import COLOURS, STATS, Cost, KaijuCard
from ..colours import INK, WHITE, palette
from ..fonts import BOLD
from ..paths import Box, chamfered, circle, sector, star
from ..pen import Pen
from ..symbol import draw_symbol
from .face import LEFT_BADGE, PLATE, RIGHT_BADGE, Face, Style
from .kaiju_scenes import skyline
from .kaiju_symbols import ENERGIES, KINDS
from .plain import COMPASS

_PIP, _MOST_PIPS = 4.7, 5
_LONGEST_COST = 22  # characters; a longer one heads the text instead


def _cost(face: Face, caption: str, cost: Cost, box: Box) -> None:
    """A pip for each named energy, and a number for the rest."""
    pen = face.pen
    face.panel(box)
    face.caption(caption, box._replace(width=8.6))
    named = sum(cost.named.values())
    rest = cost.total - named
    if cost.unread or named + bool(rest) > _MOST_PIPS or rest > 99:
        words = Box(box.x + 8.6, box.y, box.width - 9.2, box.height)
        pen.write(
            "See above" if len(cost.unread) > _LONGEST_COST else str(cost),
            words,
            8,
            BOLD,
            what=f"{caption.lower()} cost",
        )
        return
    x, y = box.x + 8.6 + _PIP / 2, box.centre[1]
    for kind in (kind for kind, number in cost.named.items() for _ in range(number)):
        colour = palette(COLOURS[kind]).main
        ground, mark = (WHITE, colour) if face.ink_saving else (colour, WHITE)
        pen.shape(circle(x, y, 2.1), ground, colour, 0.2)
        draw_symbol(pen, ENERGIES[kind], (x, y), 3.4, mark, ground)
        x += _PIP
    if rest or not named:
        pen.shape(circle(x, y, 2.1), WHITE, INK, 0.2)
        pen.write(str(rest), Box(x - 1.7, y - 2.1, 3.4, 4.2), 9, BOLD, align="centre")


def _rows() -> tuple[Box, Box]:
    upper = PLATE._replace(height=PLATE.height / 2 - 0.3)
    return upper, upper._replace(y=PLATE.bottom - upper.height)


def _kaiju(face: Face, card: KaijuCard) -> None:
    face.figures([(stat.title(), getattr(card, stat)) for stat in STATS], 14)


def _energy(face: Face, card: KaijuCard) -> None:
    face.note(f"Turn it sideways for 1 {card.energy} energy. It refills in your Churn.")


def _attack(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows()
    _cost(face, "Learn", card.learn, upper)
    _cost(face, "Use", card.use, lower)


def _ally(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows()
    face.panel(upper)
    face.caption("Attacks once, then dump it", upper)
    _cost(face, "Use", card.use, lower)


def _reflex(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows()
    face.panel(upper)
    _cost(face, "Use", card.use, lower)
    if not card.states_odds:
        face.caption("Play it against an attack", upper)
        return
    face.caption("Chance", upper._replace(x=upper.x + 0.4, width=9.6))
    with face.pen.at(upper.x + 13, upper.centre[1]):
        face.pen.shape(circle(0, 0, 2.1), WHITE, face.colours.deep, 0.2)
        if card.odds:
            face.pen.shape(sector(2.1, 0, 360 * card.odds), face.colours.deep)
    face.pen.write(f"{card.odds * 100:.3g}%", upper._replace(x=upper.x + 16.5, width=15.5), 12, BOLD)


_LAYOUTS = {
    "kaiju": ("Kaiju", _kaiju),
    "energy": ("Energy", _energy),
    "attack": ("Attack", _attack),
    "ally": ("Ally Assist", _ally),
    "reflex": ("Reflex", _reflex),
}


def draw(pen: Pen, card: KaijuCard, style: Style) -> None:
    kind, draw_plate = _LAYOUTS[card.kind]
    symbol = ENERGIES.get(card.energy) or KINDS.get(card.kind, COMPASS)
    for caption, cost in (("Use", card.use), ("Learn", card.learn)):
        if len(cost.unread) > _LONGEST_COST:
            card = replace(card, effect=f"{caption} cost: {cost}\n{card.effect}")
    face = Face(pen, card, style, chamfered)
    face.frame(face.colours.deep, WHITE)
    face.name(left_badge=True, right_badge=card.damage is not None)
    face.symbol_badge(LEFT_BADGE, symbol)
    if card.damage is not None:
        face.number_badge(RIGHT_BADGE, star(16, 5, 4.3), card.printed_damage, "Dmg")
    face.picture(symbol, skyline)
    face.strip(f"{card.energy} {kind}", card.species, INK, WHITE)
    face.rules()
    draw_plate(face, card)
    face.imprint()
