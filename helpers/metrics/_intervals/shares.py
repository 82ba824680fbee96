"""Wilson's interval, for rows that have weights or come in groups."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, as_labels, as_weights, require_same_rows

from ..intervals import Interval, wilson
from .influence import mean_of
from .spread import Estimate, group_numbers, spread_of, tail_of

_A_FEW = 3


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
