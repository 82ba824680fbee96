"""Judge what a pipeline does to the table before its classifier sees it."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from helpers.language import tr

from .._handed_in.estimators import attempt, class_scores, own_copy, steps_of, take
from .._handed_in.rows import as_frame
from .._kinds import Flaw
from .._reading.values import is_number
from .table import spread_out


def changed(X: Any, changes: dict[Hashable, Any]) -> Any:
    """A copy with other values in some columns. An array stays an array."""
    frame = pd.DataFrame(dict(as_frame(X).items()) | changes)
    return frame if hasattr(X, "columns") else frame.to_numpy().reshape(X.shape)


def inspect_units(fitted: Any, X: Any, y: Any) -> str:
    """Units must not decide a distance, or keep a fit from finishing. Returns a remark, or none."""
    last = steps_of(fitted)[1]
    uses_distance = hasattr(last, "n_neighbors") or getattr(last, "kernel", "") == "rbf"
    is_unfinished = isinstance(last, LogisticRegression) and np.max(last.n_iter_) >= last.max_iter
    if (uses_distance or is_unfinished) and not issparse(X) and units_decide(fitted, X, y):
        raise Flaw(
            tr("""This model measures distances, and the columns reach it in very different sizes,
                so those with large numbers drown the rest. Put every number column through a
                `StandardScaler` in the pipeline.""")
            if uses_distance
            else tr("""The columns reach logistic regression in very different sizes, and it ran out
                of steps before it had finished fitting. Scale the numbers in the pipeline."""),
            "knn-unscaled" if uses_distance else "fit-unfinished",
        )
    return (
        tr("The fit ran out of steps before it finished. Raise `max_iter`.")
        if is_unfinished
        else ""
    )


def _measured(X: Any) -> pd.DataFrame:
    """The columns that have units, as a yes-or-no column does not."""
    numbers = as_frame(X).select_dtypes("number")
    return numbers.loc[:, numbers.nunique() > 2]


def units_decide(model: Any, X: Any, y: Any) -> bool:
    """The prepared columns differ tenfold in size, and other units give other nearest rows."""
    some = spread_out(len(y), 500)
    X, y = take(X, some), y[some]

    def prepared(rows: Any) -> Any:
        # A sampler changes the rows and not their units, and is skipped when a model predicts.
        steps = [each for each in steps_of(model)[0] if not hasattr(each, "fit_resample")]
        result = own_copy(make_pipeline(*steps, FunctionTransformer()), rows, y).transform(rows)
        return np.nan_to_num(result.toarray() if issparse(result) else np.asarray(result, float))

    sizes = (_measured(theirs := prepared(X)) ** 2).mean() ** 0.5
    others = np.append(sizes, 0.5) if len(sizes) == 1 else sizes  # beside yes-or-no columns
    if not len(sizes) or sizes.max() <= 10 * np.quantile(others, 0.25, method="lower"):
        return False
    even = changed(X, {name: as_frame(X)[name] / size for name, size in _measured(X).std().items()})
    first, second = (kneighbors_graph(rows, 10) for rows in (theirs, prepared(even)))
    return bool(first.multiply(second).sum() < 0.75 * first.sum())


def inspect_one_row(answer: Callable[[Any], Any], X: Any, answers: Any, tried: Any) -> None:
    """A row must get the same answer alone as it got among the others."""
    for at in tried:
        if not np.allclose(answer(take(X, [at])), answers[at], atol=1e-4):
            raise Flaw(
                tr("""A row gets another answer alone than it gets among the others. New rows may
                    arrive one at a time, so nothing may be worked out from the rows that are asked
                    about. Fix each figure, category and threshold beforehand, on the
                    training rows."""),
                "needs-other-rows",
            )


def inspect_new_rows(fitted: Any, X: Any, gaps: bool) -> None:
    """It answers for one row, for a new value in any column and, with `gaps`, for an empty one."""
    X = take(X, spread_out(X.shape[0], 50))
    scores = class_scores(fitted, X)
    stopped = tr("Given one row, your model stopped with `{error}`.")
    inspect_one_row(lambda row: class_scores(fitted, row, stopped), X, scores, range(5))
    if issparse(X):
        return
    two = as_frame(X := take(X, [0, 1]))
    new = {name: _unseen(column) for name, column in two.items() if column.dtype.kind in "iO"}
    empty = {name: column.mask([True, False]) for name, column in two.items() if gaps}
    trials = {
        tr("""Given a row with a new value in column `{name}`, your model stopped
            with `{error}`."""): new,
        tr("""Given a row with nothing in column `{name}`, your model stopped
            with `{error}`."""): empty,
    }
    for stopped, changes in trials.items():
        try:  # all at once, since one by one is slow on a wide table
            attempt("", fitted.predict, changed(X, changes))
        except Flaw:
            for name, values in changes.items():
                attempt(stopped, fitted.predict, changed(X, {name: values}), name=name)


def _unseen(column: pd.Series) -> pd.Series:
    kind = int if is_number(column) else "category" if column.dtype == "category" else object
    values = [98_765 if kind is int else "never seen", column.iloc[1]]
    return pd.Series(values, index=column.index, dtype=kind)
