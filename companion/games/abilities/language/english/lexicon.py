"""What a game tells the English grammar: its own rules, and what its cards and words are like."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from ...tree import Selector, counter_of
from .patterns import Rules

# A `fighter` stays and fights, a `worn` card lends its text to one, a `fixture` stays without fighting, a
# `spell` is done once, a `reaction` is a spell that answers an attack, and an `avatar` is the player.
Role = Literal["fighter", "worn", "fixture", "spell", "reaction", "attack", "avatar"]


class Profile(Struct, frozen=True, kw_only=True):
    """The card that is being read."""

    game: "Lexicon"
    name: str
    role: Role
    noun: str  # what “this” is
    stays: bool = True
    family: str = ""
    damage: int = 0  # as printed
    health: int = 0
    chance: float | None = None
    has_x: bool = False  # in its cost


class Lexicon(Struct, frozen=True, kw_only=True, eq=False):
    rules: Rules
    profile: Callable[[Any], Profile]
    avatar: str = ""  # the noun of the card that a player is
    fighter: str  # the noun of what attacks
    figures: tuple[str, ...]  # the traits that are a card's own numbers
    amounts: frozenset[str]  # those, and every other trait that has an amount
    holder: str = ""  # a pattern for the card that wears this one
    turn_start: str
    turn_end: str
    after_stage: Mapping[str, str]  # the stage that always follows one
    free_stages: tuple[str, ...]  # in which players act when they like
    # The nouns that a trait, verb or event can be about. Any noun fits the rest.
    suits: Mapping[str, tuple[str, ...]]
    harmful: frozenset[str]  # traits and verbs that nobody wishes on their own card
    in_attack: frozenset[str]  # events while an attack is open
    after_damage: frozenset[str]  # events once it is over
    two_sided: frozenset[str]  # events with an opposed card
    # Once an attack is over: by event and state, whether “the attacker” is the event's subject or its foe.
    fought: Mapping[tuple[str, str], Literal["subject", "opposed"]] = {}
    single: tuple[str, ...] = ()  # nouns of which a player has one
    stage_of: Mapping[str, str]  # traits that matter in one stage of their owner's turn
    defensive: frozenset[str]  # traits that matter in the other player's turn
    costs: tuple[str, ...]  # traits that reach a card in hand
    discarding: str = ""  # the verb that sending a card from the field to the discards amounts to
    commands: frozenset[str]  # verbs that could be a whole sentence, and so are no keyword
    hits: str  # the event that sets off an attack's text that has no trigger
    species: frozenset[str] = frozenset()  # words that can only be Species, whether a card has one or not
    lacking: Mapping[str, str]  # patterns of words that need a rule which the game lacks, with what to say
    # Patterns of a bracket that repeats the rules, by the pattern of the words that it explains.
    glosses: Mapping[str, str] = {}
    settle: Callable[[Selector], Selector] = lambda cards: cards  # its last word on some cards

    def is_numeric(self, trait: str) -> bool:
        return trait in self.amounts or bool(counter_of(trait))
