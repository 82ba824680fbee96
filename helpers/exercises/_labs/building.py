"""What the labs ask of a split and a model, beyond what any table needs."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from helpers import data

from .._kinds import Flaw
from .._tables import columns, estimators, models, preparation, splits
from .._tables.rows import as_frame
from .._tables.table import Table, flat, is_number, listed


def lab_table(name: str, label: str, positive: Any = None) -> Table:
    return Table(pd.read_csv(data.path(name)), label, positive)


def text_columns(X: Any) -> list[Any]:
    return [name for name, column in as_frame(X).items() if not is_number(column)]


def inspect_split(table: Table, *parts: Any) -> str:
    train, test = splits.find_sides(table, *parts)
    if len(test.y) > 1.02 * len(train.y):
        raise Flaw(
            f"You have {len(train.y):,} training rows and {len(test.y):,} test rows, which leaves"
            " the model the smaller part to learn from. Check the size, and the order:"
            f" {splits.ORDER}.",
            "test-larger",
        )
    remark = splits.judge_sides(table, train, test)
    columns.inspect_each(table, train)
    for code in np.argsort(np.bincount(table.codes)):
        in_test = table.codes[test.positions] == code
        share = (table.codes == code).mean()
        if abs(in_test.sum() - share * len(in_test)) > 3:  # rounding can move a few rows
            raise Flaw(
                f"The class `{table.classes[code]}` is {share:.1%} of the table and"
                f" {in_test.mean():.1%} of your test rows. Accuracy and precision move with that"
                " share, so keep it the same with `stratify`.",
                "not-stratified",
            )
    return remark


def inspect_fitted(table: Table, model: Any, *parts: Any, gaps: bool = False) -> bool:
    """Returns whether a copy that is fitted on the training rows gives the same scores."""
    estimators.require_model(model, fitted=True)
    inspect_split(table, *parts)
    X_train, X_test, y_train, _ = parts
    is_repeated = models.inspect_learning(model, X_train, X_test, *splits.find_sides(table, *parts))
    preparation.inspect_units(model, X_train, flat(y_train))
    preparation.inspect_new_rows(model, X_test, gaps)
    return is_repeated


def inspect_pipeline(fitted: Any, X: Any, y: Any, gaps: bool) -> None:
    """It is shown every column, and answers for any new row."""
    is_linear = hasattr(estimators.steps_of(fitted)[1], "coef_")
    for part in estimators.parts(fitted):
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
    preparation.inspect_new_rows(fitted, X, gaps)
    preparation.inspect_units(fitted, X, flat(y))
    text = text_columns(X)
    unused = [name for name in as_frame(X) if not preparation.heeds(fitted, X, [name])]
    # A tree or a selector may ignore a column that it was shown, so only dropping is a flaw.
    steps = [
        step for p in estimators.parts(fitted) for _, step, _ in getattr(p, "transformers_", [])
    ]
    if "drop" in steps and unused:
        raise Flaw(
            f"The model makes no use of {listed(unused)}. A column transformer drops every column"
            " that it is not told about.",
            "text-left-out" if set(unused) <= set(text) else "numbers-left-out",
        )
    if len(unused) == X.shape[1]:
        raise Flaw("The model makes no use of any column.", "learns-nothing")
    if set(text) <= set(unused):
        raise Flaw(
            "The model makes no use of the text columns, and they say a good deal about the label."
            " Encode them inside the pipeline.",
            "text-left-out",
        )
