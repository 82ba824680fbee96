"""The steps that a learner can check on a table of their own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from helpers.language import tr

from .._judge import judge_work
from .._kinds import Remarks
from .._notebook import show_verdict
from .._verdict import Verdict
from . import columns, models, raw, sentences, splits, thresholds
from .table import Table

_STEPS: dict[str, Callable[..., Remarks]] = {
    "table": raw.inspect_table,
    "columns": columns.inspect_columns,
    "split": splits.inspect_split,
    "model": models.inspect_model,
    "threshold": thresholds.inspect_threshold,
    "sentences": sentences.inspect_sentences,
}


class OwnTable:
    """Checks work on one table. `times` is its time column as numbers or dates, or None."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.times = None if table.times is None else table.times.copy()

    def check(self, step: str, answer: Any, **aim: float | None) -> Verdict:
        """Judge one step, and show the verdict.

        "table": table
        "columns": (X, y)
        "split": (X_train, X_test, y_train, y_test)
        "model": (model, X_train, X_test, y_train, y_test)
        "threshold": (threshold, valid_score, test_score, y_valid, y_test), with `cost_of_a_miss=`
        (in false alarms) or `budget=` (the share of rows that may be flagged)
        "sentences": (sentences, report)
        """
        if not isinstance(step, str) or step not in _STEPS:
            raise ValueError(
                tr("The step's name goes first, and is one of {steps}.").format(steps=list(_STEPS))
            )
        if aim and (step != "threshold" or not set(aim) <= {"cost_of_a_miss", "budget"}):
            raise ValueError(
                tr("""The step "{step}" does not take {given}. Only "threshold" has an aim, which is
                    `cost_of_a_miss=` or `budget=`.""").format(step=step, given=list(aim))
            )
        verdict = judge_work(step, partial(_STEPS[step], self._table, **aim), answer)
        show_verdict(verdict, None)
        return verdict
