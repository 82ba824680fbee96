"""A table, and what its owner has said about its columns."""

import difflib
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers._inputs import first_few
from helpers.language import tr

from .._kinds import Flaw
from .._reading.values import hashable, is_number
from .times import as_times

_MOST_CLASSES = 50


def flat(values: Any) -> Any:
    """Labels or scores as a plain array, whether they came as a column, a list or a table."""
    return np.asarray(values).squeeze()


def as_list(given: Any) -> list[Any]:
    return [] if given is None else list(given) if pd.api.types.is_list_like(given) else [given]


def listed(names: Iterable[Any], most: int = 8) -> str:
    return first_few(list(names), most, "`{}`".format)


def floats(column: pd.Series) -> Any:
    return column.to_numpy(dtype=float, na_value=np.nan)


def spread_out(count: int, most: int) -> Any:
    """The positions of at most that many rows, always the same ones, in order."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def countable(frame: Any) -> pd.DataFrame:
    """A copy in which every cell can be counted. ValueError if it is no usable table."""
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(
            tr("""The table is of type {name}, and must be a pandas DataFrame. Read your file with
                pd.read_csv, and pass what that returns.""").format(name=type(frame).__name__)
        )
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(
            tr("Two columns are called {twice!r}. Rename one, or drop it.").format(twice=twice)
        )
    frame = frame.copy()
    for name in frame.columns[frame.dtypes == np.dtype(object)]:
        frame[name] = hashable(frame[name])
    return frame


def column_of(frame: pd.DataFrame, role: str, name: Hashable) -> pd.Series:
    if not isinstance(name, str | int):
        raise ValueError(
            tr("""{setting} takes a column's name in quotes, and
                got {name!r:.60}.""").format(setting=role, name=name)
        )
    if name not in frame:
        names = [str(each) for each in frame]
        close = difflib.get_close_matches(str(name), names, n=1)
        advice = (
            tr("Did you mean {name!r}?").format(name=close[0])
            if close
            else tr("Its columns are {names}.").format(names=names[:30])
        )
        if len(names) == 1:
            advice += " " + tr('If those are joined, read the file with sep=";" or sep="\\t".')
        if "Unnamed: 1" in names:
            advice += " " + tr("""Is a title above the names (skiprows=1), or is this the wrong
                sheet_name?""")
        raise ValueError(
            tr("""{setting} names {name!r}, and the table has no such
                column. {advice}""").format(setting=role, name=name, advice=advice)
        )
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
            advice, mend = tr("Fill those in if you can."), ""
            if role == "group":
                advice = tr("If those rows belong to no group, give each a group of its own:")
                mend = 'astype(object).fillna("row " + table.index.to_series().astype(str))'
            if role == "label":
                advice = tr("""If an empty cell means "no", write the value that stands for no, as
                    in:""")
                mend = "fillna(0)" if is_number(column) else "fillna('no')"
            lines = [
                tr("""The {setting} column, {name!r}, is empty in {empty:,} of {rows:,} rows.
                    {advice}""").format(
                    setting=role, name=name, empty=empty.sum(), rows=len(column), advice=advice
                ),
                mend and f"    table[{name!r}] = {with_gaps}[{name!r}].{mend}",
                tr("If the value is unknown, leave those rows out, and tell your reader:"),
                f"    table = {with_gaps}.dropna(subset=[{name!r}])",
            ]
            raise ValueError("\n".join(filter(None, lines)))
        return column

    def _positive_classes(self, positives: list[Any]) -> list[Any]:
        if len(self.classes) > _MOST_CLASSES:
            raise ValueError(
                tr("""{label!r} has {count:,} different values, and the limit is {most_classes}
                    classes. If it is a quantity, make a yes-or-no column from it.""").format(
                    label=self.label, count=len(self.classes), most_classes=_MOST_CLASSES
                )
            )
        if len(self.classes) < 2 or set(self.classes) <= set(positives):
            raise ValueError(
                tr("""{label!r} holds only {classes}, and a classifier needs two classes, one of
                    them negative. Check the label, `positive` and any line that filters the rows.
                    If an empty label means "no", fill those in
                    with `fillna`.""").format(label=self.label, classes=self.classes)
            )
        if strangers := [each for each in positives if each not in self.classes]:
            raise ValueError(
                tr("""No row's {label!r} is {value!r}. It holds {classes}. Copy the class that you
                    want to detect from that list into `positive`.""").format(
                    label=self.label, value=strangers[0], classes=self.classes
                )
            )
        return positives or ([1] if set(self.classes) in ({0, 1}, {-1, 1}) else [])

    def targets(self) -> Any:
        """Each row's class, from 0 up. With a positive class, there are two."""
        return self.is_wanted * 1 if self.positives else self.codes

    def positives_in(self, y: Any) -> list[Any]:
        """The positive classes, as these labels write them."""
        if not self.positives:
            raise Flaw(
                tr("""Say which class you want to detect, with
                    `positive=`: {classes}.""").format(classes=self.classes)
            )
        values = set(pd.unique(flat(y)).tolist())
        as_it_is, as_one = values <= set(self.classes), values <= {0, 1}
        if (as_it_is or as_one) and not (as_it_is and as_one and self.positives != [1]):
            return self.positives if as_it_is else [1]
        if hasattr(y, "iloc") and self.frame.index.is_unique:
            wanted = self.frame.index[self.is_wanted]
            if len(written := pd.unique(np.ravel(y)[y.index.isin(wanted)])) == 1:
                return list(written)
        raise Flaw(
            tr("""These labels do not show which of them stands for {positive_labels}. Hand them in
                as a pandas column, with the
                table's own index.""").format(positive_labels=listed(self.positives))
        )

    def is_positive(self, y: Any) -> Any:
        return np.isin(flat(y), self.positives_in(y))
