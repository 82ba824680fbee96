"""How much a figure varies between test sets, worked out from how much each row moves it."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, as_column

_ROUNDING = 1e-24  # a variance this small is no real variation


@dataclass
class Estimate:
    """A figure, and each row's `influence`: about how far the figure falls if that row is left out.

    `bases` has each row's share of whatever the figure is counted out of. Recall has one base, the
    positives. AUC has two, the positives and the negatives. `bias` is about how far above the
    truth such a figure lies on average.
    """

    value: float
    influence: Array
    bases: list[Array]
    bias: float


class Spread(NamedTuple):
    """A unit is a group, or a row if there are no groups.

    pulls: each unit's influence. reach: how many standard errors an interval goes each way.
    rows, units: for each base, how many of equal weight would be as steady (Kish's number).
    """

    pulls: Array
    reach: float
    rows: list[float]
    units: list[float]

    @property
    def variance(self) -> float:
        total = float(self.pulls @ self.pulls)
        return total if total > _ROUNDING else 0

    @property
    def sizes(self) -> list[float]:
        """If nothing shows how groups differ, each is taken to be all of a kind, like one row."""
        return self.rows if self.variance else list(map(min, self.rows, self.units))

    def rows_behind(self, share: float) -> float:
        """How many independent rows would give a share this variance. Never more than there are."""
        if not self.variance or not 0 < share < 1:
            return min(self.units[0], self.rows[0])
        return min(share * (1 - share) / self.variance, self.rows[0])

    @property
    def margin(self) -> float:
        """The textbook interval's reach on each side."""
        return self.reach * math.sqrt(self.variance)


def spread_of(estimate: Estimate, groups: Array | None, confidence: float) -> Spread:
    """`reach` is nan if the figure rests on under two units: nothing shows how they differ."""
    pulls, shares = estimate.influence, estimate.bases
    rows = [_kish(base, unseen=2.5 * np.ptp(base[base > 0])) for base in shares]
    if groups is None and all(_is_even(base) for base in shares):
        return Spread(pulls, normal_reach(confidence), rows, rows)
    from scipy.special import stdtrit  # slow to load, and most lessons do without

    if groups is not None:
        pulls, shares = np.bincount(groups, pulls), [np.bincount(groups, each) for each in shares]
    units = [_kish(each) for each in shares]
    if min(units) < 2 - 1e-9:
        return Spread(np.zeros(1), math.nan, rows, units)
    # A large unit drags the figure towards itself, and so seems to differ less than it does.
    pulls = pulls / np.sqrt(1 - np.max(shares, axis=0))
    # Student's t allows for a variance that is itself a guess from a few units. Where a handful
    # are much heavier than the rest, it is those that count, though never one alone.
    few = min((each**2).sum() ** 3 / (each**3).sum() ** 2 for each in shares)
    freedom = max(few, math.sqrt(min(units)), 2) - 1
    if groups is not None:
        freedom = min(freedom, _freedom_in_bursts(pulls, estimate.influence))
    return Spread(pulls, float(stdtrit(freedom, 1 - tail_of(confidence))), rows, units)


def _freedom_in_bursts(pulls: Array, influence: Array) -> float:
    """Groups of one size can still be uneven: a few stormy days may supply most of the variance.

    This is Satterthwaite's rule, less the part that a few single rows would show without groups.
    """
    if pulls @ pulls <= _ROUNDING:
        return math.inf
    of_groups, of_rows = (1 / _kish(each**2 / (each @ each)) for each in (pulls, influence))
    return max(1 / (of_groups - of_rows), 2) if of_groups > of_rows else math.inf


def _is_even(shares: Array) -> bool:
    return math.isclose(shares.max() * np.count_nonzero(shares), 1)


def _kish(shares: Array, unseen: float = 0) -> float:
    """`unseen` is the share of one more row. Uneven weights hint at a heavier one not drawn."""
    return float(1 / (shares @ shares + unseen**2))


def normal_reach(confidence: float) -> float:
    return NormalDist().inv_cdf(1 - tail_of(confidence))


def tail_of(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise ValueError(f"confidence is {confidence}. Pass a fraction, such as 0.95.")
    return (1 - confidence) / 2


def group_numbers(groups: ArrayLike) -> Array:
    """Each row's group as a number from 0. Days are a common kind of group."""
    is_dates = np.asarray(groups).dtype.kind == "M"
    names = as_column(np.asarray(groups).astype(str) if is_dates else groups, "groups")
    return np.unique(names, return_inverse=True)[1]
