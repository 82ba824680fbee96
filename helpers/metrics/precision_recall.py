"""Lesson 03: precision and recall."""

from __future__ import annotations

from numpy.typing import ArrayLike

from helpers._inputs import Label, Score, zero_over_zero_is_nan

from .confusion import count_outcomes
from .many_classes import averaged


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """Of the rows that were flagged, the share that are positive: TP / (TP + FP).

    average: "binary" judges the positive class. For many classes use "macro", "weighted",
        "micro", or None for one figure per class.
    zero_division: the result of 0/0. "warn" gives 0 with a warning; 0, 1 or nan is silent.

    >>> precision_score([1, 1, 1, 0], [1, 0, 0, 1])
    0.5
    """
    # Check the input, and read the counts from the confusion matrix.
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp = counts.tp, counts.fp
    with zero_over_zero_is_nan():
        precision = tp / (tp + fp)
    return averaged("Precision", precision, counts, average, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """Of the rows that are positive, the share that were flagged: TP / (TP + FN).

    The keywords are those of precision_score.

    >>> recall_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.25
    """
    # Check the input, and read the counts from the confusion matrix.
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fn = counts.tp, counts.fn
    with zero_over_zero_is_nan():
        recall = tp / (tp + fn)
    return averaged("Recall", recall, counts, average, zero_division)
