"""The rules. Pure: nothing here reads a file, a clock or a random number."""

from .abilities.runtime.catalog import Catalog as Catalog
from .barrenia import BARRENIA
from .game import AnyGame
from .kaiju import KAIJU

GAMES: dict[str, AnyGame] = {game.name: game for game in (BARRENIA, KAIJU)}
