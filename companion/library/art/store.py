"""The stored pictures, and which card has which."""

import sqlite3
from typing import NamedTuple

from ...storage.library_file import LibraryError
from .picture import Picture

MOST_BYTES = 500_000_000  # of all the pictures, which every backup holds
Key = tuple[str, str]  # a game, and a card's folded id


class Art(NamedTuple):
    """Digests. They are kept apart, so that no import touches what was chosen on a phone."""

    from_sheet: str = ""
    chosen: str = ""

    @property
    def shown(self) -> str:
        return self.chosen or self.from_sheet


class ArtStore:
    """Lives for one transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def art(self) -> dict[Key, Art]:
        """Also under a renamed card's former ids, by which an older match knows it."""
        rows = self._run(
            """SELECT game, alias, from_sheet, chosen FROM aliases JOIN art USING (game, key)
               WHERE (game, alias) NOT IN (SELECT game, key FROM cards)
               UNION ALL SELECT game, key, from_sheet, chosen FROM art"""
        )
        return {(game, key): Art(from_sheet, chosen) for game, key, from_sheet, chosen in rows}

    def of(self, key: Key) -> Art:
        row = self._run("SELECT from_sheet, chosen FROM art WHERE game = ? AND key = ?", key).fetchone()
        return Art(*row or ())

    def put(self, key: Key, art: Art) -> None:
        if art.shown:
            self._run("REPLACE INTO art VALUES (?, ?, ?, ?)", [*key, *art])
        else:
            self._run("DELETE FROM art WHERE game = ? AND key = ?", key)

    def digests(self) -> set[str]:
        return {digest for (digest,) in self._run("SELECT digest FROM pictures")}

    def picture(self, digest: str) -> Picture | None:
        row = self._run("SELECT thumbnail, picture FROM pictures WHERE digest = ?", [digest]).fetchone()
        return Picture(*row) if row else None

    def add_picture(self, digest: str, picture: Picture) -> None:
        self._run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", [digest, *picture])

    def check_room(self) -> None:
        (size,) = self._run("SELECT total(length(picture)) FROM pictures").fetchone()
        if size > MOST_BYTES:
            raise LibraryError(f"The library holds {MOST_BYTES // 1_000_000} MB of pictures, and is full")

    def drop_unused(self) -> None:
        used = "SELECT from_sheet FROM art UNION SELECT chosen FROM art"
        self._run(f"DELETE FROM pictures WHERE digest NOT IN ({used})")
