"""Use a learner's model, and explain its crashes. Whatever is fitted here is a clone."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse, vstack
from sklearn.base import BaseEstimator, clone, is_regressor
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from helpers.language import tr, tr_later

from .._kinds import Flaw
from .._running import error_text

ON_THE_TEST_ROWS = tr_later("On the test rows, your model stopped with `{error}`.")
_EMPTY_CELL = (
    tr_later("""An empty cell reaches a step that cannot take one, and a row with a gap still needs
        an answer. Its column must pass through a `SimpleImputer` first, in the same
        chain of steps."""),
    "crashes-on-empty-cell",
)
_NEW_CATEGORY = (
    tr_later("""One unfamiliar word in a text column would bring it down. Tell the encoder what to
        do then, as in `OneHotEncoder(handle_unknown="ignore")`."""),
    "crashes-on-new-category",
)
_TEXT = (
    tr_later("""A text column reaches a step that needs numbers. Encode it inside the pipeline,
        before that step, or leave it out if the task does not need it."""),
    "text-not-encoded",
)
_OTHER_COLUMNS = (
    tr_later("""It was fitted on other columns than it is given. Fit it again on the present
        `X_train`, with any encoding inside the pipeline."""),
    "other-columns",
)
_CAUSES = {
    "contains NaN": _EMPTY_CELL,
    "unknown categor": _NEW_CATEGORY,
    "could not convert string": _TEXT,
    "non-numeric data": _TEXT,
    "Expected a 2-dimensional": (
        tr_later('A column transformer wants a list of names, even for one: `["name"]`.'),
        "column-not-in-a-list",
    ),
    "Sparse data was passed": (
        tr_later("This model needs an ordinary table. Give the encoder `sparse_output=False`."),
        "sparse-table",
    ),
    "Cannot center sparse": (
        tr_later("""The cause is that the scaler comes after the encoder. Put them side by side in a
            column transformer: the text columns go to the encoder, and the numbers
            to the scaler."""),
        "scaler-after-encoder",
    ),
    "feature names should match": _OTHER_COLUMNS,
    "features, but": _OTHER_COLUMNS,
}


class Untried(Flaw):
    """The check's own copy of a model failed, which proves nothing about the learner's."""


def attempt(stopped: str, method: Any, X: Any, *more: Any, **blanks: Any) -> Any:
    """Call a model's method on a copy of the rows. `stopped` tells of a crash, and its {error}."""
    try:
        return method(X.copy(), *more)
    except Exception as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in str(error)), ("", None))
        message = f"{stopped.format(error=error_text(error), **blanks)}\n{tr(cause[0])}"
        if cause is _TEXT and isinstance(X, pd.DataFrame):
            message += _where_is_the_text(str(error), X)
        raise Flaw(message.strip(), cause[1]) from error


def _where_is_the_text(error: str, X: pd.DataFrame) -> str:
    """scikit-learn quotes the word that stopped it, and not its column."""
    for name, column in X.select_dtypes(exclude="number").items():
        if any(isinstance(word, str) and repr(word) in error for word in column.unique()):
            return " " + tr("That word is in the column `{name}`.").format(name=name)
    return ""


def is_fitted(model: Any) -> bool:
    try:
        check_is_fitted(model)
    except NotFittedError:
        return False
    return True


def require_model(model: Any, fitted: bool = False) -> None:
    for step in [model, *(step for _, step in getattr(model, "steps", []))]:
        if isinstance(step, type):
            raise Flaw(
                tr("`{name}` needs its round brackets after it.").format(name=step.__name__),
                "class-itself",
            )
    if isinstance(model, np.ndarray):
        raise Flaw(
            tr("""That is the model's output. Keep the model itself, and call `predict` on another
                line."""),
            "predictions-for-model",
        )
    if not hasattr(model, "predict"):
        raise Flaw(
            tr("""This step needs a model that can `predict`, and got a `{name}`. If it is a
                pipeline, its last step must be
                the classifier.""").format(name=type(model).__name__),
            "no-classifier",
        )
    if not isinstance(model, BaseEstimator):  # another library's, which cannot be asked
        return
    if is_regressor(model):
        raise Flaw(
            tr("""That model predicts a quantity, not a class. Use a classifier. Despite its name,
                `LogisticRegression` is one."""),
            "regressor",
        )
    if fitted and not is_fitted(model):
        raise Flaw(tr("The model has learnt nothing yet. Call its `fit` method."), "not-fitted")


def recipe(model: Any) -> Any:
    """The model that gives the scores, without any search or threshold around it."""
    is_wrapped = isinstance(model, FixedThresholdClassifier | TunedThresholdClassifierCV)
    if is_wrapped or hasattr(model, "param_grid") or type(model).__name__ == "FrozenEstimator":
        return recipe(
            getattr(model, "best_estimator_", getattr(model, "estimator_", model.estimator))
        )
    return getattr(model, "best_estimator_", model)


def steps_of(model: Any) -> tuple[list[Any], Any]:
    """The preparing steps, and the classifier."""
    if not isinstance(model := recipe(model), Pipeline):
        return [], model
    more, last = steps_of(model[-1])
    return [*(step for _, step in model.steps[:-1]), *more], last


def parts(model: Any) -> Iterator[Any]:
    """Every step inside the model."""
    yield (model := recipe(model))
    if isinstance(model, Pipeline | ColumnTransformer):
        for step in getattr(model, "steps", getattr(model, "transformers_", [])):
            if isinstance(step[1], BaseEstimator):
                yield from parts(step[1])


def class_scores(model: Any, X: Any, stopped: str = "") -> Any:
    """A column for each class, higher for likelier."""
    stopped = stopped or tr("On the held-out rows, your model stopped with `{error}`.")
    if hasattr(model, "predict_proba"):
        return np.asarray(attempt(stopped, model.predict_proba, X))
    if hasattr(model, "decision_function"):
        margins = attempt(stopped, model.decision_function, X)
        return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins
    if not hasattr(model, "classes_"):
        raise Flaw(tr("This step needs a model with `predict_proba`, or with `classes_`."))
    return (attempt(stopped, model.predict, X)[:, None] == model.classes_).astype(float)


def own_copy(model: Any, X: Any, y: Any) -> Any:
    try:
        return clone(recipe(model)).fit(X.copy(), y)
    except Exception as error:
        raise Untried(error_text(error)) from error


def take(X: Any, positions: Any) -> Any:
    return X.iloc[positions] if hasattr(X, "iloc") else X[positions]


def stacked(first: Any, second: Any) -> Any:
    if issparse(first):
        return vstack([first, second], format="csr")
    return pd.concat([first, second]) if hasattr(first, "iloc") else np.concatenate([first, second])
