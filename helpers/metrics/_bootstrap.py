"""The plain bootstrap of lesson 11: redraw the test rows, and see how far a figure moves."""

import math
import warnings
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Array,
    MetricWarning,
    as_labels,
    as_whole_number,
    require_same_rows,
    warn,
)

from ._intervals import Interval
from ._spread import group_numbers, tail_of

FEW_ROWS = 20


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
    With few positives, few groups or a figure near 1 it is too narrow: use metric_interval.

    >>> from helpers.metrics import accuracy_score
    >>> f"{bootstrap_interval(accuracy_score, [0, 1] * 50, [0, 1, 0, 0] * 25):.1f}"
    '0.8 (0.7 to 0.8)'
    """
    truth, scores = as_labels(y_true, "y_true"), np.asanyarray(y_score)
    require_same_rows(y_true=y_true, y_score=y_score, groups=groups)

    def measure(rows: Array) -> float:
        return metric(truth[rows], scores[rows])

    interval = _bootstrap(measure, truth, groups, n_resamples, confidence, random_state)
    if math.isclose(*interval):
        raise ValueError(
            f"Nearly every resample gave {interval.low:g}, so the interval would have no width. The"
            " bootstrap cannot draw a mistake that these rows lack. Use metric_interval, as in"
            ' metric_interval("roc_auc", y_true, y_score).'
        )
    return interval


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

    interval = _bootstrap(measure, truth, groups, n_resamples, confidence, random_state)
    if math.isclose(*interval):
        warn(
            "Nearly every resample gave the same difference, so this interval overstates"
            " certainty. Use difference_interval."
        )
    return interval


def _bootstrap(
    measure: Callable[[Array], float],
    truth: Array,
    groups: ArrayLike | None,
    n_resamples: int,
    confidence: float,
    random_state: int | None,
) -> Interval:
    tail, n_resamples = tail_of(confidence), as_whole_number("n_resamples", n_resamples, 2)
    _check_class_sizes(truth)
    value = measure(np.arange(len(truth)))
    if np.ndim(value):
        raise ValueError('The metric must return one number. Try average="macro".')
    group_of_row = None if groups is None else group_numbers(groups)
    draw = _row_drawer(len(truth), group_of_row, np.random.default_rng(random_state))
    if group_of_row is not None:
        tail = _tail_for_groups(tail, truth, group_of_row)
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", MetricWarning)
        values = np.array([measure(_draw_two_classes(truth, draw)) for _ in range(n_resamples)])
    if raised:
        warn(f"The resamples raised {len(raised)} warnings. The first: {raised[0].message}")
    low, high = np.quantile(values, [tail, 1 - tail])
    return Interval(float(value), float(low), float(high))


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
            "intervals tend to be too narrow: use metric_interval, or collect more."
        )


def _tail_for_groups(tail: float, truth: Array, groups: Array) -> float:
    """A thinner tail, as in Student's t, since a few groups may hold most of the rarest class."""
    classes, counts = np.unique(truth, return_counts=True)
    sizes = np.unique(groups[truth == classes[counts.argmin()]], return_counts=True)[1]
    effective = max(sizes.sum() ** 2 / (sizes**2).sum(), 2)
    z = NormalDist().inv_cdf(1 - tail)
    t = z * (1 + (z**2 + 1) / (4 * (effective - 1)))
    return NormalDist().cdf(-t * math.sqrt(effective / (effective - 1)))
