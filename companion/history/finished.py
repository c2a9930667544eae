"""One game's finished matches, with each card known through its renames and its versions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from ..games.engine.cards import Card, Deck, folded, without_remind
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..match.tally import DECK, stored_tallies
from ..storage.codecs import read_card, read_decks
from ..storage.format_2.tallies import Side, Tally
from ..storage.journal import Journal
from .renames import CardSet, Renames, Today, deck_names
from .versions import Versions, columns


@dataclass(eq=False)
class Design:
    """A card under all its names."""

    key: str  # its present id, folded
    latest: Card
    former_names: list[str] = field(default_factory=list)
    versions: list["Version"] = field(default_factory=list)


@dataclass(eq=False)
class Version:
    """The printings of a card that play alike."""

    design: Design
    number: int
    cards: list[Card]
    key: str

    @property
    def text(self) -> str:
        card = self.cards[-1]
        runs_as = card.runs_as and f"Runs as: {without_remind(card.runs_as)}"
        return "\n".join(filter(None, (card.facts, card.printed_text, runs_as)))


class Finished(NamedTuple):
    id: int
    counted: bool
    tally: Tally
    decks: dict[Seat, Deck]  # under their present names
    versions: Mapping[str, Version]  # of every card that it could have used, by the id that it had then

    @property
    def had(self) -> set[Version]:
        """The cards that were in a named deck, or were seen."""
        ids = {card for deck in self.decks.values() for card in deck.copies}
        for side in self.tally.sides.values():
            ids.update(side.played, side.paid, side.damage, side.brought.values())
        return {self.versions[card] for card in ids if card in self.versions}

    def counted_as(self, keys: Mapping[str, str], label: Callable[[str], str]) -> Tally:
        """Its tally with each card under its key, and a group that is a card as that key's label."""
        called = keys.get

        def summed(counts: Mapping[str, int]) -> dict[str, int]:
            found: dict[str, int] = {}
            for card, count in counts.items():
                key = called(card, card)
                found[key] = found.get(key, 0) + count
            return found

        sides = {}
        for seat, own in self.tally.sides.items():
            groups, brought, damage = own.groups.copy(), own.brought.copy(), own.damage
            for group, card in own.brought.items():
                brought[group] = called(card, card)
                groups[group] = label(brought[group])
            if seat in self.decks:
                groups[DECK] = self.decks[seat].name
            damage = damage and {called(card, card): uses for card, uses in damage.items()}
            sides[seat] = Side(
                groups, summed(own.played), summed(own.paid), brought, damage, own.other_damage
            )
        return replace(self.tally, sides=sides)


class FinishedMatches:
    def __init__(self, journal: Journal, game: AnyGame, today: Today) -> None:
        self.game = game
        query = """SELECT id, counted, decks, card_set FROM matches
                   WHERE game = ? AND winner IS NOT NULL ORDER BY id"""
        rows = journal.run(query, [game.name]).fetchall()
        sets = _card_sets(journal, game, dict.fromkeys(row[3] for row in rows))
        self.designs: dict[str, Design] = {}
        renames = Renames(game, list(sets.values()), today)
        # Cards can't be hashed, but the sets share them.
        printings: dict[Design, dict[int, Card]] = defaultdict(dict)
        for cards in sets.values():
            for key, card in cards.items():
                printings[self._design(renames.present_id(key, cards), card)].setdefault(id(card), card)
        for card in today.cards:
            self._design(folded(card.id), card)
        self.rules = self._name_designs(printings)
        version_of = {
            (design.key, id(card)): self._version(design, card)
            for design, cards in printings.items()
            for card in cards.values()
        }
        versions = {
            name: {
                card.id: version_of[renames.present_id(key, cards), id(card)] for key, card in cards.items()
            }
            for name, cards in sets.items()
        }
        decks, tallies = _decks([row[2] for row in rows], today), stored_tallies(journal, game)
        self.matches = [
            Finished(match, bool(counted), tallies[match], decks[named], versions[card_set])
            for match, counted, named, card_set in rows
        ]
        self._labels = {
            key: label for design in self.designs.values() for key, label in self._labelled(design).items()
        }

    def tallies(self, matches: Iterable[Finished], key: Callable[[Version], str]) -> Iterator[Tally]:
        """With each card as `key` calls it."""
        for _, run in groupby(matches, lambda match: id(match.versions)):
            first, *others = run
            keys = {card: key(version) for card, version in first.versions.items()}
            yield from (each.counted_as(keys, self.label) for each in (first, *others))

    def label(self, key: str) -> str:
        """Of a design's key or a version's."""
        return self._labels.get(key, key)

    def _design(self, key: str, card: Card) -> Design:
        design = self.designs.get(key) or self.designs.setdefault(key, Design(key, card))
        design.latest = card
        return design

    def _name_designs(self, printings: Mapping[Design, Mapping[int, Card]]) -> Versions:
        for design, cards in printings.items():
            names = {folded(card.name): card.name for card in cards.values()}
            design.former_names = [name for key, name in names.items() if key != folded(design.latest.name)]
        renamed = {name: design.latest.name for design in printings for name in design.former_names}
        return Versions(self.game, [card for cards in printings.values() for card in cards.values()], renamed)

    def _version(self, design: Design, card: Card) -> Version:
        for version in design.versions:
            if any(self.rules.play_alike(card, other) for other in version.cards):
                version.cards.append(card)
                return version
        number = len(design.versions) + 1
        design.versions.append(Version(design, number, [card], f"{design.key}\n{number}"))
        return design.versions[-1]

    def _labelled(self, design: Design) -> dict[str, str]:
        name = design.latest.name
        labels = dict.fromkeys([design.key, *(version.key for version in design.versions)], name)
        if len(design.versions) > 1:
            rows = [columns(self.game, version.cards[-1]) for version in design.versions]
            varying = [heading for heading in rows[0] if len({row[heading] for row in rows}) > 1]
            for version, row in zip(design.versions, rows, strict=True):
                figures = ", ".join(f"{heading} {row[heading]}" for heading in varying)
                labels[version.key] = f"{name}, version {version.number}" + (figures and f" ({figures})")
        return labels


def _card_sets(journal: Journal, game: AnyGame, names: Iterable[str]) -> dict[str, CardSet]:
    """Sets differ by a few cards, so each card is read once and shared."""

    @cache
    def read(checksum: str) -> tuple[str, Card]:
        card = read_card(game, journal.card_text(checksum))
        return folded(card.id), card

    return {name: dict(map(read, journal.card_set(name))) for name in names}


def _decks(texts: Sequence[str], today: Today) -> dict[str, dict[Seat, Deck]]:
    read = {text: read_decks(text) for text in set(texts)}
    names = deck_names([deck for text in texts for deck in read[text].values()], today)
    return {
        text: {seat: replace(deck, name=names[deck.origin, deck.name]) for seat, deck in decks.items()}
        for text, decks in read.items()
    }
