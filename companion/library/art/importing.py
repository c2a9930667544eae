"""Reads the pictures that a sheet names, and stores them with its cards."""

import sqlite3
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from ...games.engine.cards import Card, folded
from ...games.sheets.cells import quoted
from ...storage.library_file import LibraryFile
from ..art_sources import NoPicture, PictureSource
from ..sheets import Entry, Problem, Sheet
from .picture import Picture, digest_of, scaled
from .store import ArtStore, Key

MOST_NEW = 1000
_MOST_NAMED = 3
_NOT_SENT = "It didn't come with the sheet; import a zip of the sheet and its pictures"


class Found:
    """A sheet's pictures. New ones wait in a temporary file, since there may be more than memory holds."""

    def __init__(self) -> None:
        self.notes: list[Problem] = []
        self.digests: dict[str, str] = {}  # by the name in the sheet
        self._places: dict[str, tuple[int, int, int]] = {}
        self._file = SpooledTemporaryFile(500_000)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def read(self, source: PictureSource | None, name: str, stored: set[str]) -> None:
        if source is None:
            raise NoPicture(_NOT_SENT)
        with source.open(name) as file:
            digest = digest_of(file)
            if digest not in stored and digest not in self._places:
                if len(self._places) >= MOST_NEW:
                    raise NoPicture(f"One import takes {MOST_NEW:,} new pictures; import again for the rest")
                thumbnail, picture = scaled(file)
                self._places[digest] = self._file.seek(0, 2), len(thumbnail), len(picture)
                self._file.write(thumbnail + picture)
        self.digests[name] = digest

    def new(self) -> Iterator[tuple[str, Picture]]:
        for digest, (start, *sizes) in self._places.items():
            self._file.seek(start)
            yield digest, Picture(*map(self._file.read, sizes))

    def compare(self, database: sqlite3.Connection, pairs: Iterable[tuple[Entry, Card | None]]) -> "Changes":
        """Takes each row with the stored card that it is, before any card is renamed."""
        return Changes(self, ArtStore(database), pairs)


class Changes:
    """What an import does to the cards' pictures. One that can't be read leaves its card's as it is."""

    def __init__(self, found: Found, store: ArtStore, pairs: Iterable[tuple[Entry, Card | None]]) -> None:
        self.changed: set[tuple[str, str]] = set()  # by game and id
        self._found = found
        self._from_sheet: dict[Key, str] = {}
        art, overruled = store.art(), []
        for (game, card, *_), old in pairs:
            before = art.get((game, folded(old.id))) if old else None
            was = before.from_sheet if before else ""
            now = found.digests.get(card.art, was) if card.art else ""
            if now != was or not old:
                self._from_sheet[game, folded(card.id)] = now
            if before and before.chosen:
                overruled += [card.name] * (now not in ("", was, before.chosen))
            elif now not in ("", was):
                self.changed.add((game, card.id))
        self.warnings = [_overruled(overruled)] if overruled else []

    def store(self, database: sqlite3.Connection) -> None:
        """Once the cards have their new ids."""
        store = ArtStore(database)
        for digest, picture in self._found.new():
            store.add_picture(digest, picture)
        for key, digest in self._from_sheet.items():
            store.put(key, store.of(key)._replace(from_sheet=digest))
        store.drop_unused()
        store.check_room()


def _overruled(names: list[str]) -> str:
    named = ", ".join(names[:5]) + "…" * (len(names) > 5)
    return f"The picture chosen on a phone stays on {named}; edit the card to use the sheet's instead"


def find_pictures(sheet: Sheet, file: LibraryFile) -> Found:
    """Slow, as it scales every picture that isn't stored yet."""
    found, causes = Found(), dict[str, str]()
    if not any(entry.card.art for entry in sheet.entries):
        return found
    with file.reading() as database:
        stored = ArtStore(database).digests()
    lacking: dict[str, list[Entry]] = defaultdict(list)
    for entry in sheet.entries:
        if (name := entry.card.art) and name not in found.digests and name not in causes:
            try:
                found.read(sheet.pictures, name, stored)
            except NoPicture as error:
                causes[name] = str(error)
        if name in causes:
            lacking[causes[name]].append(entry)
    found.notes = [note for cause, entries in lacking.items() for note in _notes(cause, entries)]
    return found


def _notes(cause: str, entries: list[Entry]) -> Iterator[Problem]:
    """A cause that many rows share is said once."""
    first, *others = entries
    if len(others) < _MOST_NAMED:
        for entry in entries:
            yield entry.remark("art", f"The picture {quoted(entry.card.art)} is left out. {cause}")
        return
    names = ", ".join(quoted(entry.card.art) for entry in others[:_MOST_NAMED])
    more = f"So are those of {len(others)} more cards: {names}{'…' * (len(others) > _MOST_NAMED)}"
    yield first.remark("art", f"The picture {quoted(first.card.art)} is left out. {cause}. {more}")
