"""The default bot, for whichever game is being played."""

from typing import Any

from .barrenia import BarreniaBot
from .kaiju import KaijuBot
from .lookahead import Lookahead
from .sight import Player, Sight

_BOTS: dict[str, type[Lookahead[Any]]] = {"barrenia": BarreniaBot, "kaiju": KaijuBot}


def quick_bot(sight: Sight) -> Lookahead[Any]:
    return _BOTS[sight.game.name](sight)


def quick(sight: Sight) -> Player:
    return quick_bot(sight).wishes
