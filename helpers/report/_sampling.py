"""Read the columns that say how rows were collected: their split, weight, group and slice."""

import numpy as np

from helpers._inputs import Array

from ._column import Column, caseless, tidied
from ._labels import natural_order
from ._numbers import read_numbers

MAX_SLICES = 50
TRAINING, VALIDATION, TEST = range(3)
_PART_NAMES = ["training", "validation", "test"]
_PARTS = {
    **dict.fromkeys(["train", "training"], TRAINING),
    **dict.fromkeys(["validation", "valid", "val", "dev"], VALIDATION),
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


def read_names(column: Column) -> tuple[list[str], Array]:
    """The distinct names, which stay text, and each row's place among them."""
    cells, places = column.distinct()
    cells = list(map(tidied, cells))
    order = {name: n for n, name in enumerate(sorted(set(cells), key=natural_order))}
    return list(order), np.array([order[cell] for cell in cells])[places]


def read_groups(column: Column, parts: Array) -> Array:
    names, groups = read_names(column)
    if "" in names:
        row = int(np.argmax(groups == names.index("")))
        raise column.error(
            row, "the group is empty. A row that stands alone needs a name of its own."
        )
    if parts.min() < parts.max():
        first_seen = np.unique(groups, return_index=True)[1]
        if (strays := parts != parts[first_seen][groups]).any():
            row = int(strays.argmax())
            one, other = (_PART_NAMES[parts[each]] for each in (first_seen[groups[row]], row))
            raise column.error(
                row,
                f"the group {names[groups[row]]!r} has both {one} and"
                f" {other} rows, so one part is not new to the other. Split by whole groups.",
            )
    return groups


def read_slices(column: Column) -> dict[str, Array]:
    """The row numbers for each name."""
    names, places = read_names(column)
    if len(names) > MAX_SLICES:
        raise ValueError(
            f"Column {column.name!r} has {len(names):,} values, and the limit is {MAX_SLICES}"
            " slices. Join them into bands. If they are ids, you may want --group instead."
        )
    return {name: np.flatnonzero(places == place) for place, name in enumerate(names)}
