"""Every match, move by move, in SQLite."""

import hashlib
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from ..games import GAMES
from ..games.cards import Catalog, Deck
from ..games.events import Event
from ..games.game import AnyGame
from ..games.play import AnyState, Outcome

REMEMBERED_REQUESTS = 10_000


class Match(NamedTuple):
    id: int
    game: AnyGame
    cards: Catalog


class Position(NamedTuple):
    """A match as it stood after one of its moves."""

    match: Match
    number: int
    state: AnyState
    clock: int


class Move(NamedTuple):
    number: int
    command: str
    events: list[Event]
    joined: bool


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute
        self._database = database

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on disk when this ends, or none of it."""
        self._run("BEGIN")
        with self._database:
            yield

    def join_code(self, make: Callable[[], str]) -> str:
        """The table's own code, made on first use."""
        code: str | None = self._run("SELECT join_code FROM companion").fetchone()[0]
        if code is None:
            code = make()
            self._run("UPDATE companion SET join_code = ?", [code])
        return code

    # Where the table stands

    def current(self) -> tuple[int, Position | None]:
        seq, match = self._run("SELECT seq, match FROM companion").fetchone()
        return seq, match and self.open(match)

    def stand_at(self, seq: int, position: Position) -> None:
        self._run("UPDATE companion SET seq = ?, match = ?", [seq, position.match.id])
        head = [position.number, position.state.winner, position.match.id]
        self._run("UPDATE matches SET head = ?, winner = ? WHERE id = ?", head)

    def request(self, request_id: str) -> str | None:
        """The commands that this id has applied, if it has."""
        row = self._run("SELECT commands FROM requests WHERE id = ?", [request_id]).fetchone()
        return row[0] if row else None

    def remember(self, request_id: str, seq: int, commands: str) -> None:
        self._run("INSERT INTO requests VALUES (?, ?, ?)", [seq, request_id, commands])
        self._run("DELETE FROM requests WHERE seq <= ?", [seq - REMEMBERED_REQUESTS])

    # Matches

    def create(self, game: AnyGame, cards: Catalog, decks: Mapping[str, Deck]) -> Match:
        row = [uuid.uuid4().hex, game.name, self._keep(cards), _json(decks)]
        cursor = self._run(
            "INSERT INTO matches (uid, game, card_set, decks, head) VALUES (?, ?, ?, ?, 0)", row
        )
        return Match(cursor.lastrowid or 0, game, cards)

    def _keep(self, cards: Catalog) -> str:
        versions = {_hash(text): text for text in map(_json, cards)}
        listing = _json(list(versions))
        if self._run("INSERT OR IGNORE INTO card_sets VALUES (?, ?)", [_hash(listing), listing]).rowcount:
            self._database.executemany("INSERT OR IGNORE INTO card_versions VALUES (?, ?)", versions.items())
        return _hash(listing)

    def open(self, match_id: int) -> Position | None:
        """The match where it was left, with the cards that it began with."""
        row = self._run("SELECT game, card_set, head FROM matches WHERE id = ?", [match_id]).fetchone()
        if row is None:
            return None
        game = GAMES[row[0]]
        texts = self._run(
            """SELECT card FROM card_sets, json_each(versions) AS listed
               JOIN card_versions ON card_versions.hash = listed.value
               WHERE card_sets.hash = ? ORDER BY listed.key""",
            [row[1]],
        )
        cards = Catalog(game.dialect, (msgspec.json.decode(text, type=game.card_type) for (text,) in texts))
        return self.position(Match(match_id, game, cards), row[2])

    def set_aside(self, current: int | None) -> int | None:
        """The newest unfinished match other than this one, of those that got past `new`."""
        query = "SELECT id FROM matches WHERE winner IS NULL AND head > 0 AND id IS NOT ? ORDER BY id DESC"
        row = self._run(f"{query} LIMIT 1", [current]).fetchone()
        return row[0] if row else None

    # Moves

    def append(self, match: Match, number: int, outcome: Outcome, *, joined: bool, clock: int) -> Position:
        """Whatever could have been redone from here is dropped."""
        self._run("DELETE FROM moves WHERE match = ? AND number >= ?", [match.id, number])
        told = [
            str(outcome.command),
            _json(outcome.events),
            joined,
            clock,
            int(time.time()),
            _json(outcome.state),
        ]
        self._run("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [match.id, number, *told])
        return Position(match, number, outcome.state, clock)

    def position(self, match: Match, number: int) -> Position | None:
        query = "SELECT state, clock FROM moves WHERE match = ? AND number = ?"
        row = self._run(query, [match.id, number]).fetchone()
        return row and Position(
            match, number, msgspec.json.decode(row[0], type=match.game.state_type), row[1]
        )

    def moves(self, match: Match, first: int, last: int) -> list[Move]:
        query = "SELECT number, command, events, joined FROM moves WHERE match = ? AND number BETWEEN ? AND ?"
        return [
            Move(number, command, msgspec.json.decode(events, type=list[Event]), bool(joined))
            for number, command, events, joined in self._run(
                f"{query} ORDER BY number", [match.id, first, last]
            )
        ]

    def last_number(self, match: Match) -> int:
        return int(self._run("SELECT max(number) FROM moves WHERE match = ?", [match.id]).fetchone()[0])

    def gesture_start(self, match: Match, number: int) -> int:
        """The first move of the gesture that this move is part of."""
        query = "SELECT number FROM moves WHERE match = ? AND number <= ? AND NOT joined ORDER BY number DESC"
        return int(self._run(f"{query} LIMIT 1", [match.id, number]).fetchone()[0])

    def gesture_end(self, match: Match, number: int) -> int:
        query = "SELECT number - 1 FROM moves WHERE match = ? AND number > ? AND NOT joined ORDER BY number"
        row = self._run(f"{query} LIMIT 1", [match.id, number]).fetchone()
        return row[0] if row else self.last_number(match)
