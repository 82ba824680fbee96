"""What a reader should know about how the figures were made."""

import math
from collections.abc import Iterator

from helpers.language import tr

from . import _slices
from ._aim import Aim
from ._case import Case
from ._measure import Figures

# Why else a figure may have no interval, and a figure that has one if that is the only reason.
_OWN_REASONS = {
    "macro_f1": ("tiny classes", "accuracy"),
    "weighted_f1": ("tiny classes", "accuracy"),
    "average_precision": ("heavy negatives", "roc_auc"),
}


def notes(case: Case, aim: Aim, figures: Figures) -> list[str]:
    weights, lacking = case.rows.weights, set(_without_an_interval(figures))
    cautions = {
        tr("With no aim, the validation rows chose nothing, and were not used."): (
            case.validation is not None and not aim.goal
        ),
        tr("""The number to flag applied to the validation rows. The test rows are held to the same
            share."""): case.validation is not None
        and isinstance(aim.goal.get("max_flagged"), float),
        tr("""The weights are read as sampling weights: a line is one case that was observed, and
            stands for others that were not. If a line is a tally of cases that were all observed,
            the intervals are too wide. Repeat it once for each case instead."""): (
            weights is not None and not (weights % 1).any()
        ),
        tr("""An averaged F1 has no interval if over a tenth of it rests on classes of under five
            rows. Their F1 is too far off for any method to allow for."""): "tiny classes"
        in lacking,
        tr("""Average precision has no interval, and is probably too high. Each negative stands for
            so many that one more among the top scores would change it by more than its standard
            error. Test on more of the negatives."""): "heavy negatives" in lacking,
        tr("""A figure has no interval if most of it rests on one group, or on one heavy row.
            Nothing then shows how much others would differ."""): "one unit" in lacking,
        tr("""The intervals at the threshold are about 1.6 times as wide as usual, because a search
            of these same rows may have found a lucky place. For narrower ones, choose the threshold
            on other rows (--split)."""): aim.searches_the_test(case),
    }
    applying = [note for note, applies in cautions.items() if applies]
    return [*case.notes, *applying, *_slices.notes(case)]


def _without_an_interval(figures: Figures) -> Iterator[str]:
    """The reason for each figure that has none."""
    models = [model for part in (figures, *figures.get("by", [])) for model in part["models"]]
    tables = [model["metrics"] for model in models]
    tables += [each for model in figures["models"] for each in model.get("classes", [])]
    for table in tables:
        for name, figure in table.items():
            if isinstance(figure, dict) and _has_only_a_value(figure):
                reason, witness = _OWN_REASONS.get(name, ("one unit", name))
                yield "one unit" if math.isnan(table[witness]["low"]) else reason


def _has_only_a_value(figure: Figures) -> bool:
    return math.isnan(figure["low"]) and not math.isnan(figure["value"])
