"""The marks go into the platform's own export, and nothing else in it changes."""

from itertools import chain

import pytest

from helpers.cli._marking.download import list_entries
from helpers.cli._marking.gradebook import Gradebook
from helpers.cli._marking.results import Marks, Results
from helpers.cli._marking.students import find_students
from helpers.exercises import Verdict
from tests.cli.classes import FIRST, SECOND, notebook, write_folder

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
ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in11;Ann Lee;Abgegeben;Red;{};5,00;-
Teilnehmer/in12;Ann Lee;Abgegeben;Red;{};5,00;-
Teilnehmer/in13;Zoë Ray;Keine Abgabe;Blue;{};5,00;-
"""
CHINESE = "学号,姓名,成绩\n2023010101,张三,{}\n2023010102,张三丰,{}\n2023010103,李四,{}\n"
IN_PARTS = """\
Week 1
Last name,First name,Username,Section,Quiz,Mark
Lee,Ann,alee,A,85,{}
Lee,Mary Ann,m_lee,A,100,{}
Ray,Zoë,zray,B,7.5,{}
"""
FROM_CANVAS = "leeann_{}_9{}_work"
FROM_MOODLE = "Ann Lee_{}_assignsubmission_file/work"


@pytest.fixture
def fill(tmp_path):
    """`files` says how many of lesson 00's two exercises each notebook passes. None is run."""

    def filled(content, files, column=None, encoding=None):
        content = content if isinstance(content, bytes) else content.format("", "", "").encode()
        write_folder(tmp_path, {"book.csv": content})
        book = Gradebook(tmp_path / "book.csv", column, encoding)
        work = {f"{name}.ipynb": notebook(*[FIRST, SECOND][:n]) for name, n in files.items()}
        entries = list_entries(write_folder(tmp_path / "class", work), tmp_path)
        students, nobodys = find_students(entries, roster=book.roster)
        marks = [
            Marks(each, {id: Verdict("passed", "") for _, n in each.notebooks for id in n.checked})
            for each in students
        ]
        notes = book.fill(Results(marks, ["00"]))
        return book.as_bytes(), notes, nobodys

    return filled


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
@pytest.mark.parametrize(
    ("book", "name", "column", "expected"),
    [
        (CANVAS, FROM_CANVAS, "week 1", ["5.00", "2.50", ""]),
        (
            CANVAS.replace(",11,", ",11.0,") + "Mean,,,,,12,,\n",
            FROM_CANVAS,
            "8",
            ["5.00", "2.50", ""],
        ),
        (CANVAS.replace("5.00", "1.0E+01"), FROM_CANVAS, "8", ["10.00", "5.00", ""]),
        (MOODLE, FROM_MOODLE, None, ["5.00", "2.50", ""]),
        (GERMAN, FROM_MOODLE, None, ["5,00", "2,50", ""]),
    ],
    ids=["canvas", "canvas edited", "points as a power", "moodle", "moodle in german"],
)
def test_only_the_marks_change(fill, book, name, column, expected, encoding, ending):
    book = book.replace("\n", ending)
    stranger = name.format(99, 99).replace("leeann", "cy").replace("Ann Lee", "Cy")
    files = {name.format(11, 11): 2, name.format(12, 12): 1, stranger: 2}
    copy, notes, nobodys = fill(book.format("", "", "").encode(encoding), files, column, "cp1252")
    assert copy == book.format(*expected).encode(encoding)
    assert [note.partition(": ")[2] for note in notes] == ["left as it was, with no work marked"]
    assert nobodys == {"its name fits no row of the gradebook": [f"{stranger}.ipynb"]}


@pytest.mark.parametrize(
    ("book", "name", "row"),
    [
        (CANVAS, "Zoë Ray", 2),
        (CANVAS, "ray_zoe_12_01_2026", 2),
        (CANVAS, "Ann Lee", None),
        (CANVAS, "Ann Lee alee2", 1),
        (CANVAS, "Ann Lee 009", None),
        (CANVAS, "Cy_week_11", None),
        (CANVAS, "Cy_11_assignsubmission_file/a", None),
        (CANVAS, "rayzoe_11_90210_a", None),
        (CANVAS, "team_1_13_90210_a", 2),
        (MOODLE, "zray@example.com", 2),
        (MOODLE, "Participant_12_assignsubmission_file/a", 1),
        (MOODLE, "Green_13_assignsubmission_file/a", None),
        (CHINESE, "2023010101_张三_03_precision_and_recall", 0),
        (CHINESE, "张三丰2023010102", 1),
        (CHINESE, "一班/李四/作业", 2),
        (CHINESE, "2023010101_李四", None),
        (CHINESE, "2023010199_李四", None),
        (CHINESE, "Week 1_2023010103_attempt_2026-01-12-09-30-00_张三", 2),
        (IN_PARTS, "Mary Ann Lee", 1),
        (IN_PARTS, "Section B/ann-lee", 0),
        (IN_PARTS, "Week_1_m_lee_attempt_2026-01-12-09-30-00_a", 1),
        (IN_PARTS, "Section B/Zed Ray 100", None),
        (IN_PARTS, "Ann Lee and Zoë Ray", None),
        (IN_PARTS, "zray_Mary", None),
    ],
    ids=lambda value: str(value)[:30].partition("\n")[0],
)
def test_a_file_goes_to_the_one_row_that_its_path_shows_or_is_listed(fill, book, name, row):
    copy, _, nobodys = fill(book, {name: 2}, "8" if book is CANVAS else None)
    mark = "5.00" if book in (CANVAS, MOODLE) else "2"
    assert copy.decode() == book.format(*(mark if n == row else "" for n in range(3)))
    assert list(nobodys.values()) == ([[f"{name}.ipynb"]] if row is None else [])


def test_a_course_code_is_not_taken_for_an_id(fill):
    book = "id,name,mark\n101,Ann Lee,{}\n102,Ben Roy,{}\n103,Cy Ng,{}\n"
    copy, _, nobodys = fill(book, {"CS 101 Ann Lee": 1, "CS 101 Ben Roy": 2, "CS 101 Cyrus": 2})
    assert copy.decode() == book.format("1", "", "")
    assert [len(files) for files in nobodys.values()] == [2]


@pytest.mark.parametrize(("book", "mark"), [(MOODLE, "5.00"), (GERMAN, "5,00")], ids=["en", "de"])
def test_a_group_is_not_taken_for_the_student_who_has_its_id(fill, book, mark):
    book = book.replace("Red", "Team_A")
    copy, *_ = fill(book, {"Team A_13_assignsubmission_file/a": 2})
    assert copy.decode() == book.format(mark, mark, "")


@pytest.mark.parametrize("before", ["1", "85%", "-1"])
def test_what_was_already_entered_is_kept_or_reported(fill, before):
    files = {"alee": 2, "alee2": 2}
    copy, notes, _ = fill(CANVAS.format("EX", before, "3").encode(), files, "8")
    assert copy.decode() == CANVAS.format("EX", "5.00", "3")
    assert notes[:2] == ["Lee, Ann (11): left as EX", f"Lee, Ann (12): 5.00 replaces {before}"]


def test_the_marks_have_the_decimal_mark_of_those_already_there(fill):
    book = GERMAN.replace("5,00", "5")
    copy, *_ = fill(book.format("", "", "4,5").encode(), {FROM_MOODLE.format(11): 1})
    assert copy.decode() == book.format("2,50", "", "4,5")


def test_a_heading_that_is_not_unicode_does_not_matter(fill):
    book = GERMAN.replace("Zoë", "Zoe")
    copy, *_ = fill(book.format("", "", "").encode("cp1252"), {FROM_MOODLE.format(11): 2})
    assert copy == book.format("5,00", "", "").encode("cp1252")


@pytest.mark.parametrize(
    ("book", "column", "message"),
    [
        (CANVAS, None, r'--column: "Essay \(7\)", "Week 1 \(8\)"\.'),
        (CANVAS, "Week 2", "--column"),
        (CANVAS.replace("5.00", "0.00"), "Week 1", "points above 0"),
        (MOODLE.replace("5.00", "Pass"), None, "points above 0"),
        (MOODLE.replace("Zoë Ray", "Ray, Zoë"), None, "more cells"),
        (MOODLE.encode("cp1252"), None, "not Unicode.*--encoding cp1252"),
        (CHINESE.encode("gbk"), "成绩", "--encoding gbk"),
        ("student,id,total\nAnn,1,1\n", None, '--column: "student", "id", "total"'),
        ("student,week 1,week 2\nAnn,,\n", None, '--column: "student", "week 1", "week 2"'),
        (b"PK\x03\x04", None, "is a workbook"),
        ("", None, "a row for each student"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_doubt_is_refused(fill, book, column, message):
    with pytest.raises(ValueError, match=message):
        fill(book, {}, column)


IDS = "id,name,mark\n1001,Ann Lee,\n1002,Ben Roy,\n1003,Cy Diaz,\n"
MAJORS = "学号,姓名,专业,成绩\n2023010101,张伟,计算机,\n2023010104,王芳,统计学,\n"
SPANISH = "DNI;Apellidos;Nombre;Nota\n12345678A;García López;María;\n34567890C;Sanz Gil;Pablo;\n"
PARTNERS = "id,name,lab partner,mark\n1001,Ann Lee,Ben Roy,\n1002,Ben Roy,Ann Lee,\n"
BOTH_WAYS = "First name,Last name,Full name,mark\nAnn,Lee,Ann Lee,\nBen,Roy,Ben Roy,\n"


@pytest.mark.parametrize(
    ("book", "matched", "listed"),
    [
        (IDS, ["1001_Ann_Lee"], ["1002_Eve_Stone"]),
        (IDS, ["1001_spam_filter", "1002 spam filter", "1003_hw1"], []),
        (IDS, ["Ben Roy"], ["Ann Lee", "Mary Ann Lee"]),
        (IDS, ["Section A/Ben Roy"], ["Section A/Ann Lee", "Section B/Ann Lee"]),
        (IDS, [], [FROM_MOODLE.format(11), FROM_MOODLE.format(12)]),
        (MAJORS, ["张伟作业1"], ["赵磊_统计学", "2023010104_赵磊"]),
        (MAJORS, ["计科2301班张伟", "王芳第一次作业"], ["王芳芳"]),
        (SPANISH, ["Maria Garcia Lopez"], ["Carlos Sanz Gil"]),
        (PARTNERS, ["Ann Lee", "Ben Roy"], []),
        (BOTH_WAYS, ["Ann Lee", "roy_ben"], []),
    ],
)
def test_someone_who_is_not_on_the_list_gives_nobody_a_mark(fill, book, matched, listed):
    filled, _, nobodys = fill(book, dict.fromkeys(matched + listed, 2))
    assert [line[-1] for line in filled.decode().splitlines()].count("2") == len(matched)
    assert sorted(chain(*nobodys.values())) == sorted(f"{each}.ipynb" for each in listed)


def test_a_second_version_under_the_same_name_is_the_same_students(fill):
    filled, _, nobodys = fill(IDS, {"Ann Lee": 1, "Ann Lee (1)": 2, "Ann Lee final": 1})
    assert b"Ann Lee,2" in filled and not nobodys


@pytest.mark.parametrize(
    ("book", "question"),
    [
        ("id,name,email,week 1\n1001,Ann Lee,,2\n1002,Ben Roy,,0\n", "with --column"),
        ("Nazwisko,Imię,Ocena\nNowak,Jan,\nKowal,Anna,\n", "Which column has the students'"),
    ],
)
def test_a_class_list_is_asked_about_where_its_columns_are_in_doubt(fill, book, question):
    with pytest.raises(ValueError, match=question):
        fill(book, {})


def test_blackboards_column_is_known_by_its_title(fill):
    book = "Username,Week 1 [Total Pts: 10 Score] |12345,Student ID\nalee,,\nbroy,,\n"
    assert b"alee,2," in fill(book, {"alee_00": 2}, "Week 1")[0]
