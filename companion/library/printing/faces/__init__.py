"""Whole cards. A game's face is registered here; one without gets a plain face."""

from collections.abc import Callable
from typing import Any

from ....games.cards import Card
from ..pen import Pen
from . import barrenia, kaiju, plain
from .face import CARD, draw_copy

# Each takes the pen, its own game's kind of card, and whether to save ink.
FACES: dict[str, Callable[[Pen, Any, bool], None]] = {"barrenia": barrenia.draw, "kaiju": kaiju.draw}


class FullCard:
    box = CARD

    def __init__(self, ink_saving: bool) -> None:
        self._ink_saving = ink_saving

    def draw(self, pen: Pen, game: str, card: Card) -> None:
        FACES.get(game, plain.draw)(pen, card, self._ink_saving)

    def draw_copy(self, pen: Pen, card: Card, copy: int, code: str) -> None:
        draw_copy(pen, copy, code)
