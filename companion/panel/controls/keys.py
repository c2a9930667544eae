"""Turns the raw edges of buttons into presses: debounced, repeating, and with ALT as a shift key."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

Button = Literal[
    "p1_minus",
    "p1_plus",
    "p2_minus",
    "p2_plus",
    "next",
    "end",
    "undo",
    "alt",
    "p1_energy_minus",
    "p1_energy_plus",
    "p2_energy_minus",
    "p2_energy_plus",
]

SETTLE_TIME = 0.015
REPEAT_DELAY = 0.5
REPEAT_EVERY = 0.15
MOST_REPEATS = 100  # so that a jammed button doesn't write for ever


class Press(NamedTuple):
    button: Button
    alt: bool = False
    repeat: bool = False

    @property
    def step(self) -> int:
        """−1 or +1 for a − or + button, 0 for the others."""
        return self.button.endswith("plus") - self.button.endswith("minus")


@dataclass
class _Key:
    raw: bool = False
    down: bool = False
    settles: float = -math.inf
    repeats_at: float = math.inf
    repeats: int = 0


class Keys:
    """A press counts at its first edge. Chatter is then ignored, and the pin is looked at again once it
    has settled, so that a quick release is never swallowed."""

    def __init__(self) -> None:
        self._keys: dict[Button, _Key] = {}
        self._alt_alone = False

    def edge(self, button: Button, down: bool, now: float) -> list[Press]:
        presses = self.due(now)
        key = self._keys.setdefault(button, _Key())
        key.raw = down
        return presses + (self._follow(button, key, now) if now >= key.settles else [])

    def due(self, now: float) -> list[Press]:
        presses = []
        for button, key in self._keys.items():
            if now >= key.settles:
                presses += self._follow(button, key, key.settles)
            if now >= key.repeats_at:
                key.repeats += 1
                key.repeats_at = now + REPEAT_EVERY if key.repeats < MOST_REPEATS else math.inf
                presses.append(Press(button, self._alt_held(), repeat=True))
        return presses

    def deadline(self) -> float:
        """When `due` will next have something to do."""
        times = (
            min(key.repeats_at, key.settles if key.raw != key.down else math.inf)
            for key in self._keys.values()
        )
        return min(times, default=math.inf)

    def _alt_held(self) -> bool:
        return "alt" in self._keys and self._keys["alt"].down

    def _follow(self, button: Button, key: _Key, now: float) -> list[Press]:
        if key.raw == key.down:
            return []
        key.down, key.settles, key.repeats_at = key.raw, now + SETTLE_TIME, math.inf
        if button == "alt":
            tapped, self._alt_alone = self._alt_alone and not key.down, key.down
            return [Press("alt")] if tapped else []
        if not key.down:
            return []
        self._alt_alone = False
        press = Press(button, self._alt_held())
        if press.step:
            key.repeats_at, key.repeats = now + REPEAT_DELAY, 0
        return [press]
