"""95% confidence intervals."""

import math
from collections.abc import Iterable

from msgspec import Struct

Z = 1.959964
_T = (12.706, 4.303, 3.182, 2.776, 2.571)  # by degrees of freedom, from 1


class Estimate(Struct, frozen=True):
    """`count` is the successes of a rate, or the sum behind a mean."""

    count: float
    of: int
    value: float
    low: float | None
    high: float | None


class Difference(Struct, frozen=True):
    value: float
    low: float | None
    high: float | None


class Sample:
    """Whole numbers as they come, in constant memory. The sums are exact, so their order can't matter."""

    __slots__ = ("size", "squares", "total")

    def __init__(self, values: Iterable[int] = ()) -> None:
        self.size = self.total = self.squares = 0
        for value in values:
            self.add(value)

    def add(self, value: int, times: int = 1) -> None:
        self.size += times
        self.total += value * times
        self.squares += value * value * times

    def rate(self) -> Estimate:
        """Of ones among zeros."""
        return rate(self.total, self.size)

    def mean(self, unit: int = 1) -> Estimate:
        """Student's interval, for figures that can't be negative. One value has none."""
        total, freedom = self.total / unit, self.size - 1
        average = total / self.size
        if not freedom:
            return Estimate(total, 1, average, None, None)
        deviation = math.sqrt((self.size * self.squares - self.total**2) / freedom)
        margin = student(freedom) * deviation / self.size / unit
        return Estimate(total, self.size, average, max(0, average - margin), average + margin)


def student(freedom: int) -> float:
    """Past the table, a series that is within 0.01 of Student's t."""
    return _T[freedom - 1] if freedom <= len(_T) else Z + 2.37 / freedom + 3.3 / freedom**2


def rate(successes: int, trials: int) -> Estimate:
    return Estimate(successes, trials, successes / trials, *wilson(successes / trials, trials))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """An interval that stays honest with few matches and at 0% or 100%."""
    spread = Z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return max(0, min(share, middle - margin)), min(1, max(share, middle + margin))


def difference(before: Estimate, after: Estimate, *, rates: bool, correlation: float = 0) -> Difference:
    """By adding their margins as squares: for rates, that is Newcombe's interval."""

    def added(one: float, other: float) -> float:
        return math.sqrt(max(0, one**2 + other**2 - 2 * correlation * one * other))

    change = after.value - before.value
    if before.low is None or before.high is None or after.low is None or after.high is None:
        return Difference(change, None, None)
    if rates:
        down = added(after.value - after.low, before.high - before.value)
        up = added(after.high - after.value, before.value - before.low)
    else:
        down = up = added(after.high - after.value, before.high - before.value)
    return Difference(change, change - down, change + up)
