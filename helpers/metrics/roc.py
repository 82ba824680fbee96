"""Lesson 06: the ROC curve, and the area under it."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, Score, as_curve, warn_if_no_rows, zero_over_zero_is_nan

from .many_classes import has_class_columns, one_vs_rest
from .sweep import counts_at_each_threshold, scores_by_class


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """(fpr, tpr, thresholds): a point for flagging nothing, then one for each distinct score.

    tpr, the true positive rate, is another name for recall.

    >>> fpr, tpr, thresholds = roc_curve([1, 0, 1], [0.9, 0.8, 0.7])
    >>> fpr.tolist(), tpr.tolist(), thresholds.tolist()
    ([0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0], [inf, 0.9, 0.8, 0.7])
    """
    # Check the input, and count the flagged rows at each threshold. metrics.sweep?? shows how.
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    n_positives, n_negatives = tp[-1], fp[-1]  # the last threshold flags every row
    warn_if_no_rows("The ROC curve", positives=n_positives, negatives=n_negatives)
    with zero_over_zero_is_nan():
        tpr = tp / n_positives  # the share of the positives that are flagged
        fpr = fp / n_negatives  # the share of the negatives that are flagged
    return fpr, tpr, thresholds


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under the straight lines that join the points (x, y).

    >>> auc([0, 0.5, 1], [0, 1, 1])
    0.75
    """
    x, y = as_curve(x, y)
    widths = np.abs(np.diff(x))  # one upright strip between each point and the next
    heights = (y[:-1] + y[1:]) / 2  # the mean of each strip's two sides
    return float(np.sum(widths * heights))


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
) -> Score:
    """The chance that a positive outscores a negative, with a tie counting half.

    For many classes, pass a score column for each and multi_class="ovr" (one against the rest).
    `labels` then names the columns, if they are not the sorted labels of y_true.

    >>> roc_auc_score([1, 1, 0, 0], [0.9, 0.6, 0.6, 0.2])
    0.875
    """
    if has_class_columns(y_score, average, multi_class):  # only with many classes (lesson 10)
        return one_vs_rest(
            roc_auc_score, y_true, y_score, pos_label, average, sample_weight, labels
        )

    # Check the input, and sort each class's scores. metrics.sweep?? shows how they are counted.
    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    if warn_if_no_rows("ROC AUC", positives=positives.total, negatives=negatives.total):
        return np.nan  # "not a number"
    # Pair each positive with every negative. These three hold one count for each positive.
    losses = negatives.above(positives.scores)
    wins = negatives.total - negatives.at_or_above(positives.scores)
    ties = negatives.total - wins - losses
    mean_wins = np.average(wins + ties / 2, weights=positives.weights)  # the mean, if no weights
    return float(mean_wins / negatives.total)
