"""How much a figure varies between test sets, worked out from how much each row moves it."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from helpers._inputs import Array, as_tail, divide

from ..intervals import normal_reach

ROUNDING = 1e-12  # a standard error this small is no real variation


class Spread(NamedTuple):
    """`pulls` has each unit's influence: a group's, or a row's if there are no groups.

    units: how many of equal size the figure rests on. freedom: for Student's t. It is inf for
    plain rows, and nan where no interval holds, as with under two units.
    """

    pulls: Array
    error: float
    units: float
    freedom: float


@dataclass
class Estimate:
    """A figure, and each row's `influence`: about how far the figure falls if that row is left out.

    bases: each row's share of what the figure is counted out of. AUC has one for each class.
    bias: how far above the truth it lies on average.
    unseen: how far rows of a kind that the sample lacks could move it.
    """

    value: float
    influence: Array
    bases: list[Array]
    bias: float = 0
    unseen: float = 0

    def spread(self, groups: Array | None) -> Spread:
        """The jackknife, which leaves out one unit at a time, in its linear form."""
        pulls, shares = self.influence, self.bases
        if groups is not None:
            pulls, shares = np.bincount(groups, pulls), [np.bincount(groups, x) for x in shares]
        units, is_plain = min(map(kish, shares)), groups is None and all(map(is_even, shares))
        rest = 1 - np.max(shares, axis=0)
        pulls = divide(pulls, np.sqrt(rest) if is_plain else rest, undefined=0)  # DeLong's if plain
        error = math.sqrt(pulls @ pulls) if pulls @ pulls > ROUNDING**2 else 0
        if self.unseen > error + ROUNDING or (units < 2 - 1e-9 and not is_plain):
            return Spread(pulls, error, units, math.nan)
        if is_plain:
            return Spread(pulls, error, units, math.inf)
        # Pan and Wall's (2002) freedom: a few stormy days may supply most of the error.
        counted = np.count_nonzero((rest < 1) | (pulls != 0))
        unevenness = ((pulls / (error or 1)) ** 4).sum() - 1 / counted
        return Spread(pulls, error, units, min(units - 1, 2 / max(unevenness, ROUNDING)))

    def bounds(self, groups: Array | None, confidence: float) -> list[float]:
        """As if it were a share of its base."""
        share = min(max(self.value - self.bias, 0), 1)
        rows = effective_rows(share, self.spread(groups), confidence, kish(self.bases[0]), False)
        return clopper_pearson(share, rows, confidence)

    def gap_bounds(self, other: Self, groups: Array | None, confidence: float) -> list[float]:
        """Student's t on the paired influences. For AUC, that is DeLong's (1988) test."""
        gap, influence = self.value - other.value, self.influence - other.influence
        if abs(gap) + np.abs(influence).max() <= ROUNDING:
            return [0]
        spread = Estimate(gap, influence, self.bases + other.bases).spread(groups)
        if not spread.error or self.unseen or other.unseen:
            ours, theirs = (each.bounds(groups, confidence) for each in (self, other))
            if not spread.error or np.isnan(ours + theirs).any():  # the two intervals' far ends
                return [a - b for a in ours for b in theirs]
        margin = student_reach(confidence, min(spread.freedom, spread.units - 1)) * spread.error
        centre = gap - (self.bias - other.bias)
        return [max(centre - margin, -1), min(centre + margin, 1)]


def mean_of(values: Array, weights: Array) -> Estimate:
    """Rows that it is not counted out of have a weight of 0."""
    base, mean = weights / weights.sum(), float((weights * values).sum() / weights.sum())
    return Estimate(mean, base * (values - mean), [base])


def effective_rows(
    share: float, spread: Spread, confidence: float, most: float = math.inf, is_mean: bool = True
) -> float:
    """Korn and Graubard's (1998): how many plain rows would give a share as steady as this one.

    is_mean: it is a mean over the units, so at the very worst each of them counts as one row.
    """
    z = normal_reach(confidence)
    rows = min(share * (1 - share) / spread.error**2, most) if spread.error else spread.units
    rows *= (z / student_reach(confidence, spread.freedom)) ** 2
    fewest = spread.units * (z / student_reach(confidence, spread.units - 1)) ** 2 if is_mean else 0
    return float(np.maximum(rows, fewest))


def clopper_pearson(share: float, rows: float, confidence: float) -> list[float]:
    from scipy.special import betaincinv  # slow to load, and most lessons do without

    hits, misses, tail = share * rows, (1 - share) * rows, as_tail(confidence)
    low = betaincinv(hits, misses + 1, tail) if hits else 0
    return [low, betaincinv(hits + 1, misses, 1 - tail) if misses else 1]


def student_reach(confidence: float, freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(min(freedom, 1e9), 1 - as_tail(confidence)))


def kish(shares: Array) -> float:
    """Kish's effective size: how many of equal weight would be as steady."""
    return float(1 / (shares @ shares))


def is_even(weights: Array) -> bool:
    return math.isclose(weights.max() * np.count_nonzero(weights), weights.sum())
