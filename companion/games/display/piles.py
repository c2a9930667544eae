"""A player's hand and piles, as scripts and screens see them."""

from collections import Counter
from typing import Any

from ..abilities.runtime.board import AnyAbilityBoard
from ..engine.commands import UNSCANNED
from ..engine.numbers import MOST
from ..engine.seats import Seat
from ..engine.zones import HIDDEN
from .corrections import group, moves_from
from .views import Action, Entry, PileView


def counts(board: AnyAbilityBoard, seat: Seat) -> dict[str, int]:
    player = board.state[seat]
    return {word: len(player.zone(pile)) for pile, word in board.pile_names.items()}


def known(board: AnyAbilityBoard, seat: Seat) -> dict[str, list[str]]:
    """Ids by pile, for the piles that have any."""
    zones = {word: board.state[seat].zone(pile) for pile, word in board.pile_names.items()}
    return {word: list(zone.known) for word, zone in zones.items() if zone.known}


def summary(board: AnyAbilityBoard, seat: Seat) -> dict[str, Any]:
    return {**counts(board, seat), "known": known(board, seat)}


def opened(board: AnyAbilityBoard, seat: Seat) -> list[PileView]:
    return [_opened(board, seat, pile, word) for pile, word in board.pile_names.items()]


def _opened(board: AnyAbilityBoard, seat: Seat, pile: str, word: str) -> PileView:
    zone, title = board.state[seat].zone(pile), board.cards.mechanics.pile_titles[pile]
    title = title[0].upper() + title[1:]
    cards = [(card, 1) for card in zone.known] if pile == "deck" else Counter(zone.known).items()
    known = [
        action
        for card, copies in cards
        for name in [board.card(card).name]
        for action in group(name + f" ×{copies}" * (copies > 1), moves_from(board, seat, card, word), name)
    ]
    change = Entry("change", f"Change {title} by", 1, least=-MOST, remember=False)
    actions = [Action(f"{title} +/−", (f"{seat} {word} {{change:+}}",), (change,), by_hand=True)]
    if zone.unknown:
        actions += group("Move an unknown card", moves_from(board, seat, UNSCANNED, word))
    return PileView(word, title, len(zone), pile in HIDDEN, known, actions)
