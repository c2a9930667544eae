"""95% confidence intervals."""

import math
from collections.abc import Iterable

from msgspec import Struct

_Z = 1.959964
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
        # Past the table, a series that is within 0.01 of Student's t.
        t = _T[freedom - 1] if freedom <= len(_T) else _Z + 2.37 / freedom + 3.3 / freedom**2
        margin = t * math.sqrt((self.size * self.squares - self.total**2) / freedom) / self.size / unit
        return Estimate(total, self.size, average, max(0, average - margin), average + margin)


def rate(successes: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest with few matches and at 0% or 100%."""
    share, spread = successes / trials, _Z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return Estimate(successes, trials, share, max(0, middle - margin), min(1, middle + margin))


def difference(before: Estimate, after: Estimate, *, rates: bool) -> Difference:
    """Of independent samples, by adding their margins as squares: for rates, that is Newcombe's interval."""
    change = after.value - before.value
    if before.low is None or before.high is None or after.low is None or after.high is None:
        return Difference(change, None, None)
    if rates:
        down = math.hypot(after.value - after.low, before.high - before.value)
        up = math.hypot(after.high - after.value, before.value - before.low)
    else:
        down = up = math.hypot(after.high - after.value, before.high - before.value)
    return Difference(change, change - down, change + up)
