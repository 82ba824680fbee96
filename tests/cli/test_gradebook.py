"""The marks go into the platform's own export, and nothing else in it changes."""

from itertools import chain

import pytest

from helpers.cli._marking.gradebook import Gradebook
from helpers.cli._marking.results import Marks, Results
from helpers.exercises import Verdict
from tests.cli.classes import FIRST, SECOND, notebook, sorted_out, write_folder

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
        students, nobodys = sorted_out(
            write_folder(tmp_path / "class", work), tmp_path, book.roster
        )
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
    assert [note.partition(": ")[2] for note in notes] == [
        "no work marked, so left as the gradebook has it"
    ]
    assert nobodys == {"it waits for your answer in whose.csv": [f"{stranger}.ipynb"]}


@pytest.mark.parametrize(
    ("book", "name", "row"),
    [
        (CANVAS, "Zoë Ray", 2),
        (CANVAS, "ray_zoe", 2),
        (CANVAS, "ray_zoe_12_01_2026", None),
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
        (IN_PARTS, "Week 1_m_lee_attempt_2026-01-12-09-30-00_a", 1),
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
    assert copy.decode() == book.format("1", "2", "")
    assert list(nobodys.values()) == [["CS 101 Cyrus.ipynb"]]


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
    assert notes[0] == "Lee, Ann (11): left as EX, though the work earns 5.00"
    assert notes[1] == f"Lee, Ann (12): 5.00 replaces {before}"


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
        (IDS, ["1001_spam_filter", "1002 spam filter"], ["1009_spam_filter"]),
        (IDS, [], ["1001_spam_filter", "1003_hw1"]),
        (IDS, [], ["Mary Ann Lee_00_start_here"]),
        (IDS, [], ["Mary Ann Lee", "Mary Roy"]),
        (IDS, [], ["Mary Ann Lee", "Mary Ann Lee final"]),
        (IDS, ["Ann Lee", "Ben Roy"], ["Mary Ann Lee"]),
        (IDS, ["Section 1/Ben Roy 1002"], ["Section 1/Ann Lee", "Section 2/Ann Lee"]),
        (IDS, ["1001_Ann Lee"], ["1009_Ann Lee"]),
        (IDS, [], ["1001_Ann Lee and Ben Roy"]),
        (IDS, ["Ben Roy"], ["Ann Lee", "Lee Ann"]),
        (IDS, ["Ben Roy"], ["Ann Lee", "Ann Lee (1)"]),
        ("name,email,mark\nAnn Lee,ann.lee@example.com,\n", [], ["Mary Ann Lee"]),
        (IDS, [], [FROM_MOODLE.format(11), FROM_MOODLE.format(12)]),
        (MAJORS, ["张伟作业1", "王芳作业1"], ["赵磊作业1"]),
        (MAJORS, ["2023010101张伟作业1"], ["赵磊_统计学", "2023010104_赵磊"]),
        (MAJORS, ["张伟"], ["王芳芳"]),
        (SPANISH, ["Maria Garcia Lopez"], ["Carlos Sanz Gil"]),
        (PARTNERS, ["Ann Lee", "Ben Roy"], []),
        (BOTH_WAYS, ["Ann Lee"], ["roy_ben"]),
    ],
)
def test_someone_who_is_not_on_the_list_gives_nobody_a_mark(fill, book, matched, listed):
    filled, _, nobodys = fill(book, dict.fromkeys(matched + listed, 2))
    assert [line[-1] for line in filled.decode().splitlines()].count("2") == len(matched)
    assert sorted(chain(*nobodys.values())) == sorted(f"{each}.ipynb" for each in listed)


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


BLACKBOARD = """\
"Username","Week 1 [Total Pts: 10 Score] |12345","Week 2 [Total Pts: up to 4 Score] |12346"
"alee","{}","{}"
"broy","{}",""
"""


def test_blackboards_awaited_marks_are_filled_scaled_and_quoted(fill):
    book = BLACKBOARD.format("Needs Grading", "", "Needs Grading(3.00)").encode()
    copy, notes, _ = fill(book, {"alee_00": 2, "broy_00": 1}, "Week 1")
    assert (copy.decode(), notes) == (BLACKBOARD.format("10.00", "", "5.00"), [])


@pytest.mark.parametrize(
    ("word", "ending", "mark"),
    [
        ("参与者", "100.00,是,-", "50.00"),
        ("参加者", "100,是,-", "50.00"),
        ("참가자", "100.00,예,", "50.00"),
    ],
)
def test_a_moodle_worksheet_is_known_by_its_shape(fill, word, ending, mark):
    book = f"标识符,全名,状态,成绩,最高成绩,可以修改,最后修改\n{word}11,张三,已提交,{{}},{ending}\n"
    book += f"{word}12,李四,未提交,,{ending}\n"
    copy, *_ = fill(book, {"张三_11_assignsubmission_file/a": 1})
    assert copy.decode() == book.format(mark)


def test_a_class_list_with_lettered_ids_and_a_year_is_not_a_worksheet(fill):
    book = "id,name,mark,year\nstudent101,Ann Lee,{},2026\nstudent102,Ben Roy,,2026\n"
    assert fill(book, {"Ann Lee": 1}, "mark")[0].decode() == book.format("1")


@pytest.mark.parametrize("last", ["3.00,A", "3,-"])
def test_a_class_list_with_short_lettered_ids_is_not_a_worksheet(fill, last):
    book = f"id,name,mark,credits,note\nS101,Ann Lee,{{}},{last}\nS102,Ben Roy,,{last}\n"
    assert fill(book, {"Ann Lee": 1}, "mark")[0].decode() == book.format("1")


WEEKS = "id,name,week1,week2\n1001,Ann Lee,{},{}\n1002,Ben Roy,{},\n"


@pytest.mark.parametrize(
    ("book", "names", "columns", "expected"),
    [
        (WEEKS, ["Ann Lee", "Ben Roy"], ["week1", "week2"], ["2", "1", "1"]),
        (BLACKBOARD, ["alee", "broy"], ["Week 1", "Week 2"], ["10.00", "2.00", "5.00"]),
        (
            "Student,ID,A (7),B (8)\nPoints Possible,,2,4\nAnn,1,{},{}\nBen,2,{},\n",
            ["Ann", "Ben"],
            ["A", "B"],
            ["2.00", "2.00", "1.00"],
        ),
    ],
    ids=["list", "blackboard", "canvas"],
)
def test_marking_a_second_column_keeps_the_first(fill, tmp_path, book, names, columns, expected):
    first, *_ = fill(book, dict(zip(names, [2, 1], strict=True)), columns[0])
    write_folder(tmp_path, {"book-marked.csv": first})
    (tmp_path / "class" / f"{names[1]}.ipynb").unlink()
    assert fill(book, {names[0]: 1}, columns[1])[0].decode() == book.format(*expected)


def test_the_gradebook_outranks_the_last_copy_and_this_column_starts_afresh(fill, tmp_path):
    write_folder(tmp_path, {"book-marked.csv": WEEKS.format("2", "2", "1").encode()})
    copy, notes, _ = fill(WEEKS.format("7", "", "").encode(), {"Cy": 1}, "week2")
    assert copy.decode() == WEEKS.format("7", "", "1")
    assert notes[2:4] == [
        'Ann Lee: "week1" is 7, and was 2 last time',
        'Ann Lee: "week2" is empty, and was 2 last time',
    ]


def test_a_column_added_since_the_last_copy_keeps_the_first(fill, tmp_path):
    write_folder(tmp_path, {"book-marked.csv": b"id,name,week1\n1002,Ben Roy,1\n1001,Ann Lee,2\n"})
    assert fill(WEEKS, {"Ann Lee": 1}, "week2")[0].decode() == WEEKS.format("2", "1", "1")
