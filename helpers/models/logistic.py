"""Lesson 14: logistic regression for two classes."""

from __future__ import annotations

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers._inputs import Array, as_weights, require_same_rows


def sigmoid(totals: Array) -> Array:
    """1 / (1 + exp(-totals)), in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -totals)))


def mean_loss(is_positive: Array, totals: Array, weights: Array | None = None) -> float:
    """Log loss straight from the totals, so that a very confident mistake keeps its full cost."""
    losses = np.logaddexp(0, np.where(is_positive, -totals, totals))
    return float(np.average(losses, weights=weights))


def loss_and_gradient(
    guess: Array, X: Array, is_positive: Array, weights: Array, shrinkage: Array
) -> tuple[float, Array]:
    """How bad a guess is, and the gradient: lesson 14's mean pulls, with a minus sign.

    guess: a coefficient for each feature, and then the intercept.
    shrinkage: how strongly each coefficient is moved towards 0. The lesson's loop has none.
    """
    coefficients, intercept = guess[:-1], guess[-1]
    totals = X @ coefficients + intercept
    pulls = is_positive - sigmoid(totals)
    shares = weights / weights.sum()  # multiplying by these, and adding up, takes a mean
    for_coefficients = -(shares * pulls) @ X + shrinkage * coefficients
    for_intercept = -shares @ pulls
    loss = mean_loss(is_positive, totals, weights) + shrinkage @ coefficients**2 / 2
    return loss, np.append(for_coefficients, for_intercept)


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Model the probability of `classes_[1]` as sigmoid(X @ coef + intercept).

    C: fitting minimises the total log loss plus sum(coef ** 2) / (2 * C), so a smaller C
    shrinks the coefficients further towards 0. The intercept is not shrunk.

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
        coefficients, intercept = _walk_downhill(rows, labels == self.classes_[1], weights, self.C)
        self.coef_, self.intercept_ = np.array([coefficients]), np.array([intercept])
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each class, in the order of `classes_`."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        totals = rows @ self.coef_[0] + self.intercept_[0]
        return np.column_stack([sigmoid(-totals), sigmoid(totals)])

    def predict(self, X: ArrayLike) -> Array:
        """The more probable class; `classes_[0]` when they are level."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _walk_downhill(X: Array, is_positive: Array, weights: Array, C: float) -> tuple[Array, float]:
    """The coefficients and intercept with the least loss. SciPy chooses the size of each step."""
    shrinkage = 1 / (C * weights.sum())
    # Steps of one size suit every feature only if the features are scaled.
    centre, spread = X.mean(axis=0), np.sqrt(X.var(axis=0) + shrinkage)
    spread[spread == 0] = 1
    problem = (X - centre) / spread, is_positive, weights, shrinkage / spread**2
    start, until = np.zeros(X.shape[1] + 1), {"gtol": 1e-10, "ftol": 0}
    best = minimize(loss_and_gradient, start, problem, "L-BFGS-B", jac=True, options=until)
    if best.status == 1:  # it ran out of steps
        warnings.warn("The fit did not settle. Lower C.", ConvergenceWarning, 3)
    coefficients = best.x[:-1] / spread  # back in the features' own units
    return coefficients, best.x[-1] - coefficients @ centre
