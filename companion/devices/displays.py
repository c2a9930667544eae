"""A 128×64 OLED, on luma.oled. Wire VCC to 3.3 V, GND, and SDA and SCL to its I2C bus."""

import threading
from collections.abc import Callable
from typing import Protocol

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306

from ..config import Display
from ..panel import screens
from ..panel.scene import Scene, ScreenName
from ..watched import Faults, Watched
from .worker import Worker

CONTRAST = {"bright": 0xCF, "dim": 0x01}
_NO_OPERATION = 0xE3


class Wire(Protocol):
    """What luma calls a serial interface."""

    def command(self, *command: int) -> None: ...
    def data(self, data: list[int]) -> None: ...
    def cleanup(self) -> None: ...


def i2c_wire(settings: Display) -> Wire:
    wire: Wire = i2c(port=settings.bus, address=settings.address)
    return wire


class Oled(Worker):
    def __init__(
        self,
        name: ScreenName,
        settings: Display,
        connect: Callable[[], Wire],
        scene: Watched[Scene],
        faults: Faults,
    ) -> None:
        super().__init__(f"Display {name.upper()}", faults)
        self._name = name
        self._settings = settings
        self._connect = connect
        self._scene = scene
        self._wake = threading.Event()
        scene.watch(self._wake.set)

    def stop(self) -> None:
        super().stop()
        self._wake.set()

    def work(self) -> None:
        wire = self._connect()
        try:
            # Each luma device leaves an exit hook behind, so none is made until the display answers.
            wire.command(_NO_OPERATION)
            device = ssd1306(wire)
            device.persist = True
            self.faults.clear(self.part)
            self._follow(device)
            device.hide()
        finally:
            wire.cleanup()

    def _follow(self, device: ssd1306) -> None:
        shown, light = None, "bright"
        while not self.closing.is_set():
            self._wake.clear()
            scene = self._scene.value
            if (image := screens.draw(scene, self._name)) != shown:
                device.display(image)
                shown = image
            if scene.light != light:
                light = scene.light
                if light == "off":
                    device.hide()
                else:
                    device.contrast(CONTRAST[light])
                    device.show()
            if not self.closing.is_set():
                self._wake.wait()

    def explain(self, error: Exception) -> str:
        bus, address = self._settings.bus, self._settings.address
        if isinstance(error, DevicePermissionError):
            return f"no permission for I2C bus {bus}; add this user to the i2c group"
        if isinstance(error, DeviceNotFoundError) and "address" not in str(error):
            return f"I2C bus {bus} isn't switched on"
        return f"nothing answers at {address:#x} on I2C bus {bus}; check its wires"
