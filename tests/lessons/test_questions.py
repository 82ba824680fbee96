"""A question is in a notebook and its answer is in helpers, and the two must not drift apart."""

import ast
import re

import pytest

from helpers.exercises import BY_ID, Number
from tests.support import LESSONS, code_of, exercise_cells, read

FIGURE = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w)|\b(?:True|False)\b")
NOT_A_FIGURE = re.compile(r"^#.*|\]\([^)]*\)|\b(?:[Ll]esson|[Ll]ab)s? \d\d[ab]?", re.MULTILINE)
DECIMALS = {"one": 1, "two": 2, "three": 3, "four": 4}


def questions():
    for path in LESSONS:
        notebook = read(path)
        for name, cell in exercise_cells(notebook):
            if name in BY_ID:  # test_shape.py names one that is missing
                yield name, (BY_ID[name], path, notebook.cells[notebook.cells.index(cell) - 1])


QUESTIONS = dict(questions())
NUMBERS = [name for name in QUESTIONS if isinstance(BY_ID[name], Number)]


def figures_in(cell, exercise):
    figures = FIGURE.findall(NOT_A_FIGURE.sub(" ", cell.source))
    are_only_labels = set(figures) <= {"0", "1", "True", "False"}
    return "" if are_only_labels and not isinstance(exercise, Number) else " ".join(figures)


def file_of(path):
    return f"helpers/exercises/_lessons/lesson_{code_of(path)}.py"


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_answer_was_worked_out_for_the_figures_in_the_question(name):
    exercise, path, cell = QUESTIONS[name]
    if (figures := figures_in(cell, exercise)) != exercise.asked_with:
        pytest.fail(
            f"In {path.name}, the question of {name} has the figures: {figures}\n"
            f"In {file_of(path)}, its answer is for: {exercise.asked_with or 'none'}\n"
            "Work out its answer, formula, figures, mistakes, hints and reasoning again there,"
            f' and then set asked_with="{figures}".',
            pytrace=False,
        )


def value(figure):
    return float(figure.replace(",", "").rstrip("%")) / (100 if figure.endswith("%") else 1)


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_is_checked_as_it_is_asked(name):
    exercise, path, cell = QUESTIONS[name]
    where = f"{name} in {file_of(path)}"
    if places := re.search(rf"({'|'.join(DECIMALS)}) decimal", cell.source):
        assert exercise.decimals == DECIMALS[places[1]], f"Set the decimals of {where}."
    if exercise.formula and exercise.asked_with and not exercise.working:
        nodes = ast.walk(ast.parse(exercise.formula))
        # A single digit may be a count of the question's figures, or a part of the method.
        used = {node.value for node in nodes if isinstance(node, ast.Constant)} - {*range(10), 0.5}
        stale = used - set(map(value, exercise.asked_with.split()))
        assert not stale, f"The formula of {where} uses figures that its question lacks."
