"""The report's intervals, against SciPy's and against populations whose truth is known."""

import math
from functools import partial

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as theirs

from helpers.metrics import difference_interval, metric_interval, share_interval

RNG = np.random.default_rng(0)
Y = RNG.random(600) < 0.4
A = RNG.normal(Y).round(1)
B = RNG.normal(A)
W = RNG.uniform(1, 2, 600)
KINDS = RNG.integers(4, size=600)
SAID = np.where(RNG.random(600) < 0.6, KINDS, RNG.integers(4, size=600))
CASES = {
    "roc_auc": (theirs.roc_auc_score, Y, A, B),
    "average_precision": (theirs.average_precision_score, Y, A, B),
    "accuracy": (theirs.accuracy_score, Y, A > 0.5, B > 0.5),
    "precision": (theirs.precision_score, Y, A > 0.5, B > 0.5),
    "recall": (theirs.recall_score, Y, A > 0.5, B > 0.5),
    "f1": (theirs.f1_score, Y, A > 0.5, B > 0.5),
    "macro_f1": (partial(theirs.f1_score, average="macro"), KINDS, SAID, SAID % 3),
    "weighted_f1": (partial(theirs.f1_score, average="weighted"), KINDS, SAID, SAID % 3),
}


@pytest.mark.parametrize("name", CASES)
def test_on_an_easy_sample_they_are_about_scipys_bootstrap(name):
    metric, truth, a, b = CASES[name]

    def both(rows):
        first, second = (metric(truth[rows], x[rows], sample_weight=W[rows]) for x in (a, b))
        return first, first - second

    draws = np.random.default_rng(0)
    redrawn = stats.bootstrap(
        [np.arange(600)], both, n_resamples=200, method="percentile", random_state=draws
    )
    ours = (
        metric_interval(name, truth, a, sample_weight=W),
        difference_interval(name, truth, a, b, sample_weight=W),
    )
    for found, value, error in zip(ours, both(np.arange(600)), redrawn.standard_error, strict=True):
        assert found.value == approx(value) and found.low < value < found.high
        assert 0.85 < (found.high - found.low) / (2 * 1.96 * error) < 1.3


def test_a_share_of_plain_rows_gets_scipys_wilson_interval():
    caught = int((Y & (A > 0.5)).sum())
    expected = stats.binomtest(caught, int(Y.sum())).proportion_ci(method="wilson")
    assert tuple(metric_interval("recall", Y, A > 0.5)) == approx(tuple(expected))


@pytest.mark.parametrize("events", [1, 2, 3])
def test_a_few_events_get_poissons_lower_bound(events):
    hits = np.arange(200) < events
    assert stats.poisson.sf(events - 1, 200 * share_interval(hits).low) == approx(0.05)
    assert share_interval(~hits).high == approx(1 - share_interval(hits).low)


@pytest.mark.parametrize("agreeing", [0, 20, 500])
def test_a_lead_in_accuracy_is_clear_when_mcnemars_mid_p_test_says_so(agreeing):
    for wins in range(1, 30):
        for losses in range(wins):
            a = np.repeat([1, 0, 1], [wins, losses, agreeing])
            b = np.repeat([0, 1, 1], [wins, losses, agreeing])
            as_extreme = stats.binom.pmf(range(losses + 1), wins + losses, 0.5)
            p = 2 * as_extreme.sum() - as_extreme[-1]
            is_clear = difference_interval("accuracy", np.ones_like(a), a, b).low > 0
            assert p < 0.06 if is_clear else p > 0.04, (wins, losses)


def test_a_difference_in_auc_is_delongs():
    wins = [(np.sign(x[Y][:, None] - x[~Y]) + 1) / 2 for x in (A, B)]
    pairs = wins[0] - wins[1]
    error = math.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    expected = stats.t.interval(0.95, Y.sum() - 1, pairs.mean(), error)
    assert tuple(difference_interval("roc_auc", Y, A, B)) == approx(expected)


def test_a_cost_is_drawn_from_jeffreys_dirichlet_distribution():
    truth, flagged = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [900, 60, 2, 18], axis=1)
    cells = stats.dirichlet([900.5, 60.5, 2.5, 18.5]).rvs(200_000, random_state=0)
    expected = np.quantile(cells @ [0, 1, 100, 0], [0.025, 0.975])
    assert tuple(metric_interval("cost", truth, flagged, cost_fn=100)) == approx(expected, rel=0.04)


def test_precision_allows_for_the_false_alarm_that_a_sample_of_negatives_lacks():
    truth = np.arange(2000) < 1000
    weights, flagged = np.where(truth, 1, 999), np.arange(2000) < 500
    found = metric_interval("precision", truth, flagged, sample_weight=weights)
    assert found.low < 0.33 and found.value == found.high == 1
    ap = metric_interval("average_precision", truth, flagged, sample_weight=weights)
    assert math.isnan(ap.low) and math.isnan(ap.high)


def test_a_small_real_lead_in_auc_is_found():
    found = 0
    for rng in map(np.random.default_rng, range(50)):
        truth = rng.random(1500) < 0.1
        better = rng.normal(1.5 * truth)
        worse = rng.normal(better - 0.025 * truth, 0.05)
        found += difference_interval("roc_auc", truth, better, worse).low > 0
    assert found >= 45


def test_a_saving_that_comes_from_storms_is_held_and_found():
    held = found = 0
    for rng in map(np.random.default_rng, range(200)):
        day = np.arange(92 * 60) // 60
        truth = rng.random(len(day)) < rng.beta(0.5, 14.5, 92)[day]
        warned = rng.random(len(day)) < np.where(truth, 0.6, 0.2)
        saving = difference_interval("cost", truth, 0 * day, warned, cost_fn=20, groups=day)
        held += saving.low <= (20 * 0.6 - 0.2 * 29) / 30 <= saving.high
        found += saving.low > 0
    assert held >= 0.9 * 200 and found >= 0.6 * 200


@pytest.mark.parametrize("name", [*CASES, "fpr", "cost"])
def test_no_interval_holds_an_impossible_value(name):
    most = 7 if name == "cost" else 1
    for rng in map(np.random.default_rng, range(150)):
        rows = rng.integers(2, 40)
        truth, a, b = (rng.random((3, rows)) < rng.random((3, 1))).astype(int)
        options = {
            "cost_fn": 7,
            "sample_weight": rng.lognormal(0, 2, rows) if rng.random() < 0.5 else None,
            "groups": rng.integers(6, size=rows) if rng.random() < 0.5 else None,
        }
        for found, least in [
            (metric_interval(name, truth, a, **options), 0),
            (difference_interval(name, truth, a, b, **options), -most),
        ]:
            if not (math.isnan(found.low) and math.isnan(found.high)):
                assert least - 1e-12 <= found.low <= found.value <= found.high <= most + 1e-12


@pytest.mark.parametrize("groups", [None, np.arange(600) // 6])
@pytest.mark.parametrize("name", CASES)
def test_a_perfect_score_leaves_room_and_twin_models_do_not_differ(name, groups):
    _, truth, a, _ = CASES[name]
    perfect = metric_interval(name, truth, truth, groups=groups)
    assert 0.8 < perfect.low < 0.999 and perfect.value == approx(1) == perfect.high
    twins = difference_interval(name, truth, a, a, groups=groups)
    assert twins.low == twins.value == twins.high == 0


def few_positives(rng):
    truth = np.arange(240) < 12
    return "roc_auc", truth, rng.normal(2.5 * truth), {}, stats.norm.cdf(2.5 / math.sqrt(2))


def three_groups(rng):
    group, truth = np.arange(600) // 200, np.arange(600) % 4 == 0
    scores = truth * (1 + rng.normal(0, 0.5, 3)[group]) + rng.normal(size=600)
    return "roc_auc", truth, scores, {"groups": group}, stats.norm.cdf(1 / 1.5)


def uneven_groups(rng):
    group = np.repeat(np.arange(40), np.ceil(rng.lognormal(1, 1.2, 40)).astype(int))
    caught = rng.random(len(group)) < rng.beta(4, 1, 40)[group]
    return "recall", np.ones(len(group)), caught, {"groups": group}, 0.8


def stormy_days(rng):
    day, chance = np.arange(1200) // 40, rng.beta(0.3, 4, 30)
    return "precision", rng.random(1200) < chance[day], np.ones(1200), {"groups": day}, 0.3 / 4.3


def heavy_rows_are_missed(rng):
    heavy = rng.random(200) < 0.05
    caught = rng.random(200) < np.where(heavy, 0.5, 0.9)
    weights = np.where(heavy, 19, 1)
    return "recall", np.ones(200), caught, {"sample_weight": weights}, 0.7


def an_audit_checks_few_unflagged_rows(rng):
    truth = rng.random(5000) < 0.04
    flagged = rng.random(5000) < np.where(truth, 0.7, 0.07)
    weights = np.where(flagged, 2, 50)
    kept = rng.random(5000) < 1 / weights
    return "recall", truth[kept], flagged[kept], {"sample_weight": weights[kept]}, 0.7


def dear_misses_come_in_groups(rng):
    truth, group = rng.random(60) < 0.3, np.arange(600) // 10
    said = truth ^ (rng.random(60) < 0.07)
    return "cost", truth[group], said[group], {"groups": group, "cost_fn": 10}, 0.07 * 3.7


def small_classes(rng):
    truth = rng.integers(100, size=1000)
    said = np.where(rng.random(1000) < 0.7, truth, (truth + rng.integers(1, 100, 1000)) % 100)
    return "macro_f1", truth, said, {}, 0.7


@pytest.mark.parametrize(
    "design",
    [
        few_positives,
        three_groups,
        uneven_groups,
        stormy_days,
        heavy_rows_are_missed,
        an_audit_checks_few_unflagged_rows,
        dear_misses_come_in_groups,
        small_classes,
    ],
)
def test_hard_samples_hold_the_truth(design):
    held = 0
    for seed in range(1000):
        name, truth, output, options, true = design(np.random.default_rng(seed))
        low, high = metric_interval(name, truth, output, **options)
        held += low <= true <= high
    assert held >= 0.93 * 1000


def test_groups_of_one_row_are_no_burst():
    hits = np.arange(200) < 5
    alone = share_interval(hits, groups=np.arange(200))
    exact = stats.binomtest(5, 200).proportion_ci()
    assert tuple(alone) == approx(tuple(exact), rel=0.02)


def test_there_is_no_interval_where_none_would_hold():
    one_group = metric_interval("roc_auc", Y, A, groups=np.where(Y, 0, np.arange(600)))
    pairs = np.arange(600) // 2
    tiny_classes = metric_interval("macro_f1", pairs, np.roll(pairs, 1))
    for found in (one_group, tiny_classes):
        assert found.value > 0 and math.isnan(found.low) and math.isnan(found.high)


def test_a_difference_in_cost_is_for_each_row():
    a, b = A > 0.5, B > 0.5
    cost = [np.average((x & ~Y) + 7 * (~x & Y), weights=W) for x in (a, b)]
    gap = difference_interval("cost", Y, a, b, cost_fp=1, cost_fn=7, sample_weight=W)
    assert gap.low < gap.value == approx(cost[0] - cost[1]) and gap.value < gap.high


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metric_interval(theirs.roc_auc_score, Y, A), "Use one of 'accuracy'"),
        (lambda: metric_interval("recall", Y, A), "Apply a threshold"),
        (lambda: metric_interval("recall", ["a", "b"], ["a", "a"]), "pos_label"),
        (lambda: metric_interval("accuracy", ["1", "0"], [1, 0]), "alike"),
        (lambda: metric_interval("macro_f1", KINDS, SAID, labels=[0, 1]), "not in labels"),
        (lambda: difference_interval("roc_auc", Y, A, B[:3]), "score_b has 3"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
