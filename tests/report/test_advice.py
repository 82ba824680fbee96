"""One advice for each model, which everything else in the report follows."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from helpers.report import evaluate
from helpers.report._answer import answer
from helpers.report._picture import panels

RNG = np.random.default_rng(0)
Y = RNG.random(6000) < 0.1
GOOD, POOR = (expit(RNG.normal(gap * Y) - 3) for gap in (2, 1))
PART = np.repeat(["validation", "test"], 3000)
COSTS = {"cost_fp": 1, "cost_fn": 5}
NAMES = ["champion", "challenger"]


def drifted(scores, power):
    """The same ranking. Test scores are higher for a power under 1, and lower for one above."""
    return np.where(PART == "test", scores**power, scores)


def said(report):
    return " ".join(str(report).split())


def codes(report):
    return [finding["code"] for finding in report.to_dict()["findings"]]


def advice(report):
    return [model["advice"] for model in report.to_dict()["models"]]


def test_the_better_of_two_is_not_advised_if_it_loses_to_no_model():
    first, second = drifted(POOR, 0.3), drifted(GOOD, 0.5)
    report = evaluate(Y, first, second_score=second, model_names=NAMES, split=PART, **COSTS)
    figures = report.to_dict()
    assert figures["comparison"]["cost"]["low"] > 0 and figures["decision"]["winner"] is None
    assert advice(report) == ["do not use"] * 2 and codes(report).count("aim-missed") == 2
    assert "Do not use challenger" in said(report) and "Use " not in said(report)


@pytest.mark.parametrize(
    ("aim", "power"),
    [({"min_recall": 0.8}, 2), ({"min_precision": 0.4}, 0.7), ({"max_flagged": "5%"}, 0.3)],
)
def test_a_missed_aim_is_the_headline_and_a_finding(aim, power):
    report = evaluate(Y, drifted(GOOD, power), split=PART, **aim)
    assert advice(report) == ["do not use"] and "aim-missed" in codes(report)
    assert "<b>Do not use the model" in report.to_html() and "misses the aim" in said(report)


def test_a_miss_that_rounds_to_the_limit_does_not_read_as_a_contradiction():
    threshold = np.sort(GOOD)[-1501]  # one row over a quarter
    assert "it flags just over 25% (" in said(
        evaluate(Y, GOOD, threshold=threshold, max_flagged="25%")
    )


def test_a_floor_that_is_only_probably_met_says_so():
    assert "on others that is not certain" in said(evaluate(Y, GOOD, min_recall=0.8))
    safely = evaluate(Y, GOOD, threshold=0.05, min_recall=0.8)
    assert advice(safely) == ["use"] and "certain" not in said(safely)


def test_flagging_nothing_is_one_instruction():
    report = evaluate(Y, -GOOD, split=PART, cost_fp=900, cost_fn=1)
    assert advice(report) == ["do not use"] and "is to flag nothing" in said(report)
    assert "lower threshold" not in said(report)


def test_a_precision_that_every_row_meets_needs_no_model():
    report = evaluate(Y, GOOD, split=PART, min_precision=0.05)
    assert advice(report) == ["do not use"] and "is to flag every row" in said(report)


def test_one_model_that_cannot_reach_the_aim_does_not_stop_the_other():
    report = evaluate(Y, POOR > 0.05, second_score=GOOD, split=PART, min_precision=0.5)
    assert advice(report) == ["do not use", "use"] and "No threshold reaches" in said(report)


def test_one_lucky_catch_is_no_evidence():
    report = evaluate([1, 0, 0, 0, 0, 0], [0.9, 0.1, 0.2, 0.3, 0.4, 0.5], min_recall=0.9)
    assert advice(report) == ["cannot tell"]


def test_a_tie_with_no_model_is_not_called_worse():
    text = said(evaluate(Y, Y + GOOD, cost_fp=0, cost_fn=1))
    assert "no better than using no model" in text and "worse" not in text


def test_a_perfect_ranking_beats_a_constant():
    report = evaluate(Y, Y + GOOD, second_score=0 * GOOD)
    assert report.to_dict()["decision"]["winner"] == "first model"


def test_a_given_threshold_needs_no_validation_rows():
    parts = np.where(PART == "test", "test", "train")
    assert advice(evaluate(Y, GOOD, split=parts, threshold=0.15, **COSTS)) == ["use"]


def test_models_that_flag_the_same_rows_do_not_differ():
    report = evaluate(Y, GOOD, second_score=GOOD, split=PART, **COSTS)
    for gap in report.to_dict()["comparison"].values():
        assert gap == {"value": 0, "low": 0, "high": 0}
    assert "there is no difference" in said(report)


def test_a_luckier_threshold_is_advised_but_makes_no_better_model():
    report = evaluate(Y, drifted(GOOD, 0.8), second_score=GOOD, split=PART, **COSTS)
    assert advice(report) == ["use", "use"] and report.to_dict()["decision"]["winner"] is None
    assert "do not show which model is the better" in said(report)
    assert "Use second model" in said(report)


@pytest.mark.parametrize(
    "outputs",
    [{"y_score": GOOD}, {"y_score": GOOD, "second_score": POOR}, {"y_pred": GOOD > 0.2}],
)
def test_with_no_aim_there_is_no_advice(outputs):
    report = evaluate(Y, **outputs)
    assert set(advice(report)) == {None} and "Use " not in said(report)
    assert "not advice" in said(report) and "an aim" in said(report)


def test_a_class_that_is_never_found_is_named():
    truth = np.repeat(list("abcde"), [300, 250, 200, 186, 164])
    report = evaluate(truth, y_pred=np.where(truth == "e", "a", truth))
    assert "class-never-found" in codes(report) and "never finds 'e': all 164" in said(report)


def test_sampled_negatives_get_intervals_that_hold_or_a_reason():
    rng = np.random.default_rng(3)
    truth = np.arange(2000) < 1000
    evidence = rng.normal(3 * truth).clip(max=np.where(truth, np.inf, 3))
    risk = expit(3 * evidence - 4.5 - np.log(999))  # the true probability
    report = evaluate(truth, risk, weight=np.where(truth, 1, 999), threshold=0.12)
    figures = report.to_dict()["models"][0]["metrics"]
    assert figures["precision"]["low"] < 0.33 and figures["precision"]["value"] == 1
    assert figures["average_precision"]["low"] is None
    assert "Average precision has no interval" in said(report)
    assert "poor-calibration" not in codes(report)


@pytest.mark.parametrize("aim", [COSTS, {"min_recall": 0.8}, {"max_flagged": "5%"}])
def test_equal_models_seldom_have_a_winner_though_their_thresholds_fall_by_luck(aim):
    parts, winners = np.repeat(["validation", "test"], [200, 2800]), 0
    for rng in map(np.random.default_rng, range(50)):
        first, second = rng.normal(rng.normal(1.5 * Y[:3000]), 0.5, (2, 3000))
        report = evaluate(Y[:3000], first, second_score=second, split=parts, **aim)
        winners += report.to_dict()["decision"]["winner"] is not None
    assert winners <= 0.06 * 50


def random_case(rng):
    rows = 2 * int(rng.choice([20, 100, 400, 1500]))
    truth = rng.random(rows) < rng.choice([0.05, 0.2, 0.6])
    truth[[0, 1, -2, -1]] = True, False, True, False
    is_test = np.arange(rows) >= rows // 2
    scores = [
        expit(rng.normal(rng.choice([0, 1, 3]) * truth) + rng.choice([-2, 0, 0, 2]) * is_test)
        for _ in range(rng.integers(1, 3))
    ]
    aims = [
        {"cost_fp": 1, "cost_fn": rng.choice([0.1, 5, 50])},
        {"min_recall": rng.choice([0.5, 0.8, 1])},
        {"min_precision": rng.choice([0.1, 0.4, 0.9])},
        {"max_flagged": f"{rng.choice([5, 30])}%"},
    ]
    extras = {
        "split": np.where(is_test, "test", "validation"),
        "threshold": 0.6,
        "weight": rng.uniform(1, 4, rows),
        "group": np.arange(rows) // 4,
    }
    chances = dict(zip(extras, [0.75, 0.2, 0.25, 0.25], strict=True))
    options = {name: each for name, each in extras.items() if rng.random() < chances[name]}
    return truth, scores, options | aims[rng.integers(4)]


def on_the_test_rows(truth, flagged, options):
    """Whether the model does better than no model there, and its figure for the floor or budget."""
    weight = options.get("weight", 1.0 + 0 * truth) * (options.get("split", "test") == "test")
    tn, fp, fn, tp = np.bincount(2 * truth + flagged, weight, 4) / weight.sum()
    if "cost_fn" in options:
        return fp + options["cost_fn"] * fn < min(tn + fp, options["cost_fn"] * (tp + fn)), None
    is_better = tp * tn > fp * fn and options.get("min_precision", 1) > tp + fn
    if "min_precision" in options:
        return is_better, tp / (tp + fp) if tp + fp else None
    return is_better, tp / (tp + fn) if "min_recall" in options else tp + fp


def test_the_headline_picture_findings_and_json_all_follow_the_test_rows():
    seen = []
    for rng in map(np.random.default_rng, range(200)):
        truth, scores, options = random_case(rng)
        second = scores[1] if len(scores) > 1 else None
        report = evaluate(truth, scores[0], second_score=second, model_names=NAMES, **options)
        figures = report._figures
        headline, drawn = answer(figures)[0], panels(figures)
        assert headline in said(report)
        for n, (model, own) in enumerate(zip(figures["models"], scores, strict=True)):
            name, target, verdict = model["name"], model["target"], model["advice"]
            is_better, reached = on_the_test_rows(truth, own >= model["threshold"], options)
            assert reached is None or target["value"] == approx(reached)
            found = {each["code"] for each in figures["findings"] if each["model"] == name}
            assert ("aim-missed" in found) == (verdict == "do not use")
            assert ("lead-not-shown" in found) == (verdict == "cannot tell")
            assert (f"Do not use {name}" in headline) == (verdict == "do not use")
            assert (f"cannot tell whether {name}" in headline) == (verdict == "cannot tell")
            lead = drawn[bool(target)].lines[n][2]
            misses = False
            if target:
                bar, (left, right) = drawn[0].lines[n][2], drawn[0].axis
                misses = all(
                    (bar[end] - drawn[0].mark) / (right - left) < 0 for end in ("low", "high")
                )
            assert (verdict == "use") == (lead["low"] > 0 and not misses)
            if re.search(f"(Use|either|or) {name} with", headline):
                assert verdict == "use"
            if figures.get("decision", {}).get("winner") == name:
                assert f"Use {name}" in headline
            assert is_better or verdict != "use"
            seen.append(verdict)
        assert ("Use " in headline) == ("use" in advice(report))
    assert min(map(seen.count, ["use", "do not use", "cannot tell"])) > 30
