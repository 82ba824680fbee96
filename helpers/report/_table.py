"""Pull named columns out of a CSV, TSV or xlsx file as text, remembering each row's line."""

import itertools
import operator
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from helpers.language import tr

from ._column import Column, packed
from ._header import find_headers, positions_of, without_namesakes
from ._progress import Progress
from ._text import Row, require_readable, text_of, text_rows
from ._two_readings import are_row_names, require_no_swallowed_rows

MAX_MEGABYTES = 250
MAX_LINES = 10_000_000
_BLOCK = 5_000
_SEPARATORS = ",;\t| "
_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".json", ".gz", ".zip", ".pkl"}


def read_columns(
    path: Path,
    names: Sequence[str],
    label_count: int,
    encoding: str | None,
    sheet: str | None,
    progress: Progress,
) -> tuple[list[Column], list[str]]:
    """The named columns, of which the first `label_count` hold labels, and notes on the reading."""
    if not path.is_file():
        raise ValueError(
            tr("There is no file {path!r}. Check its name and folder.").format(path=str(path))
        )
    if path.suffix.lower() in _OTHER_FORMATS:
        raise ValueError(
            tr("""Cannot read {suffix} files. Save the table
                as CSV or xlsx.""").format(suffix=path.suffix)
        )
    _check_size(path.stat().st_size)
    if path.suffix.lower() in {".xlsx", ".xlsm"}:
        return _from_workbook(path, names, sheet, progress), []
    if sheet is not None:
        raise ValueError(tr("Only an xlsx file has sheets. Leave out --sheet."))
    text = text_of(path.read_bytes(), encoding)
    if (lines := max(text.count("\n"), text.count("\r")) - 1) > MAX_LINES:
        raise ValueError(
            tr("""The file has {lines:,} lines below its first, and the limit is {max_lines:,}. Take
                a random sample of the rows.""").format(lines=lines, max_lines=MAX_LINES)
        )
    columns, notes = _from_text(text, names, label_count, progress)
    for column in columns:
        require_readable(column, encoding)
    return columns, notes


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1e6:
        raise ValueError(
            tr("""The file holds {size:,.0f} MB, and the limit is {max_megabytes} MB. Keep only the
                truth and score columns, or take a random
                sample of the rows.""").format(size=size / 1000000.0, max_megabytes=MAX_MEGABYTES)
        )


def _from_text(
    text: str, names: Sequence[str], label_count: int, progress: Progress
) -> tuple[list[Column], list[str]]:
    readings = {separator: partial(text_rows, text, separator, []) for separator in _SEPARATORS}
    separator, header = find_headers(readings, names)[0]
    (positions, owners), width = positions_of(names, header[1]), len(header[1])
    below = (row for row in readings[separator]() if row[0] > header[0] and not _is_blank(row[1]))
    line, first = next(below, header)
    spanning: list[tuple[int, str]] = []
    rows, notes = text_rows(text, separator, spanning), []

    shift = int(len(first) == width + 1 and bool(first[-1]))  # R gives its row names no heading
    if shift:
        unshifted = positions[:label_count]
        wanted = [0, *(each + 1 for each in positions), *unshifted]
        firsts, *columns = _collect(rows, header, wanted, progress, separator, shift)
        columns, otherwise = columns[: len(positions)], columns[len(positions) :]
        labels = list(zip(columns, otherwise, strict=False))
        if not are_row_names(firsts, labels, 0 in positions, text):
            raise _uneven(line, width + 1, width)
        notes = [tr("The first cell of each row has no heading, and was taken for R's row name.")]
    else:
        columns = _collect(rows, header, positions, progress, separator)
    require_no_swallowed_rows(
        [(line, row) for line, row in spanning if line > header[0]],
        separator,
        width + shift,
        {position + shift: column for position, column in zip(positions, columns, strict=True)},
    )
    return without_namesakes(columns, owners), notes


def _from_workbook(
    path: Path, names: Sequence[str], wanted: str | None, progress: Progress
) -> list[Column]:
    from python_calamine import CalamineError  # most files are text, and do without it

    from ._workbook import table_in

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
        header, rows = table_in(path, names, wanted)
    except (zipfile.BadZipFile, CalamineError) as error:
        raise ValueError(
            tr("""This is not a readable xlsx file ({error}). Open it, and save
                the table as CSV.""").format(error=error)
        ) from None
    positions, owners = positions_of(names, header[1])
    return without_namesakes(_collect(rows, header, positions, progress), owners)


def _collect(
    rows: Iterator[Row],
    header: Row,
    positions: list[int],
    progress: Progress,
    separator: str | None = None,
    shift: int = 0,
) -> list[Column]:
    """The cells at these positions, below the header. `shift` cells come before its first."""
    header_line, headings = header
    width, pick = len(headings) + shift, operator.itemgetter(*positions)
    next(row for row in rows if row[0] == header_line)
    blocks, lines = [], []
    while True:
        picked, numbers, line = [], [], None
        for line, cells in itertools.islice(rows, _BLOCK):
            if len(cells) != width or not cells[-1].strip() or cells == headings:
                if _is_blank(cells):
                    continue
                if cells == headings:
                    raise ValueError(
                        tr("""Line {line} repeats the header. Delete it, or split
                            the file there.""").format(line=line)
                    )
                if not _is_blank(cells[width:]) or (shift and len(cells) < width):
                    raise _uneven(line, len(cells), len(headings))
                cells += [""] * (width - len(cells))
            picked.append(pick(cells))
            numbers.append(line)
        if line is None:
            break
        if picked:
            blocks.append(list(map(packed, zip(*picked, strict=True))))
            lines.append(np.array(numbers, dtype=np.int32))
        if line > _BLOCK:
            progress(tr("Reading line {line:,}").format(line=line))
    if not blocks:
        raise ValueError(tr("The file has a header but no rows below it."))
    every_line = np.concatenate(lines)
    return [
        Column(headings[position - shift].strip(), list(own), every_line, separator)
        for position, own in zip(positions, zip(*blocks, strict=True), strict=True)
    ]


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def _uneven(line: int, cells: int, headings: int) -> ValueError:
    return ValueError(
        tr("""Line {line} has {cells} cells for {headings} headings. Give every column a heading,
            and put quotes around any value that holds the
            separator, such as 0,5.""").format(line=line, cells=cells, headings=headings)
    )
