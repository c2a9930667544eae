"""A Pi's wires without the Pi: I2C and SPI buses with displays on them, and pins with fingers on them.

    with hardware(monkeypatch) as wires, service(data, HARDWARE) as table:
        wires.tap(table.settings.buttons["next"])
        eventually(lambda: wires.picture(1, 0x3C) == expected)

Only smbus2.SMBus, spidev, RPi.GPIO and gpiozero's default pin factory are replaced. Displays are named
by (bus, address) on I2C, and by ("spi0", chip select) on SPI.
"""

import errno
import os
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import gpiozero
import smbus2
from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image

from companion.devices.virtual.virtual_display import VirtualDisplay
from companion.panel.controls.keys import SETTLE_TIME

NO_READERS = '[readers.p1]\nport = ""\n[readers.p2]\nport = ""\n'
HARDWARE = f'{NO_READERS}[table]\ndevices = "hardware"\n'
STOCK = {(1, 0x3C): "ssd1306", (3, 0x3C): "ssd1306"}


def _failure(number, *path):
    return OSError(number, os.strerror(number), *path)


class Module:
    """One display. `sent` counts command and pixel bytes with their I2C control bytes, as luma's 1,032
    for a frame does; `writes` counts transactions, and `probes` the reads of its status."""

    def __init__(self, driver, dc_pin=None, reset_pin=None):
        self.display = VirtualDisplay(driver)
        self.dc_pin, self.reset_pin = dc_pin, reset_pin
        self.plugged = True
        self.status = self.display.status  # a test may swap in a clone's
        self.sent = self.writes = self.probes = 0
        self.after_write = lambda: None

    def take(self, payload, *, is_data, overhead):
        if is_data:
            self.display.data(payload)
        else:
            self.display.command(*payload)
        self.sent += len(payload) + overhead
        self.writes += 1
        self.after_write()


class Bus:
    """Stands in for smbus2.SMBus."""

    def __init__(self, wires, number):
        wires.open(number, f"/dev/i2c-{number}")
        self._wires, self._number = wires, number

    def _module(self, address):
        module = self._wires.modules.get((self._number, address))
        if not (module and module.plugged):
            # The Pi's own controller and the i2c-gpio overlay name a missing acknowledgement differently.
            raise _failure(errno.EREMOTEIO if self._number == 1 else errno.ENXIO)
        return module

    def write_i2c_block_data(self, address, control, payload):
        assert control in (0x00, 0x40)
        assert len(payload) <= 32
        with self._wires.lock:
            self._module(address).take(payload, is_data=control == 0x40, overhead=1)

    def i2c_rdwr(self, message):
        control, *payload = message
        assert control in (0x00, 0x40)
        with self._wires.lock:
            self._module(message.addr).take(payload, is_data=control == 0x40, overhead=1)

    def read_byte_data(self, address, control):
        assert control == 0x00
        with self._wires.lock:
            module = self._module(address)
            module.probes += 1
            return module.status()

    def close(self):
        self._wires.opened.remove(self._number)


class SpiDev:
    """Stands in for spidev.SpiDev. SPI has no acknowledgement, so a write to nothing succeeds."""

    def __init__(self, wires):
        self._wires, self._key = wires, None

    def open(self, bus, chip_select):
        self._wires.open(f"spi{bus}", f"/dev/spidev{bus}.{chip_select}")
        self._key = (f"spi{bus}", chip_select)

    def writebytes(self, payload):
        assert len(payload) <= 4096
        with self._wires.lock:
            module, pin = self._wires.modules.get(self._key), self._wires.pin
            if module and module.plugged and pin(module.reset_pin).state:
                assert pin(module.dc_pin).function == "output"
                module.take(payload, is_data=bool(pin(module.dc_pin).state), overhead=0)

    def close(self):
        if self._key:
            self._wires.opened.remove(self._key[0])
        self._key = None


class Pin(MockPWMPin):
    """A mock pin that stays low while a finger is on its button, and notes each tone that it makes."""

    def __init__(self, factory, info):
        self.held = False
        self.tones = []  # the frequency of each, or None for a plain high level
        super().__init__(factory, info)

    def drive_high(self):
        if not self.held:
            super().drive_high()

    def _set_state(self, value):
        if value and not self._state:
            self.tones.append(self._frequency)
        super()._set_state(value)


class RPiGPIO:
    """Stands in for the RPi.GPIO module on a kernel from 6.6, over the same mock pins."""

    BCM, OUT, IN, LOW, HIGH, PUD_UP = 11, 0, 1, 0, 1, 22

    def __init__(self, wires):
        self._pin, self._mode = wires.pin, None
        self.claimed = {}
        self.reads = 0

    def setmode(self, mode):
        self._mode = mode

    def setwarnings(self, on):
        pass

    def setup(self, channel, direction, pull_up_down=None, initial=None):
        if self._mode != self.BCM:
            raise RuntimeError("no numbering mode is set")
        pin = self._pin(channel)
        if direction == self.IN:
            pin.input_with_pull("up" if pull_up_down == self.PUD_UP else "down")
        else:
            pin.output_with_state(bool(initial))
        self.claimed[channel] = direction

    def _claim(self, channel, direction):
        if self.claimed.get(channel) != direction:
            raise RuntimeError(f"channel {channel} isn't set up for that")
        return self._pin(channel)

    def input(self, channel):
        level = int(self._claim(channel, self.IN).state)
        self.reads += 1
        return level

    def output(self, channel, level):
        self._claim(channel, self.OUT).state = bool(level)

    def add_event_detect(self, *_, **__):
        raise RuntimeError("Failed to add edge detection")

    def PWM(self, channel, frequency):
        pin, pitch = self._claim(channel, self.OUT), [frequency]

        def start(duty):
            pin.frequency, pin.state = pitch[-1], duty / 100

        stop = partial(setattr, pin, "frequency", None)
        return SimpleNamespace(start=start, stop=stop, ChangeFrequency=pitch.append)

    def cleanup(self, channel):
        del self.claimed[channel]
        self._pin(channel).close()


class Wires:
    def __init__(self, displays):
        self.lock = threading.RLock()
        self.pins = MockFactory(pin_class=Pin)
        self._pins = {}
        self.gpio = RPiGPIO(self)
        self.modules = {}
        self.buses = {1, 3}  # those that are switched on
        self.forbidden = set()
        self.opened = []
        for (bus, address), driver in displays.items():
            self.fit(bus, address, driver)

    def fit(self, bus, address, driver="ssd1306", dc_pin=22, reset_pin=25):
        self.buses.add(bus)
        self.modules[bus, address] = Module(driver, dc_pin, reset_pin)
        return self.modules[bus, address]

    def open(self, bus, path):
        if bus not in self.buses or bus in self.forbidden:
            raise _failure(errno.EACCES if bus in self.buses else errno.ENOENT, path)
        self.opened.append(bus)

    def picture(self, bus, address):
        """The lit pixels, with the display the usual way up. It compares equal to `screens.draw`."""
        glow = self.modules[bus, address].display.picture.value
        return glow.point(lambda level: 255 if level else 0).convert("1", dither=Image.Dither.NONE)

    def light(self, bus, address):
        brightest = self.modules[bus, address].display.picture.value.getextrema()[1]
        return {0: "off", 255: "bright"}.get(brightest, "dim")

    def sent(self, bus, address):
        with self.lock:
            return self.modules[bus, address].sent

    def unplug(self, bus, address):
        """It loses power, and with it its set-up and its picture."""
        with self.lock:
            self.modules[bus, address].plugged = False
            self.modules[bus, address].display.reset()

    def plug(self, bus, address):
        self.modules[bus, address].plugged = True

    def pin(self, number):
        with self.lock:
            if number not in self._pins:
                self._pins[number] = self.pins.pin(number)
            return self._pins[number]

    def hold(self, pin):
        self.pin(pin).held = True
        self.pin(pin).drive_low()

    def release(self, pin):
        self.pin(pin).held = False
        self.pin(pin).drive_high()

    def tap(self, pin):
        """A press and a release, each long enough not to be taken for chatter."""
        for move in (self.hold, self.release):
            move(pin)
            time.sleep(SETTLE_TIME * 2)


@contextmanager
def hardware(monkeypatch, displays=STOCK):
    """`displays` gives the controller at each (bus, address); by default, those of the default build."""
    wires = Wires(displays)
    with monkeypatch.context() as patch:
        patch.setattr(smbus2, "SMBus", partial(Bus, wires))
        patch.setattr(gpiozero.Device, "pin_factory", wires.pins)
        patch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
        patch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=partial(SpiDev, wires)))
        patch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=wires.gpio))
        patch.setitem(sys.modules, "RPi.GPIO", wires.gpio)
        yield wires
