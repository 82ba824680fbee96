"""The steps that a learner can check on a table of their own."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from .._judge import judge_work
from .._kinds import Flaw
from .._notebook import show_verdict
from .._verdict import Verdict
from . import columns, models, raw, splits, thresholds
from .table import Table


def _inspect_sentences(_: Table, sentences: Any, report: Any) -> str:
    if not isinstance(sentences, str) or not hasattr(report, "to_dict"):
        raise Flaw("Hand in your sentences as text, in quotes, and then what `evaluate` returned.")
    if not sentences.strip(". \n"):
        raise NotImplementedError
    model = report.to_dict()["models"][0]
    quoted = re.findall(
        r"(\d+(?:\.\d+)?)\s*(%|per ?cent)?", re.sub(r"(?<=\d),(?=\d{3})", "", sentences)
    )

    def says(figure: float | None) -> bool:
        """As a count, a fraction or a percentage, to as many places as were written."""
        return figure is not None and any(
            abs(float(digits) - figure * unit) <= 0.5001 * 10 ** -len(digits.partition(".")[2])
            for digits, _ in quoted
            for unit in (1, 100)
            if (unit == 100) <= (figure < 1) and (unit == 100 or figure % 1 == 0 or "." in digits)
        )

    counts = {"positives caught": "tp", "false alarms": "fp"}
    lacking = [
        f"the number of {what}" for what, key in counts.items() if not says(model["confusion"][key])
    ]
    if not any(says(each["low"]) and says(each["high"]) for each in model["metrics"].values()):
        lacking.append("both ends of an interval")
    if lacking:
        raise Flaw(
            f"A reader needs these from the report, in digits: {'; '.join(lacking)}.",
            "figures-missing",
        )
    return (
        "They give the report's catches, its false alarms and an interval. The check cannot judge"
        " the reasoning, so ask someone who has not seen this notebook what you recommend, and why."
    )


_STEPS: dict[str, Callable[..., str]] = {
    "table": raw.inspect_table,
    "columns": columns.inspect_columns,
    "split": splits.inspect_split,
    "model": models.inspect_model,
    "threshold": thresholds.inspect_threshold,
    "sentences": _inspect_sentences,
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
            raise ValueError(f"The step's name goes first, and is one of {list(_STEPS)}.")
        inspector = partial(_STEPS[step], self._table, **aim)
        inspect.signature(_STEPS[step]).bind_partial(**aim)
        verdict = judge_work(step, inspector, answer)
        show_verdict(verdict, None)
        return verdict
