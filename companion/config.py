"""The table's settings: the defaults in settings.toml, then the user's file, then the command line."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from .games.engine.seats import SEATS
from .inputs.reads import LIFTED_AFTER, ReaderName
from .panel.controls.keys import Button
from .panel.screens.scene import ScreenName

DEFAULTS = Path(__file__).with_name("settings.toml")
BOARD_MODEL = Path("/proc/device-tree/model")

Pin = Annotated[int, Meta(ge=0, le=27)]


class BadSettings(Exception):
    pass


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Server(Section, frozen=True):
    host: str
    port: Annotated[int, Meta(ge=0, le=65535)]
    names: tuple[str, ...]


class TableSettings(Section, frozen=True):
    devices: Literal["hardware", "virtual"]
    gpio: Literal["gpiozero", "RPi.GPIO"]
    swap_energy: bool
    idle_minutes: Annotated[float, Meta(gt=0, le=1440)]


class NightSettings(Section, frozen=True):
    name: str
    mqtt: str
    password_file: str
    ca_file: str
    gather: bool
    follow: bool


class Buzzer(Section, frozen=True):
    enabled: bool
    pin: Pin
    kind: Literal["passive", "active"]


class Display(Section, frozen=True):
    enabled: bool
    bus: Annotated[int, Meta(ge=0)]
    address: Annotated[int, Meta(ge=0x03, le=0x77)]
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"
    rotate: Literal[0, 180] = 0
    interface: Literal["i2c", "spi"] = "i2c"
    chip_select: Annotated[int, Meta(ge=0, le=2)] = 0
    dc_pin: Pin = 22
    reset_pin: Pin = 25


class Reader(Section, frozen=True):
    port: str
    kind: Literal["scanner", "pod", "pn532", "keyboard"] = "scanner"
    baud: Annotated[int, Meta(ge=300, le=4_000_000)] = 9600
    repeat_seconds: Annotated[float, Meta(ge=0.2, le=60)] = LIFTED_AFTER


class Camera(Section, frozen=True):
    source: str
    size: Literal["1080p", "720p"]


class Settings(Section, frozen=True):
    server: Server
    table: TableSettings
    night: NightSettings
    buttons: dict[Button, Pin]
    buzzer: Buzzer
    displays: dict[ScreenName, Display]
    readers: dict[ReaderName, Reader]
    camera: Camera
    file: str  # where the user's are, or would be; not a setting itself


def on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


def load(
    file: Path | None,
    data: Path,
    *,
    host: str | None = None,
    port: int | None = None,
    readers: Iterable[str] = (),
    night: Mapping[str, object] | None = None,
    camera: str | None = None,
) -> Settings:
    path = file or data / "settings.toml"
    own = _read(path) if file or path.exists() else {}
    flags = {
        "server": {key: value for key, value in {"host": host, "port": port}.items() if value is not None},
        "night": {key: value for key, value in (night or {}).items() if value is not None},
    }
    own = _merged(_merged(own, flags), {"readers": dict(map(_reader_flag, readers))})
    if camera is not None:
        own = _merged(own, {"camera": {"source": camera}})
    defaults = _read(DEFAULTS)
    table = own.get("table")
    devices = table.get("devices", "auto") if isinstance(table, dict) else "auto"
    if devices == "auto":
        devices = "hardware" if on_a_pi() else "virtual"
    if devices == "virtual":
        # A laptop's serial ports are somebody else's unless they are named, and a third screen is free.
        defaults = _merged(defaults, {"readers": {seat: {"port": ""} for seat in SEATS}})
        defaults["displays"]["stage"]["enabled"] = True
    merged = _merged(defaults, own)
    if isinstance(merged["table"], dict):
        merged["table"]["devices"] = devices
    try:
        settings = msgspec.convert({**merged, "file": str(path)}, Settings)
    except msgspec.ValidationError as error:
        raise BadSettings(f"{path}: {str(error).replace('`$.', '`')}") from error
    _check_clashes(settings, path)
    return settings


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadSettings(f"{path}: {error.strerror}") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadSettings(f"{path} isn't valid TOML: {error}") from error


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = [key for key in over if isinstance(under.get(key), dict) and isinstance(over[key], dict)]
    return {**under, **over, **{key: _merged(under[key], over[key]) for key in both}}


def _reader_flag(flag: str) -> tuple[str, dict[str, str]]:
    seat, equals, port = flag.partition("=")
    if seat.lower() not in (*SEATS, "shared") or not equals:
        raise BadSettings(f"--reader takes p1=PORT, p2=PORT or shared=PORT, not “{flag}”")
    return seat.lower(), {"port": port, "kind": "scanner"}


def _check_clashes(settings: Settings, path: Path) -> None:
    claims = [(f"pin {pin}", f"button {name}") for name, pin in settings.buttons.items()]
    claims += [(f"pin {settings.buzzer.pin}", "the buzzer")] if settings.buzzer.enabled else []
    claims += [
        (each.port, f"reader {name}")
        for name, each in settings.readers.items()
        if each.port not in ("", "auto")
    ]
    for name, each in settings.displays.items():
        if each.enabled and each.interface == "i2c":
            claims.append((f"address {each.address:#x} on bus {each.bus}", f"display {name}"))
        elif each.enabled:
            wires = [
                f"chip select {each.chip_select} on SPI {each.bus}",
                f"pin {each.dc_pin}",
                f"pin {each.reset_pin}",
            ]
            claims += [(wire, f"display {name}") for wire in wires]
    owners: dict[str, str] = {}
    for thing, owner in claims:
        if owners.setdefault(thing, owner) != owner:
            raise BadSettings(f"{path}: {owners[thing]} and {owner} both use {thing}")
