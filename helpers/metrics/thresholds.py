"""Lesson 09: the threshold that best meets an aim."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, as_budget, divide, require_costs, require_within
from helpers.language import tr

from .f_scores import weights_of_mistakes
from .sweep import threshold_table


@dataclass(frozen=True)
class ThresholdChoice:
    """A threshold, and what it does on the rows that chose it. Pass it on unrounded."""

    threshold: float
    tn: float
    fp: float
    fn: float
    tp: float
    precision: float
    recall: float


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    beta: float | None = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    max_flagged: int | str | None = None,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
) -> ThresholdChoice:
    """The threshold that best meets one aim. Of equally good ones, the highest.

    beta: the largest F-beta.
    min_recall: the fewest rows flagged with at least this recall.
    min_precision: the most positives caught with at least this precision.
    cost_fp and cost_fn: the lowest total cost. If flagging nothing is cheapest, that is inf.
    max_flagged: the top rows, up to this count or a share such as "5%". No tie is split.

    >>> best_threshold([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.3, 0.2], min_recall=0.6).threshold
    0.7
    """
    aims = (beta, min_recall, min_precision, cost_fp, max_flagged)
    if sum(aim is not None for aim in aims) != 1 or (cost_fp is None) != (cost_fn is None):
        raise ValueError(
            "Give exactly one aim: beta, min_recall, min_precision, max_flagged, "
            "or cost_fp together with cost_fn."
        )
    table = threshold_table(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    tp, fp, fn = table["tp"], table["fp"], table["fn"]
    if tp[-1] == 0:
        raise ValueError("y_true has no positives to catch. Check pos_label and the rows.")

    # Give every threshold a merit for this aim, and take the one with the most.
    if beta is not None:
        fp_weight, fn_weight = weights_of_mistakes(beta)
        merit = divide(tp, tp + fp_weight * fp + fn_weight * fn, undefined=0)
    elif min_recall is not None:
        require_within("min_recall", min_recall, 0, 1)
        merit = table["recall"] >= min_recall
    elif min_precision is not None:
        merit = _caught_at_precision(table, min_precision)
    elif max_flagged is not None:
        merit = _flagged_within(tp + fp, max_flagged)
    elif cost_fp is not None and cost_fn is not None:
        require_costs(cost_fp, cost_fn)
        merit = -(float(cost_fp) * fp + float(cost_fn) * fn)
    # Rounding must not pick between equals: 3 x 0.1 and 1 x 0.3 are the same cost.
    row = np.isclose(merit, merit.max(), rtol=1e-14, atol=0).argmax()
    return ThresholdChoice(*(table[field.name].item(row) for field in fields(ThresholdChoice)))


def _caught_at_precision(table: dict[str, Array], floor: float) -> Array:
    require_within("min_precision", floor, 0, 1)
    allowed = table["precision"] >= floor
    if not allowed.any():
        raise ValueError(
            tr("""No threshold reaches a precision of {floor}: the best is {best:.6g}. Lower
                min_precision, or
                improve the model.""").format(floor=floor, best=np.nanmax(table["precision"]))
        )
    return np.where(allowed, table["tp"], -1)


def _flagged_within(flagged: Array, max_flagged: int | str) -> Array:
    budget = as_budget(max_flagged, flagged[-1])
    if flagged[1] > budget:
        raise ValueError(
            tr("""The top score alone flags {rows:g} rows, more than max_flagged={max_flagged}. A
                threshold cannot split a tie: raise the budget, or
                use finer scores.""").format(rows=flagged[1], max_flagged=max_flagged)
        )
    return np.where(flagged <= budget, flagged, -1)
