"""Where automatic backups and damaged files are kept in the data folder.

They are numbered and not dated, since a Pi's clock may jump.
"""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from ..files import sync_folder
from . import database
from .soundness import is_sound

AUTOMATIC = "auto-{}.zip"
BACKUP = "backup.zip"
SCRATCH = "scratch-"
TABLES = "tables"
_RECOVERED = "recovered"


def numbered(folder: Path, pattern: str) -> list[Path]:
    """Oldest first. The pattern has {} where the number stands."""
    return sorted(folder.glob(pattern.format("[0-9]" * 6)))


def next_name(folder: Path, pattern: str) -> Path:
    digits = slice(pattern.index("{"), pattern.index("{") + 6)
    last = max((int(path.name[digits]) for path in numbered(folder, pattern)), default=0)
    return folder / pattern.format(f"{last + 1:06}")


def newest_backup(data: Path) -> Path | None:
    return next(reversed(numbered(data / "backups", AUTOMATIC)), None)


def sweep(data: Path) -> None:
    """Remove what a power cut left of a backup or a restore."""
    for left in data.glob(f"{SCRATCH}*"):
        shutil.rmtree(left, ignore_errors=True)


def check_library(data: Path) -> None:
    """Set it aside if it is damaged, so that the table can play on without it."""
    path = data / database.LIBRARY.file_name
    with suppress(sqlite3.Error, OSError):
        if path.exists() and not is_sound(path):
            set_aside(data, path.name)


def set_aside(data: Path, name: str) -> Path:
    """Move a damaged database to a folder of its own, beside the newest backup from before the damage."""
    wreck = next_name(data, "damaged-{}")
    wreck.mkdir()
    if backup := newest_backup(data):
        try:
            (wreck / BACKUP).hardlink_to(backup)
        except OSError:
            shutil.copyfile(backup, wreck / BACKUP)
    # Its log goes first: left behind by a power cut, that would be applied to the new file.
    for suffix in ("-wal", "-shm", "-journal", ""):
        if (file := data / f"{name}{suffix}").exists():
            file.rename(wreck / file.name)
    sync_folder(wreck)
    sync_folder(data)
    return wreck


def awaiting_recovery(data: Path) -> list[Path]:
    return [wreck for wreck in numbered(data, "damaged-{}") if not (wreck / _RECOVERED).exists()]


def mark_recovered(wreck: Path) -> None:
    (wreck / _RECOVERED).touch()


def offer(data: Path) -> str:
    """What to tell the table; empty if nothing awaits recovery."""
    if not (wrecks := awaiting_recovery(data)):
        return ""
    source = "the newest backup" if any((each / BACKUP).exists() for each in wrecks) else "what is left of it"
    return f"a damaged file is set aside in {wrecks[-1].name}. Choose Recover to restore from {source}"
