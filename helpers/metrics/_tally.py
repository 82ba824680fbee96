"""The one count under every metric on predicted labels."""

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Array,
    as_labels,
    as_weights,
    chosen_labels,
    quoted_labels,
    require_same_rows,
    warn,
)

MAX_CLASSES = 5_000  # the matrix has a cell for each pair of classes
_SMALL_LABEL = 256


def classes_and_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """The sorted labels found in either input, and the confusion matrix over all of them."""
    truth, predicted = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    weights = as_weights(sample_weight)
    require_same_rows(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    classes, rows, columns = _class_numbers(truth, predicted)

    size = len(classes)
    cells = rows * size + columns  # number the cells as you would read them, row by row
    matrix = np.bincount(cells, minlength=size * size).reshape(size, size)
    in_truth, in_predictions = matrix.any(axis=1), matrix.any(axis=0)
    if weights is not None:
        matrix = np.bincount(cells, weights, size * size).reshape(size, size).astype(weights.dtype)

    found = in_truth | in_predictions
    _warn_of_strays(classes[found], classes[found & ~in_truth], labels)
    return classes[found], matrix[np.ix_(found, found)]


def _class_numbers(truth: Array, predicted: Array) -> tuple[Array, Array, Array]:
    """Candidate classes, and each row's true and predicted position among them."""
    is_text = truth.dtype.kind == "U"
    if is_text != (predicted.dtype.kind == "U"):
        raise ValueError(
            f"y_true holds {quoted_labels(np.unique(truth))} but y_pred holds "
            f"{quoted_labels(np.unique(predicted))}. Use text in both or numbers in both."
        )
    if not is_text and min(truth.min(), predicted.min()) >= 0:
        largest = int(max(truth.max(), predicted.max()))
        if largest < _SMALL_LABEL:  # small whole numbers are their own positions: no sort needed
            classes = np.arange(largest + 1).astype(np.result_type(truth, predicted))
            return classes, truth.astype(np.intp, copy=False), predicted.astype(np.intp, copy=False)
    classes = np.union1d(np.unique(truth), np.unique(predicted))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"Found {len(classes):,} different labels; the limit is {MAX_CLASSES:,}. "
            "Check that you passed classes, not row ids or amounts."
        )
    return classes, np.searchsorted(classes, truth), np.searchsorted(classes, predicted)


def _warn_of_strays(classes: Array, strays: Array, labels: ArrayLike | None) -> None:
    if labels is not None:
        expected = chosen_labels(labels, classes).tolist()
        strays = strays[[label not in expected for label in strays.tolist()]]
    if len(strays) and not is_zero_one(classes):
        warn(
            f"y_pred holds {quoted_labels(strays)}, which y_true never does. Each counts as a class"
            " of its own: check the spelling."
        )


def is_zero_one(classes: Array) -> bool:
    return set(classes.tolist()) <= {0, 1}


def positions(labels: Array, classes: Array) -> list[int]:
    """Where each label stands in `classes`; -1, which callers pad with zeros, if it is absent."""
    position = {label: index for index, label in enumerate(classes.tolist())}
    return [position.get(label, -1) for label in labels.tolist()]
