"""The settings cell, checked and put in one form."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import pandas as pd

from helpers.language import tr, tr_later

from .._tables.table import as_list, column_of, countable

NO_HEADER = tr_later("""Most of the columns' names look like values, or are among the values. If the
    file has no header, its first row has been lost: read it with `header=None`, which numbers the
    columns from 0. If its header is repeated further down, drop those rows.""")


class Settings:
    """One that is absent is not answered, so a cell from an earlier release still runs."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        table = countable(given.get("table")).dropna(how="all")  # a blank line is no case
        self.blank_rows = len(given["table"]) - len(table)
        self.table = table.rename(columns=str).reset_index(drop=True)
        self._given_names = self.table.columns
        self.label = self._names("label", [given.get("label")])[0]
        self.positive = as_list(given.get("positive"))
        self.unknown_labels = as_list(given.get("unknown_labels"))
        try:
            self.known = self._names("known_in_time", as_list(given.get("known_in_time")))
        except ValueError as error:
            raise ValueError(
                tr("""{error}\nIf that is another table's column, clear all of its answers: make
                    known_in_time [], and make time, group, true_share, in_time_order and
                    copies_are_real None.""").format(error=error)
            ) from None
        self.has_no_time, self.has_no_group = (given.get(n) is False for n in ("time", "group"))
        given = {**given, **{name: None for name in ("time", "group") if given.get(name) is False}}
        self.too_late, self.leave_out, self.time, group = (
            self._names(each, as_list(given.get(each)))
            for each in ("known_too_late", "leave_out", "time", "group")
        )
        self.group = group[0] if group else None
        if group and pd.api.types.is_list_like(given["group"]):  # they describe, so stay features
            columns = tr(" and ").join(group)
            self.group = tr("same {columns}").format(columns=columns)
            self.table[self.group] = self.table.groupby(group, dropna=False, sort=False).ngroup()
        ranges = given.get("possible") or {}
        if not isinstance(ranges, Mapping) or not all(map(_is_a_range, ranges.values())):
            raise ValueError(
                tr("""possible takes names, each with its
                    range: {example}.""").format(example='{"age": (0, 120)}')
            )
        self.possible = dict(zip(self._names("possible", ranges), ranges.values(), strict=True))
        self.in_time_order = _one_of(given, "in_time_order", [True, False])
        self.copies_are_real = _one_of(given, "copies_are_real", [True, False])
        self.decimal_mark = _one_of(given, "decimal_mark", [".", ","])
        self.true_share, self.prefer = given.get("true_share"), given.get("prefer")
        if self.true_share not in (None, "same") and not _is_between(self.true_share, 0, 1):
            raise ValueError(
                tr('true_share must be "same", or a share between 0 and 1, such as 0.02.')
            )
        self.miss, self.budget = given.get("cost_of_a_miss"), given.get("budget")
        if (self.miss is None) == (self.budget is None):
            raise ValueError(tr("Give either cost_of_a_miss or budget, and make the other None."))
        if not (_is_between(self.miss, 0, float("inf")) or _is_between(self.budget, 0, 1)):
            raise ValueError(
                tr("A cost is a number above 0, and a budget is a share, such as 0.05.")
            )
        self.save_as = given.get("save_as")
        as_read = given.get("as_read")
        # An earlier table's copy may still be in memory.
        is_this_one = isinstance(as_read, pd.DataFrame) and self.label in map(str, as_read)
        self.as_read = countable(as_read).rename(columns=str) if is_this_one else None
        unused = [self.label, self.group, *self.time, *self.too_late, *self.leave_out]
        self.features = [name for name in self.table if name not in unused]
        if not self.features:
            raise ValueError(tr("The settings leave no column for a model to learn from."))

    def _names(self, setting: str, names: Any) -> list[str]:
        names = [str(each) if isinstance(each, Real) else each for each in names]
        try:
            return [str(column_of(self.table, setting, name).name) for name in names]
        except ValueError as error:
            raise ValueError(
                f"{error}\n{tr(NO_HEADER)}" if self.lacks_a_header() else error
            ) from None

    def lacks_a_header(self) -> bool:
        names = self._given_names
        if list(names) == [str(each) for each in range(len(names))]:
            return False
        is_number = names.str.fullmatch(r"\s*-?\d+(\.\d+){0,2}")  # pandas adds .1 to a repeat
        is_value = [(column.head(1000) == name).any() for name, column in self.table[names].items()]
        return bool((is_number | is_value).mean() > 0.5)


def with_own_names(message: str, table: Any) -> str:
    """Names are text in here, but a line to paste must say table[0] if that is the column."""
    for name in table.columns if isinstance(table, pd.DataFrame) else ():
        message = message.replace(f"[{str(name)!r}]", f"[{name!r}]")
    return message


def _is_between(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high


def _is_a_range(ends: Any) -> bool:
    ends = as_list(ends)
    return len(ends) == 2 and all(isinstance(each, Real) for each in ends) and ends[0] <= ends[1]


def _one_of(given: Mapping[str, Any], setting: str, options: list[Any]) -> Any:
    if (value := given.get(setting)) not in [None, *options]:
        raise ValueError(
            tr("{setting} is {value!r}, and must be {first!r} or {second!r}.").format(
                setting=setting, value=value, first=options[0], second=options[1]
            )
        )
    return value
