"""Matches as files: readable notation, JSON, and a zip of JSON files."""

import io
import re
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import IO

import msgspec
from msgspec.structs import replace

from ..games import GAMES
from ..games.engine.commands import Command
from ..games.engine.text import CONTROL, one_line
from ..match import records
from ..match.log_text import sentence
from ..match.notation import LONGEST_LINE
from ..match.records import BadRecord, Record, Taken
from ..match.table import Table
from ..storage.database import JOURNAL
from ..storage.journal import Journal
from ..zips import BAD_ZIP, Unsuitable, open_zip

# Also of one match in a zip. Version 1 allowed 30 MB, and the same match takes more room in version 2.
LARGEST_FILE = 40_000_000
_LARGEST_UNZIPPED = 1_000_000_000
_MOST_MATCHES = 20_000
_MOST_BOOKMARKS = 1000
_COMMENTS_AT = 28
_OUTCOMES = {
    "added": "Matches added",
    "updated": "Matches brought up to date",
    "notes": "Matches that were here already, and gained bookmarks or notes",
    "known": "Matches that were here already",
    "differs": "Matches that went on differently here, and are left as they are here",
    "gaps": "Matches with a few moves lost, each marked in its log",
    "older": "Matches from the backup, as they stood then",
    "unreadable": "Matches that couldn't be read",
}


def write_json(record: Record, file: IO[bytes]) -> None:
    """A move at a time. They are its last field."""
    file.write(msgspec.json.encode(replace(record, moves=[])).removesuffix(b"]}"))
    for number, move in enumerate(record.moves):
        file.write(b"," * bool(number) + msgspec.json.encode(move))
    file.write(b"]}")


def as_notation(record: Record) -> str:
    """`companion replay` plays it, given the same cards and decks."""
    lines = [f"# {GAMES[record.game].title}, match {record.uid}"]
    marks = record.marks
    for number, move in enumerate(record.moves[: record.head + 1]):
        events = move.told
        told = sentence(event for event in events if event.kind not in ("stage", "turn"))
        line = f"{move.command:<{_COMMENTS_AT}} # {told}" if told else move.command
        line = re.sub(r"[\n\r]", " ", CONTROL.sub("", line))
        lines.append(line[: max(LONGEST_LINE, len(move.command))])
        for mark in marks:
            if min(mark.move, record.head) == number:
                lines.append(
                    str(Command("bookmark", options={"note": one_line(mark.note)} if mark.note else {}))
                )
        lines += [f"\n# {sentence([event])}" for event in events if event.kind == "turn"]
    return "\n".join(lines) + "\n"


def write_all(journal: Journal, out: IO[bytes]) -> None:
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for (match_id,) in journal.run("SELECT id FROM matches ORDER BY id").fetchall():
            member = zipfile.ZipInfo(f"match-{match_id:05}.json", time.localtime()[:6])
            member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w") as file:
                write_json(records.read(journal, match_id), file)


def import_file(table: Table, content: bytes | IO[bytes]) -> list[str]:
    """Gives what was done, in sentences."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_zip:
        return summary({take_in(table, _decoded(file)): 1})
    taken: Counter[str] = Counter()
    problems = []
    for name, read in _members(file):
        try:
            taken[take_in(table, read())] += 1
        except BadRecord as error:
            taken["unreadable"] += 1
            problems.append(f"{name}: {error}.")
    return [*summary(taken), *problems[:20]]


def _decoded(file: IO[bytes]) -> Record:
    content = io.BytesIO()
    while block := file.read(2**20):
        content.write(block)
        if content.tell() > LARGEST_FILE:
            raise BadRecord(f"One match may be up to {LARGEST_FILE // 10**6} MB")
    return records.decode(content.getvalue())


def summary(taken: Mapping[str, int]) -> list[str]:
    return [f"{label}: {taken[key]:,}." for key, label in _OUTCOMES.items() if taken.get(key)] or [
        "No match was found."
    ]


def checked(record: Record) -> records.Checked:
    if len(record.marks) > _MOST_BOOKMARKS:
        raise BadRecord(f"A match may have {_MOST_BOOKMARKS:,} bookmarks")
    return records.checked(record)


def take_in(table: Table, record: Record) -> Taken:
    incoming = checked(record)
    with table.editing() as journal:
        return records.take_in(journal, incoming)[1]


def _members(file: IO[bytes]) -> Iterator[tuple[str, Callable[[], Record]]]:
    """Each is read when it is asked for, so that no two are in memory at once."""

    def read(member: zipfile.ZipInfo) -> Record:
        with _zip_explained(), archive.open(member) as opened:
            return _decoded(opened)

    with _zip_explained(), open_zip(file) as archive:
        members = [each for each in archive.infolist() if each.filename.endswith(".json")]
        if not members or JOURNAL.file_name in archive.namelist():
            raise BadRecord("That zip holds no exported matches. If it is a backup, restore it instead")
        if len(members) > _MOST_MATCHES or sum(each.file_size for each in members) > _LARGEST_UNZIPPED:
            raise BadRecord(f"A zip may hold {_MOST_MATCHES:,} matches, and 1 GB in all")
        for member in members:
            yield member.filename[:100], partial(read, member)


@contextmanager
def _zip_explained() -> Iterator[None]:
    try:
        yield
    except Unsuitable as error:
        raise BadRecord(error) from error
    except (*BAD_ZIP, OSError) as error:
        raise BadRecord(f"The zip is damaged: {error}") from error
