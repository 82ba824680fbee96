"""Read the columns that say how rows were collected: their split, weight, group and slice."""

import re

import numpy as np

from helpers._inputs import Array

from ._column import Column, caseless, tidied
from ._labels import named
from ._numbers import read_numbers
from ._spellings import spelling_keys

MAX_SLICES = 50
MAX_CLASSES_IN_SLICES = 20_000
EMPTY_SLICE = "(empty)"
_FIRST_NUMBER = re.compile(r"[(\[<>=≤≥$€£¥\s]*(-inf|-?\d+(\.\d+)?(e[+-]\d+)?)")
TRAINING, VALIDATION, TEST = range(3)
_PARTS = {
    **dict.fromkeys(["train", "training"], TRAINING),
    **dict.fromkeys(["validation", "validate", "valid", "val", "dev"], VALIDATION),
    **dict.fromkeys(["test", "testing"], TEST),
}


def read_split(column: Column) -> Array:
    """TRAINING, VALIDATION or TEST for each row."""
    cells, places = column.distinct()
    parts = [_PARTS.get(caseless(cell)) for cell in cells]
    if None in parts:
        row = int(np.argmax(places == parts.index(None)))
        raise column.error(
            row,
            f"{column[row]!r} is not a part of the split. Mark each row train, validation or test.",
        )
    if TEST not in parts:
        raise ValueError(f"No row of {column.name!r} is marked test, so none can be measured.")
    return np.array(parts, dtype=np.int8)[places]


def read_weights(column: Column, notes: list[str]) -> Array:
    weights = read_numbers(column, "weight", notes)
    if (weights < 0).any():
        raise column.error(int(weights.argmin()), "the weight is negative. It must be 0 or more.")
    return weights


def _read_names(column: Column, exact: bool, notes: list[str]) -> tuple[list[str], Array]:
    """The distinct names, and each row's place among them. Spellings merge as a label's do."""
    cells, places = column.distinct()
    cells = list(map(tidied, cells))
    keys = spelling_keys(cells, exact)
    names: dict[str, str] = {}
    for place in np.argsort(-np.bincount(places), kind="stable").tolist():
        names.setdefault(keys[cells[place]], cells[place])
    if others := [cell for cell in keys if names[keys[cell]] != cell]:
        notes.append(
            f"In {column.name!r}, spellings of one name were merged: {named(others)} with"
            f" {named([names[keys[each]] for each in others])}."
        )
    numbers = {key: number for number, key in enumerate(names)}
    return list(names.values()), np.array([numbers[keys[cell]] for cell in cells])[places]


def read_groups(column: Column, used: Array, exact: bool, notes: list[str]) -> Array:
    """Each row's group as a number. A row that is not `used` need not have one."""
    column.only(used).require_no_failed_formula()
    names, groups = _read_names(column, exact, notes)
    if "" in names and (is_empty := used & (groups == names.index(""))).any():
        raise column.error(
            int(is_empty.argmax()),
            "the group is empty. A row that stands alone needs a name of its own.",
        )
    return groups


def read_slices(column: Column, exact: bool, notes: list[str]) -> dict[str, Array]:
    """The row numbers for each name."""
    names, places = _read_names(column, exact, notes)
    if len(names) > MAX_SLICES:
        raise ValueError(
            f"Column {column.name!r} has {len(names):,} values, and the limit is {MAX_SLICES}"
            " slices. Join them into bands. If they are ids, you may want --group instead."
        )
    shown = np.array([name or EMPTY_SLICE for name in names], dtype=object)
    return {
        name: np.flatnonzero((shown == name)[places]) for name in sorted(shown, key=_slice_order)
    }


def _slice_order(name: str) -> tuple[bool, float, bool, str]:
    """Bands such as <5, (5, 10] and 10+ go by their first number, and week 2 before week 10."""
    first = _FIRST_NUMBER.match(name)
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
    return name == EMPTY_SLICE, float(first[1]) if first else np.inf, name[0] not in "<≤", padded


def require_few_enough(slices: int, classes: int) -> None:
    if slices * classes > MAX_CLASSES_IN_SLICES:
        raise ValueError(
            f"{classes:,} classes in each of {slices} slices are too many to measure. The limit for"
            f" these classes is {MAX_CLASSES_IN_SLICES // classes} slices. Join some together."
        )
