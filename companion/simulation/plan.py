"""What a run plays. It is plain data, and with its seed it decides every result."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from ..games import GAMES, Catalog
from ..games.abilities.tree import Line
from ..games.engine.cards import Card, Deck
from ..games.engine.seats import SEATS, Seat
from ..games.game import AnyGame
from .dealer import Deal

USUAL_MATCHES = 400  # for each pairing: five points either way
MOST_MATCHES = 1_000_000
MOST_DECKS = 12
LARGEST_DECK = 1000
MOST_STEPS = 12  # of a sweep
LARGEST_SEED = 2**63 - 1


class BadPlan(Exception):
    """Says what was asked for that can't be played."""


def plays_alike(one: Card, other: Card) -> bool:
    return (one.in_play, one.script) == (other.in_play, other.script)


class Variant(Struct, frozen=True):
    """The cards and house rules that all the matches are played under once."""

    label: str
    cards: dict[str, Card]
    lines: dict[str, tuple[Line, ...]]  # each card's effect, as the table would read it
    rules: dict[str, str] = {}  # those that aren't the usual, as `new` takes them
    changes: tuple[str, ...] = ()  # in words

    def catalog(self, game: AnyGame) -> Catalog:
        catalog = Catalog(game.vocabulary, self.cards.values())
        for key, card in self.cards.items():
            catalog.recall(card, self.lines[key])
        return catalog

    def plays_like(self, other: "Variant") -> bool:
        return self.rules == other.rules and all(
            (card.name, card.in_play) == (other.cards[key].name, other.cards[key].in_play)
            and [line.ability for line in self.lines[key]] == [line.ability for line in other.lines[key]]
            for key, card in self.cards.items()
        )


class Fixture(NamedTuple):
    """One match of a run."""

    stratum: int  # the same for all with this pairing and first player
    decks: dict[Seat, int]  # by their place in the plan
    first: Seat
    seed: str


class Plan(Struct, frozen=True, kw_only=True, dict=True):
    game_name: str
    decks: Sequence[Deck]  # a deck that is given twice meets itself
    from_sheets: frozenset[str]  # the names of those that the library doesn't have
    own_ids: dict[str, str]  # of the cards that had to be given another, as two sheets use it
    base: Variant
    versus: Variant | None = None
    sweep: Sequence[Variant] = ()
    swept: str = ""
    matches: int  # for each pairing
    seed: int
    bot: str
    warnings: Sequence[str] = ()

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_name]

    @cached_property
    def variants(self) -> list[Variant]:
        return [self.base, *([self.versus] if self.versus else []), *self.sweep]

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.decks)), 2))

    @property
    def size(self) -> int:
        """The matches of one variant."""
        return self.matches * len(self.pairings)

    @cached_property
    def deck_labels(self) -> list[str]:
        """Their names, with the sides of a mirror told apart."""
        names = [deck.name for deck in self.decks]
        return [
            f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]

    @cached_property
    def card_labels(self) -> dict[str, str]:
        """Their names, with a deck's where two cards have the same."""
        names = [card.name for card in self.base.cards.values()]
        holders = {key: deck.name for deck in reversed(self.decks) for key in deck.copies}
        return {
            key: f"{card.name} ({holders[key]})" if names.count(card.name) > 1 else card.name
            for key, card in self.base.cards.items()
        }

    def fixture(self, number: int) -> Fixture:
        """Pairings and first players take turns, so that a run is fair wherever it is stopped.

        No two matches share a shuffle, which would make the intervals too narrow.
        """
        played, pairing = divmod(number, len(self.pairings))
        one, other = self.pairings[pairing]
        first = (played + pairing) % 2
        seed = f"{self.seed} {one} {other} {played}"
        return Fixture(2 * pairing + first, {"p1": one, "p2": other}, SEATS[first], seed)

    def deal(self, number: int, variant: Variant, cards: Catalog) -> Deal:
        """`cards` is the variant's catalog, which is worth keeping from match to match."""
        fixture = self.fixture(number)
        decks = {seat: self.decks[place] for seat, place in fixture.decks.items()}
        return Deal(self.game, cards, decks, fixture.first, fixture.seed, variant.rules)
