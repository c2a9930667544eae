"""A pod on the bench: the unmodified firmware on a real MicroPython, with an emulated PN532 and pins."""

import re
import select
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from companion.devices.readers.firmware import FOLDER
from tests.firmware.emulator import Chip
from tests.firmware.needs import program
from tests.firmware.usb import PICO, Cable
from tests.support.service import eventually

BOARD = Path(__file__).with_name("board")
PINS = {"minus": 2, "plus": 3, "next": 4, "end": 5, "undo": 6, "alt": 7}


class Pico:
    def __init__(self, usb, flash, pod_id, *, blank=False):
        self._micropython = program("micropython")
        self._usb, self.flash, self.id = usb, flash, pod_id
        self.chip = Chip(fickle=True)
        self.said = b""  # all that the firmware has written since it was plugged in
        self.news = []  # from the board: "running", "fed", "still", "reset"
        # What becomes of each piece on its way.
        self.to_host = self.to_pod = lambda data: data
        self._thread = None
        flash.mkdir()
        for file in [] if blank else FOLDER.glob("*.py"):
            shutil.copy(file, flash)

    def plug(self, name=None):
        self._uart, self._bench, self._console = Cable(), Cable(), Cable()
        self.chip.power_cycle()
        self.said, self.news = b"", []
        self._boot()
        self.cable = self._usb.plug(name or self._usb.free_name(), PICO, self.id, f"1-{self.id}")
        self._unplugging = threading.Event()
        self._thread = threading.Thread(target=self._conduct, daemon=True)
        self._thread.start()
        return self

    def unplug(self):
        if self._thread:
            self._unplugging.set()
            self._thread.join()
            self._thread = None
            self._halt()
            for cable in (self.cable, self._uart, self._bench, self._console):
                cable.close()

    def restart(self):
        """With the USB port staying open, as after Ctrl-D."""
        self._restarting = True
        eventually(lambda: not self._restarting)

    def ready(self):
        """Wait until a host has greeted it, and its PN532 is looking for cards."""
        eventually(lambda: re.findall(rb"#beat (\w+ \w+|-)", self.said)[-1:] not in ([], [b"-"]))
        eventually(lambda: re.findall(rb"#beat \S+ (\w+)", self.said)[-1] == b"ok")
        return self

    def move(self, *steps):
        """Each step is (milliseconds after the one before, button, whether it is down)."""
        before = self.news.count("still")
        self._bench.send("".join(f"{ms} {PINS[name]} {int(not down)}\n" for ms, name, down in steps).encode())
        eventually(lambda: self.news.count("still") > before, timeout=20)

    def tap(self, button):
        self.move((0, button, True), (60, button, False), (60, button, False))

    def _boot(self):
        self._restarting = False
        wires = {"POD_UART": self._uart.path, "POD_BENCH": self._bench.path, "POD_ID": self.id}
        self._process = subprocess.Popen(
            [self._micropython, "-X", "heapsize=200k", "-i", BOARD / "power_on.py"],
            cwd=self.flash,
            env={"MICROPYPATH": f":{self.flash}:{BOARD}", **wires},
            stdin=self._console.far,
            stdout=self._console.far,
            stderr=self._console.far,
        )

    def _halt(self):
        self._process.kill()
        self._process.wait()

    def _conduct(self):
        state, partial = "booting", b""
        while not self._unplugging.is_set():
            listening = [] if state == "booting" else [self.cable]
            ready = select.select([self._uart, self._bench, self._console, *listening], [], [], 0.02)[0]
            if self._uart in ready:
                self._uart.offer(self.chip.hear(self._uart.receive()))
            if self._bench in ready:
                *lines, partial = (partial + self._bench.receive()).split(b"\n")
                for news in map(bytes.decode, lines):
                    self.news.append(news)
                    state = news if news in ("running", "reset") else state
            if self._console in ready:
                data = self._console.receive()
                self.said += data
                state = "repl" if state != "reset" and b">>> " in self.said else state
                self.cable.offer(self.to_host(data))
            if self.cable in ready:
                data = self.to_pod(self.cable.receive())
                if state == "running" and b"\x03" in data:
                    self._process.send_signal(signal.SIGINT)
                    state, data = "booting", data.partition(b"\x03")[2]
                self._console.offer(data)
            if state == "reset" or self._restarting:
                self._halt()
                state, self.said = "booting", b""
                self._boot()
