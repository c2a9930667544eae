"""MicroPython's `machine`, as far as a pod uses it. Its wires are ptys that tests/firmware/pico.py holds."""

import os
import select
import time


class _Wire:
    def __init__(self, name):
        self._file = open(os.getenv(name), "r+b")  # noqa: PTH123, SIM115
        self._poll = select.poll()
        self._poll.register(self._file, select.POLLIN)
        self.write = self._file.write

    def read(self):
        data = b""
        while self._poll.poll(0):
            data += self._file.read(1)
        return data or None


bench = _Wire("POD_BENCH")
_script = b""
_due = 0
_low = set()


def _move_fingers():
    """Each line is: milliseconds after the line before, pin, level."""
    global _script, _due
    if not _script:
        _due = time.since_boot
    _script += bench.read() or b""
    while b"\n" in _script:
        line, rest = _script.split(b"\n", 1)
        delay, pin, level = (int(word) for word in line.decode().split())
        if time.since_boot < _due + delay:
            return
        _script, _due = rest, _due + delay
        (_low.discard if level else _low.add)(pin)
        if not _script:
            bench.write(b"still\n")


time.after_sleep = _move_fingers


class Pin:
    IN, PULL_UP = 0, 1

    def __init__(self, number, mode=None, pull=None):
        self.number, self._pulled_up = number, (mode, pull) == (Pin.IN, Pin.PULL_UP)

    def value(self):
        return int(self._pulled_up and self.number not in _low)


class UART(_Wire):
    def __init__(self, number, baudrate, tx, rx):
        assert (number, baudrate, tx.number, rx.number) == (0, 115200, 0, 1), "the PN532 isn't wired there"
        super().__init__("POD_UART")


class WDT:
    def __init__(self, timeout):
        assert timeout <= 8388
        self.feed()

    def feed(self):
        bench.write(b"fed\n")


def unique_id():
    return bytes.fromhex(os.getenv("POD_ID"))


def reset():
    bench.write(b"reset\n")
    while True:
        time.sleep_ms(100)
