"""The picture under a report's answer. It draws the very intervals that the answer quotes."""

import math
from functools import partial
from typing import NamedTuple

from ._advice import LOWER_IS_BETTER, USE, lead_in
from ._measure import Figures
from ._terms import (
    MEANINGS,
    TITLES,
    has_no_threshold,
    interval,
    no_model,
    percent,
    points,
    weakest_first,
)

_MOST_CLASSES = 8


class Panel(NamedTuple):
    """Intervals on one axis, on which right is good, with a dashed line at `mark`."""

    title: str
    lines: list[tuple[str, str, Figures]]  # a name, its figure in words, and the figure
    axis: list[float]
    mark: float
    ends: tuple[str, str]


def panels(figures: Figures) -> list[Panel]:
    """Empty where the answer is one model's counts, which the page draws as bars."""
    models = figures["models"]
    first, deciding = models[0], figures.get("decision", {}).get("metrics", [])
    gaps = [_gap(figures, each) for each in deciding]
    if first["advice"]:
        targets = [_targets(models)] if first["target"] else []
        are_rivals = all(each["advice"] == USE for each in models)
        return [*targets, _leads(models), *(gaps if are_rivals else [])]
    if gaps:
        return gaps
    if "classes" in first:
        return [_weakest_classes(first)]
    if has_no_threshold(first):
        title = f"ROC AUC: {MEANINGS['roc_auc']}. The dashed line is no model."
        line = _line(first["name"], first["metrics"]["roc_auc"])
        return [Panel(title, [line], [0, 1], no_model(figures)["roc_auc"], ("0", "1"))]
    return []


def _line(name: str, figure: Figures, metric: str = "") -> tuple[str, str, Figures]:
    return name, interval(figure, metric), figure


def _in_percent(name: str, figure: Figures) -> tuple[str, str, Figures]:
    """As the answer writes a share."""
    return name, interval(figure, write=percent), figure


def _around(mark: float, lines: list[tuple[str, str, Figures]]) -> list[float]:
    """An axis with the mark in its middle, so that each side can be named."""
    ends = [figure[key] for *_, figure in lines for key in ("value", "low", "high")]
    reach = 1.1 * max((abs(end - mark) for end in ends if math.isfinite(end)), default=0) or 1
    return [mark - reach, mark + reach]


def _targets(models: list[Figures]) -> Panel:
    metric, limit = models[0]["target"]["metric"], models[0]["target"]["limit"]
    lines = [_in_percent(each["name"], each["target"]) for each in models]
    title = f"Does it meet the aim of {100 * limit:.4g}%? {TITLES[metric]}: {MEANINGS[metric]}"
    axis = _around(limit, lines)[:: -1 if metric in LOWER_IS_BETTER else 1]
    return Panel(title, lines, axis, limit, ("misses it", "meets it"))


def _leads(models: list[Figures]) -> Panel:
    metric = models[0]["no_model"]["metric"]
    leads = [(each["name"], each["no_model"]["lead"]) for each in models]
    lines = [(name, interval(x, write=partial(points, metric=metric)), x) for name, x in leads]
    measure = (
        "The saving for each 1,000 rows"
        if metric == "cost"
        else f"The lead in {metric}, in percentage points"
    )
    ends = "worse", "better"
    return Panel(f"Is it better than using no model? {measure}", lines, _around(0, lines), 0, ends)


def _gap(figures: Figures, metric: str) -> Panel:
    """As a lead of the model that did better on these rows, so that it is the answer's figure."""
    ahead, behind, lead = lead_in(figures, figures["decision"]["metrics"][0], metric)
    lines = [_line(f"The lead of {ahead['name']}", lead, metric)]
    ends = f"{behind['name']} is better", f"{ahead['name']} is better"
    title = f"Which is better? {TITLES[metric]}: {MEANINGS[metric]}"
    return Panel(title, lines, _around(0, lines), 0, ends)


def _weakest_classes(model: Figures) -> Panel:
    weakest = weakest_first(model)[:_MOST_CLASSES]
    lines = [_in_percent(repr(each["label"]), each["recall"]) for each in weakest]
    title = "How much of each class is found, weakest first. The dashed line is all rows together."
    accuracy = model["metrics"]["accuracy"]["value"]
    return Panel(title, lines, [0, 1], accuracy, ("none is found", "all are found"))
