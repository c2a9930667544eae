"""The buttons. Wire each between its pin and ground; the pin's own pull-up does the rest."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial

from ..panel.controls.keys import Button
from ..watched import Faults
from .pins import NoPins, Pins, pin_trouble
from .worker import Worker

CLAIM_EVERY = 5.0


class Buttons(Worker):
    """Its thread only keeps asking for the pins that it couldn't have at first."""

    def __init__(
        self, wiring: Mapping[Button, int], edge: Callable[[Button, bool], None], pins: Pins, faults: Faults
    ) -> None:
        super().__init__("Buttons", faults)
        self._missing = dict(wiring)
        self._edge = edge
        self._pins = pins
        self._held = ExitStack()
        self._lock = threading.Lock()

    def start(self) -> None:
        # On this thread, so that no press is missed once the table says that it is ready.
        self._claim()
        super().start()

    def close(self) -> None:
        super().close()
        with self._lock:
            self._held.close()

    def work(self) -> None:
        while not self.closing.wait(CLAIM_EVERY if self._missing else None):
            self._claim()

    def explain(self, error: Exception) -> str:
        return str(error)

    def _claim(self) -> None:
        with self._lock:
            for name, pin in list(self._missing.items()):
                try:
                    self._held.enter_context(self._pins.button(pin, partial(self._edge, name)))
                except NoPins as error:
                    self.faults.report(self.part, self.explain(error))
                    return
                # Each library has error types of its own.
                except Exception as error:
                    self.faults.report(f"Button {name}", "; ".join(pin_trouble(pin, error)))
                else:
                    del self._missing[name]
                    self.faults.clear(f"Button {name}")
            self.faults.clear(self.part)
