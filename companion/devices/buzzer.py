"""The buzzer. Wire a piezo between its pin and ground; one that draws over 16 mA needs a transistor."""

import queue
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from .. import config
from ..panel.screens.scene import Cue
from ..watched import Faults, Watched
from .pins import Pins, Pitch, pin_trouble
from .worker import Worker

# Notes as (hertz, seconds). The rhythms differ as well as the pitches, as an active buzzer has only one.
TUNES: dict[Cue, tuple[tuple[int, float], ...]] = {
    "paid": ((2637, 0.05),),
    "played": ((1568, 0.08), (2093, 0.08)),
    "attack": ((2349, 0.04), (1976, 0.04), (1568, 0.16)),
    "refused": ((440, 0.45),),
}
REST = 0.05


@contextmanager
def voice(settings: config.Buzzer, pins: Pins) -> Iterator[Pitch]:
    if settings.kind == "passive":
        with pins.tone(settings.pin) as sound:
            yield sound
    else:
        with pins.output(settings.pin) as level:
            yield lambda hertz: level(hertz is not None)


def play(cue: Cue, sound: Pitch, wait: Callable[[float], object]) -> None:
    for hertz, seconds in TUNES[cue]:
        sound(hertz)
        wait(seconds)
        sound(None)
        wait(REST)
    # Two tunes run together would be heard as a third.
    wait(REST * 2)


class Buzzer(Worker):
    def __init__(self, settings: config.Buzzer, cue: Watched[Cue | None], pins: Pins, faults: Faults) -> None:
        super().__init__("Buzzer", faults)
        self._settings = settings
        self._pins = pins
        self._due: queue.SimpleQueue[Cue | None] = queue.SimpleQueue()
        cue.watch(lambda: self._due.put(cue.value))

    def stop(self) -> None:
        super().stop()
        self._due.put(None)

    def work(self) -> None:
        try:
            with voice(self._settings, self._pins) as sound:
                self.faults.clear(self.part)
                while not self.closing.is_set():
                    if cue := self._newest(self._due.get()):
                        play(cue, sound, self.closing.wait)
        finally:
            self._newest(None)

    def explain(self, error: Exception) -> str:
        return "; ".join(pin_trouble(self._settings.pin, error))

    def _newest(self, cue: Cue | None) -> Cue | None:
        """A backlog would sound for cards that were played long ago."""
        with suppress(queue.Empty):
            while True:
                cue = self._due.get_nowait()
        return cue
