"""Works out what the cards and decks of old matches are called today."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..games import Catalog
from ..games.engine.cards import Card, Deck, folded
from ..games.game import AnyGame
from ..library.card_store import CardStore
from ..library.library import Library
from .versions import Versions

Batch = Mapping[str, str]  # the folded ids that were changed at one time, with their new ones
CardSet = Mapping[str, Card]  # by folded id


class Today(NamedTuple):
    """What the library knows of one game."""

    cards: Catalog
    decks: Mapping[str, Deck] = {}
    renames: Sequence[Batch] = ()
    removed: frozenset[str] = frozenset()  # folded ids

    @classmethod
    def of(cls, library: Library, game: AnyGame) -> "Today":
        contents = library.contents
        with library.file.reading() as database:
            renames = CardStore(database).renames(game.name)
        removed = (each.key[1] for each in contents.stored if each.game == game.name and not each.sheets)
        return cls(contents.cards[game.name], contents.decks[game.name], renames, frozenset(removed))


def deck_names(played: Sequence[Deck], today: Today) -> dict[tuple[str, str], str]:
    """By the origin and name that a match has. `played` is oldest first."""
    distinct = {(deck.origin, deck.name): deck for deck in played}
    origins = {known: _origin(deck) for known, deck in distinct.items()}
    last = {origins[deck.origin, deck.name]: at for at, deck in enumerate(played)}
    first = {origins[deck.origin, deck.name]: at for at, deck in reversed(list(enumerate(played)))}
    stored = {deck.origin: deck for deck in today.decks.values() if deck.origin}
    names = {origin: deck.name for origin, deck in stored.items()}
    for origin in sorted(last.keys() - names.keys(), key=lambda origin: -last[origin]):
        gone = played[last[origin]]
        # Format 1 kept no origin. A deck that gave way to another with the very same list was renamed.
        later = [played[at] for at in first.values() if at > last[origin]]
        later += [deck for deck in stored.values() if deck.origin not in first]
        heirs = {names[_origin(deck)] for deck in later if not gone.origin and deck.copies == gone.copies}
        names[origin] = heirs.pop() if len(heirs) == 1 else gone.name
    starters = {("", deck.name): deck.name for deck in today.decks.values() if not deck.origin}
    return {known: names[origin] for known, origin in origins.items()} | starters


def _origin(deck: Deck) -> str:
    return deck.origin or folded(deck.name)


class Renames:
    def __init__(self, game: AnyGame, sets: Sequence[CardSet], today: Today) -> None:
        """`sets` are those that matches were played with, oldest first."""
        self._today = today.cards
        logged = {old for batch in today.renames for old in batch} | today.removed
        self._now = {folded(card.id): card for card in today.cards}
        unlogged = (_evident(game, *pair, logged) for pair in pairwise([*sets, self._now]))
        self._histories = _by_id([*today.renames, *unlogged])

    def present_id(self, key: str, among: CardSet) -> str:
        """Folded, of the card that had this folded id in that set."""
        present = key
        if history := self._histories.get(key):
            present = _renamed(key, history[self._done(history, among) :])
        if present in self._now:
            return present
        # As in a deck, a card that has lost its place to another of its name is that one.
        found = self._today.get(present) or self._today.get(among[key].name)
        return folded(found.id) if found and folded(found.id) not in among else present

    def _done(self, history: Sequence[Batch], among: CardSet) -> int:
        """How many of the batches came before this set. Dates can't tell, and an id can be reused."""

        def fit(done: int) -> tuple[int, int, int]:
            ids = sum(
                (new in among) - (old in among) for batch in history[:done] for old, new in batch.items()
            )
            # Two cards that swapped names leave the same ids, so their figures must tell.
            unchanged = sum(
                (now.in_play, now.script) == (among[key].in_play, among[key].script)
                for key in {old for batch in history for old in batch} & among.keys()
                if (now := self._now.get(_renamed(key, history[done:])))
            )
            return ids, unchanged, done

        return max(range(len(history) + 1), key=fit)


def _renamed(key: str, batches: Sequence[Batch]) -> str:
    for batch in batches:
        key = batch.get(key, key)
    return key


def _evident(game: AnyGame, before: CardSet, after: CardSet, logged: set[str]) -> Batch:
    """With --cards, or from another companion, there is no log: a card goes, and its double arrives."""
    alike: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (own, other) in enumerate([(before, after), (after, before)]):
        for key in own.keys() - other.keys() - logged:
            if not own[key].example:
                alike[own[key].facts][side].append(key)
    found = {}
    for gone, came in alike.values():
        if len(gone) == len(came) == 1:
            old, new = before[gone[0]], after[came[0]]
            versions = Versions(game, [old, new], {old.name: new.name})
            # Where the designer gives ids, a new id with a new name is a new card.
            if (old.id, new.id) == (old.name, new.name) and versions.play_alike(old, new):
                found[gone[0]] = came[0]
    return found


def _by_id(batches: Sequence[Batch]) -> dict[str, list[Batch]]:
    """For each id, the renames of all the cards that have had it or any other id of theirs."""
    related: dict[str, set[str]] = {}
    for old, new in (pair for batch in batches for pair in batch.items()):
        ids = related.get(old, {old}) | related.get(new, {new})
        related.update(dict.fromkeys(ids, ids))
    return {
        key: [own for batch in batches if (own := {old: batch[old] for old in ids if old in batch})]
        for key, ids in related.items()
    }
