"""What a run found, as `companion simulate --json` and the Simulate page get it."""

from msgspec import Struct

from ..history.comparison import PairedChart
from ..history.intervals import Difference, Estimate
from ..history.totals import Kind

Interval = Difference  # a value with its 95% interval, and no sample

NOT_PEOPLE = "Bots are not people. These figures say where to look; the table has the last word."


class Figure(Struct, frozen=True):
    label: str
    estimate: Estimate
    table: Estimate | None = None  # the same from the matches that people have played


class Chart(Struct, frozen=True):
    title: str
    kind: Kind
    about: str
    per: str
    lines: list[Figure]


class DeckResult(Struct, frozen=True):
    name: str
    wins: Interval


class PairingResult(Struct, frozen=True):
    decks: tuple[str, str]
    wins: Interval  # of the first named


class CardResult(Struct, frozen=True):
    id: str
    name: str
    deck: str
    copies: int
    automated: bool
    changed: bool  # from the first run
    impact: Interval
    turns_to_win: Interval | None  # near the top less not; only in a deck that nearly always wins
    outlier: bool
    wins_with: Estimate | None  # a copy among the top cards of the shuffle
    wins_without: Estimate | None
    # These three share out the times that a copy was played, was paid or was still in hand at the end.
    played: Estimate | None
    paid: Estimate | None
    left_in_hand: Estimate | None
    table: Estimate | None  # played, of the times that people played or paid it


class DeckChange(Struct, frozen=True):
    name: str
    wins: Interval
    change: Interval


class Rerun(Struct, frozen=True):
    """The same shuffles under other cards or rules. Each change is this run less the first."""

    label: str
    changes: tuple[str, ...]
    cut_off: int
    first_player: Interval
    decks: list[DeckChange]
    cards: list[CardResult]
    charts: list[PairedChart]


class Sweep(Struct, frozen=True):
    title: str
    steps: list[Rerun]


class NotAutomated(Struct, frozen=True):
    id: str
    name: str
    lines: list[str]


class Sample(Struct, frozen=True):
    """A match that is kept to be stepped through."""

    title: str
    number: int  # in its run, from 1
    decks: tuple[str, str]
    winner: str | None  # a deck, or “draw”; None if it was cut off
    turns: int


class Results(Struct, frozen=True, kw_only=True, omit_defaults=True):
    game: str
    bot: str
    seed: int
    notice: str
    not_automated: list[NotAutomated]
    warnings: list[str]
    planned: int
    matches: int  # of the first run; fewer than planned if it was stopped
    draws: int
    cut_off: int
    table_matches: int
    first_player: Interval
    decks: list[DeckResult]
    pairings: list[PairingResult]
    cards: list[CardResult]  # the clearest first
    charts: list[Chart]
    samples: list[Sample]
    versus: Rerun | None = None
    sweep: Sweep | None = None
