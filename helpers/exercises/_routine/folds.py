"""Divide a table's rows into folds and a test."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, train_test_split

from helpers.language import tr

from .._kinds import Flaw
from .._tables.splits import FEWEST_RARE_ROWS
from .._tables.table import Table, listed

_PERIODS = 20  # few enough that each is longer than a storm, and enough to show how they vary


@dataclass
class Split:
    """`train` and `test` are places in the table, and each round's are places among `train`."""

    train: Any
    test: Any
    rounds: list[tuple[Any, Any]]
    test_groups: pd.Series | None
    description: str


def divide(table: Table) -> Split:
    """The test is a fifth of the rows, or up to half if it needs that for enough of each class."""
    y = table.targets()
    for train, test in _cuts(table, y):
        if (
            min(np.bincount(y[side], minlength=2).min() for side in (train, test))
            < FEWEST_RARE_ROWS
        ):
            continue
        rounds = [each for each in _rounds(table, train) if len(np.unique(y[train[each[0]]])) == 2]
        groups = _test_groups(table, test)
        has_both = len({each for _, held in rounds for each in np.unique(y[train[held]])}) == 2
        if has_both and (groups is None or groups.nunique() > 1):
            return Split(train, test, rounds, groups, _described(table, train, test))
    need, rarer = FEWEST_RARE_ROWS, np.bincount(y).min()
    if rarer < 2 * need + 2:
        raise Flaw(
            tr("""With the labels and `positive` as they stand, the rarer class has {rarer:,} rows.
                It takes {least}, half to learn from and half to test on, or any figure would be
                mostly luck. If step 1 has no question about the labels, collect at least {more}
                more.""").format(rarer=rarer, least=2 * need + 2, more=2 * need + 2 - rarer),
            "test-too-small",
        )
    if table.times is None:
        raise Flaw(
            tr("""Your `group` has too few values with rows of both classes. The test needs {need}
                rows of each class, and so do the training rows, from other values. Collect rows
                from more values. If new rows will have these same values, the column is an ordinary
                feature, so make `group` `False`.""").format(need=need),
            "test-too-small",
        )
    ends = [
        written(end(table.times[y == each]))
        for each in (1, 0)
        for end in (pd.Series.min, pd.Series.max)
    ]
    positives, negatives = (
        tr("from {first} to {last}").format(first=first, last=last)
        for first, last in (ends[:2], ends[2:])
    )
    order = listed(table.time) or tr("row number")
    raise Flaw(
        tr("""The test would be the latest rows, up to half of them. It needs {need} rows of each
            class, and so do the earlier rows, but no cut gives that. By {order}, the positives go
            {positive_span}, and the negatives {negative_span}. If one class stops or starts on the
            way, the labels were not always recorded alike: keep only the period in which they were.
            Otherwise collect rows from more times, or check that this is really an
            order in time.""").format(
            need=need, order=order, positive_span=positives, negative_span=negatives
        ),
        "test-too-small",
    )


def _cuts(table: Table, y: Any) -> Iterator[tuple[Any, Any]]:
    rows = np.arange(len(y))
    for part in (0.2, 0.3, 0.4, 0.5) if np.bincount(y).min() >= 2 * FEWEST_RARE_ROWS else ():
        if table.times is not None:
            is_late = table.times.rank(pct=True).to_numpy() > 1 - part
            yield rows[~is_late], rows[is_late]
        elif table.groups is None:
            yield tuple(train_test_split(rows, test_size=part, stratify=y, random_state=0))
        else:
            is_held = _lots(table.groups, y) < part
            yield rows[~is_held], rows[is_held]


def _lots(groups: Any, y: Any) -> Any:
    """A number from 0 to 1 for each row's group. Groups rich in positives are spread evenly.

    StratifiedGroupKFold has the same aim, and is too slow for many thousands of groups.
    """
    groups = pd.factorize(groups)[0]
    is_rich = pd.Series(y).groupby(groups).mean() > y.mean()
    drawn = pd.Series(np.random.default_rng(0).random(len(is_rich))).groupby(is_rich)
    return ((drawn.rank() - 0.5) / drawn.transform("size")).to_numpy()[groups]


def _rounds(table: Table, train: Any) -> Iterator[tuple[Any, Any]]:
    count = 5 if len(train) < 50_000 else 3
    if table.times is not None and table.times.iloc[train].nunique() > 1:
        # TimeSeriesSplit counts rows, so it would cut a day in two, or hold out no rare row.
        y, when = table.is_wanted[train], table.times.iloc[train].rank(method="dense").astype(int)
        so_far = np.bincount(when, y == (y.mean() < 0.5)).cumsum()
        fifth = np.ceil(5 * so_far / so_far[-1]).clip(min=1)[when]
        for each in np.unique(fifth)[1:][-3:]:
            yield np.flatnonzero(fifth < each), np.flatnonzero(fifth == each)
    elif table.groups is not None:
        fold = np.floor(count * _lots(table.groups[train], table.is_wanted[train]))
        for each in np.unique(fold):
            yield np.flatnonzero(fold != each), np.flatnonzero(fold == each)
    else:
        folds = StratifiedKFold(count, shuffle=True, random_state=0)
        yield from folds.split(train, table.is_wanted[train])


def _test_groups(table: Table, test: Any) -> pd.Series | None:
    """What the intervals count as one piece of evidence, if that is more than a row."""
    if table.groups is not None:
        return pd.Series(table.groups[test], name=table.group)
    if table.times is None or table.times.iloc[test].nunique() == 1:
        return None
    place = table.times.iloc[test].rank(pct=True)
    return pd.Series(np.ceil(_PERIODS * place.to_numpy()).astype(int), name=tr("period of time"))


def written(time: Any) -> str:
    return str(time).removesuffix("+00:00").removesuffix(" 00:00:00")


def _described(table: Table, train: Any, test: Any) -> str:
    if table.times is not None:
        first, last = (
            written(end(table.times.iloc[test])) for end in (pd.Series.min, pd.Series.max)
        )
        latest = tr("the latest by {time}, from {first} to {last}").format(
            time=listed(table.time), first=first, last=last
        )
        which = latest if table.time else tr("the last in the file")
    elif table.group is None:
        which = tr("picked at random")
    else:
        which = tr("whole groups by `{group}`").format(group=table.group)
    before, after = table.is_wanted[train], table.is_wanted[test]
    said = tr("""The test rows are {which}: {test:,} rows, of which {test_share:.1%} are positives.
        Of the {train:,} training rows, {train_share:.1%} are.""").format(
        which=which,
        test=len(test),
        test_share=after.mean(),
        train=len(train),
        train_share=before.mean(),
    )
    if table.times is None and table.group is None:
        return tr("""{said} With no `time` or `group`, the rows are taken on trust
            to be unrelated.""").format(said=said)
    if table.times is not None and table.times.iloc[test].nunique() == 1:
        said += " " + tr("""The test rows all have one time, so no interval can show how times
            differ.""")
    elif table.times is not None and table.group is None:
        said += " " + tr("""Rows close in time may be alike, so the intervals count periods, and not
            rows.""")
        if (periods := table.times.iloc[test].nunique()) < _PERIODS:
            said += " " + tr("""The test has only {periods} different times, which makes them wide.
                If the table has a finer time than this, use that.""").format(periods=periods)
    if (
        table.groups is not None
        and (seen := np.isin(table.groups[test], table.groups[train])).any()
    ):
        said += " " + tr("""{count:,} test rows have a `{group}` that is also in the training rows.
            The model may do worse on groups that it has never met. It learns about each group only
            if `group` is written as a list, in
            square brackets.""").format(count=seen.sum(), group=table.group)
    return said
