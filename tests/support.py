"""What several test modules share."""

import importlib.util
import os
import re
import shutil
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import pytest

from helpers.course import checked_ids
from helpers.exercises import BY_ID

ROOT = Path(__file__).resolve().parent.parent
# Running the notebooks leaves other files beside them.
SHIPPED = sorted(path for kind in ("ipynb", "md") for path in ROOT.glob(f"notebooks/*.{kind}"))
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
YOUR_TABLE = ROOT / "notebooks" / "your_table.ipynb"
LABS = [path for path in LESSONS if re.search("_(lab|capstone)_", path.name)]
# A new, small lesson may do with less than these have.
FULL_LESSONS = {f"{n:02}" for n in range(1, 21)}


def code_of(path):
    return path.name.partition("_")[0]


each_lesson = pytest.mark.parametrize("path", LESSONS, ids=code_of)


def require(hint, module=None, program=None):
    """Skip without an optional tool, except under .ci/run, where nothing may skip."""
    if not (importlib.util.find_spec(module) if module else shutil.which(program)):
        stop = pytest.fail if os.environ.get("BEYOND_ACCURACY_NO_SKIPS") else pytest.skip
        stop(f"needs {module or program}: {hint}")


def lesson(number):
    return next(path for path in LESSONS if number in (code_of(path), path.name))


def read(path):
    return nbformat.read(path, as_version=4)


def tags(cell):
    return cell.metadata.get("tags", [])


def exercise_cells(notebook):
    """(id, cell) for each exercise, in order."""
    cells = [cell for cell in notebook.cells if "exercise" in tags(cell)]
    return [(checked_ids(cell.source)[0], cell) for cell in cells]


def answered(path, **answers):
    """The lesson with each exercise given its solution, or the code in `answers`."""
    notebook = read(path)
    for exercise_id, cell in exercise_cells(notebook):
        code = answers.get(exercise_id, BY_ID[exercise_id].solution_code())
        cell.source = f"{code}\n\n{cell.source.splitlines()[-1]}"
    return notebook


def minutes(path):
    return read(path).cells[0].metadata.minutes


def run_your_table(notebook=None, **settings):
    """Runs every cell, and returns the notebook's names. Any settings stand in for its own."""
    names = {}
    with mock.patch.object(plt, "show", plt.close):
        for cell in (notebook or read(YOUR_TABLE)).cells:
            if cell.id == "yours-settings" and settings:
                names |= {"cost_of_a_miss": None, "budget": None} | settings
            elif cell.cell_type == "code":
                exec(cell.source, names)
    return names
