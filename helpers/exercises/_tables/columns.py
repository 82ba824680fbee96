"""Judge the columns that a model is given: none may hold the answer, or come too late."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import tr

from .._handed_in.rows import Rows, find
from .._kinds import Doubt, Flaw, Remarks
from .._reading.values import holds_dates, is_free_text, is_number
from . import trials
from .table import Table, floats, listed, spread_out

# More are shown than need an answer, so that a small change of order brings no second question.
_SHOWN, _NEED_AN_ANSWER = 7, 4


def inspect_columns(table: Table, X: Any, y: Any) -> Remarks:
    (rows,) = find(table, _=(X, y))
    inspect_label_kept_out(table, rows)
    names = {name: name if name in table.frame else rows.origins.get(name, name) for name in rows.X}
    made = [names[name] for name in rows.X if not _is_as_in(table, rows, name, names[name])]
    X = rows.X.set_axis(pd.Index(names.values()), axis=1)
    X, y = X.loc[:, ~X.columns.duplicated()], table.targets()[rows.positions]
    yield from questions(table, X, made, tr("leave it out"))
    yield from leaned_on(table, *trials.leaning(X, y), tr("leave it out"))


def _is_as_in(table: Table, rows: Rows, name: Any, origin: Any) -> bool:
    return origin in table.frame and not has_new_values(rows.X[name], table.frame[origin])


def has_new_values(column: pd.Series, before: pd.Series) -> bool:
    some = column.iloc[spread_out(len(column), 2000)].dropna()
    if some.dtype == np.float32 and is_number(before):
        before = before.astype(np.float32)
    return not some.isin(before).all()


def questions(table: Table, X: pd.DataFrame, made: list[Any], mend: str) -> Iterator[Doubt]:
    if made := [name for name in made if name not in table.known]:
        yield Doubt(
            tr("""Made or changed outside the pipeline: {made}. Did the labels, or other rows, help
                to make it, as with a mean for each shop? Then the test rows helped too, so
                {instruction}. If each value comes from its own row alone, add the name to
                `known_in_time`, and do the same to
                every new row.""").format(made=listed(made, 30), instruction=mend),
            "made-outside",
        )
    if ids := [name for name in never_repeating(X) if name not in [*table.known, *table.time]]:
        yield Doubt(
            tr("""No two rows have the same value of {ids}. Is it an id or a row number, which says
                nothing about a new row? Then {instruction}. If it is a real measurement, add the
                name to `known_in_time`. If a part of it names a person or a place that has several
                rows, make a column of that part, and set
                `group` to it.""").format(ids=listed(ids, 30), instruction=mend),
            "id-in-features",
        )


def never_repeating(X: pd.DataFrame) -> list[Any]:
    """The columns of whole numbers or of short words in which each row has its own value."""

    def could_be_an_id(column: pd.Series) -> bool:
        if is_number(column):
            return not (floats(column) % 1).any()
        return column.dtype.kind != "m" and not holds_dates(column) and not is_free_text(column)

    return [
        name for name, c in X.items() if c.head(999).is_unique and could_be_an_id(c) and c.is_unique
    ]


def leaned_on(table: Table, whole: float, left: pd.Series, mend: str) -> Remarks:
    """Always a question, since no table shows when a value became known."""
    left = left.head(max(1, (left < whole).sum()))  # the model made no use of the others
    lines = {
        name: tr("`{name}`: {ap:#.2g}").format(name=name, ap=ap)
        for name, ap in left.head(_SHOWN).items()
    }
    opening = tr("""A quick model has an AP of {whole:#.2g}. With one column shuffled at a time, the
        AP is: {results}.""")
    shows_a_fall = sum(f"{ap:#.2g}" != f"{whole:#.2g}" for ap in left.head(_NEED_AN_ANSWER))
    if set(left.index[: max(1, shows_a_fall)]) <= set(table.known):
        vouched = [line for name, line in lines.items() if name in table.known]
        yield opening.format(whole=whole, results=tr(", ").join(vouched))
        yield tr("""You have said that those are known in time. No table shows that, so the check
            takes it on trust, for them and for every other column.""")
        return
    unanswered = [line for name, line in lines.items() if name not in table.known]
    said = opening.format(whole=whole, results=tr(", ").join(unanswered))
    yield Doubt(
        tr("""{said} Will you have each of those values at the moment of the prediction? If so, add
            its name to `known_in_time`. If it is filled in or changed later, or was worked out from
            the labels, {instruction}.""").format(said=said, instruction=mend),
        "known-too-late",
    )


def inspect_label_kept_out(table: Table, *sides: Rows) -> None:
    X, y = pd.concat([each.X for each in sides]), np.concatenate([each.y for each in sides])
    for flaw in labels_among(X, y, table.label):
        raise flaw


def labels_among(X: pd.DataFrame, y: Any, label: Any) -> Iterator[Flaw]:
    y, some = pd.factorize(y)[0], spread_out(len(X), 2000)
    for name, column in X.items():
        may_be_a_copy = column.iloc[some].nunique(dropna=False) <= y.max() + 1
        if name == label or (may_be_a_copy and (pd.factorize(column)[0] == y).all()):
            yield Flaw(
                tr("""The features still include the label, in the column `{name}`. A model would
                    read the answer from it, and look perfect until it met a row with no label yet.
                    Leave it out.""").format(name=name),
                "label-in-features",
            )
        elif column.dtype.kind == "f" and any(
            _is_mean_of(y == c, floats(column)) for c in set(y[some])
        ):
            yield Flaw(
                tr("""`{name}` is made from the label: each value is the share of one class among
                    the rows that have it. So each row carries a part of its own answer, which a new
                    row cannot. Leave it out, or make it inside the pipeline with
                    `TargetEncoder`.""").format(name=name),
                "made-from-label",
            )


def _is_mean_of(is_class: Any, values: Any) -> bool:
    if not abs(values.mean() - is_class.mean()) < 0.005:
        return False
    if len(np.setdiff1d(values, [0, 1])) < 2:  # so few shares could match by chance
        return False
    means = pd.Series(is_class).groupby(values).mean()
    return any(np.allclose(means.round(places), means.index, atol=1e-9) for places in (2, 3, 4, 12))
