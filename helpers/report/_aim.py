"""The threshold that the caller gave, or the aim that one should be chosen for."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from helpers import metrics
from helpers._inputs import Array, as_budget, require_costs, require_within
from helpers._rounding import shortest_threshold
from helpers.language import tr

from ._case import Case
from ._rows import Rows

DEFAULT_THRESHOLD = 0.5
# Miller and Siegmund (1982): to hold 95% of the time at the best of all thresholds, an interval
# must hold this often at any one. It is their figure for a search of the middle 80% of scores.
_AFTER_A_SEARCH = 0.998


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
                tr("""Give one aim: a minimum recall, a minimum precision, a number to flag, or both
                    of the two costs.""")
            )
        if self.costs:
            require_costs(**self.costs)
        for floor in self.goal.keys() & {"min_recall", "min_precision"}:
            require_within(floor, self.goal[floor], 0, 1)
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
                tr("""The number to flag is counted by weight, and the weights add up to only
                    {total:g}, so {allowed:g} would flag every row. Give a share instead, such as
                    --max-flagged 5%.""").format(total=total, allowed=allowed)
            )
        return allowed / total

    def searches_the_test(self, case: Case) -> bool:
        """A recall floor or a budget only counts down the scores, and finds no lucky place."""
        searches = bool(self.costs) or self.min_precision is not None
        return searches and self.threshold is None and case.validation is None

    def confidence(self, case: Case) -> float:
        return _AFTER_A_SEARCH if self.searches_the_test(case) else 0.95

    def choose(self, case: Case, model: int) -> dict[str, Any]:
        """The threshold to measure a model at, and the recommendation if there is a goal.

        The threshold is nan if nothing says where to cut scores that are not probabilities.
        """
        threshold, chosen = self.threshold, {}
        if self.goal:
            best = self.best_on(case.validation or case.rows, model)
            chosen["recommendation"] = self.goal | best | {"held_out": case.validation is not None}
            threshold = best["threshold"] if threshold is None else threshold
        elif threshold is None:
            fits = case.rows.outputs.min() >= 0 and case.rows.outputs.max() <= 1
            threshold = DEFAULT_THRESHOLD if fits else math.nan
        return {"threshold": threshold, "shortest_threshold": threshold, **chosen}

    def best_on(self, rows: Rows, model: int) -> dict[str, Any]:
        """Where no threshold meets the aim, nothing is flagged, and `out_of_reach` says why."""
        scores, why = rows.outputs[model], None
        try:
            best = metrics.best_threshold(
                rows.truth, scores, sample_weight=rows.weights, **self.goal
            )
        except ValueError as error:  # the rows and the aim's own figures are checked already
            negatives, positives = rows.class_sizes.tolist()
            best = metrics.ThresholdChoice(math.inf, negatives, 0, positives, 0, math.nan, 0)
            why = str(error)
        short = _shortened(best.threshold, scores)
        return asdict(best) | {"threshold": short, "shortest_threshold": short, "out_of_reach": why}


def _shortened(threshold: float, scores: Array) -> float:
    """The number with the fewest digits that flags just the same of these scores."""
    flagged = scores >= threshold
    if not flagged.any():
        return threshold
    # One step up, since NumPy rounds a threshold to float32 for such scores.
    too_low = -math.inf if flagged.all() else float(np.nextafter(scores[~flagged].max(), np.inf))
    return float(shortest_threshold(scores[flagged].min().item(), too_low, 1))
