import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from helpers import data, metrics
from tests.support import ROOT

REBUILD = runpy.run_path(str(ROOT / "datasets" / "rebuild.py"))


@pytest.mark.parametrize(
    ("name", "columns", "counts"),
    [
        ("loans", 22, [9340, 517]),
        ("thyroid", 25, [3012, 151]),
        ("cards", 23, [23364, 6636]),
        ("page_blocks", 10, [0, 4913, 329, 28, 87, 115]),
    ],
)
def test_row_and_class_counts(name, columns, counts):
    X, y = data.load(name)
    assert X.shape == (sum(counts), columns)
    assert np.bincount(y).tolist() == counts


@pytest.mark.parametrize(
    ("name", "label", "counts", "empty_cells"),
    [
        ("emails", "spam", {0: 3554, 1: 367}, 0),
        ("jobs", "duration", {"very fast": 2211, "fast": 1347, "moderate": 514, "long": 259}, 0),
        ("credit", "status", {"good": 3200, "bad": 1254}, 454),
        ("crashes", "died", {0: 20472, 1: 981}, 115),
        ("flights", "cancelled", {0: 29128, 1: 872}, 264),
        ("reviews", "under_five", {0: 658, 1: 342}, 0),
    ],
)
def test_a_lab_table_is_as_its_card_says(name, label, counts, empty_cells):
    table = pd.read_csv(data.path(name))
    assert table[label].value_counts().to_dict() == counts
    assert table.isna().sum().sum() == empty_cells
    cards = (ROOT / "datasets" / "README.md").read_text(encoding="utf-8")
    assert [column for column in table if f"`{column}`" not in cards] == []


@pytest.mark.parametrize("prompt", ["complaint", "open", "stars"])
def test_each_review_has_an_answer_that_fits_its_probability(prompt):
    reviews, answers = (pd.read_csv(data.path(name)) for name in ("reviews", "reviews_answers"))
    assert answers["review"].tolist() == reviews["review"].tolist()
    assert answers[f"{prompt}_p_yes"].between(0, 1).all()
    said_yes = answers[f"{prompt}_answer"].str.lower() == "yes"
    assert metrics.roc_auc_score(said_yes, answers[f"{prompt}_p_yes"]) > 0.99


def test_the_unseen_year_stays_unseen():
    assert pd.read_csv(data.path("crashes"))["year"].max() == 2001
    with pytest.raises(ValueError, match="'crashes'"):
        data.path("crashes_2002")


@pytest.mark.parametrize("name", ["loans", "thyroid"])
@pytest.mark.parametrize("part", ["validation", "test"])
def test_frozen_scores_match_a_fresh_fit(name, part):
    fresh = REBUILD["frozen_scores"](name).query("part == @part")
    y_true, y_score = data.load_scores(name, part)
    assert y_true.tolist() == fresh["y_true"].tolist()
    np.testing.assert_allclose(y_score, fresh["y_score"], atol=1e-4)


def test_the_sample_predictions_match_a_fresh_fit():
    saved = pd.read_csv(data.SAMPLE_PREDICTIONS)
    pd.testing.assert_frame_equal(saved, REBUILD["sample_predictions"](), atol=1e-4)


def test_every_file_has_a_card():
    cards = (ROOT / "datasets" / "README.md").read_text(encoding="utf-8")
    for path in (ROOT / "datasets").glob("*.csv"):
        assert f"`{path.name}`" in cards


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(ValueError, match="'loans', 'thyroid', 'cards'"):
        data.load("loan")


def test_a_first_cell_loads_no_slow_library_that_it_does_not_use():
    cell = """
import sys
from helpers import data, exercises, explorer, metrics, plots, report
data.load("loans"), data.load_scores("loans"), data.bell_scores(3), data.simulate_loans()
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", cell], text=True).split()
    assert "pandas" in loaded
    assert not {"scipy", "sklearn", "jinja2", "IPython", "nbformat", "python_calamine"} & set(
        loaded
    )


def test_the_thyroid_test_rows_that_repeat_a_training_row_are_as_many_as_lesson_18_says():
    X_train, X_test, _, _ = data.split(*data.load("thyroid"))
    repeated = X_test.merge(X_train.drop_duplicates())
    assert (len(repeated), len(X_test)) == (37, 949)
