"""Times the readers on ptys and emulators: python -m tests.firmware.measure"""

import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.firmware.bench import AUTO, CUB, fault, match, reader
from tests.firmware.emulator import Chip, OnCable
from tests.firmware.pico import Pico
from tests.firmware.usb import Usb
from tests.support.service import eventually

ROUNDS = 10
IDLE_FOR = 10


def milliseconds(start, until):
    began = time.monotonic()
    start()
    eventually(until)
    return (time.monotonic() - began) * 1000


def show(what, times):
    print(f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def show_idle(what):
    threads = [each for each in threading.enumerate() if each.name.startswith(("Reader", "Pods", "/"))]
    clocks = [time.pthread_getcpuclockid(thread.ident) for thread in threads]
    before = sum(map(time.clock_gettime, clocks))
    time.sleep(IDLE_FOR)
    print(f"{what}, idle: {(sum(map(time.clock_gettime, clocks)) - before) / IDLE_FOR:.2%} of a core")


def pods(folder, usb):
    pod, other = Pico(usb, folder / "one", "e661"), Pico(usb, folder / "two", "e662")
    reads, replugs = [], []
    with match(folder, AUTO) as table:
        try:
            pod.plug().ready()
            other.plug().ready()
            for _ in range(ROUNDS):
                table.hears.clear()
                reads.append(milliseconds(lambda: pod.chip.place(CUB), table.hears.is_set))
                pod.unplug()
                pod.chip.place()
                eventually(lambda: fault(table))
                replugs.append(milliseconds(pod.plug, lambda: not fault(table)))
            show("Card on a pod to the panel", reads)
            show("Pod replugged to reading", replugs)
            show_idle("Two pods")
        finally:
            pod.unplug()
            other.unplug()


def scanner(folder, usb):
    cables, replugs = [usb.plug("ttyUSB0")], []
    with match(folder, reader(cables[0].path)) as table:
        for _ in range(ROUNDS):
            cables.pop().opened().close()
            eventually(lambda: fault(table))
            replugs.append(milliseconds(lambda: cables.append(usb.plug("ttyUSB1")), lambda: not fault(table)))
        show("Scanner replugged to reading", replugs)
        show_idle("A scanner")


def pn532(folder, usb):
    adapter = OnCable(Chip(), usb.plug("ttyUSB0"))
    with closing(adapter), match(folder, reader(adapter.cable.path, "pn532")):
        show_idle("A PN532 on an adapter")


if __name__ == "__main__":
    for measure in (pods, scanner, pn532):
        with (
            tempfile.TemporaryDirectory() as name,
            pytest.MonkeyPatch.context() as patch,
            closing(Usb(Path(name), patch)) as bus,
        ):
            measure(Path(name), bus)
