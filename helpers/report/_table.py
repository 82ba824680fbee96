"""Pull named columns out of a CSV, TSV or xlsx file as text, remembering each row's line."""

import contextlib
import csv
import io
import itertools
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import charset_normalizer

MAX_MEGABYTES = 250
_ROWS_ABOVE_HEADER = 50
_SEPARATORS = ",;\t| "
_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".json", ".gz", ".zip", ".pkl"}

Row = tuple[int, list[str]]
Reading = Callable[[], Iterator[Row]]  # one way to split the file into numbered rows


@dataclass
class Column:
    name: str
    cells: list[str]
    lines: Sequence[int]

    def error(self, row: int, problem: str) -> ValueError:
        return ValueError(f"Line {self.lines[row]}, column {self.name!r}: {problem}")

    def only(self, rows: Collection[int]) -> "Column":
        if len(rows) == len(self.cells):
            return self
        return Column(self.name, [self.cells[row] for row in rows], [self.lines[r] for r in rows])


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """The form in which spaces and letter case make no difference."""
    return tidied(text).casefold()


def read_columns(
    path: Path, names: Sequence[str], encoding: str | None, sheet: str | None
) -> list[Column]:
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r}. Check its name and folder.")
    if path.suffix.lower() in _OTHER_FORMATS:
        raise ValueError(f"Cannot read {path.suffix} files. Save the table as CSV or xlsx.")
    _check_size(path.stat().st_size)
    if path.suffix.lower() in {".xlsx", ".xlsm"}:
        return _from_workbook(path, names, sheet)
    if sheet is not None:
        raise ValueError("Only an xlsx file has sheets. Leave out --sheet.")
    text = _decoded(path.read_bytes(), encoding)
    readings = {separator: partial(_text_rows, text, separator) for separator in _SEPARATORS}
    separator, header = _find_headers(readings, names)[0]
    # R writes row names without a heading. With commas, that looks just like an unquoted 0,5,
    # unless they are R's own quoted numbers.
    row_names_allowed = separator != "," or bool(re.match(r'".*\n"\d+",', text))
    return _collect(readings[separator], header, names, row_names_allowed)


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1e6:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB, and the limit is {MAX_MEGABYTES} MB. "
            "Keep only the truth and score columns, or take a random sample of the rows."
        )


def _decoded(raw: bytes, encoding: str | None) -> str:
    try:
        text = raw.decode(encoding) if encoding else charset_normalizer.from_bytes(raw).best()
    except (LookupError, UnicodeError) as error:
        raise ValueError(
            f"Cannot read the file as {encoding}: {error}. Try another --encoding."
        ) from None
    if text is None:
        raise ValueError("The file does not look like text. Save it as CSV, or pass --encoding.")
    return str(text).removeprefix("\ufeff")


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    if separator != " ":
        text = re.sub(rf'" +(?=[{separator}\r\n])', '"', text)  # spaces typed after a closing quote
    lines = io.StringIO(text, newline="")
    # strict: otherwise a quote that is never closed would swallow the rows after it in silence.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line}: {error}. Look for a quote that is never closed.") from None


def _from_workbook(path: Path, names: Sequence[str], wanted: str | None) -> list[Column]:
    import openpyxl  # slow to load, and most files are text

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
        with contextlib.closing(
            openpyxl.load_workbook(path, read_only=True, data_only=True)
        ) as book:
            readings = {sheet.title: partial(_sheet_rows, sheet) for sheet in book.worksheets}
            if wanted is not None:
                titles = ", ".join(map(repr, readings))
                readings = {t: rows for t, rows in readings.items() if folded(t) == folded(wanted)}
                if not readings:
                    raise ValueError(f"There is no sheet {wanted!r}. The sheets are {titles}.")
            (title, header), *others = _find_headers(readings, names)
            if others:
                raise ValueError(
                    f"Sheets {title!r} and {others[0][0]!r} both have these columns. "
                    "Name the one you mean with --sheet."
                )
            return _collect(readings[title], header, names, row_names_allowed=False)
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        raise ValueError("This is not a readable xlsx file. Open it and save it again.") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record too small a size, which would hide rows
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        yield line, ["" if value is None else str(value) for value in values]


def _find_headers(readings: dict[str, Any], names: Sequence[str]) -> list[tuple[str, Row]]:
    """The first row that holds every named column, in each reading that has one."""
    wanted = {folded(name) for name in names}
    found, closest = [], ((0, 0), list[str]())
    for key, rows in readings.items():
        with contextlib.suppress(ValueError):  # a wrong separator can make nonsense of quotes
            for line, cells in itertools.islice(rows(), _ROWS_ABOVE_HEADER + 1):
                matches = len(wanted & set(map(folded, cells)))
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
    missing = next(name for name in names if folded(name) not in map(folded, closest[1]))
    raise ValueError(
        f"There is no column {missing!r}. The columns are {', '.join(map(repr, closest[1][:30]))}. "
        "If those look garbled, pass --encoding, such as --encoding cp1252."
    )


def _position(header: list[str], name: str) -> int:
    alike = [index for index, cell in enumerate(header) if folded(cell) == folded(name)]
    exact = [index for index in alike if header[index].strip() == name] or alike
    if len(exact) > 1:
        raise ValueError(f"{len(exact)} columns are called {name!r}. Rename all but one.")
    return exact[0]


def _collect(
    rows: Reading, header: Row, names: Sequence[str], row_names_allowed: bool
) -> list[Column]:
    header_line, headings = header
    positions = [_position(headings, name) for name in names]
    if len(set(positions)) < len(positions):
        raise ValueError("The same column is named twice. Give each role a column of its own.")
    width = len(headings)
    lines: list[int] = []
    columns = [Column(headings[position].strip(), [], lines) for position in positions]
    shift = 0
    for line, cells in rows():
        if line <= header_line or not "".join(cells).strip():
            continue
        if not lines and row_names_allowed and len(cells) == len(headings) + 1 and cells[-1]:
            shift = 1
        if cells == headings:
            raise ValueError(f"Line {line} repeats the header. Delete it, or split the file there.")
        if "".join(cells[width + shift :]).strip() or (shift and len(cells) <= width):
            raise ValueError(
                f"Line {line} has {len(cells)} cells for {width} headings. Give every column a "
                "heading, and put quotes around any value that holds the separator, such as 0,5."
            )
        lines.append(line)
        for column, position in zip(columns, positions, strict=True):
            column.cells.append(cells[position + shift] if position + shift < len(cells) else "")
    if not lines:
        raise ValueError("The file has a header but no rows below it.")
    return columns
