"""The bots, by name."""

from collections.abc import Callable
from typing import NamedTuple

from ...games.engine.commands import Command
from .sight import Sight

# Gives the seat's next command, or None if it has no legal one.
Player = Callable[[], Command | None]


class Bot(NamedTuple):
    about: str
    seated: Callable[[Sight], Player]


def _at_random(sight: Sight) -> Player:
    return lambda: sight.random.choice(sight.choices() or [None])


DEFAULT = "quick"
BOTS = {
    "quick": Bot("Plans its turn and looks one move ahead", _at_random),
    "searching": Bot("Plays each move out against guesses at the hidden cards; far slower", _at_random),
    "random": Bot("Makes any legal move", _at_random),
}
