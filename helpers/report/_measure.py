"""The report's figures, as the plain dictionaries that its JSON is made of."""

import math
from dataclasses import asdict, replace
from typing import Any, TypeAlias

import numpy as np

from helpers import metrics
from helpers._inputs import Array
from helpers.language import tr

from ._case import Case
from ._labels import NO_ANSWER
from ._progress import Progress
from ._rows import Rows

Figures: TypeAlias = dict[str, Any]

CALIBRATION_BINS = 10
RANKING = ["roc_auc", "average_precision"]
_OF_ONE_CLASS = ["precision", "recall", "f1"]
_AT_A_THRESHOLD = ["accuracy", *_OF_ONE_CLASS, "fpr"]
_MANY_CLASSES = ["accuracy", "macro_f1", "weighted_f1"]
_UNDEFINED = {"value": math.nan, "low": math.nan, "high": math.nan}


def about_rows(case: Case) -> Figures:
    rows, positive = case.rows, case.positive
    shares = rows.class_sizes / rows.class_sizes.sum()
    return {
        "rows": len(rows),
        "positives": None if positive is None else int(rows.truth.sum()),
        "prevalence": None if positive is None else float(shares[1]),
        "positive_label": None if positive is None else case.labels[positive],
        "negative_label": None if positive is None else case.labels[1 - positive],
        "baseline_accuracy": float(shares.max()),
        "resamples": 0,
        "weighted": rows.weights is not None,
        "groups": None if rows.groups is None else len(np.unique(rows.groups)),
        "returning_groups": case.returning_groups,
        "validation_rows": len(case.validation or []),
    }


def measured(name: str, rows: Rows, *outputs: Array, **options: Any) -> Figures:
    """A metric and its interval for one output, or for the first of two minus the second."""
    if rows.is_empty:
        return dict(_UNDEFINED)
    method: Any = metrics.metric_interval if len(outputs) == 1 else metrics.difference_interval
    sampling = {"sample_weight": rows.weights, "groups": rows.groups}
    return asdict(method(name, rows.truth, *outputs, **sampling, **options))


def share(rows: Rows, hits: Array, confidence: float = 0.95) -> Figures:
    if rows.is_empty:
        return dict(_UNDEFINED)
    sampling: Figures = {"sample_weight": rows.weights, "groups": rows.groups}
    return asdict(metrics.share_interval(hits, **sampling, confidence=confidence))


def flagged_by(case: Case, rows: Rows, number: int, threshold: float | None) -> Array:
    """No answer counts as the wrong one."""
    output = rows.outputs[number]
    if case.has_scores:
        return np.asarray(output >= threshold)
    return np.where(output == NO_ANSWER, ~rows.truth, output == case.positive)


def flagged_by_each(case: Case, models: list[Figures]) -> list[Array]:
    """On the test rows, with each model at its own threshold."""
    return [flagged_by(case, case.rows, n, each["threshold"]) for n, each in enumerate(models)]


def model(
    case: Case,
    rows: Rows,
    number: int,
    threshold: float | None,
    progress: Progress,
    confidence: float = 0.95,
) -> Figures:
    """One model's figures, on some rows. `confidence` is for those that the threshold settles."""
    output = rows.outputs[number]
    if case.positive is None:
        return {"threshold": None, **_many_classes(case, rows, output, progress)}
    ranking = {name: measured(name, rows, output) for name in RANKING if case.has_scores}
    if threshold is not None and math.isnan(threshold):
        cells, flagged_share = [math.nan] * 4, dict(_UNDEFINED)
        at_threshold = {name: dict(_UNDEFINED) for name in _AT_A_THRESHOLD}
    else:
        flagged = flagged_by(case, rows, number, threshold)
        cells = np.bincount(2 * rows.truth + flagged, rows.weights, 4).tolist()
        flagged_share = share(rows, flagged, confidence)
        at_threshold = {
            name: measured(name, rows, flagged, confidence=confidence) for name in _AT_A_THRESHOLD
        }
    return {
        "threshold": threshold,
        "confusion": dict(zip(["tn", "fp", "fn", "tp"], cells, strict=True)),
        "share_flagged": flagged_share,
        "metrics": at_threshold | ranking,
    }


def comparison(case: Case, models: list[Figures]) -> Figures:
    """First minus second, on the same rows."""
    rows = case.rows
    if case.positive is None:
        labels = np.arange(len(case.labels))
        return {name: measured(name, rows, *rows.outputs, labels=labels) for name in _MANY_CLASSES}
    gaps = {name: measured(name, rows, *rows.outputs) for name in RANKING if case.has_scores}
    if case.has_scores and "recommendation" not in models[0]:
        return gaps  # one threshold for both would favour whichever it happens to suit
    flagged = flagged_by_each(case, models)
    return {name: measured(name, rows, *flagged) for name in _AT_A_THRESHOLD} | gaps


def about_scores(rows: Rows, scores: Array) -> Figures:
    rising = np.sort(scores)
    distinct = 1 + int(np.count_nonzero(rising[1:] != rising[:-1]))
    table = metrics.threshold_table(rows.truth, scores, sample_weight=rows.weights)
    spread = {
        "best_accuracy": float(table["accuracy"].max()),
        "distinct_scores": distinct,
        "lowest_score": rising[0].item(),
        "highest_score": rising[-1].item(),
    }
    if rising[0] < 0 or rising[-1] > 1 or distinct <= 2:
        return spread
    edges = np.percentile(rising, 100 * np.linspace(0, 1, CALIBRATION_BINS + 1))
    place = np.searchsorted(edges[1:-1], scores)
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    bins, examples = [], _examples_of_weights(rows)
    for each in np.flatnonzero(np.bincount(place, weights)):
        inside, seen = np.flatnonzero(place == each), np.flatnonzero((place == each) | examples)
        # Wide enough that ten bins seldom show a gap by luck.
        observed = measured("precision", rows[seen], place[seen] == each, confidence=0.9999)
        promised = float(np.average(scores[inside], weights=weights[inside]))
        bins.append(
            {
                "promised": promised,
                "observed": observed["value"],
                "rows": len(inside),
                "beyond_luck": promised < observed["low"] or promised > observed["high"],
            }
        )
    prevalence = float(np.average(rows.truth, weights=weights))
    calibration = {
        "brier": metrics.brier_score_loss(rows.truth, scores, sample_weight=rows.weights),
        "baseline_brier": prevalence * (1 - prevalence),
        "bins": bins,
    }
    return {**spread, "calibration": calibration}


def _examples_of_weights(rows: Rows) -> Array:
    """A mask of a few rows, from the heaviest down.

    A precision is quicker to measure on the rows that it counts. These others let its interval
    allow for a heavy false alarm, which those rows may happen to lack.
    """
    examples = np.zeros(len(rows), dtype=bool)
    if rows.weights is not None:
        examples[np.argsort(-rows.weights)[:: 1 + len(rows) // 200]] = True
    return examples


def about_non_answers(case: Case, number: int, progress: Progress) -> Figures:
    texts, answered = case.non_answers[number], case.rows[case.rows.outputs[number] != NO_ANSWER]
    return {
        "unanswered": texts.total(),
        "commonest_unanswered": [{"text": text, "rows": n} for text, n in texts.most_common(5)],
        "answered": {"rows": len(answered), **model(case, answered, number, None, progress)},
    }


def _many_classes(case: Case, rows: Rows, predicted: Array, progress: Progress) -> Figures:
    names, size = case.labels, len(case.labels)
    # A row with no answer is a miss for its class, and stands in no column.
    cells = np.bincount(
        rows.truth * (size + 1) + predicted % (size + 1), rows.weights, size * (size + 1)
    ).reshape(size, size + 1)
    matrix = cells[:, :size]
    mistakes = matrix - np.diag(matrix.diagonal())
    worst = np.unravel_index(np.argsort(-mistakes, axis=None, kind="stable")[:5], matrix.shape)
    classes, examples = [], _examples_of_weights(rows)
    for n, name in enumerate(names):
        progress(tr("Class {number:,} of {size:,}").format(number=n + 1, size=size))
        touched = np.flatnonzero((rows.truth == n) | (predicted == n) | examples)
        own = rows[touched]
        own = replace(own, truth=own.truth == n)
        sizes = {"support": cells[n].sum().item(), "rows": int(own.truth.sum())}
        figures = {each: measured(each, own, predicted[touched] == n) for each in _OF_ONE_CLASS}
        classes.append({"label": name, **sizes, **figures})
    overall = {each: measured(each, rows, predicted, labels=range(size)) for each in _MANY_CLASSES}
    return {
        "confusion": {"labels": names, "matrix": matrix.tolist()},
        "metrics": overall,
        "classes": classes,
        "most_confused": [
            {"truth": names[row], "prediction": names[column], "rows": mistakes[row, column].item()}
            for row, column in zip(*worst, strict=True)
            if mistakes[row, column]
        ],
    }
