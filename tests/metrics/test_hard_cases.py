"""Inputs on which metric libraries have been known to go wrong."""

import inspect
import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers import metrics as m
from helpers.metrics import MetricWarning


@pytest.mark.parametrize(
    ("truth", "scores", "auc", "ap"),
    [
        ([1, 0, 1, 0, 0], [0.6, 0.2, 0.9, 0.6, 0.6], 5 / 6, 3 / 4),
        ([1, 1, 0, 0, 0], [0.9, 0.6, 0.6, 0.6, 0.2], 5 / 6, 3 / 4),
        ([1, 0, 0, 0, 0], [0.3] * 5, 1 / 2, 1 / 5),
        ([0, 1, 0, 1], [1, 1, 0.2, 0.6], 5 / 8, 7 / 12),
        ([1, 1, 0, 0], [0.1, 0.5, 0.4, 0.9], 1 / 4, 1 / 2),
        ([0, 1], [0.5, np.nextafter(0.5, 1)], 1, 1),
        ([0, 1], [2**60, 2**60 + 1], 1, 1),
        ([0, 1], [0.0, -0.0], 1 / 2, 1 / 2),
        ([0, 1], [False, True], 1, 1),
    ],
)
def test_ties_and_near_ties_in_every_row_order(truth, scores, auc, ap):
    for rows in itertools.permutations(zip(truth, scores, strict=True)):
        y, s = zip(*rows, strict=True)
        assert (m.roc_auc_score(y, s), m.average_precision_score(y, s)) == approx((auc, ap))
    fpr, tpr, thresholds = m.roc_curve(truth, scores)
    assert (fpr[0], tpr[0], thresholds[0]) == (0, 0, np.inf)
    assert thresholds[1:].tolist() == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("area", [m.roc_auc_score, m.average_precision_score])
def test_no_positives(area):
    with pytest.warns(MetricWarning, match="no positives") as caught:
        assert np.isnan(area([0, 0, 0], [0.1, 0.2, 0.3]))
    assert caught[0].filename == __file__


def test_no_negatives():
    with pytest.warns(MetricWarning, match="no negatives"):
        assert np.isnan(m.roc_auc_score([1, 1], [0.1, 0.2]))
    with pytest.warns(MetricWarning, match="no negatives"):
        assert np.isnan(m.roc_curve([1, 1], [0.1, 0.2])[0]).all()
    assert m.average_precision_score([1, 1], [0.1, 0.2]) == 1


def test_recall_on_a_curve_without_positives_is_nan():
    with pytest.warns(MetricWarning, match="no positives"):
        assert np.isnan(
            m.precision_recall_curve(["ok", "ok"], [0.1, 0.2], pos_label="fraud")[1]
        ).all()


@pytest.mark.parametrize(
    "values",
    [
        [0.0, np.nan, 1.0],
        [0.0, np.inf, 1.0],
        [0, None, 1],
        ["a", np.nan, "b"],
        pd.Series([0, None, 1], dtype="Int64"),
        pd.Series([True, None, False], dtype="boolean"),
        pd.Series(["a", None, "b"]),
        np.ma.array([0, 1, 1], mask=[False, True, False]),
    ],
)
def test_a_missing_value_is_refused_by_position(values):
    for call in (
        lambda: m.roc_auc_score([0, 1, 1], values),
        lambda: m.accuracy_score(values, values),
    ):
        with pytest.raises(ValueError, match=r"position 1.*missing"):
            call()


@pytest.mark.parametrize(("negative", "positive"), [("ok", "fraud"), (1, 2), (0, 2)])
@pytest.mark.parametrize("area", [m.roc_auc_score, m.average_precision_score])
def test_other_labels_need_pos_label(area, negative, positive):
    truth, scores = [positive, negative, negative, positive], [0.8, 0.1, 0.3, 0.6]
    with pytest.raises(ValueError, match="pos_label") as error:
        area(truth, scores)
    assert repr(negative) in str(error.value) and repr(positive) in str(error.value)
    assert area(truth, scores, pos_label=positive) == 1


@pytest.mark.parametrize(("no", "yes"), [(-1, 1), (False, True), (0.0, 1.0)])
@pytest.mark.parametrize("box", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
def test_spellings_of_no_and_yes(no, yes, box):
    assert m.roc_auc_score(box([no, yes, no, yes]), [0.1, 0.4, 0.5, 0.8]) == 3 / 4


Y, S = [0, 1, 1], [0.2, 0.7, 0.9]
THREE = np.eye(3)
REFUSALS = {
    r"\[:, 1\]": lambda: m.roc_auc_score(Y, np.full((3, 2), 0.5)),
    "Apply a threshold": lambda: m.f1_score(Y, S),
    "true labels go first": lambda: m.roc_auc_score(S, Y),
    "y_true has 3, y_pred has 2": lambda: m.accuracy_score(Y, [0, 1]),
    "y_true has 0, y_score has 0": lambda: m.roc_curve([], []),
    "sample_weight has 2": lambda: m.accuracy_score(Y, Y, sample_weight=[1, 1]),
    "0 or more": lambda: m.accuracy_score([0, 1], [0, 1], sample_weight=[2, -1]),
    "Every sample_weight is zero": lambda: m.roc_auc_score(Y, S, sample_weight=[0, 0, 0]),
    "text in both": lambda: m.accuracy_score(Y, ["0", "1", "1"]),
    "mixes text and numbers": lambda: m.accuracy_score([0, "1", 1], Y),
    "holds text": lambda: m.roc_auc_score(Y, ["0.2", "0.7", "0.9"]),
    "holds complex128": lambda: m.roc_auc_score(Y, [1j, 2j, 3j]),
    "one value per row": lambda: m.accuracy_score(THREE, THREE),
    "a single int": lambda: m.accuracy_score(1, 1),
    "Found 3 labels": lambda: m.recall_score([0, 1, 2], [0, 1, 2]),
    r"Found 3 labels \(-1, 0, 1\)": lambda: m.roc_auc_score([-1, 0, 1], S),
    "pos_label is 'Fraud'": lambda: m.roc_auc_score(["ok", "fraud", "ok"], S, pos_label="Fraud"),
    "pos_label is '1'": lambda: m.roc_auc_score([1, 1, 1], S, pos_label="1"),
    "average is 'mean'": lambda: m.f1_score(Y, Y, average="mean"),
    "normalize is 'rows'": lambda: m.confusion_matrix(Y, Y, normalize="rows"),
    "zero_division is 2": lambda: m.f1_score(Y, Y, zero_division=2),
    "beta is -1": lambda: m.fbeta_score(Y, Y, beta=-1),
    "repeats a label": lambda: m.confusion_matrix(Y, Y, labels=[0, 0]),
    "names none": lambda: m.confusion_matrix(Y, Y, labels=["0", "1"]),
    "one name for each": lambda: m.classification_report(Y, Y, target_names=["only"]),
    "all different": lambda: m.classification_report(["accuracy", "b"], ["accuracy", "b"]),
    "limit is 5,000": lambda: m.accuracy_score(range(5001), range(5001)),
    "divide percentages": lambda: m.brier_score_loss(Y, [20, 70, 90]),
    "from 0 to 1: use": lambda: m.log_loss(Y, [-0.1, 0.5, 0.5]),
    "n_bins is 0": lambda: m.calibration_curve(Y, S, n_bins=0),
    "strategy is": lambda: m.calibration_curve(Y, S, strategy="equal"),
    "use roc_auc_score": lambda: m.auc([0, 1, 0], S),
    "two or more points": lambda: m.auc([0], [1]),
    'multi_class="ovr"': lambda: m.roc_auc_score([0, 1, 2], THREE),
    "3 columns for 2 classes": lambda: m.average_precision_score(Y, THREE),
    "pos_label needs one": lambda: m.average_precision_score([0, 1, 2], THREE, pos_label=1),
    "Add it to labels": lambda: m.roc_auc_score(
        [0, 1, 5], THREE, multi_class="ovr", labels=[0, 1, 2]
    ),
    "exactly one aim": lambda: m.best_threshold(Y, S, beta=1, min_recall=0.5),
    "together with cost_fn": lambda: m.best_threshold(Y, S, cost_fp=1),
    "min_recall is 80": lambda: m.best_threshold(Y, S, min_recall=80),
    "max_flagged is 1.5": lambda: m.best_threshold(Y, S, max_flagged=1.5),
    "at least one must be above 0": lambda: m.best_threshold(Y, S, cost_fp=0, cost_fn=0),
    "no positives to catch": lambda: m.best_threshold([0, 0, 0], S, beta=1),
    "min_recall is 1.01. Pass a number from 0 to 1": lambda: m.best_threshold(
        Y, S, min_recall=1.01
    ),
    "min_precision is 1.01": lambda: m.best_threshold(Y, S, min_precision=1.01),
    "beta is -1. Pass a number of at least 0": lambda: m.best_threshold(Y, S, beta=-1),
    "1.01 at position 0": lambda: m.brier_score_loss([1, 0], [1.01, 0.5]),
    "-0.01 at position 1": lambda: m.log_loss([1, 0], [0.5, -0.01]),
    "must be finite": lambda: m.best_threshold(Y, S, cost_fp=1, cost_fn=np.inf),
    "confidence is 0": lambda: m.wilson_interval(1, 2, confidence=0),
    "confidence is 1": lambda: m.wilson_interval(1, 2, confidence=1),
    "'b' at position 1": lambda: m.accuracy_score([0, "b"], [0, 1]),
    r"8, 9\) where two": lambda: m.recall_score(range(10), range(10)),
    r"8, 9 and 1 more\) where two": lambda: m.recall_score(range(11), range(11)),
    "3 at position 3": lambda: m.roc_auc_score(
        [0, 1, 2, 3], np.eye(3)[[0, 1, 2, 0]], multi_class="ovr", labels=[0, 1, 2]
    ),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_input_is_refused_with_advice(message):
    with pytest.raises(ValueError, match=message):
        REFUSALS[message]()


def test_a_column_against_a_flat_array():
    assert m.accuracy_score([[0], [1], [1], [0]], [0, 1, 1, 0]) == 1


def test_series_are_paired_by_position_with_a_warning():
    truth = pd.Series([0, 1], index=[1, 0])
    assert m.accuracy_score(truth, truth) == 1
    with pytest.warns(MetricWarning, match="by position"):
        assert m.accuracy_score(truth, pd.Series([0, 1])) == 1


def test_a_zero_weight_removes_the_row_from_the_curves():
    rows, weighted = ([0, 1, 0, 1], [0.9, 0.7, 0.5, 0.3]), {"sample_weight": [0, 1, 1, 1]}
    assert m.average_precision_score(*rows, **weighted) == approx(5 / 6)
    assert m.roc_auc_score(*rows, **weighted) == 1 / 2
    assert m.precision_recall_curve(*rows, **weighted)[2].tolist() == [0.3, 0.5, 0.7]


@pytest.mark.parametrize("zero_division", ["warn", 0, 1, np.nan])
def test_nothing_flagged(zero_division):
    with pytest.warns(MetricWarning, match="0/0 because no row was predicted as 1"):
        assert m.precision_score([1, 1, 0, 0], [0] * 4) == 0
    assert m.f1_score([1, 1, 0, 0], [0] * 4, zero_division=zero_division) == 0


def test_other_zero_over_zero_warns_too():
    with pytest.warns(MetricWarning, match="no row truly is 1"):
        assert m.recall_score([0, 0], [0, 1]) == 0
    with pytest.warns(MetricWarning, match="MCC is 0/0"):
        assert m.matthews_corrcoef([0, 1], [0, 0]) == 0
    with pytest.warns(MetricWarning, match="pos_label is ignored"):
        assert m.f1_score(Y, Y, average="macro", pos_label=0) == 1


def test_macro_f1():
    assert m.f1_score([0, 0, 0, 1], [0, 1, 1, 1], average="macro") == 1 / 2
    assert m.f1_score(list("aabc"), list("aabb"), average="macro") == approx(5 / 9)
    pets = ["cat", "cat", "dog", "dog"], ["cat", "cat", "dog", "Dog"]
    with pytest.warns(MetricWarning, match="'Dog'"):
        assert m.f1_score(*pets, average="macro") == approx(5 / 9)
    assert m.f1_score(*pets, average="macro", labels=["cat", "dog", "Dog"]) == approx(5 / 9)


def test_the_matrix_keeps_its_shape_and_direction():
    assert m.confusion_matrix([1, 1, 1], [1, 1, 1]).tolist() == [[0, 0], [0, 3]]
    assert m.confusion_matrix([False], [False]).tolist() == [[1, 0], [0, 0]]
    assert m.confusion_matrix([1, 1, 1, 0, 0], [1, 0, 0, 0, 0]).tolist() == [[2, 0], [2, 1]]
    assert m.confusion_matrix(Y, Y, labels=[7, 1]).tolist() == [[0, 0], [0, 2]]
    assert m.recall_score(
        Y, Y, labels=[7, 1], average=None, zero_division=np.nan
    ).tolist() == approx([np.nan, 1], nan_ok=True)


def test_labels_name_the_score_columns():
    scores = THREE[:, ::-1]
    assert m.roc_auc_score(list("abc"), scores, multi_class="ovr", labels=list("cba")) == 1


def test_huge_counts_and_narrow_dtypes_stay_exact():
    truth, predicted = [0, 0, 1, 1], [0, 1, 0, 1]
    weights = np.array([3, 1, 1, 3]) * 10**12
    assert m.matthews_corrcoef(truth, predicted, sample_weight=weights) == 0.5
    assert m.roc_auc_score(truth, predicted, sample_weight=weights) == 0.75
    many = np.tile(np.array(truth, dtype=np.int8), 50_000)
    assert (
        m.confusion_matrix(many, many, sample_weight=np.ones(len(many), np.float16)).trace()
        == 200_000
    )
    assert m.auc(np.array([200, 0], dtype=np.uint8), np.array([200, 200], dtype=np.uint8)) == 40_000


def test_target_names_that_only_reorder_the_labels_get_a_warning():
    rows = ["spam", "ham", "ham"], ["spam", "spam", "ham"]
    with pytest.warns(MetricWarning, match="another class's name"):
        m.classification_report(*rows, target_names=["Spam", "Ham"])
    m.classification_report(*rows, target_names=["Ham", "Spam"])  # any warning fails a test
    m.classification_report(*rows, labels=["spam", "ham"], target_names=["spam", "ham"])


@pytest.mark.parametrize(
    ("function", "definition"),
    [
        (m.confusion_matrix, "cell = actual * size + predicted"),
        (m.roc_auc_score, "wins + ties / 2"),
        (m.average_precision_score, "precision = tp / (tp + fp)"),
        (m.precision_score, "precision = tp / (tp + fp)"),
        (m.recall_score, "recall = tp / (tp + fn)"),
        (m.f1_score, "f1 = 2 * tp / (2 * tp + fp + fn)"),
        (m.roc_curve, "fpr = fp / n_negatives"),
        (m.precision_recall_curve, "precision = tp / (tp + fp)"),
    ],
)
def test_a_learner_who_opens_a_metric_sees_its_definition(function, definition):
    assert definition in inspect.getsource(function)
