"""A USB scanner that types its codes like a keyboard, on evdev."""

import errno
import select
import string
import time
from contextlib import closing
from pathlib import Path

from ...config import Reader
from ...watched import Faults
from ..worker import Mendable, Worker
from .codes import SPOILT
from .feed import Feed
from .scanner import Scanning
from .trouble import diagnose

# Key positions, as a US keyboard. Shift is ignored on letters and digits, which defeats Caps Lock and
# the French number row.
_PLAIN = {
    **{key: key for key in string.ascii_uppercase + string.digits},
    **{f"KP{digit}": digit for digit in string.digits},
    **{"ENTER": "\n", "KPENTER": "\n", "TAB": "\t", "SPACE": " ", "KPMINUS": "-", "KPDOT": "."},
    **{"MINUS": "-", "EQUAL": "=", "LEFTBRACE": "[", "RIGHTBRACE": "]", "SEMICOLON": ";", "APOSTROPHE": "'"},
    **{"GRAVE": "`", "BACKSLASH": "\\", "COMMA": ",", "DOT": ".", "SLASH": "/"},
}
_SHIFTED = str.maketrans("-=[];'`\\,./", '_+{}:"~|<>?')
_PRESSED = 1  # 0 is a release, and 2 the kernel's own repeat


class Keyboard:
    def __init__(self, path: str) -> None:
        try:
            import evdev
        except ImportError as error:
            raise Mendable("a keyboard-mode scanner needs evdev", "install python3-evdev") from error
        keys = evdev.ecodes.ecodes
        self._key_event = keys["EV_KEY"]
        self._characters = {keys[f"KEY_{name}"]: character for name, character in _PLAIN.items()}
        self._shifts = {keys["KEY_LEFTSHIFT"], keys["KEY_RIGHTSHIFT"]}
        self._controls = {keys["KEY_LEFTCTRL"], keys["KEY_RIGHTCTRL"]}
        self._dropped, self._report = ((keys["EV_SYN"], keys[name]) for name in ("SYN_DROPPED", "SYN_REPORT"))
        self._down: set[int] = set()
        self._incomplete = False
        self._device: evdev.InputDevice[str] = evdev.InputDevice(path)
        self.name = self._device.name
        try:
            # Or every scan is also typed at the Pi's login prompt.
            self._device.grab()
        except OSError:
            self.close()
            raise

    def receive(self, wait: float) -> bytes:
        """The first text to be typed within `wait` seconds."""
        deadline, text = time.monotonic() + wait, b""
        while not text and select.select([self._device], [], [], max(0, deadline - time.monotonic()))[0]:
            if not (events := list(self._device.read())):
                raise OSError(errno.ENODEV, "the device has gone")
            text = b"".join(self._typed(event.type, event.code, event.value) for event in events)
        return text

    def _typed(self, kind: int, key: int, value: int) -> bytes:
        if (kind, key) == self._dropped:
            # The kernel's queue overflowed. Keys are missing, and so may be the release of Shift or Ctrl.
            self._incomplete, self._down = True, set()
            return SPOILT
        if self._incomplete:
            self._incomplete = (kind, key) != self._report
        elif kind == self._key_event and (key in self._shifts or key in self._controls):
            self._down = self._down | {key} if value else self._down - {key}
        elif kind == self._key_event and value == _PRESSED and (character := self._characters.get(key)):
            if self._down & self._controls:
                # As on a terminal: Ctrl+M is CR, and Ctrl+B and Ctrl+C are STX and ETX.
                return bytes([ord(character) & 0x1F])
            return (character.translate(_SHIFTED) if self._down & self._shifts else character).encode()
        return b""

    def close(self) -> None:
        self._device.close()


class KeyboardScanner(Worker):
    def __init__(self, settings: Reader, feed: Feed, faults: Faults) -> None:
        super().__init__(feed.part, faults)
        self._path = settings.port
        self._scanning = Scanning(settings, feed, self)

    def work(self) -> None:
        self._path = _lasting_name(Path(self._path))
        with closing(Keyboard(self._path)) as keyboard:
            self._scanning.follow(keyboard.receive)

    def explain(self, error: Exception) -> str:
        return str(diagnose(error, self._path, group="input"))


def _lasting_name(path: Path) -> str:
    """After a replug, event3 may be somebody's real keyboard. udev's link stays with the scanner."""
    links = [link for folder in ("by-id", "by-path") for link in sorted((path.parent / folder).glob("*"))]
    return str(next((link for link in links if link.exists() and link.resolve() == path.resolve()), path))
