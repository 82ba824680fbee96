"""One made-up class, with every kind of trouble, is marked once by the real command."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from helpers import course
from helpers.cli import main
from helpers.cli._lesson_codes import lessons_among
from helpers.cli._marking import runner
from helpers.cli._marking.submission import Submission, read_submission, rubric
from helpers.exercises import BY_LESSON, RECORD_TYPE, Choice, register
from tests.cli.classes import FIRST, IMPORT, SECOND, notebook, write_folder
from tests.support import LESSONS, ROOT, answered, exercise_cells, lesson, read

GRADE = [sys.executable, "-m", "helpers", "grade", "class"]
GUIDE = (ROOT / "docs" / "teaching" / "own-exercises.md").read_text(encoding="utf-8")
OWN_FILE, OWN_CELL = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)[:2]
ENDLESS = 'def f(*a):\n    while True:\n        print("again")\ncheck("count_between", f)'
MARKUP = "<script>alert(1)</script> **$x$** {{ 7 * 7 }}"
WRITES = {"tags": ["learner-writes"]}


def lab_with_a_copied_cell():
    lab = answered(lesson("04b"), spam_model="model = ...")
    place = lab.cells.index(dict(exercise_cells(lab))["spam_split"])
    stub = read(lesson("04b")).cells[place].source
    lab.cells.insert(place + 1, new_code_cell(stub))
    return json.dumps(lab).encode()


def a_class():
    record = {"version": 1, "id": "count_between", "status": "passed", "mistake": None}
    forged = new_code_cell("pass", outputs=[new_output("display_data", {RECORD_TYPE: record})])
    errors = ["input()", "exit()", 'check("first_sum", 1 / 0)', "open('litter', 'w')"]
    magics = "%matplotlib inline\n%time x = 1\nlen?\ndisplay(x)"
    flood = "for n in range(20_000):\n    print('a long line ' * 100, n)"
    return {
        "Élève/week 1/renamed.ipynb": notebook('check("first_sum", 5)', magics, FIRST, SECOND),
        "=1+1/a.ipynb": notebook('check("first_sum", 5)', forged),
        "raises/a.ipynb": notebook(*errors, SECOND),
        "loops/a.ipynb": notebook(ENDLESS, FIRST),
        "crashes/a.ipynb": notebook(FIRST, "import os; os._exit(1)", SECOND),
        "future/a.ipynb": notebook(FIRST, format=2),
        "corrupt/.ipynb_checkpoints/a.ipynb": notebook(FIRST),
        "corrupt/a.ipynb": b'{"cells": [',
        "absent/": None,
        "copies/a.ipynb": notebook(FIRST, 'check("first_sum", ...)'),
        "floods/a.ipynb": notebook(f"{flood}\n{FIRST}", SECOND),
        "captures/a.ipynb": notebook(f"%%capture\n{FIRST}"),
        "meddles/a.ipynb": notebook("import helpers.exercises as e; e.BY_ID.clear()", FIRST),
        "lab/a.ipynb": lab_with_a_copied_cell(),
        "own/a.ipynb": notebook(OWN_CELL.replace("...", "18 / 24"), lesson=None),
        "writes/a.ipynb": notebook(
            f'check("standardise", lambda *a: {MARKUP!r})',
            new_raw_cell(f"{MARKUP} \ud83d", metadata=WRITES),
            lesson="12",
        ),
        "notes.txt": b"",
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    write_folder(folder / "class", a_class())
    shutil.copytree(ROOT / "tests" / "fixtures", folder / "class" / "first release")
    stranger = {"argv": ["no-such-python"], "display_name": "Python 3", "language": "python"}
    own_files = {
        "jupyter/kernels/python3/kernel.json": json.dumps(stranger).encode(),
        "our_exercises.py": OWN_FILE.encode(),
    }
    write_folder(folder, own_files)
    before = contents(folder / "class")
    flags = "--timeout 10 --feedback pages --exercises our_exercises.py"
    done = subprocess.run(
        [*GRADE, *flags.split()],
        cwd=folder,
        env=os.environ | {"JUPYTER_PATH": str(folder / "jupyter"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert contents(folder / "class") == before
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    return SimpleNamespace(folder=folder, rows=rows, said=done.stdout)


def tried(row):
    return {name: status for name, status in row.items() if status in ("passed", "failed")}


@pytest.mark.parametrize(
    ("student", "expected", "said"),
    [
        ("Élève", ["passed", "passed"], "2  Élève"),
        ("'=1+1", ["failed", "not attempted"], "1  first_sum: counted-all"),
        ("raises", ["failed", "passed"], "raises: a.ipynb: cell 2 called input()"),
        ("raises", ["failed", "passed"], "raises: a.ipynb: cell 4 raised ZeroDivisionError"),
        ("loops", ["passed", "failed"], "loops: a.ipynb: cell 2 ran for over 10 s"),
        ("crashes", ["passed", "passed"], "crashes: a.ipynb: cell 3 killed the kernel"),
        ("future", ["not attempted"] * 2, "newer release"),
        ("corrupt", ["not attempted"] * 2, "corrupt: a.ipynb: not marked"),
        ("absent", ["not attempted"] * 2, "absent: no notebook has been marked"),
        ("copies", ["passed", "not attempted"], "1  copies"),
        ("floods", ["passed", "passed"], "2  floods"),
        ("captures", ["passed", "not attempted"], "1  captures"),
    ],
)
def test_trouble_costs_no_more_than_it_must(week, student, expected, said):
    assert [week.rows[student][each] for each in ("first_sum", "count_between")] == expected
    assert said in week.said


def test_notebooks_run_in_the_courses_python_whatever_kernel_the_user_has(week):
    assert "Élève: week" not in week.said
    assert week.rows["Élève"]["total"] == "2"


def test_the_csv_keeps_its_columns_and_gains_two(week):
    columns = list(week.rows["floods"])
    assert columns[:4] == ["student", "first_sum", "count_between", "fraud_baseline"]
    assert columns[-3:] == ["alarm_precision", "id", "total"]


def test_a_lab_is_marked_step_by_step_past_a_spare_stub(week):
    assert list(tried(week.rows["lab"]).values()) == [*["passed"] * 6, "failed", "failed"]


def test_notebooks_worked_on_the_first_release_still_run_and_are_marked(week):
    assert "first release: worked" not in week.said
    assert tried(week.rows["first release"]) == {
        "fraud_baseline": "passed",
        "first_question": "failed",
        "baseline_accuracy": "passed",
        "auc_on_paper": "passed",
        "auc_by_pairs": "failed",
        "what_auc_says": "passed",
    }


def test_the_guides_own_exercise_is_marked(week):
    assert tried(week.rows["own"]) == {"alarm_precision": "passed"}


def test_failures_with_no_name_head_the_summary(week):
    head = week.said.partition("\n\n")[0]
    assert "1 of 1  spam_matrix, 1 with a slip that has no name" in head
    assert head.index("spam_matrix") < head.index("first_sum")


def test_the_teacher_is_told_what_was_not_marked_and_what_swells_the_total(week):
    assert "not a notebook:\n  notes.txt" in week.said
    assert re.search(r"Only 1 of \d+ handed in lesson 04b", week.said)


def test_a_students_page_has_their_verdicts_and_nobody_elses(week):
    pages = week.folder / "pages" / "students"
    assert len(list(pages.glob("*.html"))) == len(week.rows)
    page = (pages / "_1_1 feedback.html").read_text(encoding="utf-8")
    assert "You answered 5." in page
    assert "Reread <strong>How exercises work</strong> in lesson 00" in page
    assert "floods" not in page


def test_what_students_write_stays_text_beside_its_rubric(week):
    teachers = (week.folder / "pages" / "teacher.html").read_text(encoding="utf-8")
    own = (week.folder / "pages" / "students" / "writes feedback.html").read_text(encoding="utf-8")
    for page in (teachers, own):
        assert "&lt;script&gt;alert(1)&lt;/script&gt; **$x$** {{ 7 * 7 }}" in page
        assert "<script" not in page
    assert "Answer her in a few sentences" in teachers
    assert "An example answer" in teachers


def test_a_note_written_in_several_places_has_every_task_in_its_rubric(monkeypatch):
    def text(source, *tags):
        return {"source": source, "metadata": {"tags": list(tags)}}

    box = text("Type here.", "learner-writes")
    cells = [text("Start it."), box, text("Read on."), text("End it."), box, text("<details>Ours")]
    known = course.outline()
    monkeypatch.setattr(course, "read", lambda path: {"cells": cells})
    monkeypatch.setattr(course, "outline", lambda: known)
    assert rubric("11b") == ["Start it.", "End it.", "<details>Ours"]


@pytest.mark.parametrize(
    ("typed", "added", "expected"),
    [
        ("> *Your recommendation: double-click here to type.*", "", ""),
        ("Click here, and type your five sentences.Use it.", "", "Use it."),
        ("Use it. Click here, and type your memo.", "", "Use it."),
        ("Use it.\nClick here, and type your reply.\nAt 0.2.", "", "Use it.\n\nAt 0.2."),
        ("Click here, and type your guess.", "", "Click here, and type your guess."),
        ("> *Your recommendation: double-click here to type.*", "Use it.", "Use it."),
    ],
)
def test_writing_is_read_without_its_placeholder(tmp_path, typed, added, expected):
    cells = [
        new_markdown_cell(typed, metadata=WRITES, id="l12-38b"),
        new_markdown_cell(added),
        new_markdown_cell("A model answer", id="l12-38c"),
    ]
    write_folder(tmp_path, {"a.ipynb": notebook(*cells, lesson="12")})
    assert read_submission(tmp_path / "a.ipynb").writing == expected


def test_each_lessons_placeholder_is_known(tmp_path):
    cells = [c for path in LESSONS for c in read(path).cells if course.has_tag(c, "learner-writes")]
    for cell in cells:
        cell.source += "Use it."
    write_folder(tmp_path, {"a.ipynb": notebook(*cells, lesson="12")})
    assert read_submission(tmp_path / "a.ipynb").writing.split("\n\n") == ["Use it."] * len(cells)


def test_a_replaced_question_is_named_and_only_todays_are_marked(tmp_path, capsys):
    cells = ['check("rare_disease_precision", 0.31)', 'check("spam_precision", 0.95)']
    write_folder(tmp_path, {"Ann/a.ipynb": notebook(*cells, lesson="03")})
    assert main(["grade", str(tmp_path), "--csv", str(tmp_path / "marks.csv")]) == 0
    said = capsys.readouterr().out
    assert "replaced, and are not marked: rare_disease_precision." in said
    assert "--exercises" not in said
    heading, row = (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()
    assert heading.split(",")[1:-2] == [each.id for each in BY_LESSON["03"]]
    assert row.endswith(",1")


def test_lessons_add_up_and_a_flag_of_one_value_is_refused_twice(tmp_path, capsys):
    write_folder(tmp_path, {"Ann/a.ipynb": notebook(FIRST)})
    command = ["grade", str(tmp_path), "--csv", str(tmp_path / "marks.csv")]
    assert main([*command, "--lessons", "00", "--lessons", "01"]) == 0
    assert f"out of {len(BY_LESSON['00'] + BY_LESSON['01'])}" in capsys.readouterr().out
    assert main([*command, "--timeout", "30", "--timeout", "60"]) == 2
    assert "--timeout takes one value" in capsys.readouterr().err
    quiz = ["quiz", str(tmp_path / "quiz"), "--copies", "1", "--lessons", "01", "--lessons", "03"]
    assert main([*quiz, "--copies", "2"]) == 2 and main(quiz) == 0
    assert "--lessons 01,03" in (tmp_path / "quiz" / "key.html").read_text("utf-8")


@pytest.fixture
def small_class(tmp_path, monkeypatch):
    book = b"Student,ID,Week 1 (8)\nPoints Possible,,100\nAnn,1,\nBen,2,\n"
    files = {
        "class/Ann.ipynb": notebook(FIRST),
        "class/Cy.ipynb": notebook(FIRST),
        "book.csv": book,
    }
    monkeypatch.chdir(write_folder(tmp_path, files))
    return ["grade", "class", "--gradebook", "book.csv", "--feedback", "pages"]


def test_a_gradebooks_rows_are_the_students(small_class, tmp_path, capsys):
    assert main(small_class) == 0
    assert "waits for your answer in whose.csv:\n  Cy.ipynb" in capsys.readouterr().out
    assert (tmp_path / "book-marked.csv").read_text().splitlines()[2:] == ["Ann,1,50.00", "Ben,2,"]
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "Ann,passed,not attempted,1,1",
        "Ben,not attempted,not attempted,2,0",
    ]


def test_a_second_week_in_the_same_folder_keeps_all_of_the_first(small_class, tmp_path, capsys):
    write_folder(tmp_path, {"marks.csv": b"my own", "marks-old-1.csv": b"older"})
    main(small_class)
    assert "kept as marks-old-2.csv" in capsys.readouterr().out
    first_week = contents(tmp_path)
    main(small_class)
    assert contents(tmp_path) == first_week
    write_folder(tmp_path, {"class/Ann.ipynb": notebook(FIRST, SECOND)})
    main(small_class)
    kept = {
        "marks-old-3.csv": "marks.csv",
        "book-marked-old-1.csv": "book-marked.csv",
        "pages/teacher-old-1.html": "pages/teacher.html",
        "pages/students-old-1/Ann feedback.html": "pages/students/Ann feedback.html",
    }
    assert all((tmp_path / now).read_bytes() == first_week[tmp_path / kept[now]] for now in kept)
    assert (tmp_path / "marks-old-2.csv").read_bytes() == b"my own"
    assert len(list((tmp_path / "pages" / "students").iterdir())) == 2
    assert b"Ann,1,100.00" in (tmp_path / "book-marked.csv").read_bytes()


def whole_copy(folder, changes):
    lessons = {path.name: path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")}
    return {f"{folder}/{name}": each for name, each in (lessons | changes).items()}


def test_a_notebook_in_which_nothing_was_attempted_is_not_handed_in(small_class, tmp_path):
    worked = {"00_start_here.ipynb": json.dumps(answered(lesson("00"))).encode()}
    fiddled = {"01_the_accuracy_trap.ipynb": notebook('check("fraud_baseline", ...)', lesson="01")}
    shutil.rmtree(tmp_path / "class")
    files = whole_copy("Ann/my-course", worked | fiddled) | whole_copy("Ben/my-course", {})
    write_folder(tmp_path / "class", files)
    assert main(small_class) == 0
    assert (tmp_path / "book-marked.csv").read_text().splitlines()[2:] == ["Ann,1,100.00", "Ben,2,"]


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_an_earlier_releases_untouched_lessons_are_known(tmp_path, release):
    shutil.unpack_archive(
        ROOT / "tests" / "cli" / f"copy-{release}.tar.xz", tmp_path, filter="data"
    )
    paths = list(tmp_path.rglob("[0-9]*.ipynb"))
    assert paths and all(read_submission(path).is_untouched for path in paths)


def test_untouched_clones_of_the_course_get_no_marks(small_class, tmp_path):
    shutil.rmtree(tmp_path / "class")
    for student in ("Ann", "Ben"):
        for part in ("notebooks", "tests/fixtures", "tools/templates"):
            shutil.copytree(ROOT / part, tmp_path / "class" / student / part)
    assert main(small_class) == 0
    assert (tmp_path / "book-marked.csv").read_text().splitlines()[2:] == ["Ann,1,", "Ben,2,"]
    assert not (tmp_path / "whose.csv").exists()


def test_one_student_who_works_ahead_does_not_set_the_scale(small_class, tmp_path, capsys):
    ahead = notebook('check("fraud_baseline", 1)', lesson="01")
    book = (tmp_path / "book.csv").read_bytes() + b"Cy,3,\n"
    files = {"class/Ben.ipynb": notebook(FIRST), "class/Ben_01.ipynb": ahead, "book.csv": book}
    write_folder(tmp_path, files)
    assert main(small_class) == 2
    assert re.search("3 did 00, 1 did 01.*--lessons 00$", capsys.readouterr().err)
    assert main([*small_class, "--lessons", "00"]) == 0
    assert b"Ann,1,50.00" in (tmp_path / "book-marked.csv").read_bytes()


def test_an_output_that_cannot_be_written_stops_it_before_the_marking(
    small_class, tmp_path, capsys
):
    ran = tmp_path / "ran"
    files = {
        "book-marked.csv/": None,
        "class/Ann.ipynb": notebook(f"open({str(ran)!r}, 'w')", FIRST),
    }
    write_folder(tmp_path, files)
    assert main(small_class) == 2
    assert "Cannot write book-marked.csv" in capsys.readouterr().err
    assert not ran.exists()


def test_loading_the_libraries_is_not_timed_where_python_cannot_fork(monkeypatch):
    monkeypatch.setattr(runner, "CAN_FORK", False)
    code = {1: "import sys\nassert 'helpers.report' in sys.modules"}
    with runner.Runner(timeout=60) as running:
        assert running.run(Submission("00", code, "")).problems == []


def test_lessons_are_named_by_code_range_or_group():
    assert lessons_among(BY_LESSON, "9a") == ["09a"]
    assert lessons_among(BY_LESSON, "09-09b") == ["09", "09a", "09b"]
    known = ["03", "04", "04b", "05", "06", "week-2"]
    assert lessons_among(known, "week-2, 4-5") == ["04", "04b", "05", "week-2"]


def test_marking_works_where_python_cannot_fork(monkeypatch):
    monkeypatch.setattr(runner, "CAN_FORK", False)
    code = {1: IMPORT, 2: "import os; os._exit(1)", 3: FIRST, 4: 'check("mine", 1)'}
    with runner.Runner(timeout=60) as running:
        outcome = running.run(Submission("00", code, ""))
    assert outcome.verdicts["first_sum"].status == "passed"
    assert outcome.problems[0] == "cell 2 killed the kernel"
    assert "need --exercises" in outcome.problems[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_everything_that_was_started(tmp_path):
    started = tmp_path / "started"
    endless = notebook(f"open({str(started)!r}, 'w')\nwhile True: pass", FIRST)
    write_folder(tmp_path / "class", {f"student {n}.ipynb": endless for n in range(20)})
    # A shell starts a background job with Ctrl+C ignored, and its children inherit that.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*GRADE, "--timeout", "90"], cwd=tmp_path, preexec_fn=heeding) as command:
        while not started.exists() and command.poll() is None:
            time.sleep(0.1)
        children = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == 130
    assert children
    alive = psutil.wait_procs(children, timeout=1)[1]
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert not (tmp_path / "marks.csv").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lessons 03-01", "has '03-01'"),
        ("--lessons 3,99", "has '99'"),
        ("--column Essay", "needs --gradebook"),
        ("--gradebook book.csv --csv book.csv", "names the gradebook"),
        ("--gradebook book.csv --csv Book-Marked.csv", "names the gradebook"),
        ("--whose marks.csv", "both the marks and the questions"),
        ("--whose book.csv", "should have the headings"),
        ("--encoding chinese-please", "no encoding called"),
        ("--feedback book.csv", "needs a folder"),
        ("--exercises broken.py", "at line 2 with NameError"),
    ],
)
def test_a_slip_in_a_flag_is_refused_before_the_marking(
    tmp_path, monkeypatch, capsys, flags, message
):
    book = b"Student,ID,Week 1 (8)\nPoints Possible,,100\nAnn,1,\n"
    monkeypatch.chdir(write_folder(tmp_path, {"book.csv": book, "broken.py": b"\nNumber()"}))
    assert main(["grade", "class", *flags.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"id": "recall"}, "already uses"),
        ({"id": "my exercise"}, "letters, digits"),
        ({"answer": "Yes"}, "lower case"),
        ({"hints": "Think."}, "a list"),
    ],
)
def test_an_exercise_that_could_not_work_is_not_registered(changes, message):
    fields = {"id": "mine", "answer": "yes", "wrong": {}, "hints": [], "reasoning": ""}
    with pytest.raises(ValueError, match=message):
        register(Choice(**fields | changes))


def test_an_install_line_is_not_run_on_the_teachers_machine(tmp_path):
    worked = answered(lesson("00"))
    source = '# First\n%pip install --quiet "git+ADDRESS"\nif True:\n    !pip install x'
    worked.cells.insert(0, new_code_cell(source))
    (tmp_path / "work.ipynb").write_text(json.dumps(worked), encoding="utf-8")
    assert read_submission(tmp_path / "work.ipynb").code[1] == "# First\npass\nif True:\n    pass"


def test_an_optional_exercise_has_a_column_and_is_not_in_the_total(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    answers = ['check("brier_by_hand", 0.25)', 'check("net_benefit_by_hand", 0.1)']
    write_folder(tmp_path / "class", {"Ann/a.ipynb": notebook(*answers, lesson="16")})
    main(["grade", "class", "--lessons", "16"])
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["net_benefit_by_hand"], row["total"]) == ("passed", "1")
    assert "out of 3" in capsys.readouterr().out
