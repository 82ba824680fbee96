"""Where a learner stands, read from the verdicts that their notebooks have saved."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers import course

from ._catalogue import BY_ID, BY_LESSON
from ._verdict import FAILED, NOT_ATTEMPTED, PASSED, RECORD_TYPE, Mark, mark_in, rank


@dataclass(frozen=True)
class Standing:
    """One lesson: a mark for each exercise, the copy last worked on, and when that was saved."""

    lesson: course.Lesson
    marks: dict[str, Mark]
    file: str
    saved: float

    @property
    def passed(self) -> list[str]:
        return [id for id, mark in self.marks.items() if mark.status == PASSED]

    @property
    def is_begun(self) -> bool:
        return self.saved > 0

    @property
    def is_done(self) -> bool:
        return len(self.passed) == len(self.marks)


def standings(folder: Path, unsaved: Mapping[str, Mark] | None = None) -> list[Standing]:
    """Every lesson, in order. Verdicts that are `unsaved` are newer than any in the files."""
    copies: dict[str | None, list[tuple[Path, Any]]] = {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        with contextlib.suppress(ValueError, OSError):
            notebook = course.read(path)
            copies.setdefault(course.code_of(notebook), []).append((path, notebook))
    return [
        _standing(lesson, copies.get(code, []), unsaved or {})
        for code, lesson in course.outline().items()
    ]


def _standing(
    lesson: course.Lesson, copies: list[tuple[Path, Any]], unsaved: Mapping[str, Mark]
) -> Standing:
    untouched, saved, file = Mark(NOT_ATTEMPTED), 0.0, lesson.file
    marks: dict[str, Mark] = {}
    for path, notebook in copies:
        for id, mark in _saved_marks(notebook):
            marks[id] = max(mark, marks.get(id, untouched), key=rank)
            if mark != untouched:
                saved, file = max((saved, file), (path.stat().st_mtime, path.name))
    marks |= {id: mark for id, mark in unsaved.items() if mark != untouched or id not in marks}
    asked = {}
    for exercise in BY_LESSON[lesson.code]:  # a retired question counts for its successor
        forms = [id for id in marks if id in BY_ID and BY_ID[id].replaced_by == exercise.id]
        forms = [exercise.id] * (exercise.id in marks or not forms) + forms
        id = max(forms, key=lambda form: rank(marks.get(form, untouched)))
        asked[id] = marks.get(id, untouched)
    return Standing(lesson, asked, file, float("inf") if asked.keys() & unsaved else saved)


def _saved_marks(notebook: Any) -> Iterator[tuple[str, Mark]]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            yield from ((id, Mark(NOT_ATTEMPTED)) for id in course.checked_ids(cell["source"]))
            with contextlib.suppress(AttributeError, TypeError):  # outputs edited out of shape
                for output in cell.get("outputs", []):
                    yield from mark_in(output.get("data", {}).get(RECORD_TYPE)).items()


def last_worked(lessons: list[Standing]) -> Standing:
    """The lesson in which an answer was last checked or, before any, the first."""
    begun = [each for each in lessons if each.is_begun]
    return max(reversed(begun), key=lambda each: each.saved, default=lessons[0])


def table(lessons: list[Standing]) -> str:
    width = max(len(each.lesson.title) for each in lessons)
    return "\n".join(
        f"{each.lesson.code:3} {each.lesson.title:{width}}  {len(each.passed)} of {len(each.marks)}"
        + "  done" * each.is_done
        for each in lessons
    )


def advice(lessons: list[Standing]) -> str:
    """The mistakes that are still open, and what to do next."""
    lines = [
        _open_mistake(each.lesson, id, mark)
        for each in lessons
        for id, mark in each.marks.items()
        if mark.status == FAILED
    ]
    place = lessons.index(last_worked(lessons))
    left = [each for each in lessons[place:] + lessons[:place] if not each.is_done]
    if not left:
        return "Every exercise is passed. Next: your_table.ipynb, with a table of your own."
    first = next(id for id in left[0].marks if id not in left[0].passed)
    step = f"go on with `{first}` in" if left[0].is_begun else "begin"
    return "\n".join([*["Still open:"] * bool(lines), *lines, f"Next: {step} {left[0].file}"])


def _open_mistake(lesson: course.Lesson, id: str, mark: Mark) -> str:
    exercise = BY_ID[id]
    slip = mark.mistake or ""
    why = exercise.explain(slip) or f"The slip: {slip.replace('-', ' ')}." if slip else "Not yet."
    section = lesson.sections.get(exercise.replaced_by or id)
    return f"- Lesson {lesson.code}, `{id}`. {why}" + f" Reread “{section}”." * bool(section)


def progress_text(folder: Path) -> str:
    """A line for each lesson in a copy of the course, its open mistakes, and what to do next."""
    lessons = standings(folder)
    return f"{table(lessons)}\n\n{advice(lessons)}"


def lesson_in_hand(folder: Path) -> str:
    """The name of the notebook in which an answer was last checked, or else of the first."""
    return last_worked(standings(folder)).file
