"""Lesson 05: lower the threshold through the scores, and count what is flagged at each stop.

The lesson compares every score with every threshold. Here each class's scores are sorted once.
The scores at or above a threshold are then the end of the list, and a binary search finds where
that end begins: it looks at the middle, keeps the half that holds the place, and repeats.
"""

from __future__ import annotations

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
    A rate that is 0/0 is nan, "not a number". pandas.DataFrame(table) shows it as a table.

    >>> table = threshold_table([1, 0, 1], [0.9, 0.8, 0.7])
    >>> table["threshold"].tolist(), table["tp"].tolist()
    ([inf, 0.9, 0.8, 0.7], [0, 1, 1, 2])
    """
    thresholds, tp, fp = counts_at_each_threshold(y_true, y_score, pos_label, sample_weight)
    n_positives, n_negatives = tp[-1], fp[-1]  # the last threshold flags every row
    tn, fn = n_negatives - fp, n_positives - tp
    return {
        "threshold": thresholds,
        "tn": tn,
        "fp": fp,
        "fn": fn,
        "tp": tp,
        "precision": divide(tp, tp + fp),
        "recall": divide(tp, n_positives),
        "fpr": divide(fp, n_negatives),
        "f1": divide(2 * tp, 2 * tp + fp + fn),
        "accuracy": (tp + tn) / (n_positives + n_negatives),
    }


def counts_at_each_threshold(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """(thresholds, TP, FP), from inf, which flags nothing, down through every distinct score."""
    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    thresholds = _distinct_scores(positives, negatives)  # each score once, lowest first
    tp = positives.at_or_above(thresholds)  # the positives that each threshold flags
    fp = negatives.at_or_above(thresholds)  # and the negatives
    # [::-1] puts the highest threshold first, and inf goes in front of it.
    return _after_inf(thresholds[::-1]), np.append(0, tp[::-1]), np.append(0, fp[::-1])


def scores_by_class(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[SortedScores, SortedScores]:
    """Check the input, and sort the scores of the positives and of the negatives."""
    is_positive, scores, weights = scored_rows(y_true, y_score, pos_label, sample_weight)
    if weights is None:
        return SortedScores(scores, is_positive), SortedScores(scores, ~is_positive)
    positives = WeightedScores(scores, is_positive, weights)
    return positives, WeightedScores(scores, ~is_positive, weights)


class SortedScores:
    """Holds the positives' scores, or the negatives', and counts them for any thresholds.

    Inside a Python class, `self.scores` means "the scores that this object holds".
    """

    weights: Array | None = None

    def __init__(self, scores: Array, mask: Array) -> None:
        self.scores = scores[mask]
        self.scores.sort()  # lowest first
        self.total = float(len(self.scores))

    def at_or_above(self, thresholds: Array) -> Array:
        """For each threshold, how many of these scores it flags."""
        # searchsorted counts the scores below each threshold. In [0.3, 0.7, 0.9] one score is
        # below 0.7, so the other 3 - 1 = 2 are flagged.
        below = np.searchsorted(self.scores, thresholds)
        return self.all_but_the_lowest(below)

    def above(self, thresholds: Array) -> Array:
        """The same, but a score that equals the threshold is left out."""
        below_or_equal = np.searchsorted(self.scores, thresholds, side="right")
        return self.all_but_the_lowest(below_or_equal)

    def all_but_the_lowest(self, how_many: Array) -> Array:
        return len(self.scores) - how_many


# The rest of this file is for weights, for speed and for rare inputs. You can stop here.


class WeightedScores(SortedScores):
    """The same, but it adds up the rows' weights where SortedScores counts rows."""

    def __init__(self, scores: Array, mask: Array, weights: Array) -> None:
        mask = mask & (weights > 0)  # a row that weighs nothing must not add a threshold
        order = np.argsort(scores[mask])
        self.scores, self.weights = scores[mask][order], weights[mask][order]
        self._weight_from = np.append(np.cumsum(self.weights[::-1])[::-1], 0)
        self.total = float(self._weight_from[0])

    def all_but_the_lowest(self, how_many: Array) -> Array:
        return np.asarray(self._weight_from[how_many])


def _distinct_scores(positives: SortedScores, negatives: SortedScores) -> Array:
    """What np.unique would give, in less time."""
    both = np.concatenate([positives.scores, negatives.scores])
    both.sort(kind="stable")  # this kind of sort is quick to merge two sorted lists
    differs_from_the_last = np.append(True, both[1:] != both[:-1])
    return np.asarray(both[differs_from_the_last])


def _after_inf(thresholds: Array) -> Array:
    if thresholds.dtype.kind in "iu" and max(int(thresholds[0]), -int(thresholds[-1])) > 2**53:
        thresholds = thresholds.astype(object)  # as floats, such large integers would run together
    return np.append(np.inf, thresholds)
