"""Whole cards. A game's face and back are registered here; one without gets plain ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ....games.engine.cards import Card
from ...print_order import Copies
from ..colours import WHITE
from ..paths import rounded
from ..pen import Pen
from . import backs, barrenia, kaiju, plain
from .face import BLEED, CAMERA_FOOT, CARD, FOOT, Style, draw_copy

__all__ = ["BLEED", "FullCard"]

# Each takes its own game's kind of card.
FACES: dict[str, Callable[[Pen, Any, Style], None]] = {"barrenia": barrenia.draw, "kaiju": kaiju.draw}
BACKS = {"barrenia": backs.BARRENIA, "kaiju": backs.KAIJU}


class FullCard:
    box = CARD

    def __init__(self, ink_saving: bool, *, to_the_edge: bool, camera: bool = False) -> None:
        self._style = Style(ink_saving, to_the_edge, foot=CAMERA_FOOT if camera else FOOT)

    def draw(self, pen: Pen, copies: Copies) -> None:
        FACES.get(copies.game, plain.draw)(
            pen, copies.card, self._style._replace(art=copies.picture() if copies.picture else None)
        )

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None:
        draw_copy(pen, card, copy, code, self._style.foot)

    def draw_ground(self, pen: Pen, game: str) -> None:
        """A back's plain colour, out into the bleed, so that a cut that misses shows no edge."""
        if not self._style.ink_saving:
            pen.shape(rounded(CARD.inset(-BLEED, -BLEED)), BACKS.get(game, backs.PLAIN).ground)

    def draw_back(self, pen: Pen, game: str) -> None:
        back = BACKS.get(game, backs.PLAIN)
        pen.shape(rounded(CARD), WHITE if self._style.ink_saving else back.ground)
        pen.reuse(("back", game), CARD, partial(back.draw, pen, self._style.ink_saving))
