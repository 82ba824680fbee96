"""Put a report together from its parts."""

import warnings
from dataclasses import asdict, dataclass

import numpy as np
from tqdm import tqdm

from helpers import metrics
from helpers._inputs import require_within

from . import _measure, _slices
from ._case import Case, Inputs, prepare
from ._findings import findings
from ._measure import Figures, Resampler
from ._report import Report

FEW_GROUPS = 30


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


def judge(inputs: Inputs, aim: Aim, progress: bool) -> Report:
    if inputs.predictions and (aim.threshold is not None or aim.goal):
        raise ValueError("Thresholds and aims need scores, not predictions.")
    if inputs.scores and inputs.abstain:
        raise ValueError("--abstain is for predictions. Every score is an answer.")
    case = prepare(inputs)
    if inputs.split and aim.goal and not (case.validation and case.validation.has_two_classes):
        raise ValueError(
            "An aim needs rows of both classes marked validation, to choose the threshold on. Mark"
            " some, or give --threshold."
        )
    figures = _about_the_rows(case)
    # What the metrics would warn of, the findings say in full.
    with (
        tqdm(desc="Resampling", disable=not progress, delay=1, leave=False, unit_scale=True) as bar,
        warnings.catch_warnings(action="ignore", category=metrics.MetricWarning),
    ):
        resampler = Resampler(figures["resamples"], bar.update)
        figures["models"] = [
            _model(case, n, name, aim, resampler) for n, name in enumerate(inputs.names)
        ]
        if len(inputs.names) == 2:
            figures["comparison"] = _measure.comparison(case, resampler)
        if case.slices:
            figures["by"] = _slices.measure(case, figures["models"], resampler)
    figures |= {"findings": findings(figures), "notes": [*case.notes, *_notes(case, aim, figures)]}
    return Report(figures, case)


def _about_the_rows(case: Case) -> Figures:
    rows, positive = case.rows, case.positive
    shares = rows.class_sizes / rows.class_sizes.sum()
    return {
        "rows": len(rows),
        "positives": None if positive is None else int(rows.truth.sum()),
        "prevalence": None if positive is None else float(shares[1]),
        "positive_label": None if positive is None else case.labels[positive],
        "negative_label": None if positive is None else case.labels[1 - positive],
        "baseline_accuracy": float(shares.max()),
        "resamples": Resampler.count_for(len(rows)),
        "weighted": rows.weights is not None,
        "groups": None if rows.groups is None else len(np.unique(rows.groups)),
    }


def _model(case: Case, number: int, name: str, aim: Aim, resampler: Resampler) -> Figures:
    rows, extra = case.rows, dict[str, object]()
    threshold = aim.threshold
    if aim.goal:
        choosing = case.validation or rows
        choice = metrics.best_threshold(
            choosing.truth, choosing.outputs[number], sample_weight=choosing.weights, **aim.goal
        )
        extra["recommendation"] = {**aim.goal, **asdict(choice), "held_out": choosing is not rows}
        threshold = choice.threshold if threshold is None else threshold
    if case.has_scores:
        threshold = 0.5 if threshold is None else threshold
        extra |= _measure.about_scores(rows, rows.outputs[number])
    if case.non_answers:
        extra |= _measure.about_non_answers(case, number, resampler)
    return {"name": name, **_measure.model(case, rows, number, threshold, resampler), **extra}


def _notes(case: Case, aim: Aim, figures: Figures) -> list[str]:
    outputs, resamples = case.rows.outputs, figures["resamples"]
    is_default = case.has_scores and aim.threshold is None and not aim.goal
    resampled = case.has_scores or case.positive is None or len(outputs) == 2
    notes = {
        "Scores lie outside 0 to 1, so 0.5 may mean little. Give a threshold or an aim.": (
            is_default and (outputs.min() < 0 or outputs.max() > 1)
        ),
        f"With this many rows, the intervals use {resamples} resamples, not 1,000.": (
            resampled and resamples < _measure.FULL_RESAMPLES
        ),
        "With no aim, the validation rows chose nothing, and were not used.": (
            case.validation is not None and not aim.goal
        ),
        "The number to flag applied to the validation rows. The test rows get its threshold.": (
            case.validation is not None and aim.max_flagged is not None
        ),
        f"With only {figures['groups']} groups, the intervals may be too narrow.": (
            0 < (figures["groups"] or 0) < FEW_GROUPS
        ),
    }
    return [note for note, applies in notes.items() if applies] + _slices.notes(case)
