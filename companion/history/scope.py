"""Narrows the report to one night, or to one player's matches."""

from typing import NamedTuple

from ..games.engine.cards import folded
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..storage import nights
from ..storage.journal import Journal

_NAMES = """SELECT id, uid, json_extract(state, '$.p1.name'), json_extract(state, '$.p2.name')
            FROM matches JOIN moves ON match = id AND number = 0 WHERE game = ? ORDER BY id"""


class NightChoice(NamedTuple):
    uid: str
    title: str
    began: int


class Scope:
    def __init__(self, journal: Journal, game: AnyGame, night: str | None, player: str | None) -> None:
        every, self._player = nights.every(journal), player and folded(player)
        self.nights = [NightChoice(each.uid, each.title, each.began) for each in reversed(every)]
        self.players: list[str] = []
        self._names: dict[int, dict[Seat, str]] = {}
        self._matches: set[int] | None = None
        others = "SELECT 1 FROM gathered UNION ALL SELECT 1 FROM answers LIMIT 1"
        # Somebody with one table is offered neither choice.
        if not (every or night or player or journal.rows_since_format_2(others)):
            return
        of_night = {uid: each for each in every for uid in each.matches if night in (None, each.uid)}
        for match, uid, p1, p2 in journal.run(_NAMES, [game.name]):
            if night is None or uid in of_night:
                present = _present_names(of_night.get(uid))
                self._names[match] = {"p1": present.get(folded(p1), p1), "p2": present.get(folded(p2), p2)}
        spellings = {folded(name): name for seats in self._names.values() for name in seats.values()}
        self.players = [spellings[key] for key in sorted(spellings)]
        self._matches = {
            match for match, seats in self._names.items() if any(map(self.is_by, seats.values()))
        }

    def has(self, match: int) -> bool:
        return self._matches is None or match in self._matches

    def is_by(self, name: str) -> bool:
        return not self._player or folded(name) == self._player

    def name(self, match: int, seat: Seat) -> str:
        return self._names[match][seat]


def _present_names(night: nights.Night | None) -> dict[str, str]:
    """By the folded names that the host has since corrected."""
    return {
        folded(name): each.name for each in (night.players if night else ()) for name in each.former_names
    }
