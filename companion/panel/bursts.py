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
_ALL_READY = "Every item is ready. Tap ALT to add an item."


class Nudge(NamedTuple):
    commands: Commands = ()
    burst: object = None
    settles: bool = False
    absorbed: bool = False
    note: str = ""  # why there is no command


@dataclass(eq=False)
class _Burst:
    energy: bool = False
    pressed: float = -math.inf


@dataclass
class _Countdown:
    """Damage that is in the numbers already, and that the defender may still be counting off."""

    button: str = ""
    left: int = 0
    pressed: float = -math.inf


class Bursts:
    def __init__(self, *, swap_energy: bool) -> None:
        self._swap_energy = swap_energy
        self._bursts: dict[str, _Burst] = {}  # by pair of buttons
        self._countdown = _Countdown()

    def end(self) -> None:
        """A countdown goes on, since the attacker may well press END before it is over."""
        self._bursts.clear()

    def end_countdown(self) -> None:
        self._countdown = _Countdown()

    def nudge(self, press: Press, view: View, now: float) -> Nudge:
        seat, pair = SEATS[press.button.startswith("p2")], press.button.rpartition("_")[0]
        burst, player, countdown = self._bursts.get(pair, _Burst()), view.seats[seat], self._countdown
        energy = "energy" in pair or press.alt != (self._swap_energy and view.energy_stage)
        # A burst keeps the meaning that it began with, so ALT may be let go.
        keeps_meaning = press.repeat or not press.alt
        if now - burst.pressed >= BURST_GAP or (energy != burst.energy and not keeps_meaning):
            burst = _Burst(energy)
        burst.pressed, self._bursts[pair] = now, burst
        correction = f"{seat} {'energy' if burst.energy else view.health.lower()} {press.step:+}"
        if burst.energy:
            full = press.step > 0 and player.energy == player.items
            return Nudge(note=_ALL_READY) if full else Nudge((correction,), burst)
        if press.button == countdown.button and countdown.left > 0 and now - countdown.pressed < ABSORB_GAP:
            countdown.left, countdown.pressed = countdown.left - 1, now
            return Nudge(absorbed=True)
        if view.attack and view.attack.defender == seat and press.step < 0:
            self._countdown = _Countdown(press.button, view.attack.damage - 1, now)
            return Nudge(("next",) if view.attack.damage else ("next", correction), burst, settles=True)
        return Nudge((correction,), burst)
