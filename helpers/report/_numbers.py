"""Turn cells of text into scores or weights, stopping at anything ambiguous."""

import contextlib
import re
from decimal import Decimal

import numpy as np

from helpers._inputs import Array

from ._column import CELL_START, Column

MINUS = "\N{MINUS SIGN}"
NUMBER = rf"[+{MINUS}-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+{MINUS}-]?\d{{1,3}})?"
_END = rf"\s*(?:%\s*)?(?![^{CELL_START}])"
_UNUSUAL = re.compile(f"[^0-9.eE{CELL_START}+-]")
_MARKS = {",": "comma", ".": "point"}


def like_thousands(marks: str) -> str:
    """A pattern for numbers such as 1,250, whose mark could mean either of two things."""
    return rf"[+{MINUS}-]?[1-9]\d{{0,2}}[{marks}]\d{{3}}"


def read_numbers(column: Column, kind: str, notes: list[str]) -> Array:
    """`kind` is "score" or "weight", for the messages. `notes` gains any that the reader needs."""
    numbers = _parsed(column, kind)
    for mark in filter(column.holds, _MARKS):
        notes += _doubts_about(mark, column, kind)

    if column.holds("%"):
        unmarked = np.fromiter(("%" not in cell for cell in column), bool) & (np.abs(numbers) > 1)
        if unmarked.any():
            row = int(unmarked.argmax())
            raise column.error(
                row, f"{column[row]!r} has no % sign, but other {kind}s do. Write them all alike."
            )
    if np.isinf(numbers).any():
        raise column.error(
            int(np.isinf(numbers).argmax()), f"the {kind} is too large. Rescale the {kind}s."
        )
    return numbers


def _parsed(column: Column, kind: str) -> Array:
    if not any(map(_UNUSUAL.search, column.blocks)):
        with contextlib.suppress(ValueError):  # the quick way, for most files
            return np.fromiter(map(float, column), float, len(column))
    if (row := column.first_row(rf"(?!\s*{NUMBER}{_END})")) is not None:
        cell = column[row]
        what = f"{cell!r} is not a plain number" if cell.strip() else f"the {kind} is empty"
        raise column.error(row, f"{what}. Correct it, or delete the row.")
    return np.fromiter(map(_number, column), float, len(column))


def _number(cell: str) -> float:
    text = cell.strip().replace(MINUS, "-").replace(",", ".")
    # Decimal, so that 35.7% is exactly the number that 0.357 is.
    return float(Decimal(text[:-1]).scaleb(-2) if text.endswith("%") else text)


def _doubts_about(mark: str, column: Column, kind: str) -> list[str]:
    """Refuse a mark that could separate thousands, unless the rest of the file settles it."""
    doubtful = rf"\s*{like_thousands(mark)}{_END}"
    if (row := column.first_row(doubtful)) is None:
        return []
    other = "." if mark == "," else ","
    clash = column.first_row(rf"[^{CELL_START}{other}]*[{other}]")
    if clash is None:
        settled = column.first_row(rf"(?!{doubtful})[^{CELL_START}{mark}]*[{mark}]") is not None
        if settled or (mark == "." and column.separator is None):
            return []  # by a cell such as 0,125 or 1,5, or by a workbook's own numbers
        # A point in every cell leaves only the scale in doubt. Semicolons go with decimal commas.
        clash = column.first_row(rf"(?!{doubtful}|\s*0{_END})")
        if mark == "." and clash is None and column.separator != ";":
            return [f"The point in {kind}s such as {column[row]!r} was read as a decimal point."]
    cell = column[row].strip()
    small, large = cell.replace(mark, ".").rstrip("0").rstrip("."), cell.replace(mark, "")
    beside = "" if clash is None else f" The column also holds {column[clash]!r}."
    raise column.error(
        row,
        f"the {_MARKS[mark]} in {cell!r} could mark decimals or thousands: {small} or {large}."
        f"{beside} Save the {kind}s with no thousands separator, and with a decimal point and four"
        " decimals.",
    )
