"""Seeded bootstrap intervals, at a cost that hardly grows with the rows."""

import itertools
import math
from collections.abc import Callable
from dataclasses import asdict
from typing import TypeAlias

import numpy as np

from helpers import metrics
from helpers._groups import tail_for_groups
from helpers._inputs import Array
from helpers.metrics import Interval

from ._progress import Progress
from ._rows import Rows

Metric: TypeAlias = Callable[..., float]

RESAMPLES = 1_000
PLAIN_UP_TO = 20_000  # rows; up to here, the intervals are those of the lessons' bootstrap
BUNDLES = 2_000
UNDEFINED = Interval(math.nan, math.nan, math.nan)
_EDGES_PER_CLASS = 150


class Resampler:
    """The size of the whole test set settles the method, for its slices too."""

    def __init__(self, rows: int, progress: Progress) -> None:
        self.progress, self._is_large, self._stage = progress, rows > PLAIN_UP_TO, ""

    def begin(self, stage: str) -> None:
        self._stage = stage
        self.progress(stage)

    def intervals(
        self, wanted: dict[str, Metric], rows: Rows, outputs: list[Array], are_scores: bool
    ) -> dict[str, dict[str, float]]:
        """Each metric's interval for one output, or for the first of two minus the second."""
        if not rows.has_two_classes:
            found = [UNDEFINED] * len(wanted)
        elif rows.is_one_group:
            found = [Interval(_figure(m, rows, outputs), *UNDEFINED) for m in wanted.values()]
        elif self._is_large:
            found = self._bundled(list(wanted.values()), rows, outputs, are_scores)
        else:
            found = [self._plain(metric, rows, outputs) for metric in wanted.values()]
        return dict(zip(wanted, map(asdict, found), strict=True))

    def _plain(self, metric: Metric, rows: Rows, outputs: list[Array]) -> Interval:
        done = itertools.count()
        # Small integers in the outputs' order are quicker to sort than scores.
        if outputs[0].dtype.kind == "f":
            outputs = [np.unique(each, return_inverse=True)[1].astype(np.int32) for each in outputs]

        def measure(truth: Array, drawn: Array) -> float:
            self._report(next(done))
            weights = None if rows.weights is None else rows.weights[drawn]
            return _gap([metric(truth, each[drawn], sample_weight=weights) for each in outputs])

        return metrics.bootstrap_interval(
            measure, rows.truth, np.arange(len(rows)), n_resamples=RESAMPLES, groups=rows.groups
        )

    def _bundled(
        self, wanted: list[Metric], rows: Rows, outputs: list[Array], are_scores: bool
    ) -> list[Interval]:
        """Deal the rows, or groups, at random into bundles, and redraw the bundles.

        Bundles are as independent as what they hold, so the figures vary just as much. A resample
        then needs only each bundle's totals, and no row.
        """
        rng = np.random.default_rng(0)
        units = np.arange(len(rows)) if rows.groups is None else _renumbered(rows.groups)[1]
        count = min(int(units.max()) + 1, BUNDLES)
        bundle = (rng.permutation(int(units.max()) + 1) % count)[units]
        self.progress(f"{self._stage}: bundling the rows")
        tables = [
            _Totals(rows, _binned(each, rows.truth) if are_scores else each, bundle, count)
            for each in outputs
        ]

        def measure(times_drawn: Array) -> list[float]:
            drawn = [table.drawn(times_drawn) for table in tables]
            if len(np.unique(drawn[0][0])) < 2:
                return []
            return [
                _gap([metric(truth, output, sample_weight=w) for truth, output, w in drawn])
                for metric in wanted
            ]

        resampled: list[list[float]] = []
        while len(resampled) < RESAMPLES:  # one that holds a single class is drawn again
            self._report(len(resampled))
            if figures := measure(np.bincount(rng.integers(count, size=count), minlength=count)):
                resampled.append(figures)
        tail = 0.025 if rows.groups is None else tail_for_groups(0.025, rows.truth, rows.groups)
        # The bins give only the reach on each side. The figure in the middle is the exact one.
        reach = np.quantile(resampled, [tail, 1 - tail], axis=0) - measure(np.ones(count))
        exact = np.array([_figure(metric, rows, outputs) for metric in wanted])
        low, high = np.clip(exact + reach, -1 if len(outputs) == 2 else 0, 1)
        return list(map(Interval, exact.tolist(), low.tolist(), high.tolist()))

    def _report(self, done: int) -> None:
        self.progress(f"{self._stage}: resample {done:,} of {RESAMPLES:,}")


class _Totals:
    """For each pair of truth and output that occurs, its weight in each bundle."""

    def __init__(self, rows: Rows, output: Array, bundle: Array, count: int) -> None:
        from scipy.sparse import csr_array  # slow to load, and small files do without

        lowest = int(output.min())
        span = int(output.max()) - lowest + 1
        pairs, pair_of_row = _renumbered(rows.truth * span + (output - lowest))
        self._truth, self._output = (pairs // span).astype(rows.truth.dtype), pairs % span + lowest
        weights = np.ones(len(rows)) if rows.weights is None else rows.weights
        self._table = csr_array((weights, (pair_of_row, bundle)), shape=(len(pairs), count))

    def drawn(self, times_drawn: Array) -> tuple[Array, Array, Array]:
        """Truth, output and weight: a few weighted rows that stand for a whole resample."""
        weights = self._table @ times_drawn
        return self._truth[weights > 0], self._output[weights > 0], weights[weights > 0]


def _figure(metric: Metric, rows: Rows, outputs: list[Array]) -> float:
    return _gap([metric(rows.truth, each, sample_weight=rows.weights) for each in outputs])


def _gap(figures: list[float]) -> float:
    """The one figure, or the first minus the second."""
    return figures[0] - sum(figures[1:])


def _renumbered(numbers: Array) -> tuple[Array, Array]:
    """What np.unique(numbers, return_inverse=True) gives for small whole numbers, with no sort."""
    present = np.bincount(numbers) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[numbers]


def _binned(scores: Array, is_positive: Array) -> Array:
    """Each score's bin. They are finest at the ends of each class, where a few rows matter most."""
    edges = []
    for own in (np.sort(scores[is_positive]), np.sort(scores[~is_positive])):
        odds = np.geomspace(1 / len(own), len(own), _EDGES_PER_CLASS)
        edges.append(own[(len(own) * odds / (1 + odds)).astype(int)])
    rising = np.unique(np.concatenate(edges))
    # A score equal to an edge has a bin of its own, so that a large tie stays apart from the rest.
    above = np.searchsorted(rising, scores)
    return np.where(rising.take(above, mode="clip") == scores, 2 * above + 1, 2 * above)
