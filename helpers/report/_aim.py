"""The threshold that the caller gave, or the aim that one should be chosen for."""

from dataclasses import asdict, dataclass

import numpy as np

from helpers import metrics
from helpers._inputs import require_within

from ._case import Case
from ._measure import Figures

DEFAULT_THRESHOLD = 0.5


@dataclass
class Aim:
    """A threshold to use, and what a recommended one should achieve."""

    threshold: float | None
    min_recall: float | None
    min_precision: float | None
    max_flagged: int | None
    cost_fp: float | None
    cost_fn: float | None

    def __post_init__(self) -> None:
        if (len(self.goal) > 1 and set(self.goal) != {"cost_fp", "cost_fn"}) or (
            self.cost_fp is None
        ) != (self.cost_fn is None):
            raise ValueError(
                "Give one aim: a minimum recall, a minimum precision, a number to flag, or both of"
                " the two costs."
            )
        if self.threshold is not None:
            require_within("threshold", self.threshold, -np.inf, np.inf)
            self.threshold = float(self.threshold)

    @property
    def goal(self) -> Figures:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return {name: float(value) for name, value in given.items() if name != "threshold"}

    @property
    def is_empty(self) -> bool:
        return self.threshold is None and not self.goal

    def choose(self, case: Case, model: int) -> tuple[float, Figures | None]:
        """The threshold to measure a model at, and the recommendation if there is a goal."""
        if not self.goal:
            return DEFAULT_THRESHOLD if self.threshold is None else self.threshold, None
        rows = case.validation or case.rows
        best = metrics.best_threshold(
            rows.truth, rows.outputs[model], sample_weight=rows.weights, **self.goal
        )
        recommendation = {**self.goal, **asdict(best), "held_out": rows is not case.rows}
        return best.threshold if self.threshold is None else self.threshold, recommendation
