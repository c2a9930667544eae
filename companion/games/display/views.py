"""A match as the displays and phones show it, in terms that suit any game."""

from collections.abc import Mapping

from msgspec import Struct

from ..abilities.runtime.marks import Effect
from ..engine.numbers import MOST
from ..engine.seats import Seat
from ..engine.state import Question


class Entry(Struct, frozen=True):
    """A number for the table to enter. Its key stands in braces in the action's commands."""

    key: str
    label: str
    value: int = 0
    step: int = 1
    least: int = 0
    most: int = MOST
    remember: bool = True


class Action(Struct, frozen=True, omit_defaults=True):
    label: str
    commands: tuple[str, ...]
    fields: tuple[Entry, ...] = ()
    by_hand: bool = False  # a correction rather than a move
    # One that must first be told which of its choices. Its own commands are the likeliest's, if there is one.
    question: str = ""
    choices: tuple["Action", ...] = ()
    any_card: tuple[str, ...] = ()  # the commands for a card that isn't a choice, with {scan} for its scan

    def filled(self, values: Mapping[str, int]) -> tuple[str, ...]:
        """Its commands with their numbers in. One that isn't given has its usual value."""
        commands = self.commands
        for key, value in ({each.key: each.value for each in self.fields} | dict(values)).items():
            commands = tuple(
                text.replace(f"{{{key}}}", f"{value}").replace(f"{{{key}:+}}", f"{value:+}")
                for text in commands
            )
        return commands


class Disagreement(Struct, frozen=True):
    """Between the cards that a camera sees and the match. With no repairs, the paper must move."""

    text: str
    repairs: tuple[Action, ...] = ()


class Tile(Struct, frozen=True, omit_defaults=True):
    ref: str
    owner: Seat
    name: str
    colour: str = ""
    figure: str = ""
    rested: bool = False
    badges: tuple[str, ...] = ()


class FieldRow(Struct, frozen=True):
    label: str
    numbered: bool  # fixed zones, which face the opponent's in columns
    zones: list[list[Tile]]


class SeatView(Struct, frozen=True, kw_only=True):
    name: str
    about: str
    health: int
    energy: int
    items: int | None = None
    piles: dict[str, int]
    warning: str = ""
    rows: list[FieldRow]
    lasting: list[Effect]


class AttackView(Struct, frozen=True):
    """An open attack, and what it would do unanswered."""

    defender: Seat
    name: str
    damage: int
    arithmetic: str
    duty: str = ""  # why it can't go unanswered
    reminders: tuple[str, ...] = ()  # text that isn't automated, and could change it


class View(Struct, frozen=True, kw_only=True):
    game: str
    title: str
    health: str
    turn: int
    active: Seat
    stage: str
    stages: tuple[str, ...]
    skipped: tuple[str, ...] = ()
    prompt: str
    energy_stage: bool = False  # Energy changes more often than Life in this stage
    payment_due: bool = False
    seats: dict[Seat, SeatView]
    attack: AttackView | None
    question: Question | None
    result: str
    winner: str | None
    menu: list[Action]
    adjustments: list[Action]  # the corrections that the attack's reminders, or a notice, may call for


class PileView(Struct, frozen=True):
    """A hand or a pile, and its corrections."""

    word: str  # in notation
    title: str
    size: int
    hidden: bool  # its known cards are for its owner's eyes
    known: list[Action]  # a card each, with where it can go; a deck's from the top down
    actions: list[Action]


class PlayerView(Struct, frozen=True):
    """All that can be corrected about a player."""

    name: str
    lasting: list[tuple[Effect, Action | None]]  # each with the way to end it
    counts: list[Action]
    piles: list[PileView]
    effects: list[Action]


class CardView(Struct, frozen=True):
    id: str
    name: str
    facts: str
    colour: str
    lines: list[str]
    changes: list[str]  # what has been done to it, and for how long
    example: bool
    flavour: str
    rarity: str
    artist: str
    actions: list[Action]


class Avatar(Struct, frozen=True):
    """The card that each seat must pick before a match, or describe in numbers joined by slashes."""

    kind: str
    fields: tuple[Entry, ...]
