"""`companion doctor`: checks the installation and each device, and says how to fix what it finds."""

import importlib
from pathlib import Path

REINSTALL = "run the installer again, or “make run” in a checkout"
# The service, and what it loads only when first used.
_NEEDED = ("companion.app", "chardet", "luma.oled.device", "markdown_it", "segno")


def run(settings_file: Path | None, data: Path, camera: str | None = None) -> int:
    """Gives the exit status: 0 if nothing is wrong, or else 1."""
    try:
        # Imported late, so that a library that serving needs is reported if it is missing.
        for module in _NEEDED:
            importlib.import_module(module)
        from .checkup import check_up
    except ImportError as error:
        print(f"FAULT Program: a library can't be loaded ({error})\n      Fix: {REINSTALL}")
        return 1
    return check_up(settings_file, data, camera)
