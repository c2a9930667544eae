"""Coins, dice and numbers that are chosen."""

from typing import Any

from ...tree import (
    ONE,
    Amount,
    ChooseNumber,
    Roll,
)
from .patterns import Rules

RULES = rules = Rules()

_MOST_DICE = 20


rules.add("dice", "(<several> | a | another) coin~", lambda several: Roll(2, several or ONE))
rules.add("dice", "(<several> | a | the | another) die/dice", lambda several: Roll(6, several or ONE))
rules.add(
    "dice",
    "[<several> | a | another | the | your] (d <number> ['s | s] | <number> sided die/dice) [die/dice]",
    lambda several, number: Roll(number, several or ONE) if 2 < number <= 100 else None,
)
rules.add(
    "predicate",
    "flip~/toss~/roll~/throw~ <dice> [and call it]",
    lambda dice: (dice,) if dice.count.number <= _MOST_DICE else None,
)
rules.add(
    "predicate",
    "flip~/toss~ a coin <several> times",
    lambda several: (Roll(2, several),) if several.number <= _MOST_DICE else None,
)
rules.add(
    "predicate",
    "flip~/toss~ (a coin | coins) until (you get/flip | it (lands [on] | comes up | is)) [a] tails",
    lambda: (Roll(2, until_tails=True),),
)
rules.add(
    "statement", "coin flip/toss | flip | call (heads or tails | it) and flip [a coin]", lambda: (Roll(2),), 1
)
rules.add(
    "statement",
    "[<number>] d <sides:number>",
    lambda number, sides: _rolled(number, sides) and (_rolled(number, sides),),
    1,
)
rules.add(
    "several",
    "[<number> | a] d <sides:number>",
    lambda number, sides: _rolled(number, sides) and Amount(1, _rolled(number, sides)),
)
rules.add(
    "predicate",
    "choose~/pick~/name~ a number (from/between 0 to/and <value> | up to <value>)",
    lambda value: (ChooseNumber(value),),
)


def _rolled(count: int | None, sides: int) -> Any:
    return Roll(sides, Amount(count or 1)) if 2 < sides <= 100 and (count or 1) <= _MOST_DICE else None
