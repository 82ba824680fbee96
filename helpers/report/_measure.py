"""The report's figures, as the plain dictionaries that its JSON is made of."""

from dataclasses import asdict
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from helpers import metrics
from helpers._inputs import Array

from . import _resampling
from ._case import Case
from ._labels import NO_ANSWER
from ._resampling import UNDEFINED, Metric, Resampler
from ._rows import Rows

Figures: TypeAlias = dict[str, Any]

CALIBRATION_BINS = 10
_RANKING: dict[str, Metric] = {
    "roc_auc": metrics.roc_auc_score,
    "average_precision": metrics.average_precision_score,
}
_TWO_CLASS: dict[str, Metric] = {
    "accuracy": metrics.accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
    "fpr": lambda truth, flagged, **weights: metrics.recall_score(~truth, flagged, **weights),
}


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
        "resamples": _resampling.RESAMPLES,
        "weighted": rows.weights is not None,
        "groups": None if rows.groups is None else len(np.unique(rows.groups)),
    }


def share(rows: Rows, hits: Array, among: Array, confidence: float = 0.95) -> Figures:
    weights, groups = (
        None if each is None else each[among] for each in (rows.weights, rows.groups)
    )
    if not (among.any() if weights is None else weights.any()):
        return asdict(UNDEFINED)
    return asdict(
        metrics.share_interval(
            hits[among], sample_weight=weights, groups=groups, confidence=confidence
        )
    )


def _for_one_class(rows: Rows, actual: Array, flagged: Array) -> Figures:
    # F1 is 2s / (1 + s) for the share s = TP / (TP + FP + FN), so Wilson's bounds carry over.
    overlap = share(rows, actual & flagged, actual | flagged)
    return {
        "precision": share(rows, actual, flagged),
        "recall": share(rows, flagged, actual),
        "f1": {bound: 2 * s / (1 + s) for bound, s in overlap.items()},
    }


def _accuracy(rows: Rows, predicted: Array) -> Figures:
    return share(rows, predicted == rows.truth, np.ones(len(rows), dtype=bool))


def _flagged(case: Case, rows: Rows, said: Array) -> Array:
    """No answer counts as the wrong one."""
    return np.where(said == NO_ANSWER, ~rows.truth, said == case.positive)


def model(
    case: Case, rows: Rows, number: int, threshold: float | None, resampler: Resampler
) -> Figures:
    """One model's figures, on the case's rows or on some of them."""
    output = rows.outputs[number]
    if case.positive is None:
        return {"threshold": None, **_many_classes(case, rows, output, resampler)}
    flagged = output >= threshold if case.has_scores else _flagged(case, rows, output)
    matrix = (
        metrics.confusion_matrix(rows.truth, flagged, sample_weight=rows.weights)
        if rows.class_sizes.any()
        else np.zeros(4)
    )
    measured = {
        "accuracy": _accuracy(rows, flagged),
        **_for_one_class(rows, rows.truth, flagged),
        "fpr": share(rows, flagged, ~rows.truth),
    }
    if case.has_scores:
        measured |= resampler.intervals(_RANKING, rows, [output], are_scores=True)
    confusion = dict(zip(["tn", "fp", "fn", "tp"], matrix.ravel().tolist(), strict=True))
    return {"threshold": threshold, "confusion": confusion, "metrics": measured}


def comparison(case: Case, resampler: Resampler) -> Figures:
    """First minus second, on the same redrawn rows."""
    rows = case.rows
    if case.has_scores:
        each, outputs = _RANKING, list(rows.outputs)
    elif case.positive is None:
        each, outputs = {"accuracy": metrics.accuracy_score, **_AVERAGES}, list(rows.outputs)
    else:
        each, outputs = _TWO_CLASS, [_flagged(case, rows, said) for said in rows.outputs]
    return resampler.intervals(each, rows, outputs, are_scores=case.has_scores)


def about_scores(rows: Rows, scores: Array) -> Figures:
    rising = np.sort(scores)
    distinct = 1 + int(np.count_nonzero(rising[1:] != rising[:-1]))
    spread = {
        "distinct_scores": distinct,
        "lowest_score": rising[0].item(),
        "highest_score": rising[-1].item(),
    }
    if rising[0] < 0 or rising[-1] > 1 or distinct <= 2:
        return spread
    edges = np.percentile(rising, 100 * np.linspace(0, 1, CALIBRATION_BINS + 1))
    place = np.searchsorted(edges[1:-1], scores)
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    bins = []
    for inside in (place == each for each in np.flatnonzero(np.bincount(place, weights))):
        # Wide enough that ten bins seldom show a gap by luck.
        observed = share(rows, rows.truth, inside, confidence=0.9999)
        promised = float(np.average(scores[inside], weights=weights[inside]))
        bins.append(
            {
                "promised": promised,
                "observed": observed["value"],
                "rows": int(inside.sum()),
                "beyond_luck": not observed["low"] <= promised <= observed["high"],
            }
        )
    prevalence = float(np.average(rows.truth, weights=weights))
    calibration = {
        "brier": metrics.brier_score_loss(rows.truth, scores, sample_weight=rows.weights),
        "baseline_brier": prevalence * (1 - prevalence),
        "bins": bins,
    }
    return {**spread, "calibration": calibration}


def about_non_answers(case: Case, number: int, resampler: Resampler) -> Figures:
    texts, answered = case.non_answers[number], case.rows[case.rows.outputs[number] != NO_ANSWER]
    return {
        "unanswered": texts.total(),
        "commonest_unanswered": [{"text": text, "rows": n} for text, n in texts.most_common(5)],
        "answered": {"rows": len(answered), **model(case, answered, number, None, resampler)},
    }


def _mean_f1(truth: Array, predicted: Array, average: str, sample_weight: Array | None) -> float:
    labels = np.setdiff1d([truth, predicted], NO_ANSWER) if predicted.min() == NO_ANSWER else None
    return float(
        metrics.f1_score(
            truth, predicted, average=average, labels=labels, sample_weight=sample_weight
        )
    )


_AVERAGES: dict[str, Metric] = {
    f"{each}_f1": partial(_mean_f1, average=each) for each in ("macro", "weighted")
}


def _many_classes(case: Case, rows: Rows, predicted: Array, resampler: Resampler) -> Figures:
    names, size = case.labels, len(case.labels)
    # A row with no answer is a miss for its class, and stands in no column.
    cells = np.bincount(
        rows.truth * (size + 1) + predicted % (size + 1), rows.weights, size * (size + 1)
    ).reshape(size, size + 1)
    matrix = cells[:, :size]
    mistakes = matrix - np.diag(matrix.diagonal())
    worst = np.unravel_index(np.argsort(-mistakes, axis=None, kind="stable")[:5], matrix.shape)
    averages = resampler.intervals(_AVERAGES, rows, [predicted], are_scores=False)
    classes = []
    for n, name in enumerate(names):
        resampler.progress(f"Class {n + 1:,} of {size:,}")
        actual = rows.truth == n
        sizes = {"support": cells[n].sum().item(), "rows": int(actual.sum())}
        classes.append({"label": name, **sizes, **_for_one_class(rows, actual, predicted == n)})
    return {
        "confusion": {"labels": names, "matrix": matrix.tolist()},
        "metrics": {"accuracy": _accuracy(rows, predicted), **averages},
        "classes": classes,
        "most_confused": [
            {"truth": names[row], "prediction": names[column], "rows": mistakes[row, column].item()}
            for row, column in zip(*worst, strict=True)
            if mistakes[row, column]
        ],
    }
