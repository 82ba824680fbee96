"""Lesson 07: the precision-recall curve, and average precision."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, Score, warn_if_no_rows, zero_over_zero_is_nan

from .many_classes import has_class_columns, one_vs_rest
from .sweep import counts_at_each_threshold, scores_by_class


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """(precision, recall, thresholds), from the lowest threshold to the highest.

    The last point, precision 1 at recall 0, is a convention and has no threshold.

    >>> precision, recall, thresholds = precision_recall_curve([0, 1], [0.2, 0.9])
    >>> precision.tolist(), recall.tolist(), thresholds.tolist()
    ([0.5, 1.0, 1.0], [1.0, 1.0, 0.0], [0.2, 0.9])
    """
    # Check the input, and count the flagged rows at each threshold. metrics.sweep?? shows how.
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    n_positives = tp[-1]  # the last threshold flags every row
    warn_if_no_rows("Recall", positives=n_positives)
    with zero_over_zero_is_nan():
        precision = tp / (tp + fp)
        recall = tp / n_positives
    precision[0] = 1  # the convention, for flagging nothing
    return precision[::-1], recall[::-1], thresholds[1:][::-1]  # reversed, and without inf


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
) -> Score:
    """The mean, over the positives, of the precision at the threshold that first catches each.

    For many classes, pass a score column for each, in the order of the sorted labels.
    `average` then says how to combine the classes. With two classes it does nothing.

    >>> average_precision_score([1, 1, 0, 0, 0], [0.9, 0.6, 0.6, 0.6, 0.2])
    0.75
    """
    if has_class_columns(y_score, average):  # only with many classes (lesson 10)
        return one_vs_rest(
            average_precision_score, y_true, y_score, pos_label, average, sample_weight
        )

    # Check the input, and sort each class's scores. metrics.sweep?? shows how they are counted.
    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    if warn_if_no_rows("Average precision", positives=positives.total):
        return np.nan  # "not a number"
    thresholds = positives.scores  # a positive is first caught when the threshold is its own score
    tp = positives.at_or_above(thresholds)
    fp = negatives.at_or_above(thresholds)
    precision = tp / (tp + fp)  # one for each positive, from the lowest score up
    return float(np.average(precision, weights=positives.weights))  # the mean, if no weights
