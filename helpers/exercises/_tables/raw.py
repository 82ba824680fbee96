"""Judge a table as it was read, before anything is fitted."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import tr

from .._kinds import Doubt, Flaw, Remarks
from .._reading.values import as_words, is_number, texts_of
from . import copies, related
from .table import Table, countable, floats, listed


def inspect_table(declared: Table, table: pd.DataFrame) -> Remarks:
    if not isinstance(table, pd.DataFrame) or not countable(table).equals(declared.frame):
        raise Flaw(tr("This is not the table that `own_table` was given. Run that line again."))
    yield tr("The table has {rows:,} rows, and each has a label.").format(rows=len(table))
    yield from spelt_two_ways(declared, [declared.label, declared.group])
    features = declared.frame.drop(columns=[declared.label, *declared.time])
    features = features.drop(columns=[declared.group], errors="ignore")
    yield from spelt_two_ways(declared, [n for n, c in features.items() if c.nunique() <= 50])
    for name, column in features.items():
        yield from _misread(declared, name, column)
    for ask in (related.dates, related.groups):
        yield from ask(declared, declared.known, tr("add each name to `known_in_time`"))
    yield from copies.inspect(declared, features, tr("keep only the first"))
    yield tr("""The check cannot tell whether each value is possible, whether the rows are in order
        of time, or whether the classes are as common here as they will be in use.""")


def spelt_two_ways(table: Table, names: list[Any]) -> Iterator[Doubt]:
    for name in [each for each in names if each is not None and each not in table.known]:
        if is_number(column := table.frame[name]):
            continue
        values = pd.Series(column.value_counts().index)
        keys = as_words(texts_of(values)[1]).str.rstrip(".")
        if name == table.label and table.positives:  # only a positive's other spellings matter
            is_mixed = values.isin(table.positives).groupby(keys).transform("nunique") > 1
            values, keys = values[is_mixed], keys[is_mixed]
            values = values.sort_values(key=lambda each: ~each.isin(table.positives), kind="stable")
            keys = keys[values.index]
        commonest = values.groupby(keys).transform("first")
        if not (mend := {a: b for a, b in zip(values, commonest, strict=True) if a != b}):
            continue
        for_all = ".str.normalize('NFKC').str.strip('. ').str.lower()"
        line = f".replace({mend})" if len(str(mend)) < 150 else for_all
        odd, usual = next(iter(mend.items()))
        code = f"table[{name!r}] = table[{name!r}]{line}"
        yield Doubt(
            tr("""`{name}` holds both `{odd!r:.40}` and `{usual!r:.40}`, which would count as two
                values. {count:,} rows have such a second spelling. If the two differ, add the
                column's name to `known_in_time`. If they are the same, join
                them: `{code}`.""").format(
                name=name, odd=odd, usual=usual, count=column.isin(list(mend)).sum(), code=code
            ),
            "spelt-two-ways",
        )


def _misread(table: Table, name: Any, column: pd.Series) -> Iterator[Flaw]:
    if is_number(column):
        if np.isinf(floats(column)).any():
            yield Flaw(
                tr("""`{name}` holds infinity, which no model can take. Make it a gap: `table =
                    table.replace([np.inf, -np.inf], np.nan)`.""").format(name=name),
                "impossible-value",
            )
        return
    texts = texts_of(column)[1]
    is_amount = texts.str.fullmatch(r"\(?-?[$€£¥]? ?-?[\d.,]*\d(?: ?[%$€£¥]| [A-Za-z]{1,4})?\)?")
    is_code = texts.str.isdigit()
    if len(texts) > 10 and is_amount.mean() > 0.9 and not is_code.all() and name not in table.known:
        examples = listed(pd.concat([texts[~is_amount], texts[is_amount & ~is_code]]).head(3))
        yield Doubt(
            tr("""`{name}` is text, but looks like numbers, with values such as {examples}. If they
                are quantities, convert them inside your pipeline, or read the file with
                `na_values=`, `thousands=` or `decimal=`. If the text is meant, or your pipeline
                reads it, add the name to `known_in_time`.""").format(name=name, examples=examples),
            "numbers-as-text",
        )
