"""Gathers named sheets, the stored library and the starter sets into each game's cards and decks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from ..games import GAMES, Catalog
from ..games.engine.cards import Card, Deck, Missing, folded
from ..games.engine.commands import Ref
from ..games.game import AnyGame
from ..storage.library_file import LibraryFile
from .card_store import CardStore, Stored
from .codes import split_code, stem
from .starter_cards import Starter, starters, with_readings
from .tags import Tags, spellings

if TYPE_CHECKING:
    from .sheets import Entry, Sheet

# Weak, so that the cards of an earlier import or match are not kept for its sake.
_known_stems: WeakKeyDictionary[Catalog, dict[str, str]] = WeakKeyDictionary()


class HandedOut(NamedTuple):
    """The cards and decks of the host that this box follows. They are never stored with its own."""

    sheet: "Sheet"
    decks: list[tuple[str, Deck]]


class Contents(NamedTuple):
    revision: int
    stored: list[Stored]
    cards: dict[str, Catalog]
    decks: dict[str, dict[str, Deck]]
    own_decks: set[tuple[str, str]]  # by game and folded name; the others are starter decks
    losers: list["Entry | Stored | Starter"]
    names: dict[tuple[str, str], str]  # by game and folded id, of gone cards and losers too
    handed_out: HandedOut | None = None


class Library:
    """Where ids or names collide a host's cards win, then the last sheet, the store and the starter sets."""

    def __init__(self, sheets: Sequence["Sheet"] = (), folder: Path | None = None) -> None:
        self.sheets = sheets
        self._handed_out: HandedOut | None = None
        self.next_handed_out: HandedOut | None = None  # it takes effect between matches
        self.file = LibraryFile(folder)
        self.tags = Tags(self.file)
        self._contents: Contents | None = None
        self._next_contents: Contents | None = None

    def between_matches(self) -> None:
        self._handed_out = self.next_handed_out

    @property
    def contents(self) -> Contents:
        """As it is now, whichever process changed it last."""
        self._contents = contents = self._read(self._handed_out, self._contents)
        return contents

    @property
    def for_next_match(self) -> Contents:
        """With what a host has handed out since this match began."""
        if (handed_out := self.next_handed_out) is self._handed_out:
            self._next_contents = None
            return self.contents
        self._next_contents = contents = self._read(handed_out, self._next_contents)
        return contents

    def _read(self, handed_out: HandedOut | None, known: Contents | None) -> Contents:
        if known and known.handed_out is not handed_out:
            known = None
        with self.file.reading() as database:
            store = CardStore(database)
            if known and known.revision == store.revision():
                return known
            revision, stored, decks = store.revision(), store.cards(), store.decks()
        # Scanning a pile changes a deck at every scan, and gathering the cards is the slow part.
        gathered = known if known and known.stored == stored else _gather(self.sheets, stored, handed_out)
        return _with_decks(gathered._replace(revision=revision), decks)

    @property
    def most_cards(self) -> int:
        """The first release had no limit, so a library that is past it may stay as large as it is."""
        from .sheets import MOST_CARDS

        return max(MOST_CARDS, sum(bool(each.sheets) for each in self.contents.stored))

    def reload(self) -> None:
        """After a restore, when revisions no longer follow on."""
        self._contents = self._next_contents = None
        self.tags.recount()

    def cards(self, game: AnyGame) -> Catalog:
        return self.contents.cards[game.name]

    def cards_with(self, game: AnyGame, entries: Sequence["Entry"], without: str = "") -> Catalog:
        """As they would be with these cards added, and the one whose id is `without` taken out."""
        from .sheets import Entry

        cards = self.cards(game)
        if all(cards.get(each.card.id) is each.card for each in entries if each.game == game.name):
            return cards
        others = [Entry(game.name, card, 1, 0) for card in cards if card.id != without]
        return with_readings(Catalog(game.vocabulary, _winners([entries, others], game.name)))

    def decks(self, game: AnyGame) -> dict[str, Deck]:
        """By folded name."""
        return self.contents.decks[game.name]

    def linked(self, game: AnyGame, copies: Mapping[str, int]) -> Deck:
        """A nameless deck of these ids, whose cards may have been renamed or removed since they were read."""
        contents = self.contents
        with self.file.reading() as database:
            keys = CardStore(database).present_keys(game.name)
        listed = []
        for card_id, number in copies.items():
            key = folded(card_id)
            now = card_id if (game.name, key) in contents.names else keys.get(key, card_id)
            listed.append((now, contents.names.get((game.name, folded(now)), card_id), number))
        return _link(Deck("", {}), [each for each in listed if each[2]], contents.cards[game.name])

    def successor(self, game: AnyGame, card_id: str) -> Card | None:
        """The card that has this id, or had it."""
        return next(map(self.cards(game).get, self.linked(game, {card_id: 1}).copies), None)

    def identify(self, code: str, game: AnyGame, cards: Catalog) -> Ref | None:
        """The card among `cards` that an id, a name, a tag or a printed code stands for, and which copy.

        `cards` may be those of a match that began before the card was renamed.
        """
        if card := next(filter(None, map(cards.get, [code, *spellings(code)])), None):
            return Ref(card.id)
        card_id, code_stem, copy = code, "", 0
        if (tag := self.tags.get(code)) and tag.game == game.name:
            card_id, copy = tag.card, tag.copy
        elif printed := split_code(code):
            code_stem, copy = printed
            card_id = _stems(game.name, cards).get(code_stem, "")
        card = cards.get(card_id) or next(
            filter(None, map(cards.get, self._also(game, card_id, code_stem))), None
        )
        return Ref(card.id, copy=copy) if card else None

    def _also(self, game: AnyGame, card_id: str, code_stem: str) -> Iterator[str]:
        """Its other ids, and then its name, for a card that has lost to another of that name."""
        with self.file.reading() as database:
            ids = CardStore(database).aliases(game.name, card_id=card_id, code_stem=code_stem)
        yield from ids
        for each in self.contents.losers:
            own_id = folded(each.card.id)
            if each.game == game.name and (own_id in (card_id, *ids) or stem(game.name, own_id) == code_stem):
                yield each.card.name

    def owner(self, code: str) -> Card | None:
        """The card of either game that this code stands for today."""
        for game in GAMES.values():
            if found := self.identify(code, game, cards := self.cards(game)):
                return cards[found.name]
        return None


def _stems(game: str, cards: Catalog) -> dict[str, str]:
    if (stems := _known_stems.get(cards)) is None:
        stems = _known_stems[cards] = {stem(game, card.id): card.id for card in cards}
    return stems


def displaced(handed_out: HandedOut | None, own: Iterable["Entry | Stored"]) -> dict[tuple[str, str], str]:
    """New ids, by game and folded id, for a box's own cards whose ids the host gives to other cards."""
    if not handed_out:
        return {}
    ids = {(each.game, folded(each.card.id)) for each in handed_out.sheet.entries}
    names = {(each.game, folded(each.card.name)) for each in handed_out.sheet.entries}
    return {
        key: f"own-{each.card.id}"
        for each in own
        if (key := (each.game, folded(each.card.id))) in ids
        and (each.game, folded(each.card.name)) not in names
    }


def _gather(sheets: Sequence["Sheet"], stored: list[Stored], handed_out: HandedOut | None) -> Contents:
    """The cards alone."""
    own: list[Sequence[Entry | Stored]] = [
        *(sheet.entries for sheet in reversed(sheets)),
        [each for each in stored if each.sheets],
    ]
    if moved := displaced(handed_out, (each for source in own for each in source)):
        own = [[_moved(each, moved) for each in source] for source in own]
    ranked: list[Sequence[Entry | Stored | Starter]] = [
        handed_out.sheet.entries if handed_out else [],
        *own,
        starters(),
    ]
    cards = {
        name: with_readings(Catalog(game.vocabulary, _winners(ranked, name))) for name, game in GAMES.items()
    }
    names = {
        (each.game, folded(each.card.id)): each.card.name for source in [*ranked, stored] for each in source
    }
    losers = [each for source in ranked for each in source if not cards[each.game].get(each.card.id)]
    return Contents(0, stored, cards, {}, set(), losers, names, handed_out)


def _moved(each: "Entry | Stored", ids: Mapping[tuple[str, str], str]) -> "Entry | Stored":
    new_id = ids.get((each.game, folded(each.card.id)))
    return each._replace(card=replace(each.card, id=new_id)) if new_id else each


def _with_decks(contents: Contents, decks: list[tuple[str, Deck]]) -> Contents:
    if handed_out := contents.handed_out:
        moved = displaced(handed_out, (each for each in contents.stored if each.sheets))
        decks = handed_out.decks + [
            (
                game,
                replace(
                    deck, copies={moved.get((game, folded(card)), card): n for card, n in deck.copies.items()}
                ),
            )
            for game, deck in decks
        ]
    examples: dict[tuple[str, str], dict[str, int]] = {}
    for each in starters():
        examples.setdefault((each.game, each.deck), {})[each.card.id] = each.copies
    linked: dict[str, dict[str, Deck]] = {name: {} for name in GAMES}
    for game, deck in [*decks, *((game, Deck(name, copies)) for (game, name), copies in examples.items())]:
        listed = [
            (card, contents.names.get((game, folded(card)), card), copies)
            for card, copies in deck.copies.items()
        ]
        linked[game].setdefault(folded(deck.name), _link(deck, listed, contents.cards[game]))
    return contents._replace(decks=linked, own_decks={(game, folded(deck.name)) for game, deck in decks})


def _winners(ranked: Iterable[Sequence["Entry | Stored | Starter"]], game: str) -> list[Card]:
    cards: list[Card] = []
    taken: set[str] = set()
    for source in ranked:
        own = [entry.card for entry in source if entry.game == game]
        new = [card for card in own if not {folded(card.id), folded(card.name)} & taken]
        taken.update(folded(word) for card in new for word in (card.id, card.name))
        cards += new
    return cards


def _link(deck: Deck, listed: list[tuple[str, str, int]], cards: Catalog) -> Deck:
    """A deck whose card has lost to another of its id or name takes the winner."""
    copies: dict[str, int] = {}
    missing = []
    for card_id, card_name, number in listed:
        if card := cards.get(card_id) or cards.get(card_name):
            copies[card.id] = copies.get(card.id, 0) + number
        else:
            missing.append(Missing(card_id, card_name, number))
    return Deck(deck.name, copies, tuple(missing), deck.origin)
