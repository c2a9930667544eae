"""GPIO pins, by their BCM numbers, through gpiozero or through RPi.GPIO."""

import importlib
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import Any, Protocol

import gpiozero

from . import header
from .worker import Mendable

POLL_EVERY = 0.01  # well under the shortest tap of a finger
Level = Callable[[bool], None]
Pitch = Callable[[float | None], None]  # in hertz; None is silence


class NoPins(Mendable):
    """No pin at all can be reached."""


class Pins(Protocol):
    """Each pin is held for as long as its context is open."""

    def library(self) -> str:
        """Loads the library, and gives its name. Raises NoPins if it can't."""

    def button(self, pin: int, moved: Level) -> AbstractContextManager[bool]:
        """Pulls the pin up, and gives whether it is down already. `moved` gets every edge, chatter too."""

    def output(self, pin: int, *, high: bool = False) -> AbstractContextManager[Level]: ...

    def tone(self, pin: int) -> AbstractContextManager[Pitch]: ...


def real_pins(backend: str) -> Pins:
    return PolledPins() if backend == "RPi.GPIO" else ZeroPins()


class ZeroPins:
    def __init__(self, factory: gpiozero.Factory | None = None) -> None:
        """With no `factory`, gpiozero picks its own."""
        self._factory = factory
        self._lock = threading.Lock()

    def library(self) -> str:
        factory = self._chosen()
        chip = f", gpiochip{factory.chip}" if hasattr(factory, "chip") else ""
        return f"gpiozero on {type(factory).__name__.removesuffix('Factory')}{chip}"

    def _chosen(self) -> gpiozero.Factory:
        with self._lock:
            if self._factory is None:
                named = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower()
                if named == "mock":
                    raise NoPins("GPIOZERO_PIN_FACTORY is “mock”, so no real pin is read", "unset it")
                try:
                    if named == "lgpio" and gpiozero.Device.pin_factory is None:
                        _open_header()
                    gpiozero.Device.ensure_pin_factory()
                # A factory named in the environment raises whatever its own library does.
                except Exception as error:
                    reason = f"no GPIO library can reach the pins ({error})"
                    raise NoPins(reason, "install python3-lgpio") from error
                self._factory = gpiozero.Device.pin_factory
            return self._factory

    @contextmanager
    def button(self, pin: int, moved: Level) -> Iterator[bool]:
        # No bounce_time: it means something else on each factory, so the panel debounces.
        # And not gpiozero.Button, which adds a thread that wakes ten times a second.
        with closing(gpiozero.DigitalInputDevice(pin, pull_up=True, pin_factory=self._chosen())) as device:
            device.when_activated = lambda: moved(True)
            device.when_deactivated = lambda: moved(False)
            yield bool(device.value)

    @contextmanager
    def output(self, pin: int, *, high: bool = False) -> Iterator[Level]:
        with closing(gpiozero.OutputDevice(pin, initial_value=high, pin_factory=self._chosen())) as device:
            yield partial(setattr, device, "value")

    @contextmanager
    def tone(self, pin: int) -> Iterator[Pitch]:
        with closing(gpiozero.PWMOutputDevice(pin, pin_factory=self._chosen())) as device:

            def sound(hertz: float | None) -> None:
                # The pulses are made in software, so silence stops them altogether.
                device.frequency = hertz
                device.value = 0.5 if hertz else 0

            sound(None)
            yield sound


def _open_header() -> None:
    """If lgpio can't be loaded, or this is no Pi that we know, gpiozero is left to try its other ways."""
    if (chip := _name_header()) is not None:
        with suppress(ImportError, FileNotFoundError):  # lgpio needs a working folder that it can write to
            gpiozero.Device.pin_factory = header.lgpio_factory(chip)


def _name_header() -> int | None:
    """rpi-lgpio, which stands in for RPi.GPIO, takes the chip's number from the environment."""
    if (chip := header.chip_number()) is not None:
        os.environ.setdefault("RPI_LGPIO_CHIP", str(chip))
    return chip


class PolledPins:
    """RPi.GPIO can't detect edges on kernels from 6.6, so its buttons are polled."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._gpio: Any = None
        self._buttons: dict[int, tuple[Level, bool]] = {}
        self._polling = False

    def library(self) -> str:
        with self._lock:
            if self._gpio is None:
                try:
                    _name_header()
                    gpio = importlib.import_module("RPi.GPIO")
                    gpio.setwarnings(False)
                    gpio.setmode(gpio.BCM)
                # Besides ImportError there is RuntimeError away from a Pi, and lgpio's own type.
                except Exception as error:
                    raise NoPins(f"RPi.GPIO can't be used ({error})", "install python3-rpi-lgpio") from error
                self._gpio = gpio
        return "RPi.GPIO, polled"

    @contextmanager
    def _claimed(self, pin: int, *, high: bool | None = None) -> Iterator[Any]:
        self.library()
        gpio = self._gpio
        if high is None:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
        else:
            gpio.setup(pin, gpio.OUT, initial=int(high))
        try:
            yield gpio
        finally:
            gpio.cleanup(pin)

    @contextmanager
    def button(self, pin: int, moved: Level) -> Iterator[bool]:
        with self._claimed(pin) as gpio:
            time.sleep(0.001)  # for the pull-up to charge the wire
            with self._lock:
                down = not gpio.input(pin)
                self._buttons[pin] = (moved, down)
                if not self._polling:
                    self._polling = True
                    threading.Thread(target=self._poll, name="pins", daemon=True).start()
            try:
                yield down
            finally:
                with self._lock:
                    del self._buttons[pin]

    def _poll(self) -> None:
        while self._polling_goes_on():
            time.sleep(POLL_EVERY)

    def _polling_goes_on(self) -> bool:
        with self._lock:
            for pin, (moved, was_down) in self._buttons.items():
                try:
                    down = not self._gpio.input(pin)
                # One failed reading must not end the thread that every button depends on.
                except Exception:
                    down = False
                if down != was_down:
                    self._buttons[pin] = (moved, down)
                    moved(down)
            self._polling = bool(self._buttons)
            return self._polling

    @contextmanager
    def output(self, pin: int, *, high: bool = False) -> Iterator[Level]:
        with self._claimed(pin, high=high) as gpio:
            yield lambda level: gpio.output(pin, int(level))

    @contextmanager
    def tone(self, pin: int) -> Iterator[Pitch]:
        with self._claimed(pin, high=False) as gpio:
            pulses = [gpio.PWM(pin, 1000)]

            def sound(hertz: float | None) -> None:
                if hertz:
                    pulses[0].ChangeFrequency(hertz)
                    pulses[0].start(50)
                else:
                    pulses[0].stop()

            try:
                yield sound
            finally:
                # A PWM object writes to its pin as it is freed, so it must go before the pin does.
                pulses.pop().stop()


def pin_trouble(pin: int, error: Exception) -> tuple[str, str]:
    """What is wrong with a pin that couldn't be claimed, and what to do."""
    if isinstance(error, NoPins):
        return error.reason, error.fix
    said = str(error).lower()
    if "edge detection" in said:
        fix = 'install python3-lgpio, or set gpio = "RPi.GPIO" under [table]'
    elif "peripheral base" in said:
        fix = "on a Pi 5, install python3-rpi-lgpio in place of RPi.GPIO"
    elif isinstance(error, PermissionError) or "/dev/mem" in said:
        fix = "add this user to the gpio group"
    elif isinstance(error, gpiozero.PinPWMUnsupported):
        fix = "install python3-lgpio"
    else:
        fix = "stop the program or overlay that has it, or choose another pin"
    return f"GPIO {pin} can't be used ({str(error) or type(error).__name__})", fix
