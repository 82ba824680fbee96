"""The marks go into the platform's own export, and nothing else in it changes."""

import pytest

from helpers.cli._marking.gradebook import Gradebook
from helpers.cli._marking.results import Marks, Results
from helpers.cli._marking.students import Student
from helpers.exercises import Verdict

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Week 1 (8),Current Score (2026)
,,,,,,Manual Posting,
    Points Possible,,,,,20.00,5.00,(read only)
"Lee, Ann",11,007,alee,A,12.00,{},60.00
"Lee, Ann",12,008,alee2,A,,{},
"Ray, Zoë",13,009,zray,A,EX,{},
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 11,Ann Lee,alee@example.com,Submitted,Red,{},5.00,-
Participant 12,Ann Lee,alee2@example.com,Submitted,Red,{},5.00,-
Participant 13,Zoë Ray,zray@example.com,No submission,Blue,{},5.00,-
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in11;Ann Lee;Abgegeben;{};5,00;-
Teilnehmer/in12;Ann Lee;Abgegeben;{};5,00;-
Teilnehmer/in13;Zoë Ray;Keine Abgabe;{};5,00;-
"""


def marks(passed, *who):
    verdicts = {each: Verdict("passed", "") for each in ["first_sum", "count_between"][:passed]}
    return Marks(Student(*who), verdicts)


def fill(tmp_path, content, *students, column=None):
    (tmp_path / "book.csv").write_bytes(content)
    notes = Gradebook(tmp_path / "book.csv", column).write_copy(Results(list(students)))
    assert (tmp_path / "book.csv").read_bytes() == content
    return (tmp_path / "book-marked.csv").read_bytes(), notes


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\n"), ("cp1252", "\r\n")])
@pytest.mark.parametrize(
    ("book", "platform", "column", "expected"),
    [
        (CANVAS, "Canvas", "week 1", ["5.00", "2.50", ""]),
        (CANVAS.replace(",11,", ",11.0,") + "Mean,,,,,12,,\n", "Canvas", "8", ["5.00", "2.50", ""]),
        (MOODLE, "Moodle", None, ["5.00", "2.50", ""]),
        (GERMAN, "Moodle", None, ["5,00", "2,50", ""]),
    ],
    ids=["canvas", "canvas edited", "moodle", "moodle in german"],
)
def test_only_the_marks_change(tmp_path, book, platform, column, expected, encoding, ending):
    book = book.replace("\n", ending)
    students = [marks(n, "Ann Lee", id, platform) for n, id in [(2, "11"), (1, "12"), (0, "13")]]
    students.append(marks(2, "Cy", "99", platform))
    copy, notes = fill(tmp_path, book.format("", "", "").encode(encoding), *students, column=column)
    assert copy == book.format(*expected).encode(encoding)
    assert len(notes) == 2
    assert notes[0].startswith("Cy: matches no")
    assert notes[1].endswith("with no work marked")


@pytest.mark.parametrize(
    ("students", "expected", "note"),
    [
        ([("Zoë Ray",), ("Ann Lee",)], ["", "", "5.00"], "Ann Lee: matches no"),
        ([("alee2",)], ["", "5.00", ""], "no work marked"),
        ([("zray",), ("ray_zoë",)], ["", "", ""], "both match"),
        ([("Cy", "11", "Moodle")], ["", "", ""], "Cy: matches no"),
    ],
)
def test_without_the_platforms_id_only_a_sure_match_counts(tmp_path, students, expected, note):
    book = CANVAS.format("", "", "").encode()
    copy, notes = fill(tmp_path, book, *(marks(2, *each) for each in students), column="8")
    assert copy.decode() == CANVAS.format(*expected)
    assert note in "\n".join(notes)


def test_a_group_is_not_taken_for_the_student_who_has_its_id(tmp_path):
    copy, _ = fill(tmp_path, MOODLE.format("", "", "").encode(), marks(2, "Red", "13", "Moodle"))
    assert copy.decode() == MOODLE.format("5.00", "5.00", "")


def test_what_was_already_entered_is_kept_or_reported(tmp_path):
    students = [marks(2, "Ann Lee", id, "Canvas") for id in ("11", "12")]
    copy, notes = fill(tmp_path, CANVAS.format("EX", "1", "3").encode(), *students, column="8")
    assert copy.decode() == CANVAS.format("EX", "5.00", "3")
    assert notes[:2] == ["Lee, Ann: left as EX", "Lee, Ann: 5.00 replaces 1"]


@pytest.mark.parametrize(
    ("book", "column", "message"),
    [
        (CANVAS, None, r'--column: "Essay \(7\)", "Week 1 \(8\)"\.'),
        (CANVAS, "Week 2", "--column"),
        (CANVAS.replace("5.00", "0.00"), "Week 1", "points above 0"),
        (MOODLE.replace("5.00", "Pass"), None, "points above 0"),
        (MOODLE.replace("Zoë Ray", "Ray, Zoë"), None, "more cells"),
        ("student,first_sum,id,total\nAnn,passed,,1\n", None, "neither Canvas"),
        ("", None, "neither Canvas"),
    ],
)
def test_a_doubt_is_refused(tmp_path, book, column, message):
    with pytest.raises(ValueError, match=message):
        fill(tmp_path, book.format("", "", "").encode(), column=column)
