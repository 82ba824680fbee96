"""beyond-accuracy grade: mark a class, and say what to go over."""

import argparse
import tempfile
from pathlib import Path

from tqdm import tqdm

from helpers._encoding import decoded
from helpers._output import printable
from helpers.exercises import BY_LESSON

from ._lesson_codes import lessons_among
from ._marking.download import list_entries
from ._marking.feedback import STUDENTS_FOLDER, STUDENTS_PAGES, feedback_pages, feedback_paths
from ._marking.gradebook import Gradebook
from ._marking.outputs import require_writable, write_keeping, write_set
from ._marking.own_exercises import load_exercises
from ._marking.questions import NOBODY, YES, Questions
from ._marking.results import Marks, Results, require_agreed_lessons
from ._marking.runner import Runner
from ._marking.students import Student, find_students
from ._marking.summary import as_csv, as_summary, section


def run(options: argparse.Namespace) -> int:
    _check_options(options)
    if options.exercises:
        load_exercises(options.exercises)
    lessons = lessons_among(BY_LESSON, ",".join(options.lessons)) if options.lessons else None
    gradebook = options.gradebook and Gradebook(options.gradebook, options.column, options.encoding)
    roster = gradebook.roster if gradebook else None
    whose = options.whose or options.csv.with_name("whose.csv")
    outputs = [options.csv, *([gradebook.copy] if gradebook else [])]
    if gradebook and _folded(options.csv) in map(_folded, [options.gradebook, gradebook.copy]):
        raise ValueError("--csv names the gradebook or its copy. Choose another name.")
    if _folded(whose) in map(_folded, outputs):
        raise ValueError(f"{whose} cannot hold both the marks and the questions. Rename one.")
    asking = Questions(whose, options.encoding)

    # The teacher's own files may be kept beside the students' work.
    own = [path for path in [*outputs, whose, options.feedback, options.gradebook] if path]
    with tempfile.TemporaryDirectory() as scratch:
        entries = list_entries(options.folder, Path(scratch), own, options.encoding)
        students, nobodys = find_students(entries, lessons, roster, asking)
    if not any(entry.is_notebook or entry.error for entry in entries):
        raise ValueError(f"There are no .ipynb files in {options.folder} or the folders inside it.")
    if roster and roster.platform and not lessons:
        require_agreed_lessons(students)
    if options.feedback:
        (options.feedback / STUDENTS_FOLDER).mkdir(parents=True, exist_ok=True)
        outputs += feedback_paths(options.feedback, students)
    for path in outputs:
        require_writable(path)
    if questions := asking.new_content():  # first, so that they can be answered in the meantime
        require_writable(whose)
        _write(whose, questions)

    results = Results(_mark_all(students, options.timeout, options.exercises), lessons)
    _say(as_summary(results, nobodys) + "\n")
    _write(options.csv, as_csv(results))
    if options.feedback:
        *pages, teachers = feedback_pages(options.feedback, results, nobodys).items()
        _write(*teachers)
        folder = options.feedback / STUDENTS_FOLDER
        kept = write_set(folder, STUDENTS_PAGES, dict(pages))
        _say_written(f"a page for each student in {folder}", kept)
    if gradebook:
        notes = gradebook.fill(results)
        _write(gradebook.copy, gradebook.as_bytes())
        _say(f'The marks in {gradebook.copy.name} are under "{gradebook.heading}"')
        if notes:
            _say(section("\nCheck these in the gradebook", notes))
    _say_what_waits(asking, has_list=bool(roster))
    return 0


def _write(path: Path, content: bytes) -> None:
    _say_written(str(path), write_keeping(path, content))


def _say_written(what: str, kept: Path | None) -> None:
    _say(f"Wrote {what}" + (f". What was there before is kept as {kept.name}" if kept else ""))


def _say_what_waits(asking: Questions, has_list: bool) -> None:
    if asking.reused:
        _say(section("\nPlaced by what you answered about earlier files", asking.reused))
    if asking.waiting and not has_list:
        _say(f"\nIf one student has several rows, give them one name in {asking.path}.")
    waiting = [row for row in asking.waiting.values() if has_list or row.suggestion]
    if waiting:
        what = "are not marked yet" if has_list else "may be another row's, and were kept apart"
        lines = [f"{row.files}  ({row.suggestion or 'no suggestion'})" for row in waiting]
        _say(section(f"\nThe marks are not final. These files {what}", lines))
        _say(
            f'Open {asking.path}. Under "student", write {YES} for the suggestion, or the right'
            f" name, or {NOBODY}. Save it, and run the same command again."
        )


def _folded(path: Path) -> str:
    """On macOS and Windows, names that differ only in case are one file."""
    return str(path.resolve()).casefold()


def _say(text: str) -> None:
    print(printable(text))


def _check_options(options: argparse.Namespace) -> None:
    decoded(b"test", options.encoding)  # refuses an unknown encoding
    if options.timeout < 1:
        raise ValueError("--timeout must be at least 1 second.")
    if options.csv.suffix.lower() == ".ipynb":
        raise ValueError("--csv names a notebook. Choose another name, such as marks.csv.")
    if options.column and not options.gradebook:
        raise ValueError("--column names a column of the gradebook, so it needs --gradebook.")
    if options.gradebook and not options.gradebook.is_file():
        raise ValueError(f"There is no gradebook {options.gradebook}. Check its name and folder.")
    if folder := options.feedback:
        if any(path.is_file() for path in [folder / STUDENTS_FOLDER, folder, *folder.parents]):
            raise ValueError(f"--feedback needs a folder, and a file is in the way of {folder}.")
        if folder.resolve() == options.folder.resolve():
            raise ValueError("--feedback names the students' own folder. Choose a new one.")


def _mark_all(students: list[Student], timeout: int, exercises: Path | None) -> list[Marks]:
    # A group's members share one notebook, which runs once.
    notebooks = {id(each): each for student in students for _, each in student.notebooks}
    with Runner(timeout, exercises) as runner:
        running = runner.run_all(list(notebooks.values()))
        bar = tqdm(running, "Marking", len(notebooks), unit="notebook", disable=None, leave=False)
        outcomes = dict(zip(notebooks, bar, strict=True))
    return [
        Marks.combining(student, [outcomes[id(each)] for _, each in student.notebooks])
        for student in students
    ]
