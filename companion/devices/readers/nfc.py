"""A PN532 straight on a 3.3 V USB serial adapter. Cross TX and RX, and set both its switches off."""

import time
from collections.abc import Iterator

import serial

from . import ports
from .firmware import pn532
from .named import NamedReader
from .trouble import mute_chip


def polling(port: serial.Serial) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The chip's status and the cards that came or went, several times a second."""
    chip, received, before = pn532.Pn532(), b"", _milliseconds()
    while True:
        now = _milliseconds()
        to_chip, events = chip.step(now - before, received)
        before = now
        if to_chip:
            port.write(to_chip)
        yield chip.status, events
        received = ports.receive(port, chip.wait / 1000)


def _milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000


class DirectPn532(NamedReader):
    def serve(self, port: serial.Serial) -> None:
        for status, events in polling(port):
            if self.closing.is_set():
                return
            for event in events:
                self.feed.event(*event)
            if status == "ok":
                self.faults.clear(self.part)
            elif status == "mute":
                self.faults.report(self.part, str(mute_chip()))
