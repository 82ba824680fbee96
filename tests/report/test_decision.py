"""The threshold, the budget, and which of two models to use."""

import json
import re

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from helpers import metrics
from helpers.cli import main
from helpers.report import _terms, evaluate

RNG = np.random.default_rng(0)
Y = RNG.random(4000) < 0.2
GOOD, POOR = (expit(RNG.normal(gap * Y) - 2) for gap in (2, 1))
PART = np.repeat(["validation", "test"], 2000)
TEST = PART == "test"


def said(report):
    return " ".join(str(report).split())


def codes(report):
    return [finding["code"] for finding in report.to_dict()["findings"]]


def test_six_rows_ranked_perfectly_get_a_wide_interval():
    report = evaluate([1, 1, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.1, 0.2, 0.3]).to_dict()
    auc = report["models"][0]["metrics"]["roc_auc"]
    assert auc["low"] < 0.6 and auc["value"] == auc["high"] == 1


def test_four_rows_make_no_winner():
    truth = [1] * 60 + [0] * 200
    report = evaluate(truth, y_pred=truth, second_pred=[0] * 4 + truth[4:])
    assert report.to_dict()["decision"]["winner"] is None
    assert "is ahead" not in said(report) and "could be luck" in said(report)


def test_many_small_classes_get_an_interval_that_holds_or_a_reason():
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(300), 10)
    guess = np.where(rng.random(3000) < 0.7, truth, (truth + rng.integers(1, 300, 3000)) % 300)
    macro = evaluate(truth, y_pred=guess).to_dict()["models"][0]["metrics"]["macro_f1"]
    assert macro["low"] < 0.7 < macro["high"] and macro["value"] < macro["high"] - 0.01
    tiny = said(evaluate(truth[::5], y_pred=guess[::5]))
    assert "(no interval)" in tiny and "classes of under five rows" in tiny


@pytest.mark.parametrize(
    ("aim", "deciding"),
    [
        ({}, ["roc_auc", "average_precision"]),
        ({"cost_fp": 1, "cost_fn": 5}, ["cost"]),
        ({"max_flagged": "10%"}, ["recall_within_budget"]),
        ({"min_recall": 0.7}, ["precision", "average_precision"]),
        ({"min_precision": 0.5}, ["recall", "average_precision"]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_two_models_are_compared_on_the_aim(aim, deciding, order):
    names, (first, second) = ["good", "poor"][::order], [GOOD, POOR][::order]
    report = evaluate(Y, first, second_score=second, model_names=names, split=PART, **aim)
    figures = report.to_dict()
    assert figures["decision"] == {"metrics": deciding, "winner": "good"}
    good, poor = (each["metrics"][deciding[0]]["value"] for each in figures["models"][::order])
    assert figures["comparison"][deciding[0]]["value"] == approx(order * (good - poor))
    assert ("Use good" in said(report)) == bool(aim) and "good is ahead" in said(report)
    least, most = re.search(r"true lead is probably (\S+) to (\S+) ", said(report)).groups()
    assert 0 < float(least) < abs(good - poor) * (1000 if "cost" in deciding else 1) < float(most)


def test_the_better_model_is_still_named_when_its_threshold_misses_the_floor():
    report = evaluate(Y, GOOD, second_score=POOR, split=PART, min_precision=0.6)
    assert [each["advice"] for each in report.to_dict()["models"]] == ["do not use", "use"]
    assert "do not give up first model: it is the better model" in said(report)


def test_the_cost_is_that_of_the_test_rows():
    weight = 1 + POOR
    report = evaluate(Y, GOOD, split=PART, weight=weight, cost_fp=2, cost_fn=9).to_dict()
    flagged = report["models"][0]["threshold"] <= GOOD
    each = 2 * (flagged & ~Y) + 9 * (~flagged & Y)
    cost = report["models"][0]["metrics"]["cost"]
    assert cost["value"] == approx(np.average(each[TEST], weights=weight[TEST]))
    assert report["baseline_cost"] == approx(np.average(2 * ~Y[TEST], weights=weight[TEST]))


def test_a_threshold_that_is_given_is_not_passed_off_as_the_best():
    text = said(evaluate(Y, GOOD, second_score=POOR, threshold=0.4, min_recall=0.8))
    assert "at the threshold that was given" in text and "would choose" not in text
    text = said(evaluate(Y, GOOD, threshold=0.4, min_recall=0.8, split=PART))
    assert "with a threshold of 0.4." in text and "validation rows would choose 0.3088" in text


def test_overspending_is_found_and_earns_no_catches():
    drifted = np.where(TEST, GOOD**0.55, GOOD)  # the same ranking, with higher scores later
    report = evaluate(Y, drifted, second_score=GOOD, split=PART, max_flagged="5%")
    figures = report.to_dict()
    first, second = figures["models"]
    assert first["share_flagged"]["value"] == np.mean(drifted[TEST] >= first["threshold"]) > 0.08
    assert [each["model"] for each in figures["findings"] if each["code"] == "over-budget"] == [
        "first model"
    ]
    in_top = Y[TEST][np.argsort(-GOOD[TEST])[:100]].sum() / Y[TEST].sum()
    for model in (first, second):
        assert model["metrics"]["recall_within_budget"]["value"] == approx(in_top)
    assert figures["decision"]["winner"] is None
    assert [first["advice"], second["advice"]] == ["do not use", "use"]


def test_a_budget_is_a_count_or_a_share(tmp_path, capsys):
    rows = "".join(f"{n % 2},{n / 100}\n" for n in range(100))
    (tmp_path / "p.csv").write_text(f"y,s\n{rows}")
    command = ["report", str(tmp_path / "p.csv"), "--truth=y", "--score=s", "--json"]
    for budget in ("29", "29%"):
        assert main([*command, "--max-flagged", budget]) == 0
        assert json.loads(capsys.readouterr().out)["models"][0]["share_flagged"]["value"] == approx(
            0.29
        )
    for budget in ("0.05", "0", "120%", "few"):
        assert main([*command, "--max-flagged", budget]) == 2
        assert '"5%"' in capsys.readouterr().err


def test_a_count_beyond_the_weights_is_refused():
    with pytest.raises(ValueError, match=r"weights add up to only 1,.*5%"):
        evaluate(Y, GOOD, weight=np.full(4000, 1 / 4000), max_flagged=100)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("scale", [1, 1e-7, -5e4])
def test_a_chosen_threshold_is_the_shortest_for_the_rows_that_chose_it(dtype, scale):
    scores = (GOOD * scale).astype(dtype)
    report, choosing = evaluate(Y, scores, split=PART, min_recall=0.8), scores[~TEST]
    model = report.to_dict()["models"][0]
    exact = metrics.best_threshold(Y[~TEST], choosing, min_recall=0.8).threshold
    shown = float(re.search(r"At threshold (\S+),", said(report))[1])
    assert shown == model["threshold"] == model["shortest_threshold"]
    assert ((choosing >= shown) == (choosing >= exact)).all()
    digits = next(n for n in range(17) if float(f"{shown:.{n}e}") == shown)
    assert digits < 7
    assert ((choosing >= float(f"{shown:.{digits - 1}e}")) != (choosing >= exact)).any()


def test_the_test_rows_have_no_say_in_the_threshold_and_are_cut_at_the_one_shown():
    scores = [0.11, 0.3789, 0.29, 0.31, 0.35, 0.9]
    parts = ["validation"] * 2 + ["test"] * 4
    report = evaluate([0, 1, 0, 0, 1, 1], scores, split=parts, min_recall=1)
    model = report.to_dict()["models"][0]
    assert (model["threshold"], model["confusion"]) == (0.3, {"tn": 1, "fp": 1, "fn": 0, "tp": 2})


def test_a_given_threshold_stays_as_it_is_and_float32_ties_stay_apart():
    assert "At threshold 0.80937," in said(
        evaluate([0, 1] * 50, [0.1, 0.9] * 50, threshold=0.80937)
    )
    scores = np.array([0.7, 0.75], dtype=np.float32)
    assert "At threshold 0.75," in said(evaluate([0, 1], scores, min_recall=1))


@pytest.mark.parametrize("second", [None, POOR])
def test_scores_out_of_100_get_the_ranking_and_a_request(second):
    report = evaluate(Y, 100 * GOOD, second_score=second, by=PART)
    model = report.to_dict()["models"][0]
    assert (
        model["threshold"]
        is model["confusion"]["tp"]
        is model["metrics"]["recall"]["value"]
        is None
    )
    assert model["metrics"]["roc_auc"]["value"] == approx(metrics.roc_auc_score(Y, GOOD))
    assert codes(report) == []
    for text in (said(report), report.to_html().partition("Try other thresholds")[0]):
        assert "give a threshold" in text and "At threshold" not in text and "undefined" not in text


def test_a_perfect_ranking_cut_in_the_wrong_place_points_at_the_threshold():
    assert codes(evaluate(Y, np.where(Y, 0.8, 0.45) + POOR / 6)).count("threshold-misplaced") == 1
    assert "threshold-misplaced" not in codes(evaluate(Y, np.where(Y, 0.8, 0.2) + POOR / 6))


def test_an_auc_of_99_earns_the_question_and_no_findings_is_no_certificate():
    scores = expit(np.random.default_rng(0).normal(3.3 * Y))
    assert 0.99 < metrics.roc_auc_score(Y, scores) < 0.995
    assert "known before the outcome?" in said(evaluate(Y, scores))
    quiet = evaluate(Y, y_pred=GOOD > 0.4)
    assert codes(quiet) == [] and "cannot see" in said(quiet) and "your_table.ipynb" in said(quiet)


def test_intervals_widen_where_the_test_labels_chose_the_threshold():
    chosen = evaluate(Y, GOOD, cost_fp=1, cost_fn=5).to_dict()["models"][0]
    given = evaluate(Y, GOOD, threshold=chosen["threshold"]).to_dict()["models"][0]
    widths = [
        m["metrics"]["recall"]["high"] - m["metrics"]["recall"]["low"] for m in (chosen, given)
    ]
    assert widths[0] / widths[1] == approx(3.09 / 1.96, rel=0.02)


def test_a_cost_that_is_a_hair_above_zero_is_written_as_zero():
    assert [_terms.number(each, "cost") for each in (8.57e-55, 1.5e-7)] == ["0", "0.000150"]
