"""Fill the marks into a copy of Canvas's gradebook or Moodle's grading worksheet."""

import codecs
import csv
import io
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from helpers._output import write_whole

from .names import CANVAS, MOODLE
from .results import Results
from .students import Student

MAX_MEGABYTES = 20
# Latin-1 turns each byte into one character and back, so what we leave alone stays as it was.
_BYTES = "latin-1"
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_NOT_A_GRADEBOOK = (
    "is neither Canvas's gradebook, with an ID column and a Points Possible row, nor Moodle's "
    "grading worksheet, with an Identifier column. Export it again as CSV, and pass "
    "it as it comes."
)

Row = list[str]


@dataclass
class _Person:
    """A student's row. `aliases` are what a plain folder or file might call them."""

    row: Row
    id: str
    name: str
    aliases: list[str]
    points: str
    group: str = ""


class Gradebook:
    """Read before the marking starts, so that a doubt about it does not waste a long run."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise ValueError(f"{path} is over {MAX_MEGABYTES} MB, so it is not a gradebook.")
        self.copy = path.with_name(f"{path.stem}-marked{path.suffix}")
        raw = path.read_bytes()
        self._bom = codecs.BOM_UTF8.decode(_BYTES) if raw.startswith(codecs.BOM_UTF8) else ""
        text = raw.decode(_BYTES).removeprefix(self._bom)
        self._line_end = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        for self._separator in ",;\t":
            try:
                lines = io.StringIO(text, newline="")
                self._rows = list(csv.reader(lines, delimiter=self._separator, strict=True))
            except csv.Error:
                continue
            if self._read_canvas(column) or self._read_moodle(column):
                return
        raise ValueError(f"{path} {_NOT_A_GRADEBOOK}")

    def _read_canvas(self, column: str | None) -> bool:
        header, below = _split_at(self._rows, "id")
        points, students = _split_at(below, "points possible")
        if not points:
            return False
        assignments = [n for n, title in enumerate(header) if _CANVAS_ASSIGNMENT.fullmatch(title)]
        self._platform = CANVAS
        points += [""] * len(header)
        writable = [n for n in assignments if not points[n].startswith("(")]  # "(read only)"
        self._column = _choose(header, writable, column)
        id_column = _position(header, "id", 1)
        logins = [n for n, title in enumerate(header) if title.upper().startswith("SIS ")]
        self._people = []
        for row in self._filled(students, header):
            cells = _texts(row)
            name = " ".join(cells[:id_column]).strip()
            aliases = [name, *(cells[n] for n in [id_column, *logins])]
            if student_id := cells[id_column].removesuffix(".0"):  # as pandas saves it
                self._people.append(_Person(row, student_id, name, aliases, points[self._column]))
        self._require_points(header)
        return True

    def _read_moodle(self, column: str | None) -> bool:
        rows = [row for row in self._rows if any(_texts(row))]
        header, below = _split_at(rows, "identifier")
        if not header and rows:  # a site in another language, so go by the columns' order
            header, below = _texts(rows[0]), rows[1:]
        id_column = _position(header, "identifier", 0)
        students = [row for row in below if _moodle_id(row, id_column)]
        if len(header) < 3 or not students:
            return False
        cells = [_texts(row) for row in self._filled(students, header)]
        # The grade is followed by its maximum, which is the same in every row.
        shared = [n for n in range(2, len(header)) if len({row[n] for row in cells}) == 1]
        grades = [n - 1 for n in shared if _NUMBER.fullmatch(cells[0][n])]
        if (grade := _position(header[:-1], "grade", -1)) >= 0:
            grades = [grade]
        if not grades:
            return False
        self._platform, self._column = MOODLE, _choose(header, grades, column)
        maximum = _position(header, "maximum grade", self._column + 1)
        # Anonymous marking leaves the names out.
        name = _position(header, "full name", id_column if grade >= 0 else 1)
        group = _position(header, "group", -1)
        self._people = [
            _Person(
                row,
                id=_moodle_id(row, id_column),
                name=texts[name],
                aliases=[texts[name], *(text for text in texts[: self._column] if "@" in text)],
                points=texts[maximum],
                group=texts[group] if group >= 0 else "",
            )
            for row, texts in zip(students, cells, strict=True)
        ]
        self._require_points(header)
        return True

    def _filled(self, rows: list[Row], header: Row) -> list[Row]:
        filled = [row for row in rows if any(_texts(row))]
        for row in filled:
            if "".join(row[len(header) :]).strip():
                raise ValueError(
                    f"The gradebook's row for {_texts(row)[0]!r} has more cells than there are "
                    "headings. Export it again."
                )
            row += [""] * (len(header) - len(row))
        return filled

    def _require_points(self, header: Row) -> None:
        for person in self._people:
            if not _NUMBER.fullmatch(person.points) or not _number(person.points):
                raise ValueError(
                    f"{header[self._column]!r} is out of {person.points[:40]!r} in the gradebook. "
                    "Give the assignment a number of points above 0, and export it again."
                )

    def write_copy(self, results: Results) -> list[str]:
        """Write the copy, and say whose marks are not in it or replace another."""
        notes, claims = [], defaultdict(list)
        for marks in results.marks:
            people = self._rows_of(marks.student)
            if not people:
                notes.append(
                    f"{marks.student.name}: matches no row, or several, so enter it by hand"
                )
            for person in people:
                claims[id(person)].append(marks)
        for person in self._people:
            own = [marks for marks in claims[id(person)] if marks.verdicts]
            before = _texts(person.row)[self._column]
            if len(own) > 1:
                both = " and ".join(marks.student.name for marks in own)
                notes.append(f"{person.name}: left as it was, since {both} both match")
            elif not own:
                notes.append(f"{person.name}: left as it was, with no work marked")
            elif any(map(str.isalpha, before)):  # such as EX, for excused
                notes.append(f"{person.name}: left as {before}")
            else:
                mark = _scaled(results.total(own[0]) / len(results.counted), person.points)
                person.row[self._column] = mark
                if _NUMBER.fullmatch(before) and _number(before) != _number(mark):
                    notes.append(f"{person.name}: {mark} replaces {before}")
        file = io.StringIO()
        writer = csv.writer(file, delimiter=self._separator, lineterminator=self._line_end)
        writer.writerows(self._rows)
        write_whole(self.copy, (self._bom + file.getvalue()).encode(_BYTES))
        return notes

    def _rows_of(self, student: Student) -> list[_Person]:
        # A group's work comes under the group's own id, which may be some student's as well.
        if members := [each for each in self._people if each.group == student.name]:
            return members
        if student.platform == self._platform:
            found = [each for each in self._people if each.id == student.id]
        else:
            words = _words(student.name)
            found = [each for each in self._people if words and words in map(_words, each.aliases)]
        return found if len(found) == 1 else []


def _texts(row: Row) -> list[str]:
    return [cell.encode(_BYTES).decode(errors="replace").strip() for cell in row]


def _split_at(rows: list[Row], heading: str) -> tuple[list[str], list[Row]]:
    """The first row that has this cell, and the rows below it."""
    for place, row in enumerate(rows):
        if heading in map(str.casefold, _texts(row)):
            return _texts(row), rows[place + 1 :]
    return [], []


def _position(header: Row, heading: str, otherwise: int) -> int:
    return next((n for n, title in enumerate(header) if title.casefold() == heading), otherwise)


def _moodle_id(row: Row, column: int) -> str:
    """The number in "Participant 123", in whatever language."""
    match = re.fullmatch(r"\D+(\d+)", "".join(_texts(row[column : column + 1])))
    return match[1] if match else ""


def _choose(header: Row, candidates: list[int], wanted: str | None) -> int:
    """The column for the marks. Canvas's can be named by its title, its number, or both."""

    def is_wanted(title: str) -> bool:
        parts = _CANVAS_ASSIGNMENT.fullmatch(title)
        names = [title, *(parts.groups() if parts else ())]
        return wanted is None or wanted.strip().casefold() in map(str.casefold, names)

    chosen = [n for n in candidates if is_wanted(header[n])]
    if len(chosen) == 1:
        return chosen[0]
    if not candidates:
        raise ValueError("The gradebook has no assignment. Make one, and export it again.")
    titles = ", ".join(f'"{header[n]}"' for n in candidates)
    raise ValueError(f"Say which of the gradebook's columns to fill, with --column: {titles}.")


def _words(name: str) -> list[str]:
    """The form in which "Lee, Ann" and "ann_lee" are the same."""
    return sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold()))


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _scaled(share: float, points: str) -> str:
    """To two decimals, with the decimal mark that the gradebook uses."""
    return f"{share * _number(points):.2f}".replace(".", "," if "," in points else ".")
