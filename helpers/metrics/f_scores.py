"""Lesson 04: the F-scores, and two other ways to sum up a matrix in one number."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Label, Score, require_within, warn, zero_over_zero_is_nan
from helpers.language import tr_later

from .confusion import classes_and_matrix, count_outcomes, outcomes_in
from .many_classes import averaged


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN).

    The keywords are those of precision_score.

    >>> f1_score([0, 0, 0, 1], [0, 1, 1, 1], average="macro")
    0.5
    """
    # Check the input, and read the counts from the confusion matrix.
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    with zero_over_zero_is_nan():
        f1 = 2 * tp / (2 * tp + fp + fn)
    return averaged(tr_later("The F-score"), f1, counts, average, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """A harmonic mean of precision and recall that leans towards recall when beta is above 1.

    The other keywords are those of precision_score.

    >>> round(fbeta_score([1, 1, 0, 0], [1, 1, 1, 1], beta=2), 3)
    0.833
    """
    # Check the input, and read the counts from the confusion matrix.
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    fp_weight, fn_weight = weights_of_mistakes(beta)  # one half each for F1
    with zero_over_zero_is_nan():
        f_beta = tp / (tp + fp_weight * fp + fn_weight * fn)
    return averaged(tr_later("The F-score"), f_beta, counts, average, zero_division)


def weights_of_mistakes(beta: float) -> tuple[float, float]:
    """How much a false alarm and a miss each count: as 1 to beta**2, adding up to 1."""
    require_within("beta", beta, 0, np.inf)
    square = float(beta) ** 2
    return (0, 1) if square == np.inf else (1 / (1 + square), square / (1 + square))


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean recall of the classes in y_true, so a rare class counts as much as a common one.

    >>> balanced_accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.5
    """
    _, matrix = classes_and_matrix(y_true, y_pred, sample_weight)
    with zero_over_zero_is_nan():  # for a label that only y_pred has
        recalls = matrix.diagonal() / matrix.sum(axis=1)
    return float(np.nanmean(recalls))


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of truth and prediction: 1 is perfect, 0 is guessing, below 0 is backwards.

    For two classes: (TP TN - FP FN) / sqrt((TP + FN) (TN + FP) (TP + FP) (TN + FN)).

    >>> matthews_corrcoef([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
    0.3333333333333333
    """
    classes, matrix = classes_and_matrix(y_true, y_pred, sample_weight)
    matrix = matrix.astype(object)  # Python's integers cannot overflow in the products below
    _, tp, fp, fn = outcomes_in(matrix, classes, classes, None)  # each class is positive in turn
    tn = matrix.sum() - tp - fp - fn
    # With two classes, both turns give the same terms, so the sums cancel out of the fraction.
    beyond_chance = sum(tp * tn - fp * fn)
    spread = sum((tp + fn) * (tn + fp)) * sum((tp + fp) * (tn + fn))
    if spread == 0:
        warn("MCC is 0/0 because y_true or y_pred holds only one class. Returning 0.")
        return 0.0
    return float(beyond_chance / math.sqrt(spread))
