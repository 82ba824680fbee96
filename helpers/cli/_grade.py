"""beyond-accuracy grade: mark a class, and say what to go over."""

import argparse
import itertools
import tempfile
from pathlib import Path

from tqdm import tqdm

from helpers._output import printable, write_whole
from helpers.exercises import BY_LESSON

from ._lesson_codes import lessons_among
from ._marking.download import list_entries
from ._marking.feedback import STUDENTS_FOLDER, TEACHERS_PAGE, write_feedback
from ._marking.gradebook import Gradebook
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
    gradebook = Gradebook(options.gradebook, options.column) if options.gradebook else None
    if gradebook and options.csv.resolve() in {
        options.gradebook.resolve(),
        gradebook.copy.resolve(),
    }:
        raise ValueError("--csv names the gradebook or its copy. Choose another name.")

    # The teacher's own files may be kept beside the students' work.
    own = [options.csv, options.feedback, options.gradebook, gradebook and gradebook.copy]
    with tempfile.TemporaryDirectory() as scratch:
        entries = list_entries(options.folder, Path(scratch), [path for path in own if path])
        students, nobodys = find_students(entries, options.folder.resolve().name, lessons)
    if not any(entry.is_notebook or entry.error for entry in entries):
        raise ValueError(f"There are no .ipynb files in {options.folder} or the folders inside it.")
    results = Results(_mark_all(students, options.timeout, options.exercises), lessons)

    _say(as_summary(results, nobodys))
    write_whole(options.csv, as_csv(results), encoding="utf-8-sig")  # the BOM is for Excel
    _say(f"\nWrote {options.csv}")
    if options.feedback:
        write_feedback(options.feedback, results, nobodys)
        pages = options.feedback / TEACHERS_PAGE, options.feedback / STUDENTS_FOLDER
        _say(f"Wrote {pages[0]} for you, and a page for each student in {pages[1]}")
    if gradebook:
        notes = gradebook.write_copy(results)
        _say(f"Wrote {gradebook.copy}")
        if notes:
            _say(section("\nCheck these in the gradebook", notes))
    return 0


def _say(text: str) -> None:
    print(printable(text))


def _check_options(options: argparse.Namespace) -> None:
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
    notebooks = [notebook for student in students for _, notebook in student.notebooks]
    with Runner(timeout, exercises) as runner:
        running = runner.run_all(notebooks)
        bar = tqdm(running, "Marking", len(notebooks), unit="notebook", disable=None, leave=False)
        outcomes = iter(list(bar))
    return [
        Marks.combining(student, list(itertools.islice(outcomes, len(student.notebooks))))
        for student in students
    ]
