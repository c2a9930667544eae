"""Kaiju's five kinds of card: dark, hard-cornered, and looming over a city."""

from msgspec.structs import replace

from ....games.kaiju.cards import COLOURS, STATS, Cost, KaijuCard
from ..colours import INK, WHITE, palette
from ..fonts import BOLD
from ..paths import Box, chamfered, circle, sector, star
from ..pen import Pen
from ..symbol import draw_symbol
from .face import LEFT_BADGE, RIGHT_BADGE, Face, Style
from .kaiju_scenes import skyline
from .kaiju_symbols import ENERGIES, KINDS
from .plain import COMPASS

_PIP, _MOST_PIPS = 4.7, 5
_LONGEST_COST = 22  # characters; a longer one heads the text instead


def _captioned(face: Face, caption: str, box: Box, width: float) -> Box:
    """Gives the rest of the box: beside the caption, or under it."""
    if face.foot.narrow:
        face.caption(caption, box._replace(y=box.y + 0.7, height=2.8))
        return Box(box.x + 0.9, box.y + 3.4, box.width - 0.9, box.height - 3.6)
    face.caption(caption, box._replace(width=width))
    return box._replace(x=box.x + width, width=box.width - width)


def _cost(face: Face, caption: str, cost: Cost, box: Box) -> None:
    """A pip for each named energy, and a number for the rest."""
    pen = face.pen
    face.panel(box)
    box = _captioned(face, caption, box, 8.6)
    named = sum(cost.named.values())
    rest = cost.total - named
    if cost.unread or named + bool(rest) > _MOST_PIPS - face.foot.narrow or rest > 99:
        words = box._replace(width=box.width - 0.6)
        pen.write(
            "See above" if len(cost.unread) > _LONGEST_COST else str(cost),
            words,
            8,
            BOLD,
            what=f"{caption.lower()} cost",
        )
        return
    x, y = box.x + _PIP / 2, box.centre[1]
    for kind in (kind for kind, number in cost.named.items() for _ in range(number)):
        colour = palette(COLOURS[kind]).main
        ground, mark = (WHITE, colour) if face.ink_saving else (colour, WHITE)
        pen.shape(circle(x, y, 2.1), ground, colour, 0.2)
        draw_symbol(pen, ENERGIES[kind], (x, y), 3.4, mark, ground)
        x += _PIP
    if rest or not named:
        pen.shape(circle(x, y, 2.1), WHITE, INK, 0.2)
        pen.write(str(rest), Box(x - 1.7, y - 2.1, 3.4, 4.2), 9, BOLD, align="centre")


def _rows(face: Face) -> tuple[Box, Box]:
    plate = face.foot.plate
    upper = plate._replace(height=plate.height / 2 - 0.3)
    return upper, upper._replace(y=plate.bottom - upper.height)


def _kaiju(face: Face, card: KaijuCard) -> None:
    face.figures([(stat.title(), getattr(card, stat)) for stat in STATS], 14)


def _energy(face: Face, card: KaijuCard) -> None:
    face.note(f"Turn it sideways for 1 {card.energy} energy. It refills in your Churn.")


def _attack(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows(face)
    _cost(face, "Learn", card.learn, upper)
    _cost(face, "Use", card.use, lower)


def _ally(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows(face)
    face.panel(upper)
    face.caption("Attacks once, then dump it", upper)
    _cost(face, "Use", card.use, lower)


def _reflex(face: Face, card: KaijuCard) -> None:
    upper, lower = _rows(face)
    face.panel(upper)
    _cost(face, "Use", card.use, lower)
    if not card.states_odds:
        face.caption("Play it against an attack", upper)
        return
    rest = _captioned(face, "Chance", upper, 10.4)
    with face.pen.at(rest.x + 2.6, rest.centre[1]):
        face.pen.shape(circle(0, 0, 2.1), WHITE, face.colours.deep, 0.2)
        if card.odds:
            face.pen.shape(sector(2.1, 0, 360 * card.odds), face.colours.deep)
    face.pen.write(f"{card.odds * 100:.3g}%", rest._replace(x=rest.x + 6.1, width=rest.width - 6.9), 12, BOLD)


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
