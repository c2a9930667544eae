"""A 128×64 OLED that follows the scene. Wire VCC to 3.3 V, GND, and the rest to its I2C or SPI bus."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from ...config import Display
from ...panel.screens import drawing
from ...panel.screens.scene import Scene, ScreenName
from ...watched import Faults, Watched
from ..worker import Worker
from .buses import NoBus, Wire, place
from .controller import Controller

CHECK_EVERY = 1.0
REFRESH_EVERY = 5.0  # only for a display that can't say that it has lost power


class Oled(Worker):
    def __init__(
        self,
        name: ScreenName,
        settings: Display,
        connect: Callable[[], AbstractContextManager[Wire]],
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
        with self._connect() as wire:
            controller = Controller(wire, self._settings)
            shown = self._show(controller)
            # Only now: a wire that fails in every frame must not be announced as mended each second.
            self.faults.clear(self.part)
            checked = time.monotonic()
            while not self.closing.is_set():
                due = checked + (CHECK_EVERY if controller.tells else REFRESH_EVERY)
                self._wake.wait(due - time.monotonic())
                self._wake.clear()
                if self._scene.value is not shown:
                    shown = self._show(controller)
                if time.monotonic() >= due:
                    (controller.check if controller.tells else controller.refresh)()
                    checked = time.monotonic()
            controller.darken()

    def _show(self, controller: Controller) -> Scene:
        scene = self._scene.value
        controller.show(drawing.draw(scene, self._name), scene.light)
        return scene

    def explain(self, error: Exception) -> str:
        if isinstance(error, NoBus):
            return str(error)
        return f"nothing answers at {place(self._settings)}; check its wires"
