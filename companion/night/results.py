"""Finds each pairing's result among the stored matches, by the players' names."""

from collections.abc import Mapping
from typing import NamedTuple

from ..games.engine.cards import folded
from ..storage.journal import Journal, as_json
from ..storage.nights import Night, Pairing, Player, Result

SLACK = 2  # seconds: dates are whole seconds, and some have crossed from another box's clock
_SWAPPED: dict[Result, Result] = {"p1": "p2", "p2": "p1", "draw": "draw"}
_NAMES = "json_extract(state, '$.p1.name'), json_extract(state, '$.p2.name')"
_AT_HEAD = "matches JOIN moves ON match = id AND number = head"


class Ended(NamedTuple):
    """A finished match."""

    p1: str
    p2: str
    winner: Result
    counted: bool = True
    game: str = ""
    at: int = 0


Matches = Mapping[str, Ended]  # by uid


def all_counted(journal: Journal) -> list[Ended]:
    query = f"SELECT {_NAMES}, winner FROM {_AT_HEAD} WHERE winner IS NOT NULL AND counted ORDER BY id"
    return [Ended(*row) for row in journal.run(query)]


def ended_during(journal: Journal, night: Night) -> Matches:
    """With those that it has claimed already, whatever their dates."""
    query = f"""
        SELECT uid, {_NAMES}, winner, counted, game,
               coalesce((SELECT ended FROM gathered WHERE gathered.uid = matches.uid AND owns), time) AS at
        FROM {_AT_HEAD} WHERE winner IS NOT NULL
        AND (at >= ?1 AND at <= coalesce(?2, at) OR uid IN (SELECT value FROM json_each(?3)))
        ORDER BY at, id"""
    rows = journal.run(
        query, [night.began - SLACK, night.closed and night.closed + SLACK, as_json(night.matches)]
    )
    return {uid: Ended(*row) for uid, *row in rows if uid not in night.earlier}


def player_called(night: Night, name: str) -> Player | None:
    wanted = folded(name)
    now = (player for player in night.players if folded(player.name) == wanted)
    once = (player for player in night.players if wanted in map(folded, player.former_names))
    return next(now, None) or next(once, None)


def ids_of(night: Night, *names: str) -> set[int]:
    return {player.id for name in names if (player := player_called(night, name))}


def claim(night: Night, matches: Matches) -> None:
    """Gives each new match to the last pairing of its two players that was made before it ended."""
    known = set(night.matches)
    for uid, match in matches.items():
        if uid in known:
            continue
        night.matches.append(uid)
        players = ids_of(night, match.p1, match.p2)
        theirs = [
            pairing
            for round_ in night.rounds
            for pairing in round_.pairings
            if {pairing.p1, pairing.p2} == players and round_.began - SLACK <= match.at
        ]
        if theirs and match.game == night.game:
            theirs[-1].matches.append(uid)


def played(night: Night, pairing: Pairing, matches: Matches) -> Result | None:
    """As the tables have it now, so an undo there takes it back. The players may have swapped seats."""
    for match in filter(None, map(matches.get, pairing.matches)):
        if match.counted:
            first = player_called(night, match.p1)
            return match.winner if first and first.id == pairing.p1 else _SWAPPED[match.winner]
    return None


def result(night: Night, pairing: Pairing, matches: Matches) -> Result | None:
    return pairing.entered or played(night, pairing, matches)


def waiting(night: Night, matches: Matches) -> list[Pairing]:
    """This round's pairings that have no result."""
    return [
        each for round_ in night.rounds[-1:] for each in round_.pairings if not result(night, each, matches)
    ]
