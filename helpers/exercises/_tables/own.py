"""The steps that a learner can check on a table of their own."""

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


def _says(sentences: str, figure: float | None) -> bool:
    """A count must be exact. A share may be a percentage, and rounded to the places written."""
    if figure is None:
        return False
    for digits in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", sentences)):
        places = len(digits.partition(".")[2])
        readings = [figure]
        if isinstance(figure, float):
            readings = [figure, 100 * figure] if places else [100 * figure]
        if any(abs(float(digits) - each) <= 0.5001 / 10**places for each in readings):
            return True
    return False


def _inspect_sentences(_: Table, sentences: Any, report: Any) -> str:
    if not isinstance(sentences, str) or not hasattr(report, "to_dict"):
        raise Flaw("Hand in your sentences as text, in quotes, and then what `evaluate` returned.")
    if not sentences.strip(". \n"):
        raise NotImplementedError
    model, says = report.to_dict()["models"][0], partial(_says, sentences)
    is_given = {
        "the number of positives caught": says(round(model["confusion"]["tp"])),
        "the number of false alarms": says(round(model["confusion"]["fp"])),
        "both ends of one of its intervals, such as recall's": any(
            says(each["low"]) and says(each["high"]) for each in model["metrics"].values()
        ),
    }
    if lacking := [what for what in is_given if not is_given[what]]:
        raise Flaw(
            f"A reader needs these from the report, in digits: {'; '.join(lacking)}.",
            "figures-missing",
        )
    return (
        "The report's two counts and one of its intervals all appear in them. The check cannot"
        " judge what you say about those, so ask someone who has not seen this notebook what you"
        " recommend, and why."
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
        if aim and (step != "threshold" or not set(aim) <= {"cost_of_a_miss", "budget"}):
            raise ValueError(
                f'The step "{step}" does not take {list(aim)}. Only "threshold" has an aim, which'
                " is `cost_of_a_miss=` or `budget=`."
            )
        verdict = judge_work(step, partial(_STEPS[step], self._table, **aim), answer)
        show_verdict(verdict, None)
        return verdict
