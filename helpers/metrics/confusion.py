"""Lesson 02: the confusion matrix, and the counts that other metrics read from it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, divide, require_one_of

from ._labelled import classes_to_judge, labelled_rows, positions, rows_for_a_matrix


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
    sample_weight: how much each row of the data counts. By default each counts as 1.
    normalize: "true", "pred" or "all" gives shares of each row, each column or the total.

    >>> confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 0, 0]).tolist()
    [[2, 0], [2, 1]]
    """
    # Check the input, and number the classes from 0. `size` is how many classes there are, and
    # `weight` is 1 unless you pass sample_weight.
    actual, predicted, weight, size = rows_for_a_matrix(y_true, y_pred, labels, sample_weight)

    # Number the cells row by row. With two classes, TN is cell 0, FP is 1, FN is 2 and TP is 3.
    cell = actual * size + predicted
    counts = np.zeros(size * size, dtype=weight.dtype)  # one counter for each cell
    np.add.at(counts, cell, weight)  # a quick way to do: for c in cell: counts[c] += 1
    matrix = counts.reshape(size, size)  # fold the line of counts into a square
    return matrix if normalize is None else _as_shares(matrix, normalize)


# Lesson 02 ends here. The rest serves shares, and the metrics of lessons 03, 04 and 10.


def _as_shares(matrix: Array, normalize: str) -> Array:
    axis_of = {None: None, "true": 1, "pred": 0, "all": None}
    require_one_of("normalize", normalize, axis_of)
    return divide(matrix, matrix.sum(axis=axis_of[normalize], keepdims=True), undefined=0)


def classes_and_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """Every class that is in either input, and the confusion matrix over all of them."""
    classes, actual, predicted, weights = labelled_rows(y_true, y_pred, sample_weight, labels)
    numbers = np.arange(len(classes))
    return classes, confusion_matrix(actual, predicted, labels=numbers, sample_weight=weights)


class Outcomes(NamedTuple):
    """TP, FP and FN, each with one count for every class in `labels`."""

    labels: Array
    tp: Array
    fp: Array
    fn: Array


def outcomes_in(matrix: Array, classes: Array, labels: Array, average: str | None) -> Outcomes:
    """Read the matrix with each of `labels` in turn as the positive class."""
    tp = matrix.diagonal()
    fp = matrix.sum(axis=0) - tp  # the rest of its column: called this class, but is another
    fn = matrix.sum(axis=1) - tp  # the rest of its row: is this class, but called another
    place = positions(labels, classes)
    counts = np.where(place >= 0, np.array([tp, fp, fn])[:, place], 0)  # an absent class has none
    if average == "micro":  # lesson 10: add up the counts of all the classes first
        counts = counts.sum(axis=1, keepdims=True)
    return Outcomes(labels, *counts)


def count_outcomes(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> Outcomes:
    """Check the input, and count TP, FP and FN for the positive class, or else for each class."""
    classes, matrix = classes_and_matrix(y_true, y_pred, sample_weight, labels)
    judged = classes_to_judge(classes, labels, pos_label, average)
    return outcomes_in(matrix, classes, judged, average)
