"""A barcode scanner, or anything else that sends codes as text on a serial port."""

import time
from collections.abc import Callable
from functools import partial

import serial

from ...config import Reader
from ..worker import Worker
from . import ports
from .codes import LULL, Codes
from .feed import Feed
from .named import NamedReader
from .resting import Resting
from .trouble import noise


class Scanning:
    """What serial and keyboard-mode scanners share. It outlasts each connection."""

    def __init__(self, settings: Reader, feed: Feed, worker: Worker) -> None:
        self._noise = str(noise(settings.kind))
        self._feed = feed
        self._worker = worker
        self._resting = Resting(settings.repeat_seconds)

    def follow(self, receive: Callable[[float], bytes]) -> None:
        """`receive` waits up to so many seconds for text."""
        codes = Codes(self._feed.is_card)
        self._resting.plugged_in(time.monotonic())
        faults, part = self._worker.faults, self._worker.part
        faults.clear(part)
        try:
            while not self._worker.closing.is_set():
                found = codes.feed(receive(LULL if codes.unfinished else ports.LONGEST_WAIT))
                if codes.only_noise:
                    faults.report(part, self._noise)
                elif found:
                    faults.clear(part)
                for code in found:
                    if not self._resting.is_left_over(code, time.monotonic()):
                        self._feed.code(code)
        finally:
            self._resting.unplugged(time.monotonic())


class SerialScanner(NamedReader):
    _scanning: Scanning | None = None

    def serve(self, port: serial.Serial) -> None:
        self._scanning = self._scanning or Scanning(self._settings, self.feed, self)
        self._scanning.follow(partial(ports.receive, port))
