"""The words that one game lends to the shorthand, and those that its abilities are written back in."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from .mechanics import Mechanics


class Wording(Struct, frozen=True, kw_only=True, eq=False):
    """How the companion words a game's abilities. A verb is given as it follows “you” or “they”."""

    fight: str
    stage: str  # what a stage is called
    nouns: Mapping[str, tuple[str, str]]  # one, and several
    adjectives: Mapping[str, str]  # states that stand before the noun
    positions: Mapping[str, str]  # and those that follow it
    figures: Mapping[str, str]
    events: Mapping[str, tuple[str, str]]  # as they happen to one card, and once they have
    player_events: Mapping[str, tuple[str, str]]
    verbs: Mapping[str, str]  # {0} is the cards, and {1} so many markers
    traits: Mapping[
        str, str
    ]  # {0} is the amount with its sign, {1} without, {2} Life or Belly, and {3} “1 less”
    toward: Mapping[str, str] = {}  # traits that hold toward the cards {0}
    totals: Mapping[str, str] = {}  # the game's own, as nouns
    this: Mapping[str, str] = {}  # by the kind of card, where it isn't “this card”
    skipped_parts: Mapping[str, str] = {}  # what a player then can't do; {0} is “your” or “their”
    marker: str = ""
    discard: str
    energy_verbs: tuple[str, str]  # gaining and losing it
    summon: str
    rested: str  # of a card as it enters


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
    wording: Wording
    english: Callable[[], Any]  # its Lexicon, loaded when first needed, as it is large


def phrase_for(value: str, table: Mapping[str, str]) -> str:
    return next(phrase for phrase, meant in table.items() if meant == value)
