"""A barcode scanner, or anything else that sends codes as text on a serial port."""

import time
from collections.abc import Callable
from functools import partial

import serial

from ..worker import Worker
from . import ports
from .codes import LULL, Codes
from .feed import Feed
from .named import NamedReader
from .resting import Resting


class Scanning:
    """What serial and keyboard-mode scanners share. It outlasts each connection."""

    def __init__(self, feed: Feed, worker: Worker) -> None:
        self._feed = feed
        self._worker = worker
        self._resting = Resting()

    def follow(self, receive: Callable[[float], bytes]) -> None:
        """`receive` waits up to so many seconds for text."""
        codes = Codes()
        self._resting.plugged_in(time.monotonic())
        self._worker.faults.clear(self._worker.part)
        try:
            while not self._worker.closing.is_set():
                for code in codes.feed(receive(LULL if codes.unfinished else ports.LONGEST_WAIT)):
                    if not self._resting.is_left_over(code, time.monotonic()):
                        self._feed.code(code)
        finally:
            self._resting.unplugged(time.monotonic())


class SerialScanner(NamedReader):
    _scanning: Scanning | None = None

    def serve(self, port: serial.Serial) -> None:
        self._scanning = self._scanning or Scanning(self.feed, self)
        self._scanning.follow(partial(ports.receive, port))
