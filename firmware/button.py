"""One debounced button. Wire it between its pin and ground."""

from machine import Pin

_STEADY_MS = 10


class Button:
    def __init__(self, name: str, pin: int) -> None:
        self._name = name
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        self._down = self._raw = False
        self._steady = 0

    def step(self, elapsed: int) -> tuple[str, str] | None:
        raw = not self._pin.value()
        self._steady = self._steady + elapsed if raw == self._raw != self._down else 0
        self._raw = raw
        if self._steady < _STEADY_MS:
            return None
        self._down = raw
        return "down" if raw else "up", self._name
