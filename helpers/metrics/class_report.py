"""Lesson 10: the table of precision, recall and F1 for each class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, as_whole_number, quoted_labels, warn, zero_over_zero_is_nan

from .confusion import classes_and_matrix, outcomes_in
from .many_classes import averaged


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
        counts = outcomes_in(matrix, classes, shown, average)
        tp, fp, fn = counts.tp, counts.fp, counts.fn
        with zero_over_zero_is_nan():
            precision, recall, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
        return {
            "precision": averaged("Precision", precision, counts, average, if_undefined),
            "recall": averaged("Recall", recall, counts, average, if_undefined),
            "f1-score": averaged("F1", f1, counts, average, if_undefined),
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
