"""Lesson 07: the precision-recall curve, and average precision."""

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, Score, warn_if_none, zero_over_zero_is_nan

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
    # This checks the input, lowers the threshold, and counts the flagged rows of each class.
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    positives = tp[-1]  # the last threshold flags every row
    warn_if_none("Recall", positives=positives)
    with zero_over_zero_is_nan():
        precision = tp / (tp + fp)
        recall = tp / positives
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

    >>> average_precision_score([1, 1, 0, 0, 0], [0.9, 0.6, 0.6, 0.6, 0.2])
    0.75
    """
    if has_class_columns(y_score, average):  # more than two classes: lesson 10
        return one_vs_rest(
            average_precision_score, y_true, y_score, pos_label, average, sample_weight
        )

    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    if warn_if_none("Average precision", positives=positives.total):
        return np.nan
    thresholds = positives.scores  # a positive is first caught when the threshold is its own score
    tp = positives.at_or_above(thresholds)
    fp = negatives.at_or_above(thresholds)
    precision = tp / (tp + fp)  # one for each positive
    return float(np.average(precision, weights=positives.weights))
