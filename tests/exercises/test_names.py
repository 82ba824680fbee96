"""A learner who overwrites a lesson's tool or data is told at once, and the cure works."""

import re

import matplotlib.pyplot as plt
import pytest
from IPython.core.interactiveshell import InteractiveShell

from helpers.exercises import _names, _notebook
from tests.support import answered, lesson, read


def cells_of(code, upto):
    cells = [cell for cell in read(lesson(code)).cells if cell.cell_type == "code"]
    return cells[: 1 + next(n for n, cell in enumerate(cells) if upto in cell.source)]


@pytest.fixture
def run(monkeypatch):
    """Runs a lesson's cells or typed ones, and returns the names that were warned about."""
    shell, said = InteractiveShell.instance(), []
    monkeypatch.setattr(_names, "say", lambda text, **_: said.append(text.split("`")[1]))
    monkeypatch.setattr(_notebook, "show", lambda *_, **__: None)
    monkeypatch.setattr(plt, "show", lambda *_, **__: plt.close("all"))
    _names.watch_names()

    def run(*cells, **options):
        said.clear()
        for cell in cells:
            shell.run_cell(getattr(cell, "source", cell), **options).raise_error()
        return list(said)

    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("code", "upto", "typed"),
    [
        ("06", "def area", "area = 0.75"),
        ("06", "def area", "def area(width):\n    return width"),
        ("03", "import", "from sklearn import metrics"),
        ("03", "import", "hint = 3"),
        ("12", "distance_by_hand", "cancer = 5"),
        ("12", "distance_by_hand", 'cancer = answer = 5\ncheck("distance_by_hand", answer)'),
    ],
)
def test_it_is_named_once_and_running_the_cells_above_brings_it_back(run, code, upto, typed):
    above, name = cells_of(code, upto), re.search(r"\w+(?= =|\(|$)", typed)[0]
    assert run(*above) == []
    assert run(typed, typed) == [name]
    assert run(*above) == []
    assert run(typed) == [name]


def test_a_built_in_is_watched_again_after_del(run):
    assert run("pass", "sum = 3", "sum = 4") == ["sum"]
    assert run("del sum", "sum = 5") == ["sum"]


@pytest.mark.parametrize(
    ("code", "upto", "typed"),
    [
        ("03", 'false_positive_rate", f', ["precision = 0.3"]),
        ("04", "f1_from_counts", ["f1 = 0.3"]),
        ("06", "auc_by_pairs", ["area = 0.75"]),
        ("06", "def area", ["def area(x, y):\n    return 0"]),
        ("12", "distance_by_hand", ["cancer = cancer", "past = past.copy()"]),
        ("03", "import", ["import numpy as np", "from helpers import metrics"]),
        ("03", "import", ["def mine():\n    pass", "mine = 1"]),
    ],
)
def test_harmless_work_gets_no_warning(run, code, upto, typed):
    assert run(*cells_of(code, upto), *typed) == []


def test_a_function_changed_in_a_cell_of_ones_own_is_named(run):
    run(*cells_of("06", "def area"))
    assert run("def area(x, y):\n    return 0", cell_id="mine") == ["area"]


def test_an_edit_of_the_cell_that_makes_a_name_is_no_overwriting(run):
    *above, cell = cells_of("12", "cancer =")
    run(*above, cell)
    assert run(f"{cell.source}\ncancer = dict(cancer, mine=1)", cell_id=cell.id) == []


@pytest.mark.filterwarnings("always")
@pytest.mark.parametrize("code", ["03", "04b", "09", "12"])
def test_a_lesson_worked_with_its_solutions_gets_no_warning(run, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(*(cell for cell in answered(lesson(code)).cells if cell.cell_type == "code")) == []
