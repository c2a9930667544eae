"""The choices that make one card's picture differ from the next."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ....games.cards import Card, folded

T = TypeVar("T")


class Dice:
    """They depend on the card's id alone, so that it looks the same on any day and after any edit."""

    def __init__(self, card: Card) -> None:
        self._next = Random(folded(card.id)).random  # the one method that Python promises never to change

    def between(self, low: float, high: float) -> float:
        return round(low + (high - low) * self._next(), 2)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]
