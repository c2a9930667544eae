"""Which of many differences are too large for chance, given how many were looked at."""

from collections.abc import Sequence
from statistics import NormalDist

from ..history.intervals import Difference, Z

_RISK = 0.05  # of naming any, when none differs


def clearness(found: Difference) -> float:
    """How many standard errors it lies from zero."""
    nearer = found.low if found.value > 0 else found.high
    if nearer is None or nearer == found.value:
        return 0
    return Z * found.value / (found.value - nearer)


def outliers(clearest_first: Sequence[float]) -> int:
    """How many stand out, by Holm's method, given the clearness of each."""
    for rank, errors in enumerate(clearest_first):
        if 2 * NormalDist().cdf(-errors) > _RISK / (len(clearest_first) - rank):
            return rank
    return len(clearest_first)
