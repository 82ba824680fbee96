"""Turn cells of text into scores or weights, stopping at anything ambiguous."""

import contextlib
import re
from decimal import Decimal

import numpy as np

from helpers._inputs import Array
from helpers.language import tr, tr_later

from ._column import CELL_START, Column

MINUS = "\N{MINUS SIGN}"
NUMBER = rf"[+{MINUS}-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+{MINUS}-]?\d{{1,3}})?"
_END = rf"\s*(?:%\s*)?(?![^{CELL_START}])"
_UNUSUAL = re.compile(f"[^0-9.eE{CELL_START}+-]")
_MARKS = {",": tr_later("comma"), ".": tr_later("point")}
_PLURALS = {tr_later("score"): tr_later("scores"), tr_later("weight"): tr_later("weights")}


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
                row,
                tr("""{cell!r} has no % sign, but other {numbers} do. Write
                    them all alike.""").format(cell=column[row], numbers=tr(_PLURALS[kind])),
            )
    if np.isinf(numbers).any():
        raise column.error(
            int(np.isinf(numbers).argmax()),
            tr("""the {score_or_weight} is too large. Rescale
                the {numbers}.""").format(score_or_weight=tr(kind), numbers=tr(_PLURALS[kind])),
        )
    return numbers


def _parsed(column: Column, kind: str) -> Array:
    if not any(map(_UNUSUAL.search, column.blocks)):
        with contextlib.suppress(ValueError):  # the quick way, for most files
            return np.fromiter(map(float, column), float, len(column))
    if (row := column.first_row(rf"(?!\s*{NUMBER}{_END})")) is not None:
        cell = column[row]
        if cell.strip():
            raise column.error(
                row,
                tr("""{cell!r} is not a plain number. Correct it, or
                    delete the row.""").format(cell=cell),
            )
        raise column.error(
            row,
            tr("""the {score_or_weight} is empty. Correct it, or
                delete the row.""").format(score_or_weight=tr(kind)),
        )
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
    other, numbers = "." if mark == "," else ",", tr(_PLURALS[kind])
    clash = column.first_row(rf"[^{CELL_START}{other}]*[{other}]")
    if clash is None:
        settled = column.first_row(rf"(?!{doubtful})[^{CELL_START}{mark}]*[{mark}]") is not None
        if settled or (mark == "." and column.separator is None):
            return []  # by a cell such as 0,125 or 1,5, or by a workbook's own numbers
        # A point in every cell leaves only the scale in doubt. Semicolons go with decimal commas.
        clash = column.first_row(rf"(?!{doubtful}|\s*0{_END})")
        if mark == "." and clash is None and column.separator != ";":
            return [
                tr("""The point in {numbers} such as {cell!r} was read as a
                    decimal point.""").format(numbers=numbers, cell=column[row])
            ]
    cell = column[row].strip()
    small, large = cell.replace(mark, ".").rstrip("0").rstrip("."), cell.replace(mark, "")
    said = tr("""the {mark} in {cell!r} could mark decimals or thousands:
        {small} or {large}.""").format(mark=tr(_MARKS[mark]), cell=cell, small=small, large=large)
    if clash is not None:
        said += " " + tr("The column also holds {cell!r}.").format(cell=column[clash])
    raise column.error(
        row,
        tr("""{said} Save the {numbers} with no thousands separator, and with a decimal point and
            four decimals.""").format(said=said, numbers=numbers),
    )
