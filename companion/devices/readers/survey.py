"""A quick probe of each reader in the settings and each Pico that is plugged in. It changes nothing."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import serial

from ...config import Reader, Settings
from ..worker import Mendable
from . import ports
from .codes import LULL, Codes
from .feed import part
from .firmware import protocol
from .keyboard import Keyboard
from .link import Link
from .named import baud
from .nfc import polling
from .seating import Seating
from .trouble import diagnose, mute_chip, noise

INSTALL_MICROPYTHON = (
    "copy the board's MicroPython .uf2 file from micropython.org/download onto its USB drive, "
    "then run “companion flash”"
)
LISTEN_FOR = 1.5
_CHIP_WITHIN = 4.0


class Finding(NamedTuple):
    part: str
    ok: bool
    detail: str
    fix: str


def survey(settings: Settings, data: Path) -> list[Finding]:
    named = {seat: each for seat, each in settings.readers.items() if each.port not in ("", "auto")}
    auto = [seat for seat, each in settings.readers.items() if each.port == "auto"]
    probes = [partial(_probe, part(seat), each) for seat, each in named.items()]

    seating, empty = Seating(data, auto), list(auto)
    picos = [port for port in ports.picos() if not any(port.is_at(each.port) for each in named.values())]
    for port in picos:
        seat = seating.seat_of(port.serial_number)
        name = f"Pico {Path(port.path).name}"
        if seat in empty:
            empty.remove(seat)
            name = part(seat)
        if auto:
            probes.append(partial(_probe, name, Reader(port.path, "pod")))
        else:
            # Nothing in the settings says that it is ours to open.
            probes.append(partial(Finding, name, True, 'not used, as no reader has port = "auto"', ""))

    findings = _all_at_once(probes)
    for seat in empty:
        if pod_id := seating.pods.get(seat):
            fix = f'plug it or a new pod in, or set port = "" under [readers.{seat}]'
            findings.append(Finding(part(seat), False, f"its pod, {pod_id}, isn't plugged in", fix))
        else:
            findings.append(Finding(part(seat), True, "no pod has this seat yet; scanning is optional", ""))
    findings += [
        Finding(f"Pico on USB {socket}", False, "it is in BOOTSEL mode", INSTALL_MICROPYTHON)
        for socket in ports.boards_in_bootsel()
    ]
    return sorted(findings, key=lambda finding: (not finding.part.startswith("Reader"), finding.part))


def _all_at_once(probes: list[partial[Finding]]) -> list[Finding]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda probe: probe(), probes))


def _probe(name: str, reader: Reader) -> Finding:
    try:
        if reader.kind == "keyboard":
            with closing(Keyboard(reader.port)) as keyboard:
                return Finding(name, True, f"“{keyboard.name}” at {reader.port}", "")
        with ports.connect(reader.port, baud(reader)) as port:
            return Finding(name, True, f"{_PROBES[reader.kind](port)} at {reader.port}", "")
    # The libraries raise many unrelated types for one loose wire.
    except Exception as error:
        trouble = diagnose(error, reader.port, "input" if reader.kind == "keyboard" else "dialout")
        return Finding(name, False, trouble.reason, trouble.fix)


def _scanner(port: serial.Serial) -> str:
    """Only one that sends meanwhile, as with a card under it in continuous mode, can be found wrong."""
    codes, deadline = Codes(), time.monotonic() + LISTEN_FOR
    read: list[str] = []
    while not read and time.monotonic() < deadline:
        read = codes.feed(ports.receive(port, LULL))
    if not read and not codes.finish() and codes.only_noise:
        raise Mendable(str(noise("scanner")), check_baud(port.baudrate))
    return f"a serial port, open at {port.baudrate} baud,"


def check_baud(baud: int) -> str:
    return f"set the scanner to serial output at {baud} baud and 8N1, or change this reader's baud setting"


def _pn532(port: serial.Serial) -> str:
    if next(status for status, _ in polling(port) if status != "starting") != "ok":
        raise mute_chip()
    return "a PN532"


def _pod(port: serial.Serial) -> str:
    link, deadline = Link(port), time.monotonic() + _CHIP_WITHIN
    if link.firmware != str(protocol.FIRMWARE):
        detail = (
            f"pod {link.pod_id} has firmware {link.firmware}, and this companion's is {protocol.FIRMWARE}"
        )
        raise Mendable(detail, "run “companion flash”")
    while link.chip == "starting" and time.monotonic() < deadline:
        link.next_event()
    if link.chip != "ok":
        raise mute_chip()
    return f"pod {link.pod_id}, firmware {link.firmware},"


_PROBES: dict[str, Callable[[serial.Serial], str]] = {"scanner": _scanner, "pn532": _pn532, "pod": _pod}
