"""95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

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


def rate(successes: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest with few matches and at 0% or 100%."""
    share, spread = successes / trials, _Z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return Estimate(successes, trials, share, max(0, middle - margin), min(1, middle + margin))


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, for figures that can't be negative. One value has none."""
    average, freedom = fmean(values), len(values) - 1
    if not freedom:
        return Estimate(sum(values), 1, average, None, None)
    # Past the table, a series that is within 0.01 of Student's t.
    t = _T[freedom - 1] if freedom <= len(_T) else _Z + 2.37 / freedom + 3.3 / freedom**2
    margin = t * stdev(values) / math.sqrt(len(values))
    return Estimate(sum(values), len(values), average, max(0, average - margin), average + margin)
