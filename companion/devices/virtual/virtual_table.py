"""The wires of a table that isn't there: mock pins under gpiozero, and software displays under luma."""

import threading
import time

from gpiozero.pins.mock import MockFactory, MockPWMPin

from ...config import Settings
from ...games.engine.seats import Seat
from ...panel.controls.keys import SETTLE_TIME, Button
from ...panel.panel import Panel
from .virtual_display import VirtualDisplay


class VirtualTable:
    def __init__(self, settings: Settings, panel: Panel) -> None:
        self.pins = MockFactory(pin_class=MockPWMPin)
        self.displays = {
            name: VirtualDisplay(each.driver, each.rotate)
            for name, each in settings.displays.items()
            if each.enabled
        }
        self.buttons = settings.buttons
        self._panel = panel
        self._finger = threading.Lock()

    def push(self, button: Button, down: bool) -> None:
        with self._finger:
            pin = self.pins.pin(self.buttons[button])
            if down:
                pin.drive_low()
            else:
                pin.drive_high()
            # Requests can arrive closer together than a finger moves, and would be taken for chatter.
            time.sleep(SETTLE_TIME * 1.2)

    def tap(self, seat: Seat, code: str) -> None:
        self._panel.read(seat, code)
        self._panel.lifted(seat, code)
