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
from ._marking.feedback import STUDENTS_FOLDER, feedback_pages, feedback_paths
from ._marking.gradebook import Gradebook
from ._marking.outputs import require_writable, write_keeping
from ._marking.own_exercises import load_exercises
from ._marking.results import Marks, Results
from ._marking.runner import Runner
from ._marking.students import Student, find_students
from ._marking.summary import as_csv, as_summary, section


def run(options: argparse.Namespace) -> int:
    _check_options(options)
    if options.exercises:
        load_exercises(options.exercises)
    lessons = lessons_among(BY_LESSON, ",".join(options.lessons)) if options.lessons else None
    gradebook = options.gradebook and Gradebook(options.gradebook, options.column, options.encoding)
    outputs = [options.csv, *([gradebook.copy] if gradebook else [])]
    if gradebook and _folded(options.csv) in map(_folded, [options.gradebook, gradebook.copy]):
        raise ValueError("--csv names the gradebook or its copy. Choose another name.")

    # The teacher's own files may be kept beside the students' work.
    own = [path for path in [*outputs, options.feedback, options.gradebook] if path]
    with tempfile.TemporaryDirectory() as scratch:
        entries = list_entries(options.folder, Path(scratch), own, options.encoding)
        students, nobodys = find_students(entries, lessons, gradebook.roster if gradebook else None)
    if not any(entry.is_notebook or entry.error for entry in entries):
        raise ValueError(f"There are no .ipynb files in {options.folder} or the folders inside it.")
    if options.feedback:
        (options.feedback / STUDENTS_FOLDER).mkdir(parents=True, exist_ok=True)
        outputs += feedback_paths(options.feedback, students)
    for path in outputs:
        require_writable(path)

    results = Results(_mark_all(students, options.timeout, options.exercises), lessons)
    _say(as_summary(results, nobodys) + "\n")
    notes = gradebook.fill(results) if gradebook else []
    contents = {options.csv: as_csv(results).encode("utf-8-sig")}  # the BOM is for Excel
    if gradebook:
        contents[gradebook.copy] = gradebook.as_bytes()
    if options.feedback:
        contents |= feedback_pages(options.feedback, results, nobodys)
    for path, content in contents.items():
        if kept := write_keeping(path, content):
            _say(f"{path} was not as grade left it, so that file is kept as {kept.name}")
        if not options.feedback or path.parent != options.feedback / STUDENTS_FOLDER:
            _say(f"Wrote {path}")
    if options.feedback:
        _say(f"Wrote a page for each student in {options.feedback / STUDENTS_FOLDER}")
    if gradebook:
        _say(f'The marks in {gradebook.copy.name} are under "{gradebook.heading}"')
    if notes:
        _say(section("\nCheck these in the gradebook", notes))
    return 0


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
