"""ROC and precision-recall curves, and the single figures that sum them up."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Array,
    Label,
    Score,
    as_labels,
    as_numbers,
    as_weights,
    chosen_labels,
    quoted_labels,
    reject_first,
    require_one_of,
    require_same_rows,
    warn,
    zero_over_zero_is_nan,
)

from ._ranking import counts_at_each_threshold, scores_by_class


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """(fpr, tpr, thresholds): a point for flagging nothing, then one for each distinct score.

    >>> fpr, tpr, thresholds = roc_curve([1, 0, 1], [0.9, 0.8, 0.7])
    >>> fpr.tolist(), tpr.tolist(), thresholds.tolist()
    ([0.0, 0.0, 1.0, 1.0], [0.0, 0.5, 0.5, 1.0], [inf, 0.9, 0.8, 0.7])
    """
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    positives, negatives = tp[-1], fp[-1]  # the last threshold flags every row
    _warn_of_empty_class("The ROC curve", positives=positives, negatives=negatives)
    with zero_over_zero_is_nan():
        tpr = tp / positives  # tp / (tp + fn), the recall
        fpr = fp / negatives  # fp / (fp + tn)
    return fpr, tpr, thresholds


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
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    positives = tp[-1]  # the last threshold flags every row
    _warn_of_empty_class("Recall", positives=positives)
    with zero_over_zero_is_nan():
        precision = tp / (tp + fp)
        recall = tp / positives  # tp / (tp + fn)
    precision[0] = 1  # the convention, for flagging nothing
    return precision[::-1], recall[::-1], thresholds[:0:-1]


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under the straight lines that join the points (x, y).

    >>> auc([0, 0.5, 1], [0, 1, 1])
    0.75
    """
    xs, ys = as_numbers(x, "x").astype(np.float64), as_numbers(y, "y").astype(np.float64)
    require_same_rows(x=x, y=y)
    widths = np.diff(xs)
    if len(widths) == 0 or widths.min() < 0 < widths.max():
        raise ValueError(
            "x needs two or more points, all rising or all falling. auc takes a curve, as in "
            "auc(fpr, tpr); for labels and scores, use roc_auc_score."
        )
    return float(np.sum(np.abs(widths) * (ys[:-1] + ys[1:]) / 2))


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
    require_one_of("multi_class", multi_class, ["raise", "ovr"])
    if _has_class_columns(y_score, average):
        if multi_class != "ovr":
            raise ValueError(
                'y_score has a column per class. Pass multi_class="ovr" to judge each class '
                "against the rest, or take one class's column."
            )
        return _one_vs_rest(
            roc_auc_score, y_true, y_score, pos_label, average, sample_weight, labels
        )

    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    if _warn_of_empty_class("ROC AUC", positives=positives.total, negatives=negatives.total):
        return np.nan
    # Each positive loses to the negatives above it, and half loses to those level with it.
    losses = (negatives.above(positives.scores) + negatives.at_or_above(positives.scores)) / 2
    wins = negatives.total - losses
    return float(np.average(wins, weights=positives.weights) / negatives.total)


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
    if _has_class_columns(y_score, average):
        return _one_vs_rest(
            average_precision_score, y_true, y_score, pos_label, average, sample_weight, None
        )

    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    if _warn_of_empty_class("Average precision", positives=positives.total):
        return np.nan
    tp, fp = positives.at_or_above(positives.scores), negatives.at_or_above(positives.scores)
    return float(np.average(tp / (tp + fp), weights=positives.weights))


def _warn_of_empty_class(result: str, **totals: float) -> bool:
    """Warn, and answer True, if a class that the result needs has no rows."""
    for name, total in totals.items():
        if total == 0:
            warn(
                f"{result} is undefined (nan): y_true has no {name}. Check pos_label and the rows."
            )
            return True
    return False


def _has_class_columns(y_score: ArrayLike, average: str | None) -> bool:
    require_one_of("average", average, ["macro", "weighted", "micro", None])
    shape = np.shape(y_score)
    return len(shape) == 2 and shape[1] > 2


def _one_vs_rest(
    metric: Callable[..., float],
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None,
    average: str | None,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None,
) -> Score:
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
    members = classes[:, np.newaxis] == truth  # a row for each class, like scores
    reject_first(
        ~members.any(axis=0), truth, "y_true", "Add it to labels, with its own score column."
    )
    if average == "micro":
        pooled = None if weights is None else np.tile(weights, len(classes))
        return metric(members.ravel(), scores.ravel(), sample_weight=pooled)
    pairs = zip(members, scores, strict=True)
    each = np.array([metric(rows, column, sample_weight=weights) for rows, column in pairs])
    if average == "weighted":
        support = members.sum(axis=1) if weights is None else members @ weights
        return float(np.average(each[support > 0], weights=support[support > 0]))
    return each if average is None else float(each.mean())
