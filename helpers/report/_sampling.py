"""Read the columns that say how rows were collected: their split, weight, group and slice."""

import re

import numpy as np

from helpers._inputs import Array
from helpers.language import tr, tr_later

from ._column import Column, caseless, tidied
from ._labels import named
from ._numbers import read_numbers
from ._spellings import spelling_keys

MAX_SLICES = 50
MAX_CLASSES_IN_SLICES = 20_000
EMPTY_SLICE = tr_later("(empty)")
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
            tr("""{cell!r} is not a part of the split. Mark each row train,
                validation or test.""").format(cell=column[row]),
        )
    if TEST not in parts:
        raise ValueError(
            tr("""No row of {name!r} is marked test, so none
                can be measured.""").format(name=column.name)
        )
    return np.array(parts, dtype=np.int8)[places]


def read_weights(column: Column, notes: list[str]) -> Array:
    weights = read_numbers(column, "weight", notes)
    if (weights < 0).any():
        raise column.error(
            int(weights.argmin()), tr("the weight is negative. It must be 0 or more.")
        )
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
            tr("In {name!r}, spellings of one name were merged: {others} with {kept}.").format(
                name=column.name,
                others=named(others),
                kept=named([names[keys[each]] for each in others]),
            )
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
            tr("the group is empty. A row that stands alone needs a name of its own."),
        )
    return groups


def read_slices(column: Column, exact: bool, notes: list[str]) -> dict[str, Array]:
    """The row numbers for each name."""
    names, places = _read_names(column, exact, notes)
    if len(names) > MAX_SLICES:
        raise ValueError(
            tr("""Column {name!r} has {count:,} values, and the limit is {max_slices} slices. Join
                them into bands. If they are ids, you may want --group
                instead.""").format(name=column.name, count=len(names), max_slices=MAX_SLICES)
        )
    shown = np.array([name or tr(EMPTY_SLICE) for name in names], dtype=object)
    return {
        name: np.flatnonzero((shown == name)[places]) for name in sorted(shown, key=_slice_order)
    }


def _slice_order(name: str) -> tuple[bool, float, bool, str]:
    """Bands such as <5, (5, 10] and 10+ go by their first number, and week 2 before week 10."""
    first = _FIRST_NUMBER.match(name)
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
    return (
        name == tr(EMPTY_SLICE),
        float(first[1]) if first else np.inf,
        name[0] not in "<≤",
        padded,
    )


def require_few_enough(slices: int, classes: int) -> None:
    if slices * classes > MAX_CLASSES_IN_SLICES:
        raise ValueError(
            tr("""{classes:,} classes in each of {slices} slices are too many to measure. The limit
                for these classes is {limit} slices. Join some together.""").format(
                classes=classes, slices=slices, limit=MAX_CLASSES_IN_SLICES // classes
            )
        )
