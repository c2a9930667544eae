"""A USB scanner that types its codes like a keyboard, on evdev."""

import errno
import select
import string
import time
from contextlib import closing
from pathlib import Path

from ...watched import Faults
from ..worker import Mendable, Worker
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
        self._shifts = {keys["KEY_LEFTSHIFT"]: False, keys["KEY_RIGHTSHIFT"]: False}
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
        deadline, text = time.monotonic() + wait, ""
        while not text and select.select([self._device], [], [], max(0, deadline - time.monotonic()))[0]:
            if not (events := list(self._device.read())):
                raise OSError(errno.ENODEV, "the device has gone")
            for event in events:
                if event.type != self._key_event:
                    continue
                if event.code in self._shifts:
                    self._shifts[event.code] = bool(event.value)
                elif event.value == _PRESSED:
                    character = self._characters.get(event.code, "")
                    text += character.translate(_SHIFTED) if any(self._shifts.values()) else character
        return text.encode()

    def close(self) -> None:
        self._device.close()


class KeyboardScanner(Worker):
    def __init__(self, path: str, feed: Feed, faults: Faults) -> None:
        super().__init__(feed.part, faults)
        self._path = path
        self._scanning = Scanning(feed, self)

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
