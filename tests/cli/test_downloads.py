"""Whose each file is, in every layout. Nothing here runs a notebook."""

import zipfile

import pytest

from helpers.cli import main
from helpers.cli._marking import download
from tests.cli.classes import FIRST, notebook, sorted_out, write_folder, zipped
from tests.support import SHIPPED, YOUR_TABLE

WORK = notebook(FIRST)
THIRD, FOURTH = (notebook(f'check("of_{code}", 1)', lesson=code) for code in ("03", "04"))
ATTEMPT = "Week_1_{}_attempt_2026-01-{}-09-30-00"


@pytest.fixture(params=["folder", "zip"])
def sort_out(request, tmp_path):
    def found(files, lessons=None):
        path = write_folder(tmp_path / "class", files)
        if request.param == "zip":
            path = write_folder(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
        students, nobodys = sorted_out(path, tmp_path, lessons=lessons)
        return {each.name: each for each in students}, nobodys

    return found


def counts(students):
    return {name: (each.id, len(each.notebooks)) for name, each in students.items()}


LAYOUTS = {
    "canvas": (
        {
            "leeann_4711_90210_my work.ipynb": WORK,
            "leeann_LATE_4711_90555_03_precision_and_recall-1.ipynb": THIRD,
            "leeann_4712_90211_Untitled.ipynb": WORK,
            "LATE_anon_aB3x9_90212_work.ipynb": WORK,
            "rayben_58_text.html": b"",
        },
        {
            "leeann_4711": ("4711", 2),
            "leeann_4712": ("4712", 1),
            "anon_aB3x9": ("anon_aB3x9", 1),
            "rayben": ("58", 0),
        },
    ),
    "moodle": (
        {
            "Ann Lee_11_assignsubmission_file_/a.ipynb": WORK,
            "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": b"",
            "Ann Lee_12_assignsubmission_file/a.ipynb": WORK,
            "Zoë Ray_13_assignsubmission_file_a.ipynb": WORK,
        },
        {"Ann Lee (11)": ("11", 1), "Ann Lee (12)": ("12", 1), "Zoë Ray": ("13", 1)},
    ),
    "blackboard": (
        {
            ATTEMPT.format("a_lee", 10) + ".txt": b"Name: Ann Lee (a_lee)\r\n",
            ATTEMPT.format("a_lee", 10) + "_a.ipynb": WORK,
            ATTEMPT.format("b_lee", 11) + ".txt": b"Name: Ben Lee (b_lee)\n",
            ATTEMPT.format("b_lee", 11) + "_a.zip": zipped({"a.ipynb": WORK}),
            "Week 1_cray_attempt_2026-01-12-09-30-00_a.ipynb": WORK,
        },
        {"Ann Lee": ("a_lee", 1), "Ben Lee": ("b_lee", 1), "cray": ("cray", 1)},
    ),
    "folders": (
        {"Ann/a.ipynb": WORK, "Ben/week 1/a.ipynb": THIRD, "Cy.zip": zipped({"a.ipynb": WORK})},
        {"Ann": ("", 1), "Ben": ("", 1), "Cy": ("", 1)},
    ),
    "named files": (
        {"Ann_00_start_here.ipynb": WORK, "Ben_lesson3.ipynb": THIRD},
        {"Ann": ("", 1), "Ben": ("", 1)},
    ),
}


@pytest.mark.parametrize("wrapper", ["", "Course-Week 1-77/", "downloads/week 1/", "inner.zip"])
@pytest.mark.parametrize(("files", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_its_class_however_it_is_wrapped(sort_out, files, expected, wrapper):
    wrapped = {wrapper + name: content for name, content in files.items()}
    students, nobodys = sort_out({wrapper: zipped(files)} if "zip" in wrapper else wrapped)
    assert counts(students) == expected
    assert nobodys == {}


@pytest.mark.parametrize(
    "inside",
    [
        {"00_start_here.ipynb": WORK, "my-course/03_precision_and_recall.ipynb": THIRD},
        {"lesson3/work.ipynb": THIRD, "Lesson 04/work.ipynb": FOURTH},
        {"Ann/00.ipynb": WORK, "03_Ann.ipynb": THIRD},
        {"00_start_here.ipynb": WORK, "00_start_here-Copy1.ipynb": WORK},
    ],
)
def test_paths_that_differ_only_in_their_lesson_are_one_students(sort_out, inside):
    files = {f"Ann/{name}": each for name, each in inside.items()} | {"Ben/a.ipynb": WORK}
    assert counts(sort_out(files)[0]) == {"Ann": ("", 2), "Ben": ("", 1)}


@pytest.mark.parametrize("others", [{}, {"B/Cy.ipynb": WORK, "C/Di.ipynb": WORK}])
def test_two_names_in_one_folder_stay_two_students_on_different_lessons(sort_out, others):
    students, _ = sort_out({"A/Ann.ipynb": WORK, "A/Ben.ipynb": THIRD} | others)
    assert [len(each.notebooks) for each in students.values()] == [1] * (2 + len(others))


@pytest.mark.parametrize("folder", ["", "my-course/", "Ann/my-course/"])
def test_one_whole_copy_is_one_student(sort_out, folder):
    files = {path.name: path.read_bytes() for path in SHIPPED}
    files |= {"00_start_here.ipynb": WORK, "03_precision_and_recall.ipynb": THIRD, "data/": b""}
    (student,) = sort_out({folder + name: each for name, each in files.items()})[0].values()
    assert [notebook.lesson for _, notebook in student.notebooks] == ["00", "03"]


def test_files_that_have_only_their_lessons_name_stay_apart_among_named_ones(sort_out):
    files = {"00_start_here.ipynb": WORK, "lesson3.ipynb": THIRD, "Ann.ipynb": WORK}
    assert len(sort_out(files | {"Ben.ipynb": WORK})[0]) == 4


def test_nameless_files_are_tied_by_a_folder_of_their_own_and_not_by_a_downloads_number(sort_out):
    copy = zipped({"my-course/00_start_here.ipynb": WORK, "my-course/lesson3.ipynb": THIRD})
    files = {"my-course.zip": copy, "00_start_here (1).ipynb": WORK, "lesson3 (1).ipynb": THIRD}
    students, _ = sort_out(files | {"Ann.ipynb": WORK})
    assert sorted(len(each.notebooks) for each in students.values()) == [1, 1, 1, 2]


def test_a_zipped_folder_of_named_files_is_the_class(sort_out):
    assert list(sort_out({"class/Ann.ipynb": WORK, "class/Ben.ipynb": THIRD})[0]) == ["Ann", "Ben"]


def test_names_are_found_in_a_flat_download(sort_out):
    files = {
        "Student A_01_the_accuracy_trap.ipynb": "Student A",
        "02_the_confusion_matrix - Student A.ipynb": "Student A",
        "Student A_01_the_accuracy_trap (1).ipynb": "Student A/(1)",
        "student-2_lesson3.ipynb": "student-2",
        "student-2_lab4b.ipynb": "student-2",
        "Student A_04b_lab_a_spam_filter.ipynb": "Student A",
        "E\u0301le\u0300ve.ipynb": "Élève",
        "Ann.ipynb": "Ann",
        "Ann (1).ipynb": "Ann (1)",
        "Ann-Copy1.ipynb": "Ann",
        "Copy of Ann.ipynb": "Ann",
        "cy_20260112_143000_work.ipynb": "cy_20260112_143000_work",
    }
    lessons = ["01", "02", "01", "03", "04b", "04b", *["03"] * 6]
    students, _ = sort_out(
        {name: notebook(FIRST, lesson=code) for name, code in zip(files, lessons, strict=True)}
    )
    found = {file: name for name, each in students.items() for file, _ in each.notebooks}
    assert found == {file.replace("E\u0301le\u0300", "Élè"): name for file, name in files.items()}


@pytest.mark.parametrize(
    "names",
    [
        ["Ann Lee_12_01_2026_work", "Ben Roy_12_01_2026_work"],
        ["ann_1_12_2026_work", "ben_1_12_2026_work"],
        ["lesson_00_40211_Ann", "lesson_00_40398_Ben"],
        ["lesson_12_40211_Ann", "lesson_12_40398_Ben"],
        ["cs_101_40211_Ann", "cs_101_40398_Ben", "cs_102_40555_Cy"],
        ["red_101_40211_Ann", "red_101_40398_Ben", "blue_102_40555_Cy", "blue_102_40556_Di"],
        ["seca_1_4711_90210_work", "secb_1_4712_90211_work", "seca_2_4713_90212_work"],
        ["lee_ann4711_question_880_90210_work", "roy_ben4712_question_880_90211_work"],
        [
            "Section A/Ann_00_start_here",
            "Section A/Ben_00_start_here",
            "Section B/Cy_00_start_here",
        ],
        ["Section A/Ann", "Section A/Ben", "Section B/Ann"],
        ["Section A/Ann/work", "Section A/Ben/work", "Cy/work", "Di/work", "Ed/work"],
        ["class/work", "class/work (1)"],
        ["lab_1001", "lab_2001"],
        ["group_lab1", "group_lab2"],
    ],
    ids=lambda names: names[0],
)
def test_names_that_show_different_people_are_never_merged(sort_out, names):
    students, _ = sort_out({f"{name}.ipynb": WORK for name in names})
    assert [len(each.notebooks) for each in students.values()] == [1] * len(names)


def test_a_sections_students_are_apart_whichever_lessons_they_hand_in(sort_out):
    files = {"A/Ann_03.ipynb": THIRD, "A/Ben_04.ipynb": FOURTH, "B/Cy_03.ipynb": THIRD}
    assert list(sort_out(files)[0]) == ["A/Ann", "A/Ben", "B/Cy"]


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [("seca_1_", "_", "seca_1_4711"), ("lee_ann", "_question_880_", "lee_ann_4711")],
)
def test_canvas_gives_the_id_for_a_group_and_for_a_quiz(sort_out, start, end, expected):
    students, _ = sort_out({f"{start}4711{end}90210_work.ipynb": WORK})
    assert counts(students) == {expected: ("4711", 1)}


def test_two_attachments_in_one_canvas_submission_are_both_marked(sort_out):
    names = ["leeann_4711_90210_good", "leeann_4711_90211_poor", "royben_4712_90212_work"]
    students, _ = sort_out({f"{name}.ipynb": WORK for name in names})
    assert counts(students) == {"leeann_4711": ("4711", 2), "royben_4712": ("4712", 1)}


def in_gbk(files):
    """A zip as Chinese Windows makes it, with names that are not Unicode."""
    stand_ins = {name: f"{n:0{len(name.encode('gbk'))}}" for n, name in enumerate(files, 7777)}
    content = zipped({stand_ins[name]: each for name, each in files.items()})
    for name, stand_in in stand_ins.items():
        content = content.replace(stand_in.encode(), name.encode("gbk"))
    return content


def test_names_that_are_not_unicode_stop_the_marking_until_their_encoding_is_named(tmp_path):
    # The bytes of 郑伟 happen to be valid UTF-8 too.
    write_folder(tmp_path, {"class.zip": in_gbk({"张三.ipynb": WORK, "郑伟.ipynb": WORK})})
    with pytest.raises(ValueError, match=r"is not Unicode.*--encoding gbk"):
        sorted_out(tmp_path / "class.zip", tmp_path)
    students, _ = sorted_out(tmp_path / "class.zip", tmp_path, encoding="gbk")
    assert [each.name for each in students] == ["张三", "郑伟"]


def test_a_name_that_is_not_unicode_matters_only_if_it_says_whose_the_file_is(sort_out):
    files = {"Ann.zip": in_gbk({"作业.ipynb": WORK}), "Ben.ipynb": WORK}
    assert counts(sort_out(files)[0]) == {"Ann": ("", 1), "Ben": ("", 1)}


def test_a_notebook_is_found_under_the_ending_that_a_browser_gave_it(sort_out):
    files = {"Ben_03.ipynb.json": THIRD, "Ben_04.ipynb.txt": FOURTH, "Cy_03.IPYNB": THIRD}
    assert counts(sort_out(files)[0]) == {"Ben": ("", 2), "Cy": ("", 1)}


def test_numbered_students_keep_their_numbers(sort_out):
    names = ["student_02", "student_03", "student_04"]
    assert list(sort_out({f"{name}.ipynb": THIRD for name in names})[0]) == names


def test_the_latest_attempt_at_each_lesson_counts(sort_out):
    early, late = (ATTEMPT.format("lee", day) + "_" for day in (10, 11))
    files = {f"{early}a.ipynb": WORK, f"{early}b.ipynb": THIRD, f"{late}c.ipynb": WORK}
    (student,) = sort_out(files)[0].values()
    assert {file for file, _ in student.notebooks} == {f"{early}b.ipynb", f"{late}c.ipynb"}
    assert student.set_aside == [(f"{early}a.ipynb", "a later attempt replaces it")]


def test_every_file_is_accounted_for(sort_out):
    files = {
        "Ann/00.ipynb": WORK,
        "Ann/03.ipynb": THIRD,
        "Ann/Untitled.ipynb": notebook("1 + 1", lesson=None),
        "Ann/a.pdf": b"",
        "Ann/practice.ipynb": notebook(FIRST, lesson="practice"),
        "Ann/mine.ipynb": YOUR_TABLE.read_bytes(),
        "Ann/before-update/a.ipynb": WORK,
        "Ann/.ipynb_checkpoints/a.ipynb": WORK,
        "Ben.zip": b"cut short",
        "Cy.zip": zipped({"../a.ipynb": WORK}),
        "Di.html": b"",
    }
    students, nobodys = sort_out(files, lessons=["00"])
    assert [file for file, _ in students["Ann"].notebooks] == ["00.ipynb"]
    assert dict(students["Ann"].set_aside) == {
        "a.pdf": "it is not a notebook",
        "Untitled.ipynb": "nothing in it was attempted",
        "03.ipynb": "it is not one of the lessons that were set",
        "mine.ipynb": "it is for practice",
        "practice.ipynb": "it is for practice",
    }
    assert "nor a readable zip" in students["Ben"].problems[0]
    assert "outside itself" in students["Cy"].problems[0]
    assert nobodys == {"it is not a notebook": ["Di.html"]}


def test_a_damaged_member_costs_only_its_own_student(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("Ann.ipynb", b"spoil me")
        archive.writestr("Ben.ipynb", WORK)
    spoilt = (tmp_path / "class.zip").read_bytes().replace(b"spoil me", b"spoilt!!")
    (tmp_path / "class.zip").write_bytes(spoilt)
    (ann, ben), _ = sorted_out(tmp_path / "class.zip", tmp_path)
    assert "cannot be unpacked" in ann.problems[0]
    assert len(ben.notebooks) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"Ann.ipynb": WORK, "../Ben.ipynb": WORK}), "outside itself"),
        (zipped({"/Ann.ipynb": WORK}), "outside itself"),
        (zipped({"C:\\Ann.ipynb": WORK}), "outside itself"),
        (zipped({"Ann.ipynb": b" " * 1_000_001}), "past the limit"),
        (zipped({"Ann.pdf": b""}), "no .ipynb files"),
        (b"not a zip", "nor a readable zip"),
        (None, "no folder or zip"),
    ],
    ids=["up", "root", "drive", "large", "empty", "damaged", "missing"],
)
def test_an_unusable_download_is_refused(tmp_path, capsys, monkeypatch, content, message):
    monkeypatch.setattr(download, "MAX_UNPACKED_MEGABYTES", 1)
    if content:
        (tmp_path / "class.zip").write_bytes(content)
    assert main(["grade", str(tmp_path / "class.zip"), "--csv", str(tmp_path / "marks.csv")]) == 2
    assert message in capsys.readouterr().err
    assert {path.name for path in tmp_path.iterdir()} <= {"class.zip"}
