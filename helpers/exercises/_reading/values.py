"""What a column's cells say. Each different text is read once."""

import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

# Chinese, Japanese and Thai put no spaces between words, so each of their characters is a word.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff"
WORD = rf"[^\W{_UNSPACED}]+|\S"
MOST_WORDS = 30  # a column with no more values than this is one-hot encoded whole
_CURRENCIES = "$€£¥₹₩₽"
_AMOUNT = re.compile(
    rf"(\(?)([-+]?) ?([{_CURRENCIES}]?) ?(-?)([\d.,]*\d\.?(?:[eE][-+]?\d+)?) ?([^\d()+]{{0,8}})\)?"
)
_WITH_A_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:,\d\d\d?)*,\d{3}|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?")
_YEAR = r"(?<![\d:.])(?:1[89]|2[01])\d\d(?!\d)|\.(?:19|20)\d\d(?: |$)"
_YEAR_LAST = r"^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4})"
_SHORT_YEAR = r"\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.]\d\d(?: |$)"


class TwoReadings(ValueError):
    """Nothing in the column shows which is meant. The message is a cell that has both."""


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "biuf"


def hashable(column: pd.Series) -> pd.Series:
    """With lists and dictionaries as text, since pandas cannot count them."""
    is_mixed = column.dtype == object and pd.api.types.infer_dtype(column).startswith("mixed")
    return column.map(str, na_action="ignore") if is_mixed else column


def texts_of(column: pd.Series) -> tuple[Any, pd.Series]:
    """Each row's place among the different texts, or -1 for a gap, and those texts."""
    codes, values = pd.factorize(hashable(column))
    texts = pd.Series([str(each) for each in values.tolist()], dtype=object)
    return codes, texts.str.normalize("NFKC").str.strip()


def by_text(column: pd.Series, read: Callable[[pd.Series], pd.Series]) -> pd.Series:
    codes, texts = texts_of(column)
    return read(texts).reindex(codes).set_axis(column.index)


def is_blank(texts: pd.Series) -> pd.Series:
    """Nothing, or only signs such as ? and -."""
    return ~texts.str.contains(r"\w").astype(bool)


def as_words(texts: pd.Series) -> pd.Series:
    """One spelling for each value. A single letter keeps its case, since it may be a grade."""
    words = texts.where(texts.str.len() == 1, texts.str.casefold())
    return words.str.replace(r"^0*(\d+?)(?:\.0+)?$", r"\1", regex=True)  # as pandas might read it


def is_free_text(column: pd.Series) -> bool:
    """It has too many values to one-hot encode, and most of them have several words."""
    texts = texts_of(column.dropna().head(5000))[1]
    return len(texts) > MOST_WORDS and texts.str.contains(f"[ {_UNSPACED}]").mean() > 0.5


def _amount(text: str, decimal: str) -> tuple[float, str]:
    """A number and its unit. Brackets mean a negative amount, as in accounts."""
    found = _AMOUNT.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3})", "", text.replace("\u2212", "-")))
    if not found:
        return np.nan, ""
    bracket, sign, currency, minus, digits, unit = found.groups()
    digits = digits if decimal == "." else digits.translate(str.maketrans(".,", ",."))
    if not _WITH_A_POINT.fullmatch(digits):
        return np.nan, ""
    is_negative = bracket or minus or sign == "-"
    return float(digits.replace(",", "")) * (-1 if is_negative else 1), currency + unit.casefold()


def as_numbers(texts: pd.Series, decimal: str, unit: str) -> pd.Series:
    """nan where a text is not a number in this unit. Only money and 0 may leave the unit out."""
    amounts = (_amount(text, decimal) for text in texts)
    units = {unit, ""} if unit in _CURRENCIES else {unit}
    values = [value if each in units or value == 0 else np.nan for value, each in amounts]
    return pd.Series(values, index=texts.index, dtype=float)


def number_form(texts: pd.Series, decimal: str | None = None) -> tuple[str, str] | None:
    """The decimal mark and the unit that read most of these texts. None if none do."""
    texts = texts[~is_blank(texts)]
    some = texts.iloc[:: len(texts) // 500 + 1]
    amounts = (_amount(text, mark) for text in some for mark in ".,")
    units = pd.Series([unit for value, unit in amounts if not np.isnan(value)], dtype=object)
    if len(units) < len(some) / 2 or units.empty:
        return None
    unit = units.mode().iloc[-1]
    readings = {mark: as_numbers(texts, mark, unit) for mark in decimal or ".,"}
    best = max(readings, key=lambda mark: readings[mark].count())
    if readings[best].count() < len(texts) / 2:
        return None
    for other in readings.values():
        differ = (other - readings[best]).abs() > 0
        if other.count() == readings[best].count() and differ.any():
            raise TwoReadings(texts[differ].iloc[0])
    return best, unit


def is_day_first(texts: pd.Series) -> bool | None:
    """In dates such as 25/12/2024. One number above 12 settles it. None if there are none."""
    parts = texts.str.extract(_YEAR_LAST)[[0, 1]].dropna().astype(int)
    if (parts <= 12).all(axis=None) and (differ := parts[0] != parts[1]).any():
        raise TwoReadings(texts[differ.idxmax()])
    return None if parts.empty else bool((parts[0] > 12).sum() > (parts[1] > 12).sum())


def as_dates(texts: pd.Series, day_first: bool | None) -> pd.Series:
    """NaT where a text is not a date with a year of four digits."""
    texts = texts.str.replace(r"[年月](?=\d)", "-", regex=True).str.replace(
        "[月日]", " ", regex=True
    )
    texts = texts.str.replace(_YEAR_LAST, r"\3-\2-\1" if day_first else r"\3-\1-\2", regex=True)
    texts = texts.str.strip()
    # pandas would fill in a missing year, and would swap a month above 12 with the day.
    has_no_month = texts.str.match(r"\d{4}(?:$|[-/. ](?:1[3-9]|[2-9]\d))").astype(bool)
    texts = texts.where(texts.str.contains(_YEAR).astype(bool) & ~has_no_month)
    with warnings.catch_warnings(action="ignore"):
        # One format for all is far quicker, so it goes first.
        form = next(filter(None, map(guess_datetime_format, texts.dropna().head(20))), "mixed")
        dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
        rest = pd.to_datetime(texts[dates.isna()], format="mixed", errors="coerce", utc=True)
    return dates.dt.as_unit("us").fillna(rest.dt.as_unit("us"))


def holds_dates(column: pd.Series) -> bool:
    if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
        return True
    if is_number(column):
        return False
    texts = texts_of(column.dropna().head(200))[1]
    if texts.empty or (pd.to_numeric(texts, errors="coerce").notna()).any():
        return False
    is_date = as_dates(texts, True).notna() | as_dates(texts, False).notna()
    return bool((is_date | texts.str.match(_SHORT_YEAR).astype(bool)).mean() > 0.5)
