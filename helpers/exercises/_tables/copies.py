"""Find rows that repeat another, and measure what they add to a result."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from helpers.language import tr

from .._kinds import Doubt, Remarks
from .._reading.values import is_free_text, is_number
from . import trials
from .columns import never_repeating
from .table import Table, floats


def first_of_each(X: pd.DataFrame, y: Any) -> Any:
    """The first row with each row's label and values, apart from ids and from rounding."""
    X = X.drop(columns=never_repeating(X)).assign(**{"\0": y}).reset_index(drop=True)
    _, first, kinds = np.unique(
        pd.util.hash_pandas_object(X, index=False), return_index=True, return_inverse=True
    )
    distinct = X.iloc[first]
    rounded = [name for name, c in X.items() if c.dtype.kind == "f" and (c % 1).any()]
    if rounded and len(first) > 1:
        others = pd.util.hash_pandas_object(distinct.drop(columns=rounded), index=False)
        places = distinct[rounded].rank(pct=True).fillna(-1).assign(**{"\0": others.factorize()[0]})
        tree = KDTree(places, balanced_tree=False)
        near = tree.query(tree.data, k=[2], p=np.inf, distance_upper_bound=0.02)[1][:, 0]
        found = np.flatnonzero(near < len(first))
        for name in rounded:
            a, b = floats(distinct[name])[[found, near[found]],]
            same = [(a.round(n) == b) | (b.round(n) == a) for n in range(7)]
            found = found[np.any([*same, a == b, np.isnan(a)], axis=0)]
        first[found] = np.minimum(first[found], first[near[found]])
    return first[kinds]


def put_down_to_chance(count: int, X: pd.DataFrame, y: Any) -> str:
    """A sentence, if half as many rows repeat once each column is shuffled apart."""
    if any(not is_number(column) and is_free_text(column) for _, column in X.items()):
        return ""  # a shuffle would keep each text whole
    rng = np.random.default_rng(0)
    mixed = pd.DataFrame({name: each.array[rng.permutation(len(X))] for name, each in X.items()})
    left = len(X) - len(np.unique(first_of_each(mixed, y)))
    return (
        tr("Shuffling each column leaves {left:,} by chance.").format(left=left)
        if 2 * left >= count
        else ""
    )


def inspect(table: Table, X: pd.DataFrame, mend: str) -> Remarks:
    """Asks if the copies are beyond chance, and lift the result or narrow its intervals."""
    y = table.targets()
    first = first_of_each(X, y)
    if not (count := int((first != np.arange(len(X))).sum())):
        return
    said = tr("""Rows that have the same features and label as an earlier row, apart from ids and
        rounding: {count:,} of {rows:,}.""").format(count=count, rows=len(X))
    for name in dict.fromkeys(each for each in [*table.time[-1:], table.group] if each is not None):
        values = pd.factorize(table.frame[name])[0]
        if differ := (values != values[first]).sum():
            said += " " + tr("The `{name}` differs in {differ:,} of them.").format(
                name=name, differ=differ
            )
    if table.copies_are_real:
        yield tr("{said} The settings say that they are different cases.").format(said=said)
        return
    if chance := put_down_to_chance(count, X, y):
        yield tr("""{said} {chance} So the check takes on trust that they are
            different cases.""").format(said=said, chance=chance)
        return
    with_them, without, is_clear = _measured(table, X, y, first)
    said += " " + tr("""A quick model has an AP of {with_them:.2f} when it may learn from copies of
        the held-out rows, and {without:.2f}
        when it may not.""").format(with_them=with_them, without=without)
    if (times := _narrowing(table, y, first)) > 1:
        said += " " + tr("""If copies are one case, intervals may need to be {times}
            times as wide.""").format(times=times)
    elif not is_clear or round(with_them, 2) <= round(without, 2):
        yield tr("{said} So they do not clearly help it, and they are kept.").format(said=said)
        return
    yield Doubt(
        tr("""{said} Are they different cases that happen to be equal, as new rows will often be?
            Then set `copies_are_real` to `True`. If the same case was recorded again,
            {instruction}.""").format(said=said, instruction=mend),
        "duplicate-rows",
    )


def _narrowing(table: Table, y: Any, first: Any) -> float:
    """How much wider a share's interval is if copies count once: Kish's, in the worse class."""
    apart = next(each for each in [table.groups, table.times, range(len(y))] if each is not None)
    sets = pd.Series(np.asarray(apart)).groupby([y, first]).nunique()  # a group's rows count once
    return round(float(sets.groupby(level=0).agg(lambda n: n @ n / n.sum()).max() ** 0.5), 1)


def _measured(table: Table, X: pd.DataFrame, y: Any, first: Any) -> tuple[float, float, bool]:
    """Both APs, and whether the copies cut the errors by more than luck would."""
    kinds = np.unique(first)
    kinds = kinds[trials.sample(y[kinds])[0]]
    rows = np.flatnonzero(np.isin(first, kinds))[: 3 * trials.MOST_ROWS]
    weights = np.bincount(y)[y[rows]] / np.bincount(y[rows])[y[rows]]
    X, y, folds = X.iloc[rows], y[rows], trials.dealt(y[rows])
    if table.times is not None:  # a split keeps each time, or each group, on one side
        folds = np.ceil(table.times.iloc[rows].rank(pct=True).to_numpy() * trials.FOLDS)
    elif table.groups is not None:
        folds = table.groups[rows] % trials.FOLDS
    # Equal rows move to one fold, whatever their labels, so that both trials fit on as many rows.
    twin = first_of_each(X, 0 * y)
    scores = [trials.out_of_fold(X, y, each) for each in (folds, folds[twin])]
    with_them, without = (trials.mean_ap(y, each, weights) for each in scores)
    return with_them, without, trials.is_worse(y, scores[1], scores[0], twin)
