"""Lesson 12: K nearest neighbours."""

from __future__ import annotations

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers._inputs import Array, as_whole_number, require_one_of


class KNeighborsClassifier(ClassifierMixin, BaseEstimator):
    """Classify a row by a vote of the training rows nearest to it.

    weights: "uniform" gives each neighbour one vote; "distance" gives it 1 / distance.
    Ties go to whatever comes first: the earlier training row, and the earlier of `classes_`.

    >>> model = KNeighborsClassifier(n_neighbors=4).fit([[0], [1], [2], [3], [9]], [0, 0, 0, 1, 1])
    >>> model.predict_proba([[1.5]]).tolist()
    [[0.75, 0.25]]
    """

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training rows. There is nothing else to learn."""
        require_one_of("weights", self.weights, ["uniform", "distance"])
        self.rows_, labels = validate_data(self, X, y, dtype=np.float64, order="C", copy=True)
        check_classification_targets(labels)
        if as_whole_number("n_neighbors", self.n_neighbors, 1) > len(labels):
            raise ValueError(
                f"n_neighbors is {self.n_neighbors}, but there are fewer training rows "
                f"(n_samples={len(labels)}). Lower it."
            )
        self.classes_, self.row_classes_ = np.unique(labels, return_inverse=True)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote, in the order of `classes_`."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return np.array([self._vote(row) for row in rows])  # row by row, to keep memory small

    def predict(self, X: ArrayLike) -> Array:
        """The class with the largest share of the vote."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def _vote(self, row: Array) -> Array:
        gaps = self.rows_ - row
        distances = np.sqrt(np.vecdot(gaps, gaps))  # square the gaps, add them, take the root
        k = int(self.n_neighbors)
        kth_distance = np.partition(distances, k - 1)[k - 1]  # found without sorting them all
        close = np.flatnonzero(distances <= kth_distance)
        nearest = close[np.argsort(distances[close], kind="stable")[:k]]

        votes = None  # one each
        if self.weights == "distance":
            exact = distances[nearest] == 0  # an exact match would get an infinite vote
            votes = exact if exact.any() else 1 / distances[nearest]
        totals = np.bincount(self.row_classes_[nearest], votes, minlength=len(self.classes_))
        return np.asarray(totals / totals.sum())
