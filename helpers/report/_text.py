"""From a file's bytes to rows of cells."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

from helpers._encoding import NAME_THE_ENCODING, UNREADABLE, decoded
from helpers.language import tr

from ._column import CELL_START, Column

Row: TypeAlias = tuple[int, list[str]]  # the line that it starts on, and its cells
_PIECE = re.compile(r"(?s).{1,200000}[^\r\n]*\r?\n?")  # whole lines, a modest amount at a time


def text_of(raw: bytes, encoding: str | None) -> str:
    return decoded(raw, encoding).removeprefix("\ufeff").replace(CELL_START, "\ufffd")


def require_readable(column: Column, encoding: str | None) -> None:
    if any(not block.isascii() and UNREADABLE.search(block) for block in column.blocks):
        row = next(n for n, cell in enumerate(column) if UNREADABLE.search(cell))
        raise column.error(
            row,
            tr("the text is not {encoding}. {advice}").format(
                encoding=encoding or "UTF-8", advice=tr(NAME_THE_ENCODING)
            ),
        )


def text_rows(text: str, separator: str, spanning: list[tuple[int, str]]) -> Iterator[Row]:
    """Each row. Those that span lines also go into `spanning`, without their quotes."""
    pieces = (found[0] for found in _PIECE.finditer(text))
    if separator != " " and '" ' in text:  # spaces typed after a closing quote
        pieces = (re.sub(rf'" +(?=[{separator}\r\n])', '"', piece) for piece in pieces)
    lines = itertools.chain.from_iterable(io.StringIO(piece, newline="") for piece in pieces)
    # strict: otherwise a quote that is never closed would swallow the rows after it in silence.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            if reader.line_num > line:
                spanning.append((line, separator.join(cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            tr("""Line {line}: {error}. Look for a quote that
                is never closed.""").format(line=line, error=error)
        ) from None
