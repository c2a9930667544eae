"""Passes one reader's cards and buttons to the panel, and takes them all back when the reader goes."""

import math
import time

from ...inputs.reads import ReaderName
from ...panel.controls.keys import SETTLE_TIME, Button
from ...panel.panel import Panel
from .codes import IsCard, looks_like_a_card

_TABLE_BUTTONS: dict[str, Button] = {"next": "next", "end": "end", "undo": "undo", "alt": "alt"}
_SEAT_BUTTONS: dict[ReaderName, dict[str, Button]] = {
    "p1": {"minus": "p1_minus", "plus": "p1_plus"},
    "p2": {"minus": "p2_minus", "plus": "p2_plus"},
    "shared": {},
}
_MOST_RESTING = 16


def part(seat: ReaderName) -> str:
    return f"Reader {seat.upper()}"


class Feed:
    def __init__(self, seat: ReaderName, panel: Panel, is_card: IsCard = looks_like_a_card) -> None:
        self.part = part(seat)
        self.is_card = is_card
        self._seat = seat
        self._panel = panel
        self._buttons = _TABLE_BUTTONS | _SEAT_BUTTONS[seat]
        self._resting: list[str] = []
        self._held: set[Button] = set()
        self._moved_at: dict[Button, float] = {}

    def code(self, code: str) -> None:
        """From a reader that can't tell when a card is lifted."""
        self._panel.read(self._seat, code)

    def event(self, what: str, which: str) -> None:
        """One of the pod protocol's events. Those that a later firmware may add are ignored."""
        if what == "on":
            self._resting.append(which)
            self._panel.read(self._seat, which, reports_lifting=True)
            if len(self._resting) > _MOST_RESTING:
                self.event("off", self._resting[0])
        elif what == "off" and which in self._resting:
            self._resting.remove(which)
            self._panel.lifted(self._seat, which)
        elif what in ("down", "up") and which in self._buttons:
            self._edge(self._buttons[which], down=what == "down")

    def let_go(self) -> None:
        while self._resting:
            self.event("off", self._resting[0])
        for button in sorted(self._held):
            self._edge(button, down=False)

    def _edge(self, button: Button, *, down: bool) -> None:
        if down == (button in self._held):
            return
        # Edges that queued behind a lost line come all at once, and the panel would take them for chatter.
        time.sleep(max(0, self._moved_at.get(button, -math.inf) + SETTLE_TIME * 1.2 - time.monotonic()))
        self._panel.edge(button, down)
        self._held ^= {button}
        self._moved_at[button] = time.monotonic()
