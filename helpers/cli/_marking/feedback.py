"""A page for each student, and one for the teacher."""

import re
from pathlib import Path
from typing import Any

import mistune

from helpers.course import outline

from .._pages import render
from .results import Results
from .students import Student
from .submission import lesson_of, rubric
from .summary import set_aside, some_of

TEACHERS_PAGE = "teacher.html"
STUDENTS_FOLDER, STUDENTS_PAGES = "students", "* feedback*.html"


def feedback_paths(folder: Path, students: list[Student]) -> list[Path]:
    """A page for each student, in order, and last the teacher's."""
    files = _file_names([student.name for student in students])
    return [*(folder / STUDENTS_FOLDER / file for file in files), folder / TEACHERS_PAGE]


def feedback_pages(
    folder: Path, results: Results, nobodys: dict[str, list[str]]
) -> dict[Path, bytes]:
    shared = {"results": results, "title_of": _title_of, "section_of": _section_of}
    *own_paths, teachers_path = feedback_paths(folder, [marks.student for marks in results.marks])
    pages = {
        path: render("feedback-student.html", **shared, marks=marks, some_of=some_of)
        for path, marks in zip(own_paths, results.marks, strict=True)
    }
    pages[teachers_path] = render(
        "feedback-teacher.html",
        **shared,
        pages=[f"{STUDENTS_FOLDER}/{path.name}" for path in own_paths],
        written=_written_answers(results),
        set_aside=set_aside(results, nobodys),
    )
    # JSON can hold half an emoji.
    return {path: page.encode(errors="replace") for path, page in pages.items()}


def _file_names(names: list[str]) -> list[str]:
    """Legal on any system, and distinct even where letter case makes no difference."""
    files: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[^\w ()'-]+", "_", name)[:50].strip()
        file, copy = f"{stem} feedback.html", 1
        while file.casefold() in files:
            copy += 1
            file = f"{stem} feedback {copy}.html"
        files[file.casefold()] = file
    return list(files.values())


def _title_of(lesson: str) -> str:
    return f"{lesson} · {outline()[lesson].title}" if lesson in outline() else lesson.capitalize()


def _section_of(exercise: str) -> tuple[str, str] | None:
    """The lesson and the heading under which an exercise is taught."""
    lesson = outline().get(lesson_of(exercise) or "")
    heading = lesson and lesson.sections.get(exercise)
    return (lesson.code, heading) if lesson and heading else None


def _written_answers(results: Results) -> list[dict[str, Any]]:
    written = []
    for lesson in results.lessons:
        texts = [
            (marks.student.name, notebook.writing)
            for marks in results.marks
            for _, notebook in marks.student.notebooks
            if notebook.lesson == lesson
        ]
        answers = [(name, text) for name, text in dict.fromkeys(texts) if text]
        silent = [name for name in dict(texts) if name not in dict(answers)]
        # Opened, so that the model answer is printed too.
        guide = [
            mistune.html(text.replace("<details>", "<details open>")) for text in rubric(lesson)
        ]
        if answers or (guide and silent):
            written.append(
                {"lesson": lesson, "rubric": guide, "answers": answers, "silent": silent}
            )
    return written
