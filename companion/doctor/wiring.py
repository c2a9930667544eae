"""Checks the pins and the displays, as far as that can be done with nobody there."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..config import Display, Settings
from ..devices.buzzer import voice
from ..devices.displays import controller
from ..devices.displays.buses import BusOff, NoBus, place, real_wire
from ..devices.pins import NoPins, Pins, pin_trouble
from ..devices.readers.survey import Finding
from ..panel.screens.scene import ScreenName
from . import system

_ADDRESSES = (0x3C, 0x3D)
_BOOT_CONFIG = "/boot/firmware/config.txt"
_FAST = 400_000


def gpio(settings: Settings, pins: Pins) -> Iterator[Finding]:
    try:
        library = pins.library()
    except NoPins as error:
        fix = "add this user to the gpio group" if system.gpio_forbidden() else error.fix
        yield Finding("GPIO", False, error.reason, fix)
        return
    yield Finding("GPIO", True, library, "")
    for name, pin in settings.buttons.items():
        try:
            with pins.button(pin, lambda _: None) as down:
                pass
        # Each library has error types of its own.
        except Exception as error:
            yield Finding(f"Button {name}", False, *pin_trouble(pin, error))
            continue
        if down:
            fix = "free it; a four-legged switch has its legs joined in pairs, so use two diagonal ones"
            yield Finding(f"Button {name}", False, f"GPIO {pin} reads as held down", fix)
        else:
            yield Finding(f"Button {name}", True, f"GPIO {pin} is free", "")
    if settings.buzzer.enabled:
        try:
            with voice(settings.buzzer, pins):
                pass
        except Exception as error:
            yield Finding("Buzzer", False, *pin_trouble(settings.buzzer.pin, error))
        else:
            yield Finding("Buzzer", True, f"GPIO {settings.buzzer.pin} is free", "")


def displays(settings: Settings, pins: Pins) -> Iterator[Finding]:
    for name, each in settings.displays.items():
        if each.enabled:
            yield Finding(f"Display {name.upper()}", *_display(name, settings, pins))


def _display(name: ScreenName, settings: Settings, pins: Pins) -> tuple[bool, str, str]:
    display, heading = settings.displays[name], f"under [displays.{name}]"
    try:
        seems = controller.recognise(_greet(display, pins))
    except NoBus as error:
        return False, error.reason, _switch_on(display) if isinstance(error, BusOff) else error.fix
    # luma and the kernel have several ways to say that nothing answered.
    except Exception:
        detail = f"nothing answers at {place(display)}"
        if found := _unclaimed(display, settings, pins):
            fix = f"set bus = {found.bus} and address = 0x{found.address:02X} {heading}"
            return False, f"{detail}, but something does at {place(found)}", fix
        return (
            False,
            detail,
            f"check its wires (SDA and SCL are easily swapped), or set enabled = false {heading}",
        )
    if display.interface == "spi":
        return True, f"{place(display)} is open; SPI can't tell whether a display is there", ""
    if seems and seems != display.driver:
        detail = f"the display at {place(display)} answers like an {seems.upper()}"
        return False, detail, f'set driver = "{seems}" {heading}'
    if (speed := system.i2c_speed(display.bus)) and speed < _FAST and display.bus == 1:
        return True, f"answers at {place(display)}, but slowly, at {speed // 1000} kHz", _switch_on(display)
    return True, f"answers at {place(display)}", ""


def _greet(display: Display, pins: Pins) -> int | None:
    with real_wire(display, pins) as wire:
        return controller.greet(wire)


def _unclaimed(lost: Display, settings: Settings, pins: Pins) -> Display | None:
    """Only a display's two addresses are tried, on the settings' own buses, and only by reading."""
    on_i2c = [each for each in settings.displays.values() if each.enabled and each.interface == "i2c"]
    claimed = {(each.bus, each.address) for each in on_i2c}
    for bus in dict.fromkeys(each.bus for each in (lost, *on_i2c)):
        for address in _ADDRESSES:
            if (bus, address) in claimed:
                continue
            candidate = replace(lost, bus=bus, address=address)
            try:
                with real_wire(candidate, pins) as wire:
                    wire.status()
            except (NoBus, OSError):
                continue
            return candidate
    return None


def _switch_on(display: Display) -> str:
    if display.interface == "spi" and (display.bus, display.chip_select) not in ((0, 0), (0, 1)):
        return "set bus = 0 and chip_select = 0 or 1, which are the header's own SPI pins"
    if display.interface == "spi":
        line = "dtparam=spi=on"
    elif display.bus == 1:
        line = f"dtparam=i2c_arm=on,i2c_baudrate={_FAST}"
    else:
        line = f"dtoverlay=i2c-gpio,bus={display.bus},i2c_gpio_sda=23,i2c_gpio_scl=24"
    module = " and i2c-dev to /etc/modules" if display.interface == "i2c" else ""
    return f"run hardware/pi/install.sh, or add {line} to {_BOOT_CONFIG}{module}; then reboot"
