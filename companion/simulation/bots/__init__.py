"""The bots, by name."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...games.engine.commands import Command
from .choices import choices
from .quick import quick
from .searching import searching
from .sight import Player, Sight


class Bot(NamedTuple):
    about: str
    player: Callable[[Sight], Player]


def _at_random(sight: Sight) -> Player:
    def wishes() -> Iterator[Command]:
        legal = choices(sight.game, sight.state, sight.cards)
        return iter(sight.random.sample(legal, len(legal)))

    return wishes


DEFAULT = "quick"
BOTS = {
    "quick": Bot("Plans its turn and looks one move ahead", quick),
    "searching": Bot("Plays each move out against guesses at the hidden cards; far slower", searching),
    "random": Bot("Makes any legal move", _at_random),
}
