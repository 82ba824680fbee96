"""Read Canvas's gradebook, Moodle's worksheet or a plain roster, and fill the marks into a copy."""

import re
from pathlib import Path

from helpers._encoding import NAME_THE_ENCODING, UNREADABLE

from .names import BLACKBOARD, CANVAS, MOODLE
from .results import Results
from .roster import Person, Roster
from .sheet import Row, Sheet, texts

_NUMBER = re.compile(r"\d+([.,]\d+)?([eE][+-]?\d\d?)?")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_BLACKBOARD_COLUMN = re.compile(r".* \[\D*(\d+(?:[.,]\d+)?)\D*\] ?\|\d+", re.DOTALL)
_AWAITED = re.compile(r"(Needs (Grading|Marking).*)?", re.IGNORECASE)  # empty, or Blackboard's
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|student|sur|fore|vor|nach)[ _]?)?names?|first|last"
    r"|(pré)?nom|nombres?|apellidos?|(学生)?姓?名|姓",
    re.IGNORECASE,
)
_ID = re.compile(r"\S*[\d@]\S*|[a-z._-]*")  # a number, an address, a login, or nothing
# A word such as Participant or 参与者 before the number, and not a code's letters, as in S101.
_MOODLE_ID = re.compile(r"(?:\D{5,}|\D*[^ -~]\D*)(\d+)")
_LAST_CHANGE = re.compile(r"-|(?=.*\d{4}).*\d[:.]\d\d.*")
_MARK = re.compile(r"(\d\d?|100)([.,]\d+)?%?|")


class Gradebook:
    """Read before the marking starts, so that a doubt about it does not waste a long run."""

    def __init__(self, path: Path, column: str | None = None, encoding: str | None = None) -> None:
        self.copy = path.with_name(f"{path.stem}-marked{path.suffix}")
        self._sheet, self._encoding = Sheet(path, encoding), encoding
        header, rows = self._sheet.header, self._sheet.rows
        if len(header) < 2 or not rows:
            raise ValueError(
                f"{path} must be a CSV file with a row of headings, a row for each student and a"
                " column for the marks."
            )
        self._column, self.roster = (
            _canvas(header, rows, column)
            or _moodle(header, rows, column)
            or _plain(header, rows, column)
        )
        self.heading = header[self._column]
        for person in self.roster.people:
            if UNREADABLE.search("".join([person.name, *person.ids, *person.groups])):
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
        numbers = (each for row in self._sheet.rows for each in row if _NUMBER.fullmatch(each))
        point = "," if any("," in each for each in numbers) else "."
        notes = []
        for marks in results.marks:
            person = marks.student.person
            assert person
            before, total = person.row[self._column].strip(), results.total(marks)
            mark = str(total)
            if (points := _number(person.points)) and results.counted:
                mark = f"{total / len(results.counted) * points:.2f}".replace(".", point)
            if not marks.verdicts:
                notes.append(f"{person.name}: no work marked, so left as the gradebook has it")
            elif _AWAITED.fullmatch(before) or _is_same(before, mark):
                person.row[self._column] = mark
            elif any(map(str.isalpha, before)) and _number(before) is None:  # such as EX, excused
                notes.append(f"{person.name}: left as {before}, though the work earns {mark}")
            else:
                person.row[self._column] = mark
                notes.append(f"{person.name}: {mark} replaces {before}")
        return notes + self._keep_earlier_columns()

    def _keep_earlier_columns(self) -> list[str]:
        """Marks that only the last copy has, under other headings, go into this one too.

        Any other difference from that copy is named.
        """
        if self.roster.platform == MOODLE or not self.copy.is_file():  # a worksheet has one column
            return []
        try:
            earlier = Sheet(self.copy, self._encoding)
            earlier_people = _rows_as_people(earlier, self.heading)
        except ValueError as error:
            return [f"No marks were taken from the earlier {self.copy.name}. {error}"]
        header = self._sheet.header
        columns = [
            (n, earlier.header.index(title))
            for n, title in enumerate(header)
            if header.count(title) == earlier.header.count(title) == 1
        ]
        rows = {(each.name, each.id): each.row for each in earlier_people}
        notes, kept = [], set()
        for person in self.roster.people:
            for n, m in columns if (person.name, person.id) in rows else []:
                now, then = person.row[n].strip(), rows[person.name, person.id][m].strip()
                if _AWAITED.fullmatch(then) or _is_same(now, then):
                    continue
                if _AWAITED.fullmatch(now) and n != self._column:
                    person.row[n] = then
                    kept.add(n)
                elif self.roster.platform != CANVAS or _CANVAS_ASSIGNMENT.fullmatch(header[n]):
                    now = now or "empty"
                    notes.append(f'{person.name}: "{header[n]}" is {now}, and was {then} last time')
        if kept:
            notes.append(f"Kept from the earlier {self.copy.name}: {_quoted(header, sorted(kept))}")
        return notes

    def as_bytes(self) -> bytes:
        return self._sheet.as_bytes(quoted=self.roster.platform == BLACKBOARD)


def _rows_as_people(earlier: Sheet, heading: str) -> list[Person]:
    """Its rows, read as if for this column, which it may be too old to have."""
    header, rows = earlier.header, earlier.rows
    if heading not in header:
        header, rows = [*header, heading], [[*row[: len(header)], ""] for row in rows]
    return (
        (_canvas(header, rows, heading) or _plain(header, rows, heading))[1].people if rows else []
    )


def _canvas(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster] | None:
    place = next(
        (n for n, row in enumerate(rows) if _position(texts(row), "points possible") >= 0), -1
    )
    if place < 0 or (id_column := _position(header, "id")) < 0:
        return None
    points = texts(rows[place])
    assignments = [n for n, title in enumerate(header) if _CANVAS_ASSIGNMENT.fullmatch(title)]
    writable = [n for n in assignments if not points[n].startswith("(")]  # "(read only)"
    chosen = _choose(header, writable, column)
    logins = [n for n, title in enumerate(header) if title.upper().startswith("SIS ")]
    people = []
    for row in rows[place + 1 :]:
        cells = texts(row)
        name = " ".join(cells[:id_column]).strip()
        if id := cells[id_column].removesuffix(".0"):  # as pandas saves it
            ids = [id, *(cells[n] for n in logins)]
            people.append(Person(row, name, id, ids, _turned(name.split(",")), points[chosen]))
    return chosen, Roster(people, CANVAS)


def _moodle(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster] | None:
    """Known by its shape in any language: a word and a number for an id, and a maximum grade."""
    id_column = max(_position(header, "identifier"), 0)
    ids = [_MOODLE_ID.fullmatch(row[id_column].strip()) for row in rows]
    people = [Person(row, "", id[1], [id[0]]) for row, id in zip(rows, ids, strict=True) if id]
    columns = list(zip(*(texts(each.row) for each in people), strict=False))
    # The maximum is the same in every row. It has two decimals, or the dates of changes follow it.
    dates = [n for n, cells in enumerate(columns) if all(map(_LAST_CHANGE.fullmatch, cells))]
    grades = [
        n - 1
        for n, cells in enumerate(columns[3:], 3)
        if len(set(cells)) == 1
        and _NUMBER.fullmatch(cells[0])
        and (re.search(r"[.,]\d\d$", cells[0]) or n < max(dates, default=0))
    ][-1:]
    if is_english := _position(header, "identifier") >= 0 <= _position(header[:-1], "grade"):
        grades = [_position(header, "grade")]
    if not (people and grades):
        return None
    chosen = _choose(header, grades, column)
    maximum = _position(header, "maximum grade", chosen + 1)
    name = _position(header, "full name", id_column if is_english else 1)  # or it is anonymous
    groups = [n for n in range(chosen) if not is_english or header[n].casefold() == "group"]
    for person in people:
        cells = texts(person.row)
        person.name, person.points = cells[name], cells[maximum]
        person.ids += [cell for cell in cells[:chosen] if "@" in cell]
        person.groups = tuple(cells[n] for n in groups if n != name and cells[n])
    return chosen, Roster(people, MOODLE)


def _plain(header: Row, rows: list[Row], column: str | None) -> tuple[int, Roster]:
    columns = list(zip(*map(texts, rows), strict=False))[: len(header)]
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
    blackboard = _BLACKBOARD_COLUMN.fullmatch(header[chosen])
    people = []
    for row in rows:
        cells = texts(row)
        parts, own = (
            [cells[n] for n in names],
            [cells[n].removesuffix(".0") for n in ids if cells[n]],
        )
        name = " ".join(parts).strip() or [*own, cells[0]][0]
        logins = [each.partition("@")[0] for each in own if "@" in each]
        turned = _turned(parts if parts[1:] else name.split(","))
        points = blackboard[1] if blackboard else ""
        people.append(Person(row, name, [*own, ""][0], own + logins, turned, points))
    return chosen, Roster(people, BLACKBOARD if blackboard else "")


def _turned(parts: list[str]) -> str:
    """Only a list that shows where the family name ends allows its other order."""
    return " ".join(reversed(parts))


def _is_same(one: str, other: str) -> bool:
    """A spreadsheet may have saved 5.00 as 5."""
    one, other = one.strip(), other.strip()
    return one == other or _number(one) == _number(other) is not None


def _quoted(header: Row, columns: list[int]) -> str:
    return ", ".join(f'"{header[n]}"' for n in columns)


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
