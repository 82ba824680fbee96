"""The thresholds that the explorer steps through, with exact counts for each."""

from collections import deque
from typing import Any

import numpy as np

from helpers import metrics
from helpers._inputs import Array
from helpers._rounding import shortest_threshold


def steps(
    is_positive: Array,
    scores: Array,
    weights: Array | None,
    name: str,
    start: float | None,
    limit: int,
) -> dict[str, Any]:
    """One model, as the page needs it. Step 0 flags nothing and the last flags everything."""
    table = metrics.threshold_table(is_positive, scores, sample_weight=weights)
    thresholds, tp, fp = table["threshold"], table["tp"], table["fp"]
    reach = _highest_that_flags(thresholds[1:], scores.dtype)
    if start is None:
        first = int(np.argmax(table["recall"] - table["fpr"]))
    else:
        first = int(np.count_nonzero(reach >= start))
    kept = _thinned(reach, tp, fp, first, limit)
    below = np.append(reach, -np.inf)
    labels = ["inf", *(shortest_threshold(thresholds[row], below[row], 3) for row in kept[1:])]
    position = int(np.searchsorted(kept, first))
    if start is not None:
        labels[position] = repr(float(start)).removesuffix(".0")
    return {
        "name": name,
        "labels": labels,
        "scores": reach[kept[1:] - 1].tolist(),
        "tp": _counts(tp[kept]),
        "fp": _counts(fp[kept]),
        "start": position,
        "thinned": len(kept) < len(thresholds),
    }


def _highest_that_flags(scores: Array, dtype: np.dtype[Any]) -> Array:
    """For each score, the highest threshold for which `score >= threshold` holds in NumPy.

    That is the score itself, except that NumPy rounds a threshold to float32 for such scores.
    """
    if dtype.kind != "f" or dtype.itemsize >= 8:
        return scores.astype(np.float64)
    halfway: Array = (scores + np.nextafter(scores.astype(dtype), np.inf)) / 2
    return np.where(halfway.astype(dtype) == scores, halfway, np.nextafter(halfway, -np.inf))


def _counts(column: Array) -> list[float]:
    """Weighted counts are cut to ten digits, to keep the page small."""
    return [float(f"{n:.10g}") for n in column] if column.dtype.kind == "f" else column.tolist()


def _thinned(scores: Array, tp: Array, fp: Array, first: int, limit: int) -> Array:
    """The steps that can be cheapest, and others spread over each class and the range of scores."""
    if len(tp) <= limit:
        return np.arange(len(tp))
    needed = [first, *_corners(tp.astype(float), fp.astype(float), limit // 2)]
    even = np.linspace(0, 1, (limit - len(needed)) // 3)
    spread = [np.searchsorted(column, even * column[-1]) for column in (tp, fp, scores[0] - scores)]
    spread[2] += 1
    return np.unique(np.concatenate([needed, *spread]))


def _corners(tp: Array, fp: Array, limit: int) -> list[int]:
    """The corners of the ROC curve's convex hull, coarsest first.

    Whatever the costs and the prevalence, the cheapest step is one of them.
    """
    corners = [0, len(tp) - 1]
    chords = deque([(0, len(tp) - 1)])
    while chords and len(corners) < limit:
        low, high = chords.popleft()
        up, across = tp[low : high + 1] - tp[low], fp[low : high + 1] - fp[low]
        farthest = low + int(np.argmax(up * across[-1] - across * up[-1]))
        if farthest > low:
            corners.append(farthest)
            chords += [(low, farthest), (farthest, high)]
    return corners
