"""Ask what no table shows about its rows: their order, and their share of positives."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest, chi2_contingency

from helpers.language import tr

from .._kinds import Doubt, Remarks
from .._tables import trials
from .._tables.table import Table, listed
from .._tables.times import as_times
from .folds import Split, written
from .settings import Settings


def _tenth_of(order: pd.Series) -> Any:
    return np.ceil(10 * order.rank(pct=True).to_numpy())


def _tenths(marks: Any, order: pd.Series) -> tuple[pd.Series, bool]:
    """The share that is marked in each tenth of the rows, and whether chance is ruled out."""
    tenths = _tenth_of(order)
    counts = pd.crosstab(tenths, marks)
    return pd.Series(marks).groupby(tenths).mean(), bool(chi2_contingency(counts).pvalue < 0.001)


def order(table: Table, settings: Settings) -> Remarks:
    """A steady share of positives does not show that old rows are like new ones, so it asks."""
    if table.times is not None:
        return
    shares, is_clear = _tenths(table.is_wanted, pd.Series(range(len(table.frame))))
    said = tr("The share of positives does not clearly change down the file.")
    if is_clear:
        listing = tr(", ").join(map("{:.1%}".format, shares))
        said = tr("""The share of positives changes down the file. From the first tenth to the last,
            it is {shares}.""").format(shares=listing)
    if settings.in_time_order is False:
        yield tr("""{said} The settings say that the rows are not in
            order of time.""").format(said=said)
        return
    numbers = table.frame.drop(columns=table.label).select_dtypes("number")
    if rising := [n for n, c in numbers.items() if c.is_monotonic_increasing and c.nunique() > 1]:
        said += " " + tr("The file is sorted by {rising}.").format(rising=listed(rising))
    yield Doubt(
        tr("""{said} Did some rows happen before others? Then the test should be the latest rows, as
            it will be in use. If a column gives the time, even just a year, set `time` to it. If
            only the file's order does, set `in_time_order` to `True`. Otherwise set `in_time_order`
            to `False`.""").format(said=said),
        "order-not-declared",
    )


def neighbours(table: Table) -> Remarks:
    """Rows about one person often stand together, even where no column names that person."""
    if table.times is not None or table.group is not None:
        return
    kept = pd.Series({n: _kept(c) for n, c in table.frame.head(trials.MOST_ROWS).items()})
    steady = kept[kept > 0.5].drop(table.label, errors="ignore").sort_values(ascending=False)
    if len(steady) > 2:
        yield Doubt(
            tr("""These columns keep their value from one row to the next far more often than chance
                would: {index}. Are several neighbouring rows about one person or place? Then set
                `group` to the column that names it, or to a list of the columns that describe it.
                If the file is only sorted, set
                `group` to `False`.""").format(index=listed(steady.index, 20)),
            "group-not-declared",
        )


def _kept(column: pd.Series) -> float:
    """Of the changes of value that a shuffled column would have, the share that this one lacks."""
    codes = pd.factorize(column, use_na_sentinel=False)[0]
    by_chance = 1 - ((np.bincount(codes) / len(codes)) ** 2).sum()
    return float(1 - (np.diff(codes) != 0).mean() / by_chance) if by_chance else 0.0


def kept_together(X: pd.DataFrame, y: Any, suspects: pd.DataFrame) -> str:
    """What a quick model loses when it is tested on new values of each of the first few columns."""
    some, weights = trials.sample(y)
    X, y = X.iloc[some], y[some]
    at_random, left, fallen = trials.out_of_fold(X, y, trials.dealt(y)), [], []
    whole = trials.mean_ap(y, at_random, weights)
    for name, column in list(suspects.items())[:3]:
        values = pd.factorize(column.iloc[some], use_na_sentinel=False)[0]
        apart = trials.out_of_fold(X, y, values % trials.FOLDS)
        ap = trials.mean_ap(y, apart, weights)
        left.append(tr("`{name}`: {ap:.2f}").format(name=name, ap=ap))
        if round(ap, 2) < round(whole, 2) and trials.is_worse(y, apart, at_random, values):
            fallen.append(name)
    results = tr(", ").join(left)
    said = tr("""A quick model has an AP of {whole:.2f} on random rows. Tested only on values that
        it has not seen, it has: {results}.""").format(whole=whole, results=results)
    if not fallen:
        return tr("{said} Luck could explain those differences.").format(said=said)
    return tr("""{said}\nFor {fallen}, that fall is more than luck. If such a column is a
        measurement, such as an income, this suggests that the same cases are in the table several
        times, perhaps with new ids and small changes. Then set `group` to a list that holds it, as
        in `group = [{name!r}]`, and it also
        stays a feature.""").format(said=said, fallen=listed(fallen), name=fallen[0])


def change(table: Table, settings: Settings, split: Split) -> Remarks:
    """Asks if the test's share of positives is clearly outside that of every earlier tenth."""
    if table.times is None:
        return
    times, late = table.times.iloc[split.train], table.is_wanted[split.test]
    earlier = _tenths(table.is_wanted[split.train], times)[0]
    nearest = np.clip(late.mean(), earlier.min(), earlier.max())
    starts = table.times.groupby(_tenth_of(table.times)).min()
    shares = _tenths(table.is_wanted, table.times)[0]
    each = tr("; ").join(
        tr("from {start}: {share:.1%}").format(start=written(start), share=share)
        for start, share in zip(starts, shares, strict=True)
    )
    by = listed(table.time) or tr("row number")
    said = tr("By {order}, the share of positives is {shares}.").format(order=by, shares=each)
    if binomtest(int(late.sum()), len(late), nearest).pvalue >= 0.001:
        yield said
        return
    said += " " + tr("""In the test rows it is {share:.1%}, which is unlike
        earlier shares.""").format(share=late.mean())
    if settings.label in settings.known:
        yield tr("""{said} The settings say that this change is real. The threshold
            may not suit it.""").format(said=said)
        return
    yield Doubt(
        tr("""{said} Does one outcome become known sooner, or were the recent rows collected in
            another way? Then they are not a fair test, so keep only the rows from before the
            change. If new rows will be like the test rows, add the label's name to
            `known_in_time`.""").format(said=said),
        "share-changed",
    )


def share(table: Table, settings: Settings, is_unknown: Any) -> Remarks:
    """`is_unknown` is for every row of the settings' table, with a label or without."""
    here, unknown = table.is_wanted.mean(), is_unknown.mean()
    negatives = [each for each in table.classes if each not in table.positives]
    said = tr("""{here:.2%} of the rows are positives. Negative labels:
        {negative_labels}.""").format(here=here, negative_labels=listed(negatives, 50))
    kept = len(settings.table)
    if settings.as_read is not None and (read := len(settings.as_read.dropna(how="all"))) > kept:
        said += " " + tr("""Only {kept:,} of the file's {read:,}
            rows were kept.""").format(kept=kept, read=read)
    if unknown:
        said += " " + tr("""Rows left out for having no label: {count:,}. If those all prove
            negative, the share is
            only {share:.2%}.""").format(count=is_unknown.sum(), share=here * (1 - unknown))
    if settings.label not in settings.known and (lacking := _lacking_late(settings, is_unknown)):
        yield Doubt(
            tr("""{lacking} Does one outcome become known sooner than the other? Then the recent
                rows that have a label are not a fair sample, so keep only rows that are old enough
                for either outcome. If not, add the label's name to
                `known_in_time`.""").format(lacking=lacking),
            "labels-not-ready",
        )
    if settings.true_share is None:
        yield Doubt(
            tr("""{said} No table shows whether that share is the real one. Has every row had time
                to get its label? If not, keep only rows that are old enough for either outcome.
                Were the rows of one class thinned out or copied, to balance the table? Then set
                `true_share` to the share of positives where the model will be used. If the table is
                like the rows that the model will meet, set it to `"same"`.""").format(said=said),
            "share-not-declared",
        )
    elif settings.true_share == "same":
        yield tr("""{said} The settings say that this share is real, and that the
            labels are final.""").format(said=said)
    else:
        yield tr("""{said} The rows are weighted to a true share of {true_share:.2%}. The intervals
            allow for some doubt in
            that share too.""").format(said=said, true_share=settings.true_share)


def _lacking_late(settings: Settings, is_unknown: Any) -> str:
    """A sentence on the first and last tenths, if recent rows may lack more labels."""
    if not is_unknown.any() or (not settings.time and settings.in_time_order is False):
        return ""
    order = settings.table.index.to_series()
    said = tr("""In the file's order, labels are lacking in {first:.0%} of the first tenth of the
        rows, and {last:.0%} of the last.""")
    with suppress(ValueError):  # a row with no label may have no time
        if settings.time:
            order = as_times([settings.table[name] for name in settings.time])
            said = tr("""By {time}, labels are lacking in {first:.0%} of the first tenth of the
                rows, and {last:.0%} of the last.""")
    shares, is_clear = _tenths(is_unknown, order)
    if not is_clear or shares.iloc[-1] <= shares.iloc[: len(shares) // 2].max():
        return ""
    return said.format(time=listed(settings.time), first=shares.iloc[0], last=shares.iloc[-1])


def weights(y: Any, true_share: Any) -> Any:
    """They add up to the number of rows. None if the share is real as it is."""
    if true_share == "same":
        return None
    return np.where(y, true_share / y.mean(), (1 - true_share) / (1 - y.mean()))
