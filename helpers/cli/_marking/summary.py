"""The marks as a CSV, and as a summary for the terminal."""

import textwrap
from collections import defaultdict

from .results import Results
from .sheet import new_sheet


def as_csv(results: Results) -> bytes:
    rows = [["student", *results.questions, "id", "total"]]
    for marks in results.marks:
        statuses = [marks.verdict(exercise).status for exercise in results.questions]
        rows.append([marks.student.name, *statuses, marks.student.id, str(results.total(marks))])
    return new_sheet(rows)


def some_of(files: list[str]) -> list[str]:
    """A whole copy of the course would fill the screen."""
    return files if len(files) <= 4 else [*files[:3], f"and {len(files) - 3} more"]


def set_aside(results: Results, nobodys: dict[str, list[str]]) -> dict[str, list[str]]:
    """For each reason, a line for each student who has such files."""
    lines = defaultdict(list, {reason: some_of(list(files)) for reason, files in nobodys.items()})
    for marks in results.marks:
        by_reason = defaultdict(list)
        for file, reason in marks.student.set_aside:
            by_reason[reason].append(file)
        for reason, files in by_reason.items():
            lines[reason].append(f"{marks.student.name}: {', '.join(some_of(files))}")
    return lines


def as_summary(results: Results, nobodys: dict[str, list[str]]) -> str:
    failing = [
        f"{each.failed:3} of {each.students}  {each.exercise}"
        + (f", {each.unnamed} with a slip that has no name" if each.unnamed else "")
        for each in results.tallies()
        if each.failed
    ]
    mistakes = []
    for each in results.commonest_mistakes():
        mistakes.append(f"{each.students:3}  {each.exercise}: {each.code}")
        mistakes += [f"     {line}" for line in textwrap.wrap(each.explanation, 81)]
    sections = {
        "Exercises failed most often": failing[:10],
        "Commonest mistakes, by number of students": mistakes,
        f"Exercises passed, out of {len(results.counted)}": [
            f"{results.total(each) if each.verdicts else '-':>3}  {each.student.name}"
            for each in results.marks
        ],
        **{f"Set aside, as {why}": each for why, each in set_aside(results, nobodys).items()},
        "Problems": [
            f"{each.student.name}: {problem}" for each in results.marks for problem in each.problems
        ],
        "Check the total": results.cautions(),
    }
    return "\n\n".join(section(title, lines) for title, lines in sections.items() if lines)


def section(title: str, lines: list[str]) -> str:
    return "\n  ".join([f"{title}:", *lines])
