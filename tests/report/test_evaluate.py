import json

import numpy as np
import pytest
import sklearn.metrics
from pytest import approx
from scipy.special import expit

from helpers import data, metrics
from helpers.report import evaluate


def sound_model(seed=0, rows=1500):
    rng = np.random.default_rng(seed)
    risk = expit(rng.normal(-1.5, 2, rows))
    return (rng.random(rows) < risk).astype(int), risk


Y, P = sound_model()
KINDS = np.repeat(["a", "b", "c"], [900, 60, 40])
GUESSES = np.where(np.arange(1000) % 10, KINDS, np.roll(KINDS, 100))


def test_the_figures_are_scikit_learns():
    y_true, y_score = data.load_scores("thyroid")
    report = evaluate(y_true, y_score).to_dict()
    assert (report["rows"], report["positives"]) == (949, 45)
    model = report["models"][0]
    assert model["confusion"] == {"tn": 897, "fp": 7, "fn": 13, "tp": 32}
    for name in ("accuracy", "precision", "recall", "f1", "roc_auc", "average_precision"):
        output = y_score if name in ("roc_auc", "average_precision") else y_score >= 0.5
        figure = model["metrics"][name]
        assert figure["value"] == approx(getattr(sklearn.metrics, f"{name}_score")(y_true, output))
        assert figure["low"] < figure["value"] < figure["high"]


def test_many_classes():
    model = evaluate(KINDS, y_pred=GUESSES).to_dict()["models"][0]
    matrix = sklearn.metrics.confusion_matrix(KINDS, GUESSES).tolist()
    assert model["confusion"] == {"labels": ["a", "b", "c"], "matrix": matrix}
    for average in ("macro", "weighted"):
        expected = sklearn.metrics.f1_score(KINDS, GUESSES, average=average)
        assert model["metrics"][f"{average}_f1"]["value"] == approx(expected)
    for name in ("precision", "recall", "f1"):
        expected = getattr(sklearn.metrics, f"{name}_score")(KINDS, GUESSES, average=None)
        assert [each[name]["value"] for each in model["classes"]] == approx(expected)
    assert [pair["rows"] for pair in model["most_confused"]] == [6, 6, 4, 4]
    assert model["most_confused"][0] == {"truth": "a", "prediction": "b", "rows": 6}


def test_two_models_are_compared_in_pairs():
    report = evaluate(Y, P.round(), second_score=P, model_names=["rough", "fine"])
    expected = metrics.difference_interval("roc_auc", Y, P.round(), P)
    assert report.to_dict()["comparison"]["roc_auc"] == vars(expected)
    assert "fine is ahead" in " ".join(str(report).split())


@pytest.mark.parametrize("aim", [{"min_recall": 0.9}, {"cost_fp": 1, "cost_fn": 30}])
def test_an_aim_gives_a_threshold_and_a_caution(aim):
    report = evaluate(Y, P, **aim)
    threshold = metrics.best_threshold(Y, P, **aim).threshold
    assert ((report.to_dict()["models"][0]["threshold"] <= P) == (threshold <= P)).all()
    assert report.to_dict()["findings"] == []
    assert "optimistic" in str(report)
    assert evaluate(Y, P, threshold=0.4, **aim).to_dict()["models"][0]["threshold"] == 0.4


def test_undefined_figures_are_null():
    report = evaluate([1, 0, 0], [0.1, 0.5, 0.9], cost_fp=9, cost_fn=1).to_dict()
    model = json.loads(json.dumps(report, allow_nan=False))["models"][0]
    assert model["threshold"] is None
    assert model["metrics"]["precision"] == {"value": None, "low": None, "high": None}


FAULTS = {
    "no-better-than-baseline": {"y_true": Y, "y_score": P**0.1},
    "no-better-than-chance": {"y_true": Y, "y_score": P, "threshold": 0},
    "looks-like-confidence": {"y_true": Y, "y_score": np.maximum(P, 1 - P)},
    "auc-below-half": {"y_true": Y, "y_score": 1 - P},
    "hard-labels": {"y_true": Y, "y_score": P.round()},
    "few-positives": {"y_true": Y[:60], "y_score": P[:60]},
    "nothing-flagged": {"y_true": Y, "y_pred": 0 * Y},
    "suspiciously-perfect": {"y_true": Y, "y_score": (Y + P) / 2},
    "threshold-misplaced": {"y_true": Y, "y_score": P**0.1},
    "poor-calibration": {"y_true": Y, "y_score": P**0.4},
    "macro-below-weighted": {"y_true": KINDS, "y_pred": np.where(KINDS == "c", "a", KINDS)},
    "class-never-found": {"y_true": KINDS, "y_pred": np.where(KINDS == "c", "a", KINDS)},
    "aim-missed": {"y_true": Y, "y_score": P, "threshold": 0.9, "min_recall": 0.8},
    "over-budget": {"y_true": Y, "y_score": P, "threshold": 0.1, "max_flagged": "5%"},
    "lead-not-shown": {"y_true": Y[:12], "y_score": P[:12], "cost_fp": 1, "cost_fn": 3},
    "label-only-in-predictions": {"y_true": KINDS, "y_pred": ["z", *KINDS[1:]]},
}


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_is_found_and_points_to_a_lesson(code):
    found = {each["code"]: each for each in evaluate(**FAULTS[code]).to_dict()["findings"]}
    assert found[code]["message"].endswith(f"See lesson {found[code]['lesson']}.")


def test_a_threshold_chosen_for_its_costs_is_not_judged_by_accuracy():
    report = evaluate(*data.load_scores("loans"), threshold=0.103).to_dict()
    assert report["models"][0]["metrics"]["accuracy"]["value"] < report["baseline_accuracy"]
    assert report["findings"] == []


@pytest.mark.parametrize(
    ("y_true", "pos_label"),
    [
        ([True, False, True], 1),
        ([1, 0, 1], True),
        ([1, 0, 1], "1"),
        ([0.0, 1.0, 0.0], False),
        (["yes", "no", "Yes"], None),
        (["a", "A", "a"], "a"),
        (["a ", "a", "a "], "a "),
    ],
)
def test_the_positive_label_of_an_array(y_true, pos_label):
    model = evaluate(y_true, [0.9, 0.2, 0.4], pos_label=pos_label).to_dict()["models"][0]
    assert model["confusion"] == {"tn": 1, "fp": 0, "fn": 1, "tp": 1}


def test_labels_in_arrays_are_matched_exactly_first():
    y_true, y_pred = ["A", "a", "b"], ["a", "a", "b"]
    report = evaluate(y_true, y_pred=y_pred).to_dict()
    matrix = metrics.confusion_matrix(y_true, y_pred).tolist()
    assert report["models"][0]["confusion"] == {"labels": y_true, "matrix": matrix}
    assert "each is counted as a class: 'A', 'a'" in report["notes"][0]
    loosely = evaluate(["yes", "no", "no"], y_pred=["Yes", "No", "YES"]).to_dict()
    assert loosely["models"][0]["confusion"] == {"tn": 1, "fp": 1, "fn": 0, "tp": 1}


def test_sound_models_get_no_findings():
    for seed in range(15):
        assert evaluate(*sound_model(seed, rows=400 + 200 * seed)).to_dict()["findings"] == []
    assert evaluate(KINDS, y_pred=GUESSES).to_dict()["findings"] == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either y_score"),
        ({"y_score": P, "cost_fp": 1}, "both of the two costs"),
        ({"y_pred": Y, "min_recall": 0.8}, "need scores"),
        ({"y_score": P, "threshold": np.nan}, "threshold is nan"),
        ({"y_score": P, "pos_label": 2}, r"No label is '2'.* with pos_label=\.\.\.$"),
        ({"y_score": P[:5]}, "y_score has 5"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(Y, **options)


def test_text_from_the_data_stays_text(open_page, tmp_path):
    names = np.array(["<img src=x onerror=alert(1)>", "坏账 $\\frac$ \x1b[2J"])
    report = evaluate(names[Y], P, second_score=P**2, pos_label=names[1], model_names=names)
    assert "\x1b" not in str(report)
    report.save(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri())
    assert f"truly {names[0]}" in page.inner_text("body")
    assert page.locator("img[src=x]").count() == 0
    assert "坏账 $\\frac$" in page.frame_locator("iframe").locator("#sentence").inner_text()


def test_nearly_all_is_not_written_as_all():
    said = str(evaluate([1] + [0] * 2499, y_pred=[0] * 2500))
    assert "Accuracy             0.9996 " in said and "0.04%" in said and "100.0%" not in said
