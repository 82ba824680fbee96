"""Read Canvas's gradebook, Moodle's worksheet or a plain roster, and fill the marks into a copy."""

import csv
import io
import re
from pathlib import Path

from helpers._encoding import NAME_THE_ENCODING, UNREADABLE, decoded, unicode_form

from .names import CANVAS, MOODLE
from .results import Results
from .roster import Person, Roster

MAX_MEGABYTES = 20
_NUMBER = re.compile(r"\d+([.,]\d+)?([eE][+-]?\d\d?)?")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|student|sur|fore|vor|nach)[ _]?)?names?|first|last"
    r"|(pré)?nom|nombres?|apellidos?|(学生)?姓?名|姓",
    re.IGNORECASE,
)
_ID = re.compile(r"\S*[\d@]\S*|[a-z._-]*")  # a number, an address, a login, or nothing
_MARK = re.compile(r"(\d\d?|100)([.,]\d+)?%?|")

Row = list[str]


class Gradebook:
    """Read before the marking starts, so that a doubt about it does not waste a long run."""

    def __init__(self, path: Path, column: str | None = None, encoding: str | None = None) -> None:
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise ValueError(f"{path} is over {MAX_MEGABYTES} MB, so it is not a gradebook.")
        self.copy = path.with_name(f"{path.stem}-marked{path.suffix}")
        raw = path.read_bytes()
        if raw.startswith(b"PK\x03\x04"):
            raise ValueError(f'{path} is a workbook. Save it as "CSV UTF-8", and pass that.')
        is_unicode = not UNREADABLE.search(decoded(raw, None))
        self._encoding = unicode_form(raw) if is_unicode or not encoding else encoding
        text = decoded(raw, self._encoding)
        self._line_end = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        readings = {separator: _rows(text, separator) for separator in ",;\t"}
        self._separator = max(readings, key=lambda each: len(_table(readings[each])[0]))
        self._rows = readings[self._separator]
        header, rows = _table(self._rows)
        if len(header) < 2 or not rows:
            raise ValueError(
                f"{path} must be a CSV file with a row of headings, a row for each student and a"
                " column for the marks."
            )
        for row in rows:
            if "".join(row[len(header) :]).strip():
                raise ValueError(
                    f"The gradebook's row for {row[0]!r} has more cells than there are headings."
                    " Export it again."
                )
            row += [""] * (len(header) - len(row))
        self._column, self.roster = (
            _canvas(header, rows, column)
            or _moodle(header, rows, column)
            or _plain(header, rows, column)
        )
        self.heading = header[self._column]
        for person in self.roster.people:
            if UNREADABLE.search("".join([*person.aliases, *person.groups])):
                raise ValueError(
                    f"The gradebook's {person.name!r} is not Unicode. {NAME_THE_ENCODING}"
                )
            if self.roster.platform and not _number(person.points):
                raise ValueError(
                    f"{self.heading!r} is out of {person.points[:40]!r} in the gradebook. "
                    "Give the assignment a number of points above 0, and export it again."
                )

    def fill(self, results: Results) -> list[str]:
        """Put the marks in, and say whose are not there or replace another."""
        numbers = (each for row in self._rows for each in row if _NUMBER.fullmatch(each))
        point = "," if any("," in each for each in numbers) else "."
        notes = []
        for marks in results.marks:
            person = marks.student.person
            assert person
            before, total = person.row[self._column].strip(), results.total(marks)
            if not marks.verdicts:
                notes.append(f"{marks.student.name}: left as it was, with no work marked")
            elif any(map(str.isalpha, before)) and _number(before) is None:  # such as EX, excused
                notes.append(f"{marks.student.name}: left as {before}")
            else:
                mark = str(total)
                if points := _number(person.points):
                    mark = f"{total / len(results.counted) * points:.2f}".replace(".", point)
                person.row[self._column] = mark
                if before and _number(before) != _number(mark):
                    notes.append(f"{marks.student.name}: {mark} replaces {before}")
        return notes

    def as_bytes(self) -> bytes:
        file = io.StringIO()
        writer = csv.writer(file, delimiter=self._separator, lineterminator=self._line_end)
        writer.writerows(self._rows)
        return file.getvalue().encode(self._encoding, "surrogateescape")


def _rows(text: str, separator: str) -> list[Row]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        return []


def _table(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The headings, and the filled rows below them. A title above them has only one cell."""
    filled = [row for row in rows if "".join(row).strip()]
    place = next((n for n, row in enumerate(filled) if sum(map(bool, _texts(row))) > 1), 0)
    return _texts(filled[place]) if filled else [], filled[place + 1 :]


def _canvas(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster] | None:
    place = next(
        (n for n, row in enumerate(rows) if _position(_texts(row), "points possible") >= 0), -1
    )
    if place < 0 or (id_column := _position(header, "id")) < 0:
        return None
    points = _texts(rows[place])
    assignments = [n for n, title in enumerate(header) if _CANVAS_ASSIGNMENT.fullmatch(title)]
    writable = [n for n in assignments if not points[n].startswith("(")]  # "(read only)"
    chosen = _choose(header, writable, column)
    logins = [n for n, title in enumerate(header) if title.upper().startswith("SIS ")]
    people = []
    for row in rows[place + 1 :]:
        cells = _texts(row)
        name = " ".join(cells[:id_column]).strip()
        if id := cells[id_column].removesuffix(".0"):  # as pandas saves it
            aliases = [name, id, *(cells[n] for n in logins)]
            people.append(Person(row, name, id, aliases, points[chosen]))
    return chosen, Roster(people, CANVAS)


def _moodle(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster] | None:
    """A site in another language has other headings, so then the columns' order counts."""
    id_column = max(_position(header, "identifier"), 0)
    ids = [re.fullmatch(r"\D{5,}(\d+)", row[id_column].strip()) for row in rows]
    people = [Person(row, "", id[1], [id[0]]) for row, id in zip(rows, ids, strict=True) if id]
    cells = [_texts(each.row) for each in people]
    # The grade is followed by its maximum, which is the same in every row.
    shared = [n for n in range(3, len(header)) if len({row[n] for row in cells}) == 1]
    grades = [n - 1 for n in shared if _NUMBER.fullmatch(cells[0][n])]
    if is_english := _position(header, "identifier") >= 0 <= _position(header[:-1], "grade"):
        grades = [_position(header, "grade")]
    if not (people and grades):
        return None
    chosen = _choose(header, grades, column)
    maximum = _position(header, "maximum grade", chosen + 1)
    name = _position(header, "full name", id_column if is_english else 1)  # or it is anonymous
    groups = [n for n in range(chosen) if not is_english or header[n].casefold() == "group"]
    for person, texts in zip(people, cells, strict=True):
        person.name, person.points = texts[name], texts[maximum]
        person.aliases += [texts[name], *(text for text in texts[:chosen] if "@" in text)]
        person.groups = tuple(texts[n] for n in groups if n != name and texts[n])
    return chosen, Roster(people, MOODLE)


def _plain(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster]:
    columns = list(zip(*map(_texts, rows), strict=False))[: len(header)]
    headed = [n for n, title in enumerate(header) if title]
    empty = [n for n in headed if not any(columns[n])]
    chosen = _choose(header, empty if empty == headed[-1:] and not column else headed, column)
    telling = [  # most of its cells differ, and they are not marks
        n
        for n, cells in enumerate(columns)
        if n != chosen
        and 2 * len(set(cells) - {""}) > len(cells)
        and not all(map(_MARK.fullmatch, cells))
    ]
    names = [n for n in headed if _NAME_HEADING.fullmatch(header[n]) and n not in empty]
    ids = [n for n in telling if n not in names and all(map(_ID.fullmatch, columns[n]))]
    if not names and len(names := [n for n in telling if n not in ids]) > 1:
        raise ValueError(
            f"Which column has the students' names: {_quoted(header, names)}? Change its heading"
            ' to "name". If a name is in two columns, call them "first name" and "last name".'
        )
    for whole in names:  # a full name makes its parts needless
        if all(all(map(str.__contains__, columns[whole], columns[n])) for n in names):
            names = [whole]
    people = []
    for row in rows:
        cells = _texts(row)
        name, own = " ".join(cells[n] for n in names).strip(), [cells[n] for n in ids if cells[n]]
        aliases = [name, *own, *(each.partition("@")[0] for each in own if "@" in each)]
        people.append(Person(row, name or [*own, cells[0]][0], [*own, ""][0], aliases))
    return chosen, Roster(people, "")


def _quoted(header: Row, columns: list[int]) -> str:
    return ", ".join(f'"{header[n]}"' for n in columns)


def _texts(row: Row) -> Row:
    return [cell.strip() for cell in row]


def _position(header: Row, heading: str, otherwise: int = -1) -> int:
    return next((n for n, title in enumerate(header) if title.casefold() == heading), otherwise)


def _choose(header: Row, candidates: list[int], wanted: str | None) -> int:
    """The column for the marks. Its title will do, without Canvas's number or Blackboard's."""

    def is_wanted(title: str) -> bool:
        parts = _CANVAS_ASSIGNMENT.fullmatch(title)
        names = [title, title.partition(" [")[0], *(parts.groups() if parts else ())]
        return wanted is None or wanted.strip().casefold() in map(str.casefold, names)

    chosen = [n for n in candidates if is_wanted(header[n])]
    if len(chosen) == 1:
        return chosen[0]
    if not candidates:
        raise ValueError(
            "The gradebook has no assignment for the marks. Add one, and export it again."
        )
    titles = _quoted(header, candidates)
    hint = f" {NAME_THE_ENCODING}" if UNREADABLE.search(titles) else ""
    raise ValueError(
        f"Say which of the gradebook's columns to fill, with --column: {titles}.{hint}"
    )


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
