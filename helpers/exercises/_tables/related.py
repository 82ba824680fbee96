"""Ask about an order in time, or groups, that a table shows and its owner has not declared."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import tr

from .._kinds import Doubt
from .._reading.values import holds_dates, is_number
from .table import Table, floats, listed

_FEWEST_GROUPS = 20
_ALIKE = 0.03  # a correlation between the labels of two rows in one group


def dates(table: Table, settled: list[Any], answer: str) -> Iterator[Doubt]:
    columns = table.frame.drop(columns=[table.label, *settled], errors="ignore")
    if table.times is None and (found := [n for n, c in columns.items() if holds_dates(c)]):
        yield Doubt(
            tr("""There are dates in {found}, and no `time` is set. Will the model be used on later
                rows? Then set `time` to the column that says when each prediction would have been
                made, or to a list of its year, month and day columns. A date that is filled in with
                the outcome will not do. If no date here is such a time,
                {instruction}.""").format(found=listed(found), instruction=answer),
            "time-not-declared",
        )


def groups(table: Table, settled: list[Any], answer: str, measure: Any = None) -> Iterator[Doubt]:
    if table.group is not None:
        return
    columns = table.frame.drop(columns=[table.label, *table.time, *settled], errors="ignore")
    is_commonest = table.targets() == np.bincount(table.targets()).argmax()
    likeness = pd.Series(
        {name: _likeness(each, is_commonest, holds_dates(each)) for name, each in columns.items()}
    )
    if len(alike := likeness[likeness > _ALIKE].sort_values(ascending=False)):
        said = tr("""No `group` is set, but rows tend to share their label when they share
            {columns}.""").format(columns=listed(alike.index))
        said += f" {measure(columns[alike.index])}\n" if measure else " "
        yield Doubt(
            said
            + tr("""Does such a column name a person, a place or a day that has several rows? Then
                set `group` to it, or the test will look better or surer than it is. If each is an
                ordinary feature, whose same values will come again in new rows,
                {instruction}.""").format(instruction=answer),
            "group-not-declared",
        )


def _likeness(column: pd.Series, is_class: Any, is_time: bool) -> float:
    """How alike the labels are within each value, or 0 if that could be chance.

    Each value is compared with the next in order, so a smooth effect such as age's does not count.
    """
    if is_number(column) and (floats(column.dropna()) % 1).any():
        return 0
    codes = pd.factorize(
        floats(column) if is_number(column) else column.astype("string"), sort=True
    )[0]
    codes, is_class = codes[codes >= 0], is_class[codes >= 0]
    sizes, counts = np.bincount(codes), np.bincount(codes, is_class)
    if len(sizes) < _FEWEST_GROUPS or sizes.mean() < 1.5:
        return 0
    # Ids that were given out down a sorted table can follow the label smoothly.
    if not is_time and np.count_nonzero(np.diff(codes)) < len(sizes):
        order = np.random.default_rng(0).permutation(len(sizes))
        sizes, counts = sizes[order], counts[order]
    both = sizes[1:] + sizes[:-1]
    share = (counts[1:] + counts[:-1]) / both
    by_chance = share * (1 - share) * both**2 / (sizes[1:] * sizes[:-1] * (both - 1))
    is_mixed = by_chance > 0
    excess = np.diff(counts / sizes)[is_mixed] ** 2 / by_chance[is_mixed] - 1
    if excess.sum() <= 3 * np.linalg.norm(excess):  # three standard errors
        return 0
    return float(excess.sum() / (2 * sizes[1:] * sizes[:-1] / both)[is_mixed].sum())
