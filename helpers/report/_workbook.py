"""From a workbook to rows of cells."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from helpers.language import tr

from ._column import CELL_START, caseless, quoted
from ._header import find_headers
from ._text import Row


def table_in(path: Path, names: Sequence[str], wanted: str | None) -> tuple[Row, Iterator[Row]]:
    """The header and all the rows of the one sheet that has the named columns."""
    with CalamineWorkbook.from_path(path) as book:
        # A very hidden sheet is a program's own. Excel's menus cannot show it.
        titles = [
            each.name
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
            and (each.visible != SheetVisibleEnum.VeryHidden or each.name == wanted)
        ]
        chosen = [each for each in titles if wanted is None or caseless(each) == caseless(wanted)]
        if not chosen:
            raise ValueError(
                tr("""There is no sheet {wanted!r}. The
                    sheets are {sheets}.""").format(wanted=wanted, sheets=quoted(titles))
            )
        sheets = {title: book.get_sheet_by_name(title, load_merged_cells=True) for title in chosen}
    readings = {title: partial(_rows, sheet) for title, sheet in sheets.items()}
    (title, header), *others = find_headers(readings, names)
    if others:
        raise ValueError(
            tr("""Sheets {title!r} and {other!r} both have these columns. Name the one you mean with
                --sheet.""").format(title=title, other=others[0][0])
        )
    return header, _unmerged(sheets[title], header[0])


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    rows: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, values in enumerate(rows, start=1):
        yield line, list(map(_text, values))


def _text(value: object) -> str:
    """A workbook keeps 7 as 7.0."""
    text = (value.value if isinstance(value, CellError) else str(value)).replace(
        CELL_START, "\ufffd"
    )
    return text.removesuffix(".0") if isinstance(value, float) else text


def _unmerged(sheet: CalamineSheet, header_line: int) -> Iterator[Row]:
    """Below the header, a merged cell gives its value to each row that it spans, unless blank."""
    rows = [cells for _, cells in _rows(sheet)]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if header_line <= top < len(rows) and left < len(rows[top]):
            for cells in filter(any, rows[top : bottom + 1]):
                cells[left : right + 1] = [rows[top][left]] * len(cells[left : right + 1])
    return enumerate(rows, start=1)
