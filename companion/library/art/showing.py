"""Which picture each card shows, and changing that from a phone."""

from collections.abc import Callable
from functools import partial
from typing import IO

from ...games.engine.cards import Card, folded
from ..art_sources import NoPicture, PictureSource
from ..library import Library
from .picture import Picture, digest_of, scaled
from .store import Art, ArtStore, Key


class Pictures:
    """As they are now. A sheet that is named and not imported has its pictures read when they are wanted."""

    def __init__(self, library: Library) -> None:
        self._library = library
        with library.file.reading() as database:
            self._art = ArtStore(database).art()
        self._named: dict[Key, tuple[PictureSource, str]] = {
            (entry.game, folded(entry.card.id)): (sheet.pictures, entry.card.art)
            for sheet in library.sheets
            for entry in sheet.entries
            if sheet.pictures and entry.card.art
        }

    def art(self, game: str, card: Card) -> Art:
        if not (self._art or self._named):
            return Art()
        key = game, folded(card.id)
        art = self._art.get(key, Art())
        if key in self._named:
            return art._replace(from_sheet=_stamp(*self._named[key]) or art.from_sheet)
        return art

    def digest(self, game: str, card: Card) -> str:
        """Empty if it has no picture."""
        return self.art(game, card).shown

    def of(self, game: str, card: Card) -> Picture | None:
        """Raises NoPicture if it should have one that can't be had."""
        digest, key = self.digest(game, card), (game, folded(card.id))
        if digest and (picture := stored(self._library, digest)):
            return picture
        if key in self._named:
            return _read(*self._named[key])
        if digest:
            raise NoPicture("It has just been changed; try again")
        if card.art:
            raise NoPicture("It wasn't imported with the sheet")
        return None

    def reader(self, digest: str) -> Callable[[], Picture] | None:
        """For a picture of a named sheet. It raises NoPicture."""
        named = next((each for each in self._named.values() if _stamp(*each) == digest), None)
        return named and partial(_read, *named)


def _stamp(source: PictureSource, name: str) -> str:
    try:
        return digest_of(source.stamp(name).encode(errors="replace"))
    except NoPicture:
        return ""


def _read(source: PictureSource, name: str) -> Picture:
    with source.open(name) as file:
        return scaled(file)


def stored(library: Library, digest: str) -> Picture | None:
    with library.file.reading() as database:
        return ArtStore(database).picture(digest)


def choose(library: Library, game: str, card: Card, file: IO[bytes]) -> None:
    """Raises NoPicture."""
    picture, digest, key = scaled(file), digest_of(file), (game, folded(card.id))
    with library.file.writing() as database:
        store = ArtStore(database)
        store.add_picture(digest, picture)
        store.put(key, store.of(key)._replace(chosen=digest))
        store.drop_unused()
        store.check_room()


def remove(library: Library, game: str, card: Card, digest: str) -> None:
    """Only that picture, as another phone may have changed it. The sheet's remains beneath a chosen one."""
    with library.file.writing() as database:
        store, key = ArtStore(database), (game, folded(card.id))
        art = store.of(key)
        if digest == art.shown:
            store.put(key, Art(art.from_sheet) if art.chosen else Art())
            store.drop_unused()
