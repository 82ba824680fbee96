"""Add the verdicts up, for each student and for the class."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from helpers import course
from helpers.exercises import BY_ID, BY_LESSON, FAILED, NOT_ATTEMPTED, PASSED, Verdict, rank

from .runner import Outcome
from .students import Student
from .submission import UNTRIED

_MISSING = Verdict(NOT_ATTEMPTED, "This exercise was not in what you handed in.")


@dataclass
class Marks:
    """One student's verdicts. An exercise that is in several notebooks keeps its best."""

    student: Student
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @classmethod
    def combining(cls, student: Student, outcomes: Sequence[Outcome]) -> "Marks":
        marks = cls(student, problems=list(student.problems))
        for (file, notebook), outcome in list(zip(student.notebooks, outcomes, strict=True)):
            marks.problems += [f"{file}: {problem}" for problem in outcome.problems]
            statuses = {verdict.status for verdict in outcome.verdicts.values()}
            if statuses <= {NOT_ATTEMPTED} and not notebook.writing:
                student.notebooks.remove((file, notebook))
                student.set_aside.append((file, UNTRIED))
                continue
            if outcome.verdicts.keys() & marks.verdicts.keys():
                marks.problems.append(f"{file}: repeats a lesson, so the better marks count")
            for exercise, verdict in outcome.verdicts.items():
                marks.verdicts[exercise] = max(verdict, marks.verdict(exercise), key=rank)
        return marks

    @property
    def lessons(self) -> set[str]:
        return {notebook.lesson for _, notebook in self.student.notebooks if notebook.lesson}

    def verdict(self, exercise: str) -> Verdict:
        return self.verdicts.get(exercise, _MISSING)

    def has_any_of(self, questions: Collection[str]) -> bool:
        return any(exercise in questions for exercise in self.verdicts)


def require_agreed_lessons(students: list[Student]) -> None:
    """A scaled mark depends on what was set, and one student who works ahead must not decide it."""
    handed_in = [{each.lesson for _, each in s.notebooks} for s in students if s.notebooks]
    counts = Counter(lesson for lessons in handed_in for lesson in lessons if lesson)
    if any(2 * count < len(handed_in) for count in counts.values()):
        found = ", ".join(f"{counts[code]} did {code}" for code in sorted(counts))
        most = ",".join(code for code in sorted(counts) if 2 * counts[code] >= len(handed_in))
        raise ValueError(
            f"Which lessons did you set? Of {len(handed_in)} students, {found}. The marks are"
            f" scaled, so name the lessons that count, as in --lessons {most or min(counts)}"
        )


@dataclass(frozen=True)
class Tally:
    """How one exercise went, among the students whose notebooks hold it."""

    exercise: str
    passed: int
    failed: int
    unnamed: int
    students: int


@dataclass(frozen=True)
class CommonMistake:
    exercise: str
    code: str
    students: int
    explanation: str


class Results:
    """`questions` are all the exercises that are marked, and `counted` make the total."""

    def __init__(self, marks: list[Marks], lessons: Collection[str] | None = None) -> None:
        self.marks = marks
        self._met = {exercise for each in marks for exercise in each.verdicts}
        asked = {code: [each.id for each in BY_LESSON[code]] for code in BY_LESSON}
        lessons = lessons or {
            *(lesson for each in marks for lesson in each.lessons),
            *(code for code, ids in asked.items() if self._met.intersection(ids)),
        }
        self.lessons = {code: ids for code, ids in asked.items() if code in lessons}
        self.questions = [exercise for ids in self.lessons.values() for exercise in ids]
        optional = {id for lesson in course.outline().values() for id in lesson.optional}
        self.counted = [exercise for exercise in self.questions if exercise not in optional]

    def total(self, marks: Marks) -> int:
        return sum(marks.verdict(question).status == PASSED for question in self.counted)

    def tallies(self) -> list[Tally]:
        """The exercise with the highest failure rate comes first."""
        tallies = []
        for exercise in filter(self._met.__contains__, self.questions):
            verdicts = [each.verdicts[exercise] for each in self.marks if exercise in each.verdicts]
            passed = sum(each.status == PASSED for each in verdicts)
            failed = [each for each in verdicts if each.status == FAILED]
            unnamed = sum(not each.mistake for each in failed)
            tallies.append(Tally(exercise, passed, len(failed), unnamed, len(verdicts)))
        return sorted(tallies, key=lambda each: (-each.failed / each.students, -each.failed))

    def commonest_mistakes(self, how_many: int = 10) -> list[CommonMistake]:
        made = [
            (exercise, verdict.mistake, verdict.message)
            for each in self.marks
            for exercise, verdict in each.verdicts.items()
            if verdict.mistake
        ]
        # A slip that the checker found for itself is explained only in the verdict.
        explanations = {(exercise, code): f"For example: {text}" for exercise, code, text in made}
        commonest = Counter((exercise, code) for exercise, code, _ in made).most_common(how_many)
        return [
            CommonMistake(id, code, students, BY_ID[id].explain(code) or explanations[id, code])
            for (id, code), students in commonest
        ]

    def cautions(self) -> list[str]:
        """Reasons why the total may be out of more than the teacher set."""
        cautions = []
        marked = [each for each in self.marks if each.verdicts]
        for lesson, questions in self.lessons.items():
            count = sum(each.has_any_of(questions) for each in marked)
            unmet = [each for each in questions if each in self.counted and each not in self._met]
            if 2 * count < len(marked):
                cautions.append(
                    f"Only {count} of {len(marked)} handed in lesson {lesson}, yet it counts in "
                    "every total. To leave it out, name the others with --lessons."
                )
            elif unmet:
                cautions.append(f"No notebook holds {', '.join(unmet)}, yet every total counts it.")
        return cautions
