"""The thresholds that the explorer steps through, with exact counts for each."""

from decimal import ROUND_FLOOR, Decimal
from typing import Any

import numpy as np

from helpers import metrics
from helpers._inputs import Array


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
    if start is None:
        first = int(np.argmax(table["recall"] - table["fpr"]))
    else:
        first = int(np.count_nonzero(thresholds[1:] >= np.float64(start)))
    kept = _thinned(thresholds, tp, fp, first, limit)
    below = np.append(thresholds[1:], thresholds[-1])
    labels = ["inf", *(_shortest(thresholds[row], below[row]) for row in kept[1:])]
    position = int(np.searchsorted(kept, first))
    if start is not None:
        labels[position] = repr(float(start)).removesuffix(".0")
    return {
        "name": name,
        "labels": labels,
        "scores": [float(f"{score:.10g}") for score in thresholds[kept[1:]]],
        "tp": _counts(tp[kept]),
        "fp": _counts(fp[kept]),
        "start": position,
        "thinned": len(kept) < len(thresholds),
    }


def _counts(column: Array) -> list[float]:
    """Weighted counts are cut to six digits, to keep the page small."""
    return [float(f"{n:.6g}") for n in column] if column.dtype.kind == "f" else column.tolist()


def _thinned(thresholds: Array, tp: Array, fp: Array, first: int, limit: int) -> Array:
    """Row numbers spread evenly over the positives, the negatives and the range of scores."""
    if len(tp) <= limit:
        return np.arange(len(tp))
    even = np.linspace(0, 1, limit // 3 - 1)
    depth = float(thresholds[1]) - thresholds[1:].astype(np.float64)
    spread = [np.searchsorted(column, even * column[-1]) for column in (tp, fp, depth)]
    spread[2] += 1
    return np.unique(np.concatenate([[0, first, len(tp) - 1], *spread]))


def _shortest(score: float, next_lower: float) -> str:
    """The shortest decimal that flags the same rows as `score`, so that it can be typed back in."""
    exact = Decimal(str(score))
    if score != next_lower:
        for digits in range(3, 17):
            unit = Decimal(1).scaleb(exact.adjusted() + 1 - digits)
            shorter = float(exact.quantize(unit, ROUND_FLOOR))
            if float(next_lower) < shorter <= float(score):
                return repr(shorter).removesuffix(".0")
    return str(score).removesuffix(".0")
