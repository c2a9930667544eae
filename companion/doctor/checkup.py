"""Runs the checks in order, and prints what each finds."""

import sys
from collections.abc import Iterable
from pathlib import Path

from .. import config
from ..devices.pins import real_pins
from ..devices.readers.survey import Finding, survey
from . import installation, system, wiring
from .terminal import Terminal
from .walk import walk_through


def check_up(settings_file: Path | None, data: Path, camera: str | None = None) -> int:
    report = _Report()
    try:
        _examine(report, settings_file, data, camera)
    except (KeyboardInterrupt, EOFError):
        print("\nStopped before the end.")
        return 1
    print(f"\nTo fix: {', '.join(report.failed)}." if report.failed else "\nNothing is wrong.")
    return 1 if report.failed else 0


class _Report:
    def __init__(self) -> None:
        self.failed: list[str] = []

    def add(self, findings: Iterable[Finding]) -> None:
        for part, ok, detail, fix in findings:
            print(f"{'ok' if ok else 'FAULT':<6}{part}: {detail}", flush=True)
            if fix:
                print(f"      Fix: {system.spelt_out(fix)}", flush=True)
            if not ok and part not in self.failed:
                self.failed.append(part)


def _examine(report: _Report, settings_file: Path | None, data: Path, camera: str | None) -> None:
    report.add([installation.program(), installation.data_folder(data)])
    settings, finding = installation.settings(settings_file, data)
    report.add([finding])
    if settings is None:
        return
    report.add([_table(settings)])
    if source := camera or settings.camera.source:
        from .camera import examine

        report.add(examine(source, settings.camera.size, data))
    real = settings.table.devices == "hardware"
    if not real and not any(each.port for each in settings.readers.values()):
        return
    if holder := system.holder(data):
        report.add([holder])
        return
    pins = real_pins(settings.table.gpio)
    report.add(system.serial_console(settings))
    if real:
        report.add(wiring.gpio(settings, pins))
        report.add(wiring.displays(settings, pins))
    report.add(survey(settings, data))
    if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        report.add(walk_through(settings, data, pins, Terminal(), broken=set(report.failed)))
    else:
        print("\nRun this in a terminal to try each button, display and reader in turn.")


def _table(settings: config.Settings) -> Finding:
    if settings.table.devices == "hardware":
        detail = "real buttons and displays"
    elif config.on_a_pi():
        detail = "virtual, because the settings say so: this Pi's buttons and displays are NOT used"
    else:
        detail = "virtual, as this isn't a Raspberry Pi"
    return Finding("Table", True, detail, "")
