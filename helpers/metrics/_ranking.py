"""The one count under every curve: how much of a class lies at or above a threshold."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, scored_rows


class SortedScores:
    """One class's scores in rising order, so that a binary search can do the counting."""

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
        return self._count(thresholds, "left")

    def above(self, thresholds: Array) -> Array:
        return self._count(thresholds, "right")

    def _count(self, thresholds: Array, side: Literal["left", "right"]) -> Array:
        first = np.searchsorted(self.scores, thresholds, side)
        return len(self.scores) - first if self.weights is None else self._weight_from[first]


def scores_by_class(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[SortedScores, SortedScores]:
    """The sorted scores of the positives and of the negatives."""
    is_positive, scores, weights = scored_rows(y_true, y_score, pos_label, sample_weight)
    return SortedScores(scores, is_positive, weights), SortedScores(scores, ~is_positive, weights)


def counts_at_each_threshold(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """(thresholds, TP, FP), from inf, which flags nothing, down through every distinct score."""
    positives, negatives = scores_by_class(y_true, y_score, pos_label, sample_weight)
    both = np.concatenate([positives.scores, negatives.scores])
    both.sort(kind="stable")  # this kind of sort merges two sorted runs in one pass
    rising = both[np.append(True, both[1:] != both[:-1])]  # each score once
    tp, fp = positives.at_or_above(rising), negatives.at_or_above(rising)
    if rising.dtype.kind in "iu" and max(-int(rising[0]), int(rising[-1])) > 2**53:
        rising = rising.astype(object)  # as floats, such large integers would run together
    return np.append(np.inf, rising[::-1]), np.append(0, tp[::-1]), np.append(0, fp[::-1])
