"""Which cells are spellings of one label. Cells with the same key are one label."""

import re
from collections import Counter
from decimal import Decimal

from ._column import CELL_START, caseless, narrowed, tidied
from ._numbers import MINUS, NUMBER, like_thousands

NO_AND_YES = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y")]
_DECIMAL = re.compile(r"-?(\d|[1-9]\d{1,17})([.,]\d{1,30})?(e[+-][01]\d)?")


def key_of(cell: str) -> str:
    """Letter case makes no difference, and programs write 1 as 1.0, 1.00 or 1.000e+00."""
    text = narrowed(caseless(cell)).replace(MINUS, "-")
    if _DECIMAL.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return str(int(number))
    return text


def spelling_keys(cells: list[str], exact: bool, expect_two: bool = False) -> dict[str, str]:
    """Each cell's key. One that must stay apart from its lookalikes has its own spelling added."""
    keys = {cell: key_of(cell) for cell in cells}
    spellings = Counter(keys.values())
    if expect_two and len(spellings) == 2:
        return keys
    for cell, key in keys.items():
        # Beside 1, the label 1.000 might be a thousand.
        if spellings[key] > 1 and (exact or re.fullmatch(like_thousands(".,"), cell)):
            keys[cell] = key + CELL_START + cell
    return keys


def is_kept_apart(key: str) -> bool:
    return CELL_START in key


def name_for(key: str, cell: str) -> str:
    return cell if is_kept_apart(key) else tidied(cell)


def no_and_yes(keys: set[str]) -> tuple[str, str] | None:
    """The pair of words for no and yes that covers all these keys, if one does."""
    return next((pair for pair in NO_AND_YES if keys <= set(pair)), None)


def looks_like_a_score(label: str) -> bool:
    is_whole = key_of(label).lstrip("-").isdecimal()
    return bool(re.fullmatch(NUMBER, label.rstrip("% "))) and not is_whole
