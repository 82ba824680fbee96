"""Read the columns that say how rows were collected: their split, weight, group and slice."""

import numpy as np

from helpers._inputs import Array

from ._cells import natural_order, read_numbers
from ._table import Column, folded, tidied

MAX_SLICES = 50
_PARTS = {
    **dict.fromkeys(["train", "training"], "training"),
    **dict.fromkeys(["validation", "valid", "val", "dev"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


def read_split(column: Column) -> Array:
    """ "training", "validation" or "test" for each row."""
    parts = {cell: _PARTS.get(folded(cell)) for cell in dict.fromkeys(column.cells)}
    for cell, part in parts.items():
        if part is None:
            raise column.error(
                column.cells.index(cell),
                f"{cell!r} is not a part of the split. Mark each row train, validation or test.",
            )
    if "test" not in parts.values():
        raise ValueError(f"No row of {column.name!r} is marked test, so none can be measured.")
    return np.array([parts[cell] for cell in column.cells])


def read_weights(column: Column) -> Array:
    weights = read_numbers(column, "weight")
    if (weights < 0).any():
        raise column.error(int(weights.argmin()), "the weight is negative. It must be 0 or more.")
    return weights


def read_names(column: Column) -> tuple[list[str], Array]:
    """The distinct names, which stay text, and each row's place among them."""
    tidy = {cell: tidied(cell) for cell in set(column.cells)}
    place = {name: n for n, name in enumerate(sorted(set(tidy.values()), key=natural_order))}
    return list(place), np.array([place[tidy[cell]] for cell in column.cells])


def read_groups(column: Column, parts: Array | None) -> Array:
    names, groups = read_names(column)
    if "" in names:
        row = int(np.argmax(groups == names.index("")))
        raise column.error(
            row, "the group is empty. A row that stands alone needs a name of its own."
        )
    if parts is not None:
        first_seen = np.unique(groups, return_index=True)[1]
        if (strays := parts != parts[first_seen][groups]).any():
            row = int(strays.argmax())
            raise column.error(
                row,
                f"the group {names[groups[row]]!r} has both {parts[first_seen[groups[row]]]} and"
                f" {parts[row]} rows, so one part is not new to the other. Split by whole groups.",
            )
    return groups


def read_slices(column: Column) -> dict[str, Array]:
    """A mask of the rows for each name."""
    names, places = read_names(column)
    if len(names) > MAX_SLICES:
        raise ValueError(
            f"Column {column.name!r} has {len(names):,} values, and the limit is {MAX_SLICES}"
            " slices. Join them into bands. If they are ids, you may want --group instead."
        )
    return {name: places == place for place, name in enumerate(names)}
