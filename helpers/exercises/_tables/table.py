"""A table, and what its owner has said about its columns."""

import difflib
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from .._kinds import Flaw
from .._reading.times import as_times
from .._reading.values import hashable, is_number

_MOST_CLASSES = 50


def flat(values: Any) -> Any:
    """Labels or scores as a plain array, whether they came as a column, a list or a table."""
    return np.asarray(values).squeeze()


def as_list(given: Any) -> list[Any]:
    return [] if given is None else list(given) if pd.api.types.is_list_like(given) else [given]


def listed(names: Iterable[Any], most: int = 8) -> str:
    quoted = [f"`{name}`" for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if quoted[most:] else "")


def floats(column: pd.Series) -> Any:
    return column.to_numpy(dtype=float, na_value=np.nan)


def spread_out(count: int, most: int) -> Any:
    """The positions of at most that many rows, always the same ones, in order."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def countable(frame: Any) -> pd.DataFrame:
    """A copy in which every cell can be counted. ValueError if it is no usable table."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            f"The table is of type {type(frame).__name__}, and must be a pandas DataFrame."
            " Read your file with pd.read_csv, and pass what that returns."
        )
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"Two columns are called {twice!r}. Rename one, or drop it.")
    frame = frame.copy()
    for name in frame.columns[frame.dtypes == np.dtype(object)]:
        frame[name] = hashable(frame[name])
    return frame


def column_of(frame: pd.DataFrame, role: str, name: Hashable) -> pd.Series:
    if not isinstance(name, str | int):
        raise ValueError(f"{role} takes a column's name in quotes, and got {name!r:.60}.")
    if name not in frame:
        names = [str(each) for each in frame]
        close = difflib.get_close_matches(str(name), names, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else f"Its columns are {names[:30]}."
        if len(names) == 1:
            advice += ' If those are joined, read the file with sep=";" or sep="\\t".'
        if "Unnamed: 1" in names:
            advice += " Is a title above the names (skiprows=1), or is this the wrong sheet_name?"
        raise ValueError(f"{role} names {name!r}, and the table has no such column. {advice}")
    return frame[name]


def is_empty(column: pd.Series) -> pd.Series:
    blanks = [] if is_number(column) else [v for v in column.unique() if not str(v).strip()]
    return column.isna() | column.isin(blanks)


class Table:
    """ValueError says what to do about a table that cannot be used."""

    def __init__(
        self,
        frame: pd.DataFrame,
        label: Hashable,
        positive: Any = None,
        time: Any = None,
        group: Hashable | None = None,
        known_in_time: Any = (),
        copies_are_real: bool | None = None,
    ) -> None:
        self.frame, self.label, self.group = countable(frame), label, group
        self.time, self.known = as_list(time), as_list(known_in_time)
        self.copies_are_real = copies_are_real
        self.codes, classes = pd.factorize(self._full_column("label", label))
        self.classes = classes.tolist()
        self.positives = self._positive_classes(as_list(positive))
        self.is_wanted = self.frame[label].isin(self.positives).to_numpy()
        parts = [self._full_column("time", name) for name in self.time]
        self.times = as_times(parts) if parts else None
        self.groups = None if group is None else pd.factorize(self._full_column("group", group))[0]

    def _full_column(self, role: str, name: Hashable) -> pd.Series:
        column = column_of(self.frame, role, name)
        if (empty := is_empty(column)).any():
            blanks = column[empty].dropna().unique()
            with_gaps = f"table.replace({dict.fromkeys(blanks)})" if len(blanks) else "table"
            advice = "Fill those in if you can."
            if role == "group":
                advice = (
                    "If those rows belong to no group, give each a group of its own:\n"
                    f"    table[{name!r}] = {with_gaps}[{name!r}].astype(object)"
                    '.fillna("row " + table.index.to_series().astype(str))'
                )
            if role == "label":
                no = 0 if is_number(column) else "no"
                advice = (
                    'If an empty cell means "no", write the value that stands for no, as in:\n'
                    f"    table[{name!r}] = {with_gaps}[{name!r}].fillna({no!r})"
                )
            raise ValueError(
                f"The {role} column, {name!r}, is empty in {empty.sum():,} of {len(column):,} rows."
                f" {advice}\nIf the value is unknown, leave those rows out, and tell your reader:\n"
                f"    table = {with_gaps}.dropna(subset=[{name!r}])"
            )
        return column

    def _positive_classes(self, positives: list[Any]) -> list[Any]:
        if len(self.classes) > _MOST_CLASSES:
            raise ValueError(
                f"{self.label!r} has {len(self.classes):,} different values, and the limit is"
                f" {_MOST_CLASSES} classes. If it is a quantity, make a yes-or-no column from it."
            )
        if len(self.classes) < 2 or set(self.classes) <= set(positives):
            raise ValueError(
                f"{self.label!r} holds only {self.classes}, and a classifier needs two classes, one"
                " of them negative. Check the label, `positive` and any line that filters the rows."
                ' If an empty label means "no", fill those in with `fillna`.'
            )
        if strangers := [each for each in positives if each not in self.classes]:
            raise ValueError(
                f"No row's {self.label!r} is {strangers[0]!r}. It holds {self.classes}. Copy the"
                " class that you want to detect from that list into `positive`."
            )
        return positives or ([1] if set(self.classes) in ({0, 1}, {-1, 1}) else [])

    def targets(self) -> Any:
        """Each row's class, from 0 up. With a positive class, there are two."""
        return self.is_wanted * 1 if self.positives else self.codes

    def positives_in(self, y: Any) -> list[Any]:
        """The positive classes, as these labels write them."""
        if not self.positives:
            raise Flaw(f"Say which class you want to detect, with `positive=`: {self.classes}.")
        values = set(pd.unique(flat(y)).tolist())
        as_it_is, as_one = values <= set(self.classes), values <= {0, 1}
        if (as_it_is or as_one) and not (as_it_is and as_one and self.positives != [1]):
            return self.positives if as_it_is else [1]
        if hasattr(y, "iloc") and self.frame.index.is_unique:
            wanted = self.frame.index[self.is_wanted]
            if len(written := pd.unique(np.ravel(y)[y.index.isin(wanted)])) == 1:
                return list(written)
        raise Flaw(
            f"These labels do not show which of them stands for {listed(self.positives)}. Hand them"
            " in as a pandas column, with the table's own index."
        )

    def is_positive(self, y: Any) -> Any:
        return np.isin(flat(y), self.positives_in(y))
