"""What lessons 00 to 11 conclude from one split or simulation, each rerun on another seed."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from helpers import data, metrics, models

Array = NDArray[Any]
Claim = Callable[[int], bool]

REBUILD = Path(__file__).resolve().parents[2] / "datasets" / "rebuild.py"
FOUR_FEATURES = ["amount", "interest_rate", "annual_income", "revolving_use"]


def auc(y_true: Array, y_score: Array) -> float:
    return float(metrics.roc_auc_score(y_true, y_score))


def ap(y_true: Array, y_score: Array) -> float:
    return float(metrics.average_precision_score(y_true, y_score))


@dataclass
class Rows:
    """One side of a split, with the scores that the frozen model's recipe gives it."""

    table: pd.DataFrame
    truth: Array
    scores: Array

    @property
    def rate(self) -> Array:
        return np.asarray(self.table["interest_rate"])


@cache
def refit(name: str, seed: int) -> tuple[Rows, Rows]:
    """The validation and test rows of `data.load_scores`, made afresh on another split."""
    X, y = data.load(name)
    train, test, y_train, y_test = data.split(np.arange(len(y)), y, seed)
    features = X.drop(columns=["state", "sub_grade"], errors="ignore")
    model = runpy.run_path(str(REBUILD))["prepared"](LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    valid = cross_val_predict(
        model, features.iloc[train], y_train, cv=folds, method="predict_proba"
    )
    scores = model.fit(features.iloc[train], y_train).predict_proba(features.iloc[test])
    return Rows(X.iloc[train], y_train, valid[:, 1]), Rows(X.iloc[test], y_test, scores[:, 1])


def loans(seed: int) -> Rows:
    return refit("loans", seed)[1]


def small_split(seed: int) -> list[Array]:
    X, y = data.load("loans")
    return data.split(X[FOUR_FEATURES], y, seed)


def total_cost(y_true: Array, flagged: Array) -> float:
    return float((flagged & (y_true == 0)).sum() + 10 * (~flagged & (y_true == 1)).sum())


def saving(y_true: Array, flagged: Array) -> float:
    return 1 - total_cost(y_true, flagged) / float(10 * y_true.sum())


def cheapest(y_true: Array, y_score: Array) -> float:
    return metrics.best_threshold(y_true, y_score, cost_fp=1, cost_fn=10).threshold


def policies(seed: int) -> tuple[Array, Array, Array]:
    """The test loans' labels, and what the model and the rate rule flag at their thresholds."""
    valid, test = refit("loans", seed)
    by_model = test.scores >= cheapest(valid.truth, valid.scores)
    return test.truth, by_model, test.rate >= cheapest(valid.truth, valid.rate)


def deals(seed: int) -> list[tuple[Array, Array, Array, Array]]:
    """Lesson 09's pairs of hands: the labels and scores of the first, then of the fresh one."""
    valid, test = refit("loans", seed)
    truth, scores = np.append(valid.truth, test.truth), np.append(valid.scores, test.scores)
    rng = np.random.default_rng(seed)
    hands = [rng.permutation(len(truth))[:3000].reshape(2, -1) for _ in range(500)]
    return [(truth[seen], scores[seen], truth[fresh], scores[fresh]) for seen, fresh in hands]


@cache
def blocks(seed: int) -> tuple[Array, Array, Array]:
    """Lesson 10's test labels, predictions and scores."""
    X_train, X_test, y_train, y_test = data.split(*data.load("page_blocks"), seed)
    model = make_pipeline(StandardScaler(), models.KNeighborsClassifier(25)).fit(X_train, y_train)
    return y_test, model.predict(X_test), model.predict_proba(X_test)


@cache
def cut_down(seed: int, rows: str, metric: str = "roc_auc") -> metrics.Interval:
    """Lesson 11's interval for the test loans, with some of them dropped or copied."""
    test = loans(seed)
    bad, good = np.flatnonzero(test.truth == 1), np.flatnonzero(test.truth == 0)
    kept = {
        "all": np.append(bad, good),
        "fewer good": np.append(bad, good[::6]),
        "fewer bad": np.append(bad[::6], good),
        "copied bad": np.append(np.repeat(bad[::6], 6), good),
    }[rows]
    return metrics.metric_interval(metric, test.truth[kept], test.scores[kept])


def width(interval: metrics.Interval) -> float:
    return interval.high - interval.low


def tree_memorises(seed: int) -> bool:
    """00: a full tree is all but flawless on its training rows, and wrong on a tenth of others."""
    X_train, X_test, y_train, y_test = small_split(seed)
    tree = DecisionTreeClassifier(random_state=seed).fit(X_train, y_train)
    return bool(tree.score(X_train, y_train) > 0.995 and 0.87 < tree.score(X_test, y_test) < 0.93)


def accuracy_hides_an_idle_model(seed: int) -> bool:
    """01: the loan model scores what doing nothing scores, and catches next to no bad loans."""
    test = loans(seed)
    flagged = test.scores >= 0.5
    gain = np.mean(flagged == test.truth) - np.mean(test.truth == 0)
    return bool(abs(gain) < 0.003 and flagged[test.truth == 1].mean() < 0.03)


def rate_rule_catches_more_and_scores_less(seed: int) -> bool:
    """01: a rule on the interest rate catches more bad loans than the model, less accurately."""
    test = loans(seed)
    rule, model = test.rate >= 20, test.scores >= 0.5
    catches_more = test.truth[rule].sum() > test.truth[model].sum()
    return bool(catches_more and np.mean(rule == test.truth) < np.mean(model == test.truth))


def thyroid_beats_doing_nothing(seed: int) -> bool:
    """02: the thyroid model beats the baseline's accuracy, yet misses many of the ill."""
    test = refit("thyroid", seed)[1]
    flagged = test.scores >= 0.5
    beats = np.mean(flagged == test.truth) > np.mean(test.truth == 0)
    return bool(beats and flagged[test.truth == 1].mean() < 0.85)


def precision_collapses_in_public(seed: int) -> bool:
    """03: where 1 in 200 is ill, the thyroid model's precision falls by a quarter or more."""
    test = refit("thyroid", seed)[1]
    flagged = test.scores >= 0.5
    real, false = 0.005 * flagged[test.truth == 1].mean(), 0.995 * flagged[test.truth == 0].mean()
    return bool(real / (real + false) < 0.75 * test.truth[flagged].mean())


def recall_is_the_weaker_side(seed: int) -> bool:
    """04: the thyroid model's recall is below its precision, so F2 is below F1."""
    test = refit("thyroid", seed)[1]
    flagged = test.scores >= 0.5
    return bool(flagged[test.truth == 1].mean() < test.truth[flagged].mean())


def a_lower_threshold_rescues(seed: int) -> bool:
    """05: at 0.1 the loan model catches about a third of the bad loans or more, less accurately."""
    test = loans(seed)
    flagged = test.scores >= 0.1
    fell = np.mean(flagged == test.truth) < np.mean((test.scores >= 0.5) == test.truth)
    return bool(fell and flagged[test.truth == 1].mean() > 0.3)


def rate_ranks_about_as_well(seed: int) -> bool:
    """05: the interest rate alone comes within 0.025 of the loan model's AUC."""
    test = loans(seed)
    return abs(auc(test.truth, test.scores) - auc(test.truth, test.rate)) < 0.025


def model_outranks_rate(seed: int) -> bool:
    """05: flagging as many loans as a rate of 20 does, the model catches more."""
    test = loans(seed)
    rule = test.rate >= 20
    return bool(test.truth[np.argsort(-test.scores)[: rule.sum()]].sum() > test.truth[rule].sum())


def one_blood_test_ranks_as_well(seed: int) -> bool:
    """06: fti alone is no more than 0.01 behind the thyroid model's AUC."""
    valid, test = refit("thyroid", seed)
    fti = test.table["fti"].fillna(valid.table["fti"].median())
    return auc(test.truth, -fti) > auc(test.truth, test.scores) - 0.01


def hard_labels_shrink_auc(seed: int) -> bool:
    """06: hard labels give a lower AUC than scores, and about one half at the default threshold."""
    test = loans(seed)
    scores, at_low, at_default = (
        auc(test.truth, each) for each in (test.scores, test.scores >= 0.1, test.scores >= 0.5)
    )
    return scores > at_low > at_default and abs(at_default - 0.5) < 0.02


def loan_list_is_richer_than_chance(seed: int) -> bool:
    """07: the loan model's AP is more than twice the prevalence."""
    test = loans(seed)
    return bool(ap(test.truth, test.scores) > 2 * test.truth.mean())


def a_large_test_is_jagged_only_at_the_left(seed: int) -> bool:
    """07: with 2,000 positives, precision jumps among the first rows and is steady further on."""
    truth = np.repeat([1, 0], [2000, 18_000])
    table = metrics.threshold_table(truth, np.random.default_rng(seed).normal(truth))
    jumps, recall = np.abs(np.diff(table["precision"][1:])), table["recall"][2:]
    return bool(jumps[recall < 0.02].max() > 0.04 and jumps[recall > 0.1].max() < 0.005)


def small_samples_flatter_guessing(seed: int) -> bool:
    """07: with 2 positives in 100 rows, random scores average about three times the prevalence."""
    truth, rng = np.repeat([1, 0], [2, 98]), np.random.default_rng(seed)
    return bool(0.05 < np.mean([ap(truth, rng.random(100)) for _ in range(2000)]) < 0.07)


def auc_falls_within_grades(seed: int) -> bool:
    """08: the loan model's AUC is lower within grades A-B, and within D-G, than over all loans."""
    test = loans(seed)
    groups = [test.table["sub_grade"].str[0].isin(list(each)) for each in ("AB", "DEFG")]
    within = [auc(test.truth[rows], test.scores[rows]) for rows in groups]
    return max(within) < auc(test.truth, test.scores) - 0.03


def rebalancing_inflates_ap(seed: int) -> bool:
    """08: keeping only as many honest payments as frauds lifts AP from about 0.1 to over 0.8."""
    honest = np.random.default_rng(seed).choice(data.bell_scores(9850), 150, replace=False)
    return ap(np.repeat([1, 0], 150), np.append(data.bell_scores(150, 1.631, 0.471), honest)) > 0.8


def the_saving_is_real(seed: int) -> bool:
    """09: the chosen threshold saves 10% to 30% on the test rows, with an interval above zero."""
    truth, by_model, _ = policies(seed)
    saved = metrics.bootstrap_interval(saving, truth, by_model)
    return saved.low > 0 and 0.1 < saved.value < 0.3


def one_column_gets_much_of_the_saving(seed: int) -> bool:
    """09: the interest rate rule saves at least half of what the model saves."""
    truth, by_model, by_rule = policies(seed)
    return saving(truth, by_rule) > saving(truth, by_model) / 2


def model_is_cheaper_than_the_rule(seed: int) -> bool:
    """09: the model costs less on the test rows than the interest rate rule."""
    truth, by_model, by_rule = policies(seed)
    return total_cost(truth, by_model) < total_cost(truth, by_rule)


def break_even_is_in_the_valley(seed: int) -> bool:
    """09: the break-even threshold costs within a tenth of what the searched one does."""
    truth, by_model, _ = policies(seed)
    ratio = total_cost(truth, loans(seed).scores >= 1 / 11) / total_cost(truth, by_model)
    return abs(ratio - 1) < 0.1


def break_even_beats_the_search(seed: int) -> bool:
    """09: the break-even threshold is cheaper on the test rows than the searched one."""
    truth, by_model, _ = policies(seed)
    return total_cost(truth, loans(seed).scores >= 1 / 11) < total_cost(truth, by_model)


def a_recall_floor_flags_very_many(seed: int) -> bool:
    """09: catching four bad loans in five takes flagging about half of all the loans."""
    valid, test = refit("loans", seed)
    floor = metrics.best_threshold(valid.truth, valid.scores, min_recall=0.8).threshold
    return bool(0.4 < np.mean(test.scores >= floor) < 0.6)


def the_precision_floor_is_missed(seed: int) -> bool:
    """09: a precision floor of one in five, met on validation rows, is missed on the test rows."""
    valid, test = refit("loans", seed)
    floor = metrics.best_threshold(valid.truth, valid.scores, min_precision=0.2).threshold
    return bool(test.truth[test.scores >= floor].mean() < 0.2)


def high_precision_brings_more_bad_debt(seed: int) -> bool:
    """09: the threshold with the higher precision approves a worse book of loans."""
    valid = refit("loans", seed)[0]
    low, high = valid.scores >= 0.02, valid.scores >= 0.2
    more_precise = valid.truth[high].mean() > valid.truth[low].mean()
    return bool(more_precise and valid.truth[~high].mean() > valid.truth[~low].mean())


def peeking_flatters(seed: int) -> bool:
    """09: on average, the rows that chose a threshold report a lower cost than fresh rows."""
    gap = 0.0
    for truth, scores, fresh_truth, fresh_scores in deals(seed):
        tuned = cheapest(truth, scores)
        gap += total_cost(fresh_truth, fresh_scores >= tuned) - total_cost(truth, scores >= tuned)
    return gap > 0


def a_bare_floor_is_missed_half_the_time(seed: int) -> bool:
    """09: a recall floor that is only just met is missed on fresh rows about half the time."""
    missed = []
    for truth, scores, fresh_truth, fresh_scores in deals(seed):
        floor = metrics.best_threshold(truth, scores, min_recall=0.8).threshold
        missed.append(np.mean(fresh_scores[fresh_truth == 1] >= floor) < 0.8)
    return bool(0.4 < np.mean(missed) < 0.6)


def aiming_high_helps_a_precision_floor(seed: int) -> bool:
    """09: a precision of 0.12 is met more often on fresh rows by aiming for 0.15."""
    met = {0.12: 0, 0.15: 0}
    for truth, scores, fresh_truth, fresh_scores in deals(seed):
        if np.nanmax(metrics.threshold_table(truth, scores)["precision"]) >= max(met):
            for aim in met:
                floor = metrics.best_threshold(truth, scores, min_precision=aim).threshold
                flagged = fresh_scores >= floor
                met[aim] += bool(flagged.any() and fresh_truth[flagged].mean() >= 0.12)
    return met[0.15] > met[0.12]


def macro_exposes_the_graphics(seed: int) -> bool:
    """10: most graphics are missed, and macro F1 is far below weighted F1."""
    truth, predicted, _ = blocks(seed)
    macro, weighted = (metrics.f1_score(truth, predicted, average=a) for a in ("macro", "weighted"))
    return bool(np.mean(predicted[truth == 3] == 3) < 0.5 and weighted - macro > 0.15)


def no_graphic_is_found(seed: int) -> bool:
    """10: not one graphic is found."""
    truth, predicted, _ = blocks(seed)
    return not np.any(predicted[truth == 3] == 3)


def merging_lifts_only_the_number(seed: int) -> bool:
    """10: merging graphics with pictures raises macro F1, while most images are still missed."""
    truth, predicted, _ = blocks(seed)
    merged_truth, merged = np.where(truth == 3, 5, truth), np.where(predicted == 3, 5, predicted)
    before = metrics.f1_score(truth, predicted, average="macro")
    rose = metrics.f1_score(merged_truth, merged, average="macro") > before
    return bool(rose and np.mean(merged[merged_truth == 5] == 5) < 0.5)


def graphics_are_ranked_well(seed: int) -> bool:
    """10: the graphics' scores rank them far above chance."""
    truth, _, scores = blocks(seed)
    return auc(truth == 3, scores[:, 2]) > 0.9 and ap(truth == 3, scores[:, 2]) > 0.2


def five_rows_are_unsteady(seed: int) -> bool:
    """10: eight tests of five rows differ in recall by 0.4 or more, and of 500 by under 0.1."""
    rng = np.random.default_rng(seed)
    few, many = (np.ptp((rng.random((8, size)) < 0.6).mean(axis=1)) for size in (5, 500))
    return bool(few > 0.39 and many < 0.1)


def splits_differ_more_than_folds(seed: int) -> bool:
    """11: AUC moves by over 0.02 between splits, and a cross-validated mean moves far less."""
    X, y = data.load("loans")
    model = make_pipeline(StandardScaler(), LogisticRegression())
    single, means = [], []
    for each in range(10 * seed, 10 * seed + 10):
        X_train, X_test, y_train, y_test = data.split(X[FOUR_FEATURES], y, each)
        single.append(auc(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 1]))
        folds = StratifiedKFold(5, shuffle=True, random_state=each)
        means.append(
            cross_val_score(model, X[FOUR_FEATURES], y, cv=folds, scoring="roc_auc").mean()
        )
    return bool(np.ptp(single) > 0.02 and np.ptp(means) < np.ptp(single) / 2)


def training_scores_flatter_deep_trees(seed: int) -> bool:
    """11: training AUC is close to held-out AUC for the simplest tree, and far above for a deep."""
    X_train, X_test, y_train, y_test = small_split(seed)
    gaps = []
    for depth in (1, 24):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X_train, y_train)
        seen, fresh = tree.predict_proba(X_train)[:, 1], tree.predict_proba(X_test)[:, 1]
        gaps.append(auc(y_train, seen) - auc(y_test, fresh))
    return abs(gaps[0]) < 0.06 and gaps[1] > 0.4


def positives_set_the_auc_width(seed: int) -> bool:
    """11: dropping good loans hardly widens the AUC's interval, and dropping bad ones does."""
    whole = width(cut_down(seed, "all"))
    return width(cut_down(seed, "fewer good")) < 1.3 * whole < width(cut_down(seed, "fewer bad"))


def dropping_bad_loans_doubles_the_width(seed: int) -> bool:
    """11: dropping five sixths of the bad loans more than doubles the AUC's interval."""
    return width(cut_down(seed, "fewer bad")) > 2 * width(cut_down(seed, "all"))


def ap_needs_its_negatives(seed: int) -> bool:
    """11: dropping good loans more than doubles AP, and widens its interval."""
    whole, fewer = (cut_down(seed, rows, "average_precision") for rows in ("all", "fewer good"))
    return fewer.value > 2 * whole.value and width(fewer) > width(whole)


def copies_only_look_certain(seed: int) -> bool:
    """11: copying the bad loans leaves the AUC as it was, inside a much narrower interval."""
    few, copied = cut_down(seed, "fewer bad"), cut_down(seed, "copied bad")
    return abs(copied.value - few.value) < 1e-9 and width(copied) < 0.6 * width(few)


def the_bootstrap_flatters_a_good_model(seed: int) -> bool:
    """11: with 25 positives it is right under 93 times in 100, and metric_interval is not."""
    rng, truth, true_auc = np.random.default_rng(seed), np.repeat([1, 0], [25, 475]), 0.976
    tests = [rng.normal(2.8 * truth) for _ in range(100)]
    redrawn = [metrics.bootstrap_interval(auc, truth, each, n_resamples=300) for each in tests]
    scored = [metrics.metric_interval("roc_auc", truth, each) for each in tests]
    first, second = (
        sum(low <= true_auc <= high for low, high in each) for each in (redrawn, scored)
    )
    return first < 93 <= second and sum(each.low > true_auc for each in redrawn) > (100 - first) / 2


CLAIMS: list[Claim] = [
    tree_memorises,
    accuracy_hides_an_idle_model,
    rate_rule_catches_more_and_scores_less,
    thyroid_beats_doing_nothing,
    precision_collapses_in_public,
    recall_is_the_weaker_side,
    a_lower_threshold_rescues,
    rate_ranks_about_as_well,
    one_blood_test_ranks_as_well,
    hard_labels_shrink_auc,
    loan_list_is_richer_than_chance,
    a_large_test_is_jagged_only_at_the_left,
    small_samples_flatter_guessing,
    auc_falls_within_grades,
    rebalancing_inflates_ap,
    the_saving_is_real,
    one_column_gets_much_of_the_saving,
    break_even_is_in_the_valley,
    a_recall_floor_flags_very_many,
    high_precision_brings_more_bad_debt,
    peeking_flatters,
    a_bare_floor_is_missed_half_the_time,
    aiming_high_helps_a_precision_floor,
    macro_exposes_the_graphics,
    merging_lifts_only_the_number,
    graphics_are_ranked_well,
    five_rows_are_unsteady,
    splits_differ_more_than_folds,
    training_scores_flatter_deep_trees,
    positives_set_the_auc_width,
    ap_needs_its_negatives,
    copies_only_look_certain,
    the_bootstrap_flatters_a_good_model,
]
VARIES: list[Claim] = [
    model_outranks_rate,
    model_is_cheaper_than_the_rule,
    break_even_beats_the_search,
    the_precision_floor_is_missed,
    no_graphic_is_found,
    dropping_bad_loans_doubles_the_width,
]
