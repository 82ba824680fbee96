"""Each metric, with how much each row moves it."""

import math
from dataclasses import dataclass

import numpy as np

from helpers._inputs import Array

from ..sweep import SortedScores, WeightedScores
from .spread import Estimate

UNDEFINED = Estimate(math.nan, np.zeros(0), [], 0)


def mean_of(values: Array, weights: Array) -> Estimate:
    """A share is the mean of a mask. Rows that it is not counted out of have a weight of 0."""
    if not weights.any():
        return UNDEFINED
    base = weights / weights.sum()
    mean = float((weights * values).sum() / weights.sum())
    return Estimate(mean, base * (values - mean), [base], 0)


@dataclass
class MeanCost(Estimate):
    """`stakes` has, for each class, what it would add to the mean if all its rows were wrong."""

    stakes: list[float]


def mean_cost(
    is_positive: Array, flagged: Array, weights: Array, costs: tuple[float, float]
) -> MeanCost:
    """`costs` are a false alarm's and a miss's. Each class is a base: their weights differ."""
    if_wrong = np.where(is_positive, costs[1], costs[0])
    mean = mean_of(if_wrong * (flagged != is_positive), weights)
    classes = [own for own in (weights * is_positive, weights * ~is_positive) if own.any()]
    stakes = [float(own @ if_wrong / weights.sum()) for own in classes]
    return MeanCost(mean.value, mean.influence, [own / own.sum() for own in classes], 0, stakes)


def roc_auc(is_positive: Array, scores: Array, weights: Array) -> Estimate:
    """DeLong's view: the mean share of its pairs that a row gets right, over either class."""
    sizes = weights[is_positive].sum(), weights[~is_positive].sum()
    if not all(sizes):
        return UNDEFINED
    positives, negatives = (_sorted(scores, rows, weights) for rows in (is_positive, ~is_positive))
    right = np.empty(len(scores))
    right[is_positive] = 1 - _share_above(negatives, scores[is_positive])
    right[~is_positive] = _share_above(positives, scores[~is_positive])
    first, second = mean_of(right, weights * is_positive), mean_of(right, weights * ~is_positive)
    return Estimate(first.value, first.influence + second.influence, first.bases + second.bases, 0)


def average_precision(is_positive: Array, scores: Array, weights: Array) -> Estimate:
    """A row moves AP by its own precision, and by changing that of each positive below it."""
    if not (weights[is_positive].any() and weights[~is_positive].any()):
        return UNDEFINED
    positives, negatives = (_sorted(scores, rows, weights) for rows in (is_positive, ~is_positive))
    caught = positives.at_or_above(positives.scores)
    flagged = caught + negatives.at_or_above(positives.scores)
    precision = caught / flagged
    below = np.searchsorted(positives.scores, scores, "right")
    own = mean_of(precision[below - 1], weights * is_positive)

    weight = np.ones(len(caught)) if positives.weights is None else positives.weights
    say = weight / positives.total / flagged
    raises, lowers = (np.append(0, np.cumsum(say * each)) for each in (1 - precision, precision))
    on_others = weights * np.where(is_positive, raises[below], -lowers[below])
    # A heavy positive stands for many, and flatters its own precision by counting them all at once.
    extra = weight - weight.min()
    bias = np.average(precision - (caught - extra) / (flagged - extra), weights=weight)
    return Estimate(own.value, own.influence + on_others, own.bases, float(bias))


def _sorted(scores: Array, rows: Array, weights: Array) -> SortedScores:
    if (weights == 1).all():
        return SortedScores(scores, rows)
    return WeightedScores(scores, rows, weights)


def _share_above(others: SortedScores, scores: Array) -> Array:
    """A tie counts half."""
    return np.asarray((others.above(scores) + others.at_or_above(scores)) / (2 * others.total))
