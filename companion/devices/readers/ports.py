"""Lists and opens serial ports, on pyserial."""

import math
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import serial
from serial.tools import list_ports

DEV = Path("/dev")
USB_DEVICES = Path("/sys/bus/usb/devices")
LONGEST_WAIT = 0.25  # a worker must notice this soon that it is to stop
_MICROPYTHON = (0x2E8A, 0x0005)
_BOOTSEL = {("2e8a", "0003"), ("2e8a", "000f")}  # RP2040, RP2350
_RELIST_EVERY = 5.0


class Port(NamedTuple):
    path: str
    model: tuple[int, int]
    serial_number: str
    socket: str

    @property
    def is_pico(self) -> bool:
        return self.model == _MICROPYTHON

    def is_at(self, path: str) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)

    def looks_like(self, other: "Port") -> bool:
        return (self.model, self.serial_number) == (other.model, other.serial_number)


def usb_ports() -> list[Port]:
    for _ in range(3):
        # pyserial trips over a device that is pulled out while it reads about it.
        with suppress(TypeError, ValueError):
            return sorted(
                Port(
                    each.device, (each.vid, each.pid), (each.serial_number or "").lower(), each.location or ""
                )
                for each in list_ports.comports()
                if each.vid is not None and each.pid is not None
            )
    return []


def picos() -> list[Port]:
    return [port for port in usb_ports() if port.is_pico]


class PicoWatch:
    """Listing ports reads dozens of files, too many for an idle Pi Zero, so it waits for /dev to change."""

    def __init__(self) -> None:
        self._picos: list[Port] = []
        self._stamp = 0
        self._stale_at = -math.inf

    def picos(self) -> list[Port]:
        stamp = DEV.stat().st_mtime_ns if DEV.is_dir() else time.monotonic_ns()
        if stamp != self._stamp or time.monotonic() >= self._stale_at:
            self._picos, self._stamp, self._stale_at = picos(), stamp, time.monotonic() + _RELIST_EVERY
        return self._picos


def boards_in_bootsel() -> list[str]:
    """The USB sockets of Picos that have no MicroPython yet, and so no serial port."""
    found = []
    for vendor in sorted(USB_DEVICES.glob("*/idVendor")):
        with suppress(OSError):
            if (vendor.read_text().strip(), vendor.with_name("idProduct").read_text().strip()) in _BOOTSEL:
                found.append(vendor.parent.name)
    return found


def connect(path: str, baud: int = 115200) -> serial.Serial:
    return serial.Serial(path, baud, timeout=LONGEST_WAIT, write_timeout=1, exclusive=True)


def receive(port: serial.Serial, wait: float = LONGEST_WAIT) -> bytes:
    """Whatever has come, or the first to come within `wait` seconds."""
    wait = min(wait, LONGEST_WAIT)
    if port.timeout != wait:
        port.timeout = wait
    first = port.read(1)
    return first + port.read(port.in_waiting) if first else b""
