"""The figures for each slice, and which slices are worse than chance would make them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from helpers.language import tr

from . import _measure
from ._case import Case
from ._labels import NO_ANSWER, named
from ._measure import Figures
from ._progress import Progress, unseen

FALSE_ALARM_RATE = 0.01  # for a whole report, however many slices and figures it compares
SMALLEST_GAP = 0.05
FEWEST_ROWS = 10


class Shortfall(NamedTuple):
    name: str
    metric: str
    value: float
    elsewhere: float


def measure(case: Case, models: list[Figures], progress: Progress) -> list[Figures]:
    """Each slice, at the thresholds of the whole."""
    found = []
    every = replace(case.rows, groups=None) if _are_the_groups(case) else case.rows
    for number, (name, members) in enumerate(case.slices.items(), start=1):
        progress(tr("Slice {number} of {count}").format(number=number, count=len(case.slices)))
        rows = every[members]
        figures = [
            {"name": whole["name"], **_measure.model(case, rows, n, whole["threshold"], unseen)}
            for n, whole in enumerate(models)
        ]
        for n in range(len(case.non_answers)):
            figures[n]["unanswered"] = int((rows.outputs[n] == NO_ANSWER).sum())
        positives = None if case.positive is None else int(rows.truth.sum())
        found.append({"value": name, "rows": len(rows), "positives": positives, "models": figures})
    return found


def _are_the_groups(case: Case) -> bool:
    return all(case.rows[members].is_one_group for members in case.slices.values())


def notes(case: Case) -> list[str]:
    found = []
    if names := [n for n, members in case.slices.items() if not case.rows[members].has_two_classes]:
        found.append(
            tr("""Some figures are undefined in slices with only one
                class: {names}.""").format(names=named(names))
        )
    if case.slices and _are_the_groups(case):
        found.append(
            tr("""Each slice is one group. Its intervals take its rows to be independent, and are
                for that group alone.""")
        )
    return found


def headline(model: Figures) -> str:
    """The figure by which slices are listed."""
    return "roc_auc" if "roc_auc" in model["metrics"] else "accuracy"


def _rows_behind(metric: str, piece: Figures) -> int:
    if piece["positives"] is None:
        return int(piece["rows"])
    positives, negatives = piece["positives"], piece["rows"] - piece["positives"]
    return int({"recall": positives, "fpr": negatives}.get(metric, min(positives, negatives)))


def shortfalls(slices: list[Figures], number: int) -> list[Shortfall]:
    """Where one model is clearly worse than in the other slices, the widest gap first.

    Accuracy and precision move with a slice's prevalence, so two classes are judged without them.
    """
    offered = slices[0]["models"][number]["metrics"]
    compared = [name for name in ("roc_auc", "recall", "fpr") if name in offered] or ["accuracy"]
    tests = len(slices) * len(compared) * len(slices[0]["models"])
    z = NormalDist().inv_cdf(1 - FALSE_ALARM_RATE / tests)
    found = [each for metric in compared for each in _below_the_rest(slices, number, metric, z)]
    return sorted(
        found, key=lambda each: (each.metric != "roc_auc", -abs(each.value - each.elsewhere))
    )


def _below_the_rest(
    slices: list[Figures], number: int, metric: str, z: float
) -> Iterator[Shortfall]:
    usable = [
        (piece["value"], figure, _rows_behind(metric, piece))
        for piece in slices
        if math.isfinite((figure := piece["models"][number]["metrics"][metric])["low"])
        and _rows_behind(metric, piece) >= FEWEST_ROWS
    ]
    values = np.array([figure["value"] for _, figure, _ in usable])
    errors = np.array([(figure["high"] - figure["low"]) / (2 * 1.96) for _, figure, _ in usable])
    sizes = np.array([size for *_, size in usable], dtype=float)
    for place, (name, _, size) in enumerate(usable if len(usable) > 1 else []):
        # The others' mean, since pooling them would add pairs that cross slices to the AUC.
        say = np.where(np.arange(len(sizes)) == place, 0, sizes) / (sizes.sum() - size)
        elsewhere = float(say @ values)
        # A small slice's own interval can be narrow by luck.
        own_error = max(errors[place], math.sqrt(max(0, elsewhere * (1 - elsewhere)) / size))
        gap = (values[place] - elsewhere) * (1 if metric == "fpr" else -1)
        if gap > max(SMALLEST_GAP, z * math.hypot(own_error, *(say * errors))):
            yield Shortfall(name, metric, float(values[place]), elsewhere)
