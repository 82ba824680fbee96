"""Text files that can be split in two ways, of which the wrong one would still give figures."""

import re
from functools import cache

from ._column import Column
from ._numbers import NUMBER


def are_row_names(
    cells: Column,
    beside_truth: Column,
    truth: Column,
    first_is_wanted: bool,
    text: str,
    separator: str,
) -> bool:
    """Whether the cell without a heading is surely each row's first, and not its last."""
    if cells.count_distinct() < len(cells):
        return False
    if separator == ",":  # an unquoted 0,5 also adds a cell, so only R's own quoted numbers will do
        return bool(re.match(r'".*\n"\d+",', text))
    if re.match(r'".*\n"', text):
        return True
    # Without R's quotes, the other reading must make no sense: either its truth is too varied to be
    # labels, or one of its columns only counts the rows.
    varied = beside_truth.count_distinct()
    return varied >= min(len(cells), 2 * truth.count_distinct() + 1) or (
        first_is_wanted and all(cell == str(n) for n, cell in enumerate(cells, start=1))
    )


def require_no_swallowed_rows(
    spanning: list[tuple[int, str]], separator: str, width: int, columns: dict[int, Column]
) -> None:
    """Two stray quotes make one cell of all between them. Refuse a cell whose lines are rows."""
    known = cache(lambda position: set(columns[position]))

    def is_a_row(cells: list[str]) -> bool:
        fitting = (
            at
            for at in columns
            if re.fullmatch(rf"\s*{NUMBER}\W*", cells[at]) or cells[at] in known(at)
        )
        return len(cells) == width and len(list(fitting)) > 1

    for line, text in spanning:
        parts = text.splitlines()
        if sum(is_a_row(part.split(separator)) for part in parts) > 1:
            raise ValueError(
                f"Lines {line} to {line + len(parts) - 1} look like separate rows, but a pair of"
                " quotes joins them into one. Delete those quotes, or save the file without its"
                " columns of free text."
            )
