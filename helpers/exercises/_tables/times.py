"""Put rows in order of time, from one column or from the parts of a date."""

import re
from collections.abc import Hashable
from typing import Any

import pandas as pd

from helpers.language import tr

from .._reading.values import TwoReadings, as_dates, by_text, is_day_first, texts_of


def as_times(parts: list[pd.Series]) -> pd.Series:
    """Numbers or dates. ValueError says what to do if there is no reading, or more than one."""
    column, names = parts[0], [each.name for each in parts]
    if len(parts) > 1:
        words = [
            by_text(each, lambda t: t.str.replace(r"\.0$| 00:00:00$", "", regex=True))
            for each in parts
        ]
        column = words[0].str.cat([each.to_numpy() for each in words[1:]], sep=" ")
    elif isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    elif column.dtype.kind in "Mm":
        return column
    elif (numbers := pd.to_numeric(column, errors="coerce")).notna().all():
        return _as_digits_of_dates(numbers)
    codes, texts = texts_of(column)
    in_parts = tr("Name the year first, then the month, then the day.") if len(parts) > 1 else ""
    try:
        dates = as_dates(texts, is_day_first(texts))
    except TwoReadings as both:
        said = tr("""time holds '{value}', in which either the day or the month
            could come first.""").format(value=both)
        advice = tr("Say True for the day, or False for the month:")
        code = f"table[{names[0]!r}] = pd.to_datetime(table[{names[0]!r}], dayfirst=True)"
        raise ValueError(
            f"{said} {in_parts}" if in_parts else f"{said} {advice}\n    {code}"
        ) from None
    if len(unread := texts[dates.isna()]):
        rows = dates.isna().to_numpy()[codes]
        said = tr("""time holds {value!r}, which is not a date with a year
            of four digits.""").format(value=unread.iloc[0])
        advice = (
            f"{in_parts} {_advice_for_parts(parts, rows)}"
            if in_parts
            else _advice(names[0], unread)
        )
        raise ValueError(f"{said} {advice}")
    return dates.take(codes).set_axis(column.index)


def _advice_for_parts(parts: list[pd.Series], is_unread: Any) -> str:
    names, first = zip(*((each.name, each[is_unread].tolist()[0]) for each in parts), strict=True)
    advice = tr("""If you did, the calendar may have no such day. Mend those rows, or leave them
        out:""")
    return f"{advice}\n    table = table[table[{list(names)}].ne({list(first)}).any(axis=1)]"


def _advice(name: Hashable, unread: pd.Series) -> str:
    """The lines to paste have a strict format, and leave dates with a full year as they are."""
    column = f"table[{name!r}]"
    if not (short := re.match(r"\d\d?([-/.])(?:\d\d?|([A-Za-z]{3}))\1\d\d(?!\d)", unread.iloc[0])):
        return tr("""Mend or drop each such row. They have
            {values} in {name!r}.""").format(values=unread.head(8).tolist(), name=name)
    form = short[1].join(["%d", "%b" if short[2] else "%m", "%y"])
    advice = tr("""These lines are for dates with the day, then the month, then a year within the
        last century. If yours have another order, change the order of %d, %m and %y:""")
    return (
        f"{advice}\n"
        f'    short = {column}.str.strip().str.match(r"\\d\\d?\\W\\w+\\W\\d\\d\\b", na=False)\n'
        f'    dates = pd.to_datetime({column}[short], format="{form}", exact=False)\n'
        "    dates = dates.mask(dates > pd.Timestamp.now(), dates - pd.DateOffset(years=100))\n"
        f"    {column} = {column}.mask(short, dates.astype(str))"
    )


def _as_digits_of_dates(numbers: pd.Series) -> pd.Series:
    """31122023 comes before 1012024, if every one of the numbers is a date with its year last."""
    if (numbers % 1).any() or not numbers.between(1_01_1900, 31_12_2100).all():
        return numbers
    if not (numbers % 10_000).between(1900, 2100).all():
        return numbers
    digits = numbers.astype(int).astype(str).str.zfill(8)
    dates = digits.str[:2] + "/" + digits.str[2:4] + "/" + digits.str[4:]
    tried = [pd.to_datetime(dates, format=f, errors="coerce") for f in ("%d/%m/%Y", "%m/%d/%Y")]
    readings = [each for each in tried if each.notna().all()]
    if readings and not readings[0].equals(readings[-1]):
        name = numbers.name
        said = tr("""time holds {value}, in which either the day or the month could come first. Say
            which. For the day, that is:""").format(value=digits.iloc[0])
        raise ValueError(
            f"{said}\n"
            f"    table[{name!r}] = pd.to_datetime(table[{name!r}].astype(str).str.zfill(8),"
            ' format="%d%m%Y")'
        )
    return readings[0] if readings else numbers
