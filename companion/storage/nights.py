"""A playtest night as it is stored: its players and pairings. Results stay with the matches."""

from typing import Literal

import msgspec
from msgspec import Struct

from ..games import GAMES
from .journal import Journal, as_json

Result = Literal["p1", "p2", "draw"]
System = Literal["swiss", "round-robin"]


class Player(Struct):
    id: int
    name: str
    deck: str = ""
    dropped: bool = False
    former_names: list[str] = []  # a match may be under way under one of them


class Pairing(Struct):
    p1: int
    p2: int
    table: str = ""
    on_dice: bool = False  # so it waits for no table
    matches: list[str] = []  # uids; the first that is finished and counted decides
    entered: Result | None = None  # by the host, whose word stands over the matches'


class Round(Struct):
    began: int  # Unix seconds
    clock_started: int
    pairings: list[Pairing]
    byes: list[int]


class Night(Struct):
    uid: str
    title: str
    game: str
    system: System
    minutes: int  # of a round; 0 for no clock
    began: int
    closed: int | None = None
    players: list[Player] = []
    rounds: list[Round] = []
    matches: list[str] = []  # the uids of all that ended during it, paired or not
    earlier: list[str] = []  # of those that were over before it, though their dates don't show that

    def __post_init__(self) -> None:
        """An edited backup must not stop every start."""
        seated = {player for each in self.rounds for pair in each.pairings for player in (pair.p1, pair.p2)}
        seated.update(*(each.byes for each in self.rounds))
        if self.game not in GAMES or not seated <= {player.id for player in self.players}:
            raise ValueError("A night names a game or a player that it doesn't have")


def decode(text: str) -> Night:
    return msgspec.json.decode(text, type=Night)


def every(journal: Journal) -> list[Night]:
    """Oldest first, but an open one is last."""
    found = (
        decode(text) for (text,) in journal.rows_since_format_2("SELECT night FROM nights ORDER BY rowid")
    )
    return sorted(found, key=lambda night: (night.closed is None, night.began))


def put(journal: Journal, night: Night) -> None:
    query = "INSERT INTO nights VALUES (?, ?) ON CONFLICT (uid) DO UPDATE SET night = excluded.night"
    journal.run(query, [night.uid, as_json(night)])
