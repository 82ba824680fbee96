"""ROC AUC and average precision, with how much each row moves them."""

import math

import numpy as np

from helpers._inputs import Array

from ..sweep import SortedScores, scores_by_class
from .spread import Estimate, is_even, kish, mean_of, student_reach


class Auc(Estimate):
    def bounds(self, groups: Array | None, confidence: float) -> list[float]:
        """Newcombe's (2006) score interval, with a design effect if rows vary more than it expects.

        As with Wilson's, it asks how much the AUC would vary at each true value. So it has room for
        the rare, badly scored positive that these rows may happen to lack.
        """
        auc, spread, sizes = self.value, self.spread(groups), list(map(kish, self.bases))
        if math.isnan(spread.freedom):
            return [math.nan]
        if groups is not None and not spread.error:  # each group may be all of a kind, like one row
            sizes = [spread.units] * 2
        reach = student_reach(confidence, spread.freedom)

        def variance(true: float) -> float:
            pairs = 1 + (sum(sizes) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
            return true * (1 - true) * pairs / math.prod(sizes)

        design_effect = max(spread.error**2 / variance(auc), 1) if spread.error else 1
        bounds = []
        for too_far in (0.0, 1.0):
            plausible = auc
            for _ in range(50):  # halve the gap between the two, until they meet
                true = (plausible + too_far) / 2
                fits = (true - auc) ** 2 <= reach**2 * design_effect * variance(true)
                plausible, too_far = (true, too_far) if fits else (plausible, true)
            bounds.append(too_far)
        return bounds


def roc_auc(is_positive: Array, scores: Array, weights: Array) -> Estimate:
    """DeLong's view: the mean share of its pairs that a row gets right, over either class."""
    positives, negatives = _by_class(is_positive, scores, weights)
    right = np.empty(len(scores))
    right[is_positive] = 1 - _share_above(negatives, scores[is_positive])
    right[~is_positive] = _share_above(positives, scores[~is_positive])
    first, second = mean_of(right, weights * is_positive), mean_of(right, weights * ~is_positive)
    return Auc(first.value, first.influence + second.influence, first.bases + second.bases)


def average_precision(is_positive: Array, scores: Array, weights: Array) -> Estimate:
    """A row moves AP by its own precision, and by changing that of each positive below it."""
    positives, negatives = _by_class(is_positive, scores, weights)
    caught = positives.at_or_above(positives.scores)
    flagged = caught + negatives.at_or_above(positives.scores)
    precision = caught / flagged
    below = np.searchsorted(positives.scores, scores, "right")
    own = mean_of(precision[below - 1], weights * is_positive)

    weight = np.ones(len(caught)) if positives.weights is None else positives.weights
    say = weight / positives.total / flagged
    raises, lowers = (np.append(0, np.cumsum(say * each)) for each in (1 - precision, precision))
    on_others = weights * np.where(is_positive, raises[below], -lowers[below])
    # The rows that one more sampled negative would stand for may outscore every positive.
    unsampled = max(negatives.total / len(negatives.scores) - weight.mean(), 0)
    unseen = np.average(precision - caught / (flagged + unsampled), weights=weight)
    return Estimate(own.value, own.influence + on_others, own.bases, unseen=float(unseen))


def _by_class(is_positive: Array, scores: Array, weights: Array) -> tuple[SortedScores, ...]:
    return scores_by_class(is_positive, scores, None, None if is_even(weights) else weights)


def _share_above(others: SortedScores, scores: Array) -> Array:
    """A tie counts half."""
    return np.asarray((others.above(scores) + others.at_or_above(scores)) / (2 * others.total))
