"""An exercise's verdicts as plain data, so that a web page can give them with no Python."""

import math
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from . import _wording
from ._diagnosis import forms_for_several, number_slips
from ._judge import judge
from ._kinds import Choice, Exercise, Mistake, Number
from ._notebook import MARKED


def as_data(exercise: Exercise) -> dict[str, Any]:
    """Each option's verdict for a Choice, and each slip's value and words for a Number.

    Every kind has `markup`, the pattern for code and emphasis in a message.
    """
    exercise = replace(exercise, is_on_a_page=True)
    data: dict[str, Any] = {"markup": MARKED.pattern}
    if isinstance(exercise, Choice):
        options = sorted([exercise.answer, *exercise.wrong])
        data["verdicts"] = {option: asdict(judge(exercise, option)) for option in options}
    elif isinstance(exercise, Number):
        data["number"] = _number(exercise)
    return data


def _number(exercise: Number) -> dict[str, Any]:
    figure = _wording.checkpoint(exercise)
    return {
        "answer": float(exercise.answer),
        "decimals": exercise.decimals,
        "leeway": exercise.leeway,
        "checkpoint": float(exercise.answer if figure is None else figure),
        "slips": {
            "distinct": _listed(number_slips.distinct_slips(exercise)),
            "rounding": _listed(number_slips.rounding_slips(exercise)),
            "listed": _listed(number_slips.slips_as_percentages(exercise)),
            "percentage": asdict(number_slips.percentage_slip()),
        },
        "words": {
            "passed": _wording.correct(exercise.reasoning).message,
            "failed": _wording.not_yet("{why}").message,
            "several": forms_for_several(),
            "withCheckpoint": _wording.wrong_number_forms(exercise, figure),
            "plain": _wording.wrong_number_forms(exercise, None),
        },
    }


def _listed(slips: Iterable[Mistake]) -> list[dict[str, Any]]:
    """A slip that divides by zero gives nothing that could be typed, or that JSON could hold."""
    return [asdict(s) | {"gives": float(s.gives)} for s in slips if math.isfinite(s.gives)]
