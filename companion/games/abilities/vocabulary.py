"""The words that one game lends to the grammar. In each table, a value's first phrase is the one printed."""

from collections.abc import Mapping

from msgspec import Struct

from .mechanics import Mechanics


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
    limits: tuple[str, ...] = ()  # figures that can narrow a description
    marker: str = ""  # what can be put on a card; its plural is the figure
    counts_as: str = ""  # the noun that a card can count as several of
    has_columns: bool = False
    has_species: bool = False
    mechanics: Mechanics


def phrase_for(value: str, table: Mapping[str, str]) -> str:
    return next(phrase for phrase, meant in table.items() if meant == value)
