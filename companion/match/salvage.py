"""Reads what can be read of a damaged journal, a row at a time."""

import shutil
import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Raw

from ..games import GAMES, Catalog
from ..games.engine.cards import Deck
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..storage import answers, codecs, database
from ..storage.folders import SCRATCH
from ..storage.journal import Journal, bookmark_of
from ..storage.match_cards import write_all
from . import records
from .records import LOST, Checked, Record, RecordedBookmark, RecordedMove

Cards = Callable[[AnyGame], Catalog]

_UNREADABLE = (sqlite3.Error, database.Damaged, msgspec.DecodeError, UnicodeDecodeError)
# The first 100 bytes of any journal, with no page count, so that SQLite goes by the file's length.
_HEADER = struct.pack(">16sH6B20xI8xI40x", b"SQLite format 3", 4096, 2, 2, 0, 64, 32, 32, 4, 1)


@contextmanager
def opened(path: Path) -> Iterator[Journal]:
    """The file itself is never written. If its header is ruined, a copy gets a new one."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(closing(database.connect_to_read(path)))
            file.execute("SELECT count(*) FROM sqlite_master")
        except _UNREADABLE:
            copy = (
                Path(stack.enter_context(TemporaryDirectory(prefix=SCRATCH, dir=path.parents[1]))) / path.name
            )
            for suffix in ("", "-wal"):
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
            with copy.open("r+b" if copy.exists() else "wb") as bytes_:
                bytes_.write(_HEADER)
            file = stack.enter_context(closing(database.connect(copy)))
            file.execute("PRAGMA writable_schema = ON")  # which passes over entries that it can't read
        yield Journal(file)


def rows(journal: Journal, query: str, *values: object) -> list[Any]:
    """Up to the first that can't be read."""
    found = []
    with suppress(*_UNREADABLE):
        for row in journal.run(query, values):
            found.append(row)
    return found


def current(journal: Journal) -> int | None:
    return next((match for (match,) in rows(journal, "SELECT match FROM companion")), None)


def match(journal: Journal, match_id: int, spares: Cards, backup: Journal | None = None) -> Checked | None:
    """None if too little is left. A gap is filled from the backup if that has it, and otherwise marked."""
    try:
        query = "SELECT uid, game, card_set, decks, head, counted FROM matches WHERE id = ?"
        uid, name, card_set, decks, head, counted = journal.run(query, [match_id]).fetchone()
        game = GAMES[name]
        moves = [_move(journal, match_id, number, game) for number in range(_length(journal, match_id, head))]
        older = _in(backup, uid) if backup and None in moves else []
        record = Record(
            records.FORMAT,
            records.VERSION,
            uid=uid,
            game=name,
            winner=None,
            counted=bool(counted),
            head=head,
            decks=codecs.export_decks(_decks(decks)),
            bookmarks=records.listed(_bookmarks(journal, match_id)),
            answers=_answers(journal, match_id),
            cards=_cards(journal, card_set, game, spares),
            moves=[],
        )
        # Through JSON, which checks every field's type and range.
        record = records.decode(msgspec.json.encode(record))
        for move in _filled(moves, older, name):
            msgspec.json.decode(msgspec.json.encode(move), type=RecordedMove)
            record.moves.append(move)
        return records.checked(record)
    # A damaged row can fail in any way.
    except Exception:
        return None


def _length(journal: Journal, match_id: int, head: int) -> int:
    numbers = rows(
        journal, "SELECT number FROM moves WHERE match = ? AND number > ? ORDER BY 1", match_id, head
    )
    if head > 1_000_000:
        raise database.Damaged("No match is that long")
    return head + 1 + len(numbers)


def _move(journal: Journal, match_id: int, number: int, game: AnyGame) -> RecordedMove | None:
    with suppress(*_UNREADABLE):
        return next(
            (records.recorded(row, game) for row in journal.stored_moves(match_id, number, number)), None
        )
    return None


def _in(backup: Journal, uid: str) -> list[RecordedMove]:
    with suppress(*_UNREADABLE):
        for (match_id,) in backup.run("SELECT id FROM matches WHERE uid = ?", [uid]).fetchall():
            return records.read(backup, match_id).moves
    return []


def _filled(moves: list[RecordedMove | None], older: list[RecordedMove], game: str) -> list[RecordedMove]:
    if any(ours and ours.command != theirs.command for ours, theirs in zip(moves, older, strict=False)):
        older = []
    known = [move or (older[number] if number < len(older) else None) for number, move in enumerate(moves)]
    filled: list[RecordedMove] = []
    lost = Raw(codecs.write_events([LOST]))
    last = next(filter(None, known))
    for move in known:
        stand_in = msgspec.structs.replace(
            last, command="# lost" if filled else f"new {game}", events=lost, joined=False
        )
        filled.append(last := move or stand_in)
    return filled


def _bookmarks(journal: Journal, match_id: int) -> Iterator[RecordedBookmark]:
    for row in rows(journal, "SELECT * FROM bookmarks WHERE match = ?", match_id):
        with suppress(*_UNREADABLE):
            yield RecordedBookmark(*bookmark_of(*row)[1:])


def _answers(journal: Journal, match_id: int) -> list[answers.Answer]:
    with suppress(*_UNREADABLE):
        return answers.of_match(journal, match_id)
    return []


def _decks(text: str) -> dict[Seat, Deck]:
    with suppress(*_UNREADABLE):
        return codecs.read_decks(text)
    return {}


def _cards(journal: Journal, card_set: str, game: AnyGame, spares: Cards) -> Raw:
    """Today's cards stand in for any that are lost."""
    listed = rows(
        journal, "SELECT value FROM card_sets, json_each(versions) WHERE hash = ? ORDER BY key", card_set
    )
    cards = []
    for (version,) in listed:
        with suppress(*_UNREADABLE):
            cards.append(journal.card_text(version))
    if not listed or len(cards) < len(listed):
        cards += write_all(game, spares(game))
    return records.listed(map(Raw, cards))
