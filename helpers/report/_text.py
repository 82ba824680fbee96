"""From a file's bytes to rows of cells."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

from ._column import CELL_START

Row: TypeAlias = tuple[int, list[str]]  # the line that it starts on, and its cells
_PIECE = re.compile(r"(?s).{1,200000}[^\r\n]*\r?\n?")  # whole lines, a modest amount at a time


def decoded(raw: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding was a guess."""
    notes = []
    if encoding:
        try:
            text = raw.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                f"Cannot read the file as {encoding}: {error}. Try another --encoding."
            ) from None
    else:
        from bs4.dammit import UnicodeDammit  # slow to load, and arrays do without

        guess = UnicodeDammit(raw or b"\n", user_encodings=["utf-8"])  # it logs an empty file
        if guess.unicode_markup is None or guess.contains_replacement_characters:
            raise ValueError(
                "The file does not look like text. Save it as CSV, or pass --encoding."
            )
        text, taken = guess.unicode_markup, str(guess.original_encoding)
        if not taken.startswith("utf"):
            notes.append(
                f"The file is not Unicode, so it was read as {taken}. If a name looks garbled, pass"
                " --encoding, or save the file as UTF-8."
            )
    return text.removeprefix("\ufeff").replace(CELL_START, "\ufffd"), notes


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
        raise ValueError(f"Line {line}: {error}. Look for a quote that is never closed.") from None
