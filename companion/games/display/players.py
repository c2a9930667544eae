"""A player's numbers, piles and lasting effects with their corrections, for the ALT menu and the phone."""

from collections.abc import Container
from itertools import zip_longest

from ..abilities.runtime.board import AnyAbilityBoard
from ..engine.numbers import MOST
from ..engine.seats import Seat
from . import piles
from .corrections import effect_actions, lift_actions
from .lasting import effects_on
from .views import Action, Entry, PlayerView


def player_view(board: AnyAbilityBoard, seat: Seat, verbs: Container[str]) -> PlayerView:
    """`verbs` are the game's."""
    counts = [
        Action(f"{verb.title()} a card", (f"{seat} {verb}",), by_hand=True) for verb in ("draw", "discard")
    ]
    numbers = ["hand", "deck", board.health_name.lower(), "energy", "items", *board.pile_names.values()]
    for verb in dict.fromkeys(each for each in numbers if each in verbs):
        change = Entry("change", f"Change {verb.title()} by", 1, least=-MOST, remember=False)
        counts.append(
            Action(f"{verb.title()} +/−", (f"{seat} {verb} {{change:+}}",), (change,), by_hand=True)
        )
    lasting = list(zip_longest(effects_on(board, seat), lift_actions(board, seat)))
    return PlayerView(
        board.who(seat), lasting, counts, piles.opened(board, seat), effect_actions(board, seat)
    )
