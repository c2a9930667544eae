"""What a move did, as it is stored."""

from ...games.engine import events
from .stored import Seat, Stored, stores


@stores(events.Event)
class Event(Stored):
    kind: str
    text: str
    brief: str = ""
    seat: Seat | None = None
    card: str = ""
    amount: int = 0
    what: str = ""
    total: int = 0
