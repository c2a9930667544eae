"""What − and + mean in play: Life or Energy, in bursts that undo together."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ..games.seats import SEATS
from ..games.view import View
from .dialog import Commands
from .keys import Press

BURST_GAP = 1.5
ABSORB_GAP = 5.0  # people count damage down more slowly than they tap


class Nudge(NamedTuple):
    commands: Commands = ()
    joins: int | None = None
    settles: bool = False
    absorbed: bool = False
    note: str = ""  # why there is no command


@dataclass
class _Burst:
    energy: bool = False
    pressed: float = -math.inf
    seq: int | None = None
    absorbs: int = 0


class Bursts:
    def __init__(self, *, swap_energy: bool) -> None:
        self._swap_energy = swap_energy
        self._bursts: dict[str, _Burst] = {}  # by pair of buttons
        self._latest = _Burst()

    def end(self) -> None:
        self._bursts.clear()

    def applied(self, seq: int) -> None:
        """The latest nudge took the table to `seq`."""
        self._latest.seq = seq

    def nudge(self, press: Press, view: View, seq: int, now: float) -> Nudge:
        seat = SEATS[press.button.startswith("p2")]
        pair = press.button.rpartition("_")[0]
        burst, player = self._bursts.get(pair, _Burst()), view.seats[seat]
        absorbing = burst.absorbs > 0 and burst.seq == seq and press.step < 0
        going_on = now - burst.pressed < (ABSORB_GAP if absorbing else BURST_GAP)
        energy = "energy" in pair or press.alt != (self._swap_energy and view.energy_stage)
        # A burst keeps the meaning that it began with, so ALT may be let go.
        keeps_meaning = press.repeat or not press.alt
        if not going_on or (energy != burst.energy and not keeps_meaning):
            burst, absorbing = _Burst(energy), False
        burst.pressed, self._latest = now, burst
        self._bursts[pair] = burst
        if absorbing:
            burst.absorbs -= 1
            return Nudge(absorbed=True)

        burst.absorbs = 0
        correction = f"{seat} {'energy' if burst.energy else view.health.lower()} {press.step:+}"
        if view.attack and view.attack.defender == seat and press.step < 0 and not burst.energy:
            burst.absorbs = view.attack.damage - 1
            return Nudge(("next",) if view.attack.damage else ("next", correction), settles=True)
        if burst.energy and press.step > 0 and player.energy == player.items:
            return Nudge(note="Every item is ready. Tap ALT to add an item.")
        return Nudge((correction,), burst.seq)
