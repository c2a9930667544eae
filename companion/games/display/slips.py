"""What a game says about forgotten scans and presses, so that the likeliest can be offered first.

Likelihood is counted as doubt, which adds up: each point makes an explanation about a third as likely.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..engine.cards import Card
from ..engine.commands import Command, Ref
from ..engine.events import Event
from ..engine.seats import Seat
from ..engine.state import State
from .views import Action

FROM_HAND = 2.3  # that a hand held this very card
FROM_FIELD = 0.5
BY_NEXT = 1.5  # that a table stepped with NEXT where a scan or END would have done it
FORGOTTEN = 1.0
UNLIKELY = 8.0  # from here on it is listed, and not advised
ANY_CARD = ("{scan}",)


class Latest(NamedTuple):
    """The input that was refused, or that may have been misread."""

    command: Command
    refused: bool
    state: State[Any]  # as it is now
    decks: Mapping[Seat, Sequence[Card]]  # empty for a seat that named none
    told: Sequence[Event]  # in the moves before it


class Gap(NamedTuple):
    """A place between two moves where something may have been left out."""

    following: Command
    back: int  # how many moves came between it and the latest input
    turns_ago: int
    latest: Latest


class Slip(NamedTuple):
    action: Action
    doubt: float
    trials: Sequence[tuple[str, ...]] = ()  # it is on offer if one of these fits; by default, its commands


def scan_of(seat: Seat, card: Card) -> Action:
    return Action(card.name, (f"{seat} scan {Ref(card.id)} ask=yes",))


def missed_card(label: str, question: str, known: Sequence[Action], unscanned: Action, doubt: float) -> Slip:
    """For a card that is one of a few, the likeliest first."""
    choices = (*known, unscanned)
    first = choices[0]
    action = Action(
        label, first.commands, first.fields, question=question, choices=choices, any_card=ANY_CARD
    )
    return Slip(action, doubt, [choice.filled({}) for choice in known or choices])
