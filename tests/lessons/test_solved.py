"""Each lesson, filled in with its solutions, passes its checks and survives scratch work."""

import ast

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from helpers.cli._marking.submission import read_submission
from helpers.exercises import BY_LESSON
from tests.support import LABS, LESSONS, answered, code_of, exercise_cells

# What learners call things while they work an answer out or try a function.
EVERYDAY_NAMES = """
    a b c d e f i j k m n p q r s t w x y z X tp fp fn tn TP FP FN TN y_true y_pred y_score y_prob
    accuracy precision recall specificity fpr tpr f1 auc ap area brier loss beta prevalence baseline
    total count counts result right wrong correct errors share rate rates mean sd std low high width
    mask flagged flags caught found missed misses alarms false_alarms positives negatives pairs wins
    ill healthy bad good spam faulty parts patients people support macro weighted weights matrix
    truth labels predicted predictions score scores probability threshold thresholds values rows
    cost costs table distances votes gap gaps train test coefficients intercept features names
    total_cost brier_score corrected saving net_benefit
"""


def names_set_by(source):
    nodes = list(ast.walk(ast.parse(source)))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    stored |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def with_scratch_work(notebook):
    """Delete, after each exercise, every name that working on it may have set.

    A later text, table or figure that would have read the learner's value now raises instead.
    """
    for _, cell in exercise_cells(notebook):
        names = sorted({*EVERYDAY_NAMES.split(), *names_set_by(cell.source)})
        forget = new_code_cell(f"for _name in {names}:\n    globals().pop(_name, None)")
        notebook.cells.insert(notebook.cells.index(cell) + 1, forget)
    return notebook


@pytest.mark.parametrize("path", [path for path in LESSONS if path not in LABS], ids=code_of)
def test_the_solutions_pass_and_scratch_work_harms_nothing(path, tmp_path, runner):
    notebook = with_scratch_work(answered(path))
    nbformat.write(notebook, tmp_path / "solved.ipynb")
    outcome = runner.run(read_submission(tmp_path / "solved.ipynb"))
    assert [(p, notebook.cells[int(p.split()[1]) - 1].id) for p in outcome.problems] == []
    statuses = {exercise: verdict.status for exercise, verdict in outcome.verdicts.items()}
    assert statuses == {each.id: "passed" for each in BY_LESSON[code_of(path)]}
