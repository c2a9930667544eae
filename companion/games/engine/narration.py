"""Collects the events of one command."""

from collections.abc import Iterator
from contextlib import contextmanager

from .cards import Card
from .events import Event
from .seats import Seat


class Log:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.cause: Card | None = None  # whose effect is under way
        self.reminded: set[tuple[str, str]] = set()  # each card, and the line of it that was shown

    def say(
        self,
        kind: str,
        text: str,
        brief: str = "",
        seat: Seat | None = None,
        card: str = "",
        amount: int = 0,
        what: str = "",
    ) -> None:
        self.events.append(Event(kind, text, brief, seat, card, amount, what))

    def tell(self, kind: str, what: str, seat: Seat, card: str = "") -> None:
        """Say the same in the log and on the displays, naming the card that caused it, if one did."""
        text = f"{self.cause.name}: {what}." if self.cause else f"{what[:1].upper()}{what[1:]}."
        self.say(kind, text, text, seat, card)

    def insist(self, rule: str, reason: str, *, unseen: bool = False) -> None:
        """Once for each rule."""
        if not any(event.kind == "forced" and event.what == rule for event in self.events):
            text = f"The table insists: {reason} ({rule})."
            self.events.append(Event("forced", text, "FORCED.", amount=int(not unseen), what=rule))

    @contextmanager
    def because(self, card: Card) -> Iterator[None]:
        self.cause = card
        try:
            yield
        finally:
            self.cause = None
