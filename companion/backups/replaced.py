"""The libraries that restores have replaced, each kept as a backup of its own."""

import zipfile
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ..files import replacing
from ..storage import database, folders
from ..zips import BAD_ZIP
from . import archive

_NAME = "replaced-{}.zip"


class Replaced(Struct, frozen=True):
    number: int
    time: int  # Unix seconds, as far as this machine knew
    size: int
    holds: str  # empty for one that an earlier version made


def put_aside(data: Path, holds: str) -> Path:
    with replacing(path := folders.next_name(data, _NAME)) as file:
        archive.write(data, file, of=[database.LIBRARY.file_name], comment=holds)
    return path


def listed(data: Path) -> list[Replaced]:
    """The newest first."""
    return [
        Replaced(int(path.stem[-6:]), int(stat.st_mtime), stat.st_size, _comment(path))
        for path in reversed(folders.numbered(data, _NAME))
        for stat in [path.stat()]
    ]


def path_of(data: Path, number: int) -> Path:
    return data / _NAME.format(f"{number:06}")


def _comment(path: Path) -> str:
    with suppress(*BAD_ZIP), zipfile.ZipFile(path) as file:
        return file.comment.decode()
    return ""
