"""What the operating system says about the service, this user's groups, the console and the buses."""

import fcntl
import grp
import os
import pwd
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from ..config import Settings
from ..devices.readers.feed import part
from ..devices.readers.survey import Finding

ROOT = Path("/")
SERVICE = "table-companion"
_HEADER_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
_HEADER_PINS = (14, 15)


def holder(data: Path) -> Finding | None:
    """A companion that has the devices. Probing them now would garble its displays and steal its scans."""
    detail = "a companion is running and holds the devices, so they can't be checked"
    # systemd keeps this folder only while the service runs.
    if os.access(ROOT / f"sys/fs/cgroup/system.slice/{SERVICE}.service", os.F_OK):
        fix = f"run “sudo companion doctor”, which pauses it, or first “sudo systemctl stop {SERVICE}”"
        return Finding("Service", False, detail, fix)
    try:
        with ExitStack() as stack:
            stack.callback(os.close, folder := os.open(data, os.O_RDONLY))
            fcntl.flock(folder, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return Finding("Service", False, detail, f"stop the “companion serve” that is using {data}")
    except OSError:
        pass
    return None


def spelt_out(fix: str) -> str:
    """Turns advice to join a group into the command, or into the step that was missed after it."""
    if not (advice := re.search(r"add this user to the (\w+) group", fix)):
        return fix
    group, user, members = advice[1], "$USER", list[str]()
    with suppress(KeyError):
        user = pwd.getpwuid(os.getuid()).pw_name
        entry = grp.getgrnam(group)
        members = [] if entry.gr_gid in os.getgroups() else entry.gr_mem
    if user in members:
        return f"log out and in again: {user} joined the {group} group after this session began"
    return f"{fix}: “sudo usermod -aG {group} {user}”, then log out and in again"


def gpio_forbidden() -> bool:
    chips = list((ROOT / "dev").glob("gpiochip*"))
    return bool(chips) and not any(os.access(chip, os.R_OK | os.W_OK) for chip in chips)


def i2c_speed(bus: int) -> int | None:
    """In hertz, for a hardware bus."""
    try:
        return int.from_bytes((ROOT / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes())
    except OSError:
        return None


def serial_console(settings: Settings) -> Iterator[Finding]:
    """The console only matters where something of ours shares its port or its pins."""
    try:
        names = re.findall(r"(?:^|\s)console=([^\s,]+)", (ROOT / "proc/cmdline").read_text())
    except OSError:
        names = []
    consoles = {os.path.realpath(f"/dev/{name}") for name in names}
    off = "“sudo raspi-config nonint do_serial_cons 1”, then reboot"
    for seat, reader in settings.readers.items():
        if reader.port.startswith("/") and os.path.realpath(reader.port) in consoles:
            yield Finding(part(seat), False, f"the serial console is on, and shares {reader.port}", off)
        elif reader.port in _HEADER_PORTS and not os.access(ROOT / reader.port[1:], os.F_OK):
            on = "“sudo raspi-config nonint do_serial_hw 0”, then reboot"
            yield Finding(
                part(seat), False, f"the header's serial port, {reader.port}, isn't switched on", on
            )
    if settings.table.devices == "hardware" and consoles & set(map(os.path.realpath, _HEADER_PORTS)):
        for name, pin in settings.buttons.items():
            if pin in _HEADER_PINS:
                yield Finding(f"Button {name}", False, f"the serial console is on, and uses GPIO {pin}", off)
