"""The words that one game lends to the grammar. In each table, a value's first phrase is the one printed."""

from collections.abc import Mapping

from msgspec import Struct


class Vocabulary(Struct, frozen=True, kw_only=True, eq=False):
    health: str
    stages: tuple[str, ...]
    nouns: Mapping[str, str]
    families: tuple[str, ...]
    events: Mapping[str, str]
    verbs: Mapping[str, str]
    flags: Mapping[str, str]
    figures: tuple[str, ...]  # what a card can get more or less of
    states: Mapping[str, str] = {}
    avatar: str = ""  # the noun that `you` means, where a player is a card
    ranks: bool = False  # whether cards stand in columns, with Fury, tags and species

    @property
    def traits(self) -> tuple[str, ...]:
        counts = ("counts",) if self.ranks else ()
        return (*self.figures, "damage", *counts, *dict.fromkeys(self.flags.values()))


def phrase_for(value: str, table: Mapping[str, str]) -> str:
    return next(phrase for phrase, meant in table.items() if meant == value)
