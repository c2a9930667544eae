"""A serial reader that sends one code a line, on pyserial."""

import errno
import re
from collections.abc import Callable
from pathlib import Path

import serial

from ..config import Reader, Settings
from ..panel.panel import Panel
from ..panel.reads import LONGEST_CODE, ReaderName
from ..watched import Faults
from .worker import Worker


class Lines:
    """Cuts a stream into codes. A line that is too long or isn't text is noise, and is dropped whole."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, rest = re.split(rb"[\r\n]", self._rest + data)
        self._rest = rest[: LONGEST_CODE + 1]
        codes = (line.decode(errors="replace").strip() for line in lines if len(line) <= LONGEST_CODE)
        return [code for code in codes if code and code.isprintable() and "\ufffd" not in code]


class SerialReader(Worker):
    def __init__(
        self, seat: ReaderName, settings: Reader, read: Callable[[ReaderName, str], None], faults: Faults
    ) -> None:
        super().__init__(f"Reader {seat.upper()}", faults)
        self._seat = seat
        self._settings = settings
        self._read = read

    def work(self) -> None:
        settings, lines = self._settings, Lines()
        with serial.Serial(
            settings.port, settings.baud, timeout=0.25, write_timeout=1, exclusive=True
        ) as port:
            self.faults.clear(self.part)
            while not self.closing.is_set():
                for code in lines.feed(port.read(port.in_waiting or 1)):
                    self._read(self._seat, code)

    def explain(self, error: Exception) -> str:
        port = self._settings.port
        causes: dict[int | None, str] = {
            errno.ENOENT: f"nothing is plugged in at {port}",
            errno.EACCES: f"no permission for {port}; add this user to the dialout group",
            errno.EAGAIN: f"another program is using {port}",
        }
        return causes.get(getattr(error, "errno", None), f"{port} isn't answering ({error})")


def reader_workers(settings: Settings, data: Path, panel: Panel, faults: Faults) -> list[Worker]:
    named = {name: each for name, each in settings.readers.items() if each.port not in ("", "auto")}
    return [SerialReader(name, each, panel.read, faults) for name, each in named.items()]
