"""The allowance that every bootstrap here makes for rows that come in groups."""

import math
from statistics import NormalDist

import numpy as np

from ._inputs import Array


def tail_for_groups(tail: float, truth: Array, groups: Array) -> float:
    """A thinner tail, as in Student's t, since a few groups may hold most of the rarest class."""
    classes, counts = np.unique(truth, return_counts=True)
    sizes = np.unique(groups[truth == classes[counts.argmin()]], return_counts=True)[1]
    effective = max(sizes.sum() ** 2 / (sizes**2).sum(), 2)
    z = NormalDist().inv_cdf(1 - tail)
    t = z * (1 + (z**2 + 1) / (4 * (effective - 1)))
    return NormalDist().cdf(-t * math.sqrt(effective / (effective - 1)))
