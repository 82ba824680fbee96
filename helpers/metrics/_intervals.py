"""How far a figure might move on another test set of the same size."""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from helpers._groups import tail_for_groups
from helpers._inputs import (
    Array,
    MetricWarning,
    as_column,
    as_labels,
    as_weights,
    as_whole_number,
    require_same_rows,
    warn,
)

FEW_ROWS = 20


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
    return _wilson(successes, total, confidence)


def share_interval(
    hits: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """Wilson's interval for the share of True in a mask, when rows have weights or come in groups.

    It uses the number of independent, equal rows that would be as steady as these.

    >>> f"{share_interval([False] * 450, groups=list(range(50)) * 9):.2f}"
    '0.00 (0.00 to 0.07)'
    """
    hit, weights = as_labels(hits, "hits").astype(bool), as_weights(sample_weight)
    require_same_rows(hits=hits, sample_weight=sample_weight, groups=groups)
    if weights is None and groups is None:
        return _wilson(int(hit.sum()), len(hit), confidence)
    weights = np.ones(len(hit)) if weights is None else weights / weights.max()
    unit = np.arange(len(hit)) if groups is None else _group_numbers(groups)
    sizes, found = np.bincount(unit, weights), np.bincount(unit, weights * hit)
    share, units = float(found.sum() / sizes.sum()), np.count_nonzero(sizes)
    variance = ((found - share * sizes) ** 2).sum() / sizes.sum() ** 2
    if variance < 1e-20:  # nothing shows how units differ, so take each to be all of a kind
        rows = sizes.sum() ** 2 / (sizes**2).sum()
    else:
        # The variance is itself a guess from a few units. This is about the cost of that.
        rows = min(share * (1 - share) / variance * max(units - 3, 1) / units, len(hit))
    return replace(_wilson(share * rows, rows, confidence), value=share)


def _wilson(successes: float, total: float, confidence: float) -> Interval:
    z = NormalDist().inv_cdf(1 - _tail(confidence))
    centre = (successes + z**2 / 2) / (total + z**2)
    reach = z * math.sqrt(successes * (total - successes) / total + z**2 / 4) / (total + z**2)
    low = 0.0 if successes == 0 else centre - reach
    high = 1.0 if successes == total else centre + reach
    return Interval(successes / total, float(low), float(high))


def bootstrap_interval(
    metric: Callable[..., float],
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    random_state: int | None = 0,
    groups: ArrayLike | None = None,
) -> Interval:
    """The middle 95% of metric(y_true, y_score) over test sets redrawn with replacement.

    y_score is whatever the metric takes second: scores or predictions.
    groups: a name for each row, such as its day. Rows that share one are redrawn together.
    To give the metric keywords, wrap it: functools.partial(f1_score, pos_label="fraud").

    >>> from helpers.metrics import accuracy_score
    >>> f"{bootstrap_interval(accuracy_score, [0, 1] * 50, [0, 1, 0, 0] * 25):.1f}"
    '0.8 (0.7 to 0.8)'
    """
    truth, scores = as_labels(y_true, "y_true"), np.asanyarray(y_score)
    require_same_rows(y_true=y_true, y_score=y_score, groups=groups)

    def measure(rows: Array) -> float:
        return metric(truth[rows], scores[rows])

    return _bootstrap(measure, truth, groups, n_resamples, confidence, random_state)


def bootstrap_difference(
    metric: Callable[..., float],
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    random_state: int | None = 0,
    groups: ArrayLike | None = None,
) -> Interval:
    """An interval for metric(A) - metric(B), with both models judged on the same redrawn rows.

    >>> from helpers.metrics import accuracy_score
    >>> truth = [0, 1] * 50
    >>> bootstrap_difference(accuracy_score, truth, truth, [0, 1, 0, 0] * 25).value
    0.25
    """
    truth, a, b = as_labels(y_true, "y_true"), np.asanyarray(score_a), np.asanyarray(score_b)
    require_same_rows(y_true=y_true, score_a=score_a, score_b=score_b, groups=groups)

    def measure(rows: Array) -> float:
        drawn = truth[rows]
        return metric(drawn, a[rows]) - metric(drawn, b[rows])

    return _bootstrap(measure, truth, groups, n_resamples, confidence, random_state)


def _bootstrap(
    measure: Callable[[Array], float],
    truth: Array,
    groups: ArrayLike | None,
    n_resamples: int,
    confidence: float,
    random_state: int | None,
) -> Interval:
    tail, n_resamples = _tail(confidence), as_whole_number("n_resamples", n_resamples, 2)
    _check_class_sizes(truth)
    value = measure(np.arange(len(truth)))
    if np.ndim(value):
        raise ValueError('The metric must return one number. Try average="macro".')
    group_of_row = None if groups is None else _group_numbers(groups)
    draw = _row_drawer(len(truth), group_of_row, np.random.default_rng(random_state))
    if group_of_row is not None:
        tail = tail_for_groups(tail, truth, group_of_row)
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", MetricWarning)
        values = np.array([measure(_draw_two_classes(truth, draw)) for _ in range(n_resamples)])
    if raised:
        warn(f"The resamples raised {len(raised)} warnings. The first: {raised[0].message}")
    low, high = np.quantile(values, [tail, 1 - tail])
    if low == high:
        warn(
            "Nearly every resample gave the same figure, so this interval overstates certainty. "
            "For accuracy, precision or recall, use wilson_interval."
        )
    return Interval(float(value), float(low), float(high))


def _group_numbers(groups: ArrayLike) -> Array:
    """Each row's group as a number from 0. Days are a common kind of group."""
    is_dates = np.asarray(groups).dtype.kind == "M"
    names = as_column(np.asarray(groups).astype(str) if is_dates else groups, "groups")
    return np.unique(names, return_inverse=True)[1]


def _row_drawer(
    rows: int, group_of_row: Array | None, rng: np.random.Generator
) -> Callable[[], Array]:
    if group_of_row is None:
        return lambda: rng.integers(rows, size=rows)
    count = int(group_of_row.max()) + 1
    if count < 2:
        raise ValueError("Every row is in one group, so there is nothing to redraw. Check groups.")
    if count < FEW_ROWS:
        warn(f"With only {count} groups, bootstrap intervals tend to be too narrow.")

    def draw() -> Array:
        times_drawn = np.bincount(rng.integers(count, size=count), minlength=count)
        return np.repeat(np.arange(rows), times_drawn[group_of_row])

    return draw


def _draw_two_classes(truth: Array, draw: Callable[[], Array]) -> Array:
    """Row numbers drawn with replacement, and drawn again if they hold only one class.

    Classes are not drawn separately: that would freeze the prevalence and narrow the interval.
    """
    while True:
        rows = draw()
        first = truth[rows[0]]
        if any(truth[row] != first for row in rows):
            return rows


def _check_class_sizes(truth: Array) -> None:
    sizes = np.unique(truth, return_counts=True)[1]
    if len(sizes) < 2:
        raise ValueError("y_true holds only one class. For a share of rows, use wilson_interval.")
    if sizes.min() < FEW_ROWS:
        warn(
            f"The rarest class has only {sizes.min()} rows. With fewer than {FEW_ROWS}, bootstrap "
            "intervals tend to be too narrow: collect more before relying on this one."
        )


def _tail(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise ValueError(f"confidence is {confidence}. Pass a fraction, such as 0.95.")
    return (1 - confidence) / 2
