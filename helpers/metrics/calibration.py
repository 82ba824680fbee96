"""Lesson 16: metrics that read a score as the probability of the positive class."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, Label, as_whole_number, reject_first, require_one_of, scored_rows


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
) -> float:
    """The mean squared gap between the probability and what happened (0 or 1). Lower is better.

    >>> brier_score_loss([1, 0], [0.5, 0.0])
    0.125
    """
    happened, probability, weights = _forecasts(y_true, y_proba, pos_label, sample_weight)
    return float(np.average((probability - happened) ** 2, weights=weights))


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
) -> float:
    """The mean of -log(the probability given to what happened), or the sum with normalize=False.

    Probabilities are kept 2.2e-16 away from 0 and 1, so a certain mistake costs 36, not inf.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    happened, probability, weights = _forecasts(y_true, y_proba, pos_label, sample_weight)
    given_to_truth = np.where(happened, probability, 1 - probability)
    tiny = np.finfo(np.float64).eps
    losses = -np.log(np.clip(given_to_truth, tiny, 1 - tiny))
    mean, total_weight = np.average(losses, weights=weights, returned=True)
    return float(mean if normalize else mean * total_weight)


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: str = "uniform",
    sample_weight: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """(share of positives, mean probability) in each bin of probabilities that has rows.

    strategy: "uniform" makes bins of equal width, "quantile" bins of about equal count.
    A probability on the edge between two bins goes in the lower one.

    >>> observed, promised = calibration_curve([0, 1, 1], [0.25, 0.25, 0.75], n_bins=2)
    >>> observed.tolist(), promised.tolist()
    ([0.5, 1.0], [0.25, 0.75])
    """
    require_one_of("strategy", strategy, ["uniform", "quantile"])
    happened, probability, weights = _forecasts(
        y_true, y_prob, pos_label, sample_weight, name="y_prob"
    )
    edges = np.linspace(0, 1, as_whole_number("n_bins", n_bins, 1) + 1)
    if strategy == "quantile":
        edges = np.percentile(probability, 100 * edges)
    bins = np.searchsorted(edges[1:-1], probability)  # each row's bin
    weights = np.ones(len(bins)) if weights is None else weights
    rows = np.bincount(bins, weights)  # bincount adds up its second argument in each bin
    positives = np.bincount(bins, weights * happened)
    promised = np.bincount(bins, weights * probability)
    used = rows > 0
    return positives[used] / rows[used], promised[used] / rows[used]


def _forecasts(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    pos_label: Label | None,
    sample_weight: ArrayLike | None,
    name: str = "y_proba",
) -> tuple[Array, Array, Array | None]:
    happened, scores, weights = scored_rows(y_true, y_proba, pos_label, sample_weight, name)
    advice = "Probabilities run from 0 to 1: use predict_proba, and divide percentages by 100."
    reject_first((scores < 0) | (scores > 1), scores, name, advice)
    return happened, scores.astype(np.float64), weights
