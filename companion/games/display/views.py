"""A match as the displays and phones show it, in terms that suit any game."""

from collections.abc import Mapping

from msgspec import Struct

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
    # One that must first be told which card. Its own commands are then the likeliest choice's.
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
    lasting: list[str] = []  # a badge for each effect that is waiting on this player


class AttackView(Struct, frozen=True):
    """An open attack, and what it would do unanswered."""

    defender: Seat
    name: str
    damage: int
    arithmetic: str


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


class CardView(Struct, frozen=True):
    id: str
    name: str
    facts: str
    colour: str
    lines: list[str]
    example: bool
    flavour: str
    rarity: str
    artist: str
    actions: list[Action]


class Avatar(Struct, frozen=True):
    """The card that each seat must pick before a match, or describe in numbers joined by slashes."""

    kind: str
    fields: tuple[Entry, ...]
