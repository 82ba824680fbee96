"""A teacher's CSV file, which can be written again as it was saved."""

import csv
import io
from pathlib import Path

from helpers._encoding import UNREADABLE, decoded, unicode_form

MAX_MEGABYTES = 20
Row = list[str]


class Sheet:
    """`rows` are the filled ones below the headings. A change to one shows in `as_bytes`."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise ValueError(f"{path} is over {MAX_MEGABYTES} MB, so it is not a class's file.")
        raw = path.read_bytes()
        if raw.startswith(b"PK\x03\x04"):
            raise ValueError(f'{path} is a workbook. Save it as "CSV UTF-8", and pass that.')
        is_unicode = not UNREADABLE.search(decoded(raw, None))
        self._encoding = unicode_form(raw) if is_unicode or not encoding else encoding
        text = decoded(raw, self._encoding)
        self._line_end = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        readings = {separator: _rows(text, separator) for separator in ",;\t"}
        self._separator = max(readings, key=lambda each: len(_table(readings[each])[0]))
        self._all_rows = readings[self._separator]
        self.header, self.rows = _table(self._all_rows)
        for row in self.rows if self.header[1:] else []:
            if "".join(row[len(self.header) :]).strip():
                raise ValueError(
                    f"In {path}, the row for {row[0]!r} has more cells than there are headings."
                    " Save it again from your platform or a spreadsheet."
                )
            row += [""] * (len(self.header) - len(row))

    def as_bytes(self, quoted: bool) -> bytes:
        file = io.StringIO()
        csv.writer(
            file,
            delimiter=self._separator,
            lineterminator=self._line_end,
            quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL,
        ).writerows(self._all_rows)
        return file.getvalue().encode(self._encoding, "surrogateescape")


def new_sheet(rows: list[Row]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")  # the BOM is for Excel


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and drops a number's leading zeros."""
    risky = cell.lstrip()[:1] in tuple("=+-@") or (cell[1:].isdigit() and cell.startswith("0"))
    return f"'{cell}" if risky else cell


def texts(row: Row) -> Row:
    return [cell.strip() for cell in row]


def _rows(text: str, separator: str) -> list[Row]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        return []


def _table(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The headings, and the filled rows below them. A title above them has only one cell."""
    filled = [row for row in rows if "".join(row).strip()]
    place = next((n for n, row in enumerate(filled) if sum(map(bool, texts(row))) > 1), 0)
    return texts(filled[place]) if filled else [], filled[place + 1 :]
