"""The threshold that the caller gave, or the aim that one should be chosen for."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from helpers import metrics
from helpers._inputs import Array, as_budget, require_within
from helpers._rounding import shortest_threshold

from ._case import Case

DEFAULT_THRESHOLD = 0.5
_TYPED_DIGITS = 4  # a threshold that was given with no more is shown as it is


@dataclass
class Aim:
    """A threshold to use, and what a recommended one should achieve."""

    threshold: float | None
    min_recall: float | None
    min_precision: float | None
    max_flagged: int | str | None
    cost_fp: float | None
    cost_fn: float | None

    def __post_init__(self) -> None:
        if (len(self.goal) > 1 or self.costs) and set(self.goal) != {"cost_fp", "cost_fn"}:
            raise ValueError(
                "Give one aim: a minimum recall, a minimum precision, a number to flag, or both of"
                " the two costs."
            )
        if self.threshold is not None:
            require_within("threshold", self.threshold, -np.inf, np.inf)
            self.threshold = float(self.threshold)

    @property
    def goal(self) -> dict[str, Any]:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        given.pop("threshold", None)
        return {
            name: each if isinstance(each, str) else float(each) for name, each in given.items()
        }

    @property
    def costs(self) -> dict[str, Any]:
        return {name: value for name, value in self.goal.items() if name.startswith("cost")}

    @property
    def is_empty(self) -> bool:
        return self.threshold is None and not self.goal

    def budget(self, case: Case) -> float | None:
        """The share of rows that may be flagged. A count is of the rows that choose."""
        if self.max_flagged is None:
            return None
        rows = case.validation or case.rows
        total = float(rows.class_sizes.sum())
        allowed = as_budget(self.max_flagged, total)
        if allowed >= total and rows.weights is not None and not isinstance(self.max_flagged, str):
            raise ValueError(
                f"The number to flag is counted by weight, and the weights add up to only"
                f" {total:g}, so {allowed:g} would flag every row. Give a share instead, such as"
                " --max-flagged 5%."
            )
        return allowed / total

    def confidence(self, case: Case) -> float:
        """A threshold fitted to the test labels flatters. To hold as often, intervals widen."""
        saw_the_labels = self.goal and self.max_flagged is None and case.validation is None
        return 0.985 if saw_the_labels and self.threshold is None else 0.95

    def choose(self, case: Case, model: int) -> dict[str, Any]:
        """The threshold to measure a model at, and the recommendation if there is a goal.

        The threshold is nan if nothing says where to cut scores that are not probabilities.
        """
        if self.is_empty:
            fits = case.rows.outputs.min() >= 0 and case.rows.outputs.max() <= 1
            default = DEFAULT_THRESHOLD if fits else math.nan
            return {"threshold": default, "shortest_threshold": default}
        parts = [each.outputs[model] for each in (case.rows, case.validation) if each]
        scores, chosen = np.concatenate(parts), dict[str, Any]()
        if self.goal:
            rows = case.validation or case.rows
            best = metrics.best_threshold(
                rows.truth, rows.outputs[model], sample_weight=rows.weights, **self.goal
            )
            chosen = _with_its_shortest(best.threshold, scores)
            advice = {**self.goal, **asdict(best), **chosen, "held_out": rows is not case.rows}
            chosen["recommendation"] = advice
        if self.threshold is not None:
            chosen |= _with_its_shortest(self.threshold, scores)
            if float(f"{self.threshold:.{_TYPED_DIGITS}g}") == self.threshold:
                chosen["shortest_threshold"] = self.threshold
        return chosen


def _with_its_shortest(threshold: float, scores: Array) -> dict[str, Any]:
    """Also the number with the fewest digits that flags just the same rows."""
    flagged, shortest = scores >= threshold, threshold
    if flagged.any():
        # One step up, since NumPy rounds a threshold to float32 for such scores.
        too_low = (
            -math.inf if flagged.all() else float(np.nextafter(scores[~flagged].max(), np.inf))
        )
        shortest = float(shortest_threshold(scores[flagged].min().item(), too_low, 1))
    return {"threshold": threshold, "shortest_threshold": shortest}
