"""All that a game must supply. Nothing outside its own folder knows one game from another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from .abilities.vocabulary import Vocabulary
from .display.slips import Gap, Latest, Slip
from .display.views import Action, Avatar, View
from .engine.cards import Card, Catalog, Deck
from .engine.commands import Command, Form
from .engine.events import Event
from .engine.referee import Referee
from .engine.seats import Seat
from .engine.state import Player, State
from .engine.statistics import Evidence
from .sheets.cells import Cells

RefereeT = TypeVar("RefereeT", bound=Referee[Any])
Handler = Callable[[RefereeT, Command], None]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[RefereeT]):
    name: str
    title: str

    # Cards and decks
    vocabulary: Vocabulary
    card_type: type[Card]
    kinds: Mapping[str, str]  # as a sheet spells it, and as we keep it
    columns: Mapping[str, str]  # each with its other headings; one that ends in ? gives way to the rest
    read_card: Callable[[Card, Cells], Card]
    write_card: Callable[[Any], dict[str, str]]
    deck_rule: str
    deck_faults: Callable[[Deck, Catalog], list[str]]
    deck_sizes: range
    deck_profile: Callable[[Deck, Catalog], dict[str, dict[str, int]]]  # charts, by title
    card_form: Mapping[str, Mapping[str, tuple[str, ...]]]  # by kind: its columns, with usual values
    avatar: Avatar | None = None

    # Play. Verbs are listed by their usage lines.
    state_type: type[State[Any]]
    player_type: type[Player]
    rules_type: type[Struct]
    referee: type[RefereeT]
    begin: Callable[[RefereeT, Mapping[Seat, Card | str]], None]
    moves: Mapping[str, Handler[RefereeT]]
    corrections: Mapping[str, Handler[RefereeT]]
    chores: Mapping[str, Handler[RefereeT]]  # steps that the rules take themselves
    idle_stages: tuple[str, ...]  # with nothing to decide, so that NEXT may be pressed through them in a run
    outside_deck: str  # the kind of card that goes with a deck without being in it

    # Showing it
    summary: Callable[[RefereeT, Seat], dict[str, Any]]
    view: Callable[[RefereeT], View]
    hand_actions: Callable[[RefereeT, Seat, Card], list[Action]]
    piece_actions: Callable[[RefereeT, Any], list[Action]]
    answers: Callable[[RefereeT], list[Action]]  # to the open attack, besides letting it through
    evidence: Callable[[RefereeT, Sequence[Event], Mapping[Seat, Deck]], Evidence]

    # Repairs
    slips: Callable[[RefereeT, Gap], Iterable[Slip]]  # what may have been forgotten at this moment
    oddness: Callable[[RefereeT, Command, Sequence[Event]], float]
    other_meanings: Callable[[RefereeT, Latest], Iterable[Slip]]
    # From the referees before and after a command, and what it told
    other_places: Callable[[RefereeT, RefereeT, Command, Sequence[Event]], list[Action]]

    @cached_property
    def forms(self) -> dict[str, Form]:
        return {form.verb: form for form in map(Form, [*self.moves, *self.corrections])}

    @cached_property
    def handlers(self) -> dict[str, Handler[RefereeT]]:
        verbs = {**self.moves, **self.corrections}
        return {**{Form(usage).verb: handler for usage, handler in verbs.items()}, **self.chores}

    def faults(self, deck: Deck, cards: Catalog) -> list[str]:
        """Each completes “The deck …”."""
        return [
            *(f"has {card.name}, which is no longer a card" for card in deck.missing),
            *self.deck_faults(deck, cards),
        ]

    def is_correction(self, command: Command) -> bool:
        return self.forms[command.verb].usage in self.corrections


AnyGame = Game[Any]
