"""Intervals for a named metric, which hold where the bootstrap does not. The report uses them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers import _inputs as inputs
from helpers._inputs import Array, Label, as_labels, positive_rows, require_same_rows

from ..intervals import Interval
from .cells import Ratio
from .mean_f1 import mean_f1
from .ranking import average_precision, roc_auc

# What TN, FP, FN and TP count for, above and below the line.
_RATIOS = {
    "precision": ([0, 0, 0, 1], [0, 1, 0, 1]),
    "recall": ([0, 0, 0, 1], [0, 0, 1, 1]),
    "fpr": ([0, 1, 0, 0], [1, 1, 0, 0]),
    "f1": ([0, 0, 0, 2], [0, 1, 1, 2]),
}
_ON_SCORES = {"roc_auc": roc_auc, "average_precision": average_precision}
_AVERAGES = ["macro_f1", "weighted_f1"]


def metric_interval(
    metric: str,
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """A metric with an interval that allows for few positives, weights and groups.

    metric: "roc_auc" or "average_precision", for which y_score holds scores. Or, for predictions,
        "accuracy", "precision", "recall", "fpr", "f1", "macro_f1", "weighted_f1" or "cost", which
        is the mean cost of a row.
    labels: the classes that an averaged F1 is over. Any other prediction is just a miss.
    The bounds are nan where no sound ones exist, as with under two groups.

    >>> f"{metric_interval('roc_auc', [1, 1, 1, 0, 0, 0], [9, 8, 7, 1, 2, 3]):.2f}"
    '1.00 (0.50 to 1.00)'
    """
    require_same_rows(y_true=y_true, y_score=y_score, sample_weight=sample_weight, groups=groups)
    options = pos_label, labels, (cost_fp, cost_fn)
    return _interval(metric, y_true, [y_score], sample_weight, groups, confidence, *options)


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

    It takes what metric_interval does.

    >>> truth = [1] * 60 + [0] * 200
    >>> f"{difference_interval('accuracy', truth, truth, [0] * 12 + truth[12:]):.2f}"
    '0.05 (0.02 to 0.08)'
    """
    require_same_rows(
        y_true=y_true, score_a=score_a, score_b=score_b, sample_weight=sample_weight, groups=groups
    )
    options = pos_label, labels, (cost_fp, cost_fn)
    return _interval(
        metric, y_true, [score_a, score_b], sample_weight, groups, confidence, *options
    )


def share_interval(
    hits: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Interval:
    """An interval for the share of True in a mask, when rows may have weights or come in groups.

    With neither, it is Wilson's. The bounds are nan if the rows amount to under two groups.

    >>> f"{share_interval([False] * 450, groups=list(range(50)) * 9):.2f}"
    '0.00 (0.00 to 0.07)'
    """
    require_same_rows(hits=hits, sample_weight=sample_weight, groups=groups)
    hit = as_labels(hits, "hits").astype(bool)
    return _interval("recall", np.ones_like(hit), [hit], sample_weight, groups, confidence)


def _interval(
    metric: str,
    y_true: ArrayLike,
    outputs: list[ArrayLike],
    sample_weight: ArrayLike | None,
    groups: ArrayLike | None,
    confidence: float,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    costs: tuple[float, float] = (1, 1),
) -> Interval:
    """For one output, or for the first of two minus the second."""
    inputs.require_one_of("metric", metric, ["accuracy", *_RATIOS, "cost", *_AVERAGES, *_ON_SCORES])
    inputs.require_costs(*costs)
    truth, given = as_labels(y_true, "y_true"), inputs.as_weights(sample_weight)
    kept = slice(None) if given is None else given > 0
    truth = truth[kept]
    weights = np.ones(len(truth)) if given is None else given[kept] / given.max()

    def figure_of(output: ArrayLike) -> Any:
        if metric in _ON_SCORES:
            actual, scores = positive_rows(truth, pos_label), inputs.as_scores(output, "y_score")
            has_both = actual.any() and not actual.all()
            return _ON_SCORES[metric](actual, scores[kept], weights) if has_both else None
        predicted = as_labels(output, "y_pred")[kept]
        if (truth.dtype.kind == "U") != (predicted.dtype.kind == "U"):
            raise ValueError("Write the truth and the predictions alike: as text, or as numbers.")
        if metric == "accuracy":  # the recall of the right answer, which every row has
            return Ratio(np.array(_RATIOS["recall"]), weights > 0, truth == predicted, weights)
        both = np.concatenate([truth, predicted])
        if metric in _AVERAGES:
            return mean_f1(*_numbered(both, labels), weights, metric == "weighted_f1")
        counts = np.array(_RATIOS.get(metric, ([0, *costs, 0], [1, 1, 1, 1])), dtype=float)
        actual, flagged = np.split(positive_rows(both, pos_label), 2)
        return Ratio(counts, actual, flagged, weights)

    first, *second = figures = list(map(figure_of, outputs))
    if any(each is None or np.isnan(each.value) for each in figures):
        return Interval(np.nan, np.nan, np.nan)
    numbers = None if groups is None else inputs.as_groups(groups)[kept]
    value = first.value - sum(each.value for each in second)
    bounds = (first.gap_bounds if second else first.bounds)(*second, numbers, confidence)
    # The widest of what the methods gave, with the value inside. One bound of nan makes both nan.
    return Interval(value, float(np.min([value, *bounds])), float(np.max([value, *bounds])))


def _numbered(both: Array, labels: ArrayLike | None) -> tuple[Array, Array]:
    """From 1, with 0 for a prediction that is not among the labels."""
    classes, places = np.unique(both, return_inverse=True)
    wanted = classes if labels is None else inputs.chosen_labels(labels, classes)
    truth, predicted = np.split(np.where(np.isin(classes, wanted)[places], places + 1, 0), 2)
    if not truth.all():
        raise ValueError("y_true holds a class that is not in labels. Add it, or drop its rows.")
    return truth, predicted
