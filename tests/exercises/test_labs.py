"""The labs' steps, tried by their solutions, by other sound routes and by flawed ones."""

import contextlib
import io
import re
import warnings
from functools import cache

import joblib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

from helpers.exercises import BY_ID, check
from tests.exercises.lab_routes import FLAWED, SOUND, TOOLS
from tests.messages import in_both
from tests.support import LABS, code_of, exercise_cells, read

LAB_OF = {name: path for path in LABS for name, _ in exercise_cells(read(path))}
each_lab = pytest.mark.parametrize("path", LABS, ids=code_of)


def fingerprint(namespace):
    kinds = pd.DataFrame, pd.Series, np.ndarray, BaseEstimator
    made = {name: each for name, each in namespace.items() if isinstance(each, kinds)}
    for name in ("tuned", "search"):  # their scorers and results cannot be hashed
        made.pop(name, None)
    return joblib.hash(made), plt.get_fignums(), joblib.hash(np.random.get_state())


def attempt(code, cell, namespace):
    """Run code in a step's cell. Its check must change nothing, and agree in another language."""
    with warnings.catch_warnings(action="ignore"):
        exec(code, namespace)
    before = fingerprint(namespace)
    verdict, other = in_both(lambda: eval(cell.source.splitlines()[-1], namespace))
    assert (other.status, other.mistake) == (verdict.status, verdict.mistake), other.message
    assert fingerprint(namespace) == before
    plt.close("all")
    return verdict


@cache
def worked(path):
    """(cell, the names on hand before it, the solution's verdict) for each step, and all output.

    Only the names in a step's stub are kept, since a learner's own route may set no others.
    """
    notebook, namespace, steps = read(path), {}, {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(next(cell.source for cell in notebook.cells if cell.cell_type == "code"), namespace)
        for name, cell in exercise_cells(notebook):
            before, during = dict(namespace), dict(namespace)
            steps[name] = cell, before, attempt(BY_ID[name].solution_code(), cell, during)
            in_stub = during.keys() & set(re.findall(r"\w+", cell.source))
            namespace |= {word: during[word] for word in in_stub}
    return steps, printed.getvalue()


def tried(name, code):
    cell, before, _ = worked(LAB_OF[name])[0][name]
    return attempt(TOOLS + code, cell, dict(before))


@each_lab
def test_each_solution_passes_and_the_next_works_from_it(path):
    assert [v.message for _, _, v in worked(path)[0].values() if v.status != "passed"] == []


@each_lab
def test_a_model_answer_quotes_what_the_worked_lab_shows(path):
    shown = set(map(float, re.findall(r"\d+\.?\d*", worked(path)[1].replace(",", ""))))
    for cell in read(path).cells:
        if cell.source.startswith("<details>"):
            for figure, percent in re.findall(r"(\d(?:[\d,.]*\d)?)(%?)", cell.source):
                value = float(figure.replace(",", ""))
                assert shown & {value, round(value / 100, 4) if percent else value}, figure


@each_lab
def test_a_lab_takes_only_the_path_and_the_checker_from_helpers(path):
    notebook = read(path)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code = [each for each in code if "plots.Sketch" not in each]  # our drawings, which are folded
    code += [BY_ID[name].solution_code() for name, _ in exercise_cells(notebook)]
    used = set(re.findall(r"^from helpers\S* import .*|\bdata\.\w+", "\n".join(code), re.MULTILINE))
    assert used == {
        "from helpers import data",
        "from helpers.exercises import check, hint, progress, solution",
        "data.path",
    }


@pytest.mark.parametrize(("name", "code"), SOUND, ids=[name for name, _ in SOUND])
def test_a_sound_route_passes(name, code):
    verdict = tried(name, code)
    assert verdict.status == "passed", verdict.message


@pytest.mark.parametrize(("name", "code", "flaw"), FLAWED, ids=[f"{n}-{f}" for n, _, f in FLAWED])
def test_a_flaw_is_named(name, code, flaw):
    verdict = tried(name, code)
    assert (verdict.status, verdict.mistake) == ("failed", flaw), verdict.message


def test_checking_a_drawing_leaves_the_learners_figure_alone(tmp_path):
    def draw_roc(y_true, y_score):
        plt.plot([0, 1], [0, 1])
        plt.savefig(tmp_path / "mine.png")
        raise ValueError("halfway")

    figure, ax = plt.subplots()
    assert "ValueError: halfway" in check("draw_roc", draw_roc).message
    assert (plt.get_fignums(), plt.gca(), len(ax.lines)) == ([figure.number], ax, 0)
    assert list(tmp_path.iterdir()) == []
    plt.close(figure)


def test_the_capstone_places_a_rule_among_baselines_that_it_worked_out():
    message = tried("crash_decision", "def crash_decision(t): return [1] * len(t)").message
    assert "`110` flagging nobody" in message and "`994` YOUR RULE" in message
    assert "`74` the best one-column rule, `impact_speed` of 55+ km/h" in message
    assert "`89` logistic regression, threshold chosen without the weights" in message
    assert "your threshold" not in message


def test_a_word_that_was_not_encoded_is_traced_to_its_column():
    steps = 'make_column_transformer((OneHotEncoder(), ["day"]), remainder=StandardScaler())'
    verdict = tried("jobs_pipeline", f"model = make_pipeline({steps}, LogisticRegression())")
    assert verdict.message.endswith("That word is in the column `protocol`.")


def test_the_jobs_lab_judges_each_model_by_the_owners_condition():
    said = {name: step[2].message for name, step in worked(LAB_OF["jobs_rival"])[0].items()}
    assert "so the owner would refuse it" in said["jobs_cross_validation"]
    assert "which is above one half" in said["jobs_rival"]
    assert "Every low end is above one half" in said["jobs_intervals"]
