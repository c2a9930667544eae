"""Checks the program, its data folder and its settings. It creates and changes nothing."""

import os
import platform
import shutil
from pathlib import Path

from .. import config
from ..dashboard.assets import ROOT
from ..devices.readers.survey import Finding
from . import REINSTALL

LEAST_FREE = 20_000_000


def program() -> Finding:
    if not (ROOT / "web/templates").is_dir():
        return Finding("Program", False, f"the phone's pages are missing from {ROOT}", REINSTALL)
    return Finding("Program", True, f"complete, on Python {platform.python_version()}", "")


def data_folder(data: Path) -> Finding:
    data = data.absolute()
    nearest = next(folder for folder in (data, *data.parents) if os.access(folder, os.F_OK))
    if not nearest.is_dir():
        return Finding("Data", False, f"{nearest} isn't a folder", "choose another with --data")
    if not os.access(nearest, os.W_OK | os.X_OK):
        fix = "run this as its owner, see that the disk isn't read-only, or choose another with --data"
        return Finding("Data", False, f"{nearest} can't be written to", fix)
    free = shutil.disk_usage(nearest).free
    room = f"{free // 1_000_000:,} MB free"
    if free < LEAST_FREE:
        return Finding("Data", False, f"{data} has only {room}", "make room on its disk")
    return Finding(
        "Data", True, f"{data}{'' if nearest == data else ' (made at the first start)'}, {room}", ""
    )


def settings(file: Path | None, data: Path) -> tuple[config.Settings | None, Finding]:
    path = file or data / "settings.toml"
    try:
        loaded = config.load(file, data)
    except (config.BadSettings, OSError) as error:
        fix = f"correct {path}; every setting is listed in {config.DEFAULTS}"
        return None, Finding("Settings", False, f"{error}. No device is checked until this is mended", fix)
    return loaded, Finding("Settings", True, str(path) if path.exists() else "the defaults", "")
