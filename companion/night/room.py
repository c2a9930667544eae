"""All that one service holds beyond its first table: tables for phones, the night, and the link to boxes."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..config import BadSettings, NightSettings
from ..match.table import NotSaved, Table
from ..storage import folders
from ..storage.library_file import LibraryError
from ..watched import Watched
from . import names, offers, overview
from .background import Background
from .changes import AnyChange
from .names import Declined
from .nights import Nights, Tonight
from .offers import AtTable, Offers, Seating
from .overview import Listed
from .phone_tables import PhoneTable, PhoneTables
from .seating import Tables
from .standings import Standing
from .transfer import Inbox

if TYPE_CHECKING:
    from .link.link import Link

_REDRAW_AFTER = 0.2  # seconds; sixteen tables move more often than a TV is worth redrawing


class Room:
    def __init__(
        self,
        table: Table,
        night: Watched[AtTable | None],
        settings: NightSettings,
        data: Path,
        back_up: Callable[[], None],
    ) -> None:
        """`night` is where the first table is told of its pairing."""
        self.name = _first_name(settings, data)
        self._table, self._night, self._data = table, night, data
        self._offers: dict[Table, Offers] = {}
        self._drawing = threading.Lock()
        self._drawn: tuple[object, object] = None, None
        self._in_play: Tables = {}
        self.link: Link | None = None
        self._showing = Background("Night", self._show, every=5, rest=_REDRAW_AFTER)
        self._scoring = Background("Standings", self._score, every=5, rest=0.05)
        inbox = Inbox(table, back_up)
        if settings.mqtt:
            from .link import link

            self.link = link.Link(self.name, settings, data, inbox, self._changed)
        self.nights = Nights(table, lambda: _playable(self.tables()))
        self.phone_tables = PhoneTables(data, inbox, self._showing.wake)
        self.overview: Watched[dict[str, object]] = Watched({"follows": settings.follow})
        table.milestones.watch(self._scoring.wake)
        for source in (table.now, table.faults, self.nights.tonight):
            source.watch(self._showing.wake)
        with suppress(NotSaved):
            self.nights.refresh()
        with suppress(LibraryError):
            self._show()
        self._showing.start()
        self._scoring.start()
        if self.link:
            self.link.start(self._own_tables, self.nights.tonight)

    def close(self) -> None:
        for part in (self._showing, self._scoring, self.link, self.phone_tables):
            if part:
                part.close()

    def catch_up(self) -> Tonight:
        """With every match that has ended on this service so far."""
        self.phone_tables.catch_up()
        with suppress(NotSaved):
            self.nights.refresh()
        return self.nights.tonight.value

    def standings(self) -> list[Standing]:
        return self.catch_up().standings

    def tables(self) -> list[Listed]:
        own = [_listed(self.name, self._table, "")._replace(kind="first")]
        own += [_listed(each.name, each.table, each.trouble) for each in self.phone_tables.all]
        taken = {names.key(each.name) for each in own}
        return own + [
            box for box in (self.link.boxes() if self.link else []) if names.key(box.name) not in taken
        ]

    def add_table(self, name: str | None) -> PhoneTable:
        added = self.phone_tables.add(name, [each.name for each in self.tables()])
        self._changed()
        self._show()
        return added

    def remove_table(self, name: str) -> str:
        """A table for phones, or a box that is offline. Gives anything that the host should know."""
        found = next((each for each in self.tables() if names.key(each.name) == names.key(name)), None)
        if not found:
            return ""
        if phone_table := self.phone_tables.by_key.get(names.key(name)):
            told = self.phone_tables.remove(phone_table)
        elif self.link and not found.online:
            self.link.forget(found.name)
            told = ""
        else:
            raise Declined("Only a table for phones, or a box that is offline, can be removed")
        self.nights.vacate(found.name)
        self._show()
        return told

    def change(self, change: AnyChange) -> None:
        # It tells the next start that there is a night to take up.
        (self._data / folders.TABLES).mkdir(mode=0o700, exist_ok=True)
        self.phone_tables.catch_up()
        self.nights.change(change)
        self._show()

    def _changed(self) -> None:
        self._showing.wake()
        self._scoring.wake()

    def _score(self) -> None:
        tonight = self.nights.refresh()
        # A restored night may name tables that this service lacks. A box, though, may yet be heard from.
        if tonight.open and not self.link:
            due = {each.table for each in offers.seatings(tonight.open, tonight.matches)}
            for gone in due - {each.name for each in self.tables()}:
                self.nights.vacate(gone)

    def _own_tables(self) -> dict[str, Table]:
        return {each.name: each.table for each in self.phone_tables.all if each.table}

    def _show(self) -> None:
        with self._drawing:
            self._draw(self.nights.tonight.value, self.link)

    def _draw(self, tonight: Tonight, link: "Link | None") -> None:
        tables = self.tables(), link.status if link else ""
        changed = overview.of_tables(*tables) if tables != self._drawn[0] else {}
        changed |= overview.of_night(tonight) if tonight is not self._drawn[1] else {}
        if changed:
            self._drawn = tables, tonight
            self.overview.set(self.overview.value | changed)
            if link:
                link.wake()
        if tonight.open and (in_play := _playable(tables[0])) != self._in_play:
            self._in_play = in_play
            self._scoring.wake()
        seated = offers.seatings(tonight.open, tonight.matches) if tonight.open else []
        in_use = tonight.open or link or self.phone_tables.by_key
        own = [(self.name, self._table, self._night, seated + (link.seatings if link else []))]
        own += [(each.name, each.table, each.night, seated) for each in self.phone_tables.all if each.table]
        self._offers = {table: self._offers.get(table) or Offers(table.library) for _, table, *_ in own}
        for name, table, shown, among in own:
            here: list[Seating] = [each for each in among if names.key(each.table) == names.key(name)]
            offer = self._offers[table].offer(here, table.now.value)
            at_table = AtTable(name, offer) if in_use else None
            if at_table != shown.value:
                shown.set(at_table)


def _playable(tables: list[Listed]) -> Tables:
    return {each.name: each.playing for each in tables if each.online and each.takes_pairings}


def _listed(name: str, table: Table | None, trouble: str) -> Listed:
    faults = "; ".join(f"{part}: {fault}" for part, fault in table.faults.value.items()) if table else ""
    return Listed(name, not trouble, table.now.value.state if table else None, "phones", trouble or faults)


def _first_name(settings: NightSettings, data: Path) -> str:
    if (settings.gather or settings.follow) and not settings.mqtt:
        raise BadSettings("--gather and --follow need a broker: add --mqtt mqtt://HOST:PORT")
    if settings.gather and settings.follow:
        raise BadSettings(
            "The host gathers and the other boxes follow, so choose one of --gather and --follow"
        )
    if settings.mqtt and not settings.name:
        raise BadSettings("A box on a broker needs a name of its own: add --name NAME")
    try:
        name = names.checked(settings.name or names.FIRST)
    except Declined as error:
        raise BadSettings(f"--name: {error}") from error
    if any(names.key(each.name) == names.key(name) for each in (data / folders.TABLES).glob("*")):
        raise BadSettings(f"A table for phones is called “{name}”, so give this one another --name")
    return name
