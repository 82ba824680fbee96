"""A learner who overwrites a lesson's tool is told at once, and the cure works."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from helpers.exercises import _notebook
from tests.support import lesson, read, tags

CELLS = [
    cell.source
    for cell in read(lesson("06")).cells
    if cell.id in ("l06-02", "l06-18", "l06-20") or "exercise" in tags(cell)
]


@pytest.fixture
def run(monkeypatch):
    """Runs a cell below some of lesson 06, and returns the names that were warned about."""
    shell, said = InteractiveShell.instance(), []
    monkeypatch.setattr(_notebook, "say", lambda text, **_: said.append(text.split("`")[1]))
    monkeypatch.setattr(_notebook, "show", lambda *_, **__: None)
    _notebook.watch_names()

    def run(*cells):
        said.clear()
        for cell in cells:
            shell.run_cell(cell).raise_error()
        return [name for name in said if name != "..."]

    assert run(*CELLS) == []
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("area = 0.75", "area"),
        ("def area(width):\n    return width", "area"),
        ("from sklearn import metrics", "metrics"),
        ("data = [1, 2]", "data"),
        ("hint = 3", "hint"),
    ],
)
def test_it_is_named_once_and_running_the_cells_above_brings_it_back(run, code, name):
    assert run(code, code) == [name]
    assert run(*CELLS, "assert area([0, 1], [1, 1]) == 1 and metrics.wilson_interval") == []
    assert run(code) == [name]


def test_a_built_in_is_watched_again_after_del(run):
    assert run("sum = 3", "sum = 4") == ["sum"]
    assert run("del sum", "sum = 5") == ["sum"]


@pytest.mark.parametrize(
    "cells",
    [
        ["def area(x, y):\n    return 0"],
        ["import numpy as np", "from helpers import metrics"],
        ["def mine():\n    pass", "mine = 1"],
        ["auc_by_pairs = 0.5"],
        ["def fpr():\n    pass", *CELLS],
    ],
)
def test_harmless_work_gets_no_warning(run, cells):
    assert run(*cells) == []
