"""The confusion matrix, and the metrics that sum up the whole of it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, divide, require_one_of, warn, zero_over_zero_is_nan

from ._tally import classes_and_matrix, is_zero_one, positions


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
) -> Array:
    """Count each pair of true class (rows) and predicted class (columns).

    labels: which classes to show, in order. By default all of them, sorted.
    normalize: "true", "pred" or "all" gives shares of each row, each column or the total.

    >>> confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 0, 0]).tolist()
    [[2, 0], [2, 1]]
    """
    axis_of = {None: None, "true": 1, "pred": 0, "all": None}
    require_one_of("normalize", normalize, axis_of)
    classes, matrix = classes_and_matrix(y_true, y_pred, sample_weight, labels)
    if labels is None:
        labels = [0, 1] if is_zero_one(classes) else classes
    order = positions(np.ravel(labels), classes)
    matrix = np.pad(matrix, (0, 1))[np.ix_(order, order)]
    if normalize is None:
        return matrix
    return divide(matrix, matrix.sum(axis=axis_of[normalize], keepdims=True), undefined=0)


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of predictions that are right, or their number with normalize=False.

    >>> accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.75
    """
    _, matrix = classes_and_matrix(y_true, y_pred, sample_weight)
    right = matrix.trace()
    return float(right / matrix.sum() if normalize else right)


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

    >>> matthews_corrcoef([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
    0.3333333333333333
    """
    _, matrix = classes_and_matrix(y_true, y_pred, sample_weight)
    matrix = matrix.astype(object)  # Python's integers cannot overflow in the products below
    actual, predicted = matrix.sum(axis=1), matrix.sum(axis=0)
    beyond_chance = matrix.trace() * actual.sum() - actual @ predicted
    spread = (actual @ (actual.sum() - actual)) * (predicted @ (predicted.sum() - predicted))
    if spread == 0:
        warn("MCC is 0/0 because y_true or y_pred holds only one class. Returning 0.")
        return 0.0
    return float(beyond_chance / math.sqrt(spread))
