"""The teacher's plans fit the lessons."""

import itertools
import re

import nbformat
import pytest

from helpers.cli._marking.submission import read_submission
from helpers.exercises import BY_ID
from tests.support import (
    LESSONS,
    ROOT,
    answered,
    code_of,
    exercise_cells,
    lesson,
    minutes,
    read,
    tags,
)

CORES = ["01", "02", "03", "05", "06", "09"]


def guide(name):
    return (ROOT / "docs" / "teaching" / name).read_text(encoding="utf-8")


def plan(heading):
    """The rows of the first table under a heading."""
    section = guide("plans.md").split(f"## {heading}\n")[1]
    table = re.search(r"(?:^\|.*\n)+", section, re.MULTILINE)[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]


def core_of(notebook):
    notebook.cells = [cell for cell in notebook.cells if "core" in tags(cell)]
    return notebook


@pytest.mark.parametrize("number", CORES)
def test_a_core_runs_alone(number, tmp_path, runner):
    core = core_of(answered(lesson(number)))
    nbformat.write(core, tmp_path / "core.ipynb")
    outcome = runner.run(read_submission(tmp_path / "core.ipynb"))
    assert outcome.problems == []
    assert {verdict.status for verdict in outcome.verdicts.values()} == {"passed"}


@pytest.mark.parametrize(("heading", "total"), [("A 90-minute workshop", 90), ("A half day", 240)])
def test_a_timetable_has_no_gaps_and_gives_each_lesson_its_time(heading, total):
    rows = plan(heading)
    ends = list(itertools.accumulate(int(row[1]) for row in rows))
    assert [row[0] for row in rows] == [
        f"{start // 60}:{start % 60:02}" for start in [0, *ends[:-1]]
    ]
    assert ends[-1] == total
    for _, length, what, names in rows:
        assert set(re.findall(r"`(\w+)`", names)) <= set(BY_ID)
        if match := re.match(r"Lesson (\d\d), whole", what):
            assert int(length) == minutes(lesson(match[1]))
        if match := re.match(r"Lesson (\d\d), core", what):
            assert 10 <= int(length) <= 20
            in_core = [name for name, _ in exercise_cells(core_of(read(lesson(match[1]))))]
            assert re.findall(r"`(\w+)`", names) == in_core


def test_the_workshop_is_made_of_the_cores():
    assert re.findall(r"Lesson (\d\d), core", str(plan("A 90-minute workshop"))) == CORES
    assert [code_of(path) for path in LESSONS if core_of(read(path)).cells] == CORES


@pytest.mark.parametrize("number", CORES)
def test_each_core_question_is_on_a_slide(number):
    core = core_of(read(lesson(number)))
    questions = [core.cells[core.cells.index(cell) - 1] for _, cell in exercise_cells(core)]
    assert {cell.metadata.slideshow.slide_type for cell in questions} == {"slide"}


def test_the_weekend_and_the_workshop_fit_their_minutes(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from outline import minutes_for

    weekend = [path for path in LESSONS if "01" <= code_of(path) <= "11b" or code_of(path) == "19"]
    your_table = minutes_for(read(ROOT / "notebooks" / "your_table.ipynb").cells)
    assert sum(map(minutes, weekend)) + your_table <= 14 * 60
    assert sum(minutes_for(core_of(read(lesson(number))).cells) for number in CORES) <= 90


def test_the_unit_covers_every_lesson_once_and_adds_up():
    covered = []
    for _, in_class, class_minutes, at_home, home_minutes, _ in plan("A six-week unit"):
        for lessons, total in [(in_class, class_minutes), (at_home, home_minutes)]:
            numbers = re.findall(r"\d\d[ab]?", lessons)
            assert sum(minutes(lesson(number)) for number in numbers) == int(total)
            covered += numbers
        assert int(class_minutes) <= 2 * 90
    assert covered == [code_of(path) for path in LESSONS]


def test_every_lesson_has_notes():
    sections = re.split(r"^## ", guide("notes.md"), flags=re.MULTILINE)[1:]
    assert [section.split()[0] for section in sections] == [code_of(path) for path in LESSONS]
    for section in sections:
        assert re.findall(r"^\*\*(\w+)", section, re.MULTILINE) == [
            "Idea",
            "Stumble",
            "Hands",
            "Discuss",
        ]
