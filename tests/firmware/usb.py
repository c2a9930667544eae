"""Cables made of ptys, and a USB bus that gives them names in a /dev of its own."""

import fcntl
import os
import select
import sys
import termios
import tty
from contextlib import suppress

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from companion.devices.readers import ports
from tests.support.service import eventually

PICO = (0x2E8A, 0x0005)
CH340 = (0x1A86, 0x7523)


class Cable:
    """The device holds this end, and the program under test opens `path`. Closing it is an unplug."""

    def __init__(self):
        self._near, self.far = os.openpty()
        tty.setraw(self.far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self.far)
        self.on_close = lambda: None

    def fileno(self):
        return self._near

    def send(self, data):
        while data:
            assert select.select([], [self], [], 10)[1], "nothing is reading"
            data = data[os.write(self._near, data) :]

    def offer(self, data):
        """As a Pico does, drop what nobody is reading."""
        with suppress(BlockingIOError):
            os.write(self._near, data)

    def receive(self, wait=0):
        with suppress(BlockingIOError):
            if select.select([self], [], [], wait)[0]:
                return os.read(self._near, 4096)
        return b""

    def unread(self):
        # A poll first, which waits for the kernel to pass on what was just sent.
        select.select([self.far], [], [], 0)
        return int.from_bytes(fcntl.ioctl(self.far, termios.FIONREAD, bytes(4)), sys.byteorder)

    def opened(self):
        """Opening a port throws away what is in it, so wait until a blank line has gone."""
        self.send(b"\n")
        eventually(lambda: not self.unread())
        return self

    def close(self):
        if self._near is not None:
            self.on_close()
            os.close(self._near)
            os.close(self.far)
            self._near = None


class Usb:
    """Once there is one of these, no real port is listed."""

    def __init__(self, folder, monkeypatch):
        self.dev, self._sys = folder / "dev", folder / "sys"
        self.dev.mkdir()
        self._listed = {}
        self._cables = []
        monkeypatch.setattr(list_ports, "comports", lambda: list(self._listed.values()))
        monkeypatch.setattr(ports, "DEV", self.dev)
        monkeypatch.setattr(ports, "USB_DEVICES", self._sys)

    def plug(self, name, model=CH340, serial_number=None, socket="1-1"):
        cable, path = Cable(), self.dev / name
        info = ListPortInfo(str(path), skip_link_detection=True)
        (info.vid, info.pid), info.serial_number, info.location = model, serial_number, socket

        def remove():
            del self._listed[name]
            path.unlink()

        self._listed[name] = info
        path.symlink_to(cable.path)
        cable.path, cable.on_close = str(path), remove
        self._cables.append(cable)
        return cable

    def free_name(self):
        return next(name for number in range(99) if (name := f"ttyACM{number}") not in self._listed)

    def plug_in_bootsel(self, socket):
        (self._sys / socket).mkdir(parents=True)
        (self._sys / socket / "idVendor").write_text("2e8a\n")
        (self._sys / socket / "idProduct").write_text("0003\n")

    def close(self):
        for cable in self._cables:
            cable.close()
