"""Cards and decks in general, and the set of cards that one match is played with."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import asdict

from .numbers import counted
from .refusal import NO_SUCH_CARD, Refusal

_REMIND = re.compile(r"(?:^|(?<=[.!] ))remind(?:er)?s? ?: *(\w?)", re.IGNORECASE | re.MULTILINE)


@lru_cache(maxsize=256)
def folded(name: str) -> str:
    """A name as it is compared: case, spacing and the shape of an apostrophe don't matter."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def without_remind(text: str) -> str:
    """“Remind:” is said to the companion, not to a player."""
    return _REMIND.sub(lambda found: found[1].upper(), text)


@lru_cache(maxsize=1024)
def _each_species(cell: str) -> tuple[str, ...]:
    return tuple(folded(name) for name in re.split(r"[,/]", cell) if name.strip())


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    kind: str
    species: str = ""
    effect: str = ""  # as printed
    runs_as: str = ""  # runs in its place
    example: bool = False  # from a starter set, so not the designer's
    # These four never change how a card plays.
    art: str = ""  # its picture's file, as the sheet names it
    flavour: str = ""
    rarity: str = ""
    artist: str = ""

    @property
    def script(self) -> str:
        """The text that the table follows."""
        return self.runs_as or self.effect

    @property
    def printed_text(self) -> str:
        return without_remind(self.effect)

    @property
    def each_species(self) -> tuple[str, ...]:
        return _each_species(self.species)

    @property
    def in_play(self) -> dict[str, object]:
        """What decides how it plays, besides its effect. A new field does, unless it is left out here."""
        others = ("id", "name", "effect", "runs_as", "example", "art", "flavour", "rarity", "artist")
        fields = {name: value for name, value in asdict(self).items() if name not in others}
        return fields | {"species": sorted(set(self.each_species))}

    @property
    def colour(self) -> str:
        return ""

    @property
    def payable(self) -> bool:
        """Whether it can be paid instead of played."""
        return False

    @property
    def facts(self) -> str:
        """Its printed figures, in a line."""
        return self.kind.title()


class Missing(Struct, frozen=True):
    """A deck's card that the library no longer has."""

    id: str
    name: str
    copies: int


class Deck(Struct, frozen=True):
    """Card ids with their copies. The Vessel or kaiju that goes with it is listed too."""

    name: str
    copies: dict[str, int]
    missing: tuple[Missing, ...] = ()
    origin: str = ""  # lasts through renaming, so that the report can follow it; empty means its folded name


def size_faults(size: int, allowed: range) -> list[str]:
    if size < allowed.start:
        return [f"has {counted(size, 'card')}; it needs at least {allowed.start}"]
    return [] if size in allowed else [f"has {size} cards; it may have at most {allowed[-1]}"]


class Cards:
    """One game's cards. Of two with the same id or name, the earlier is the one meant."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.by_id: dict[str, Card] = {}
        self._by_word: dict[str, Card] = {}
        for card in cards:
            self.by_id.setdefault(card.id, card)
        for card in self.by_id.values():
            self._by_word.setdefault(folded(card.id), card)
        for card in self.by_id.values():
            self._by_word.setdefault(folded(card.name), card)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.by_id.values())

    def __getitem__(self, card_id: str) -> Card:
        if (card := self.by_id.get(card_id) or self._token(card_id)) is None:
            raise KeyError(card_id)
        return card

    def get(self, id_or_name: str) -> Card | None:
        return self.by_id.get(id_or_name) or self._by_word.get(folded(id_or_name)) or self._token(id_or_name)

    def find(self, id_or_name: str) -> Card:
        card = self.by_id.get(id_or_name) or self.get(id_or_name)
        if card is None:
            raise Refusal(NO_SUCH_CARD, f"There is no card “{id_or_name}” in this game")
        return card

    @cached_property
    def species(self) -> frozenset[str]:
        return frozenset(name for card in self for name in card.each_species)

    def _token(self, id_or_name: str) -> Card | None:
        """A card that only an ability makes."""
        return None
