"""A player's hand and piles, as scripts and screens see them."""

from typing import Any

from ..abilities.runtime.board import AnyAbilityBoard
from ..engine.seats import Seat


def counts(board: AnyAbilityBoard, seat: Seat) -> dict[str, int]:
    player = board.state[seat]
    return {word: len(player.zone(pile)) for pile, word in board.pile_names.items()}


def known(board: AnyAbilityBoard, seat: Seat) -> dict[str, list[str]]:
    """Ids by pile, for the piles that have any."""
    zones = {word: board.state[seat].zone(pile) for pile, word in board.pile_names.items()}
    return {word: list(zone.known) for word, zone in zones.items() if zone.known}


def summary(board: AnyAbilityBoard, seat: Seat) -> dict[str, Any]:
    return {**counts(board, seat), "known": known(board, seat)}
