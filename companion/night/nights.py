"""Keeps the latest night in step with the matches, and carries out the host's changes."""

import copy
import threading
import time
import uuid
from collections.abc import Callable
from typing import NamedTuple

from ..games import GAMES
from ..games.engine.text import one_line
from ..match.table import Table
from ..storage import nights
from ..storage.nights import Night
from ..watched import Watched
from . import results, seating, standings
from .changes import AnyChange, Facts, Open, Reopen
from .names import Declined
from .results import Matches
from .seating import Tables
from .standings import Standing


class Tonight(NamedTuple):
    """Nothing in it changes."""

    night: Night | None = None  # the open one, or else the last
    matches: Matches = {}
    standings: list[Standing] = []  # over the open night, or else over all matches

    @property
    def open(self) -> Night | None:
        return self.night if self.night and self.night.closed is None else None


class Nights:
    def __init__(self, table: Table, tables: Callable[[], Tables]) -> None:
        self._table, self._tables = table, tables
        self._turn = threading.RLock()
        self._seen: tuple[object, Tables] = None, {}
        self.tonight = Watched(Tonight())

    def refresh(self) -> Tonight:
        with self._turn:
            if (seen := (self._table.milestones.value, self._tables())) == self._seen:
                return self.tonight.value
            with self._table.reading() as journal:
                night = next(reversed(nights.every(journal)), None)
                matches = results.ended_during(journal, night) if night else {}
                is_open = night and night.closed is None
                everything = [] if is_open else results.all_counted(journal)
            if night:
                before = copy.deepcopy(night)
                results.claim(night, matches)
                if is_open:
                    seating.seat(night, matches, seen[1], self._seen[1])
                if night != before:
                    self._store(night)
            table = standings.of_night(night, matches) if night and is_open else standings.ranked(everything)
            self._seen = seen
            self.tonight.set(Tonight(night, matches, table))
            return self.tonight.value

    def change(self, change: AnyChange) -> None:
        """Raises Declined or NotSaved."""
        with self._turn:
            tonight, now = self.refresh(), int(time.time())
            if isinstance(change, Open):
                night = self._opened(change, tonight, now)
            elif tonight.night and (tonight.open or isinstance(change, Reopen)):
                night = copy.deepcopy(tonight.night)
                decks = self._table.library.decks(GAMES[night.game])
                change.apply(night, Facts(tonight.matches, decks, list(self._tables()), now))
            else:
                raise Declined("No night is open")
            self._store(night)
            self.refresh()

    def vacate(self, table: str) -> None:
        """The pairing at a table that has gone waits for another."""
        with self._turn:
            tonight = self.refresh()
            if night := copy.deepcopy(tonight.open):
                for pairing in results.waiting(night, tonight.matches):
                    if pairing.table == table:
                        pairing.table = ""
                self._store(night)
                self.refresh()

    def _opened(self, asked: Open, tonight: Tonight, now: int) -> Night:
        if tonight.open:
            raise Declined("A night is open already. End that one first")
        title = one_line(asked.title) or "Playtest night"
        night = Night(uuid.uuid4().hex, title, asked.game, asked.system, asked.minutes, now)
        with self._table.reading() as journal:
            night.earlier = list(results.ended_during(journal, night))
        return night

    def _store(self, night: Night) -> None:
        with self._table.editing() as journal:
            nights.put(journal, night)
