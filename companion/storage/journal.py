"""Every match, move by move, in SQLite."""

import hashlib
import sqlite3
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from ..games import GAMES, Catalog
from ..games.engine.cards import Deck
from ..games.engine.events import Event
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..games.play import AnyState
from . import codecs
from .bookmarks import Bookmark, new_places
from .database import Damaged
from .format_2.tallies import Tally
from .match_cards import MatchCards, write_all, write_with_abilities
from .readings import reading_keys

REMEMBERED_REQUESTS = 10_000

# Match after match begins with the same cards.
_checksums: WeakKeyDictionary[Catalog, str] = WeakKeyDictionary()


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
    turn_began: int


class Move(NamedTuple):
    number: int
    command: str
    events: list[Event]
    joined: bool


class StoredMove(NamedTuple):
    number: int
    command: str
    events: str
    joined: int
    clock: int
    turn_began: int
    time: int
    state: str

    @property
    def sum(self) -> int:
        return zlib.crc32("\n".join(map(str, self)).encode())

    def state_in(self, game: AnyGame) -> AnyState:
        return codecs.read_state(game, self.state)

    def move(self) -> Move:
        return Move(self.number, self.command, codecs.read_events(self.events, self.state), bool(self.joined))


class _Dropped(NamedTuple):
    """Moves that a transaction has replaced, with the number that each of their bookmarks had."""

    match: int
    first: int
    commands: list[str]
    bookmarks: list[tuple[int, int]]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _checked(_: int, *columns: Any) -> StoredMove:
    if (row := StoredMove(*columns[:-1])).sum != columns[-1]:
        raise Damaged(f"Move {row.number} doesn't match its checksum")
    return row


def _whole(version: str, text: object) -> str:
    if not isinstance(text, str) or _hash(text) != version:
        raise Damaged("A match's card doesn't match its checksum")
    return text


def note_checksum(game: AnyGame, cards: Catalog) -> None:
    """Spares `create` the work, in the writer's turn, of finding that the journal has these cards already."""
    _checksums[cards] = _hash(as_json(list(dict.fromkeys(map(_hash, write_all(game, cards))))))


def bookmark_of(
    id_: int, _match: int, number: int, about: str, note: str, uid: str = "", earlier: str = "[]"
) -> Bookmark:
    """From a row of either format, since a backup or a read-only journal is read as it is."""
    return Bookmark(id_, number, about, note, uid, msgspec.json.decode(earlier, type=tuple[str, ...]))


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.run = database.execute
        self._database = database
        self._dropped: list[_Dropped] = []

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on disk when this ends, or none of it."""
        self.run("BEGIN")
        self._dropped.clear()
        with self._database:
            yield
            self.move_bookmarks()

    def rows_since_format_2(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """From a table that a backup, or a journal on a read-only disk, may be too old to have."""
        return [] if self.run("PRAGMA user_version").fetchone()[0] < 2 else self.run(query, values).fetchall()

    def verify(self) -> None:
        """Raises Damaged unless every move and card is as it was written."""
        for row in self.run("SELECT * FROM moves"):
            _checked(*row)
        for table in ("card_versions", "card_sets"):
            for version, text in self.run(f"SELECT * FROM {table}"):
                _whole(version, text)
        for row in self.run("SELECT * FROM bookmarks"):
            bookmark_of(*row)

    # Where the table stands

    def standing(self) -> tuple[int, int | None]:
        """The seq, and the match that is on the table."""
        row = self.run("SELECT seq, match FROM companion").fetchone()
        if row is None:
            raise Damaged("It doesn't say where the table stands")
        return row[0], row[1]

    def current(self) -> tuple[int, Position | None]:
        seq, match = self.standing()
        return seq, self.open(match) if match else None

    def stand_at(self, seq: int, position: Position | None) -> None:
        self.run("UPDATE companion SET seq = ?, match = ?", [seq, position and position.match.id])

    def set_head(self, position: Position, tally: Tally | None) -> None:
        match = position.match.id
        self.run("UPDATE matches SET head = ? WHERE id = ?", [position.number, match])
        # Apart, or every command would write the index of unfinished matches again.
        query = (
            "UPDATE matches SET winner = ?1, tally = ?2 WHERE id = ?3 AND coalesce(?1, winner) IS NOT NULL"
        )
        self.run(query, [position.state.winner, tally and as_json(tally), match])

    def request(self, request_id: str) -> str | None:
        """The commands that this id has applied, if it has."""
        row = self.run("SELECT commands FROM requests WHERE id = ?", [request_id]).fetchone()
        return row[0] if row else None

    def remember(self, request_id: str, seq: int, commands: str) -> None:
        self.run("INSERT INTO requests VALUES (?, ?, ?)", [seq, request_id, commands])
        self.run("DELETE FROM requests WHERE seq <= ?", [seq - REMEMBERED_REQUESTS])

    # Matches

    def create(
        self,
        uid: str,
        game: AnyGame,
        cards: Catalog,
        decks: Mapping[Seat, Deck],
        wanted_id: int | None = None,
    ) -> Match:
        card_set = self._kept(cards) or self._keep(cards, write_all(game, cards))
        taken = self.run("SELECT 1 FROM matches WHERE id = ?", [wanted_id]).fetchone()
        row = [
            None if taken else wanted_id,
            uid,
            game.name,
            card_set,
            codecs.write_decks(decks),
        ]
        cursor = self.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?, 0, NULL, NULL, 1)", row)
        return Match(cursor.lastrowid or 0, game, cards)

    def keep_cards(self, game: AnyGame, cards: Catalog) -> None:
        """For a new match. Parsing is slow, so they take what trees they can from the last one."""
        in_memory = not self.run("PRAGMA database_list").fetchone()[2]
        # One that can only be read may be of format 1, which has no readings.
        if in_memory or self.run("PRAGMA query_only").fetchone()[0] or self._kept(cards):
            return
        keys, texts = reading_keys(cards), {}
        for card_set, old in self.run("SELECT card_set, keys FROM readings WHERE game = ?", [game.name]):
            versions = dict(zip(msgspec.json.decode(old), self.card_set(card_set), strict=False))
            pairs = zip(cards, keys, strict=True)
            texts = {card.id: self.card_text(versions[key]) for card, key in pairs if key in versions}
        for card in (last := MatchCards(game, texts.values())):
            cards.recall(card, last.lines(card))
        every = (texts.get(card.id) or write_with_abilities(game, cards, card) for card in cards)
        self.run(
            "REPLACE INTO readings VALUES (?, ?, ?)", [game.name, self._keep(cards, every), as_json(keys)]
        )

    def _kept(self, cards: Catalog) -> str | None:
        row = self.run("SELECT hash FROM card_sets WHERE hash = ?", [_checksums.get(cards)]).fetchone()
        return row[0] if row else None

    def _keep(self, cards: Catalog, texts: Iterable[str]) -> str:
        versions = {_hash(text): text for text in texts}
        listing = as_json(list(versions))
        if self.run("INSERT OR IGNORE INTO card_sets VALUES (?, ?)", [_hash(listing), listing]).rowcount:
            self._database.executemany("INSERT OR IGNORE INTO card_versions VALUES (?, ?)", versions.items())
        _checksums[cards] = _hash(listing)
        return _checksums[cards]

    def open(self, match_id: int) -> Position | None:
        """The match where it was left, with the cards that it began with."""
        row = self.run("SELECT game, card_set, head FROM matches WHERE id = ?", [match_id]).fetchone()
        if row is None:
            return None
        if not (game := GAMES.get(row[0])):
            raise Damaged(f"Match {match_id} is of no known game")
        texts = self.run(
            """SELECT listed.value, card FROM card_sets, json_each(versions) AS listed
               LEFT JOIN card_versions ON card_versions.hash = listed.value
               WHERE card_sets.hash = ? ORDER BY listed.key""",
            [row[1]],
        )
        cards = MatchCards(game, (_whole(*each) for each in texts))
        if not (position := self.position(Match(match_id, game, cards), row[2])):
            raise Damaged(f"Match {match_id} lacks its last move")
        return position

    def open_each(self, match_ids: Iterable[int]) -> Iterator[Position]:
        """Quicker than one by one, as a run of matches with the same cards reads them once."""
        last: Match | None = None
        last_set = None
        for match_id in match_ids:
            *card_set, head = self.run(
                "SELECT game, card_set, head FROM matches WHERE id = ?", [match_id]
            ).fetchone()
            shared = (
                self.position(last._replace(id=match_id), head) if last and card_set == last_set else None
            )
            if at := shared or self.open(match_id):
                last, last_set = at.match, card_set
                yield at

    def card_set(self, checksum: str) -> list[str]:
        """The checksums of its cards."""
        row = self.run("SELECT versions FROM card_sets WHERE hash = ?", [checksum]).fetchone()
        return msgspec.json.decode(_whole(checksum, row and row[0]), type=list[str])

    def card_text(self, version: str) -> str:
        row = self.run("SELECT card FROM card_versions WHERE hash = ?", [version]).fetchone()
        return _whole(version, row and row[0])

    def decks(self, match: Match) -> dict[Seat, Deck]:
        (decks,) = self.run("SELECT decks FROM matches WHERE id = ?", [match.id]).fetchone()
        return codecs.read_decks(decks)

    def unfinished(self, current: int | None) -> int | None:
        """The newest other unfinished match of this table's own, of those that got past `new`."""
        query = (
            "SELECT id, uid FROM matches WHERE winner IS NULL AND head > 0 AND id IS NOT ? ORDER BY id DESC"
        )
        theirs = "SELECT 1 FROM gathered WHERE uid = ? AND owns"
        with closing(self.run(query, [current])) as rows:
            return next((match for match, uid in rows if not self.rows_since_format_2(theirs, [uid])), None)

    def adopt(self, match_id: int) -> None:
        """It is played here from now on, so the table that it came from can no longer replace it."""
        self.run(
            "UPDATE gathered SET owns = 0 WHERE uid = (SELECT uid FROM matches WHERE id = ?)", [match_id]
        )

    def replace_tally(self, match_id: int, old: str | None, new: Tally) -> None:
        """Unless the match has been played on since `old` was read."""
        query = "UPDATE matches SET tally = ? WHERE id = ? AND tally IS ? AND winner IS NOT NULL"
        self.run(query, [as_json(new), match_id, old])

    def count(self, match_id: int, counted: bool) -> None:
        self.run("UPDATE matches SET counted = ? WHERE id = ?", [counted, match_id])

    # Moves

    def append(self, move: Move, to: Position, time: int) -> None:
        """Whatever could have been redone from here is dropped."""
        if commands := self._commands(to.match.id, move.number):
            self._drop(to.match.id, move.number, commands)
        told = (move.command, codecs.write_events(move.events), int(move.joined))
        row = StoredMove(
            move.number, *told, to.clock, to.turn_began, time, codecs.write_state(to.match.game, to.state)
        )
        self.run("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [to.match.id, *row, row.sum])

    def _commands(self, match_id: int, first: int) -> list[str]:
        query = "SELECT command FROM moves WHERE match = ? AND number >= ? ORDER BY number"
        return [command for (command,) in self.run(query, [match_id, first])]

    def _drop(self, match_id: int, first: int, commands: list[str]) -> None:
        onward, where = "WHERE match = ? AND number >= ?", [match_id, first]
        if marked := self.run(f"SELECT id, number FROM bookmarks {onward}", where).fetchall():
            self._dropped.append(_Dropped(match_id, first, commands, marked))
            self.run(f"UPDATE bookmarks SET number = ? {onward}", [max(0, first - 1), *where])
        self.run(f"DELETE FROM moves {onward}", where)

    def stored_moves(self, match_id: int, first: int = 0, last: int = 2**62) -> list[StoredMove]:
        return list(self.each_stored_move(match_id, first, last))

    def each_stored_move(self, match_id: int, first: int = 0, last: int = 2**62) -> Iterator[StoredMove]:
        query = "SELECT * FROM moves WHERE match = ? AND number BETWEEN ? AND ? ORDER BY number"
        for number, row in enumerate(self.run(query, [match_id, first, last]), max(0, first)):
            if (move := _checked(*row)).number != number:
                raise Damaged(f"Match {match_id} lacks a move")
            yield move

    def position(self, match: Match, number: int) -> Position | None:
        """Its clock is where play left this position, so that an undo gives no thinking time back."""
        if number < 0 or not (rows := self.stored_moves(match.id, number, number + 1)):
            return None
        return Position(match, number, rows[0].state_in(match.game), rows[-1].clock, rows[0].turn_began)

    def moves(self, match: Match, first: int, last: int) -> list[Move]:
        return [row.move() for row in self.each_stored_move(match.id, first, last)]

    def last_number(self, match: Match) -> int:
        return int(self.run("SELECT max(number) FROM moves WHERE match = ?", [match.id]).fetchone()[0])

    def gesture_start(self, match: Match, number: int) -> int:
        """The first move of the gesture that this move is part of."""
        query = "SELECT number FROM moves WHERE match = ? AND number <= ? AND NOT joined ORDER BY number DESC"
        row = self.run(f"{query} LIMIT 1", [match.id, number]).fetchone()
        return row[0] if row else 0

    def gesture_end(self, match: Match, number: int) -> int:
        query = "SELECT number - 1 FROM moves WHERE match = ? AND number > ? AND NOT joined ORDER BY number"
        row = self.run(f"{query} LIMIT 1", [match.id, number]).fetchone()
        return row[0] if row else self.last_number(match)

    # Bookmarks

    def bookmark(self, match_id: int, number: int, about: str, note: str) -> None:
        self.put_bookmark(match_id, Bookmark(0, number, about, note, uuid.uuid4().hex, ()))

    def put_bookmark(self, match_id: int, mark: Bookmark) -> None:
        """With an id of 0 it is added."""
        row = [mark.id or None, match_id, mark.number, mark.about, mark.note, mark.uid, as_json(mark.earlier)]
        self.run("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def bookmarks(self, match_id: int) -> list[Bookmark]:
        query = "SELECT * FROM bookmarks WHERE match = ? ORDER BY number, id"
        return [bookmark_of(*row) for row in self.run(query, [match_id])]

    def annotate(self, bookmark_id: int, note: str) -> Bookmark | None:
        if not (row := self.run("SELECT * FROM bookmarks WHERE id = ?", [bookmark_id]).fetchone()):
            return None
        self.put_bookmark(row[1], mark := bookmark_of(*row).reworded(note))
        return mark

    def move_bookmarks(self) -> None:
        """A repair plays the dropped moves again, and each takes its bookmarks with it."""
        while self._dropped:
            match_id, first, commands, marked = self._dropped.pop()
            places = new_places(commands, self._commands(match_id, first))
            for bookmark_id, number in marked:
                place = max(0, first + places[min(number - first, len(places) - 1)])
                self.run("UPDATE bookmarks SET number = ? WHERE id = ?", [place, bookmark_id])

    def remove_bookmark(self, bookmark_id: int) -> None:
        self.run("DELETE FROM bookmarks WHERE id = ?", [bookmark_id])
