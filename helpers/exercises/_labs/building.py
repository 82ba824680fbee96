"""What the labs ask of a split and a model, beyond what any table needs."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from helpers import data
from helpers.language import tr

from .._handed_in import estimators
from .._handed_in.rows import Rows, as_frame, find
from .._kinds import Flaw
from .._reading.values import is_number
from .._tables import columns, models, preparation, splits
from .._tables.table import Table, flat, listed, spread_out


def lab_table(name: str, label: str, positive: Any = None) -> Table:
    return Table(pd.read_csv(data.path(name)), label, positive)


def text_columns(X: Any) -> list[Any]:
    return [name for name, column in as_frame(X).items() if not is_number(column)]


def refitted(model: Any, X: Any, y: Any) -> Any:
    """For a model that is handed in to be fitted, so that a crash is its own."""
    stopped = tr("While being fitted, your model stopped with `{error}`.")
    return estimators.attempt(stopped, clone(estimators.recipe(model)).fit, X, flat(y))


def require_logistic(fitted: Any) -> None:
    last = estimators.steps_of(fitted)[1]
    has_its_loss = getattr(last, "loss", "") == "log_loss" and hasattr(last, "coef_")
    if not isinstance(last, LogisticRegression) and not has_its_loss:
        raise Flaw(
            tr("""It ends in `{name}`, and this step asks for logistic regression. You will try
                another model next.""").format(name=type(last).__name__),
            "other-model",
        )


def inspect_columns(table: Table, X: Any, y: Any) -> Rows:
    """A lab vouches for its table's columns, so nothing is asked about them."""
    (rows,) = find(table, _=(X, y))
    columns.inspect_label_kept_out(table, rows)
    _inspect_ids(rows)
    return rows


def _inspect_ids(rows: Rows) -> None:
    if ids := [name for name in columns.never_repeating(rows.X) if name not in rows.origins]:
        raise Flaw(
            tr("""{ids} is not from the table, and every row has its own value, as with a row
                number. That says nothing about a new
                row. Leave it out.""").format(ids=listed(ids)),
            "id-in-features",
        )


def inspect_split(table: Table, *parts: Any) -> str:
    train, test = splits.find_sides(table, *parts)
    if len(test.y) > 1.02 * len(train.y):
        raise Flaw(
            tr("""You have {train:,} training rows and {test:,} test rows, which leaves the model
                the smaller part to learn from. Check the size, and the order:
                {ORDER}.""").format(train=len(train.y), test=len(test.y), ORDER=splits.ORDER),
            "test-larger",
        )
    remark = splits.judge_sides(table, train, test)
    _inspect_ids(train)
    for code in np.argsort(np.bincount(table.codes)):
        in_test = table.codes[test.positions] == code
        share = (table.codes == code).mean()
        if abs(in_test.sum() - share * len(in_test)) > 3:  # rounding can move a few rows
            raise Flaw(
                tr("""The class `{label}` is {share:.1%} of the table and {share_in_test:.1%} of
                    your test rows. Accuracy and precision move with that share, so keep it the same
                    with `stratify`.""").format(
                    label=table.classes[code], share=share, share_in_test=in_test.mean()
                ),
                "not-stratified",
            )
    return remark


def inspect_fitted(table: Table, model: Any, *parts: Any, gaps: bool = False) -> bool:
    """Returns whether a copy that is fitted on the training rows gives the same scores."""
    estimators.require_model(model, fitted=True)
    inspect_split(table, *parts)
    X_train, X_test, y_train, _ = parts
    if not np.ptp(estimators.class_scores(model, X_test), axis=0).any():
        raise Flaw(
            tr("""This model gives every test row the same answer, so it makes no use of the
                features."""),
            "learns-nothing",
        )
    sides = splits.find_sides(table, *parts)
    try:
        is_repeated = models.inspect_learning(model, X_train, X_test, y_train, *sides)
    except estimators.Untried:
        refitted(model, X_train, y_train)  # a lab's model must fit its own training rows
        raise
    preparation.inspect_units(model, X_train, flat(y_train))
    preparation.inspect_new_rows(model, X_test, gaps)
    return is_repeated


def _heeds(fitted: Any, X: Any, name: Any) -> bool:
    """Whether a change to this column changes any score."""
    if issparse(X := estimators.take(X, spread_out(X.shape[0], 2000))):
        return True
    moved = preparation.changed(X, {name: as_frame(X)[name].array[np.roll(np.arange(len(X)), 1)]})
    return not np.allclose(*(estimators.class_scores(fitted, rows) for rows in (X, moved)))


def inspect_pipeline(fitted: Any, X: Any, y: Any, gaps: bool) -> None:
    """It is shown every column, and answers for any new row."""
    is_linear = hasattr(estimators.steps_of(fitted)[1], "coef_")
    for part in estimators.parts(fitted):
        if isinstance(part, OrdinalEncoder) and is_linear:
            raise Flaw(
                tr("""`OrdinalEncoder` numbers the words, and this model takes those numbers for
                    sizes. Give each word a column of its own."""),
                "words-numbered",
            )
        if isinstance(part, OneHotEncoder) and max(map(len, part.categories_)) > 100:
            raise Flaw(
                tr("""A column of numbers is being one-hot encoded, so the model cannot tell that
                    one value is near the next. Encode only the text."""),
                "numbers-encoded",
            )
    preparation.inspect_new_rows(fitted, X, gaps)
    preparation.inspect_units(fitted, X, flat(y))
    text = text_columns(X)
    unused = [name for name in as_frame(X) if not _heeds(fitted, X, name)]
    # A tree or a selector may ignore a column that it was shown, so only dropping is a flaw.
    steps = [
        step for p in estimators.parts(fitted) for _, step, _ in getattr(p, "transformers_", [])
    ]
    if "drop" in steps and unused:
        raise Flaw(
            tr("""The model makes no use of {unused}. A column transformer drops every column that
                it is not told about.""").format(unused=listed(unused)),
            "text-left-out" if set(unused) <= set(text) else "numbers-left-out",
        )
    if len(unused) == X.shape[1]:
        raise Flaw(tr("The model makes no use of any column."), "learns-nothing")
    if set(text) <= set(unused):
        raise Flaw(
            tr("""The model makes no use of the text columns, and they say a good deal about the
                label. Encode them inside the pipeline."""),
            "text-left-out",
        )
