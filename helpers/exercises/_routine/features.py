"""Decide how each feature is read, and ask where that is not certain."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2

from .._kinds import Doubt
from .._reading import values
from .._reading.reader import DATE, NUMBER, TEXT, WORDS, Reader, Reading
from .._tables.table import listed, spread_out
from .._tables.trials import MOST_ROWS
from .settings import Settings


def reader_for(table: pd.DataFrame, settings: Settings) -> tuple[Reader, list[Doubt | str]]:
    """A column in doubt is read as words, which loses nothing, until the question is answered."""
    dates = [name for name in settings.features if values.holds_dates(table[name])]
    time = _time_reading(table, settings) if dates else {}
    readings: dict[str, Reading] = {}
    remarks: list[Doubt | str] = []
    for name in settings.features:
        try:
            if name not in dates:
                readings[name] = _reading(table[name], settings)
            elif time and (reading := _as_a_date(table[name])):
                readings[name] = reading
        except Doubt as doubt:
            readings[name] = Reading(WORDS)
            remarks.append(doubt)
    if counted := [name for name in dates if name in readings]:
        remarks.append(f"The dates in {listed(counted)} are counted in days from {listed(time)}.")
    if unused := [name for name in dates if name not in readings]:
        remarks.append(
            f"The model does not get the dates in {listed(unused)}, because a rule on calendar"
            " dates would expire. If `time` is one column of dates, the others are counted from it."
        )
    if not readings:
        raise ValueError("The settings leave no column for a model to learn from, except dates.")
    return Reader(readings, time if counted else {}), remarks


def _time_reading(table: pd.DataFrame, settings: Settings) -> dict[str, Reading]:
    """Empty unless `time` is one column of dates."""
    if len(settings.time) == 1 and values.holds_dates(column := table[settings.time[0]]):
        with suppress(Doubt):  # the table asks about its own time
            if reading := _as_a_date(column):
                return {settings.time[0]: reading}
    return {}


def _filled_texts(column: pd.Series) -> pd.Series:
    texts = values.texts_of(column)[1]
    return texts[~values.is_blank(texts)]


def _reading(column: pd.Series, settings: Settings) -> Reading:
    name = str(column.name)
    possible = tuple(settings.possible.get(name, (-np.inf, np.inf)))
    if column.dtype.kind in "iufm":
        return Reading(NUMBER, possible=possible)
    texts = _filled_texts(column)
    if form := _number_form(name, texts, settings):
        unread = texts[values.as_numbers(texts, *form).isna()]
        odd = unread[unread.str.contains(r"\d").astype(bool)]
        is_code = len(texts) == column.nunique() and texts.str.isdigit().all()
        fits_one_hot = len(texts) <= values.MOST_WORDS and (len(unread) > 0 or is_code)
        if name in settings.possible or not fits_one_hot:
            if odd.empty:
                return Reading(NUMBER, *form, possible=possible)
            if name in settings.possible or name not in settings.known:
                raise Doubt(
                    f"Most values of `{name}` contain a number, but they are not all written in"
                    f" one way. See {listed(odd, 3)}. Is it a quantity?"
                    f" Then mend those values, as in `table[{name!r}] = table[{name!r}]"
                    f".replace({odd.iloc[0]!r}, ...)`. If it holds codes, add its name to"
                    " `known_in_time` to have it read as words, or to `leave_out`.",
                    "numbers-as-text",
                )
    if name in settings.possible:
        raise ValueError(f"possible gives a range for {name!r}, which does not hold numbers.")
    return Reading(TEXT if values.is_free_text(column) else WORDS)


def _number_form(name: str, texts: pd.Series, settings: Settings) -> tuple[str, str] | None:
    try:
        return values.number_form(texts)
    except values.TwoReadings as both:
        if settings.decimal_mark:
            return values.number_form(texts, settings.decimal_mark)
        raise Doubt(
            f"`{name}` holds `{both}`, in which the mark could set off thousands or decimals. Which"
            ' mark comes before decimals in this file? Add the line `decimal_mark = "."` or'
            ' `decimal_mark = ","` to the settings.',
            "two-readings",
        ) from None


def _as_a_date(column: pd.Series) -> Reading | None:
    name, texts = column.name, _filled_texts(column)
    try:
        day_first = values.is_day_first(texts)
    except values.TwoReadings as both:
        raise Doubt(
            f"`{name}` holds `{both}`, in which either the day or the month could come first. Say"
            f" which, with True for the day or False for the month:"
            f" `table[{name!r}] = pd.to_datetime(table[{name!r}],"
            " dayfirst=True)`.",
            "two-readings",
        ) from None
    with suppress(ValueError):  # some are not dates
        (reading := Reading(DATE, day_first=day_first)).of(texts)
        return reading
    return None


def telling_words(texts: pd.Series, y: Any) -> str:
    some = spread_out(len(y), MOST_ROWS)
    counter = CountVectorizer(token_pattern=values.WORD, binary=True)
    strength = np.nan_to_num(chi2(counter.fit_transform(texts.iloc[some]), y[some])[0])
    words = counter.get_feature_names_out()[np.argsort(-strength, kind="stable")]
    words = [each for each in words[:40] if each.isalnum()][:8]
    return (
        f"The words in `{texts.name}` that say most about the label are {listed(words)}. If one of"
        " them is added after the outcome, the column is not known in time."
    )


def gaps_in(features: Any) -> Any:
    """In a table or a column, as Reader gives it."""
    return features.isna() | (features == "")


def telling_values(X: pd.DataFrame, y: Any, readings: Mapping[str, Reading]) -> str:
    """The gaps, and the words, that differ most between the classes."""
    words = {
        name: _most_telling(X[name], y) for name, each in readings.items() if each.kind == WORDS
    }
    is_word = pd.DataFrame({name: X[name] == word for name, word in words.items() if word})
    said = [
        *_differences(gaps_in(X), y, dict.fromkeys(X, "empty")),
        *_differences(is_word, y, {name: f"`{word}`" for name, word in words.items()}),
    ]
    caution = (
        'A model learns from that. If a gap, or a word for "not known", is there because of the'
        " outcome, then every column that has it is known too late."
    )
    return " ".join([*said, caution]) if said else ""


def _most_telling(column: pd.Series, y: Any) -> str:
    by_word = pd.Series(y - y.mean()).groupby(column.to_numpy())
    strength = (by_word.sum() ** 2 / by_word.size()).drop("", errors="ignore")
    return str(strength.idxmax()) if len(strength) > 1 else ""


def _differences(has: pd.DataFrame, y: Any, what: dict[Any, str]) -> Iterator[str]:
    """The three columns that differ most, of those that differ beyond chance."""
    if has.empty:
        return
    shares, overall = has.groupby(y).mean(), has.mean()
    chance = np.sqrt(overall * (1 - overall) * (1 / np.bincount(y)).sum())
    apart = (shares.loc[1] - shares.loc[0]).abs() / chance
    for name in apart[apart > 4].nlargest(3).index:
        yield (
            f"`{name}` is {what[name]} in {shares.at[1, name]:.1%} of the positives and"
            f" {shares.at[0, name]:.1%} of the negatives."
        )


def summary(table: pd.DataFrame, X: pd.DataFrame, readings: dict[str, Reading]) -> Iterator[str]:
    """A line for each feature, then its commonest words, and the values that have become gaps."""
    numbers = X[[name for name, each in readings.items() if each.kind == NUMBER]]
    is_gap = gaps_in(X)
    lines = pd.DataFrame({"read as": {name: each.kind for name, each in readings.items()}})
    lines["gaps"], lines["different values"] = is_gap.sum(), X.mask(is_gap).nunique()
    lines["lowest"], lines["highest"] = numbers.min(), numbers.max()
    yield lines.to_string(na_rep="", float_format="{:,.8g}".format) + "\n"
    for name in X:
        if readings[name].kind == WORDS:
            words = X.loc[~is_gap[name], name].value_counts().index
            yield f"{name}: {', '.join(words[:6])}{', ...' * (len(words) > 6)}"
        if len(lost := table.loc[is_gap[name], name].dropna()):
            examples = ", ".join(map(repr, lost.value_counts().index[:3].tolist()))
            yield f"{name}: {len(lost):,} cells are read as gaps, such as {examples}"
