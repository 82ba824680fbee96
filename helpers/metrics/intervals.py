"""Lesson 11: a figure with its bounds, and Wilson's interval for a share of rows."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

from helpers._inputs import as_tail, as_whole_number
from helpers.language import tr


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
        value, low, high = (format(each, spec) for each in (self.value, self.low, self.high))
        return tr("{value} ({low} to {high})").format(value=value, low=low, high=high)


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


def wilson(share: float, rows: float, reach: float) -> Interval:
    """The true shares from which this one lies within `reach` standard errors."""
    centre = (share * rows + reach**2 / 2) / (rows + reach**2)
    half = reach * math.sqrt(share * (1 - share) * rows + reach**2 / 4) / (rows + reach**2)
    return Interval(
        share, 0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half
    )


def normal_reach(confidence: float) -> float:
    """How many standard errors an interval goes each way: 1.96 for 95%."""
    return NormalDist().inv_cdf(1 - as_tail(confidence))
