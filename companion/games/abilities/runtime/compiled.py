"""One card's abilities, sorted once into what each part of the runtime looks for."""

from collections.abc import Iterator
from typing import NamedTuple

from ..mechanics import Mechanics
from ..tree import (
    IT,
    THIS,
    Activate,
    Always,
    AnyOf,
    At,
    Change,
    Condition,
    During,
    Either,
    Grant,
    Happened,
    If,
    Limit,
    Line,
    Node,
    Not,
    Selector,
    Status,
    Step,
    Sum,
    Total,
    Trigger,
    When,
    nodes,
)
from .program import Instruction, program


class Standing(NamedTuple):
    conditions: tuple[Condition, ...]
    grant: Grant
    layer: int


class Compiled:
    def __init__(self, lines: tuple[Line, ...], mechanics: Mechanics) -> None:
        self.lines = lines
        self.nodes = nodes(lines)
        self.by_column = [each for each in self.nodes if isinstance(each, Selector) and each.column]
        self.programs: list[list[Instruction]] = [
            program(each.ability.steps if each.ability else ()) for each in lines
        ]
        self.triggers: dict[str, list[tuple[int, At | When]]] = {}  # by event or stage, reminders too
        self.activations: list[int] = []
        self.standing: list[Standing] = []  # those that set a piece's traits
        self.silencing: list[Standing] = []
        self.modifiers: dict[str, list[Standing]] = {}  # the others, by trait
        # What those read besides the pieces: some of the players' numbers, or anything at all.
        self.numbers_read: list[Total | Selector] = []
        self.reads_anything = False
        self.reads_piles = False  # in an ability that always holds
        for number, line in enumerate(lines):
            trigger = line.ability.trigger if line.ability else line.due
            for timing in timings(trigger):
                self.triggers.setdefault(key_of(timing), []).append((number, timing))
            if line.ability and isinstance(trigger, Activate):
                self.activations.append(number)
            elif line.ability and isinstance(trigger, Always):
                self._add_standing(line.ability.conditions, line.ability.steps, mechanics)

    def works_out(self, figure: str, *, fixed: bool) -> bool:
        """Whether they give a figure printed as X. To one with a `fixed` part, such as 3+, any bonus does."""
        for each in self.nodes:
            if isinstance(each, Grant) and each.trait == figure and each.target in (THIS, IT):
                if fixed or each.sets or each.amount.for_each:
                    return True
            elif isinstance(each, Change) and each.what == figure and each.amount.for_each:
                return True
        return False

    def _add_standing(
        self, conditions: tuple[Condition, ...], steps: tuple[Step, ...], mechanics: Mechanics
    ) -> None:
        parts = nodes((conditions, steps))
        read = {each.figure for each in parts if isinstance(each, Limit | Sum)}
        read |= {each.highest or each.lowest for each in parts if isinstance(each, Selector)}
        self.reads_piles |= any(isinstance(each, Selector) and each.pile for each in parts)
        for holds, grant in _grants(conditions, steps):
            standing = Standing(holds, grant, _layer(grant.trait, read, mechanics))
            if is_modifier(grant, mechanics):
                self.modifiers.setdefault(grant.trait, []).append(standing)
            else:
                (self.silencing if grant.trait == "silenced" else self.standing).append(standing)
                self.reads_anything |= any(_beyond_numbers(each, mechanics) for each in parts)
                self.numbers_read += [
                    each
                    for each in parts
                    if isinstance(each, Total)
                    or (isinstance(each, Selector) and each.noun in mechanics.bare_nouns)
                ]


def timings(trigger: Trigger | None) -> tuple[At | When, ...]:
    if isinstance(trigger, Either):
        return trigger.triggers
    return (trigger,) if isinstance(trigger, At | When) else ()


def key_of(timing: At | When) -> str:
    return timing.event if isinstance(timing, When) else f"at {timing.stage}"


def is_modifier(grant: Grant, mechanics: Mechanics) -> bool:
    """It can't be kept among a piece's traits, so it is looked up when it matters."""
    return isinstance(grant.target, str) or grant.against is not None or grant.trait in mechanics.costs


def reaches_newcomers(grant: Grant, mechanics: Mechanics, *, delayed: bool) -> bool:
    """“Your attacks deal 1 more this turn” is true of an Ally too, though it has yet to be played.

    So is “Enemy Soldiers can't attack next turn” of one played then. `delayed`: a Later has waited for it.
    """
    target = grant.target
    if not isinstance(target, Selector) or target.pick != "all" or grant.against:
        return False
    if target.noun in mechanics.passing_nouns:
        return "attacking" not in target.states and bool(grant.once or grant.until)
    return (
        grant.trait in mechanics.rule_traits
        and not (target.states or target.column or target.highest or target.lowest)
        and (grant.until not in ("", "attack", "turn") or (delayed and grant.until == "turn"))
    )


def _grants(
    conditions: tuple[Condition, ...], steps: tuple[Step, ...]
) -> Iterator[tuple[tuple[Condition, ...], Grant]]:
    for step in steps:
        if isinstance(step, Grant):
            yield conditions, step
        elif isinstance(step, If):
            yield from _grants((*conditions, *step.conditions), step.then)
            yield from _grants((*conditions, AnyOf(tuple(map(Not, step.conditions)))), step.otherwise)


def _layer(trait: str, read: set[str], mechanics: Mechanics) -> int:
    """Weights, then the first figures, then those that hang on themselves; then the rest, likewise."""
    if trait != "counts" and trait not in mechanics.settled_first:
        return 4 if read & (set(mechanics.figures) - set(mechanics.settled_first)) else 3
    if read & set(mechanics.settled_first):
        return 2
    return 0 if trait == "counts" else 1


def _beyond_numbers(node: Node, mechanics: Mechanics) -> bool:
    if isinstance(node, Selector):
        passing = set(node.states) & set(mechanics.turn_states)
        return bool(node.pile or passing or node.pick == "opposed")
    if isinstance(node, Limit | Sum):
        return node.figure == "damage"  # an open attack's own
    return isinstance(node, During | Happened | Status) or getattr(node, "who", "") == "active"
