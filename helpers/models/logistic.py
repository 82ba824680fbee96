"""Lesson 14: logistic regression for two classes."""

from __future__ import annotations

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers._inputs import Array, as_weights, require_same_rows

_MAX_STEPS = 100


def sigmoid(logits: Array) -> Array:
    """1 / (1 + exp(-logits)), in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def mean_loss(is_positive: Array, logits: Array, weights: Array | None = None) -> float:
    """Log loss straight from the logits, so that a very confident mistake keeps its full cost."""
    losses = np.logaddexp(0, np.where(is_positive, -logits, logits))
    return float(np.average(losses, weights=weights))


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Model the probability of `classes_[1]` as sigmoid(X @ coef + intercept).

    C: fitting minimises the total log loss plus sum(coef ** 2) / (2 * C), so a smaller C
    pulls the coefficients harder towards 0. The intercept is not pulled.

    >>> LogisticRegression().fit([[0], [1], [2], [3]], [0, 0, 1, 1]).predict([[0], [3]]).tolist()
    [0, 1]
    """

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the coefficients. A row with weight 2 counts as two rows."""
        if not self.C > 0:
            raise ValueError(f"C is {self.C!r}. Pass a number above 0.")
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        weights = as_weights(sample_weight)
        require_same_rows(y=labels, sample_weight=weights)
        weights = np.ones(len(labels)) if weights is None else weights
        self.classes_ = np.unique(labels[weights > 0])
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y holds {len(self.classes_)} class(es) "
                "with weight: pass rows of exactly two classes."
            )
        centre = rows.mean(axis=0)  # centring changes only the intercept, and steadies the fit
        with_ones = np.column_stack([rows - centre, np.ones(len(rows))])
        penalty = np.append(np.full(rows.shape[1], 1 / self.C), 0)
        fitted = _newton(with_ones, labels == self.classes_[1], weights, penalty)
        self.coef_ = fitted[np.newaxis, :-1]
        self.intercept_ = fitted[-1] - self.coef_ @ centre
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each class, in the order of `classes_`."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        logits = rows @ self.coef_[0] + self.intercept_[0]
        return np.column_stack([sigmoid(-logits), sigmoid(logits)])

    def predict(self, X: ArrayLike) -> Array:
        """The more probable class; `classes_[0]` when they are level."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _newton(X: Array, is_positive: Array, weights: Array, penalty: Array) -> Array:
    """Walk downhill like gradient descent, but let the curvature set the length of each step."""

    def loss(coef: Array) -> float:
        return float(
            weights.sum() * mean_loss(is_positive, X @ coef, weights) + penalty @ coef**2 / 2
        )

    coef = np.zeros(X.shape[1])
    for _ in range(_MAX_STEPS):
        p = sigmoid(X @ coef)
        slope = X.T @ (weights * (p - is_positive)) + penalty * coef  # error times feature
        curvature = (X.T * (weights * p * (1 - p))) @ X + np.diag(penalty)
        # Solve in units where every feature is the same size, or the largest drowns the rest.
        size = np.sqrt(curvature.diagonal())
        size[size == 0] = 1
        step = np.linalg.lstsq(curvature / np.outer(size, size), slope / size)[0] / size
        if slope @ step <= 1e-13 * weights.sum():
            return np.asarray(coef - step)
        current = loss(coef)
        while loss(coef - step) > current:
            step /= 2
        coef = coef - step
    warnings.warn("The fit did not settle. Scale the features, or lower C.", ConvergenceWarning, 3)
    return coef
