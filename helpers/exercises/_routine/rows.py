"""Ask what no table shows about its rows, and divide them into folds and a test."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency
from sklearn.model_selection import StratifiedKFold, train_test_split

from .._kinds import Doubt, Flaw, Remarks
from .._reading.times import as_times
from .._tables.splits import FEWEST_RARE_ROWS
from .._tables.table import Table, listed
from .settings import Settings

_PERIODS = 20  # few enough that each is longer than a storm, and enough to show how they vary


def _tenths(marks: Any, order: pd.Series) -> tuple[pd.Series, bool]:
    """The share that is marked in each tenth of the rows, and whether chance is ruled out."""
    tenths = np.ceil(10 * order.rank(pct=True).to_numpy())
    counts = pd.crosstab(tenths, marks)
    return pd.Series(marks).groupby(tenths).mean(), bool(chi2_contingency(counts).pvalue < 0.001)


def drift(table: Table, settings: Settings) -> Remarks:
    if table.times is not None:
        return
    if settings.in_time_order is False:
        yield "The settings say that the rows are not in order of time."
        return
    shares, is_clear = _tenths(table.is_wanted, pd.Series(range(len(table.frame))))
    if not is_clear:
        yield "The share of positives does not clearly change down the file."
        return
    yield Doubt(
        "The share of positives changes down the file. From the first tenth to the last, it is"
        f" {', '.join(map('{:.0%}'.format, shares))}. Are the rows in the order in which they"
        " happened? Then set `in_time_order` to `True`, so that the test is the latest rows. If the"
        " file is sorted by something else, such as the label, set it to `False`. And if"
        " neighbouring rows are about one person or place, set `group` too.",
        "order-not-declared",
    )


def share(table: Table, settings: Settings, is_unknown: Any) -> Remarks:
    """`is_unknown` is for every row of the settings' table, with a label or without."""
    here, unknown = table.is_wanted.mean(), is_unknown.mean()
    negatives = [each for each in table.classes if each not in table.positives]
    said = f"{here:.2%} of the rows are positives. Negative labels: {listed(negatives, 50)}."
    if unknown:
        said += (
            f" {unknown:.0%} of the table was left out for having no label. If those all prove"
            f" negative, the share is only {here * (1 - unknown):.2%}."
        )
    if settings.label not in settings.known and (lacking := _lacking_late(settings, is_unknown)):
        yield Doubt(
            f"Labels are lacking in {lacking[0]:.0%} of the first tenth of the rows, and"
            f" {lacking[1]:.0%} of the last. Does one outcome become known sooner than the"
            " other? Then the recent rows that have a label are not a fair sample, so keep only"
            " rows that are old enough for either outcome. If not, add the label's name to"
            " `known_in_time`.",
            "labels-not-ready",
        )
    if settings.true_share is None:
        yield Doubt(
            f"{said} No table shows whether that share is the real one. Were the rows of one class"
            " thinned out or copied, to balance the table? Has every row had time to get its label?"
            " (A recent loan, for example, has had no time to go bad. Keep only rows that are old"
            ' enough for either outcome.) Then set `true_share` to `"same"`, or to the share of'
            " positives where the model will be used.",
            "share-not-declared",
        )
    elif settings.true_share == "same":
        yield f"{said} The settings say that this share is real, and that the labels are final."
    else:
        yield (
            f"{said} The rows are weighted to a true share of {settings.true_share:.2%}. The"
            " intervals allow for some doubt in that share too."
        )


def _lacking_late(settings: Settings, is_unknown: Any) -> tuple[float, float] | None:
    """The shares with no label in the first and last tenths, if recent rows may lack more."""
    if not is_unknown.any() or (not settings.time and settings.in_time_order is False):
        return None
    shares, is_clear = _tenths(is_unknown, _order(settings))
    is_late = is_clear and shares.iloc[-1] > is_unknown.mean()
    return (shares.iloc[0], shares.iloc[-1]) if is_late else None


def _order(settings: Settings) -> pd.Series:
    """Every row's time, or else its place in the file. A row with no label may have no time."""
    with suppress(ValueError):
        if settings.time:
            return as_times([settings.table[name] for name in settings.time])
    return settings.table.index.to_series()


def weights(y: Any, true_share: Any) -> Any:
    """They add up to the number of rows. None if the share is real as it is."""
    if true_share == "same":
        return None
    return np.where(y, true_share / y.mean(), (1 - true_share) / (1 - y.mean()))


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
    setting = "group" if table.times is None else "time"
    raise Flaw(
        f"The rarer class has {rarer:,} rows. It takes {need} to learn from and {need} more to test"
        " on, or any figure would be mostly luck. "
        + (
            f"Collect at least {2 * need + 2 - rarer} more."
            if rarer < 2 * need + 2
            else f"Your `{setting}` has too few values with rows of both classes for that. Collect"
            " rows from more of them. If new rows will have these same values, the column is an"
            f" ordinary feature, so make `{setting}` `None`."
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
        # TimeSeriesSplit counts rows, and so would put one day on both sides.
        fifth = np.ceil(5 * table.times.iloc[train].rank(pct=True).to_numpy())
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
    return pd.Series(np.ceil(_PERIODS * place.to_numpy()).astype(int), name="period of time")


def _described(table: Table, train: Any, test: Any) -> str:
    if table.times is not None:
        how = f"the latest by {listed(table.time)}" if table.time else "the last in the file"
    else:
        how = "picked at random" if table.group is None else f"whole values of `{table.group}`"
    before, after = table.is_wanted[train], table.is_wanted[test]
    said = (
        f"The test rows are {how}: {len(test):,} rows, of which {after.mean():.1%} are positives."
        f" Of the {len(train):,} training rows, {before.mean():.1%} are."
    )
    if table.times is None and table.group is None:
        return f"{said} With no `time` or `group`, the rows are taken on trust to be unrelated."
    said += (
        " If those two shares differ much, the threshold may not suit new rows, so find out why."
    )
    if table.times is not None and table.times.iloc[test].nunique() == 1:
        said += " The test rows all have one time, so no interval can show how times differ."
    elif table.group is None:
        said += " Rows close in time may be alike, so the intervals count periods, and not rows."
    return said
