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
    zero_over_zero_is_nan,
)

from ._tally import classes_and_matrix, positions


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
    counts = _count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp = counts.tp, counts.fp
    with zero_over_zero_is_nan():
        precision = tp / (tp + fp)
    return counts.averaged(precision, "Precision", zero_division)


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
    counts = _count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fn = counts.tp, counts.fn
    with zero_over_zero_is_nan():
        recall = tp / (tp + fn)
    return counts.averaged(recall, "Recall", zero_division)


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
    counts = _count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    # The weights are in the ratio 1 to beta**2, and add up to 1.
    fp_weight, fn_weight = weights_of_mistakes(beta)
    with zero_over_zero_is_nan():
        f_beta = tp / (tp + fp_weight * fp + fn_weight * fn)
    return counts.averaged(f_beta, "The F-score", zero_division)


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
    counts = _count_outcomes(y_true, y_pred, labels, pos_label, average, sample_weight)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    with zero_over_zero_is_nan():
        f1 = 2 * tp / (2 * tp + fp + fn)
    return counts.averaged(f1, "The F-score", zero_division)


def weights_of_mistakes(beta: float) -> tuple[float, float]:
    """How much a false alarm and a miss each count in F-beta."""
    require_within("beta", beta, 0, np.inf)
    square = float(beta) ** 2
    return (0, 1) if square == np.inf else (1 / (1 + square), square / (1 + square))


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
    classes, matrix = classes_and_matrix(y_true, y_pred, sample_weight, labels)
    shown = classes if labels is None else np.ravel(labels)
    names = _row_names(shown, target_names)

    def figures(average: str | None, if_undefined: str | float) -> dict[str, Any]:
        counts = _Outcomes.of(shown, classes, matrix, average)
        tp, fp, fn = counts.tp, counts.fp, counts.fn
        with zero_over_zero_is_nan():
            precision, recall, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
        return {
            "precision": counts.averaged(precision, "Precision", if_undefined),
            "recall": counts.averaged(recall, "Recall", if_undefined),
            "f1-score": counts.averaged(f1, "F1", if_undefined),
            "support": tp + fn if average is None else float(np.sum(tp + fn)),
        }

    per_class = figures(None, zero_division)
    report: dict[str, Any] = {
        name: {column: float(values[index]) for column, values in per_class.items()}
        for index, name in enumerate(names)
    }
    quiet = 0 if zero_division == "warn" else zero_division  # the class rows have warned already
    if set(classes.tolist()) <= set(shown.tolist()):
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


def _row_names(labels: Array, target_names: Sequence[str] | None) -> list[str]:
    names = [str(name) for name in (labels if target_names is None else target_names)]
    summaries = {"accuracy", "micro avg", "macro avg", "weighted avg"}
    if not len(names) == len(set(names) - summaries) == len(labels):
        raise ValueError(
            f"The rows would be named {names}. Pass target_names with one name for each of "
            f"{quoted_labels(labels)}, all different and none of {sorted(summaries)}."
        )
    given, own = ([str(name).casefold() for name in each] for each in (names, labels))
    if given != own and sorted(given) == sorted(own):
        warn(
            f"target_names renames the rows for {quoted_labels(labels)}, in that order, so a row"
            " now has another class's name. To change the order, pass labels=[...] instead."
        )
    return names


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
class _Outcomes:
    """TP, FP and FN with each label in turn as the positive one, or pooled for a micro average."""

    labels: Array
    average: str | None
    tp: Array
    fp: Array
    fn: Array

    @classmethod
    def of(cls, labels: Array, classes: Array, matrix: Array, average: str | None) -> "_Outcomes":
        order, tp = positions(labels, classes), matrix.diagonal()
        fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
        counts = np.array([np.append(each, 0)[order] for each in (tp, fp, fn)])
        if average == "micro":
            counts = counts.sum(axis=1, keepdims=True)
        return cls(labels, average, *counts)

    def averaged(self, figures: Array, name: str, zero_division: str | float) -> Score:
        """Replace each 0/0 as zero_division says, and take the average that was asked for."""
        if not (isinstance(zero_division, numbers.Real) and zero_division != zero_division):
            require_one_of("zero_division", zero_division, ["warn", 0, 1, np.nan])
        undefined = np.isnan(figures)
        if zero_division == "warn" and undefined.any():
            empty = self.labels if self.average == "micro" else self.labels[undefined]
            cause = "was predicted as" if name == "Precision" else "truly is"
            warn(
                f"{name} is 0/0 because no row {cause} {quoted_labels(empty)}. "
                "Counting it as 0; choose another value with zero_division=..."
            )
        figures[undefined] = 0 if zero_division == "warn" else zero_division
        if self.average is None:
            return figures
        known, support = ~np.isnan(figures), self.tp + self.fn
        if self.average == "weighted" and support[known].any():
            return float(np.average(figures[known], weights=support[known]))
        return float(divide(figures[known].sum(), known.sum()))


def _count_outcomes(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: str | None,
    sample_weight: ArrayLike | None,
) -> _Outcomes:
    require_one_of("average", average, ["binary", "macro", "weighted", "micro", None])
    classes, matrix = classes_and_matrix(y_true, y_pred, sample_weight, labels)
    if average == "binary":
        labels = [positive_label(classes, pos_label)]
    elif pos_label is not None:
        warn(f"pos_label is ignored with average={average!r}. For one class, pass labels=[...].")
    return _Outcomes.of(classes if labels is None else np.ravel(labels), classes, matrix, average)
