"""Intervals for a named metric, which hold where the bootstrap does not. The report uses them."""

from __future__ import annotations

import math
from dataclasses import replace
from operator import truediv

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Array,
    Label,
    as_labels,
    as_scores,
    as_weights,
    chosen_labels,
    positive_rows,
    require_costs,
    require_one_of,
    require_same_rows,
)

from ..intervals import Interval, wilson
from .influence import MeanCost, average_precision, mean_cost, mean_of, roc_auc
from .mean_f1 import MeanF1, around_mean_f1, f1_from, mean_f1, rests_on_tiny_classes
from .shares import around_share
from .spread import Estimate, Spread, group_numbers, spread_of

_ON_SCORES = {"roc_auc": roc_auc, "average_precision": average_precision}
_AVERAGES = ["macro_f1", "weighted_f1"]
_METRICS = ["accuracy", "precision", "recall", "fpr", "f1", *_AVERAGES, *_ON_SCORES]


def metric_interval(
    metric: str,
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """A metric with an interval that allows for few positives, weights and groups.

    metric: "roc_auc" or "average_precision", for which y_score holds scores. Or "accuracy",
        "precision", "recall", "fpr", "f1", "macro_f1" or "weighted_f1", for predictions.
    labels: the classes that an averaged F1 is over. Any other prediction is just a miss.
    The bounds are nan where no sound ones exist: with under two groups, or for an average that
    rests on classes of under five rows.

    >>> f"{metric_interval('roc_auc', [1, 1, 1, 0, 0, 0], [9, 8, 7, 1, 2, 3]):.2f}"
    '1.00 (0.50 to 1.00)'
    """
    require_one_of("metric", metric, _METRICS)
    require_same_rows(y_true=y_true, y_score=y_score, sample_weight=sample_weight, groups=groups)
    estimate = _estimate(metric, y_true, y_score, pos_label, labels, sample_weight)
    group_of_row = None if groups is None else group_numbers(groups)
    if not estimate.bases:
        return Interval(math.nan, math.nan, math.nan)
    if metric not in (*_ON_SCORES, *_AVERAGES):
        interval = around_share(estimate, group_of_row, confidence)
        return f1_from(interval) if metric == "f1" else interval
    spread = spread_of(estimate, group_of_row, confidence)
    if math.isnan(spread.reach):
        return Interval(estimate.value, math.nan, math.nan)
    if isinstance(estimate, MeanF1):
        return around_mean_f1(estimate, spread)
    return (_around_auc if metric == "roc_auc" else _around_ap)(estimate, spread)


def _around_auc(estimate: Estimate, spread: Spread) -> Interval:
    """Newcombe's (2006) score interval, widened if the rows vary more than it expects.

    As with Wilson's, it asks how much the AUC would vary at each true value. So it has room for
    the rare, badly scored positive that these rows may happen to lack.
    """
    auc, (positives, negatives) = estimate.value, spread.sizes

    def expected_variance(true: float) -> float:
        others = (positives + negatives) / 2 - 1
        pairs = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        return true * (1 - true) * pairs / (positives * negatives)

    excess = max(spread.variance / expected_variance(auc), 1) if spread.variance else 1

    def bound(too_far: float) -> float:
        """Halve the gap between a plausible AUC and one too far away, until they meet."""
        plausible = auc
        for _ in range(50):
            true = (plausible + too_far) / 2
            if (true - auc) ** 2 <= spread.reach**2 * excess * expected_variance(true):
                plausible = true
            else:
                too_far = true
        return too_far

    return Interval(auc, bound(0.0), bound(1.0))


def _around_ap(estimate: Estimate, spread: Spread) -> Interval:
    """Wilson's interval, as if AP were a share of the positives."""
    rows = spread.rows_behind(estimate.value)
    low = wilson(estimate.value - estimate.bias, rows, spread.reach).low
    return replace(wilson(estimate.value, rows, spread.reach), low=low)


def difference_interval(
    metric: str,
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """An interval for A's metric minus B's, with both models judged on the same rows.

    It takes what metric_interval does, and also "cost": the mean cost of a row's prediction.
    For accuracy, it leaves out zero only if McNemar's exact test agrees.

    >>> truth = [1] * 60 + [0] * 200
    >>> f"{difference_interval('accuracy', truth, truth, [0] * 4 + truth[4:]):.3f}"
    '0.015 (-0.005 to 0.036)'
    """
    require_one_of("metric", metric, [*_METRICS, "cost"])
    require_costs(cost_fp, cost_fn)
    require_same_rows(
        y_true=y_true, score_a=score_a, score_b=score_b, sample_weight=sample_weight, groups=groups
    )
    a, b = (
        _estimate(metric, y_true, each, pos_label, labels, sample_weight, (cost_fp, cost_fn))
        for each in (score_a, score_b)
    )
    if not (a.bases and b.bases):
        return Interval(math.nan, math.nan, math.nan)
    if metric == "f1":
        a, b = _as_f1(a), _as_f1(b)
    gap = Estimate(a.value - b.value, a.influence - b.influence, a.bases + b.bases, a.bias - b.bias)
    spread = spread_of(gap, None if groups is None else group_numbers(groups), confidence)
    if any(isinstance(each, MeanF1) and rests_on_tiny_classes(each) for each in (a, b)):
        return Interval(gap.value, math.nan, math.nan)
    # In a ranking, a row that goes wrong seldom falls all the way.
    most, one_row = 1.0, (0.4 if metric in _ON_SCORES else 1) / min(spread.sizes)
    if isinstance(a, MeanCost):
        most, one_row = max(cost_fp, cost_fn), max(map(truediv, a.stakes, spread.sizes))
    margin = abs(gap.bias) + _paired_margin(spread, one_row)
    if metric in ("accuracy", "recall", "fpr"):
        # McNemar's test takes the variance that there would be if the models were equally good.
        if_equal = spread.variance + gap.value**2 * one_row
        margin = max(margin, spread.reach * math.sqrt(if_equal) + one_row)
    low, high = np.clip([gap.value - margin, gap.value + margin], -most, most).tolist()
    return Interval(gap.value, low, high)


def _paired_margin(spread: Spread, one_row: float) -> float:
    """Two models may differ on just a few rows, and a count of a few says little about its spread.

    So add one more such row in favour of each model, as Bonett and Price (2012) do, and half a
    row for the steps in which a count moves.
    """
    typical = math.sqrt((spread.pulls**4).sum() / spread.variance) if spread.variance else 0
    step = max(typical, one_row)
    return spread.reach * math.sqrt(spread.variance + 2 * step**2) + step / 2


def _as_f1(overlap: Estimate) -> Estimate:
    slope = 2 / (1 + overlap.value) ** 2
    f1 = 2 * overlap.value / (1 + overlap.value)
    return replace(overlap, value=f1, influence=slope * overlap.influence)


def _estimate(
    metric: str,
    y_true: ArrayLike,
    output: ArrayLike,
    pos_label: Label | None,
    labels: ArrayLike | None,
    sample_weight: ArrayLike | None,
    costs: tuple[float, float] = (1, 1),
) -> Estimate:
    """For "f1" it is the overlap, TP / (TP + FP + FN), of which F1 is a rising function."""
    truth, given = as_labels(y_true, "y_true"), as_weights(sample_weight)
    weights = np.ones(len(truth)) if given is None else given / given.max()
    if metric in _ON_SCORES:
        scores = as_scores(output, "y_score")
        return _ON_SCORES[metric](positive_rows(truth, pos_label), scores, weights)
    predicted = as_labels(output, "y_pred")
    if (truth.dtype.kind == "U") != (predicted.dtype.kind == "U"):
        raise ValueError("Write the truth and the predictions alike: as text, or as numbers.")
    if metric == "accuracy":
        return mean_of(truth == predicted, weights)
    both = np.concatenate([truth, predicted])
    if metric in _AVERAGES:
        truth, predicted = np.split(_numbered(both, labels), 2)
        return mean_f1(truth, predicted, weights, metric == "weighted_f1")
    actual, flagged = np.split(positive_rows(both, pos_label), 2)
    if metric == "cost":
        return mean_cost(actual, flagged, weights, costs)
    hits, among = {
        "precision": (actual, flagged),
        "recall": (flagged, actual),
        "fpr": (flagged, ~actual),
        "f1": (actual & flagged, actual | flagged),
    }[metric]
    return mean_of(hits, weights * among)


def _numbered(both: Array, labels: ArrayLike | None) -> Array:
    """From 1, with 0 for a prediction that is not among the labels."""
    classes, places = np.unique(both, return_inverse=True)
    is_wanted = np.isin(classes, classes if labels is None else chosen_labels(labels, classes))
    numbers = np.where(is_wanted[places], places + 1, 0)
    if not numbers[: len(both) // 2].all():
        raise ValueError("y_true holds a class that is not in labels. Add it, or drop its rows.")
    return numbers
