"""An ability's steps in a row, so that one number says how far it has come."""

from typing import NamedTuple

from ..tree import Choose, If, Later, May, Pay, Step

DONE = -1


class Instruction(NamedTuple):
    step: Step
    after: int  # the next, once it and all inside it are done
    way_out: int  # the first after its block; in a price, after the price's block
    branches: tuple[int, ...]  # where each block inside it begins
    in_price: bool


def blocks(step: Step) -> tuple[tuple[Step, ...], ...]:
    if isinstance(step, If):
        return step.then, step.otherwise
    if isinstance(step, Choose):
        return step.options
    return (step.steps,) if isinstance(step, Pay | May | Later) else ()


def program(steps: tuple[Step, ...]) -> list[Instruction]:
    """Stored matches hold these numbers, so steps are always counted in the order of writing."""
    return _block(steps, 0, DONE, DONE, in_price=False)


def _size(steps: tuple[Step, ...]) -> int:
    return sum(1 + sum(map(_size, blocks(step))) for step in steps)


def _block(
    steps: tuple[Step, ...], first: int, then: int, way_out: int, *, in_price: bool
) -> list[Instruction]:
    row: list[Instruction] = []
    for number, step in enumerate(steps, 1):
        at = first + len(row)
        after = then if number == len(steps) else at + _size((step,))
        end, price = DONE if isinstance(step, Later) else after, isinstance(step, Pay)
        inside: list[Instruction] = []
        branches = []
        for block in blocks(step):
            start = at + 1 + len(inside)
            branches.append(start if block else end)
            inside += _block(block, start, end, way_out if price else end, in_price=price)
        row += [Instruction(step, after, way_out, tuple(branches), in_price), *inside]
    return row
