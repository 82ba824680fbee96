"""Find a learner's rows in their table: by the index if it was kept, or else by the values."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.sparse import issparse

from helpers.language import tr

from .._kinds import Flaw
from .._reading.values import is_number
from .._tables.table import Table, countable, flat, floats, listed, spread_out


@dataclass
class Rows:
    """Some features and labels, with the position of each row in the table.

    Where `twins` rows of the table look alike, the position is that of the first. A row `is_sure`
    if its twins share its time and group. `origins` names the table's column behind each of X's.
    Training rows that are not in the table, such as SMOTE makes, are only counted as `invented`.
    """

    X: pd.DataFrame
    y: Any
    positions: Any
    twins: Any
    is_sure: Any
    origins: dict[Hashable, Hashable]
    invented: int


def as_frame(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return countable(X) if X.columns.is_unique and (X.dtypes == "O").any() else X
    wide_enough = X.tocsr()[:, :100].toarray() if issparse(X) else X  # all of it may not fit
    return pd.DataFrame(wide_enough).infer_objects()


def find(table: Table, **pairs: tuple[Any, Any]) -> list[Rows]:
    """Each (X, y) is given under the ending of its names, such as `_train`."""
    for ending, (X, y) in pairs.items():
        _inspect_shapes(X, y, ending.rstrip("_"))
    frames, labels = [as_frame(X) for X, _ in pairs.values()], [y for _, y in pairs.values()]
    if set(frames[0]) != set(frames[-1]):
        raise Flaw(
            tr("""The two sides have different columns, so a model fitted on one cannot answer for
                the other. Choose the columns before the split, and encode them
                inside the pipeline."""),
            "other-columns",
        )
    theirs, ours = _keys(table, frames, labels)
    is_real = theirs <= ours.max()
    y = np.concatenate([flat(each) for each in labels])
    theirs[is_real], ours = _with_labels(table, theirs[is_real], ours, y[is_real])
    twins, first = np.bincount(ours), np.zeros(ours.max() + 1, dtype=int)
    first[ours[::-1]] = np.arange(len(ours))[::-1]
    is_sure = np.ones(len(twins), dtype=bool)
    for column in (table.times, table.groups):
        if column is not None:
            values = np.asarray(getattr(column, "values", column))
            is_sure[ours[values != values[first[ours]]]] = False
    found = []
    for X, rows in zip(frames, np.split(np.arange(len(y)), [len(frames[0])]), strict=False):
        X, real = X[is_real[rows]] if not is_real.all() else X, rows[is_real[rows]]
        keys, invented = theirs[real], len(rows) - len(real)
        origins = _origins(table, X, first[keys], among=np.flatnonzero(twins[keys] == 1))
        found.append(Rows(X, y[real], first[keys], twins[keys], is_sure[keys], origins, invented))
    return found


def _inspect_shapes(X: Any, y: Any, ending: str) -> None:
    if np.ndim(X) != 2 and not isinstance(X, pd.Series):
        raise Flaw(
            tr("""`X{ending}` should be a table or an array, with a column
                for each feature.""").format(ending=ending)
        )
    if flat(y).ndim != 1:
        raise Flaw(
            tr("""`y{ending}` should be one column, with a label for each
                of several rows.""").format(ending=ending)
        )
    if np.shape(X)[0] != len(y):
        raise Flaw(
            tr("""`X{ending}` has {rows:,} rows and `y{ending}` has {labels:,}, so the rows cannot
                each have
                their own label.""").format(ending=ending, rows=np.shape(X)[0], labels=len(y)),
            "out-of-step",
        )
    if not as_frame(X).columns.is_unique or not np.shape(X)[-1]:
        raise Flaw(
            tr("""`X{ending}` needs at least one column, and no two of
                the same name.""").format(ending=ending)
        )


def _keys(table: Table, frames: list[pd.DataFrame], labels: list[Any]) -> tuple[Any, Any]:
    """A number for each of their rows and each of the table's, equal where the rows look alike."""
    for needs_a_column in (True, False):
        found = [
            _by_index(table, *each, needs_a_column) for each in zip(frames, labels, strict=True)
        ]
        if all(each is not None for each in found):
            return np.concatenate(found), np.arange(len(table.frame))
        if needs_a_column and (keys := _by_values(table, frames)):
            return keys
    raise Flaw(
        tr("""These rows cannot be found in the table, by their index or by their values. Hand them
            in with the table's own index, and leave any scaling or encoding to the model's
            pipeline."""),
        "rows-not-found",
    )


def _by_index(table: Table, X: pd.DataFrame, y: Any, needs_a_column: bool) -> Any:
    """An index that was reset looks like any other, so the values must bear it out."""
    if not table.frame.index.is_unique:
        return None
    for index in [each.index for each in (X, y) if hasattr(each, "iloc")]:
        positions = table.frame.index.get_indexer(index)
        if (positions < 0).any():
            continue
        origins = _origins(table, X, positions, among=np.arange(len(X)))
        classes = table.codes[positions]
        labels_agree = _joined(classes, pd.factorize(flat(y))[0]).max() < len(np.unique(classes))
        if len(origins) > max(X.shape[1] / 2, 1) or (
            labels_agree and (origins or not needs_a_column)
        ):
            return positions
    return None


def _origins(table: Table, X: pd.DataFrame, positions: Any, among: Any) -> dict[Hashable, Hashable]:
    """By the order of the values, so that a column is known after scaling or filling."""
    some = among[spread_out(len(among), 2000)]
    ours = table.frame.iloc[positions[some]].drop(columns=table.label)
    filled = {name: column.notna().to_numpy() for name, column in ours.items()}
    orders = {name: _order(column[filled[name]]) for name, column in ours.items()}
    origins = {}
    for name, column in X.iloc[some].items():
        whole = _order(column)
        for origin in [name] if name in ours else ours:
            theirs = whole if filled[origin].all() else _order(column[filled[origin]])
            if theirs.any() and np.array_equal(theirs, orders[origin]):
                origins[name] = origin
                break
    return origins


def _order(column: pd.Series) -> Any:
    return pd.factorize(floats(column) if is_number(column) else column.astype(str), sort=True)[0]


def _joined(first: Any, second: Any) -> Any:
    """One number for each different pair, from 0 up."""
    return pd.factorize(first * (second.max() + 2) + second + 1)[0]


def _by_values(table: Table, frames: list[pd.DataFrame]) -> tuple[Any, Any] | None:
    """Add column after column to the key, so long as each held-out row is still in the table."""
    X, held = pd.concat(frames, ignore_index=True), len(frames[-1])
    count, free = len(table.frame), [name for name in table.frame if name != table.label]
    keys, variety = np.zeros(count + len(X), dtype=int), X.head(2000).nunique()
    outlines = {name: _outline(table.frame[name]) for name in free if name not in X}
    for name in sorted(X, key=lambda name: (name not in free, -variety[name])):
        for origin in [name] if name in free else _likeliest(X[name], outlines):
            codes = _shared_codes(table.frame[origin], X[name], held)
            finer = None if codes is None else _joined(keys, codes)
            if finer is not None and finer[-held:].max() <= finer[:count].max():
                keys = finer
                outlines.pop(origin, None)
                break
        if keys[:count].max() >= 0.999 * (count - 1):
            break
    return (keys[count:], keys[:count]) if keys.any() else None


def _outline(column: pd.Series) -> Any:
    """The mean, the range, and where in the range the mean lies. Text has none."""
    if not is_number(column):
        return None
    mean, low, high = float(column.mean()), float(column.min()), float(column.max())
    return (mean, high - low, (mean - low) / (high - low)) if high > low else (np.nan,) * 3


def _likeliest(column: pd.Series, outlines: dict[Hashable, Any]) -> list[Hashable]:
    """The table's columns that one with no name could be, as it is or scaled."""
    theirs = _outline(column)
    alike = {name: ours for name, ours in outlines.items() if (ours is None) == (theirs is None)}
    if theirs is None:
        return list(alike)
    gaps = {
        name: min(abs(theirs[0] - mean) / width, 1000 * abs(theirs[2] - place))
        for name, (mean, width, place) in alike.items()
    }
    return sorted((name for name in gaps if gaps[name] < 0.05), key=gaps.__getitem__)[:3]


def _shared_codes(ours: pd.Series, theirs: pd.Series, held: int) -> Any:
    """A number for each value of both columns, or None if they cannot be the same column."""
    if theirs.dtype == np.float32 and is_number(ours):
        ours = ours.astype(np.float32)
    codes = pd.factorize(pd.concat([ours, theirs]), use_na_sentinel=False)[0]
    is_known = codes[len(ours) :] <= codes[: len(ours)].max()
    if is_known[-held:].all() and is_known.mean() > 0.5:
        return codes
    if not (is_number(ours) and is_number(theirs)):
        return None
    (ranks, values), (their_ranks, theirs) = (
        pd.factorize(floats(each), sort=True) for each in (ours, theirs)
    )
    is_scaled = len(values) == len(theirs) > 1 and np.corrcoef(values, theirs)[0, 1] > 1 - 1e-9
    return np.append(ranks, their_ranks) if is_scaled else None


def _with_labels(table: Table, theirs: Any, ours: Any, y: Any) -> tuple[Any, Any]:
    """The keys, told apart by class as well. The labels may have been recoded."""
    written, values = pd.factorize(y, use_na_sentinel=False)
    truth, classes = table.codes, table.classes
    if len(values) == 2 < len(classes) and table.positives:
        truth, classes = table.targets(), [None, table.positives[0]]
    if len(values) != len(classes):
        raise Flaw(
            tr("""Your labels take {theirs:,} different values, and `{label}` takes {ours}. Take
                them from that column, with every
                class on hand.""").format(theirs=len(values), label=table.label, ours=len(classes)),
            "other-labels",
        )
    # How many of their rows could be of each class, for each way in which they write a label.
    could_be = np.zeros((ours.max() + 1, len(classes)), dtype=bool)
    could_be[ours, truth] = True
    fits = np.array([could_be[theirs[written == each]].sum(axis=0) for each in range(len(values))])
    as_it_is = np.array([[value == each for each in classes] for value in values.tolist()])
    as_one = np.outer(values == 1, [each in table.positives for each in classes])
    meaning = linear_sum_assignment(fits + 0.01 * as_it_is + 0.001 * as_one, maximize=True)
    if strays := len(y) - fits[meaning].sum():
        raise Flaw(
            tr("""Features and labels are out of step: {strays:,} rows have a label that is not
                theirs in the table. Take the labels from `{label}`, and shuffle or split them
                together with the
                features, in one call.""").format(strays=strays, label=table.label),
            "out-of-step",
        )
    is_recoded = set(values.tolist()) == {0, 1} and not as_it_is[meaning].all()
    if is_recoded and table.positives and not as_one[meaning].any():
        raise Flaw(
            tr("""Your labels give the class {positive_labels} a 0. Metrics take 1 as positive, so
                they would describe the rows that you are not looking for.
                Give it the 1.""").format(positive_labels=listed(table.positives)),
            "wrong-positive-class",
        )
    keys = _joined(np.append(ours, theirs), np.append(truth, meaning[1][written]))
    return keys[len(ours) :], keys[: len(ours)]
