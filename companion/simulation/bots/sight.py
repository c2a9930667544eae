"""All that a bot is given: what its seat may see, with guesses in place of the hidden cards."""

from collections.abc import Mapping
from random import Random

from ...games import Catalog
from ...games.engine.commands import Command
from ...games.engine.seats import Seat
from ...games.engine.state import AnyState
from ...games.game import AnyGame
from ..choices import choices


class Sight:
    def __init__(
        self, game: AnyGame, cards: Catalog, seat: Seat, listed: Mapping[Seat, list[str]], random: Random
    ) -> None:
        self.game, self.cards, self.seat, self.listed, self.random = game, cards, seat, listed, random

    def look(self, state: AnyState) -> None:
        self._true = state

    def choices(self) -> list[Command]:
        return choices(self.game, self._true, self.cards)
