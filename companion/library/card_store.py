"""The stored cards and decks."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from ..games import GAMES
from ..games.engine.cards import Card, Deck, folded
from ..storage.codecs import read_card, write_card
from .codes import stem

if TYPE_CHECKING:
    from .sheets import Entry


class Stored(NamedTuple):
    game: str
    card: Card
    copies: int
    sheets: tuple[str, ...]  # with none it is gone, and kept only for its name and its tags

    @property
    def key(self) -> tuple[str, str]:
        return self.game, folded(self.card.id)

    @property
    def entry(self) -> "Entry":
        from .sheets import Entry

        return Entry(self.game, self.card, self.copies, 0)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class CardStore:
    """Lives for one transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def revision(self) -> int:
        return int(self._run("SELECT revision FROM library").fetchone()[0])

    def _touch(self) -> None:
        self._run("UPDATE library SET revision = revision + 1")

    def cards(self) -> list[Stored]:
        return [
            Stored(
                game,
                read_card(GAMES[game], card),
                copies,
                tuple(msgspec.json.decode(sheets)),
            )
            for game, card, copies, sheets in self._run(
                "SELECT game, card, copies, sheets FROM cards ORDER BY rowid"
            )
        ]

    def put(self, cards: Iterable[Stored]) -> None:
        for each in cards:
            self._run(
                """INSERT INTO cards VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, key)
                   DO UPDATE SET card = excluded.card, copies = excluded.copies, sheets = excluded.sheets""",
                [*each.key, write_card(GAMES[each.game], each.card), each.copies, _json(each.sheets)],
            )
            self._run("DELETE FROM edited WHERE game = ? AND key = ?", each.key)
        self._touch()

    def put_edited(self, card: Stored) -> None:
        self.put([card])
        self._run("INSERT INTO edited VALUES (?, ?)", card.key)

    def edited(self) -> set[tuple[str, str]]:
        """The keys of the cards that were last stored from a phone's editor."""
        return set(self._run("SELECT game, key FROM edited"))

    def rename(self, game: str, ids: dict[str, str]) -> None:
        """Cards take new ids. Their tags, printed codes and places in decks go with them."""
        moves = {folded(old): new for old, new in ids.items() if folded(old) != folded(new)}
        # By way of a key that no id can have, as one card may be taking the id that another gives up.
        hops = [(old, f"\n{old}") for old in moves] + [
            (f"\n{old}", folded(new)) for old, new in moves.items()
        ]
        for start, end in hops:
            for table in ("cards", "aliases", "tags", "printed", "art", "edited"):
                self._run(
                    f"UPDATE OR REPLACE {table} SET key = ? WHERE game = ? AND key = ?", [end, game, start]
                )
        (batch,) = self._run("SELECT coalesce(max(batch), 0) + 1 FROM renames").fetchone()
        for old, new in moves.items():
            self._run("INSERT INTO renames VALUES (?, ?, ?, ?)", [game, batch, old, folded(new)])
        for alias, new in [*moves.items(), *((folded(new), new) for new in moves.values())]:
            self._run(
                "REPLACE INTO aliases VALUES (?, ?, ?, ?)", [game, alias, stem(game, alias), folded(new)]
            )
        for deck_game, deck in self.decks():
            if deck_game == game and any(folded(card) in moves for card in deck.copies):
                copies: Counter[str] = Counter()
                for card, number in deck.copies.items():
                    # The new id may be that of a gone card, which the deck lists too.
                    copies[moves.get(folded(card), card)] += number
                self.put_deck(game, Deck(deck.name, dict(copies)))

    def renames(self, game: str) -> list[dict[str, str]]:
        """The old keys that were changed at one time, with their new ones. Oldest first."""
        batches: dict[int, dict[str, str]] = {}
        query = "SELECT batch, old, new FROM renames WHERE game = ? ORDER BY batch"
        for batch, old, new in self._run(query, [game]):
            batches.setdefault(batch, {})[old] = new
        return list(batches.values())

    def aliases(self, game: str, *, card_id: str = "", code_stem: str = "") -> list[str]:
        """All the ids of the card that has had this id, or this stem. The present one comes first."""
        rows = self._run(
            """SELECT alias FROM aliases WHERE game = :game AND key IN (
                   SELECT key FROM aliases WHERE game = :game AND alias = :alias
                   UNION SELECT key FROM aliases WHERE stem = :stem AND +game = :game
               ) ORDER BY alias != key""",
            {"game": game, "alias": folded(card_id), "stem": code_stem},
        )
        return [alias for (alias,) in rows]

    def present_keys(self, game: str) -> dict[str, str]:
        """By each key that a renamed card has had."""
        return dict(self._run("SELECT alias, key FROM aliases WHERE game = ?", [game]))

    def former_ids(self) -> dict[tuple[str, str], str]:
        """The present name of the card that gave up each id, unless another has taken it since."""
        rows = self._run(
            """SELECT game, alias, json_extract(card, '$.name') FROM aliases JOIN cards USING (game, key)
               WHERE (game, alias) NOT IN (SELECT game, key FROM cards)"""
        )
        return {(game, alias): name for game, alias, name in rows}

    def decks(self) -> list[tuple[str, Deck]]:
        # Format 1 has no origin, and its files are checked for damage before they are upgraded.
        rows = self._run("SELECT * FROM decks ORDER BY key").fetchall()
        return [
            (game, Deck(name, msgspec.json.decode(copies, type=dict[str, int]), origin="".join(origin)))
            for game, _, name, copies, *origin in rows
        ]

    def put_deck(self, game: str, deck: Deck) -> None:
        """It keeps the origin of the deck that it replaces."""
        key = folded(deck.name)
        taken = {origin for (origin,) in self._run("SELECT origin FROM decks WHERE game = ?", [game])}
        origins = (f"{key} {number}".removesuffix(" 1") for number in count(1))
        self._run(
            """INSERT INTO decks VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, key)
               DO UPDATE SET name = excluded.name, copies = excluded.copies""",
            [game, key, deck.name, _json(deck.copies), next(free for free in origins if free not in taken)],
        )
        self._touch()

    def rename_deck(self, game: str, old: str, new: str) -> None:
        """Its origin, tags and printings go with it."""
        moved = [folded(new), game, folded(old)]
        self._run("UPDATE decks SET name = ?, key = ? WHERE game = ? AND key = ?", [new, *moved])
        for table in ("tags", "printed"):
            self._run(f"UPDATE OR REPLACE {table} SET deck = ? WHERE game = ? AND deck = ?", moved)
        self._touch()

    def remove_deck(self, game: str, name: str) -> bool:
        self._touch()
        self._run("DELETE FROM printed WHERE game = ? AND deck = ?", [game, folded(name)])
        return bool(self._run("DELETE FROM decks WHERE game = ? AND key = ?", [game, folded(name)]).rowcount)
