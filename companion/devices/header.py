"""Finds the GPIO chip behind the 40-pin header. A Pi 5's has been number 4, 0 and 15, by its kernel."""

from contextlib import suppress
from pathlib import Path

import gpiozero

CHIPS = Path("/sys/bus/gpio/devices")
_CONTROLLERS = {"raspberrypi,rp1-gpio", "brcm,bcm2711-gpio", "brcm,bcm2835-gpio"}


def chip_number() -> int | None:
    for chip in sorted(CHIPS.glob("gpiochip*")):
        with suppress(OSError):
            if _CONTROLLERS & set((chip / "of_node/compatible").read_text().split("\0")):
                return int(chip.name.removeprefix("gpiochip"))
    return None


def lgpio_factory(chip: int) -> gpiozero.Factory:
    from gpiozero.pins import lgpio as backend

    class LGPIOFactory(backend.LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0.1 takes a chip's number, and then opens the one that it expects instead."""

        def __init__(self) -> None:
            super(backend.LGPIOFactory, self).__init__()
            self._handle = backend.lgpio.gpiochip_open(chip)
            self._chip, self.pin_class = chip, backend.LGPIOPin

    return LGPIOFactory()
