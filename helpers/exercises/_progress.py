"""Where a learner stands, read from the verdicts that their notebooks have saved."""

import contextlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers import course
from helpers.language import tr

from ._catalogue import BY_ID, BY_LESSON
from ._practice import QUESTION_KINDS, TALLY_TYPE, Tally
from ._verdict import FAILED, NOT_ATTEMPTED, PASSED, RECORD_TYPE, Mark, mark_in, rank

_UNTOUCHED = Mark(NOT_ATTEMPTED)


@dataclass
class Standing:
    """One lesson: a mark for each exercise, the copy last worked on, and when that was saved."""

    lesson: course.Lesson
    marks: dict[str, Mark]
    file: str
    saved: float = 0.0

    @property
    def passed(self) -> list[str]:
        return [id for id, mark in self.marks.items() if mark.status == PASSED]

    @property
    def is_begun(self) -> bool:
        return self.saved > 0

    @property
    def left(self) -> list[str]:
        """The exercises of the main line that are not passed yet."""
        return [id for id in self.marks if id not in {*self.passed, *self.lesson.optional}]

    def add_saved(self, path: Path, notebook: Any) -> None:
        """Of a lesson's several copies, the best mark counts."""
        saved = path.stat().st_mtime
        found = (
            each for record in _records(notebook, RECORD_TYPE) for each in mark_in(record).items()
        )
        for id, mark in found:
            if id in self.marks and mark != _UNTOUCHED:
                self.marks[id] = max(mark, self.marks[id], key=rank)
                if saved >= self.saved:
                    self.saved, self.file = saved, path.name

    def add_unsaved(self, marks: Mapping[str, Mark]) -> None:
        """These come from the running kernel, and so are newer than any file."""
        for id in self.marks.keys() & marks.keys():
            self.saved = math.inf
            if marks[id] != _UNTOUCHED:
                self.marks[id] = marks[id]


def standings(
    folder: Path, unsaved: Mapping[str, Mark] | None = None, tally: Tally | None = None
) -> list[Standing]:
    """Every lesson, in order. The practice that the notebooks have saved is added to `tally`."""
    by_code = {
        code: Standing(lesson, {each.id: _UNTOUCHED for each in BY_LESSON[code]}, lesson.file)
        for code, lesson in course.outline().items()
    }
    practised: list[Any] = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        with contextlib.suppress(ValueError, OSError):
            notebook = course.read(path)
            practised += _records(notebook, TALLY_TYPE)
            if code := course.code_of(notebook):
                by_code[code].add_saved(path, notebook)
    if tally:
        tally.add_earlier(practised)
    for standing in by_code.values():
        standing.add_unsaved(unsaved or {})
    return list(by_code.values())


def _records(notebook: Any, media_type: str) -> Iterator[Any]:
    for cell in notebook["cells"]:
        with contextlib.suppress(AttributeError, TypeError):  # outputs edited out of shape
            yield from (each.get("data", {}).get(media_type) for each in cell.get("outputs", []))


def last_worked(lessons: list[Standing]) -> Standing:
    """The lesson in which an answer was last checked or, before any, the first."""
    begun = [each for each in lessons if each.is_begun]
    return max(reversed(begun), key=lambda each: each.saved, default=lessons[0])


def table(lessons: list[Standing]) -> str:
    width = max(len(each.lesson.title) for each in lessons)
    lines = []
    for each in lessons:
        name = f"{each.lesson.code:3} {each.lesson.title:{width}}"
        asked = len(each.marks) - len(each.lesson.optional)
        parts = [name, tr("{passed} of {asked}").format(passed=asked - len(each.left), asked=asked)]
        if not each.left:
            parts.append(tr("done"))
        if further := len(each.lesson.optional.intersection(each.passed)):
            parts.append(tr("(and {count} optional)").format(count=further))
        lines.append("  ".join(parts))
    return "\n".join(lines)


def advice(lessons: list[Standing], tally: Tally) -> str:
    """How the practice has gone, the mistakes that are still open, and what to do next."""
    mistakes = [
        _open_mistake(each.lesson, id, mark)
        for each in lessons
        for id, mark in each.marks.items()
        if mark.status == FAILED
    ]
    still_open = [tr("Still open:"), *mistakes] if mistakes else []
    return "\n".join([*_practice(tally), *still_open, _next_step(lessons)])


def _practice(tally: Tally) -> list[str]:
    if tally.problem or not tally.first_tries:
        return [tally.problem] if tally.problem else []
    missed = tally.missed
    ideas = [_idea_to_reread(name) for name in QUESTION_KINDS if name in missed]
    lead = " " + tr("These ideas will come up more often:") if missed else ""
    return [tr("Practice. {score}").format(score=tally.score) + lead, *ideas]


def _idea_to_reread(name: str) -> str:
    kind = QUESTION_KINDS[name]
    idea, section = tr(kind.idea), kind.ask(0).section
    return "- " + tr("""{idea}. Reread “{section}”, in
        lesson {lesson}.""").format(idea=idea, section=section, lesson=kind.lesson)


def _next_step(lessons: list[Standing]) -> str:
    """Look onward from the lesson in hand, and only then at those before it."""
    place = lessons.index(last_worked(lessons))
    for each in lessons[place:] + lessons[:place]:
        if not each.is_begun:
            return tr("Next: begin {file}").format(file=each.file)
        if each.left:
            return tr("Next: go on with `{exercise}` in {file}").format(
                exercise=each.left[0], file=each.file
            )
    return tr("Every lesson is done. Next: your_table.ipynb, with a table of your own.")


def _open_mistake(lesson: course.Lesson, id: str, mark: Mark) -> str:
    # Other slips are explained from the answer itself, which the record does not keep.
    why = BY_ID[id].explain(mark.mistake or "") or tr("Not yet. Run its cell again to see why.")
    sentences = [
        "-",
        tr("Lesson {lesson}, `{exercise}`.").format(lesson=lesson.code, exercise=id),
        why,
    ]
    if section := lesson.sections.get(id):
        sentences.append(tr("Reread “{section}”.").format(section=section))
    return " ".join(sentences)


def progress_text(folder: Path) -> str:
    """A line for each lesson in a copy of the course, its open mistakes, and what to do next."""
    tally = Tally.read(folder)
    lessons = standings(folder, tally=tally)
    return f"{table(lessons)}\n\n{advice(lessons, tally)}"


def keep_practice(folder: Path) -> str:
    """Copy a score that 1.2.0 left in cells' outputs to its file. The result is any problem."""
    tally = Tally.read(folder)
    standings(folder, tally=tally)
    tally.save()
    return tally.problem if tally.first_tries else ""


def lesson_in_hand(folder: Path) -> str:
    """The name of the notebook in which an answer was last checked, or else of the first."""
    return last_worked(standings(folder)).file
