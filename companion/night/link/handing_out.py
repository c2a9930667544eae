"""The host's cards, decks and pairings: published by the host, and taken by the boxes that follow it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ...files import replacing
from ...games import GAMES
from ...games.engine.cards import Deck
from ...games.engine.text import one_line
from ...library.library import Contents, HandedOut
from ...match.table import Table
from ...storage.library_file import LibraryError
from ..background import Background
from ..offers import Seating
from . import messages
from .connection import Connection
from .messages import HOST, BadMessage, Library, Round

FILE_NAME = "host-library.json.gz"
PART = "Host's cards"
_LARGEST_UNPACKED = 5_000_000


def library_message(contents: Contents, broker_takes: int) -> bytes:
    """Without the starter sets, which every box has, and without pictures."""
    from ...library.sheets import Entry, export_csv

    cards = [
        Entry(game, replace(card, art=""), 1, 0)
        for game, catalog in contents.cards.items()
        for card in catalog
        if not card.example
    ]
    own = ((game, contents.decks[game][key]) for game, key in sorted(contents.own_decks))
    decks = [messages.Deck(game, deck.name, deck.copies) for game, deck in own]
    return messages.packed(Library(export_csv(cards).decode() if cards else "", decks), broker_takes)


def read_library(payload: bytes) -> HandedOut:
    """Through the reader that an uploaded sheet goes through. With any problem, none of it is taken."""
    from ...library import decks
    from ...library.sheets import Sheet, Unreadable, read_bytes

    library = messages.unpacked(payload, Library, _LARGEST_UNPACKED)
    try:
        # The mark says that it is text, whatever comes next.
        text = library.sheet.removeprefix("\ufeff").encode("utf-8-sig")
        sheet = read_bytes(text, "host.csv", encoding="utf-8") if library.sheet else Sheet([], [], [])
        named = [(each.game, Deck(decks.checked_name(each.name), each.copies)) for each in library.decks]
    except (Unreadable, LibraryError) as error:
        raise BadMessage(error) from error
    if sheet.problems:
        raise BadMessage(f"row {sheet.problems[0].row}: {sheet.problems[0].message}")
    if any(game not in GAMES for game, _ in named):
        raise BadMessage("a deck is of a game that this companion doesn't know")
    return HandedOut(sheet, named)


class Follower:
    def __init__(self, table: Table, data: Path, connection: Connection, changed: Callable[[], None]) -> None:
        self._table, self._file, self._changed = table, data / FILE_NAME, changed
        self.seatings: list[Seating] = []
        self._newest = self._taken = b""
        # What it was last given serves until the host is heard again.
        with suppress(OSError, BadMessage):
            kept = self._file.read_bytes()
            table.library.next_handed_out = read_library(kept)
            table.library.between_matches()
            self._newest = self._taken = kept
        self.background = Background("Following", self._run, every=60)
        table.milestones.watch(self.background.wake)
        connection.listen(f"{HOST}/library", self._library)
        connection.listen(f"{HOST}/round", self._round)

    def _library(self, _: str, payload: bytes, _retained: bool) -> None:
        self._newest = payload or self._newest
        self.background.wake()

    def _round(self, _: str, payload: bytes, _retained: bool) -> None:
        self.seatings = [
            replace(each, players=(one_line(each.players[0]), one_line(each.players[1])))
            for each in (messages.read(payload, Round).pairings if payload else [])
        ]
        self._changed()

    def _run(self) -> None:
        table, payload = self._table, self._newest
        if payload != self._taken:
            self._taken = payload
            try:
                table.library.next_handed_out = read_library(payload)
                with replacing(self._file) as file:
                    file.write(payload)
                table.faults.clear(PART)
            except BadMessage as error:
                table.faults.report(
                    PART, f"they can't be read, so this box keeps those it has: {error}"[:300]
                )
            except OSError as error:
                table.faults.report(
                    PART, f"they can't be saved, so they last until a restart: {error.strerror}"
                )
        # Otherwise the next `new` takes them up.
        if (now := table.now.value).over or not now.position:
            table.library.between_matches()
        self._changed()
