"""Judge what a pipeline does to the table before its classifier sees it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from .._kinds import Flaw
from .models import attempt, class_scores, parts, recipe, refitted
from .splits import Source, flat


def text_columns(X: pd.DataFrame) -> list[str]:
    return list(X.select_dtypes(exclude=["number", "bool"]))


def heeds(fitted: Any, X: pd.DataFrame, columns: Sequence[str]) -> bool:
    """Whether a change to these columns changes any score."""
    shuffled = X.assign(**{name: np.roll(X[name], 1) for name in columns})
    return not np.allclose(class_scores(fitted, X), class_scores(fitted, shuffled))


def inspect_numbers_used(fitted: Any, X: pd.DataFrame) -> None:
    """A tree or a selector may ignore a column that it was shown, so only dropping is a flaw."""
    numbers = list(X.select_dtypes("number"))
    used = [name for name in numbers if heeds(fitted, X, [name])]
    drops = any(
        step == "drop"
        for part in parts(fitted)
        for _, step, _ in getattr(part, "transformers_", [])
    )
    if not used or (drops and len(used) < len(numbers) / 2):
        raise Flaw(
            f"The model uses {len(used) or 'none'} of the {len(numbers)} number columns. A column"
            " transformer drops every column that it is not told about.",
            "numbers-left-out",
        )


def _steps(model: Any) -> tuple[list[Any], Any]:
    """The preparing steps, and the classifier."""
    model = recipe(model)
    *before, last = [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
    return before, recipe(last)


def inspect_scaling(fitted: Any, X: pd.DataFrame, y: Any) -> None:
    """KNN must not care about a column's units, and logistic regression must finish its fit."""
    before, last = _steps(fitted)
    if "Neighbors" in type(last).__name__ and _units_matter(before, X, y):
        raise Flaw(
            "Your KNN measures distance in the columns' own units, so a wide one like"
            f" `{X.std(numeric_only=True).idxmax()}` drowns the rest. Scale the numbers in the"
            " pipeline.",
            "knn-unscaled",
        )
    if isinstance(last, LogisticRegression) and np.max(last.n_iter_) >= last.max_iter:
        scaled = refitted(make_pipeline(*before, StandardScaler(with_mean=False), last), X, y)
        if scaled.score(X, flat(y)) > refitted(fitted, X, y).score(X, flat(y)) + 0.03:
            raise Flaw(
                "The columns differ so much in size that logistic regression runs out of steps, and"
                " stops well short of its best. Scale the numbers in the pipeline.",
                "fit-unfinished",
            )


def _units_matter(steps: list[Any], X: pd.DataFrame, y: Any) -> bool:
    spreads = X.std(numeric_only=True)
    if not steps:
        return bool(spreads.max() > 10 * spreads.median())

    def widest(rows: pd.DataFrame) -> float:
        prepare = clone(make_pipeline(*steps)).fit_transform
        return float(np.max(abs(attempt("While being fitted", prepare, rows, flat(y))).max()))

    # Only the widest column is tried, since a scaler may leave a nearly constant one alone.
    name = spreads.idxmax()
    return widest(X.assign(**{name: X[name] * 1e6})) > 100 * widest(X)


def inspect_encoding(fitted: Any) -> None:
    is_linear = hasattr(_steps(fitted)[1], "coef_")
    for part in parts(fitted):
        if isinstance(part, OrdinalEncoder) and is_linear:
            raise Flaw(
                "`OrdinalEncoder` numbers the words, and this model takes those numbers for sizes."
                " Give each word a column of its own.",
                "words-numbered",
            )
        if isinstance(part, OneHotEncoder) and max(map(len, part.categories_)) > 100:
            raise Flaw(
                "A column of numbers is being one-hot encoded, so the model cannot tell that one"
                " value is near the next. Encode only the text.",
                "numbers-encoded",
            )


def inspect_awkward_rows(fitted: Any, source: Source, X: pd.DataFrame) -> None:
    """It answers for a gap wherever the table has gaps, and for a new word."""
    rows = X.head(5)
    for name in rows.columns.intersection(source.features.columns):
        if source.table[name].isna().any():
            gap = rows.assign(**{name: rows[name].mask(np.arange(len(rows)) == 0)})
            attempt(f"Given a row with `{name}` empty", fitted.predict, gap)
        if name in text_columns(rows):
            new_word = rows.assign(**{name: "new"})
            attempt(f"Given a `{name}` that it has not seen", fitted.predict, new_word)
