"""Put a report together from its parts."""

from functools import partial

from helpers.language import tr

from . import _measure, _slices
from ._advice import advise, decision
from ._aim import Aim
from ._budget import recall_within
from ._case import Case, Inputs, prepare
from ._findings import findings
from ._measure import Figures
from ._notes import notes
from ._progress import Progress, unseen
from ._report import Report

_QUICK_ROWS = 3_000  # done in a moment, so a lesson's saved output never catches a progress line


def judge(inputs: Inputs, aim: Aim, progress: Progress) -> Report:
    if len(inputs.truth) <= _QUICK_ROWS and not inputs.by:
        progress = unseen
    case = _case_for(inputs, aim, progress)
    figures = {"source": inputs.source, **_figures(case, inputs.names, aim, progress)}
    figures |= {"findings": findings(figures, aim), "notes": notes(case, aim, figures)}
    return Report(figures, case)


def _case_for(inputs: Inputs, aim: Aim, progress: Progress) -> Case:
    """The rows to judge, if the options make sense together."""
    if inputs.predictions and not aim.is_empty:
        raise ValueError(tr("Thresholds and aims need scores, not predictions."))
    if inputs.scores and inputs.abstain:
        raise ValueError(tr("--abstain is for predictions. Every score is an answer."))
    case = prepare(inputs, progress)
    if case.validation is None:
        can_choose = not inputs.split or aim.threshold is not None
    else:
        can_choose = case.validation.has_two_classes
    if aim.goal and not can_choose:
        raise ValueError(
            tr("""An aim needs rows of both classes marked validation, to choose the threshold on.
                Mark some, or give --threshold.""")
        )
    return case


def _figures(case: Case, names: list[str], aim: Aim, progress: Progress) -> Figures:
    figures = _measure.about_rows(case) | {"budget": aim.budget(case)}
    figures["threshold_given"] = aim.threshold is not None
    models = figures["models"] = [
        _model(case, n, name, aim, progress) for n, name in enumerate(names)
    ]
    if len(names) == 2:
        progress(tr("Comparing the models"))
        figures["comparison"] = _measure.comparison(case, models)
    if aim.goal:
        _add_the_aim(figures, case, aim)
    if len(names) == 2:
        figures["decision"] = decision(figures, aim)
    if case.slices:
        figures["by"] = _slices.measure(case, models, progress)
    return figures


def _model(case: Case, number: int, name: str, aim: Aim, progress: Progress) -> Figures:
    progress(tr("Measuring model {number}").format(number=number + 1))
    figures: Figures = {"name": name, "advice": None}
    figures |= aim.choose(case, number) if case.has_scores else {}
    figures |= _measure.model(
        case, case.rows, number, figures.get("threshold"), progress, aim.confidence(case)
    )
    if case.has_scores:
        figures |= _measure.about_scores(case.rows, case.rows.outputs[number])
    if case.non_answers:
        figures |= _measure.about_non_answers(case, number, progress)
    return figures


def _add_the_aim(figures: Figures, case: Case, aim: Aim) -> None:
    """Each model's advice. Costs and a budget also bring a figure of their own."""
    rows, models, budget = case.rows, figures["models"], figures["budget"]
    flags, confidence = _measure.flagged_by_each(case, models), aim.confidence(case)
    for model, flagged in zip(models, flags, strict=True):
        model |= advise(model, rows, flagged, aim, budget, confidence)
    if aim.costs:
        figures["baseline_cost"] = models[0]["no_model"]["value"]
        cost = partial(_measure.measured, "cost", rows, **aim.costs)
        for model, flagged in zip(models, flags, strict=True):
            model["metrics"]["cost"] = cost(flagged, confidence=confidence)
        if len(models) == 2:
            figures["comparison"]["cost"] = cost(*flags)
            if case.validation and aim.threshold is None:
                best = (x >= aim.best_on(rows, n)["threshold"] for n, x in enumerate(rows.outputs))
                figures["comparison"]["lowest_cost"] = cost(*best)
    elif budget:
        tables = [*(model["metrics"] for model in models), figures.get("comparison", {})]
        for table, figure in zip(tables, recall_within(budget, rows), strict=False):
            table["recall_within_budget"] = figure
