"""How far a share of rows might move on another test set of the same size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, as_labels, as_weights, as_whole_number, require_same_rows

from ._influence import mean_of
from ._spread import Estimate, group_numbers, normal_reach, spread_of, tail_of

_A_FEW = 3


@dataclass(frozen=True)
class Interval:
    """A measured `value` with bounds `low` and `high`. It unpacks and formats as you would hope.

    >>> interval = Interval(value=0.8, low=0.712, high=0.866)
    >>> low, high = interval
    >>> f"{interval:.2f}"
    '0.80 (0.71 to 0.87)'
    """

    value: float
    low: float
    high: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def wilson_interval(successes: int, total: int, *, confidence: float = 0.95) -> Interval:
    """Wilson's interval for a share of rows, such as accuracy, precision or recall.

    It stays honest at 0 and at 100%, where the bootstrap collapses to a point.

    >>> f"{wilson_interval(0, 155):.3f}"
    '0.000 (0.000 to 0.024)'
    """
    successes, total = (
        as_whole_number("successes", successes, 0),
        as_whole_number("total", total, 1),
    )
    if successes > total:
        raise ValueError(f"successes ({successes}) is more than total ({total}). Swap them?")
    return wilson(successes / total, total, normal_reach(confidence))


def share_interval(
    hits: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """Wilson's interval for the share of True in a mask, when rows have weights or come in groups.

    It uses the number of independent, equal rows that would be as steady as these. The bounds are
    nan if the rows amount to under two groups.

    >>> f"{share_interval([False] * 450, groups=list(range(50)) * 9):.2f}"
    '0.00 (0.00 to 0.07)'
    """
    hit, weights = as_labels(hits, "hits").astype(bool), as_weights(sample_weight)
    require_same_rows(hits=hits, sample_weight=sample_weight, groups=groups)
    share = mean_of(hit, np.ones(len(hit)) if weights is None else weights / weights.max())
    return around_share(share, None if groups is None else group_numbers(groups), confidence)


def around_share(share: Estimate, groups: Array | None, confidence: float) -> Interval:
    spread, value = spread_of(share, groups, confidence), share.value
    if math.isnan(spread.reach):
        return Interval(value, math.nan, math.nan)
    rows = spread.rows_behind(value)
    low, high = wilson(value, rows, spread.reach)
    low = min(low, _least_count(value * rows, confidence) / rows)
    high = max(high, 1 - _least_count((1 - value) * rows, confidence) / rows)
    return Interval(value, low, high)


def _least_count(seen: float, confidence: float) -> float:
    """After one to three events, Wilson's lower bound is too high. Poisson's is not.

    This is the mend of Brown, Cai and DasGupta (2001).
    """
    if not 0 < seen < _A_FEW + 1e-6:
        return math.inf
    from scipy.special import gammaincinv  # slow to load, and most lessons do without

    return float(gammaincinv(seen, 2 * tail_of(confidence)))


def wilson(share: float, rows: float, reach: float) -> Interval:
    """The true shares from which this one lies within `reach` standard errors."""
    centre = (share * rows + reach**2 / 2) / (rows + reach**2)
    half = reach * math.sqrt(share * (1 - share) * rows + reach**2 / 4) / (rows + reach**2)
    return Interval(
        share, 0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half
    )
