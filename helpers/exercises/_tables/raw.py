"""Judge a table as it was read, before anything is fitted."""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from .._kinds import Flaw
from . import related
from .table import Table, floats, is_number, listed

_CODES_FOR_NO_VALUE = [-9999, -999, -99, 99, 999, 9999, 99999]
_WITH_A_UNIT = r"-?[$€£¥] ?-?[\d.,]+|-?[\d.,]+(?: ?[%$€£¥]| [A-Za-z]{1,4})"


def inspect_table(declared: Table, table: pd.DataFrame) -> str:
    if not isinstance(table, pd.DataFrame) or not table.equals(declared.frame):
        raise Flaw("This is not the table that `own_table` was given. Run that line again.")
    is_copy = pd.util.hash_pandas_object(table, index=False).duplicated().to_numpy()
    flaws = [flaw for _, column in table.items() for flaw in _misread(declared, column)]
    # Coarse columns repeat by chance. One with a value for every other row hardly can.
    if is_copy.mean() > 0.01 and (table[~is_copy].nunique() > 0.5 * (~is_copy).sum()).any():
        copies = (
            f"{is_copy.sum():,} rows are exact copies of another, which is too many for chance. A"
            " split would put copies on both sides. Remove them: `table = table.drop_duplicates()`."
        )
        flaws.append(Flaw(copies, "duplicate-rows"))
    flaws = flaws or list(related.questions(declared))
    if flaws:
        raise Flaw("\n".join(map(str, flaws)), flaws[0].code)
    remarks = [f"The table has {len(table):,} rows, and each has a label."]
    if declared.positive is not None and len(declared.classes) > 2:
        others = listed((each for each in declared.classes if each != declared.positive), most=50)
        remarks.append(
            f"These labels all count as negative: {others}. If one of them means that the outcome"
            " is not known yet, leave out its rows."
        )
    if is_copy.any():
        remarks.append(
            f"Rows that repeat an earlier row: {is_copy.sum():,}. Keep them if they are different"
            " cases that look alike. If a case was recorded twice, use `drop_duplicates`."
        )
    if coded := [name for name, column in table.items() if _ends_in_a_code(column)]:
        remarks.append(
            f"Look at the extremes of {listed(coded)}. A value like 999 can mean unknown."
        )
    return "\n".join([*remarks, "Only you can tell whether each value is a possible one."])


def _misread(declared: Table, column: pd.Series) -> Iterator[Flaw]:
    name = column.name
    if is_number(column):
        if np.isinf(floats(column)).any():
            yield Flaw(
                f"`{name}` holds infinity, which no model can take. Make it a gap:"
                " `table = table.replace([np.inf, -np.inf], np.nan)`.",
                "impossible-value",
            )
        return
    if column.dtype.kind in "Mm" or name in (declared.time, declared.group):
        return
    words = pd.Series(column.value_counts().index).astype(str)
    yield from _numbers_as_text(name, words)
    commonest = words.groupby(words.str.strip().str.casefold()).transform("first")
    is_variant = (words != commonest) & (words.str.len() > 1)  # "a" and "A" can be two grades
    if len(words) <= 50 and is_variant.any():
        mend = dict(zip(words[is_variant], commonest[is_variant], strict=True))
        yield Flaw(
            f"`{name}` has values that differ only in spaces or capitals, and each would count as"
            f" a value of its own. Join them: `table[{name!r}] = table[{name!r}].replace({mend})`.",
            "spelt-two-ways",
        )


def _numbers_as_text(name: Hashable, words: pd.Series) -> Iterator[Flaw]:
    if len(words) <= 10:
        return
    if (has_a_unit := words.str.fullmatch(_WITH_A_UNIT)).mean() > 0.9:
        yield Flaw(
            f"`{name}` was read as text, because it has values like `{words[has_a_unit].iloc[0]}`."
            " Remove the unit, so that they are numbers. If the unit is always the same, and a dot"
            f' marks the decimals: `table[{name!r}] = table[{name!r}].str.replace(r"[^-.0-9]", "",'
            " regex=True).astype(float)`.",
            "numbers-as-text",
        )
    has_a_comma = words.str.fullmatch(r"\s*-?[\d.]+(?:,[\d.]+)+\s*")
    others = words[pd.to_numeric(words, errors="coerce").isna() & ~has_a_comma].tolist()
    if len(others) > min(3, len(words) / 10):
        return
    if others:
        yield Flaw(
            f"`{name}` holds numbers, but was read as text because it also has {others}. If that"
            f" means unknown, read the file with `na_values={others}`.",
            "numbers-as-text",
        )
    elif has_a_comma.any():
        yield Flaw(
            f"`{name}` was read as text, because it has numbers like {words[has_a_comma].iloc[0]}."
            ' Say what the comma is, and read the file with `decimal=","` or `thousands=","`.',
            "numbers-as-text",
        )
    elif any("." in word for word in words):  # whole numbers may be codes, and meant as text
        yield Flaw(
            f"`{name}` holds numbers, but they are stored as text. Convert them:"
            f" `table[{name!r}] = pd.to_numeric(table[{name!r}])`.",
            "numbers-as-text",
        )


def _ends_in_a_code(column: pd.Series) -> bool:
    """Its largest or smallest value is a row of nines, far from all the others."""
    if column.dtype.kind not in "iuf":
        return False
    is_code = column.isin(_CODES_FOR_NO_VALUE)
    return bool(is_code.any() and column[is_code].abs().max() > 2 * column[~is_code].abs().max())
