"""The companion's end of the pod protocol, which firmware/README.md sets out."""

import secrets
import time
from collections import deque

import serial

from ..worker import Mendable
from . import ports
from .firmware import protocol

GREETING_WITHIN = 1.5
SILENT_AFTER = 3.5
_ASK_EVERY = 0.25


class NoGreeting(Mendable):
    def __init__(self, path: str | None) -> None:
        super().__init__(f"no pod firmware answers at {path}", "run “companion flash”")


class Stopped(Mendable):
    def __init__(self) -> None:
        super().__init__("the pod's firmware has stopped, as it does for an update", "wait ten seconds")


class SessionOver(Exception):
    """The pod has restarted, or has given up on events that nobody acknowledged."""


class Link:
    """One session with a pod. Making one greets it, and the pod forgets whatever came before."""

    def __init__(self, port: serial.Serial) -> None:
        self.chip = "starting"
        self._port = port
        self._lines = protocol.Lines()
        self._unread: deque[list[str]] = deque()
        self._session = secrets.token_hex(4)
        self._last_event = 0
        self.pod_id, self.firmware = self._greet()
        self._heard_at = time.monotonic()

    def next_event(self) -> tuple[str, str] | None:
        """Gives each event once, or None after a short wait or other news."""
        words = self._next_line()
        if words:
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > SILENT_AFTER:
            raise Mendable("the pod has gone quiet", "unplug it and plug it back in")
        match words:
            case ["event", number, what, which, *_] if number.isdecimal():
                self._port.write(protocol.line("ack", number))
                if int(number) > self._last_event:
                    self._last_event = int(number)
                    return what, which
            case ["beat", self._session, chip, *_]:
                self.chip = chip
            case ["beat", session, *_] | ["hello", _, _, _, session, *_] if session != self._session:
                raise SessionOver
            case ["bye", *_]:
                raise Stopped
        return None

    def _greet(self) -> tuple[str, str]:
        ask_at = time.monotonic()
        deadline = ask_at + GREETING_WITHIN
        while self._unread or time.monotonic() < deadline:
            if time.monotonic() >= ask_at:
                self._port.write(protocol.line("open", self._session))
                ask_at = time.monotonic() + _ASK_EVERY
            match self._next_line():
                case ["hello", version, *_] if version != str(protocol.PROTOCOL):
                    raise Mendable(f"the pod speaks protocol {version}", "run “companion flash”")
                case ["hello", _, pod_id, firmware, self._session, *_]:
                    return pod_id, firmware
        raise NoGreeting(self._port.port)

    def _next_line(self) -> list[str]:
        if not self._unread:
            self._unread.extend(self._lines.feed(ports.receive(self._port)))
        return self._unread.popleft() if self._unread else []
