"""Rates and means with 95% intervals, where the match is the unit of chance.

A match may count several times toward one figure: both seats of a mirror hold the same card, and an attack is
used again and again. So each match gives an amount and what it is out of, and the spread is taken between
matches. It is taken within each stratum (a pairing and who went first), as those are fixed and not drawn.
"""

import math
from collections.abc import Mapping, Sequence
from copy import deepcopy

from ..history.intervals import Difference, Estimate, difference, student, wilson

Part = tuple[int, int]  # an amount, and what it is out of
NOTHING: Part = (0, 0)
BEFORE, AFTER = 0, 1
# Added to each sum of squares, so that matches which all went one way don't claim certainty.
_DOUBT = 1


class Ratios:
    """One part from each match, or a before and an after. The sums are exact, and never grow in number."""

    __slots__ = ("_strata",)

    def __init__(self) -> None:
        # For each stratum, the sums of the products of 1, amount, out of, amount, out of.
        self._strata: dict[int, list[list[int]]] = {}

    def add(self, stratum: int, *parts: Part, times: int = 1) -> None:
        values = [1, *(value for part in parts for value in part)]
        if (sums := self._strata.get(stratum)) is None:
            sums = self._strata[stratum] = [[0] * len(values) for _ in values]
        for row, one in zip(sums, values, strict=True):
            if one:
                for column, other in enumerate(values):
                    row[column] += times * one * other

    def padded(self, sizes: Mapping[int, int], blank: Sequence[Part]) -> "Ratios":
        """With `blank` for each match that had nothing to add. `sizes` are the strata's matches."""
        whole = deepcopy(self)
        for stratum, size in sizes.items():
            whole.add(stratum, *blank, times=size - (self._strata.get(stratum) or [[0]])[0][0])
        return whole

    def total(self, which: int = BEFORE) -> Part:
        firsts = [sums[0] for sums in self._strata.values()]
        return sum(row[1 + 2 * which] for row in firsts), sum(row[2 + 2 * which] for row in firsts)

    def rate(self, which: int = BEFORE) -> Estimate | None:
        """Wilson's interval, for as many independent trials as would give this spread."""
        amount, of = self.total(which)
        if not of:
            return None
        share = amount / of
        trials = of * (amount * (1 - share) + _DOUBT) / (self._spread(which, which) + _DOUBT)
        return Estimate(amount, of, share, *wilson(share, trials))

    def mean(self, which: int = BEFORE) -> Estimate | None:
        """Student's interval, for figures that can't be negative."""
        amount, of = self.total(which)
        if not of:
            return None
        average, matches = amount / of, sum(sums[0][0] for sums in self._strata.values())
        if (freedom := min(of, matches) - 1) < 1:
            return Estimate(amount, of, average, None, None)
        margin = student(freedom) * math.sqrt(self._spread(which, which) + _DOUBT) / of
        return Estimate(amount, of, average, max(0, average - margin), average + margin)

    def change(self, *, rates: bool) -> Difference | None:
        """The after less the before, allowing for how they go together within a match."""
        before, after = (self.rate(which) if rates else self.mean(which) for which in (BEFORE, AFTER))
        if not (before and after):
            return None
        apart = (self._spread(BEFORE, BEFORE) + _DOUBT) * (self._spread(AFTER, AFTER) + _DOUBT)
        correlation = self._spread(BEFORE, AFTER) / math.sqrt(apart)
        found = difference(before, after, rates=rates, correlation=correlation)
        if rates and found.low is not None and found.high is not None:
            return Difference(found.value, max(-1, found.low), min(1, found.high))
        return found

    def alike(self) -> bool:
        """Whether every match gave the same before and after."""
        return all(
            sums[one][one] == sums[one][one + 2] == sums[one + 2][one + 2]
            for sums in self._strata.values()
            for one in (1, 2)
        )

    def _spread(self, one: int, other: int) -> float:
        """The sum of the products of two parts' residuals. Weighted by the totals, they are whole numbers."""
        (amount, of), (other_amount, other_of) = self.total(one), self.total(other)
        left = ((1 + 2 * one, of), (2 + 2 * one, -amount))
        right = ((1 + 2 * other, other_of), (2 + 2 * other, -other_amount))
        spread = 0.0
        for sums in self._strata.values():
            size = sums[0][0]
            products = sum(a * b * sums[row][column] for row, a in left for column, b in right)
            centre = sum(a * sums[0][row] for row, a in left) * sum(b * sums[0][row] for row, b in right)
            spread += (size * products - centre) / (size - 1) if size > 1 else products
        return spread / (of * other_of)
