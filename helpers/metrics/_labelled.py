"""Check the labels that a metric is given, and number their classes from 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    MAX_CLASSES,
    Array,
    Label,
    as_labels,
    as_numbers,
    as_weights,
    chosen_labels,
    classes_in,
    positive_label,
    quoted_labels,
    reject_first,
    require_one_of,
    require_same_rows,
    warn,
)


class LabelledRows(NamedTuple):
    """`classes` are sorted. `actual` and `predicted` give each row's place among them."""

    classes: Array
    actual: Array
    predicted: Array
    weights: Array | None


def labelled_rows(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> LabelledRows:
    truth, said = as_labels(y_true, "y_true"), as_labels(y_pred, "y_pred")
    weights = as_weights(sample_weight)
    require_same_rows(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    in_truth, in_predictions = classes_in(truth), classes_in(said)
    if (truth.dtype.kind == "U") != (said.dtype.kind == "U"):
        raise ValueError(
            f"y_true holds {quoted_labels(in_truth)} but y_pred holds "
            f"{quoted_labels(in_predictions)}. Use text in both or numbers in both."
        )
    classes = np.union1d(in_truth, in_predictions)
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"Found {len(classes):,} different labels; the limit is {MAX_CLASSES:,}. "
            "Check that you passed classes, not row ids or amounts."
        )
    _warn_of_strays(classes, in_truth, labels)
    return LabelledRows(classes, _numbered(truth, classes), _numbered(said, classes), weights)


def _numbered(labels: Array, classes: Array) -> Array:
    """Each label's place in `classes`, in the narrowest type, since those are the quickest."""
    if classes.dtype.kind == "U" or classes[0] < 0 or classes[-1] >= MAX_CLASSES:
        labels = np.searchsorted(classes, labels)
    elif int(classes[-1]) >= len(classes):  # otherwise 0, 1, 2 and so on are their own places
        labels = positions(np.arange(int(classes[-1]) + 1), classes)[labels.astype(np.intp)]
    return labels.astype(np.min_scalar_type(len(classes)), copy=False)


def _warn_of_strays(classes: Array, in_truth: Array, labels: ArrayLike | None) -> None:
    named = [] if labels is None else chosen_labels(labels, classes).tolist()
    expected = {*in_truth.tolist(), *named}
    strays = classes[[label not in expected for label in classes.tolist()]]
    if len(strays) and not _is_zero_one(classes):
        warn(
            f"y_pred holds {quoted_labels(strays)}, which y_true never does. Each counts as a class"
            " of its own: check the spelling."
        )


def _is_zero_one(classes: Array) -> bool:
    return set(classes.tolist()) <= {0, 1}


def positions(labels: Array, classes: Array) -> Array:
    """Where each label stands in `classes`, or -1 if it is absent."""
    position = {label: index for index, label in enumerate(classes.tolist())}
    return np.array([position.get(label, -1) for label in labels.tolist()])


def rows_for_a_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array, int]:
    """(actual, predicted, weight, size), numbered as in `labels`. Other classes' rows weigh 0."""
    classes, actual, predicted, weights = labelled_rows(y_true, y_pred, sample_weight, labels)
    if labels is None:
        labels = [0, 1] if _is_zero_one(classes) else classes
    weight = np.array(1) if weights is None else weights
    place = positions(classes, np.ravel(labels))
    if place.tolist() != list(range(len(place))):
        weight = weight * ((place >= 0)[actual] & (place >= 0)[predicted])
        actual, predicted = place.clip(0)[actual], place.clip(0)[predicted]
    size = np.size(labels)
    return actual.astype(np.min_scalar_type(size * size)), predicted, weight, size


def classes_to_judge(
    classes: Array, labels: ArrayLike | None, pos_label: Label | None, average: str | None
) -> Array:
    require_one_of("average", average, ["binary", "macro", "weighted", "micro", None])
    if average == "binary":
        return np.array([positive_label(classes, pos_label)])
    if pos_label is not None:
        warn(f"pos_label is ignored with average={average!r}. For one class, pass labels=[...].")
    return classes if labels is None else np.ravel(labels)


def class_columns(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None,
) -> tuple[Array, Array, Array | None]:
    """(is_class, scores, weights). The first two have a line for each class."""
    if pos_label is not None:
        raise ValueError("pos_label needs one score column. Take that class's column of y_score.")
    truth, weights = as_labels(y_true, "y_true"), as_weights(sample_weight)
    require_same_rows(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    classes = np.unique(truth) if labels is None else chosen_labels(labels, np.unique(truth))
    scores = np.array([as_numbers(column, "y_score") for column in np.asarray(y_score).T])
    if len(classes) != len(scores):
        raise ValueError(
            f"y_score has {len(scores)} columns for {len(classes)} classes"
            f" ({quoted_labels(classes)}). Pass one column for each class."
        )
    is_class = classes[:, np.newaxis] == truth
    reject_first(
        ~is_class.any(axis=0), truth, "y_true", "Add it to labels, with its own score column."
    )
    return is_class, scores, weights
