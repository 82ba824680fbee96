"""See that a learner's summary quotes their report."""

import re
from functools import partial
from typing import Any

from helpers.language import tr

from .._kinds import Flaw, Remarks
from .table import Table


def _says(sentences: str, figure: float | None, scale: int = 100) -> bool:
    """It may be rounded from the figure or from its print. A share may be a percentage."""
    if figure is None:
        return False
    for digits in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", sentences)):
        places, seen = len(digits.partition(".")[2]), [figure, round(figure, 3)]
        readings = [scale * each for each in seen] + (seen if places else [])
        if any(abs(float(digits) - each) <= 0.5001 / 10**places for each in readings):
            return True
    return False


def inspect_sentences(_: Table, sentences: Any, report: Any) -> Remarks:
    if not isinstance(sentences, str) or not hasattr(report, "to_dict"):
        raise Flaw(
            tr("Hand in your sentences as text, in quotes, and then what `evaluate` returned.")
        )
    if not sentences.strip(". \n"):
        raise NotImplementedError
    model, says = report.to_dict()["models"][0], partial(_says, sentences)
    is_given = {
        tr("the number of positives caught"): says(model["confusion"]["tp"], 1),
        tr("the number of false alarms"): says(model["confusion"]["fp"], 1),
        tr("both ends of one of its intervals, such as recall's"): any(
            says(each["low"]) and says(each["high"]) for each in model["metrics"].values()
        ),
    }
    if lacking := [what for what in is_given if not is_given[what]]:
        figures = tr("; ").join(lacking)
        raise Flaw(
            tr("""A reader needs these from the report, in
                digits: {figures}.""").format(figures=figures),
            "figures-missing",
        )
    yield tr("""The report's two counts and one of its intervals all appear in your sentences. The
        check cannot judge what you say about those, so ask someone who has not seen this notebook
        what you recommend, and why.""")
