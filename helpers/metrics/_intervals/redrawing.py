"""Draw the bootstrap's test sets, and warn where there are too few rows or groups for it."""

import contextlib
import math
import warnings
from collections.abc import Callable, Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, MetricWarning, as_groups, as_tail, as_whole_number, warn

from .spread import student_reach

FEW_ROWS = 20


def redrawn_rows(
    truth: Array,
    groups: ArrayLike | None,
    n_resamples: int,
    confidence: float,
    random_state: int | None,
) -> tuple[Iterator[Array], float]:
    """The row numbers of each redrawn test set, and the share to cut off at each end."""
    tail, n_resamples = as_tail(confidence), as_whole_number("n_resamples", n_resamples, 2)
    _check_class_sizes(truth)
    group_of_row = None if groups is None else as_groups(groups)
    draw = _row_drawer(len(truth), group_of_row, np.random.default_rng(random_state))
    if group_of_row is not None:
        tail = _tail_for_groups(tail, truth, group_of_row)
    return (_draw_two_classes(truth, draw) for _ in range(n_resamples)), tail


@contextlib.contextmanager
def one_warning_for_all() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", MetricWarning)
        yield
    if raised:
        warn(f"The resamples raised {len(raised)} warnings. The first: {raised[0].message}")


def _row_drawer(
    rows: int, group_of_row: Array | None, rng: np.random.Generator
) -> Callable[[], Array]:
    if group_of_row is None:
        return lambda: rng.integers(rows, size=rows)
    count = int(group_of_row.max()) + 1
    if count < 2:
        raise ValueError("Every row is in one group, so there is nothing to redraw. Check groups.")
    if count < FEW_ROWS:
        warn(f"With only {count} groups, bootstrap intervals tend to be too narrow.")

    def draw() -> Array:
        times_drawn = np.bincount(rng.integers(count, size=count), minlength=count)
        return np.repeat(np.arange(rows), times_drawn[group_of_row])

    return draw


def _draw_two_classes(truth: Array, draw: Callable[[], Array]) -> Array:
    """Row numbers drawn with replacement, and drawn again if they hold only one class.

    Classes are not drawn separately: that would freeze the prevalence and narrow the interval.
    """
    while True:
        rows = draw()
        first = truth[rows[0]]
        if any(truth[row] != first for row in rows):
            return rows


def _check_class_sizes(truth: Array) -> None:
    sizes = np.unique(truth, return_counts=True)[1]
    if len(sizes) < 2:
        raise ValueError("y_true holds only one class. For a share of rows, use wilson_interval.")
    if sizes.min() < FEW_ROWS:
        warn(
            f"The rarest class has only {sizes.min()} rows. With fewer than {FEW_ROWS}, bootstrap "
            "intervals tend to be too narrow: use metric_interval, or collect more."
        )


def _tail_for_groups(tail: float, truth: Array, groups: Array) -> float:
    """Hesterberg's (2015) expanded percentiles, as a few groups may hold most of a class."""
    classes, counts = np.unique(truth, return_counts=True)
    sizes = np.unique(groups[truth == classes[counts.argmin()]], return_counts=True)[1]
    effective = max(sizes.sum() ** 2 / (sizes**2).sum(), 2)
    t = student_reach(1 - 2 * tail, effective - 1)
    return NormalDist().cdf(-t * math.sqrt(effective / (effective - 1)))
