"""The course's data: real sets, frozen scores and simulations. Nothing is downloaded.

scikit-learn is slow to load, so the functions that need it import it themselves.
"""

from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd

from helpers._inputs import Array, as_whole_number, require_one_of
from helpers._resources import DATASETS

__all__ = [
    "SAMPLE_PREDICTIONS",
    "bell_scores",
    "load",
    "load_predictions",
    "load_scores",
    "path",
    "simulate_loans",
    "simulate_rare_defaults",
    "split",
]

SAMPLE_PREDICTIONS = DATASETS / "sample_predictions.csv"
"""A predictions file to try the report on: two models' scores for the thyroid test rows."""

_TARGETS = {"loans": "bad", "thyroid": "ill", "cards": "default", "page_blocks": "block"}
_READ_BY_THE_LEARNER = [
    "emails",
    "jobs",
    "credit",
    "crashes",
    "flights",
    "reviews",
    "reviews_answers",
]


def path(name: str) -> Path:
    """Where a set's CSV file is, for pandas to read.

    name: the file's name without its ending, such as "emails" or "loans".

    >>> pd.read_csv(path("emails")).shape
    (3921, 21)
    """
    require_one_of("name", name, [*_TARGETS, *_READ_BY_THE_LEARNER])
    return DATASETS / f"{name}.csv"


def load(name: str) -> tuple[pd.DataFrame, Array]:
    """The features X and labels y of "loans", "thyroid", "cards" or "page_blocks".

    In the first three, label 1 is the rare class: a bad loan, an ill patient, a default.
    Page blocks are 1 text, 2 horizontal line, 3 graphic, 4 vertical line and 5 picture.

    >>> X, y = load("thyroid")
    >>> len(X), int(y.sum())
    (3163, 151)
    """
    require_one_of("name", name, _TARGETS)
    table = pd.read_csv(path(name))
    labels = table.pop(_TARGETS[name]).to_numpy(copy=True)
    return table, labels


def load_scores(name: str, part: str = "test") -> tuple[Array, Array]:
    """(y_true, y_score) from a logistic regression on "loans" or "thyroid".

    part: "test" rows were held out from fitting. "validation" rows are the training rows,
    each scored by a copy of the model that was fitted without it.

    >>> y_true, y_score = load_scores("loans")
    >>> len(y_true), int(y_true.sum())
    (2958, 155)
    """
    require_one_of("name", name, ["loans", "thyroid"])
    require_one_of("part", part, ["test", "validation"])
    table = pd.read_csv(DATASETS / f"{name}_scores.csv", converters={"y_score": float})
    rows = table[table["part"] == part]
    return rows["y_true"].to_numpy(copy=True), rows["y_score"].to_numpy(copy=True)


def load_predictions(name: str) -> tuple[Array, Array]:
    """(y_true, y_pred) for the test rows of load_scores: a score of 0.5 or more is flagged.

    >>> y_true, y_pred = load_predictions("thyroid")
    >>> int(y_pred.sum())
    39
    """
    y_true, y_score = load_scores(name)
    return y_true, (y_score >= 0.5).astype(int)


def split(X: pd.DataFrame | Array, y: Array, random_state: int = 42) -> list[Array]:
    """X_train, X_test, y_train, y_test: 30% of each class is held out for the test.

    >>> X_train, X_test, y_train, y_test = split(*load("thyroid"))
    >>> len(y_train), len(y_test)
    (2214, 949)
    """
    from sklearn.model_selection import train_test_split

    return list(train_test_split(X, y, test_size=0.3, stratify=y, random_state=random_state))


def bell_scores(n: int, mean: float = 0.0, spread: float = 1.0) -> Array:
    """n constructed scores, evenly placed under a bell curve, with no randomness.

    >>> bell_scores(3, mean=10).round(2).tolist()
    [9.03, 10.0, 10.97]
    """
    shares_below = (np.arange(as_whole_number("n", n, 1)) + 0.5) / n
    return np.array([mean + spread * z for z in map(NormalDist().inv_cdf, shares_below)])


def simulate_rare_defaults() -> tuple[Array, Array]:
    """(X, y) for 3,000 simulated borrowers: 3% default, then 3% of labels are redrawn at random.

    >>> X, y = simulate_rare_defaults()
    >>> X.shape, int(y.sum())
    ((3000, 15), 130)
    """
    from sklearn.datasets import make_classification

    X, y = make_classification(
        n_samples=3000,
        n_features=15,
        n_informative=8,
        n_redundant=3,
        weights=[0.97, 0.03],
        flip_y=0.03,
        random_state=42,
    )
    return X, y


def simulate_loans() -> tuple[Array, Array, Array]:
    """(X, y, risk) for 10,000 simulated loans. Each goes bad with its own probability, `risk`.

    >>> X, y, risk = simulate_loans()
    >>> X.shape, round(float(y.mean()), 2)
    ((10000, 10), 0.1)
    """
    rng = np.random.RandomState(42)  # unlike default_rng, its stream is fixed for good
    X = rng.standard_normal((10_000, 10))
    effects = np.array([1.5, -2, 1, 0.5, -1.2, 0.8, 0, 0, 0.3, -0.6])
    risk = 1 / (1 + np.exp(3.3 - 0.6 * X @ effects))
    return X, (rng.random(10_000) < risk).astype(int), risk
