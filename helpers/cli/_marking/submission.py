"""Read one handed-in notebook: its code, and what the student wrote in words."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers import course
from helpers._resources import NOTEBOOKS
from helpers.exercises import BY_LESSON, REPLACED

from .._copies import UPDATE_NOTE

PRACTICE = "practice"
_COURSE_CELL_ID = re.compile(r"l\d\d[ab]?-")
# A copy for Colab begins with one, which would replace the course that is doing the marking.
_INSTALL = re.compile(r"^([ \t]*)[%!] *(pip3?|conda|uv) .*", re.MULTILINE)
_CAPTURE = re.compile(r"\A\s*%%capture\b.*")  # which would swallow the verdict
_PLACEHOLDER = re.compile(
    r"Click here, and type your [a-z ]+\.|(> )?\*Your [a-z ]+: double-click here to type\.\*"
)

Cell = dict[str, Any]


@dataclass
class Submission:
    """`code` holds the cells to run, by their place in the notebook. Outputs are never read."""

    lesson: str | None
    code: dict[int, str]
    writing: str

    @property
    def checked(self) -> set[str]:
        return {
            exercise for source in self.code.values() for exercise in course.checked_ids(source)
        }


def read_submission(path: Path) -> Submission:
    notebook = course.read(path)
    if _within(notebook, "metadata", "beyond_accuracy", "lesson") in (PRACTICE, "your_table"):
        return Submission(PRACTICE, {}, "")
    cells = notebook["cells"]
    code = {
        place: _INSTALL.sub(r"\1pass", _CAPTURE.sub("", cell["source"]))
        for place, cell in enumerate(cells, 1)
        if cell["cell_type"] == "code"
    }
    submission = Submission(course.code_of(notebook), code, _writing(cells))
    # Some editors drop the metadata, and a teacher's own notebook has none.
    lessons = Counter(filter(None, map(lesson_of, sorted(submission.checked))))
    submission.lesson = submission.lesson or max(lessons, key=lessons.__getitem__, default=None)
    if submission.lesson in course.outline():
        submission.code = _without_spare_stubs(code, submission.lesson)
    return submission


def lesson_of(exercise: str) -> str | None:
    for lesson, asked in BY_LESSON.items():
        if any(each.id == REPLACED.get(exercise, exercise) for each in asked):
            return lesson
    return None


def rubric(lesson: str) -> list[str]:
    """The lesson's own Markdown round its written answer: the task, any rubric, a model answer."""
    if lesson not in course.outline():
        return []
    cells = course.read(NOTEBOOKS / course.outline()[lesson].file)["cells"]
    for place, cell in enumerate(cells):
        if _is_for_writing(cell):
            after = [each["source"] for each in cells[place + 1 : place + 3]]
            model_answer = next((n for n, text in enumerate(after, 1) if "<details" in text), 0)
            return [cells[place - 1]["source"], *after[:model_answer]]
    return []


def _without_spare_stubs(code: dict[int, str], lesson: str) -> dict[int, str]:
    """An untouched cell left below its answered copy would put `...` back for the later steps."""
    untouched = set().union(*course.history()[course.outline()[lesson].file].values())
    kept: dict[int, str] = {}
    answered: set[str] = set()
    for place, source in code.items():
        checks = set(course.checked_ids(source))
        if not (checks & answered and course.fingerprint(source) in untouched):
            kept[place] = source
            answered |= checks
    return kept


def _writing(cells: list[Cell]) -> str:
    """What is in the cell for writing, and in text cells that the student added just below it."""
    texts = []
    taking = has_course_ids = False
    for cell in cells:
        is_the_courses = bool(_COURSE_CELL_ID.match(str(cell.get("id"))))
        if _is_for_writing(cell):
            taking, has_course_ids = True, is_the_courses
        elif is_the_courses or not has_course_ids or cell["cell_type"] == "code":
            taking = False
        if taking and not course.has_tag(cell, UPDATE_NOTE):
            texts.append(_PLACEHOLDER.sub("", cell["source"]).strip())
    return "\n\n".join(filter(None, texts))


def _is_for_writing(cell: Cell) -> bool:
    return course.has_tag(cell, "learner-writes")


def _within(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
