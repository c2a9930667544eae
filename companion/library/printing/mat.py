"""Draws a game's mat. It is pale, since the camera tells hands and cards from it by their being darker."""

from collections.abc import Mapping
from typing import NamedTuple

from ...games.barrenia.cards import COLOURS as TERRITORY_COLOURS
from ...games.engine.seats import SEATS, Seat
from ...games.kaiju.cards import COLOURS as ENERGY_COLOURS
from .. import mats
from .barcodes import LARGE, draw_qr
from .colours import GREY, INK, WHITE, Palette, palette
from .faces.barrenia_symbols import TERRITORIES, VESSEL
from .faces.face import Outline
from .faces.kaiju_symbols import ENERGIES, KINDS
from .faces.plain import COMPASS
from .fonts import BOLD
from .paths import Box, chamfered, circle, rounded
from .pen import Pen
from .symbol import Symbol, draw_symbol
from .typeset import Span, fit

_CARD = Box(-33, -45, 66, 90)
_TURNED = Box(-45, -33, 90, 66)
_MIDDLE = mats.WIDTH / 2, mats.HEIGHT / 2


class Look(NamedTuple):
    title: str
    hint: str
    colour: str
    symbol: Symbol | None = None


class Design(NamedTuple):
    title: str
    outline: Outline
    places: Mapping[str, Look]
    gestures: tuple[tuple[str, str], ...]
    emblems: tuple[tuple[Symbol, str], ...]  # with their colours


_TILT = "a card halfway, for a moment, to choose it when a target is asked for."
DESIGNS = {
    "barrenia": Design(
        "BARRENIA",
        rounded,
        {
            "soldier": Look(
                "Soldier Zone",
                "Lay a card to play it. A second goes on the left, clear of the first one’s code.",
                "navy",
                COMPASS,
            ),
            "rear": Look("Rear Zone", "Lay a card to play it, even a Temporary one.", "green", COMPASS),
            "pay": Look("Pay Pile", "Lay a card here to begin your turn and gain its Cost.", "orange"),
            "grave": Look("Grave Pile", "Tidy cards to here whenever you like.", "black"),
            "deck": Look("Main Pile", "Face down.", "silver"),
            "vessel": Look(
                "Vessel",
                "Lay it on a Soldier, let go, then tuck it under. To detach it, bring it here, then pay.",
                "gold",
                VESSEL,
            ),
        },
        (
            ("Turn", "a Soldier sideways to attack. The next attack or payment settles it."),
            ("Push", "a Soldier 3 cm forward to counter, or any card to use its ability."),
            ("Tilt", _TILT),
            ("Let go", "of a card. Nothing counts while a hand is on it."),
        ),
        tuple((symbol, TERRITORY_COLOURS[name]) for name, symbol in TERRITORIES.items()),
    ),
    "kaiju": Design(
        "KAIJU",
        chamfered,
        {
            "attack": Look("Attack", "Lay it to learn it. Push it to use it.", "red", KINDS["attack"]),
            "kaiju": Look(
                "Kaiju",
                "Push it to begin a turn with no card. Turn it sideways for its ability.",
                "purple",
                KINDS["kaiju"],
            ),
            "energy": Look("Energy", "Lay an item to play it. Pile them as you like.", "green"),
            "ally": Look(
                "Ally or Reflex",
                "Lay it to use it. Lay a Reflex sideways to roll your own dice.",
                "blue",
                KINDS["reflex"],
            ),
            "dump": Look("Dump", "Tidy cards to here whenever you like.", "black"),
            "deck": Look("Deck", "Face down.", "silver"),
        },
        (
            ("Lay", "a card to play it. Your first move ends the other player’s turn."),
            ("Push", "an attack 3 cm toward your opponent to use it. Then pull it back."),
            ("Tilt", _TILT),
            ("Let go", "of a card. Nothing counts while a hand is on it."),
        ),
        tuple((symbol, ENERGY_COLOURS[name]) for name, symbol in ENERGIES.items()),
    ),
}


def draw_mat(pen: Pen, game: str) -> None:
    design = DESIGNS[game]
    for place in mats.PLACES[game]:
        with pen.at(place.x, place.y, turn=_turn(place.seat)):
            _place(pen, design, place)
    for seat in SEATS:
        with pen.at(*_MIDDLE, turn=_turn(seat)):
            _side(pen, design, seat)
    for mark, (x, y) in enumerate(mats.MARKS):
        draw_qr(pen, mats.mark_code(game, mark), x - LARGE.side / 2, y - LARGE.side / 2, LARGE)


def _turn(seat: Seat) -> float:
    return 0 if seat == "p1" else 180


def _place(pen: Pen, design: Design, place: mats.Place) -> None:
    look = design.places[place.place]
    if place.place == "energy" and place.number:
        symbol, colour = design.emblems[place.number - 1]
        look = look._replace(symbol=symbol, colour=colour)
    colours = palette(look.colour)
    ground = colours.main.tint(0.95)
    if place.place == "soldier":
        pen.shape(design.outline(_TURNED, 3), line=colours.main.tint(0.7), weight=0.3)
    pen.shape(design.outline(_CARD, 3.5), ground, colours.main.tint(0.25), 0.6)
    pen.shape(design.outline(_CARD.inset(1.6, 1.6), 2.2), line=colours.main.tint(0.6), weight=0.2)
    _watermark(pen, look, colours)
    title = f"{look.title} {place.number}" if place.place in ("soldier", "rear") else look.title
    pen.write(title.upper(), Box(-29, -40, 58, 8), 13, BOLD, colours.deep.tint(0.15), "centre")
    pen.write(look.hint, Box(-27, 23, 54, 17), 9, colour=colours.deep.tint(0.25), align="centre")


def _watermark(pen: Pen, look: Look, colours: Palette) -> None:
    faint, ground = colours.main.tint(0.84), colours.main.tint(0.95)
    pen.shape(circle(0, -4, 22), line=faint, weight=0.8)
    if look.symbol:
        draw_symbol(pen, look.symbol, (0, -4), 33, faint, ground)
        return
    for step in (-3, 0, 3):
        pen.shape(rounded(Box(-8 + step, -15 - step, 16, 22), 1.5), ground, faint, 0.9)


def _side(pen: Pen, design: Design, seat: Seat) -> None:
    """From the middle of the mat, as that seat sees it."""
    pen.shape("M-257 0 L257 0", line=GREY.tint(0.5), weight=0.3)
    for number, (verb, rest) in enumerate(design.gestures):
        box = Box(-188 + 96 * number, 2.5, 88, 11)
        words = [Span(verb.upper(), BOLD), Span(" " + rest)]
        pen.place(fit([words], box.width, box.height, 10), box, INK, "centre", "gesture")
    pen.write(seat.upper(), Box(-257, 2, 66, 12), 22, BOLD, GREY, "centre")
    pen.write(design.title, Box(191, 2, 66, 12), 22, BOLD, palette("gold").main, "centre")
    count = len(design.emblems)
    for number, (symbol, colour) in enumerate(design.emblems):
        main, centre = palette(colour).main, (276.5, 45 + 14 * (number - (count - 1) / 2))
        pen.shape(circle(*centre, 5.6), WHITE, main, 0.5)
        draw_symbol(pen, symbol, centre, 8, main, WHITE)
    with pen.at(-276.5, 45, turn=-90):
        pen.write(
            "Keep the eight square marks in the camera’s view.",
            Box(-42, -4, 84, 8),
            9,
            colour=GREY,
            align="centre",
        )
