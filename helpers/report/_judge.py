"""Put a report together from its parts."""

from . import _measure, _slices
from ._aim import Aim
from ._case import Case, Inputs, prepare
from ._findings import findings
from ._measure import Figures
from ._notes import notes
from ._progress import Progress, unseen
from ._report import Report
from ._winner import decision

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


def _figures(case: Case, names: list[str], aim: Aim, progress: Progress) -> Figures:
    figures = _measure.about_rows(case) | {"budget": aim.budget(case)}
    models = figures["models"] = [
        _model(case, n, name, aim, progress) for n, name in enumerate(names)
    ]
    if len(names) == 2:
        progress("Comparing the models")
        figures["comparison"] = _measure.comparison(case, models)
    _add_the_aim(figures, case, aim)
    if len(names) == 2:
        figures["decision"] = decision(figures, aim)
    if case.slices:
        figures["by"] = _slices.measure(case, models, progress)
    return figures


def _model(case: Case, number: int, name: str, aim: Aim, progress: Progress) -> Figures:
    progress(f"Measuring model {number + 1}")
    figures: Figures = {"name": name} | (aim.choose(case, number) if case.has_scores else {})
    figures |= _measure.model(
        case, case.rows, number, figures.get("threshold"), progress, aim.confidence(case)
    )
    if case.has_scores:
        figures |= _measure.about_scores(case.rows, case.rows.outputs[number])
    if case.non_answers:
        figures |= _measure.about_non_answers(case, number, progress)
    return figures


def _add_the_aim(figures: Figures, case: Case, aim: Aim) -> None:
    """Costs and a budget each bring a figure of their own, for every model and the comparison."""
    rows, models = case.rows, figures["models"]
    if aim.costs:
        name = "cost"
        flags = _measure.flagged_by_each(case, models)
        own = [
            _measure.cost(rows, each, **aim.costs, confidence=aim.confidence(case))
            for each in flags
        ]
        flag_all, flag_none = rows.class_sizes * [aim.cost_fp, aim.cost_fn] / rows.class_sizes.sum()
        figures["baseline_cost"] = float(min(flag_all, flag_none))
    elif figures["budget"]:
        name = "recall_within_budget"
        flags = [_measure.top_rows(rows, n, figures["budget"]) for n in range(len(models))]
        own = [_measure.measured("recall", rows, each) for each in flags]
    else:
        return
    for model, figure in zip(models, own, strict=True):
        model["metrics"][name] = figure
    if len(models) == 2:
        metric = "cost" if aim.costs else "recall"
        figures["comparison"][name] = _measure.measured(metric, rows, *flags, **aim.costs)
