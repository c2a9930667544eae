"""Moves cards between a player's zones."""

from .commands import UNSCANNED
from .seats import Seat
from .state import AnyState


def draw(state: AnyState, seat: Seat, count: int) -> int:
    return state[seat].deck.pass_first(count, state[seat].hand)


def discard(state: AnyState, seat: Seat, count: int) -> int:
    """A table doesn't say which cards. In a match that was dealt, those that were put first go."""
    hand = state[seat].hand
    if 0 < count < len(hand) and not state.dealt:
        hand.forget()
    return hand.pass_first(count, state[seat].discards)


def next_discard(state: AnyState, seat: Seat, count: int, picked: int) -> list[str]:
    """The cards to choose from, once so many are picked. Only a match that was dealt asks."""
    hand = state[seat].hand.known
    cards = list(dict.fromkeys(hand[picked:]))
    return cards if state.dealt and picked < count < len(hand) and len(cards) > 1 else []


def take_from_hand(state: AnyState, seat: Seat, card: str) -> None:
    player = state[seat]
    if not player.hand:
        player.untracked -= 1
        return
    if card == UNSCANNED:
        player.hand.forget()
    player.hand.take(card)


def put(state: AnyState, seat: Seat, card: str, to: str, luck: float) -> str:
    """`to` is a zone, or the `top` or `bottom` of the deck; `deck` shuffles it in. Gives the zone."""
    deck = state[seat].deck
    if to == "top":
        deck.put_on_top(card)
    elif to == "bottom":
        deck.put_underneath(card)
    elif to == "deck" and state.dealt:
        deck.known.insert(int(luck * (len(deck) + 1)), card)
    elif to == "deck":
        deck.add(card)
        deck.forget()
    else:
        state[seat].zone(to).add(card)
        return to
    return "deck"
