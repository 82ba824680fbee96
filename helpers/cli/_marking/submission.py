"""Read one handed-in file: its code, what the student wrote in words, or why it is not marked."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from helpers import course
from helpers._code import shipped_in
from helpers._resources import NOTEBOOKS
from helpers.exercises import BY_LESSON, REPLACED

from .._copies import UPDATE_NOTE
from .download import NOTEBOOK_ENDING, Entry, Place

PRACTICE = "practice"
NOT_A_NOTEBOOK, UNTRIED = "it is not a notebook", "nothing in it was attempted"
_NOT_SET = "it is not one of the lessons that were set"
_SAMPLE_FOLDERS = {("tests", "fixtures"), ("tools", "templates")}  # in a clone of the course
_RECEIPT = re.compile(r"_attempt_[\d-]{19}\.txt$")
_COURSE_CELL_ID = re.compile(r"l\d\d[ab]?-")
# A copy for Colab begins with one, which would replace the course that is doing the marking.
_INSTALL = re.compile(r"^([ \t]*)[%!] *(pip3?|conda|uv) .*", re.MULTILINE)
_CAPTURE = re.compile(r"\A\s*%%capture\b.*")  # which would swallow the verdict
_LONGEST_PLACEHOLDER = 100  # characters, so that a long line is not hashed at every length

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

    @property
    def is_untouched(self) -> bool:
        """Whether it is plain without running it that nothing was attempted."""
        checking = (source for source in self.code.values() if re.search(r"\bcheck *\(", source))
        return not self.writing and all(map(shipped_in, checking))


@dataclass(eq=False)
class File:
    """`reason` says why it is set aside. `receipt` has the name and username in Blackboard's."""

    entry: Entry
    submission: Submission | None = None
    error: str = ""
    reason: str = ""
    receipt: tuple[str, ...] = ()

    @classmethod
    def opened(cls, entry: Entry, lessons: Collection[str] | None) -> "File":
        try:
            if entry.place[-3:-1] in _SAMPLE_FOLDERS and entry.is_notebook:
                return cls(entry, reason="it is one of the course's own samples")
            if entry.path and entry.is_notebook:
                submission = read_submission(entry.path)
                return cls(entry, submission, reason=_why_not_marked(submission, lessons))
            if entry.path and _RECEIPT.search(entry.place[-1]):
                with entry.path.open(encoding="utf-8-sig", errors="replace") as text:
                    line = re.fullmatch(r"[^:]+: (.+) \((.+)\)", text.readline(300).strip())
                who = line.groups() if line else ()
                return cls(entry, reason="it is Blackboard's receipt", receipt=who)
            return cls(entry, error=entry.error, reason="" if entry.error else NOT_A_NOTEBOOK)
        except (ValueError, OSError) as error:
            return cls(entry, error=str(error))

    @property
    def is_work(self) -> bool:
        """An attempt at any lesson, or a file that might have been one."""
        return self.reason in ("", _NOT_SET)

    @property
    def lesson(self) -> str | None:
        lesson = self.submission.lesson if self.submission else None
        return None if lesson == PRACTICE else lesson

    @property
    def path(self) -> str:
        return "/".join(self.entry.place)

    @property
    def stem(self) -> str:
        """With the "(1)" of a second download, which may be another student's file."""
        return re.sub(r"^Copy of |(-Copy\d+)+$", "", NOTEBOOK_ENDING.sub("", self.entry.place[-1]))

    @property
    def folders(self) -> list[Place]:
        """Those that hold it, the nearest first."""
        return [self.entry.place[:depth] for depth in reversed(range(len(self.entry.place)))]

    def repeats(self, earlier: "File") -> bool:
        mine, theirs = (
            each.submission.checked if each.submission else set() for each in (self, earlier)
        )
        return self.is_work and self.lesson == earlier.lesson and bool(mine & theirs)


def _why_not_marked(submission: Submission, lessons: Collection[str] | None) -> str:
    if submission.lesson == PRACTICE:
        return "it is for practice"
    if submission.is_untouched:
        return UNTRIED
    return _NOT_SET if lessons and submission.lesson not in {*lessons, None} else ""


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
    submission.code = _without_spare_stubs(code)
    return submission


def lesson_of(exercise: str) -> str | None:
    for lesson, asked in BY_LESSON.items():
        if any(each.id == REPLACED.get(exercise, exercise) for each in asked):
            return lesson
    return None


def rubric(lesson: str) -> list[str]:
    """The lesson's own Markdown round each written answer: the task, any rubric, a model answer."""
    if lesson not in course.outline():
        return []
    cells = course.read(NOTEBOOKS / course.outline()[lesson].file)["cells"]
    texts = []
    for place, cell in enumerate(cells):
        if _is_for_writing(cell):
            after = [each["source"] for each in cells[place + 1 : place + 3]]
            model_answer = next((n for n, text in enumerate(after, 1) if "<details" in text), 0)
            texts += [cells[place - 1]["source"], *after[:model_answer]]
    return texts


def _without_spare_stubs(code: dict[int, str]) -> dict[int, str]:
    """An untouched cell left below its answered copy would put `...` back for the later steps."""
    kept: dict[int, str] = {}
    answered: set[str] = set()
    for place, source in code.items():
        checks = set(course.checked_ids(source))
        if not (checks & answered and shipped_in(source)):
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
        if taking and not course.has_tag(cell, UPDATE_NOTE) and not shipped_in(cell["source"]):
            texts.append("\n".join(map(_without_placeholder, cell["source"].split("\n"))).strip())
    return "\n\n".join(filter(None, texts))


def _without_placeholder(line: str) -> str:
    """A student may type before it or after it. It is known by its fingerprint, not its words."""
    for size in range(1, min(len(line), _LONGEST_PLACEHOLDER) + 1):
        for part, rest in [(line[:size], line[size:]), (line[-size:], line[:-size])]:
            if course.fingerprint(part) in _placeholders():
                return rest
    return line


@cache
def _placeholders() -> set[str]:
    """The fingerprint of every text that a lesson's cell for writing has had."""
    return {
        fingerprint
        for lesson in course.outline().values()
        for cell in filter(_is_for_writing, course.read(NOTEBOOKS / lesson.file)["cells"])
        for fingerprint in course.history()[lesson.file][cell["id"]]
    }


def _is_for_writing(cell: Cell) -> bool:
    return course.has_tag(cell, "learner-writes")


def _within(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
