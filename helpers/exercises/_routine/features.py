"""Decide how each feature is read, and ask where that is not certain."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2

from helpers.language import tr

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
        remarks.append(
            tr("""The dates in {counted} are counted in
                days from {time}.""").format(counted=listed(counted), time=listed(time))
        )
    if unused := [name for name in dates if name not in readings]:
        remarks.append(
            tr("""The model does not get the dates in {unused}, because a rule on calendar dates
                would expire. If `time` is one column of dates, the others are
                counted from it.""").format(unused=listed(unused))
        )
    if not readings:
        raise ValueError(
            tr("The settings leave no column for a model to learn from, except dates.")
        )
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
                    tr("""Most values of `{name}` contain a number, but they are not all written in
                        one way. See {odd}. Is it a quantity? Then mend those values, as in
                        `table[{name!r}] = table[{name!r}].replace({value!r}, ...)`. If it holds
                        codes, add its name to `known_in_time` to have it read as words, or to
                        `leave_out`.""").format(name=name, odd=listed(odd, 3), value=odd.iloc[0]),
                    "numbers-as-text",
                )
    if name in settings.possible:
        raise ValueError(
            tr("""possible gives a range for {name!r}, which does
                not hold numbers.""").format(name=name)
        )
    return Reading(TEXT if values.is_free_text(column) else WORDS)


def _number_form(name: str, texts: pd.Series, settings: Settings) -> tuple[str, str] | None:
    try:
        return values.number_form(texts)
    except values.TwoReadings as both:
        if settings.decimal_mark:
            return values.number_form(texts, settings.decimal_mark)
        raise Doubt(
            tr("""`{name}` holds `{both}`, in which the mark could set off thousands or decimals.
                Which mark comes before decimals in this file? Add the line `decimal_mark = "."` or
                `decimal_mark = ","` to the settings.""").format(name=name, both=both),
            "two-readings",
        ) from None


def _as_a_date(column: pd.Series) -> Reading | None:
    name, texts = column.name, _filled_texts(column)
    try:
        day_first = values.is_day_first(texts)
    except values.TwoReadings as both:
        raise Doubt(
            tr("""`{name}` holds `{both}`, in which either the day or the month could come first.
                Say which, with True for the day or False for the month: `table[{name!r}] =
                pd.to_datetime(table[{name!r}], dayfirst=True)`.""").format(name=name, both=both),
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
    return tr("""The words in `{name}` that say most about the label are {words}. If one of them is
        added after the outcome, the column is not
        known in time.""").format(name=texts.name, words=listed(words))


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
        *_differences(gaps_in(X), y, {}),
        *_differences(is_word, y, words),
    ]
    caution = tr("""A model learns from that. If a gap, or a word for "not known", is there because
        of the outcome, then every column that has it is known too late.""")
    return " ".join([*said, caution]) if said else ""


def _most_telling(column: pd.Series, y: Any) -> str:
    by_word = pd.Series(y - y.mean()).groupby(column.to_numpy())
    strength = (by_word.sum() ** 2 / by_word.size()).drop("", errors="ignore")
    return str(strength.idxmax()) if len(strength) > 1 else ""


def _differences(has: pd.DataFrame, y: Any, words: dict[Any, str]) -> Iterator[str]:
    """The three columns that differ most beyond chance, in a word or else in their gaps."""
    if has.empty:
        return
    shares, overall = has.groupby(y).mean(), has.mean()
    chance = np.sqrt(overall * (1 - overall) * (1 / np.bincount(y)).sum())
    apart = (shares.loc[1] - shares.loc[0]).abs() / chance
    for name in apart[apart > 4].nlargest(3).index:
        said = tr("""`{name}` is empty in {positives:.1%} of the positives and {negatives:.1%} of
            the negatives.""")
        if name in words:
            said = tr("""`{name}` is `{word}` in {positives:.1%} of the positives and
                {negatives:.1%} of the negatives.""")
        yield said.format(
            name=name,
            word=words.get(name),
            positives=shares.at[1, name],
            negatives=shares.at[0, name],
        )


def summary(table: pd.DataFrame, X: pd.DataFrame, readings: dict[str, Reading]) -> Iterator[str]:
    """A line for each feature, then its commonest words, and the values that have become gaps."""
    numbers = X[[name for name, each in readings.items() if each.kind == NUMBER]]
    is_gap = gaps_in(X)
    kinds = {NUMBER: tr("number"), DATE: tr("date"), WORDS: tr("words"), TEXT: tr("free text")}
    lines = pd.DataFrame(
        {tr("read as"): {name: kinds[each.kind] for name, each in readings.items()}}
    )
    lines[tr("gaps")], lines[tr("different values")] = is_gap.sum(), X.mask(is_gap).nunique()
    lines[tr("lowest")], lines[tr("highest")] = numbers.min(), numbers.max()
    yield lines.to_string(na_rep="", float_format="{:,.8g}".format) + "\n"
    for name in X:
        if readings[name].kind == WORDS:
            words = X.loc[~is_gap[name], name].value_counts().index
            yield f"{name}: {', '.join(words[:6])}{', ...' * (len(words) > 6)}"
        if len(lost := table.loc[is_gap[name], name].dropna()):
            examples = ", ".join(map(repr, lost.value_counts().index[:3].tolist()))
            yield tr("""{name}: {count:,} cells are read as gaps,
                such as {examples}""").format(name=name, count=len(lost), examples=examples)
