"""Lesson 05: lower the threshold through the scores, and count what is flagged at each stop.

The lesson compares every score with every threshold. Here each class's scores are sorted once.
The scores at or above a threshold are then the end of the list, and a binary search finds where
that end begins: it looks at the middle, keeps the half that holds the place, and repeats.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, divide, scored_rows


def threshold_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> dict[str, Array]:
    """Aligned columns: threshold, tn, fp, fn, tp, precision, recall, fpr, f1 and accuracy.

    The first row, at inf, flags nothing; each distinct score follows, highest first.
    A rate that is 0/0 is nan. pandas.DataFrame(table) shows it as a table.

    >>> table = threshold_table([1, 0, 1], [0.9, 0.8, 0.7])
    >>> table["threshold"].tolist(), table["tp"].tolist()
    ([inf, 0.9, 0.8, 0.7], [0, 1, 1, 2])
    """
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    positives, negatives = tp[-1], fp[-1]  # the last threshold flags every row
    tn, fn = negatives - fp, positives - tp
    return {
        "threshold": thresholds,
        "tn": tn,
        "fp": fp,
        "fn": fn,
        "tp": tp,
        "precision": divide(tp, tp + fp),
        "recall": divide(tp, positives),
        "fpr": divide(fp, negatives),
        "f1": divide(2 * tp, 2 * tp + fp + fn),
        "accuracy": (tp + tn) / (positives + negatives),
    }


def counts_at_each_threshold(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """(thresholds, TP, FP), from inf, which flags nothing, down through every distinct score."""
    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    thresholds = _distinct_scores(positives, negatives)
    tp = positives.at_or_above(thresholds)  # the positives that each threshold flags
    fp = negatives.at_or_above(thresholds)  # and the negatives
    if thresholds.dtype.kind in "iu" and max(-int(thresholds[0]), int(thresholds[-1])) > 2**53:
        thresholds = thresholds.astype(object)  # as floats, such large integers would run together
    # [::-1] puts the highest threshold first, and inf goes in front of it.
    return np.append(np.inf, thresholds[::-1]), np.append(0, tp[::-1]), np.append(0, fp[::-1])


class SortedScores:
    """One class's scores in rising order. `total` is how many there are, or their total weight."""

    def __init__(self, scores: Array, rows: Array, weights: Array | None) -> None:
        if weights is None:
            self.scores, self.weights = scores[rows], None
            self.scores.sort()  # in place: the mask has already made a copy
            self.total = float(len(self.scores))
        else:
            rows = rows & (weights > 0)  # a row that weighs nothing must not add a threshold
            order = np.argsort(scores[rows])
            self.scores, self.weights = scores[rows][order], weights[rows][order]
            self._weight_from = np.append(np.cumsum(self.weights[::-1])[::-1], 0)
            self.total = float(self._weight_from[0])

    def at_or_above(self, thresholds: Array) -> Array:
        """For each threshold, how many of these scores it flags."""
        return self._count(thresholds, "left")

    def above(self, thresholds: Array) -> Array:
        """The same, but without the scores that are equal to it."""
        return self._count(thresholds, "right")

    def _count(self, thresholds: Array, side: Literal["left", "right"]) -> Array:
        first = np.searchsorted(self.scores, thresholds, side)  # the binary search
        return len(self.scores) - first if self.weights is None else self._weight_from[first]


def scores_by_class(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[SortedScores, SortedScores]:
    """Check the input, and sort the scores of the positives and of the negatives."""
    is_positive, scores, weights = scored_rows(y_true, y_score, pos_label, sample_weight)
    return SortedScores(scores, is_positive, weights), SortedScores(scores, ~is_positive, weights)


def _distinct_scores(positives: SortedScores, negatives: SortedScores) -> Array:
    """Each score once, in rising order, as from np.unique but sooner."""
    both = np.concatenate([positives.scores, negatives.scores])
    both.sort(kind="stable")  # this kind of sort merges two sorted runs in one pass
    is_new = np.append(True, both[1:] != both[:-1])
    return np.asarray(both[is_new])
