import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom, binomtest

from helpers import metrics
from helpers import metrics as m
from helpers.metrics import MetricWarning

TRUTH = np.repeat([1, 0], [60, 140])
SCORES = np.random.default_rng(0).normal(TRUTH)


@pytest.mark.parametrize(("successes", "total"), [(0, 155), (1, 2), (32, 45), (9, 9)])
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_wilson_matches_scipy(successes, total, confidence):
    interval = m.wilson_interval(successes, total, confidence=confidence)
    assert tuple(interval) == approx(
        binomtest(successes, total).proportion_ci(confidence, "wilson")
    )
    assert interval.low <= interval.value == successes / total <= interval.high


def test_wilson_covers_the_true_rate():
    intervals = [m.wilson_interval(caught, 100) for caught in range(101)]
    for rate in (0.05, 0.5, 0.8):
        covering = [caught for caught, (low, high) in enumerate(intervals) if low <= rate <= high]
        assert 0.93 < binom.pmf(covering, 100, rate).sum() < 0.97


@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_the_bootstrap_lets_the_prevalence_vary(confidence):
    # Flagging nothing is right on the negatives, so a stratified bootstrap would have no width.
    interval = m.bootstrap_interval(m.accuracy_score, TRUTH, 0 * TRUTH, confidence=confidence)
    assert tuple(interval) == approx(
        tuple(m.wilson_interval(140, 200, confidence=confidence)), abs=0.008
    )
    assert interval.value == 0.7


def test_the_bootstrap_is_seeded():
    def interval(**options):
        return m.bootstrap_interval(m.roc_auc_score, TRUTH, SCORES, n_resamples=50, **options)

    assert interval() == interval() != interval(random_state=1)


def test_a_difference_is_paired_and_signed():
    worse = SCORES - 0.1 * TRUTH
    gap = m.bootstrap_difference(m.roc_auc_score, TRUTH, SCORES, worse, n_resamples=200)
    assert gap.value == m.roc_auc_score(TRUTH, SCORES) - m.roc_auc_score(TRUTH, worse)
    assert 0 < gap.low < gap.value < gap.high < 0.04


def test_few_positives_give_finite_bounds_and_one_warning():
    with pytest.warns(MetricWarning, match="only 2 rows") as caught:
        low, high = m.bootstrap_interval(m.roc_auc_score, [1, 0, 0, 1] + [0] * 6, range(10))
    assert 0 <= low < high <= 1
    assert len(caught) == 1


@pytest.mark.parametrize("metric", [m.recall_score, m.roc_auc_score, m.average_precision_score])
def test_the_bootstrap_refuses_a_perfect_score(metric):
    with pytest.raises(ValueError, match=r"gave 1, .* no width.* metric_interval"):
        m.bootstrap_interval(metric, TRUTH, TRUTH, n_resamples=20)


def test_a_difference_with_no_width_warns():
    with pytest.warns(MetricWarning, match="difference_interval"):
        m.bootstrap_difference(m.roc_auc_score, TRUTH, SCORES, SCORES, n_resamples=20)


def test_warnings_from_resamples_are_gathered_into_one():
    one_alarm = np.arange(200) == 0
    with pytest.warns(MetricWarning, match="resamples raised .* Precision is 0/0") as caught:
        m.bootstrap_interval(m.precision_score, TRUTH, one_alarm, n_resamples=50)
    assert len(caught) == 1


REFUSALS = {
    "more than total": lambda: m.wilson_interval(5, 3),
    "successes is 0.7": lambda: m.wilson_interval(0.7, 45),
    "total is 0": lambda: m.wilson_interval(0, 0),
    "confidence is 95": lambda: m.wilson_interval(1, 2, confidence=95),
    "only one class": lambda: m.bootstrap_interval(m.accuracy_score, [1, 1], [1, 0]),
    "one number": lambda: m.bootstrap_interval(m.confusion_matrix, TRUTH, TRUTH),
    "score_b has 3": lambda: m.bootstrap_difference(m.roc_auc_score, TRUTH, SCORES, SCORES[:3]),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_input_is_refused(message):
    with pytest.raises(ValueError, match=message):
        REFUSALS[message]()


def test_copies_of_a_row_count_once_when_they_are_grouped():
    rng = np.random.default_rng(0)
    truth = rng.random(300) < 0.3
    a, b = rng.normal(truth), rng.normal(truth)
    rows = np.repeat(np.arange(300), 9)
    for bootstrap, scores in [
        (metrics.bootstrap_interval, [a]),
        (metrics.bootstrap_difference, [a, b]),
    ]:
        once = bootstrap(metrics.roc_auc_score, truth, *scores)
        copied = bootstrap(
            metrics.roc_auc_score, truth[rows], *(s[rows] for s in scores), groups=rows
        )
        assert tuple(copied) == pytest.approx(tuple(once), abs=0.005)
    with pytest.raises(ValueError, match="one group"):
        metrics.bootstrap_interval(metrics.roc_auc_score, truth, a, groups=["x"] * 300)


def test_dates_can_name_the_groups():
    hits, day = np.arange(200) % 7 < 3, np.arange(200) // 4
    by_date = metrics.share_interval(hits, groups=np.datetime64("2013-01-01") + day)
    assert by_date == metrics.share_interval(hits, groups=day)
