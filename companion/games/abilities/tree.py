"""An effect sentence as typed data."""

from typing import Literal

from msgspec import Struct

Who = Literal["you", "opponent"]


class Bound(Struct, frozen=True):
    least: int = 0
    most: int | None = None

    def admits(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)


class Selector(Struct, frozen=True):
    """Some cards on the field. Empty fields narrow nothing."""

    pick: Literal["this", "it", "chosen", "all"]
    noun: str = ""
    side: Literal["own", "enemy", ""] = ""
    other: bool = False
    states: frozenset[str] = frozenset()
    family: str = ""  # a Territory, or a kind of energy
    species: str = ""
    in_column: bool = False
    fury: Bound | None = None
    tags: Bound | None = None


class Total(Struct, frozen=True):
    who: Who
    what: Literal["health", "energy", "hand", "deck"]


class Tags(Struct, frozen=True):
    on: Selector


Measure = Total | Tags | Selector


class Condition(Struct, frozen=True):
    measure: Total | Selector
    bound: Bound


class Amount(Struct, frozen=True):
    number: int
    for_each: Measure | None = None


class Change(Struct, frozen=True):
    """Moves one of a player's numbers. `deal 1 damage` is the opponent taking it."""

    who: Who
    verb: Literal["gain", "lose", "take", "draw", "discard"]
    what: Literal["health", "energy", "damage", "card"]
    amount: Amount


class Grant(Struct, frozen=True):
    """Gives cards a trait: while the ability holds under `Always`, otherwise for good or for this turn."""

    target: Selector
    trait: str
    amount: Amount = Amount(1)
    this_turn: bool = False


class Act(Struct, frozen=True):
    verb: str
    target: Selector
    amount: Amount = Amount(1)


Step = Change | Grant | Act


class Always(Struct, frozen=True):
    pass


class Activate(Struct, frozen=True):
    cost: int = 0


class At(Struct, frozen=True):
    whose: Literal["you", "opponent", "each"]
    stage: str


class When(Struct, frozen=True):
    subject: Selector | Who
    event: str


Trigger = Always | Activate | At | When


class Ability(Struct, frozen=True):
    trigger: Trigger
    conditions: tuple[Condition, ...]
    steps: tuple[Step, ...]


class Mistake(Struct, frozen=True):
    position: int  # of the offending word in its line, from 0
    word: str  # empty if the sentence stops short
    message: str


class Line(Struct, frozen=True):
    """One line of an effect cell. Without an ability it is a reminder, by design or by mistake."""

    text: str
    ability: Ability | None = None
    mistake: Mistake | None = None

    @property
    def reminder(self) -> str:
        if self.mistake:
            return f"{self.text.rstrip('.')} (not automated)"
        return self.text.partition(":")[2].strip().rstrip(".")
