"""Lessons 12 to 18. The seed sets the split, the folds, and any noise or dice."""

import math
from functools import cache
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import data, metrics
from helpers.metrics import Interval
from helpers.metrics import average_precision_score as ap
from helpers.metrics import roc_auc_score as auc

Array = np.ndarray[Any, np.dtype[Any]]


def recall(y_true: Array, flagged: Array) -> float:
    return float(metrics.recall_score(y_true, flagged))


def knn(k: int, weights: str = "uniform") -> Any:
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k, weights=weights))


def logistic(weight: int = 1) -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(class_weight={0: 1, 1: weight}))


def cost(y_true: Array, flagged: Array) -> float:
    """At 1 for a false alarm and 5 for a miss."""
    return float(np.sum(flagged & (y_true == 0)) + 5 * np.sum(~flagged & (y_true == 1)))


class Study:
    """One split of a table. Each named model is fitted when it is first asked for."""

    def __init__(self, X: Any, y: Array, seed: int, models: dict[str, Any]) -> None:
        parts: list[Any] = data.split(X, y, random_state=seed)
        self.X_train, self.X_test, self.y_train, self.y_test = parts
        self.folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        self.models = models
        self._valid: dict[str, Array] = {}
        self._test: dict[str, Array] = {}

    def add_best_column(self, metric: Any) -> "Study":
        """Enter, as "column", the one that does best on the training rows, either way up."""
        train, test = (np.hstack([part, -part]) for part in (self.X_train, self.X_test))
        best = np.argmax([metric(self.y_train, column) for column in train.T])
        self._valid["column"], self._test["column"] = train[:, best], test[:, best]
        return self

    def valid(self, name: str) -> Array:
        if name not in self._valid:
            self._valid[name] = cross_val_predict(
                self.models[name], self.X_train, self.y_train, cv=self.folds, method="predict_proba"
            )[:, 1]
        return self._valid[name]

    def test(self, name: str) -> Array:
        if name not in self._test:
            fitted = self.models[name].fit(self.X_train, self.y_train)
            self._test[name] = fitted.predict_proba(self.X_test)[:, 1]
        return self._test[name]

    def on_valid(self, metric: Any, name: str) -> float:
        return float(metric(self.y_train, self.valid(name)))

    def on_test(self, metric: Any, name: str) -> float:
        return float(metric(self.y_test, self.test(name)))

    def choice(self, name: str, **aim: Any) -> metrics.ThresholdChoice:
        """The threshold for an aim on the validation rows: by default, the cheapest."""
        aim = aim or {"cost_fp": 1, "cost_fn": 5}
        return metrics.best_threshold(self.y_train, self.valid(name), **aim)

    def flags(self, name: str) -> Array:
        return self.test(name) >= self.choice(name).threshold

    def valid_cost(self, name: str) -> float:
        return cost(self.y_train, self.valid(name) >= self.choice(name).threshold)

    def test_cost(self, name: str) -> float:
        return cost(self.y_test, self.flags(name))


# Lesson 12

LAB_FLOOR = 145 / 148


@cache
def cancer(seed: int) -> Study:
    X, labels = load_breast_cancer(return_X_y=True)
    models = {"scaled": knn(5), "unscaled": KNeighborsClassifier(5)}
    return Study(X, 1 - labels, seed, models).add_best_column(auc)


def scaling_helps(seed: int) -> bool:
    """12: scaling raises KNN's AUC and AP."""
    study = cancer(seed)
    return all(study.on_valid(m, "scaled") > study.on_valid(m, "unscaled") for m in (auc, ap))


def column_lies_between(seed: int) -> bool:
    """12: the best column has a higher AUC than unscaled KNN, and a lower one than scaled."""
    low, middle, high = (cancer(seed).on_valid(auc, n) for n in ("unscaled", "column", "scaled"))
    return low < middle < high


def one_vote_beats_the_column(seed: int) -> bool:
    """12: at the recall that one vote gives, the best column raises more false alarms."""
    study = cancer(seed)
    _, fp, fn, tp = metrics.confusion_matrix(study.y_train, study.valid("scaled") >= 0.2).ravel()
    return bool(study.choice("column", min_recall=tp / (tp + fn)).fp > fp)


def one_vote_meets_the_floor(seed: int) -> bool:
    """12: KNN can meet the lab's requirement without flagging everyone."""
    return cancer(seed).choice("scaled", min_recall=LAB_FLOOR).threshold > 0


def careless_recall_flatters(seed: int) -> bool:
    """12: with benign as the positive class, recall looks better than it is for cancer."""
    truth, flagged = cancer(seed).y_test, cancer(seed).test("scaled") >= 0.5
    return recall(1 - truth, ~flagged) > recall(truth, flagged)


# Lesson 13

KS = [1, 5, 15, 51, 101, 201, 401, 801]


@cache
def borrowers(seed: int, noisy_columns: int = 0) -> Study:
    X, y = data.simulate_rare_defaults()
    noise = np.random.default_rng(seed).standard_normal((len(X), noisy_columns))
    models = {f"{k} {w}": knn(k, w) for k in KS for w in ("uniform", "distance")}
    return Study(np.hstack([X, noise]), y, seed, models).add_best_column(ap)


@cache
def search(seed: int) -> Any:
    study = borrowers(seed)
    model, grid = knn(5, "distance"), {"kneighborsclassifier__n_neighbors": KS}
    searcher = GridSearchCV(model, grid, cv=study.folds, scoring="average_precision", refit=False)
    return searcher.fit(study.X_train, study.y_train)


def tuned(seed: int) -> str:
    return f"{KS[search(seed).best_index_]} distance"


def majorities_are_rare(seed: int) -> bool:
    """13: a majority of five finds under a tenth of the defaulters, and most score 0."""
    study = borrowers(seed)
    scores = study.valid("5 uniform")[study.y_train == 1]
    return bool(np.mean(scores >= 0.5) < 0.1 and np.mean(scores == 0) > 0.5)


def five_beats_the_column(seed: int) -> bool:
    """13: K = 5 has a clearly higher AP than the best column."""
    study = borrowers(seed)
    return study.on_valid(ap, "5 uniform") > study.on_valid(ap, "column") + 0.02


def weights_break_ties(seed: int) -> bool:
    """13: at K = 5 distance weights raise AP, and breaking ties gives nine tenths of the rise."""
    study = borrowers(seed)
    equal, weighted = study.on_valid(ap, "5 uniform"), study.on_valid(ap, "5 distance")
    broken = ap(study.y_train, study.valid("5 uniform") + study.valid("5 distance") / 1000)
    return weighted > equal and broken - equal > 0.9 * (weighted - equal)


def the_grid_reaches_a_plateau(seed: int) -> bool:
    """13: the best K is from 51 to 401, and AP varies less from 51 up than between its folds."""
    results, best = search(seed).cv_results_, search(seed).best_index_
    by_fold = [results[f"split{fold}_test_score"][best] for fold in range(5)]
    plateau = results["mean_test_score"][KS.index(51) :]
    return bool(51 <= KS[best] <= 401 and np.ptp(plateau) < np.ptp(by_fold))


def the_winner_is_401(seed: int) -> bool:
    """13: the search picks K = 401."""
    return tuned(seed).startswith("401 ")


def tuning_helps(seed: int) -> bool:
    """13: on the test rows, the search's winner has a higher AP than K = 5 and the best column."""
    study = borrowers(seed)
    rivals = max(study.on_test(ap, name) for name in ("5 uniform", "column"))
    return study.on_test(ap, tuned(seed)) > rivals


def tuning_doubles_ap(seed: int) -> bool:
    """13: on a single test, tuning at least doubles AP."""
    study = borrowers(seed)
    return study.on_test(ap, tuned(seed)) >= 2 * study.on_test(ap, "5 uniform")


def weights_do_not_cure_noise(seed: int) -> bool:
    """13: with distance weights, 100 noisy columns still take away over a third of the AP."""
    clean, noisy = (borrowers(seed, n).on_valid(ap, "401 distance") for n in (0, 100))
    return noisy < clean * 2 / 3


def calls_beat_chance(seed: int) -> bool:
    """13: the interval for the precision of 45 calls lies above the prevalence."""
    study = borrowers(seed)
    reached = study.y_test[np.argsort(-study.test(tuned(seed)))[:45]].sum()
    return bool(metrics.wilson_interval(reached, 45).low > study.y_test.mean())


# Lesson 14


@cache
def loans(seed: int) -> tuple[Study, Array]:
    """The simulated loans with their dice rolled again, and the test rows' true risks."""
    X, _, risk = data.simulate_loans()
    y = (np.random.default_rng(seed).random(len(risk)) < risk).astype(int)
    study = Study(X, y, seed, {"plain": logistic(), "weighted": logistic(9)})
    return study.add_best_column(auc), data.split(risk, y, random_state=seed)[1]


def model_is_at_the_ceiling(seed: int) -> bool:
    """14: the model's AUC is within 0.005 of the true risk's, and 0.1 above the best column's."""
    study, risk = loans(seed)
    ours = study.on_test(auc, "plain")
    at_ceiling = abs(ours - auc(study.y_test, risk)) < 0.005
    return at_ceiling and ours > study.on_test(auc, "column") + 0.1


def rarity_is_not_to_blame(seed: int) -> bool:
    """14: recall is under 0.4 with the dice, and over 0.9 without them."""
    X, _, risk = data.simulate_loans()
    certain = Study(X, (risk > np.quantile(risk, 0.9)).astype(int), seed, {"plain": logistic()})
    with_dice, without = (
        recall(study.y_test, study.test("plain") >= 0.5) for study in (loans(seed)[0], certain)
    )
    return with_dice < 0.4 and without > 0.9


def weights_move_the_threshold(seed: int) -> bool:
    """14: weighting 9 to 1 keeps AUC within 0.005, and agrees with 0.1 on 97% of loans."""
    study, _ = loans(seed)
    agreement = np.mean((study.test("weighted") >= 0.5) == (study.test("plain") >= 0.1))
    moved = abs(study.on_test(auc, "weighted") - study.on_test(auc, "plain"))
    return bool(moved < 0.005 and agreement > 0.97)


def chosen_is_near_break_even(seed: int) -> bool:
    """14: the chosen threshold costs less than 0.5 does, and within a tenth of what 1/6 does."""
    study, _ = loans(seed)
    default, even = (cost(study.y_test, study.test("plain") >= each) for each in (0.5, 1 / 6))
    return study.test_cost("plain") < default and abs(study.test_cost("plain") / even - 1) < 0.1


# Lessons 15 and 16

ENTRANTS = ["column", "logistic", "KNN", "one-hot", "boosting"]


@cache
def cards(seed: int) -> Study:
    X, y = data.load("cards")
    X["credit_limit"] += np.random.default_rng(0).uniform(0, 100, len(X))
    one_hot = (OneHotEncoder(handle_unknown="ignore"), ["delay_sep"])
    prepare = make_column_transformer(one_hot, remainder=StandardScaler())
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    models = {
        "logistic": logistic(),
        "KNN": knn(25),
        "one-hot": make_pipeline(prepare, LogisticRegression(solver="newton-cholesky")),
        "boosting": HistGradientBoostingClassifier(random_state=seed),
        "weighted": logistic(5),
        "sigmoid": CalibratedClassifierCV(logistic(), method="sigmoid", cv=folds),
        "isotonic": CalibratedClassifierCV(logistic(), method="isotonic", cv=folds),
    }
    allowed = X.drop(columns=["sex", "marital_status", "age"])
    return Study(allowed, y, seed, models).add_best_column(auc)


@cache
def extra_cost(seed: int, name: str, rival: str) -> Interval:
    study = cards(seed)
    return metrics.bootstrap_difference(cost, study.y_test, study.flags(name), study.flags(rival))


def entrants_rank_in_order(seed: int) -> bool:
    """15: validation AUC rises from one column to logistic, KNN, one-hot logistic and boosting."""
    aucs = [cards(seed).on_valid(auc, name) for name in ENTRANTS]
    return aucs == sorted(aucs)


def boosting_is_cheapest(seed: int) -> bool:
    """15: boosting is the cheapest on the validation rows, and on the test rows."""
    study = cards(seed)
    return min(ENTRANTS, key=study.valid_cost) == min(ENTRANTS, key=study.test_cost) == "boosting"


def one_hot_is_runner_up(seed: int) -> bool:
    """15: one-hot logistic regression is the second cheapest on the validation rows."""
    return sorted(ENTRANTS, key=cards(seed).valid_cost)[1] == "one-hot"


def threshold_outweighs_model(seed: int) -> bool:
    """15: boosting at 0.5 costs more than every entrant at its own threshold."""
    study = cards(seed)
    return cost(study.y_test, study.test("boosting") >= 0.5) > max(map(study.test_cost, ENTRANTS))


def pairing_narrows(seed: int) -> bool:
    """15: the paired interval is narrower than the two separate ones put together."""
    study, paired = cards(seed), extra_cost(seed, "one-hot", "boosting")
    separate = [
        metrics.bootstrap_interval(cost, study.y_test, study.flags(name))
        for name in ("one-hot", "boosting")
    ]
    return paired.high - paired.low < math.hypot(*(each.high - each.low for each in separate))


def saving_clears_zero(seed: int) -> bool:
    """15: the interval for boosting's saving over one-hot logistic lies above zero."""
    return extra_cost(seed, "one-hot", "boosting").low > 0


def knn_and_one_hot_are_close(seed: int) -> bool:
    """15: the interval for one-hot logistic's cost minus KNN's holds zero, and stays within 400."""
    low, high = extra_cost(seed, "one-hot", "KNN")
    return -400 < low < 0 < high < 400


def bin_errors(seed: int, name: str) -> Array:
    """Promised minus observed, in ten bins of the validation rows."""
    study = cards(seed)
    observed, promised = metrics.calibration_curve(
        study.y_train, study.valid(name), n_bins=10, strategy="quantile"
    )
    return np.asarray(promised - observed)


def the_diagram_snakes(seed: int) -> bool:
    """16: the logistic model understates risk in its end bins, and overstates it in the middle."""
    errors = bin_errors(seed, "logistic")
    return bool(max(errors[0], errors[-1]) < -0.05 and errors[4:7].mean() > 0.04)


def only_isotonic_helps(seed: int) -> bool:
    """16: at 1/6, a sigmoid moves the validation cost by under 1%, and isotonic cuts it by 5%."""
    study = cards(seed)
    plain, sigmoid, isotonic = (
        cost(study.y_train, study.valid(name) >= 1 / 6)
        for name in ("logistic", "sigmoid", "isotonic")
    )
    return abs(sigmoid / plain - 1) < 0.01 and isotonic < 0.95 * plain


def the_repair_survives_the_test(seed: int) -> bool:
    """16: on the test rows, isotonic cuts the cost at 1/6 by 5% and moves AUC by under 0.01."""
    study, names = cards(seed), ("logistic", "isotonic")
    before, after = (cost(study.y_test, study.test(name) >= 1 / 6) for name in names)
    return bool(after < 0.95 * before and np.ptp([study.on_test(auc, n) for n in names]) < 0.01)


def the_model_helps_until_misses_are_dear(seed: int) -> bool:
    """16: in net benefit both versions gain at 2 to 1, isotonic most at 4, and neither from 7."""
    study = cards(seed)

    def gain(name: str, price: int) -> float:
        """Net benefit, less that of the better of flagging everyone and no one."""
        worth = np.where(study.y_train == 1, 1, -1 / price)
        flagged = study.valid(name) >= 1 / (1 + price)
        return float(np.mean(worth * flagged) - max(worth.mean(), 0))

    both = ("logistic", "isotonic")
    return (
        all(gain(name, 2) > 0.05 for name in both)
        and gain("isotonic", 4) > gain("logistic", 4) + 0.01
        and all(gain(name, price) < 0.005 for name in both for price in range(7, 11))
        and gain("logistic", 10) < 0
    )


def one_hot_mends_the_sizes(seed: int) -> bool:
    """16: the one-hot columns at least halve the mean gap in the reliability diagram."""
    plain, one_hot = (np.abs(bin_errors(seed, name)).mean() for name in ("logistic", "one-hot"))
    return bool(one_hot < plain / 2)


def weighting_spoils_calibration(seed: int) -> bool:
    """16: weighting overstates every bin, and has a worse Brier score than the prevalence."""
    study = cards(seed)
    worse = study.on_valid(metrics.brier_score_loss, "weighted") > study.y_train.var()
    return bool(worse and bin_errors(seed, "weighted").min() > 0)


# Lesson 17


def oversample(X: Array, y: Array) -> tuple[Array, Array]:
    copies = np.where(y == 1, 22, 1)
    return np.repeat(X, copies, axis=0), np.repeat(y, copies)


def copies_only_leak(seed: int) -> bool:
    """17: copying before the split gives AUC over 0.95. After, it adds under 0.03 and lowers AP."""
    leaky = Study(*oversample(*data.simulate_rare_defaults()), seed, {"KNN": knn(5)})
    study = borrowers(seed)
    honest = knn(5).fit(*oversample(study.X_train, study.y_train)).predict_proba(study.X_test)
    gain = auc(study.y_test, honest[:, 1]) - study.on_test(auc, "5 uniform")
    lowers_ap = ap(study.y_test, honest[:, 1]) < study.on_test(ap, "5 uniform")
    return bool(leaky.on_test(auc, "KNN") > 0.95 and gain < 0.03 and lowers_ap)


def selection_finds_noise(seed: int) -> bool:
    """17: genes chosen first score over 0.7, and chosen inside the folds within 0.1 of a half."""
    X, y = np.random.default_rng(seed).standard_normal((200, 5000)), np.repeat([0, 1], 100)
    leaky = cross_val_score(LogisticRegression(), SelectKBest(k=20).fit_transform(X, y), y)
    honest = cross_val_score(make_pipeline(SelectKBest(k=20), LogisticRegression()), X, y)
    return bool(leaky.mean() > 0.7 and abs(honest.mean() - 0.5) < 0.1)


def the_scaling_leak_is_slight(seed: int) -> bool:
    """17: scaling before the split moves AUC by under 0.02."""
    X, y = data.simulate_rare_defaults()
    leaky = Study(StandardScaler().fit_transform(X), y, seed, {"KNN": KNeighborsClassifier(5)})
    return abs(leaky.on_test(auc, "KNN") - borrowers(seed).on_test(auc, "5 uniform")) < 0.02


def any_balanced_test_flatters(seed: int) -> bool:
    """17: with the good loans drawn at random, the balanced test's precision is still over 0.7."""
    truth, scores = data.load_scores("loans")
    bad, good = np.flatnonzero(truth == 1), np.flatnonzero(truth == 0)
    rows = np.append(bad, np.random.default_rng(seed).choice(good, len(bad), replace=False))
    return bool(metrics.precision_score(truth[rows], scores[rows] >= 0.1) > 0.7)


def false_alarms_by_age(seed: int) -> list[float]:
    study = cards(seed)
    ages = data.load("cards")[0]["age"][study.X_test.index]
    return [
        np.mean(study.test("logistic")[ages.between(*span) & (study.y_test == 0)] >= 0.25)
        for span in ((21, 25), (26, 35), (36, 50), (51, 79))
    ]


def the_young_get_more_false_alarms(seed: int) -> bool:
    """17: the youngest of the four age groups has the highest FPR."""
    young, *others = false_alarms_by_age(seed)
    return bool(young > max(others))


def the_young_get_twice_as_many(seed: int) -> bool:
    """17: the FPR up to age 25 is at least twice that from 36 to 50."""
    young, _, older, _ = false_alarms_by_age(seed)
    return bool(young >= 2 * older)


# Lesson 18


@cache
def thyroid(seed: int) -> Study:
    X, y = data.load("thyroid")
    words = (OneHotEncoder(handle_unknown="ignore"), list(X.select_dtypes(exclude="number")))
    prepare = make_column_transformer(words, remainder=SimpleImputer(strategy="median"))
    kinds = {"logistic": LogisticRegression(), "KNN": KNeighborsClassifier(25, weights="distance")}
    models = {name: make_pipeline(prepare, StandardScaler(), kind) for name, kind in kinds.items()}
    return Study(X, y, seed, models)


def the_thyroid_test_names_no_winner(seed: int) -> bool:
    """18: the interval for the logistic model's AUC minus KNN's reaches below zero."""
    study = thyroid(seed)
    scores = study.test("logistic"), study.test("KNN")
    return metrics.difference_interval("roc_auc", study.y_test, *scores).low < 0


def the_clinics_rule_finds_most(seed: int) -> bool:
    """18: the threshold chosen at 20 to 1 finds over four ill patients in five on the test rows."""
    study = thyroid(seed)
    threshold = study.choice("logistic", cost_fp=1, cost_fn=20).threshold
    return recall(study.y_test, study.test("logistic") >= threshold) > 0.8


CLAIMS = [
    scaling_helps,
    column_lies_between,
    one_vote_beats_the_column,
    careless_recall_flatters,
    majorities_are_rare,
    weights_break_ties,
    the_grid_reaches_a_plateau,
    tuning_helps,
    weights_do_not_cure_noise,
    calls_beat_chance,
    model_is_at_the_ceiling,
    rarity_is_not_to_blame,
    weights_move_the_threshold,
    chosen_is_near_break_even,
    entrants_rank_in_order,
    boosting_is_cheapest,
    one_hot_is_runner_up,
    threshold_outweighs_model,
    pairing_narrows,
    knn_and_one_hot_are_close,
    the_diagram_snakes,
    only_isotonic_helps,
    the_repair_survives_the_test,
    the_model_helps_until_misses_are_dear,
    one_hot_mends_the_sizes,
    weighting_spoils_calibration,
    copies_only_leak,
    selection_finds_noise,
    the_scaling_leak_is_slight,
    any_balanced_test_flatters,
    the_young_get_more_false_alarms,
    the_clinics_rule_finds_most,
]
VARIES = [
    one_vote_meets_the_floor,
    five_beats_the_column,
    the_winner_is_401,
    tuning_doubles_ap,
    saving_clears_zero,
    the_young_get_twice_as_many,
    the_thyroid_test_names_no_winner,
]
