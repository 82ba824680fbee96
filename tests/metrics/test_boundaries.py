"""The last value that an argument accepts, and the defaults."""

import numpy as np
import pytest
import sklearn.calibration
from pytest import approx

from helpers import metrics as m
from helpers.metrics import MetricWarning

Y, S = [1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1]


def test_smallest_values_allowed():
    assert m.best_threshold(Y, S, max_flagged=1).threshold == 0.9
    assert m.wilson_interval(1, 1).value == 1
    assert "0." not in m.classification_report(Y, Y, digits=0)


def test_scores_in_a_single_column():
    assert m.roc_auc_score(Y, np.reshape(S, (-1, 1))) == 0.75


def test_only_positive_has_the_lowest_score():
    precision, recall, _ = m.precision_recall_curve([0, 1], [0.9, 0.1])
    assert (precision.tolist(), recall.tolist()) == ([0.5, 0, 1], [1, 0, 0])


def test_first_integer_scores_that_floats_would_merge():
    assert m.roc_curve([0, 1], [2**53, 2**53 + 1])[2].tolist() == [np.inf, 2**53 + 1, 2**53]


def test_weighted_average_leaves_out_only_a_class_with_no_rows():
    truth, scores = [0, 1, 1], [[0.2, 0.5, 0.3], [0.1, 0.8, 0.1], [0.3, 0.6, 0.1]]
    with pytest.warns(MetricWarning, match="no positives"):
        area = m.roc_auc_score(
            truth, scores, multi_class="ovr", average="weighted", labels=[0, 1, 2]
        )
    assert area == approx((1 * 0.5 + 2 * 1) / 3)


def test_warning_names_only_the_class_never_predicted():
    with pytest.warns(MetricWarning, match=r"predicted as 2\. "):
        m.precision_score([0, 1, 2], [0, 1, 1], average="macro")


def test_twenty_rows_of_a_class_are_enough_for_the_bootstrap(recwarn):
    truth, predicted = [0, 1] * 20, [0, 1, 0, 0] * 10
    m.bootstrap_interval(m.accuracy_score, truth, predicted, n_resamples=50)
    assert not recwarn
    with pytest.warns(MetricWarning, match="only 19 rows"):
        m.bootstrap_interval(m.accuracy_score, truth[1:], predicted[1:], n_resamples=50)


def test_both_bootstraps_default_to_the_same_thousand_resamples():
    truth, scores = [0, 1] * 20, np.random.default_rng(0).random(40)

    def mean_score(_, drawn):
        return drawn.mean()

    stated = m.bootstrap_interval(mean_score, truth, scores, n_resamples=1000, random_state=0)
    assert m.bootstrap_interval(mean_score, truth, scores) == stated
    assert m.bootstrap_difference(mean_score, truth, scores, np.zeros(40)) == stated


def test_default_bins_match_scikit_learn():
    truth, scores = [0, 1] * 20, np.random.default_rng(0).random(40)
    np.testing.assert_allclose(
        m.calibration_curve(truth, scores), sklearn.calibration.calibration_curve(truth, scores)
    )


@pytest.mark.parametrize("size", [15, 16, 17, 255, 256, 257])
def test_cell_numbers_fit_their_narrow_type(size):
    truth, predicted = np.arange(size), np.roll(np.arange(size), 1)
    expected = np.roll(np.eye(size), -1, axis=1)
    assert (m.confusion_matrix(truth, predicted) == expected).all()
    only_two = m.confusion_matrix([0, 1, 1], [1, 1, 0], labels=truth[::-1])
    assert only_two[-2:, -2:].tolist() == [[1, 1], [1, 0]] and only_two.sum() == 3
