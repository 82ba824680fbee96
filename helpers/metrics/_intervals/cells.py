"""Figures that are made from the four cells of the matrix, and their bounds."""

import math
from functools import lru_cache
from typing import Self

import numpy as np

from helpers._inputs import Array, as_tail, divide

from ..intervals import normal_reach, wilson
from .spread import clopper_pearson, effective_rows, is_even, kish, mean_of

_DRAWS = 8_000


class Ratio:
    """`top` and `bottom` say how much TN, FP, FN and TP each count, above and below the line."""

    def __init__(self, counts: Array, actual: Array, flagged: Array, weights: Array) -> None:
        self.top, self.bottom = counts
        self.actual, self.flagged, self.weights = actual, flagged, weights
        self.cells = 2 * actual + flagged
        self.totals = np.bincount(self.cells, weights, 4)
        self.value = float(self.of(self.totals))
        self.most = self.top.max() / self.bottom.max()  # 1, or the cost of the dearer mistake

    def of(self, totals: Array) -> Array:
        return divide(self.top @ totals, self.bottom @ totals)

    def by_row(self) -> tuple[Array, Array]:
        """Values from 0 to 1, and weights, whose mean is the ratio as a share of its most."""
        values = divide(self.top, self.most * self.bottom, undefined=0)
        return values[self.cells], self.weights * self.bottom[self.cells]

    def bounds(self, groups: Array | None, confidence: float) -> list[float]:
        """Wilson's for a share of equal rows, or else Jeffreys'. Groups can only widen those."""
        weights, classes = self.weights, self.bottom.reshape(2, 2).any(axis=1)  # those it counts
        by_class = is_even(weights * self.actual) and is_even(weights * ~self.actual)
        counted = weights * classes[self.actual.view(np.uint8)]
        if by_class and is_even(counted) and not self.bottom.all():  # a cost counts every cell
            # F1 rises with the share TP / (TP + FP + FN), so that share's bounds carry over.
            own, others = self.top > 0, (self.bottom > 0) & (self.top == 0)
            hits, misses = (round(self.totals @ each / counted.max()) for each in (own, others))
            shares = _wilson(hits, misses, confidence)
            bounds = [float(self.of(x * own + (1 - x) * others / others.sum())) for x in shares]
        else:
            totals = _drawn(self.cells, weights, groups, np.full((2, 2), 0.5))
            bounds = _middle(self.of(totals), confidence)
        if groups is None and by_class:
            return bounds
        share = mean_of(*self.by_row())
        most_rows = math.inf if classes.all() else kish(share.bases[0])
        rows = effective_rows(share.value, share.spread(groups), confidence, most_rows)
        return bounds + [self.most * x for x in clopper_pearson(share.value, rows, confidence)]

    def gap_bounds(self, other: Self, groups: Array | None, confidence: float) -> list[float]:
        """Drawn from the eight cells of the truth and both answers. Groups can widen them."""
        if (self.flagged == other.flagged).all():
            return [0]
        # Two models get Bonett and Price's (2012) row for each, which makes McNemar's mid-p test.
        priors, bounds = [np.array([[0, 1, 1, 0]] * 2)], []
        possible = np.outer(*(np.bincount(x.flagged, minlength=2) > 0 for x in (self, other)))
        if not (possible.all() or self.actual.all()):
            # "No model" gives one answer only. A row is added to the other's right answers for one
            # end, and to its wrong ones for the other, which makes Fisher's exact test.
            priors = [possible * (np.indices((2, 2, 2)).sum(axis=0) % 2 == x) for x in (0, 1)]
        for added in priors:
            totals = _drawn(2 * self.cells + other.flagged, self.weights, groups, added)
            ours, theirs = (totals.reshape(2, 2, 2, -1).sum(x).reshape(4, -1) for x in (2, 1))
            bounds += _middle(self.of(ours) - other.of(theirs), confidence)
        if groups is None:
            return bounds
        (a, weights_a), (b, weights_b) = self.by_row(), other.by_row()
        if (weights_a == weights_b).all():  # what they share cancels, and leaves gains and losses
            a, b = np.maximum(a - b, 0), np.maximum(b - a, 0)
        reaches = _mover([(a, weights_a), (b, weights_b)], groups, confidence)
        return [*bounds, *(self.value - other.value + self.most * reaches)]


def _wilson(hits: int, misses: int, confidence: float) -> list[float]:
    """After one to three events, Poisson's bound, as Brown, Cai and DasGupta (2001) advise."""
    rows = hits + misses
    shares = [*wilson(hits / rows, rows, normal_reach(confidence))]
    for events, end in [(hits, 0), (misses, 1)]:
        if 0 < events <= 3:
            from scipy.special import gammaincinv  # slow to load, and most lessons do without

            shares.append(abs(end - gammaincinv(events, 2 * as_tail(confidence)) / rows))
    return shares


def _drawn(cells: Array, weights: Array, groups: Array | None, added: Array) -> Array:
    """Plausible totals for the cells, with rows `added` to each class's. Jeffreys adds a half.

    With equal weights these are Dirichlet's draws, and with others Fay and Feuer's (1997) gammas.
    """
    sums, squares = (np.bincount(cells, weights**n, added.size).reshape(2, -1) for n in (1, 2))
    # An added row weighs what its class's do: a missing false alarm may stand for thousands.
    row = divide(squares.sum(axis=1), sums.sum(axis=1), undefined=0)[:, None]
    if groups is not None:  # a cell that these groups lack may come a whole group at a time
        is_positive = cells >= added.size / 2
        held = np.array([np.bincount(groups, weights * x) for x in (~is_positive, is_positive)])
        row = np.where(sums, row, divide((held**2).sum(axis=1), held.sum(axis=1), 0)[:, None])
    # An audit checks few unflagged rows. The other class then shows how much more each one weighs.
    others = divide(squares, sums)[::-1]
    usual = divide(np.nansum(others * sums, axis=1), (sums * (others > 0)).sum(axis=1))
    row, added = row * np.fmax(others / usual[:, None], 1), added.reshape(2, -1)
    mean, variance = sums + added * row, squares + added * row**2
    scales = divide(variance, mean, undefined=0)
    shapes = divide(mean, scales, undefined=0).round(6)  # so that the weights' unit changes no draw
    return _gammas(*shapes.ravel().tolist()) * scales.reshape(-1, 1)


@lru_cache(maxsize=4)  # a report asks for several figures from the same cells
def _gammas(*shapes: float) -> Array:
    return np.random.default_rng(0).standard_gamma(np.c_[[*shapes]], (len(shapes), _DRAWS))


def _middle(draws: Array, confidence: float) -> list[float]:
    return [*np.quantile(draws, [as_tail(confidence), 1 - as_tail(confidence)])]


def _mover(means: list[tuple[Array, Array]], groups: Array, confidence: float) -> Array:
    """How far one mean minus another reaches down and up, by Zou and Donner's (2008) MOVER.

    It joins Wilson's interval for each, by their correlation. So a saving that comes from a few
    storms gets a lopsided interval, where Student's t would fall short above.
    """
    pulls, reaches = [], []
    for values, weights in means:
        share = mean_of(values / (values.max() or 1), weights)
        spread = share.spread(groups)
        rows = effective_rows(share.value, spread, confidence)
        bounds = np.array([*wilson(share.value, rows, normal_reach(confidence))])
        reaches.append(values.max() * np.abs(bounds - share.value))
        pulls.append(spread.pulls / (spread.error or math.inf))
    a, b, correlation = reaches[0], reaches[1][::-1], pulls[0] @ pulls[1]
    return np.asarray(np.sqrt(np.maximum(a**2 + b**2 - 2 * correlation * a * b, 0)) * [-1, 1])
