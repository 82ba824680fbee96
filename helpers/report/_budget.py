"""Recall with each model held to the budget on the test rows, so overspending gains nothing."""

import math

import numpy as np

from helpers import metrics
from helpers._inputs import Array

from ._measure import Figures, measured, share
from ._rows import Rows


def recall_within(budget: float, rows: Rows) -> list[Figures]:
    """Each model's and then, if there are two, the first's minus the second's."""
    flags, slips = [], np.zeros((len(rows.outputs), 2))
    for scores, slip in zip(rows.outputs, slips, strict=True):
        table = metrics.threshold_table(rows.truth, scores, sample_weight=rows.weights)
        shares = (table["tp"] + table["fp"]) / rows.class_sizes.sum()
        stop = np.flatnonzero(shares <= budget * (1 + 1e-12))[-1]  # no label has a say
        flags.append(scores >= table["threshold"][stop])
        if rows.weights is not None:
            # A few heavy rows may settle where the budget runs out. The doubt about the share
            # flagged says how far that place could slip, as in Woodruff's (1952) interval.
            spent = share(rows, flags[-1])
            ends = np.interp([spent["low"], spent["high"]], shares, table["recall"])
            slip[:] = np.abs(ends - table["recall"][stop])
    found = [
        _widened(measured("recall", rows, flagged), slip, lowest=0)
        for flagged, slip in zip(flags, slips, strict=True)
    ]
    if len(flags) == 2:
        slip = np.hypot(slips[0], slips[1][::-1]) * (flags[0] != flags[1]).any()
        found.append(_widened(measured("recall", rows, *flags), slip, lowest=-1))
    return found


def _widened(figure: Figures, slip: Array, lowest: float) -> Figures:
    """Two independent doubts add as the sides of a right triangle do."""
    value = figure["value"]
    down, up = map(math.hypot, [figure["low"] - value, figure["high"] - value], slip)
    low, high = np.clip([value - down, value + up], lowest, 1).tolist()
    return {"value": value, "low": low, "high": high}
