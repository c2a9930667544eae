"""A backup: both databases, the pods' seats and the settings, in one zip file."""

import shutil
import sqlite3
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from ..storage import database
from ..storage.folders import SCRATCH
from ..storage.soundness import is_sound
from ..zips import BAD_ZIP, Unsuitable, open_zip

SETTINGS = "settings.toml"
PODS = "pods.json"
DATABASES = (database.JOURNAL.file_name, database.LIBRARY.file_name)
_LARGEST = {**dict.fromkeys(DATABASES, 2_000_000_000), SETTINGS: 100_000, PODS: 100_000}
_KEPT_FREE = 20_000_000  # so that the journal is never the one to run out of room


class BadBackup(Exception):
    pass


class NoRoom(BadBackup):
    pass


class Unsound(BadBackup):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged, so no backup was made")
        self.name = name


def write(
    data: Path,
    out: IO[bytes],
    settings: Path | None = None,
    *,
    of: Sequence[str] = DATABASES,
    comment: str = "",
) -> None:
    """Safe while the table plays. It refuses to copy damage, which would push a good backup out."""
    present = [name for name in of if (data / name).exists()]
    if not present:
        raise BadBackup(f"There is nothing to back up in {data}")
    with _scratch(data, sum((data / name).stat().st_size for name in present) * 5 // 4) as scratch:
        for name in present:
            _copy(data / name, scratch / name)
        files = {
            **{name: scratch / name for name in present},
            PODS: data / PODS,
            SETTINGS: settings or data / SETTINGS,
        }
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = comment.encode()
            for name, path in files.items():
                if path.exists():
                    archive.write(path, name)


def _copy(source: Path, to: Path) -> None:
    try:
        with closing(database.connect_to_read(source)) as original:
            database.copy(original, to)
        sound = is_sound(to)
    except sqlite3.Error as error:
        if not database.is_damage(error):
            raise BadBackup(f"{source.name} can't be copied: {error}") from error
        sound = False
    if not sound:
        raise Unsound(source.name)


@contextmanager
def unpacked(file: Path | IO[bytes], data: Path) -> Iterator[Path]:
    """A folder with the backup's files."""
    with ExitStack() as stack:
        try:
            archive = open_zip(stack.enter_context(file.open("rb")) if isinstance(file, Path) else file)
        except (*BAD_ZIP, Unsuitable, OSError) as error:
            raise BadBackup(f"That can't be read as a backup: {error}") from error
        yield stack.enter_context(_extracted(archive, data))


@contextmanager
def _extracted(archive: zipfile.ZipFile, data: Path) -> Iterator[Path]:
    members = {each.filename: each for each in archive.infolist() if each.filename in _LARGEST}
    if not set(DATABASES) & set(members):
        raise BadBackup("That zip is not a companion's backup")
    if any(each.file_size > _LARGEST[name] for name, each in members.items()):
        raise BadBackup("That backup is too large: each database may be up to 2 GB")
    with archive, _scratch(data, sum(each.file_size for each in members.values())) as scratch:
        try:
            for member in members.values():
                archive.extract(member, scratch)
        except BAD_ZIP as error:
            raise BadBackup(f"That backup can't be unpacked: {error}") from error
        yield scratch


@contextmanager
def _scratch(data: Path, needed: int) -> Iterator[Path]:
    """Beside the data, as a Pi's /tmp may be in memory. If that disk is failing, /tmp must do."""
    for parent in (data, None):
        try:
            scratch = TemporaryDirectory(prefix=SCRATCH, dir=parent)
        except OSError:
            continue
        with scratch:
            if shutil.disk_usage(scratch.name).free > needed + _KEPT_FREE:
                yield Path(scratch.name)
                return
    raise NoRoom(f"That needs {(needed + _KEPT_FREE) // 10**6} MB of free space")
