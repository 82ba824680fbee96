"""Judge the columns that a model is given: none may hold the answer, or only name a row."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from helpers import metrics

from .._kinds import Flaw
from .rows import Rows, find
from .table import Table, floats, holds_dates, is_number, listed, spread_out

_ALMOST_PERFECT = 0.975  # an AUC
_SAMPLE, _BINS = 50_000, 32


def inspect_columns(table: Table, X: Any, y: Any) -> str:
    (rows,) = find(table, _=(X, y))
    inspect_label_kept_out(table, rows)
    alone = inspect_each(table, rows)
    best = ", ".join(f"`{name}` ({auc:.2f})" for name, auc in alone.nlargest(3).items())
    return (
        f"None of the {rows.X.shape[1]} columns is the label, or names one row as an id does. By"
        f" AUC, the strongest alone are {best}.\nNo table shows when a value became known. The"
        " check takes on trust that you will have each of these at the moment of the prediction."
    )


def inspect_label_kept_out(table: Table, *sides: Rows) -> None:
    X, y = sides[0].X, pd.factorize(np.concatenate([each.y for each in sides]))[0]
    some = spread_out(len(X), 2000)
    for name in X:
        column = pd.concat([each.X[name] for each in sides])
        pairs = pd.DataFrame({"value": column.iloc[some].to_numpy(), "label": y[some]})
        may_be_a_copy = len(pairs.drop_duplicates()) <= y.max() + 1
        if name == table.label or (may_be_a_copy and (pd.factorize(column)[0] == y).all()):
            raise Flaw(
                f"The features still include the label, in the column `{name}`. A model would read"
                " the answer from it, and look perfect until it met a row with no label yet."
                " Leave it out.",
                "label-in-features",
            )
        if column.dtype.kind == "f" and any(
            _is_mean_of(y == c, floats(column)) for c in set(y[some])
        ):
            raise Flaw(
                f"`{name}` is made from the label: each value is the share of one class among the"
                " rows that have it. So each row carries a part of its own answer, which a new row"
                " cannot. Drop it, or make it inside the pipeline with `TargetEncoder`.",
                "made-from-label",
            )


def _is_mean_of(is_class: Any, values: Any) -> bool:
    if not abs(values.mean() - is_class.mean()) < 0.005 or np.ptp(values) == 0:
        return False
    means = pd.Series(is_class).groupby(values).mean()
    return any(np.allclose(means.round(places), means.index, atol=1e-9) for places in (2, 3, 4, 12))


def inspect_each(
    table: Table, rows: Rows, is_used: Callable[[Hashable], bool] = lambda _: True
) -> pd.Series:
    """Returns each column's AUC alone. A column is at fault only if it `is_used`."""
    some = spread_out(len(rows.y), _SAMPLE)
    X, y = rows.X.iloc[some], rows.y[some]
    folds = np.random.default_rng(0).integers(5, size=len(y))
    alone = pd.Series({name: auc_alone(X[name], y, folds) for name in X})
    named = {name: name if isinstance(name, str) else rows.origins.get(name, name) for name in X}
    ids = [name for name in X if named[name] != table.time and _is_id(rows, name, X[name])]
    found = {}
    if ids := [named[name] for name in ids if is_used(name)]:
        found["id-in-features"] = (
            f"{listed(ids)}: nearly every row has its own value, as with an id, a name or a row"
            " number. That says which row it is, and nothing that holds for a new row. Leave it"
            " out."
        )
    doubts = {
        named[name]: doubt
        for name in X
        if named[name] not in ids and rows.origins.get(name, name) not in table.known
        for doubt in [next(_give_aways(X[name], y, alone[name]), None)]
        if doubt and is_used(name)
    }
    if doubts:
        found["known-too-late"] = "\n".join(
            [
                *(f"`{name}` {doubt}." for name, doubt in list(doubts.items())[:8]),
                "That can be honest, or it can be a trace of the outcome. When is the value known?"
                " If only after the prediction is needed, leave the column out. If before, add its"
                " name to `known_in_time`.",
            ]
        )
        if made := [name for name in doubts if name not in table.frame]:
            found["known-too-late"] += f" To name {listed(made)} there, first add it to the table."
    if found:
        raise Flaw("\n".join(found.values()), list(found)[-1])
    return alone.rename(named)


def _is_id(rows: Rows, name: Hashable, some: pd.Series) -> bool:
    some = some.dropna()
    own_values = 0.95 if is_number(some) else 0.8  # names repeat now and then
    if len(some) < 30 or some.nunique() < own_values * len(some) or some.dtype.kind in "Mm":
        return False
    if not is_number(some):
        is_prose = some.head(1000).astype(str).str.count(" ").median() > 5
        return not is_prose and not holds_dates(some)
    if (floats(some) % 1).any():
        return False
    # Measurements that are whole numbers repeat by chance, about this often. Ids do not.
    in_order = rows.X[name].iloc[np.argsort(rows.positions, kind="stable")].dropna()
    by_chance = len(in_order) ** 2 / (2 * np.ptp(floats(in_order)))
    repeats = len(in_order) - in_order.nunique()
    return bool(
        by_chance > 10 * (repeats + 1) or (in_order.is_monotonic_increasing and not repeats)
    )


def _give_aways(column: pd.Series, y: Any, auc: float) -> Iterator[str]:
    """How a column gives the label away: for nearly every row, or for a good part of one class."""
    if auc >= _ALMOST_PERFECT:
        yield f"alone predicts the label almost perfectly, with an AUC of {auc:.3f}"
    states = {"is empty": column.isna(), "is filled in": column.notna()}
    if not is_number(column):
        states |= {f"is `{word}`": column.isin([word]) for word in column.value_counts().index[:10]}
    shares = pd.Series(y).value_counts(normalize=True)
    for state, mask in states.items():
        labels = y[mask.to_numpy()]
        # Most rows of any kind belong to a very common class, so that is no sign.
        for label, share in shares[shares < 0.75].items():
            count = (labels == label).sum()
            if count >= max(0.995 * len(labels), 0.1 * share * len(y)) and share**count < 1e-12:
                extent = len(labels) / len(y)
                yield f"{state} in {extent:.1%} of rows, and those are labelled `{label}`"


def auc_of(y: Any, scores: Any, classes: Any) -> float:
    """The mean of each class's AUC against the rest. `scores` has a column for each class."""
    places = [1] if len(classes) == 2 else range(len(classes))
    both_kinds = [at for at in places if 0 < (y == classes[at]).sum() < len(y)]
    aucs = [metrics.roc_auc_score(y == classes[at], scores[:, at]) for at in both_kinds]
    return float(np.mean(aucs)) if aucs else 0.5


def auc_alone(column: pd.Series, y: Any, folds: Any, judged: Any = slice(None)) -> float:
    """By the values' order, or by each class's share among like rows in the other folds."""
    y, classes = pd.factorize(y)
    classes, by_order = np.arange(len(classes)), 0.5
    if is_number(column) and column.notna().any():
        values = np.nan_to_num(floats(column), nan=np.nanmedian(floats(column)))
        if len(classes) == 2:
            by_order = auc_of(y[judged], np.column_stack([values, values])[judged], classes)
        if column.nunique() > _BINS:
            edges = np.quantile(values, np.linspace(0, 1, _BINS + 1), method="lower")
            # A value that many rows share, such as 0, gets a bin of its own.
            places = np.searchsorted(edges, values) + np.searchsorted(edges, values, "right")
            column = pd.Series(places).mask(column.isna().to_numpy())
    bins = pd.factorize(column, use_na_sentinel=False)[0]
    counts = np.zeros((folds.max() + 1, bins.max() + 1, len(classes)))
    np.add.at(counts, (folds, bins, y), 1)
    others = (counts.sum(axis=0) - counts)[folds, bins] + np.bincount(y) / len(y)
    shares = others / others.sum(axis=1, keepdims=True)
    return max(by_order, 1 - by_order, auc_of(y[judged], shares[judged], classes))
