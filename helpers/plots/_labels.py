"""Which rows a plot draws as positives."""

import numpy as np
from numpy.typing import ArrayLike

from helpers._inputs import Array, as_labels, quoted_labels


def require_two_labels(labels: ArrayLike, name: str = "y_true") -> None:
    """A plot has no pos_label, so it takes only labels whose positive is plain to see."""
    found = np.unique(as_labels(labels, name))
    if not any(set(found.tolist()) <= {negative, 1} for negative in (0, -1)):
        raise ValueError(
            f"{name} holds {quoted_labels(found)}. A plot needs 1 for a positive and 0 for a"
            f" negative. Say which label is positive, as in {name} == {found.tolist()[-1]!r}."
        )


def positive_mask(labels: ArrayLike, name: str = "y_true") -> Array:
    require_two_labels(labels, name)
    return np.asarray(as_labels(labels, name) == 1)
