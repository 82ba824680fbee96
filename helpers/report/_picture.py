"""The picture under a report's answer. It draws the very intervals that the answer quotes."""

import math
from functools import partial
from typing import NamedTuple

from helpers.language import tr

from ._advice import LOWER_IS_BETTER, USE, lead_in
from ._measure import Figures
from ._terms import (
    has_no_threshold,
    in_a_sentence,
    interval,
    meaning,
    no_model,
    percent,
    points,
    title,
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
        heading = tr("""ROC AUC: {meaning}. The dashed
            line is no model.""").format(meaning=meaning("roc_auc"))
        line = _line(first["name"], first["metrics"]["roc_auc"])
        return [Panel(heading, [line], [0, 1], no_model(figures)["roc_auc"], ("0", "1"))]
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
    heading = tr("Does it meet the aim of {percentage:.4g}%? {figure}: {meaning}").format(
        percentage=100 * limit, figure=title(metric), meaning=meaning(metric)
    )
    axis = _around(limit, lines)[:: -1 if metric in LOWER_IS_BETTER else 1]
    return Panel(heading, lines, axis, limit, (tr("misses it"), tr("meets it")))


def _leads(models: list[Figures]) -> Panel:
    metric = models[0]["no_model"]["metric"]
    leads = [(each["name"], each["no_model"]["lead"]) for each in models]
    lines = [(name, interval(x, write=partial(points, metric=metric)), x) for name, x in leads]
    measure = (
        tr("The saving for each 1,000 rows")
        if metric == "cost"
        else tr("The lead in {figure}, in percentage points").format(figure=in_a_sentence(metric))
    )
    ends = tr("worse"), tr("better")
    return Panel(
        tr("Is it better than using no model? {measure}").format(measure=measure),
        lines,
        _around(0, lines),
        0,
        ends,
    )


def _gap(figures: Figures, metric: str) -> Panel:
    """As a lead of the model that did better on these rows, so that it is the answer's figure."""
    ahead, behind, lead = lead_in(figures, figures["decision"]["metrics"][0], metric)
    lines = [_line(tr("The lead of {name}").format(name=ahead["name"]), lead, metric)]
    ends = (
        tr("{name} is better").format(name=behind["name"]),
        tr("{name} is better").format(name=ahead["name"]),
    )
    heading = tr("Which is better? {figure}: {meaning}").format(
        figure=title(metric), meaning=meaning(metric)
    )
    return Panel(heading, lines, _around(0, lines), 0, ends)


def _weakest_classes(model: Figures) -> Panel:
    weakest = weakest_first(model)[:_MOST_CLASSES]
    lines = [_in_percent(repr(each["label"]), each["recall"]) for each in weakest]
    heading = tr("""How much of each class is found, weakest first. The dashed line is all rows
        together.""")
    accuracy = model["metrics"]["accuracy"]["value"]
    return Panel(heading, lines, [0, 1], accuracy, (tr("none is found"), tr("all are found")))
