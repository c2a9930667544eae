"""The wire to one display, I2C or SPI, through luma's interfaces."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace
from typing import Protocol

import smbus2
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c, spi

from ...config import Display
from ..pins import Level, Pins, pin_trouble
from ..worker import Mendable

SPI_SPEED = 4_000_000  # the most that an SH1106 is rated for


class Wire(Protocol):
    def command(self, *command: int) -> None: ...

    def data(self, data: Sequence[int]) -> None: ...

    def status(self) -> int | None:
        """The controller's status byte, or None on a wire that runs one way."""


class NoBus(Mendable):
    """The bus itself can't be opened, as against a display on it that doesn't answer."""


class BusOff(NoBus):
    """The operating system hasn't switched the bus on."""


def place(settings: Display) -> str:
    if settings.interface == "spi":
        return f"chip select {settings.chip_select} on SPI bus {settings.bus}"
    return f"{settings.address:#x} on I2C bus {settings.bus}"


@contextmanager
def real_wire(settings: Display, pins: Pins) -> Iterator[Wire]:
    with ExitStack() as stack:
        bus = f"{settings.interface.upper()} bus {settings.bus}"
        try:
            wire = _spi(settings, pins, stack) if settings.interface == "spi" else _i2c(settings, stack)
        except (FileNotFoundError, DeviceNotFoundError) as error:
            raise BusOff(f"{bus} isn't switched on", "run the installer, and reboot") from error
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM):
                raise
            raise NoBus(
                f"no permission for {bus}", f"add this user to the {settings.interface} group"
            ) from error
        except ImportError as error:
            raise NoBus(f"{bus} needs the spidev module", "install python3-spidev") from error
        yield wire


def _i2c(settings: Display, stack: ExitStack) -> Wire:
    # luma only writes, so the status is read through a handle of our own.
    bus = stack.enter_context(closing(smbus2.SMBus(settings.bus)))
    writer = i2c(port=settings.bus, address=settings.address)
    stack.callback(writer.cleanup)
    return SimpleNamespace(
        command=writer.command, data=writer.data, status=lambda: bus.read_byte_data(settings.address, 0x00)
    )


def _spi(settings: Display, pins: Pins, stack: ExitStack) -> Wire:
    def claim(pin: int) -> Level:
        try:
            return stack.enter_context(pins.output(pin, high=True))
        # Each library has error types of its own.
        except Exception as error:
            raise NoBus(*pin_trouble(pin, error)) from error

    # Left alone, luma would drive these two with RPi.GPIO, whichever library has the other pins.
    levels = {"dc": claim(settings.dc_pin), "reset": claim(settings.reset_pin)}
    gpio = SimpleNamespace(
        LOW=False, HIGH=True, OUT=None, setup=lambda *_: None, output=lambda role, high: levels[role](high)
    )
    writer = spi(
        gpio=gpio,
        gpio_DC="dc",
        gpio_RST="reset",
        port=settings.bus,
        device=settings.chip_select,
        bus_speed_hz=SPI_SPEED,
        reset_hold_time=0.01,
        reset_release_time=0.01,
    )
    stack.callback(writer.cleanup)
    return SimpleNamespace(command=writer.command, data=writer.data, status=lambda: None)
