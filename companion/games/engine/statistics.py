"""What one match tells the designer, in terms that suit any game."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from .commands import UNSCANNED
from .events import Event
from .seats import Seat


class Side(Struct, frozen=True, omit_defaults=True, gc=False):
    groups: dict[str, str] = {}  # what its wins count toward, such as its Territory
    played: dict[str, int] = {}  # by card
    paid: dict[str, int] = {}
    brought: dict[str, str] = {}  # the card behind a group, such as its kaiju
    damage: dict[str, list[int]] = {}  # by card, what each of its attacks dealt
    other_damage: dict[str, list[int]] = {}  # by title, for attacks with no known card


class Evidence(Struct, frozen=True):
    sides: dict[Seat, Side]
    figures: dict[str, int]  # totals for the match, by title


def cards_in(events: Iterable[Event], seat: Seat, *kinds: str) -> Counter[str]:
    """How often each known card of this seat is the subject of such an event."""
    mine = (event for event in events if event.seat == seat and event.kind in kinds)
    return Counter(event.card for event in mine if event.card not in ("", UNSCANNED))
