"""Find the header of a table, and the wanted columns in it."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from ._column import caseless
from ._text import Row

Reading = Callable[[], Iterator[Row]]  # one way to split the file into numbered rows
_ROWS_ABOVE_HEADER = 50


def find_headers(readings: Mapping[str, Reading], names: Sequence[str]) -> list[tuple[str, Row]]:
    """The first row that holds every named column, in each reading that has one."""
    wanted = {caseless(name) for name in names}
    found, closest = [], ((0, 0), list[str]())
    for key, rows in readings.items():
        with contextlib.suppress(ValueError):  # a wrong separator can make nonsense of quotes
            for line, cells in itertools.islice(rows(), _ROWS_ABOVE_HEADER + 1):
                matches = len(wanted & set(map(caseless, cells)))
                if matches == len(wanted):
                    found.append((key, (line, cells)))
                    break
                filled = [cell.strip() for cell in cells if cell.strip()]
                likeness = (matches, min(len(filled), 2))
                closest = max(closest, (likeness, filled), key=lambda pair: pair[0])
    if found:
        return found
    if not closest[1]:
        raise ValueError("The file is empty. It needs a header, and a line for each prediction.")
    missing = next(name for name in names if caseless(name) not in map(caseless, closest[1]))
    raise ValueError(
        f"There is no column {missing!r}. The columns are {', '.join(map(repr, closest[1][:30]))}. "
        "If those look garbled, pass --encoding, such as --encoding cp1252."
    )


def positions_of(names: Sequence[str], header: list[str]) -> list[int]:
    positions = [_position(header, name) for name in names]
    if len(set(positions)) < len(positions):
        raise ValueError("The same column is named twice. Give each role a column of its own.")
    return positions


def _position(header: list[str], name: str) -> int:
    alike = [index for index, cell in enumerate(header) if caseless(cell) == caseless(name)]
    exact = [index for index in alike if header[index].strip() == name] or alike
    if len(exact) > 1:
        raise ValueError(f"{len(exact)} columns are called {name!r}. Rename all but one.")
    return exact[0]
