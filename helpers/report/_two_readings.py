"""Text files that can be split in two ways, of which the wrong one would still give figures."""

import re
from functools import cache

from ._column import Column
from ._numbers import NUMBER

# A header, then a row in which every cell is quoted, a number among them.
_QUOTED = r'"(?:[^"]|"")*+"'
_ALL_QUOTED = rf'.*\n(?:{_QUOTED}.)+"{NUMBER}"(?:[^\r\n]{_QUOTED})*\r?\n'


def are_row_names(
    cells: Column, labels: list[tuple[Column, Column]], first_is_wanted: bool, text: str
) -> bool:
    """Whether the cell without a heading is surely each row's first, and not its last.

    cells: each row's first. labels: each column of labels, and the one that it would otherwise be.
    """
    if cells.count_distinct() < len(cells):
        return False
    # With commas, an unquoted 0,5 also adds a cell, so only R's own quoted numbers will do.
    if cells.separator == "," and not re.match(r'".*\n"\d+",', text):
        return False
    # R quotes its headings and row names, but no numbers. Some programs quote everything.
    if re.match(r'".*\n"', text) and not re.match(_ALL_QUOTED, text):
        return True
    # The other reading must make no sense: its labels are too varied, or a column counts the rows.
    return any(
        otherwise.count_distinct() >= min(len(cells), 2 * column.count_distinct() + 1)
        for column, otherwise in labels
    ) or (first_is_wanted and all(cell == str(n) for n, cell in enumerate(cells, start=1)))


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
