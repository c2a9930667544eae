"""Opens a zip that somebody sent, in bounded memory."""

import zipfile
import zlib
from typing import IO, Any, cast

BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)
_LARGEST_INDEX = 2_000_000  # bytes of a zip's list of files, which is over 20,000 names


class Unsuitable(Exception):
    """Why, as a sentence."""


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    """Read its members a megabyte at a time, or less."""
    archive = zipfile.ZipFile(cast(IO[bytes], _ShortReads(file)))
    # The other methods unpack without a limit on memory.
    if {each.compress_type for each in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Unsuitable("That zip has an unusual compression; make a plain one")
    return archive


class _ShortReads:
    """zipfile reads a zip's list of files in one go, and takes ten times its size to hold it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_INDEX:
            raise Unsuitable("That zip has too many files")
        return self._file.read(size)
