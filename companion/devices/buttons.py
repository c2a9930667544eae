"""The buttons, on gpiozero. Wire each between its pin and ground; the pin's own pull-up does the rest."""

import os
from collections.abc import Callable, Mapping

import gpiozero

from ..panel.keys import Button
from ..watched import Faults


class Buttons:
    def __init__(
        self,
        pins: Mapping[Button, int],
        edge: Callable[[Button, bool], None],
        faults: Faults,
        factory: gpiozero.Factory | None = None,
    ) -> None:
        """With no `factory`, gpiozero picks its own."""
        self._buttons: list[gpiozero.Button] = []
        if factory is None and os.environ.get("GPIOZERO_PIN_FACTORY") == "mock":
            faults.report("Buttons", "GPIOZERO_PIN_FACTORY is “mock”, so no real pin is read")
        for name, pin in pins.items():
            try:
                # No bounce_time: it means something else on each backend, so the panel debounces.
                button = gpiozero.Button(pin, pin_factory=factory)
            except gpiozero.BadPinFactory:
                faults.report("Buttons", "no GPIO library can reach the pins; install python3-lgpio")
                return
            # Each backend has error types of its own.
            except Exception as error:
                faults.report(f"Button {name}", f"GPIO {pin} can't be used ({error})")
                continue
            button.when_pressed = _callback(edge, name, True)
            button.when_released = _callback(edge, name, False)
            self._buttons.append(button)

    def close(self) -> None:
        for button in self._buttons:
            button.close()


def _callback(edge: Callable[[Button, bool], None], name: Button, down: bool) -> Callable[[], None]:
    return lambda: edge(name, down)
