"""A table, and what its owner has said about its columns."""

import difflib
import warnings
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .._kinds import Flaw

_MOST_CLASSES = 50
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:[ T]|$)"


def flat(values: Any) -> Any:
    """Labels or scores as a plain array, whether they came as a column, a list or a table."""
    return np.asarray(values).squeeze()


def listed(names: Iterable[Any], most: int = 8) -> str:
    quoted = [f"`{name}`" for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if quoted[most:] else "")


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "biuf"


def holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind == "M" or is_number(column):
        return bool(column.dtype.kind == "M")
    texts = column.dropna().head(1000).astype(str)
    return len(texts) > 0 and bool(texts.str.match(_DATE).all())


def floats(column: pd.Series) -> Any:
    return column.to_numpy(dtype=float, na_value=np.nan)


def spread_out(count: int, most: int) -> Any:
    """The positions of at most that many rows, always the same ones, in order."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


class Table:
    """ValueError says what to do about a table that cannot be used."""

    def __init__(
        self,
        frame: pd.DataFrame,
        label: Hashable,
        positive: Any = None,
        time: Hashable | None = None,
        group: Hashable | None = None,
        known_in_time: Iterable[Hashable] = (),
    ) -> None:
        if not isinstance(frame, pd.DataFrame):
            raise ValueError(
                f"The table is of type {type(frame).__name__}, and must be a pandas DataFrame."
                " Read your file with pd.read_csv, and pass what that returns."
            )
        if not frame.columns.is_unique:
            twice = frame.columns[frame.columns.duplicated()][0]
            raise ValueError(f"Two columns are called {twice!r}. Rename one, or drop it.")
        self.frame, self.label, self.time, self.group = frame.copy(), label, time, group
        self.known = [known_in_time] if isinstance(known_in_time, str) else list(known_in_time)
        for name in self.known:
            self._column("known_in_time", name)
        self.codes, classes = pd.factorize(self._full_column("label", label))
        self.classes = classes.tolist()
        self.positive = self._positive_class(positive)
        self.times = None if time is None else _as_times(self._full_column("time", time))
        self.groups = None if group is None else pd.factorize(self._full_column("group", group))[0]

    def _column(self, role: str, name: Hashable) -> pd.Series:
        if not isinstance(name, str | int):
            raise ValueError(f"{role} takes a column's name in quotes, and got {name!r:.60}.")
        if name not in self.frame:
            names = [str(each) for each in self.frame]
            close = difflib.get_close_matches(str(name), names, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"Its columns are {names[:30]}."
            if len(names) == 1:
                advice += ' If the file has semicolons between its values, read it with sep=";".'
            raise ValueError(f"{role} names {name!r}, and the table has no such column. {advice}")
        return self.frame[name]

    def _full_column(self, role: str, name: Hashable) -> pd.Series:
        column = self._column(role, name)
        blanks = [] if is_number(column) else [v for v in column.unique() if not str(v).strip()]
        if empty := (column.isna() | column.isin(blanks)).sum():
            with_gaps = f"table.replace({dict.fromkeys(blanks)})" if blanks else "table"
            advice = "Fill those in if you can."
            if role == "label":
                no = 0 if is_number(column) else "no"
                advice = (
                    'If an empty cell means "no", write the value that stands for no, as in:\n'
                    f"    table[{name!r}] = {with_gaps}[{name!r}].fillna({no!r})"
                )
            raise ValueError(
                f"The {role} column, {name!r}, is empty in {empty:,} of {len(column):,} rows."
                f" {advice}\nIf the value is unknown, leave those rows out, and tell your reader:\n"
                f"    table = {with_gaps}.dropna(subset=[{name!r}])"
            )
        return column

    def _positive_class(self, positive: Any) -> Any:
        if len(self.classes) < 2:
            raise ValueError(
                f"{self.label!r} holds only {self.classes}, and a classifier needs two classes or"
                " more. Check the label's name, and any line that filters the rows."
            )
        if len(self.classes) > _MOST_CLASSES:
            raise ValueError(
                f"{self.label!r} has {len(self.classes):,} different values, and the limit is"
                f" {_MOST_CLASSES} classes. If it is a quantity, make a yes-or-no column from it."
            )
        if positive is None:
            return 1 if set(self.classes) in ({0, 1}, {-1, 1}) else None
        if positive not in self.classes:
            raise ValueError(
                f"positive is {positive!r}, and {self.label!r} holds {self.classes}. Copy the class"
                " that you want to detect from that list."
            )
        return positive

    def positive_in(self, y: Any) -> Any:
        """The positive class, as these labels write it."""
        if self.positive is None:
            raise Flaw(f"Say which class you want to detect, with `positive=`: {self.classes}.")
        values = set(pd.unique(flat(y)).tolist())
        as_it_is, as_one = values <= set(self.classes), values <= {0, 1}
        if (as_it_is or as_one) and not (as_it_is and as_one and self.positive != 1):
            return self.positive if as_it_is else 1
        if hasattr(y, "iloc") and self.frame.index.is_unique:
            positives = self.frame.index[self.frame[self.label] == self.positive]
            if len(written := pd.unique(np.ravel(y)[y.index.isin(positives)])) == 1:
                return written[0]
        raise Flaw(
            f"These labels do not show which of them stands for `{self.positive}`. Hand them in as"
            " a pandas column, with the table's own index."
        )

    def is_positive(self, y: Any) -> Any:
        return flat(y) == self.positive_in(y)


def _as_times(column: pd.Series) -> pd.Series:
    """Numbers or dates. Text must have just one reading."""
    if column.dtype.kind in "iufMm":
        return column
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    codes, values = pd.factorize(column)
    texts = pd.Series(values.astype(str)).str.strip()
    if texts.str.fullmatch(r"-?\d+").all():
        return pd.Series(pd.to_numeric(texts).to_numpy()[codes], index=column.index)
    with warnings.catch_warnings(action="ignore"):
        forms = {guess_datetime_format(texts[0], dayfirst=first) or "" for first in (False, True)}
    forms = {"ISO8601"} if texts[0][:4].isdigit() else {form for form in forms if "%Y" in form}
    tried = [pd.to_datetime(texts, format=form, errors="coerce", utc=True) for form in forms]
    readings = [each for each in tried if each.notna().all()]
    convert = f"table[{column.name!r}] = pd.to_datetime(table[{column.name!r}]"
    if not readings:
        unread = texts[min(tried, key=lambda each: each.isna().sum()).isna()] if tried else texts
        raise ValueError(
            f"{column.name!r} holds {unread.iloc[0]!r}, which cannot safely be read as a number or"
            " a date. Mend that value, or say how the dates are written. For 31/12/24, that is:\n"
            f'    {convert}, format="%d/%m/%y")'
        )
    if (differ := readings[0] != readings[-1]).any():
        raise ValueError(
            f"{column.name!r} holds {texts[differ].iloc[0]!r}, in which either the day or the month"
            " could come first. Say which, with True for the day and False for the month:\n"
            f"    {convert}, dayfirst=True)"
        )
    return readings[0].take(codes).set_axis(column.index)
