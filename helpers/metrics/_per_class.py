"""Precision, recall and F-scores: figures for one class, their averages, and the report."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import (
    Array,
    Label,
    Score,
    as_whole_number,
    divide,
    positive_label,
    quoted_labels,
    require_one_of,
    require_within,
    warn,
)

from ._tally import positions, tally


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """Of the rows that were flagged, the share that are positive: TP / (TP + FP).

    average: "binary" judges the positive class. For many classes use "macro", "weighted",
        "micro", or None for one figure per class.
    zero_division: the result of 0/0. "warn" gives 0 with a warning; 0, 1 or nan is silent.

    >>> precision_score([1, 1, 1, 0], [1, 0, 0, 1])
    0.5
    """
    counts = _count(y_true, y_pred, labels, pos_label, average, sample_weight)
    return counts.share(counts.tp, counts.flagged, "Precision", average, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """Of the rows that are positive, the share that were flagged: TP / (TP + FN).

    The keywords are those of precision_score.

    >>> recall_score([1, 1, 1, 1, 0], [1, 0, 0, 0, 1])
    0.25
    """
    counts = _count(y_true, y_pred, labels, pos_label, average, sample_weight)
    return counts.share(counts.tp, counts.actual, "Recall", average, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """A harmonic mean of precision and recall that leans towards recall when beta is above 1.

    The other keywords are those of precision_score.

    >>> round(fbeta_score([1, 1, 0, 0], [1, 1, 1, 1], beta=2), 3)
    0.833
    """
    counts = _count(y_true, y_pred, labels, pos_label, average, sample_weight)
    top, bottom = f_fraction(counts.tp, counts.actual, counts.flagged, beta)
    return counts.share(top, bottom, "The F-score", average, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: str | float = "warn",
) -> Score:
    """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN).

    The keywords are those of precision_score.

    >>> f1_score([0, 0, 0, 1], [0, 1, 1, 1], average="macro")
    0.5
    """
    counts = _count(y_true, y_pred, labels, pos_label, average, sample_weight)
    top, bottom = 2 * counts.tp, counts.actual + counts.flagged
    return counts.share(top, bottom, "The F-score", average, zero_division)


def f_fraction(tp: Array, actual: Array, flagged: Array, beta: float) -> tuple[Array, Array]:
    """The top and bottom of F-beta, from counts, so that 0/0 in precision cannot spoil it."""
    require_within("beta", beta, 0, np.inf)
    if beta == np.inf:
        return tp, actual
    weight = float(beta) ** 2
    return (1 + weight) * tp, weight * actual + flagged


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: str | float = "warn",
) -> Any:
    """Precision, recall, F1 and support for each class, with their averages.

    target_names: a name to print for each label, in the order of the sorted labels.
    output_dict: return nested dictionaries instead of text.

    >>> classification_report([0, 0, 1, 1], [0, 1, 1, 1], output_dict=True)["0"]["recall"]
    0.5
    """
    classes, matrix = tally(y_true, y_pred, sample_weight, labels)
    counts = _Counts.of(classes if labels is None else np.ravel(labels), classes, matrix)
    names = [str(name) for name in (counts.labels if target_names is None else target_names)]
    summaries = {"accuracy", "micro avg", "macro avg", "weighted avg"}
    if not len(names) == len(set(names) - summaries) == len(counts.labels):
        raise ValueError(
            f"The rows would be named {names}. Pass target_names with one name for each of "
            f"{quoted_labels(counts.labels)}, all different and none of {sorted(summaries)}."
        )

    def figures(average: str | None, if_undefined: str | float) -> dict[str, Any]:
        tp, actual, flagged = counts.tp, counts.actual, counts.flagged
        return {
            "precision": counts.share(tp, flagged, "Precision", average, if_undefined),
            "recall": counts.share(tp, actual, "Recall", average, if_undefined),
            "f1-score": counts.share(2 * tp, actual + flagged, "F1", average, if_undefined),
            "support": actual if average is None else float(actual.sum()),
        }

    per_class = figures(None, zero_division)
    report: dict[str, Any] = {
        name: {column: float(values[index]) for column, values in per_class.items()}
        for index, name in enumerate(names)
    }
    quiet = 0 if zero_division == "warn" else zero_division  # the class rows have warned already
    if set(classes.tolist()) <= set(counts.labels.tolist()):
        report["accuracy"] = float(matrix.trace() / matrix.sum())
    else:
        report["micro avg"] = figures("micro", quiet)
    report["macro avg"] = figures("macro", quiet)
    report["weighted avg"] = figures("weighted", quiet)
    return (
        report
        if output_dict
        else _as_text(report, len(names), as_whole_number("digits", digits, 0))
    )


def _as_text(report: dict[str, Any], n_classes: int, digits: int) -> str:
    width = max(*map(len, report), digits)
    support = f"{report['macro avg']['support']:.15g}"

    def line(name: str, cells: Sequence[str]) -> str:
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    lines = []
    for name, row in report.items():
        if name == "accuracy":
            lines.append(line(name, ["", "", f"{row:.{digits}f}", support]))
        else:
            *rates, count = row.values()
            lines.append(line(name, [*(f"{rate:.{digits}f}" for rate in rates), f"{count:.15g}"]))
    header = line("", list(report["macro avg"]))
    return "\n".join([header, "".join(lines[:n_classes]), "".join(lines[n_classes:])])


@dataclass
class _Counts:
    """For each label: rows caught (TP), rows that have it (TP + FN), rows given it (TP + FP)."""

    labels: Array
    tp: Array
    actual: Array
    flagged: Array

    @classmethod
    def of(cls, labels: Array, classes: Array, matrix: Array) -> "_Counts":
        order = positions(labels, classes)
        totals = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
        return cls(labels, *(np.append(total, 0)[order] for total in totals))

    def share(
        self, top: Array, bottom: Array, name: str, average: str | None, zero_division: str | float
    ) -> Score:
        """top / bottom for each label, averaged as asked."""
        if not (isinstance(zero_division, numbers.Real) and zero_division != zero_division):
            require_one_of("zero_division", zero_division, ["warn", 0, 1, np.nan])
        if average == "micro":
            top, bottom = top.sum(keepdims=True), bottom.sum(keepdims=True)
        if zero_division == "warn" and not bottom.all():
            empty = self.labels if average == "micro" else self.labels[bottom == 0]
            cause = "was predicted as" if name == "Precision" else "truly is"
            warn(
                f"{name} is 0/0 because no row {cause} {quoted_labels(empty)}. "
                "Counting it as 0; choose another value with zero_division=..."
            )
        shares = divide(top, bottom, 0 if zero_division == "warn" else float(zero_division))
        if average is None:
            return shares
        known = ~np.isnan(shares)
        if average == "weighted" and self.actual[known].any():
            return float(np.average(shares[known], weights=self.actual[known]))
        return float(divide(shares[known].sum(), known.sum()))


def _count(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> _Counts:
    require_one_of("average", average, ["binary", "macro", "weighted", "micro", None])
    classes, matrix = tally(y_true, y_pred, sample_weight, labels)
    if average == "binary":
        labels = [positive_label(classes, pos_label)]
    elif pos_label is not None:
        warn(f"pos_label is ignored with average={average!r}. For one class, pass labels=[...].")
    return _Counts.of(classes if labels is None else np.ravel(labels), classes, matrix)
