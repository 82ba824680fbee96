"""Find the header of a table, and the wanted columns in it."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from helpers._encoding import NAME_THE_ENCODING, UNREADABLE
from helpers.language import tr

from ._column import Column, about_full_width, caseless, quoted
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
        raise ValueError(
            tr("The file is empty. It needs a header, and a line for each prediction.")
        )
    missing = next(name for name in names if caseless(name) not in map(caseless, closest[1]))
    if UNREADABLE.search("".join(closest[1])):
        raise ValueError(
            tr("""Cannot find the column {missing!r}, and some headings cannot be
                read. {advice}""").format(missing=missing, advice=tr(NAME_THE_ENCODING))
        )
    raise ValueError(
        tr("""There is no column {missing!r}. The columns
            are {columns}.""").format(missing=missing, columns=quoted(closest[1][:30]))
        + about_full_width(next((each for each in closest[1] if missing in each), ""))
    )


def positions_of(names: Sequence[str], header: list[str]) -> tuple[list[int], list[int]]:
    """The position of each name and then of any namesakes, and whose namesakes those are."""
    found = [_positions(header, name) for name in names]
    if len({each[0] for each in found}) < len(found):
        raise ValueError(
            tr("""The same column is named twice. Give each role a column of its own. Only --by and
                --group may share one.""")
        )
    namesakes = [(position, n) for n, each in enumerate(found) for position in each[1:]]
    return [each[0] for each in found] + [at for at, _ in namesakes], [n for _, n in namesakes]


def _positions(header: list[str], name: str) -> list[int]:
    alike = [index for index, cell in enumerate(header) if caseless(cell) == caseless(name)]
    return [index for index in alike if header[index].strip() == name] or alike


def without_namesakes(columns: list[Column], owners: list[int]) -> list[Column]:
    """A join often leaves a column twice. That is harmless if the two agree in every row."""
    kept = columns[: len(columns) - len(owners)]
    for owner, other in zip(owners, columns[len(kept) :], strict=True):
        for row, (first, second) in enumerate(zip(kept[owner], other, strict=True)):
            if first.strip() != second.strip():
                raise other.error(
                    row, tr("two columns of this name differ here. Rename one of them.")
                )
    return kept
