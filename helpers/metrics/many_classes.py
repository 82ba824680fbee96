"""Lesson 10: judge each class against the rest, and average the results."""

from __future__ import annotations

import numbers
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, Score, divide, quoted_labels, require_one_of, warn
from helpers.language import tr

from ._labelled import class_columns
from .confusion import Outcomes


def averaged(
    name: str, figures: Array, counts: Outcomes, average: str | None, zero_division: str | float
) -> Score:
    """Turn one figure for each class into the average that was asked for."""
    figures = _fill_zero_over_zero(name, figures, counts, average, zero_division)
    if average is None:
        return figures
    known = ~np.isnan(figures)
    figures, support = figures[known], (counts.tp + counts.fn)[known]
    if average == "weighted" and support.any():
        return float(np.average(figures, weights=support))  # a class counts as much as its rows
    # "macro" is the plain mean. With "binary" or "micro" there is only one figure.
    return float(divide(figures.sum(), len(figures)))


def one_vs_rest(
    metric: Callable[..., float],
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Label | None,
    average: str | None,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None = None,
) -> Score:
    """ROC AUC or AP with each class in turn as the positive one, ranked by its own scores."""
    is_class, scores, weights = class_columns(y_true, y_score, pos_label, sample_weight, labels)
    if average == "micro":  # join the classes' lists into one
        pooled = None if weights is None else np.tile(weights, len(scores))
        return metric(is_class.ravel(), scores.ravel(), sample_weight=pooled)
    pairs = zip(is_class, scores, strict=True)
    figures = np.array([metric(truth, score, sample_weight=weights) for truth, score in pairs])
    if average == "weighted":
        support = is_class.sum(axis=1) if weights is None else is_class @ weights
        return float(np.average(figures[support > 0], weights=support[support > 0]))
    return figures if average is None else float(figures.mean())


def has_class_columns(y_score: ArrayLike, average: str | None, multi_class: str = "ovr") -> bool:
    require_one_of("multi_class", multi_class, ["raise", "ovr"])
    require_one_of("average", average, ["macro", "weighted", "micro", None])
    shape = np.shape(y_score)
    has_them = len(shape) == 2 and shape[1] > 2
    if has_them and multi_class != "ovr":
        raise ValueError(
            'y_score has a column per class. Pass multi_class="ovr" to judge each class '
            "against the rest, or take one class's column."
        )
    return has_them


def _fill_zero_over_zero(
    name: str, figures: Array, counts: Outcomes, average: str | None, zero_division: str | float
) -> Array:
    if not (isinstance(zero_division, numbers.Real) and zero_division != zero_division):
        require_one_of("zero_division", zero_division, ["warn", 0, 1, np.nan])
    undefined = np.isnan(figures)
    if zero_division == "warn" and undefined.any():
        empty = counts.labels if average == "micro" else counts.labels[undefined]
        cause = tr("{figure} is 0/0 because no row truly is {labels}.")
        if name == "Precision":
            cause = tr("{figure} is 0/0 because no row was predicted as {labels}.")
        advice = tr("Counting it as 0; choose another value with zero_division=...")
        warn(f"{cause.format(figure=tr(name), labels=quoted_labels(empty))} {advice}")
    return np.where(undefined, 0 if zero_division == "warn" else zero_division, figures)
