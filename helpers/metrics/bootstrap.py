"""Lesson 11: redraw the test rows, and see how far a figure moves."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import as_labels, require_same_rows, warn

from ._intervals.redrawing import one_warning_for_all, redrawn_rows
from .intervals import Interval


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
    test_sets, tail = redrawn_rows(truth, groups, n_resamples, confidence, random_state)
    measured = _one_number(metric(truth, scores))
    with one_warning_for_all():
        figures = [metric(truth[rows], scores[rows]) for rows in test_sets]
    low, high = np.quantile(figures, [tail, 1 - tail]).tolist()  # for 95%, the tail is 0.025
    if math.isclose(low, high):
        raise ValueError(
            f"Nearly every resample gave {low:g}, so the interval would have no width. The"
            " bootstrap cannot draw a mistake that these rows lack. Use metric_interval, as in"
            ' metric_interval("roc_auc", y_true, y_score).'
        )
    return Interval(measured, low, high)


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
    test_sets, tail = redrawn_rows(truth, groups, n_resamples, confidence, random_state)
    measured = _one_number(metric(truth, a) - metric(truth, b))
    with one_warning_for_all():
        gaps = [metric(truth[rows], a[rows]) - metric(truth[rows], b[rows]) for rows in test_sets]
    low, high = np.quantile(gaps, [tail, 1 - tail]).tolist()
    if math.isclose(low, high):
        warn(
            "Nearly every resample gave the same difference, so this interval overstates"
            " certainty. Use difference_interval."
        )
    return Interval(measured, low, high)


def _one_number(result: float) -> float:
    if np.ndim(result):
        raise ValueError('The metric must return one number. Try average="macro".')
    return float(result)
