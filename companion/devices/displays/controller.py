"""Speaks to an SSD1306 or SH1106: sets it up, sends only what changed, and notices when it has been reset."""

from functools import cache
from types import SimpleNamespace

from PIL import Image

from ...config import Display
from ...panel.screens.scene import Light
from . import windows
from .buses import Wire
from .windows import Frame, Window

_OFF, _ON, _CONTRAST, _NO_OPERATION = 0xAE, 0xAF, 0x81, 0xE3
_CONTRASTS = {"bright": 0xCF, "dim": 0x01}
_STATUS_OFF = 0x40
_SIGNATURES = {0x03: "ssd1306", 0x06: "ssd1306", 0x08: "sh1106"}
# A window's command, and on I2C an address and a control byte for each of its two writes.
_OVERHEAD = {"ssd1306": 6 + 4, "sh1106": 3 + 4}
_SH1106_MARGIN = 2


@cache
def _set_up(driver: str) -> tuple[int, ...]:
    """luma's set-up, less the “off” that it starts with. It is recorded once, because each luma device
    stays in memory until exit, and a loose wire would make one a second."""
    from luma.oled import device as luma  # on the display's thread, so the table needn't wait for it

    said: list[tuple[int, ...]] = []
    recorder = SimpleNamespace(command=lambda *command: said.append(command), data=lambda _: None)
    getattr(luma, driver)(recorder)
    return said[0][said[0][0] == _OFF :]


def recognise(status: int | None) -> str | None:
    """The driver that a status byte suggests. These values are makers' lore, and not in the data sheets."""
    return None if status is None else _SIGNATURES.get(status & 0x0F)


def greet(wire: Wire) -> int | None:
    """Raises unless the display answers, and gives its status if that can be read."""
    # Two, so as to fill in the arguments of any command that a loose wire cut short.
    wire.command(_NO_OPERATION, _NO_OPERATION)
    try:
        return wire.status()
    except OSError:
        return None


class Controller:
    def __init__(self, wire: Wire, settings: Display) -> None:
        self._wire = wire
        self._settings = settings
        self._frame: Frame | None = None
        self._light: Light = "off"
        self._admits_off = False
        self.tells = False  # whether its status byte has been seen to follow “off” and “on”
        greet(wire)
        self.darken()

    def show(self, image: Image.Image, light: Light) -> None:
        if light == "off":
            if self._light != "off":
                self.darken()
            return
        frame = windows.pack(image.transpose(Image.Transpose.ROTATE_180) if self._settings.rotate else image)
        was, self._light = self._light, light
        if was == "off":
            # A dark display looks just like one that has lost power, so nothing is taken on trust.
            # Its memory is filled before it lights, or it would flash noise.
            self._darken_and_fill(frame)
            self.refresh()
            return
        self._send(self._frame, frame)
        if light != was:
            self._wire.command(_CONTRAST, _CONTRASTS[light])

    def check(self) -> None:
        """Raises if the display has gone, and restores it if it lost power. A sound one is sent nothing."""
        if self.tells and (self._wire.status() or 0) & _STATUS_OFF and self._frame and self._light != "off":
            self._darken_and_fill(self._frame)
            self.refresh()

    def refresh(self) -> None:
        """Sends everything again, without going dark."""
        if self._light == "off" or self._frame is None:
            return
        # “On” is only ever sent in one write with the set-up, and ahead of the picture. So wherever
        # the power drops, the display is left saying “off”, and the next check restores it.
        self._wire.command(*_set_up(self._settings.driver), _CONTRAST, _CONTRASTS[self._light], _ON)
        if not self.tells and self._admits_off:
            self.tells = not (greet(self._wire) or 0) & _STATUS_OFF
        self._send(None, self._frame)

    def darken(self) -> None:
        self._light = "off"
        self._wire.command(_OFF)

    def _darken_and_fill(self, frame: Frame) -> None:
        self._wire.command(_OFF, *_set_up(self._settings.driver))
        self._admits_off = bool((greet(self._wire) or 0) & _STATUS_OFF)
        self._send(None, frame)

    def _send(self, old: Frame | None, new: Frame) -> None:
        driver = self._settings.driver
        for window in windows.changed(old, new, overhead=_OVERHEAD[driver], tall=driver == "ssd1306"):
            self._wire.command(*self._address(window))
            self._wire.data(list(window.cut(new)))
        self._frame = new

    def _address(self, window: Window) -> tuple[int, ...]:
        if self._settings.driver == "ssd1306":
            return 0x21, window.left, window.right, 0x22, window.top, window.bottom
        column = window.left + _SH1106_MARGIN
        return 0xB0 | window.top, column & 0x0F, 0x10 | column >> 4
