"""Finds the picture that a sheet names, in the sheet's folder or its zip, and nowhere else."""

import os
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, Protocol

from ..zips import BAD_ZIP, Unsuitable, open_zip

LARGEST_BUNDLE = 100_000_000  # bytes, for a zip that is uploaded
_LARGEST_UNZIPPED = 1_000_000_000
_LARGEST_MEMBER = 25_000_000
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_SHEETS = (".csv", ".tsv", ".xlsx", ".ods")
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "content.xml"}
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_OUTSIDE = "It is outside the sheet's folder; put the picture beside the sheet"


class NoPicture(Exception):
    """Why a name gives no picture, as a sentence about “it”."""


class BadBundle(Exception):
    """A zip that can't be imported."""


class PictureSource(Protocol):
    """Both raise NoPicture."""

    def stamp(self, name: str) -> str:
        """Changes when the picture does, and is had without reading it."""

    def open(self, name: str) -> AbstractContextManager[IO[bytes]]: ...


def _key(name: str) -> str:
    """Windows and macOS ignore case, and macOS stores accents apart from their letters."""
    return unicodedata.normalize("NFC", name).casefold()


def _steps(name: str) -> tuple[str, ...]:
    """The folders and the file, from the sheet's folder down."""
    if re.match(r"(?i)(https?|ftp|data):", name):
        raise NoPicture("It is a web address, which is never fetched; save the picture beside the sheet")
    path = PurePosixPath(os.path.normpath(name.replace("\\", "/")))
    if path.is_absolute() or re.match(r"(?i)([a-z]|file):/", str(path)) or path.parts[:1] == ("..",):
        raise NoPicture(_OUTSIDE)
    return path.parts or (".",)


class _Names:
    """The names in a folder or a zip, found whatever their case, and a picture's without its ending."""

    def __init__(self, names: Iterable[str], *, without_folder: bool = False) -> None:
        self._alike: dict[str, list[str]] = {}
        for name in sorted(names):
            key = _key(name.rpartition("/")[2] if without_folder else name)
            self._alike.setdefault(key, []).append(name)
            if key.endswith(_PICTURES):
                self._alike.setdefault(key.rpartition(".")[0], []).append(name)

    def meant(self, name: str, *, picture: bool = True) -> str | None:
        close = self._alike.get(_key(name), [])
        close = [each for each in close if _key(each).endswith(_PICTURES) == picture] or close
        if name in close:
            return name
        if len(close) > 1:
            raise _unclear(close)
        return close[0] if close else None


def _unclear(names: list[str]) -> NoPicture:
    return NoPicture(f"It could be {' or '.join(names[:3])}; name the one that you mean")


class Folder:
    def __init__(self, path: Path) -> None:
        self._root = Path(os.path.realpath(path))
        self._listed: dict[Path, _Names] = {}

    def path(self, name: str) -> Path:
        try:
            steps = _steps(name.removeprefix(f"{self._root}/"))
            found = self._walk(steps) or (self._one_down(steps[0]) if len(steps) == 1 else None)
            if found and found.is_file():
                return found
        except OSError as error:
            raise NoPicture(f"It can't be opened: {error.strerror}") from error
        raise NoPicture("It isn't in the sheet's folder")

    def _one_down(self, name: str) -> Path | None:
        found = {folder: path for folder in self._folders if (path := self._walk((folder, name)))}
        if len(found) > 1:
            raise _unclear([f"{folder}/{path.name}" for folder, path in found.items()])
        return next(iter(found.values()), None)

    @cached_property
    def _folders(self) -> list[str]:
        with os.scandir(self._root) as entries:
            folders = [each for each in entries if each.is_dir(follow_symlinks=False)]
        usable = (each.name for each in folders if os.access(each, os.R_OK | os.X_OK))
        return sorted(name for name in usable if not name.startswith((".", "__MACOSX")))

    def _walk(self, steps: tuple[str, ...]) -> Path | None:
        at = self._root
        for number, step in enumerate(steps, 1):
            if not at.is_dir():
                return None
            if at not in self._listed:
                self._listed[at] = _Names(each.name for each in at.iterdir())
            if (meant := self._listed[at].meant(step, picture=number == len(steps))) is None:
                return None
            # At every step, so that a link can't even have another folder listed.
            at = Path(os.path.realpath(at / meant))
            if not at.is_relative_to(self._root):
                raise NoPicture(_OUTSIDE)
        return at

    def stamp(self, name: str) -> str:
        with self.open(name) as file:
            status = os.fstat(file.fileno())
        return f"{file.name} {status.st_size} {status.st_mtime_ns}"

    def open(self, name: str) -> IO[bytes]:
        try:
            return self.path(name).open("rb")
        except OSError as error:
            raise NoPicture(f"It can't be opened: {error.strerror}") from error


class _Zip:
    def __init__(self, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> None:
        """`members` are named from the sheet's folder."""
        self._archive, self._members = archive, members
        self._names = _Names(members)
        self._one_down = _Names((name for name in members if name.count("/") == 1), without_folder=True)

    def _member(self, name: str) -> zipfile.ZipInfo:
        path = "/".join(_steps(name))
        if not (meant := self._names.meant(path) or self._one_down.meant(path)):
            raise NoPicture("It isn't in the zip; if it is in a folder there, name that too")
        return self._members[meant]

    def stamp(self, name: str) -> str:
        member = self._member(name)
        return f"{member.filename} {member.file_size} {member.CRC}"

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with SpooledTemporaryFile(500_000) as file:
            try:
                _unzip(self._archive, self._member(name), _LARGEST_MEMBER, file)
            except BadBundle as error:
                raise NoPicture(f"It {error}") from error
            yield file


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, largest: int, out: IO[bytes]) -> None:
    if member.file_size > largest:
        raise BadBundle(f"is too large: the limit is {largest // 1_000_000} MB")
    if member.flag_bits & _ENCRYPTED:
        raise BadBundle("has a password; make a zip without one")
    try:
        with archive.open(member) as packed:
            shutil.copyfileobj(packed, out)
    except (*BAD_ZIP, OSError) as error:
        raise BadBundle("can't be unzipped; make the zip again") from error
    out.seek(0)


class Bundle(NamedTuple):
    name: str  # of the sheet's file
    sheet: bytes
    pictures: PictureSource


def open_bundle(file: Path | IO[bytes], largest_sheet: int) -> Bundle | None:
    """None unless it is a zip of a sheet and its pictures. A workbook is a zip too, and gives None."""
    if (archive := _archive(file)) is None or _WORKBOOK_PARTS & set(archive.namelist()):
        return None
    members = {name: each for each in archive.infolist() if _is_the_users(name := _name(each))}
    sheets = [name for name in members if name.lower().endswith(_SHEETS)]
    sheets = sheets or [name for name in members if name.lower().endswith(".txt")]
    if not sheets and not any(name.lower().endswith(_PICTURES) for name in members):
        return None
    if len(sheets) != 1:
        found = f"{len(sheets)} ({', '.join(sheets[:3])}{'…' * (len(sheets) > 3)})" if sheets else "none"
        raise BadBundle(f"A zip needs one CSV, TSV, xlsx or ods sheet with its pictures; this has {found}")
    if sum(each.file_size for each in members.values()) > _LARGEST_UNZIPPED:
        raise BadBundle(f"A zip may hold {_LARGEST_UNZIPPED // 1_000_000:,} MB once unzipped; this has more")
    folder, slash, sheet = sheets[0].rpartition("/")
    with SpooledTemporaryFile() as content:
        try:
            _unzip(archive, members[sheets[0]], largest_sheet, content)
        except BadBundle as error:
            raise BadBundle(f"The zip's {sheet} {error}") from error
        top = folder + slash
        beside = {name.removeprefix(top): each for name, each in members.items() if name.startswith(top)}
        return Bundle(sheet, content.read(), _Zip(archive, beside))


def _archive(file: Path | IO[bytes]) -> zipfile.ZipFile | None:
    try:
        if isinstance(file, Path):
            if not file.is_file():  # a pipe can be read only once
                return None
            with file.open("rb") as opened:
                return _archive(opened) and zipfile.ZipFile(file)
        try:
            file.seek(0)
            return open_zip(file) if file.read(2) == b"PK" else None
        finally:
            file.seek(0)
    except Unsuitable as error:
        raise BadBundle(str(error)) from error
    except (*BAD_ZIP, OSError):
        return None  # the sheet's reader says what is wrong with it


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


def _is_the_users(name: str) -> bool:
    """Not a folder, nor what macOS and office programs leave lying about."""
    return not name.endswith("/") and not re.search(r"(^|/)(\.|~\$|__MACOSX/)", name)
