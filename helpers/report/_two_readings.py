"""Text files that can be split in two ways, of which the wrong one would still give figures."""

import re
from functools import cache

from helpers.language import tr

from ._column import Column
from ._numbers import NUMBER

_QUOTED = r'"(?:[^"]|"")*+"'
# Each of these describes a file's first two lines.
_QUOTED_HEADING_AND_FIRST_CELL = r'".*\n"'
_QUOTED_HEADING_AND_ROW_NUMBER = r'".*\n"\d+",'
_EVEN_NUMBERS_QUOTED = rf'.*\n(?:{_QUOTED}.)+"{NUMBER}"(?:[^\r\n]{_QUOTED})*\r?\n'


def are_row_names(
    firsts: Column, labels: list[tuple[Column, Column]], first_is_wanted: bool, text: str
) -> bool:
    """Rows have one cell more than the header. Is the extra one surely the first, as R writes it?

    firsts: each row's first cell.
    labels: each column of labels, beside the column that it would be if the extra cell came last.
    """
    if firsts.count_distinct() < len(firsts):  # R's row names never repeat
        return False
    # With commas, an unquoted 0,5 also adds a cell, so only R's own quoted row numbers will do.
    if firsts.separator == "," and not re.match(_QUOTED_HEADING_AND_ROW_NUMBER, text):
        return False
    # R quotes its headings and row names, but no numbers. Some programs quote everything.
    if re.match(_QUOTED_HEADING_AND_FIRST_CELL, text) and not re.match(_EVEN_NUMBERS_QUOTED, text):
        return True
    # Without R's quotes to go by, the other reading must make no sense.
    if any(_is_too_varied_for_labels(otherwise, column) for column, otherwise in labels):
        return True
    return first_is_wanted and all(cell == str(n) for n, cell in enumerate(firsts, start=1))


def _is_too_varied_for_labels(column: Column, rival: Column) -> bool:
    distinct = column.count_distinct()
    return distinct == len(column) or distinct > 2 * rival.count_distinct()


def require_no_swallowed_rows(
    spanning: list[tuple[int, str]], separator: str, width: int, columns: dict[int, Column]
) -> None:
    """Two stray quotes make one cell of all between them. Refuse a cell whose lines are rows.

    spanning: each row that runs over several lines, with the number of its first line.
    columns: those that the report uses, by their position.
    """
    values_at = cache(lambda position: set(columns[position]))

    def belongs_at(position: int, cell: str) -> bool:
        return bool(re.fullmatch(rf"\s*{NUMBER}\W*", cell)) or cell in values_at(position)

    def looks_like_a_row(line: str) -> bool:
        cells = line.split(separator)
        return len(cells) == width and sum(belongs_at(at, cells[at]) for at in columns) > 1

    for first, text in spanning:
        lines = text.splitlines()
        if sum(map(looks_like_a_row, lines)) > 1:
            raise ValueError(
                tr("""Lines {first} to {last} look like separate rows, but a pair of quotes joins
                    them into one. Delete those quotes, or save the file without its columns of free
                    text.""").format(first=first, last=first + len(lines) - 1)
            )
