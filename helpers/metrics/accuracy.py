"""Lesson 01: accuracy."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ._labelled import labelled_rows


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of predictions that are right, or their number with normalize=False.

    >>> accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.75
    """
    rows = labelled_rows(y_true, y_pred, sample_weight)
    is_right = rows.predicted == rows.actual
    if normalize:
        return float(np.average(is_right, weights=rows.weights))  # the mean of a mask is a share
    return float(is_right.sum() if rows.weights is None else rows.weights[is_right].sum())
