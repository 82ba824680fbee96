"""The first step of a saved model: from raw rows to the features that it learnt from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from .values import as_dates, as_numbers, as_words, by_text, is_number

NUMBER, DATE, WORDS, TEXT = "number", "date", "words", "free text"


@dataclass(frozen=True)
class Reading:
    """How one column is read. Dates and durations become a number of days."""

    kind: str
    decimal: str = "."
    unit: str = ""
    day_first: bool | None = None
    possible: tuple[float, float] = (-np.inf, np.inf)

    def of(self, column: pd.Series) -> pd.Series:
        """A gap is nan among numbers, and "" among words."""
        if self.kind in (WORDS, TEXT):
            return by_text(column, as_words).fillna("").astype(object)
        values = self._numbers(column)
        return values.where(values.between(*self.possible) & np.isfinite(values))

    def _numbers(self, column: pd.Series) -> pd.Series:
        if column.dtype.kind == "m":
            return column / pd.Timedelta(days=1)
        if is_number(column) and self.kind == NUMBER:
            return pd.Series(column.to_numpy(dtype=float, na_value=np.nan), index=column.index)
        return by_text(column, lambda texts: self._from_text(texts, column.name))

    def _from_text(self, texts: pd.Series, name: Any) -> pd.Series:
        if self.kind == DATE:
            dates = as_dates(texts, self.day_first)
            values = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
            if self.day_first is None:  # no old row showed the order
                values = values.where(dates == as_dates(texts, True))
        else:
            values = as_numbers(texts, self.decimal, self.unit)
        unread = texts[values.isna() & texts.str.contains(r"\d").astype(bool)]
        if len(unread):
            raise ValueError(
                f"{name!r} holds {unread.iloc[0]!r}, which is not a {self.kind} in the form that"
                " the model learnt from. Write it as the other rows were written, or empty it."
            )
        return values


class Reader(TransformerMixin, BaseEstimator):
    """Picks the features out of raw rows, and reads each. It learns nothing from them.

    A date is counted from the row's own `time`, since a rule on calendar dates would expire.
    """

    def __init__(self, readings: Mapping[str, Reading], time: Mapping[str, Reading]) -> None:
        self.readings, self.time = readings, time

    def fit(self, rows: Any, y: Any = None) -> "Reader":
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def transform(self, rows: Any) -> pd.DataFrame:
        rows = pd.DataFrame(rows).rename(columns=str)
        if lacking := [name for name in [*self.readings, *self.time] if name not in rows]:
            raise ValueError(
                f"These rows lack the columns {lacking}. Read them as you read the first table, and"
                " make again any column that you added to it."
            )
        features = {name: each.of(rows[name]).to_numpy() for name, each in self.readings.items()}
        for time, reading in self.time.items():
            now = reading.of(rows[time]).to_numpy()
            features |= {n: features[n] - now for n in features if self.readings[n].kind == DATE}
        return pd.DataFrame(features, index=rows.index)
