"""An ability as typed data. Matches store these trees, so a node's tag, fields and defaults never change.

A new node, or a new field with a default, takes the next VERSION. Words such as nouns, states, events,
traits and verbs are each game's own: its `mechanics.py` lists them.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

VERSION = 1

# Seen from the ability's owner. `owner` is the owner of “it”, and `active` the turn player.
Who = Literal["you", "opponent", "each", "owner", "active"]
Whose = Literal["you", "opponent", "each"]
# `discards` is the Grave Pile or the dump, and `looked` what the last Look showed. Empty is the field.
Pile = Literal["", "hand", "deck", "discards", "pay", "looked"]
# Each turn is named by its end. Empty is for good, or under Always for as long as that holds.
Until = Literal[
    "",
    "attack",
    "turn",
    "your-next-turn",
    "their-next-turn",
    "owners-next-turn",
    "your-next-start",
    "this-leaves",
]


class Node(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


# What an ability looks at


class Bound(Node, frozen=True, tag="bound"):
    """With `plus`, both ends are counted from that measure: “more than” is Bound(1, None, it)."""

    least: int | None = 0
    most: int | None = None
    plus: "Measure | None" = None

    def admits(self, number: int) -> bool:
        return (self.least is None or self.least <= number) and (self.most is None or number <= self.most)


class Amount(Node, frozen=True, tag="amount"):
    """`number` for every `per` of the measure, then `extra`, and no further from 0 than `most`."""

    number: int
    for_each: "Measure | None" = None
    per: int = 1
    round_up: bool = False
    extra: int = 0
    most: int | None = None


ONE = Amount(1)


class Limit(Node, frozen=True, tag="limit"):
    figure: str
    bound: Bound


class Selector(Node, frozen=True, tag="cards"):
    """Some cards. Empty fields narrow nothing.

    `it` is the cards picked, moved or created last; before that, the one that set off the trigger.
    `opposed` is the card that this one is fighting, or the other card in the event that set it off.
    `each`, in the amount of a Grant, is whichever card is being given it.
    `chosen`, `random` and `top` take `count` of those that fit; `top` is of a deck.
    """

    pick: Literal["this", "it", "opposed", "each", "all", "chosen", "random", "top"]
    noun: str = ""
    side: Literal["own", "enemy", ""] = ""
    other: bool = False
    states: tuple[str, ...] = ()  # sorted
    family: str = ""  # a Territory, or a kind of energy
    species: str = ""
    name: str = ""  # folded
    called: str = ""  # folded words within its name or Species
    column: Literal["", "same", "beside"] = ""  # seen from this card
    limits: tuple[Limit, ...] = ()  # sorted by figure
    highest: str = ""  # a figure; only those of the rest that have the most of it
    lowest: str = ""
    any_of: tuple["Selector", ...] = ()  # it also fits one of these, whose `pick` is `all`
    none_of: tuple["Selector", ...] = ()
    pile: Pile = ""
    count: Amount = ONE
    up_to: bool = False
    chooser: Who = "you"


THIS = Selector("this")
IT = Selector("it")


class Total(Node, frozen=True, tag="total"):
    """One of a player's numbers: `health`, `energy`, a pile's size, or one of the game's own."""

    who: Who
    what: str


class Sum(Node, frozen=True, tag="sum"):
    """A figure, added up over some cards."""

    figure: str
    on: Selector


class Result(Node, frozen=True, tag="result"):
    """What this ability has come to so far.

    `damage` is that of the event that set it off, or of its last step that dealt some. `roll` is the dice's
    total or the number of heads. `done` is 1 if the last step did all it said, and `moved` is how many cards
    or points it moved. `number` is the last ChooseNumber, or before that the X that the card was played for.
    """

    what: Literal["damage", "roll", "tails", "done", "moved", "number"]


class Happened(Node, frozen=True, tag="happened"):
    """How often this turn."""

    event: "When"


class Status(Node, frozen=True, tag="status"):
    """1 while a Later with this status is on that player."""

    who: Who
    name: str


Measure = Selector | Total | Sum | Result | Happened | Status


class Compare(Node, frozen=True, tag="compare"):
    measure: Measure
    bound: Bound


class During(Node, frozen=True, tag="during"):
    whose: Whose
    stage: str = ""


class AnyOf(Node, frozen=True, tag="any-of"):
    conditions: tuple["Condition", ...]


class Not(Node, frozen=True, tag="not"):
    condition: "Condition"


Condition = Compare | During | AnyOf | Not


# When it happens


class Always(Node, frozen=True, tag="always"):
    """Its steps are Grants with nothing chosen and no `until`, and Ifs of those."""


class Activate(Node, frozen=True, tag="activate"):
    """A During among its conditions takes the place of the game's usual moment."""

    cost: int = 0
    repeats: bool = False  # as often as its price can be paid


class At(Node, frozen=True, tag="at"):
    """`stage` may also be `turn-start` or `turn-end`."""

    whose: Whose
    stage: str


class When(Node, frozen=True, tag="when"):
    subject: Selector | Who
    event: str
    against: Selector | None = None  # the other card in the event
    cause: Literal["", "attack", "effect", "hand"] = ""  # of damage or destruction, or of being played
    by: Literal["", "you", "opponent"] = ""  # whose card did it


class Either(Node, frozen=True, tag="either"):
    triggers: tuple[At | When, ...]


Trigger = Always | Activate | At | When | Either


# What it does


class Change(Node, frozen=True, tag="change"):
    """Moves one of a player's numbers. `deal 1 damage` is the opponent taking it."""

    who: Who
    verb: Literal["gain", "lose", "take", "draw", "discard", "set"]
    what: Literal["health", "energy", "damage", "card"]
    amount: Amount
    family: str = ""  # of the energy
    random: bool = False  # of a discard


class Grant(Node, frozen=True, tag="grant"):
    """Gives a trait to cards or to a player."""

    target: Selector | Who
    trait: str
    amount: Amount = ONE
    until: Until = ""
    sets: bool = False  # the figure becomes the amount
    against: Selector | None = None  # it holds only toward such a card
    once: bool = False  # the next card that is paid for, or the next attack, uses it up
    least: int = 0  # it lowers a cost no further than this


class Act(Node, frozen=True, tag="act"):
    verb: str
    target: Selector
    amount: Amount = ONE
    until: Until = ""  # when it is reversed, for a verb that can be


class Pick(Node, frozen=True, tag="pick"):
    """Targets or reveals cards, which become “it”."""

    target: Selector


class Move(Node, frozen=True, tag="move"):
    """To their owner's pile, or onto the field of the ability's owner, free. `deck` is shuffled in."""

    target: Selector
    to: Literal["hand", "deck", "top", "bottom", "discards", "pay", "field"]
    rested: bool = False


class Look(Node, frozen=True, tag="look"):
    """At a whole hand, or the top of a deck. What no Move takes from `looked` stays where it was."""

    who: Who
    pile: Literal["hand", "deck"]
    count: Amount = ONE
    shown: bool = False  # to both players
    reorder: bool = False


class Shuffle(Node, frozen=True, tag="shuffle"):
    who: Who = "you"


class Create(Node, frozen=True, tag="create"):
    """Tokens. An empty name is the species, or failing that the noun."""

    noun: str
    name: str = ""
    figures: tuple[tuple[str, int], ...] = ()  # sorted
    family: str = ""
    species: str = ""
    traits: tuple[str, ...] = ()  # sorted
    count: Amount = ONE
    who: Who = "you"
    rested: bool = False


class Roll(Node, frozen=True, tag="roll"):
    """With 2 sides it is coins."""

    sides: int
    count: Amount = ONE
    until_tails: bool = False


class ChooseNumber(Node, frozen=True, tag="choose-number"):
    most: Amount


class Negate(Node, frozen=True, tag="negate"):
    """Closes the open attack with no outcome, if its card fits. That card becomes “it”, and isn't dumped."""

    target: Selector = Selector("all")


class Prevent(Node, frozen=True, tag="prevent"):
    """Damage to a player: so many points in all, or else all of it or half, rounded down."""

    who: Who
    amount: Amount | None = None
    until: Until = ""
    once: bool = False  # only the next damage
    half: bool = False
    cause: Literal["", "attack", "effect"] = ""
    round_up: bool = False  # of the half that is prevented


class Skip(Node, frozen=True, tag="skip"):
    """That player's next such stage, or `turn`, or a part of one that the game names."""

    who: Who
    stage: str


class Cure(Node, frozen=True, tag="cure"):
    """Ends a status on a player; with no name, all of them."""

    who: Who
    status: str = ""


class Win(Node, frozen=True, tag="win"):
    who: Who


# Steps that hold steps


class Pay(Node, frozen=True, tag="pay"):
    """A price. Unless all of it can be done, none is, and the steps after it in its block are passed over."""

    steps: tuple["Step", ...]


class May(Node, frozen=True, tag="may"):
    steps: tuple["Step", ...]
    who: Who = "you"


class If(Node, frozen=True, tag="if"):
    conditions: tuple[Condition, ...]
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...] = ()


class Choose(Node, frozen=True, tag="choose"):
    options: tuple[tuple["Step", ...], ...]
    who: Who = "you"


class Later(Node, frozen=True, tag="later"):
    """Waits for its trigger, wherever its card has gone, and remembers “it”.

    A `status` is shown on the player `on`, and takes the place of one there with the same name.
    """

    trigger: At | When
    steps: tuple["Step", ...]
    times: int | None = 1
    until: Until = ""
    next_turn: bool = False  # it lets this turn pass first
    status: str = ""
    on: Who = "opponent"


Step = (
    Change
    | Grant
    | Act
    | Pick
    | Move
    | Look
    | Shuffle
    | Create
    | Roll
    | ChooseNumber
    | Negate
    | Prevent
    | Skip
    | Cure
    | Win
    | Pay
    | May
    | If
    | Choose
    | Later
)


class Ability(Node, frozen=True, tag="ability"):
    """Its conditions are checked once, as it begins. An Activate is once a turn, unless it repeats.

    Once a `turn` is for each copy of the card, and once a `name` is a turn's use for all of a player's.
    """

    trigger: Trigger
    conditions: tuple[Condition, ...]
    steps: tuple[Step, ...]
    once: Literal["", "turn", "name", "match"] = ""


class Mistake(Node, frozen=True, tag="mistake"):
    position: int  # of the offending word in its line, from 0
    word: str  # empty if the sentence stops short
    message: str


class Line(Node, frozen=True, tag="line"):
    """One ability's sentences. Without an ability it is a reminder, by design or by mistake."""

    text: str
    ability: Ability | None = None
    mistake: Mistake | None = None
    due: Trigger | None = None  # when to show a reminder, if that much is understood

    @property
    def reminder(self) -> str:
        if self.mistake:
            return f"{self.text.rstrip('.')} (not automated)"
        return self.text.partition(":")[2].strip().rstrip(".")


def counter_of(trait: str) -> str:
    """What a trait such as `heat-counters` counts: “heat counter”. Empty for any other trait."""
    kind, _, ending = trait.rpartition("-")
    return f"{kind} counter".removeprefix("plain ") if ending == "counters" and kind else ""


def nodes(root: object) -> list[Node]:
    """Every node in a tree, or in a tuple of them, outermost first."""
    parts = [root]
    for part in parts:
        inside = astuple(part) if isinstance(part, Node) else part if isinstance(part, tuple) else ()
        parts += [each for each in inside if each and isinstance(each, (Node, tuple))]
    return [part for part in parts if isinstance(part, Node)]
