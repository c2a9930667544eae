"""Table companion reader pod. Wire GP0 to the PN532's RX, GP1 to its TX, and buttons from GP2-7 to ground."""

import select
import sys
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from button import Button
from machine import UART, WDT, Pin, unique_id
from pn532 import Pn532
from protocol import NO_SESSION, line
from reporter import Reporter

_BUTTONS = {"minus": 2, "plus": 3, "next": 4, "end": 5, "undo": 6, "alt": 7}
_WATCHDOG_MS = 8000
_MOST_BYTES_AT_ONCE = 64  # so that a flood from the host can't starve the buttons

_usb = select.poll()
_usb.register(sys.stdin, select.POLLIN)


def _from_host() -> bytes:
    data = b""
    while len(data) < _MOST_BYTES_AT_ONCE and _usb.poll(0):
        data += sys.stdin.buffer.read(1)
    return data


def _run() -> None:
    uart = UART(0, baudrate=115200, tx=Pin(0), rx=Pin(1))
    chip = Pn532()
    buttons = [Button(name, pin) for name, pin in _BUTTONS.items()]
    reporter = Reporter(unique_id().hex())
    watchdog = None
    before = ticks_ms()
    while True:
        now = ticks_ms()
        elapsed, before = ticks_diff(now, before), now

        to_chip, cards = chip.step(elapsed, uart.read() or b"")
        if to_chip:
            uart.write(to_chip)
        for card in cards:
            reporter.report(card)
        for button in buttons:
            if edge := button.step(elapsed):
                reporter.report(edge)
        if to_host := reporter.step(elapsed, _from_host(), chip.status):
            sys.stdout.buffer.write(to_host)

        if watchdog:
            watchdog.feed()
        elif reporter.session != NO_SESSION:
            # It can't be stopped, so it waits for a companion: on a laptop, any tool can edit the pod.
            watchdog = WDT(timeout=_WATCHDOG_MS)
        sleep_ms(2)


try:
    _run()
finally:
    # Ctrl-C comes this way. The companion then lets go of the port, for whoever sent it.
    sys.stdout.buffer.write(line("bye"))
