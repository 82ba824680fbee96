"""F1 averaged over many classes, and what leaving out each row does to it: the jackknife."""

import numpy as np

from helpers._inputs import Array, divide

from .spread import Estimate

FEWEST_IN_A_CLASS = 5


def mean_f1(truth: Array, predicted: Array, weights: Array, by_support: bool) -> Estimate:
    """Classes are numbered from 1. A prediction of 0 is no answer, and a miss for its class."""
    size, hit = max(truth.max(), predicted.max()) + 1, truth == predicted
    is_stray = ~hit & (predicted > 0)

    def touching(values: Array) -> Array:
        """Each class's total over the rows that are of it, or are wrongly called it."""
        return np.bincount(truth, values, size) + np.bincount(predicted, values * is_stray, size)

    support, caught = np.bincount(truth, weights, size), np.bincount(truth, weights * hit, size)
    touched = touching(weights)
    f1 = divide(2 * caught, touched + caught, undefined=0)
    say = support / support.sum() if by_support else (touched > 0) / np.count_nonzero(touched)
    value = min(float(say @ f1), 1.0)

    def falls(classes: Array) -> Array:
        """How far the F1 of each row's class falls without the row. Its last row leaves none."""
        hits, rest = caught[classes] - weights * hit, touched[classes] - weights
        return np.where(rest > 1e-9 * weights, f1[classes] - divide(2 * hits, rest + hits), 0)

    own = falls(truth)
    influence = say[truth] * own + is_stray * say[predicted] * falls(predicted)
    if by_support:  # the row's class also loses some of its say
        kept = divide(weights, support.sum() - weights, undefined=0)
        influence += kept * (f1[truth] - own - value + influence)
    base = weights * divide(say, touched, undefined=0)[truth]
    rows = divide(touched**2, touching(weights**2), undefined=0)
    # Such classes' F1 is too far off to put right, and others as rare may be missing altogether.
    unseen = np.inf if say[rows < FEWEST_IN_A_CLASS].sum() > 0.1 else 0
    bias = -float(influence.sum())  # Quenouille's: a small class's F1 is too low on average
    return Estimate(value, influence - influence.mean(), [base / base.sum()], bias, unseen)
