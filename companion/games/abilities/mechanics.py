"""The words that one game's abilities are played with. The runtime knows a game only through these."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from ..engine.cards import Card
from ..engine.seats import Seat
from .tree import Create


class Mechanics(Struct, frozen=True, kw_only=True, eq=False):
    pile_titles: Mapping[str, str]
    verbs: tuple[str, ...]  # that the table can do to a card by hand
    figures: Mapping[str, int]  # traits that are numbers, each with its usual step
    flags: Mapping[str, str]  # traits that are on or off, each with its badge
    everyday: tuple[str, ...]  # the traits that a card's menu offers first
    player_traits: Mapping[str, str]  # each with its badge, where {} is the amount
    costs: tuple[str, ...]  # the traits that reach a card in a hand: what it costs, and `cannot-play`
    settled_first: tuple[str, ...]  # figures that other standing abilities may depend on
    turn_states: tuple[str, ...]  # states that depend on the turn or the attack, not on the piece alone
    skippable: tuple[str, ...]
    bare_nouns: tuple[str, ...] = ()  # cards that the table may enter as a bare number
    passing_nouns: tuple[str, ...] = ()  # cards that may be on the field only as they are used
    rule_traits: tuple[str, ...] = ()  # given for a later turn, they bind cards that arrive meanwhile too
    totals: Mapping[str, Callable[[Any, Seat], int]] = {}  # a player's numbers that take more than the board
    combat_words: str  # a pattern for text that could change an attack
    answer_events: tuple[str, ...]  # that come with an answer, just before the attack is settled
    token: Callable[[Card, Create], Card]  # fills in a token's own columns
    plain_token: Create  # the one that the table makes by hand

    @property
    def traits(self) -> tuple[str, ...]:
        return (*self.figures, *self.flags)
