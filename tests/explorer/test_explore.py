import json
import re

import numpy as np
import pytest
from hypothesis import given

from helpers import metrics
from helpers.explorer import explore
from helpers.explorer._explorer import MAX_STEPS
from tests.metrics.strategies import scored

TRUTH, SCORES = [1, 0, 1, 0], [0.9, 0.6, 0.6, 0.2]


def first_model(explorer):
    return json.loads(re.search(r'application/json">(.*?)</script>', explorer.to_html())[1])[
        "models"
    ][0]


def assert_steps_are_exact(model, is_positive, scores, every=1):
    assert (model["tp"][0], model["fp"][0]) == (0, 0)
    assert model["tp"][-1] + model["fp"][-1] == len(scores)
    for label, tp, fp in list(zip(model["labels"], model["tp"], model["fp"], strict=True))[::every]:
        flagged = scores >= float(label)
        assert (tp, fp) == ((flagged & is_positive).sum(), (flagged & ~is_positive).sum()), label


@given(scored())
def test_each_step_is_reproduced_by_its_printed_threshold(rows):
    truth, scores, _, positive = rows
    model = explore(truth, scores, pos_label=positive)._settings["models"][0]
    assert len(model["labels"]) == len(np.unique(scores)) + 1
    assert_steps_are_exact(model, truth == positive, scores)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_so_is_each_step_of_short_floats_for_which_numpy_rounds_the_threshold(dtype):
    round_ones = np.arange(-100, 800, 7).astype(dtype) / dtype(1000)
    scores = np.concatenate([round_ones, np.nextafter(round_ones, dtype(1))])
    truth = np.arange(len(scores)) % 2 == 0
    for threshold in (0.6, 0.607, 0.614, 0.621, 0.698):
        model = explore(truth, scores, threshold=threshold)._settings["models"][0]
        assert_steps_are_exact(model, truth, scores)


def test_a_million_rows_stay_small_and_exact():
    rng = np.random.default_rng(0)
    truth = rng.random(1_000_000) < 0.03
    scores = rng.normal(truth)
    explorer = explore(truth, scores, second_score=rng.normal(truth), threshold=1)
    assert len(explorer._repr_html_().encode()) < 300_000
    model = first_model(explorer)
    assert len(model["labels"]) <= MAX_STEPS
    assert model["tp"][model["start"]] == (scores[truth] >= 1).sum()
    assert_steps_are_exact(model, truth, scores, every=40)
    for cost_fn in (1, 7.5, 300):
        best = metrics.best_threshold(truth, scores, cost_fp=1, cost_fn=cost_fn)
        assert (best.tp, best.fp) in zip(model["tp"], model["fp"], strict=True)


def test_small_weights_are_not_rounded_away():
    explorer = explore(TRUTH, SCORES, threshold=0.7, sample_weight=[0.1, 0.2, 0.3, 0.4])
    assert "catches about 0.1 of 0.4 positives" in repr(explorer)


@pytest.mark.parametrize(
    ("threshold", "flagged"), [(np.inf, 0), (2, 0), (0.7, 1), (0.6, 3), (-1, 4)]
)
def test_the_line_starts_where_it_is_asked_to(threshold, flagged):
    model = first_model(explore(TRUTH, SCORES, threshold=threshold))
    assert model["tp"][model["start"]] + model["fp"][model["start"]] == flagged


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"views": ["ROC"]}, "Use one of 'scores'"),
        ({"names": "ab"}, "pair of names"),
        ({"threshold": np.nan}, "threshold is nan"),
        ({"second_threshold": "high"}, "second_threshold is 'high'"),
        ({"cost_fn": -1}, "cost_fn is -1"),
        ({"second_score": [0.1]}, "same number of rows"),
        ({"y_true": [0, 0, 0, 0]}, "only one class"),
    ],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        explore(**{"y_true": TRUTH, "y_score": SCORES, **options})
