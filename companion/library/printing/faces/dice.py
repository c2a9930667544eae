"""The choices that make one card's picture differ from the next."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Seeded with a card's id, they make it look the same on any day and after any edit."""

    def __init__(self, seed: str | int) -> None:
        self._next = Random(seed).random  # the one method that Python promises never to change

    def between(self, low: float, high: float) -> float:
        return round(low + (high - low) * self._next(), 2)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]

    def variant(self, of: int = 12) -> int:
        """A seed for a long outline. With few of them, cards share outlines and a large PDF stays small."""
        return self.pick(range(of))
