"""Which number − and + move in play, Life or Energy, in bursts that undo together."""

import math
from dataclasses import dataclass

from ...games.display.views import View
from ...games.engine.commands import Command
from ...games.engine.seats import SEATS
from .keys import Press

BURST_GAP = 1.5


@dataclass(eq=False)
class _Burst:
    energy: bool = False
    pressed: float = -math.inf


class Bursts:
    def __init__(self, *, swap_energy: bool) -> None:
        self._swap_energy = swap_energy
        self._bursts: dict[str, _Burst] = {}  # by pair of buttons

    def end(self) -> None:
        self._bursts.clear()

    def nudge(self, press: Press, view: View, health: str, now: float) -> tuple[Command, object]:
        """The correction, and the burst that it belongs to. `health` is the game's verb for it."""
        seat, pair = SEATS[press.button.startswith("p2")], press.button.rpartition("_")[0]
        burst = self._bursts.get(pair, _Burst())
        energy = "energy" in pair or press.alt != (self._swap_energy and view.energy_stage)
        # A burst keeps the meaning that it began with, so ALT may be let go.
        keeps_meaning = press.repeat or not press.alt
        if now - burst.pressed >= BURST_GAP or (energy != burst.energy and not keeps_meaning):
            burst = _Burst(energy)
        burst.pressed, self._bursts[pair] = now, burst
        return Command("energy" if burst.energy else health, seat, change=press.step), burst
