"""The marks as a CSV, and as a summary for the terminal."""

import csv
import io
import textwrap
from collections import defaultdict

from .results import Results
from .students import NOT_A_NOTEBOOK

_RENAME = "Give it its student's id and name, or add a row for them. Then run grade again."


def as_csv(results: Results) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["student", *results.questions, "id", "total"])
    for marks in results.marks:
        name, student_id = _as_text(marks.student.name), _as_text(marks.student.id)
        statuses = [marks.verdict(exercise).status for exercise in results.questions]
        writer.writerow([name, *statuses, student_id, results.total(marks)])
    return file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and drops a number's leading zeros."""
    risky = cell.lstrip()[:1] in tuple("=+-@") or (cell.isdigit() and cell.startswith("0"))
    return f"'{cell}" if risky else cell


def set_aside(results: Results, nobodys: dict[str, list[str]]) -> dict[str, list[str]]:
    """For each reason, a line for each student who has such files."""
    lines = defaultdict(list, {reason: list(files) for reason, files in nobodys.items()})
    for marks in results.marks:
        by_reason = defaultdict(list)
        for file, reason in marks.student.set_aside:
            by_reason[reason].append(file)
        for reason, files in by_reason.items():
            lines[reason].append(f"{marks.student.name}: {', '.join(files)}")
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
    has_unowned_work = any(reason != NOT_A_NOTEBOOK for reason in nobodys)
    sections = {
        "Exercises failed most often": failing[:10],
        "Commonest mistakes, by number of students": mistakes,
        f"Exercises passed, out of {len(results.counted)}": [
            f"{results.total(each):3}  {each.student.name}" for each in results.marks
        ],
        **{f"Set aside, as {why}": each for why, each in set_aside(results, nobodys).items()},
        "To mark a notebook that went to nobody": [_RENAME] if has_unowned_work else [],
        "Problems": [
            f"{each.student.name}: {problem}" for each in results.marks for problem in each.problems
        ],
        "Check the total": results.cautions(),
    }
    return "\n\n".join(section(title, lines) for title, lines in sections.items() if lines)


def section(title: str, lines: list[str]) -> str:
    return "\n  ".join([f"{title}:", *lines])
