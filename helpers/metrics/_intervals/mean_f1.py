"""An interval for F1 averaged over many classes."""

import math
from dataclasses import dataclass

import numpy as np

from helpers._inputs import Array, divide

from ..intervals import Interval, wilson
from .spread import Estimate, Spread

FEWEST_IN_A_CLASS = 5


@dataclass
class MeanF1(Estimate):
    """For each class: its `say` in the mean, its `f1`, and the `rows` that are or are called it."""

    say: Array
    f1: Array
    rows: Array


def mean_f1(truth: Array, predicted: Array, weights: Array, by_support: bool) -> MeanF1:
    """Classes are numbered from 1. A prediction of 0 is no answer, and a miss for its class."""
    size, hit = max(truth.max(), predicted.max()) + 1, truth == predicted

    def touching(values: Array) -> Array:
        """Each class's total over the rows that are of it, or are wrongly called it."""
        wrongly_called = np.bincount(predicted, values * ~hit * (predicted > 0), size)
        return np.asarray(np.bincount(truth, values, size) + wrongly_called)

    support, caught = np.bincount(truth, weights, size), np.bincount(truth, weights * hit, size)
    both = touching(weights) + caught  # 2 TP + FP + FN
    f1 = divide(2 * caught, both, undefined=0)
    say = support / support.sum() if by_support else (both > 0) / np.count_nonzero(both)
    value, per_row = float(say @ f1), divide(say, both, undefined=0)
    moves = 2 * hit * per_row[truth] - (per_row * f1)[truth] - (per_row * f1)[predicted]
    if by_support:
        moves += (f1[truth] - value) / support.sum()
    rows = divide(touching(weights) ** 2, touching(weights**2), undefined=0)
    overlap, kept = f1 / (2 - f1), say > 0
    # F1 bends downwards as the overlap rises, so in a small class it is too low on average.
    bias = -say @ (2 * overlap * (1 - overlap) / (1 + overlap) ** 3 / np.maximum(rows - 1, 1))
    bases = [weights / weights.sum()]
    return MeanF1(value, weights * moves, bases, float(bias), say[kept], f1[kept], rows[kept])


def rests_on_tiny_classes(mean: MeanF1) -> bool:
    """Their F1 is too far off on average, and other classes as rare may be missing altogether."""
    return bool(mean.say[mean.rows < FEWEST_IN_A_CLASS].sum() > 0.1)


def around_mean_f1(mean: MeanF1, spread: Spread) -> Interval:
    """The usual reach, but no less than the classes' own intervals add up to."""
    if rests_on_tiny_classes(mean):
        return Interval(mean.value, math.nan, math.nan)
    rows = mean.rows * spread.sizes[0] / spread.rows[0]
    own = [
        f1_from(wilson(f1 / (2 - f1), n, spread.reach)) for f1, n in zip(mean.f1, rows, strict=True)
    ]
    gaps = np.array([list(each) for each in own]).T - mean.f1
    down, up = np.maximum(np.linalg.norm(gaps * mean.say, axis=1), spread.margin).tolist()
    return Interval(mean.value, max(mean.value - down, 0), min(mean.value + up - mean.bias, 1))


def f1_from(overlap: Interval) -> Interval:
    """F1 is 2s / (1 + s) for the share s = TP / (TP + FP + FN), whose bounds carry over."""
    return Interval(*(2 * each / (1 + each) for each in (overlap.value, *overlap)))
