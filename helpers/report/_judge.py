"""Put a report together from its parts."""

import warnings

from helpers import metrics

from . import _measure, _slices
from ._aim import Aim
from ._case import Case, Inputs, prepare
from ._findings import findings
from ._measure import Figures
from ._notes import notes
from ._progress import Progress, unseen
from ._report import Report
from ._resampling import Resampler

_QUICK_ROWS = 3_000  # done in a moment, so a lesson's saved output never catches a progress line


def judge(inputs: Inputs, aim: Aim, progress: Progress) -> Report:
    if len(inputs.truth) <= _QUICK_ROWS and not inputs.by:
        progress = unseen
    case = _case_for(inputs, aim, progress)
    # What the metrics would warn of, the findings say in full.
    with warnings.catch_warnings(action="ignore", category=metrics.MetricWarning):
        figures = _figures(case, inputs.names, aim, Resampler(len(case.rows), progress))
    figures |= {"findings": findings(figures), "notes": notes(case, aim, figures["groups"])}
    return Report(figures, case)


def _case_for(inputs: Inputs, aim: Aim, progress: Progress) -> Case:
    """The rows to judge, if the options make sense together."""
    if inputs.predictions and not aim.is_empty:
        raise ValueError("Thresholds and aims need scores, not predictions.")
    if inputs.scores and inputs.abstain:
        raise ValueError("--abstain is for predictions. Every score is an answer.")
    case = prepare(inputs, progress)
    if inputs.split and aim.goal and not (case.validation and case.validation.has_two_classes):
        raise ValueError(
            "An aim needs rows of both classes marked validation, to choose the threshold on. Mark"
            " some, or give --threshold."
        )
    return case


def _figures(case: Case, names: list[str], aim: Aim, resampler: Resampler) -> Figures:
    figures = _measure.about_rows(case)
    figures["models"] = [_model(case, n, name, aim, resampler) for n, name in enumerate(names)]
    if len(names) == 2:
        resampler.begin("Comparing the models")
        figures["comparison"] = _measure.comparison(case, resampler)
    if case.slices:
        figures["by"] = _slices.measure(case, figures["models"], resampler)
    return figures


def _model(case: Case, number: int, name: str, aim: Aim, resampler: Resampler) -> Figures:
    resampler.begin(f"Measuring model {number + 1}")
    threshold, recommendation = aim.choose(case, number) if case.has_scores else (None, None)
    figures = {"name": name, **_measure.model(case, case.rows, number, threshold, resampler)}
    if recommendation:
        figures["recommendation"] = recommendation
    if case.has_scores:
        figures |= _measure.about_scores(case.rows, case.rows.outputs[number])
    if case.non_answers:
        figures |= _measure.about_non_answers(case, number, resampler)
    return figures
