"""Whether a database is whole, down to its rows."""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path

from . import database, library_file
from .journal import Journal

_LOG_HEADER, _FRAME_HEADER = struct.Struct(">4I8s2I"), struct.Struct(">2I8s8x")


def is_sound(path: Path) -> bool:
    """Raises only if the disk is at fault. A format that we don't know is taken on trust."""
    from . import nights

    try:
        with closing(database.connect(path, "mode=rw")) as file:
            # We make neither, and a view could make reading run for ever.
            odd = file.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone()
            if odd or file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return False
            (version,) = file.execute("PRAGMA user_version").fetchone()
            if path.name == database.JOURNAL.file_name and 1 <= version <= database.FORMAT:
                Journal(file).verify()
                nights.every(Journal(file))
            elif path.name == database.LIBRARY.file_name and 1 <= version <= database.FORMAT:
                library_file.verify(file)
    except Exception as error:
        if isinstance(error, sqlite3.Error | OSError) and not database.is_damage(error):
            raise
        return False
    return True


def check_log(file: sqlite3.Connection, path: Path) -> None:
    """SQLite stops at a bad frame in its log without a word, and drops every commit after it."""
    log = path.with_name(f"{path.name}-wal")
    if not log.exists() or log.stat().st_size <= _LOG_HEADER.size:
        return
    with log.open("rb") as frames:
        header = frames.read(_LOG_HEADER.size)
        magic, _, page_size, _, salt, *stored = _LOG_HEADER.unpack(header)
        if any(header) and stored != _checksum(header[:24], big_endian=bool(magic & 1)):
            raise database.Damaged("Its log's header is ruined")
        _, believed, _ = file.execute("PRAGMA wal_checkpoint").fetchone()
        frames.seek(_LOG_HEADER.size + max(0, believed) * (_FRAME_HEADER.size + page_size))
        commits = 0
        while any(header) and len(frame := frames.read(_FRAME_HEADER.size)) == _FRAME_HEADER.size:
            _, is_commit, frame_salt = _FRAME_HEADER.unpack(frame)
            commits += bool(is_commit) and frame_salt == salt
            frames.seek(page_size, 1)
    # One may have been cut short by the plug, and was then never acknowledged.
    if commits > 1:
        raise database.Damaged(f"Its log has {commits} commits past a bad frame")


def _checksum(content: bytes, *, big_endian: bool) -> list[int]:
    first = second = 0
    for one, other in struct.iter_unpack(">2I" if big_endian else "<2I", content):
        first = (first + one + second) % 2**32
        second = (second + other + first) % 2**32
    return [first, second]
