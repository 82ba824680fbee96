"""own_table, on made-up tables whose traps are known."""

import re
import warnings

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from helpers import data, metrics
from helpers.exercises import own_table
from helpers.report import evaluate


def orders(rows=3000):
    """Later orders are returned more often, and a fifth have no price."""
    rng = np.random.default_rng(0)
    day, visits = np.sort(rng.integers(300, size=rows)), rng.poisson(3, rows)
    price, shop = rng.lognormal(7, 1, rows), rng.choice(["web", "app", "store"], rows)
    risk = np.log(price) - 8 + 0.5 * (visits - 3) + (shop == "app") + day / 150 - 2
    return pd.DataFrame(
        {
            "order": rng.permutation(rows) + 10_000,
            "day": (pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D")).strftime("%Y-%m-%d"),
            "customer": rng.integers(400, size=rows),
            "price": np.where(rng.random(rows) < 0.2, np.nan, price),
            "visits": visits,
            "weight": rng.normal(5, 1, rows),
            "shop": shop,
            "outcome": np.where(rng.logistic(size=rows) < risk, "returned", "kept"),
        }
    )


TABLE = orders()
X, y = TABLE[["price", "visits", "weight", "shop"]], (TABLE["outcome"] == "returned").astype(int)
NUMBERS = X[["visits", "weight"]]
LATE, NEW = TABLE["day"] >= "2024-08-15", TABLE["customer"] < 100


def mine(table=TABLE, **settings):
    return own_table(table, **{"label": "outcome", "positive": "returned"} | settings)


def verdict(step, answer, table=TABLE, aim=None, **settings):
    """Every check must leave what it is given as it was."""
    before = joblib.hash((table, answer, np.random.get_state()))
    result = mine(table, **settings).check(step, answer, **aim or {})
    assert joblib.hash((table, answer, np.random.get_state())) == before
    return result


def expect(result, flaw):
    wanted = "failed" if flaw else "passed", flaw
    assert (result.status, result.mistake) == wanted, result.message


def split(X=X, y=y, **options):
    return train_test_split(X, y, **{"test_size": 0.3, "random_state": 0} | options)


def by(held, X=X, y=y):
    return X[~held], X[held], y[~held], y[held]


def arrays(parts):
    return [np.asarray(each) for each in parts]


def reset(parts):
    return [each.reset_index(drop=True) for each in parts]


def pipeline(last, scaler=StandardScaler(), unknown="ignore", fill=SimpleImputer()):  # noqa: B008
    text = make_column_selector(dtype_exclude="number")
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown=unknown, sparse_output=False), text),
        remainder=make_pipeline(fill, scaler),
    )
    return make_pipeline(prepare, last)


@pytest.mark.parametrize(
    ("change", "settings", "advice"),
    [
        ({}, {"label": "Outcome"}, "Did you mean 'outcome'"),
        ({}, {"group": "zzz"}, "Its columns are"),
        ({}, {"positive": 1}, "Copy the class"),
        ({}, {"label": "weight"}, "If it is a quantity"),
        ({"outcome": "kept"}, {}, "needs two classes"),
        ({"outcome": TABLE["outcome"].mask(NEW)}, {}, "dropna"),
        ({"outcome": TABLE["outcome"].mask(NEW, " ")}, {}, "dropna"),
        ({"day": TABLE["day"].mask(NEW)}, {"time": "day"}, "dropna"),
        ({"day": np.where(NEW, "01/02/2024", "03/01/2024")}, {"time": "day"}, "dayfirst=True"),
        ({"day": np.where(NEW, "01/02/24", "25/01/24")}, {"time": "day"}, "format="),
        ({"day": np.where(NEW, "may", "june")}, {"time": "day"}, "Mend or drop"),
        ({"day": TABLE["day"].mask(NEW, "soon")}, {"time": "day"}, "'soon'"),
    ],
)
def test_a_table_that_cannot_be_used_is_told_what_to_do(change, settings, advice):
    with pytest.raises(ValueError, match=advice):
        mine(TABLE.assign(**change), **settings)


def test_the_line_offered_for_empty_labels_mends_the_table():
    names = {"table": TABLE.assign(outcome=TABLE["outcome"].mask(NEW, " ").mask(LATE))}
    with pytest.raises(ValueError) as error:
        mine(names["table"])
    exec(str(error.value).splitlines()[-1].strip(), names)
    assert len(names["table"]) == (~NEW & ~LATE).sum()
    assert mine(names["table"]).times is None


def test_the_other_line_takes_an_empty_label_for_no():
    names = {"table": TABLE.assign(outcome=TABLE["outcome"].where(y == 1))}
    with pytest.raises(ValueError) as error:
        mine(names["table"])
    exec(str(error.value).splitlines()[1].strip(), names)
    expect(verdict("columns", (X, y), names["table"], known_in_time=list(X)), None)


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y %H:%M", "%d %b %Y", "%Y%m%d"])
def test_dates_as_text_are_put_in_their_true_order(form):
    dates = pd.to_datetime(TABLE["day"])
    times = mine(TABLE.assign(day=dates.dt.strftime(form)), time="day").times
    assert times.rank().equals(dates.rank())


@pytest.mark.parametrize(
    ("table", "flaw"),
    [
        (TABLE, None),
        (TABLE[["visits", "shop", "outcome"]], None),
        (pd.concat([TABLE, TABLE])[[*X, "outcome"]], "duplicate-rows"),
        (TABLE.assign(price=TABLE["price"].astype(object).fillna("?")), "numbers-as-text"),
        (TABLE.assign(weight=TABLE["weight"].astype(str).str.replace(".", ",")), "numbers-as-text"),
        (TABLE.assign(price=TABLE["price"].map("${:,.2f}".format, "ignore")), "numbers-as-text"),
        (TABLE.assign(weight=TABLE["weight"].map("{:.1f} kg".format)), "numbers-as-text"),
        (TABLE.astype({"weight": str}), "numbers-as-text"),
        (TABLE.assign(shop=TABLE["shop"].mask(NEW, "Web ")), "spelt-two-ways"),
        (TABLE.assign(outcome=TABLE["outcome"].mask(NEW, "Returned")), "spelt-two-ways"),
        (TABLE.assign(weight=TABLE["weight"].mask(NEW, np.inf)), "impossible-value"),
    ],
)
def test_the_raw_table(table, flaw):
    expect(verdict("table", table, table, time="day" if "day" in table else None), flaw)


def test_the_line_that_joins_spellings_keeps_the_commonest():
    names = {"table": TABLE.assign(shop=TABLE["shop"].str.title().mask(NEW, TABLE["shop"] + " "))}
    exec(verdict("table", *[names["table"]] * 2, time="day").message.split("`")[-2], names)
    assert names["table"]["shop"].equals(TABLE["shop"].str.title())


def by_customer(table=TABLE):
    """Each customer has a habit of their own."""
    rng = np.random.default_rng(2)
    habit = rng.beta(1, 2, 400)[table["customer"]]
    return table.assign(outcome=np.where(rng.random(len(table)) < habit, "returned", "kept"))


def numbered_by_habit():
    table = by_customer()
    habit = table["outcome"].eq("kept").groupby(table["customer"]).mean()
    return table.assign(customer=table["customer"].map(habit.rank(method="first"))).sort_values(
        "customer"
    )


@pytest.mark.parametrize(
    ("table", "settings", "flaw"),
    [
        (TABLE, {}, "time-not-declared"),
        (TABLE.assign(day=pd.to_datetime(TABLE["day"])), {}, "time-not-declared"),
        (TABLE, {"known_in_time": ["day"]}, None),
        (by_customer(), {"time": "day"}, "group-not-declared"),
        (by_customer().astype({"customer": str}), {"time": "day"}, "group-not-declared"),
        (numbered_by_habit(), {"time": "day"}, "group-not-declared"),
        (by_customer(), {"time": "day", "group": "customer"}, None),
        (by_customer(), {"time": "day", "known_in_time": ["customer"]}, None),
        (TABLE.assign(age=(40 + 15 * y + 5 * X["weight"]).round()), {"time": "day"}, None),
    ],
)
def test_dates_and_groups_that_were_not_declared_are_asked_about(table, settings, flaw):
    expect(verdict("table", table, table, **settings), flaw)


NOISE = np.random.default_rng(1).normal(size=len(y))
ADDED = {
    "the label": (TABLE["outcome"], "label-in-features"),
    "a copy": (5 - y, "label-in-features"),
    "an id": (TABLE["order"], "id-in-features"),
    "an id as text": ("A-" + TABLE["order"].astype(str), "id-in-features"),
    "a row number": (np.arange(len(y)), "id-in-features"),
    "a mean by group": (y.groupby(TABLE["customer"]).transform("mean"), "made-from-label"),
    "almost the label": (y + 0.25 * NOISE, "known-too-late"),
    "a word for it": (np.where(NOISE > 2.5, "c", np.where(y, "a", "b")), "known-too-late"),
    "filled in afterwards": (X["weight"].where((y == 1) & (NOISE > 0.5)), "known-too-late"),
    "1 for most positives": (y * (NOISE > -1), "known-too-late"),
    "a part of the label": (y + 2 * NOISE, "known-too-late"),
}


@pytest.mark.parametrize(("column", "flaw"), ADDED.values(), ids=ADDED)
def test_a_column_is_named_until_it_is_vouched_for_and_a_proven_flaw_even_then(column, flaw):
    table, answer = TABLE.assign(extra=column), (X.assign(extra=column), y)
    asked = verdict("columns", answer, table, known_in_time=list(X))
    expect(asked, flaw)
    is_proven = flaw in ("label-in-features", "made-from-label")
    assert "`extra`" in asked.message
    assert asked.message.startswith("Not yet." if is_proven else "Question.")
    answered = verdict("columns", answer, table, known_in_time=[*X, "extra"])
    expect(answered, flaw if is_proven else None)


@pytest.mark.parametrize("column", [1, np.nan], ids=["a constant", "an empty column"])
def test_a_column_that_the_model_cannot_use_is_not_asked_about(column):
    answer = X.assign(extra=column), y
    expect(verdict("columns", answer, TABLE.assign(extra=column), known_in_time=list(X)), None)


def test_a_rare_flag_is_not_taken_for_a_mean_of_the_label():
    labels = pd.Series(np.arange(9000) < 20).astype(int)
    features = pd.DataFrame({"flag": (labels.index < 2) * 1.0, "size": np.arange(9000) % 7})
    checker = own_table(features.assign(label=labels), "label", known_in_time=list(features))
    expect(checker.check("columns", (features, labels)), None)


def test_a_column_that_was_made_outside_the_pipeline_is_asked_about():
    by_shop = y.groupby(TABLE["customer"])
    smoothed = (by_shop.transform("sum") + 10 * y.mean()) / (by_shop.transform("size") + 10)
    asked = verdict("columns", (X.assign(rate=smoothed), y), known_in_time=list(X))
    expect(asked, "made-outside")
    assert "`rate`" in asked.message


def test_sound_columns_are_asked_about_with_a_figure_and_then_not_praised():
    thyroid = pd.read_csv(data.path("thyroid"))
    answer = thyroid.drop(columns="ill"), thyroid["ill"]
    asked = own_table(thyroid, "ill").check("columns", answer)
    named = re.findall(r"`(\w+)`: 0\.\d\d", asked.message)
    assert asked.mistake == "known-too-late" and named[0] == "fti"
    answered = own_table(thyroid, "ill", known_in_time=named).check("columns", answer)
    expect(answered, None)
    assert answered.message.startswith("Nothing found.") and "on trust" in answered.message


def test_a_blank_that_marks_a_third_of_the_positives_is_asked_about():
    flights = pd.read_csv(data.path("flights"))
    asked = own_table(flights, "cancelled").check(
        "columns", (flights.iloc[:, :-1], flights["cancelled"])
    )
    assert asked.mistake == "known-too-late" and "is: `tail_number`" in asked.message


def prepared_on(rows, step, parts):
    """The number columns, put through a step that was fitted on some rows."""
    step.fit(rows)
    return [step.transform(parts[0]), step.transform(parts[1]), *parts[2:]]


def oversampled(X, y):
    rows = np.append(np.arange(len(y)), np.flatnonzero(y == 1))
    return X.iloc[rows], y.iloc[rows]


PARTS, GAPPY = split(), X.drop(columns="shop")
SIDES = split(GAPPY)
BALANCED = TABLE.groupby("outcome").sample(400, random_state=0).index
SPLITS = {
    "not stratified": (PARTS, None),
    "labels as words": (split(y=TABLE["outcome"]), None),
    "labels as a mask": (split(y=y == 1), None),
    "dummies": (split(pd.get_dummies(X)), None),
    "part of the table": (split(*PARTS[::2]), None),
    "scaled on training rows": (prepared_on(SIDES[0], StandardScaler(), SIDES), None),
    "filled on training rows": (prepared_on(SIDES[0], SimpleImputer(), SIDES), None),
    "filled with a constant": (split(X.fillna(0)), None),
    "training rows copied": (
        (lambda a, b: (a, PARTS[1], b, PARTS[3]))(*oversampled(*PARTS[::2])),
        None,
    ),
    "overlap": ((X, PARTS[1], y, PARTS[3]), "rows-on-both-sides"),
    "copied first": (split(*oversampled(X, y)), "rows-on-both-sides"),
    "balanced first": (split(X.loc[BALANCED], y[BALANCED]), "class-mix-changed"),
    "gaps dropped": (split(X.dropna(), y[X["price"].notna()]), "dropped-rows"),
    "outliers dropped": (split(X[X["weight"] < 6.5], y[X["weight"] < 6.5]), "dropped-rows"),
    "standardised first": (prepared_on(GAPPY, StandardScaler(), SIDES), "scaled-on-test"),
    "robustly scaled first": (prepared_on(GAPPY, RobustScaler(), SIDES), "scaled-on-test"),
    "scaled on test rows": (prepared_on(SIDES[1], MinMaxScaler(), SIDES), "scaled-on-test"),
    "filled first": (prepared_on(GAPPY, SimpleImputer(), SIDES), "filled-before-split"),
    "labels flipped": (split(y=1 - y), "wrong-positive-class"),
    "labels shuffled": ((*PARTS[:2], *split(random_state=1)[2:]), "out-of-step"),
    "too few": (split(test_size=50), "test-too-small"),
}


@pytest.mark.parametrize("form", [list, arrays], ids=["pandas", "arrays"])
@pytest.mark.parametrize(("parts", "flaw"), SPLITS.values(), ids=SPLITS)
def test_a_split(parts, flaw, form):
    expect(verdict("split", form(parts)), flaw)


def test_components_are_found_by_the_labels_index_or_not_at_all():
    parts = split(NUMBERS)
    sound = prepared_on(parts[0], PCA(), parts)
    assert "takes on trust" in verdict("split", sound).message
    expect(verdict("split", prepared_on(NUMBERS, PCA(), parts)), "scaled-on-test")
    expect(verdict("split", arrays(sound)), "rows-not-found")


@pytest.mark.parametrize("form", [list, reset, arrays])
@pytest.mark.parametrize(
    ("parts", "settings", "flaw", "remark"),
    [
        (by(LATE), {"time": "day"}, None, "Every held-out row is later"),
        (split(shuffle=False), {"time": "day"}, None, "share the time"),
        (PARTS, {"time": "day"}, "test-not-later", ""),
        (by(~LATE), {"time": "day"}, "test-not-later", ""),
        (by(NEW), {"group": "customer"}, None, "measures new groups"),
        (PARTS, {"group": "customer"}, "groups-on-both-sides", ""),
        (by(LATE), {"time": "day", "group": "customer"}, None, "known and new groups"),
        (
            (X[~LATE & ~NEW], X[LATE & NEW], y[~LATE & ~NEW], y[LATE & NEW]),
            {"time": "day", "group": "customer"},
            None,
            "measures new groups",
        ),
        (
            by(LATE[BALANCED], X.loc[BALANCED], y[BALANCED]),
            {"time": "day"},
            "class-mix-changed",
            "",
        ),
    ],
)
def test_time_and_groups(parts, settings, flaw, remark, form):
    result = verdict("split", form(parts), **settings)
    expect(result, flaw)
    assert remark in result.message


def test_it_counts_the_groups_that_return():
    later, earlier = (set(TABLE["customer"][rows]) for rows in (LATE, ~LATE))
    said = verdict("split", by(LATE), time="day", group="customer").message
    assert f"Of the {len(later)} held-out values of `customer`, {len(later & earlier)} are" in said


def test_rows_that_look_alike_are_not_given_a_time_by_guessing():
    coarse = by(LATE, X[["visits", "shop"]])
    expect(verdict("split", coarse, time="day"), None)
    expect(verdict("split", arrays(coarse), time="day"), "rows-not-found")


def test_the_positive_class_is_the_declared_one_however_common():
    expect(verdict("split", split(y=1 - y), positive="kept"), None)
    expect(verdict("split", PARTS, positive="kept"), "wrong-positive-class")
    for labels in (y, 1 - y):
        expect(verdict("split", split(y=labels), TABLE.assign(outcome=y), positive=0), None)
        expect(verdict("split", split(y=labels), positive=None), None)


def test_one_class_of_many_may_be_the_positive():
    parts = split(NUMBERS, TABLE["shop"] == "app")
    expect(verdict("split", parts, label="shop", positive="app"), None)


@pytest.mark.parametrize(
    "index", [TABLE["order"].astype(str), TABLE["customer"]], ids=["ids", "repeats"]
)
def test_any_index_will_do(index):
    table = TABLE.set_axis(index.to_numpy())
    parts = split(table[list(X)], table["outcome"])
    expect(verdict("split", parts, table), None)
    expect(verdict("split", parts, table, time="day"), "test-not-later")


def centred_on_the_batch(rows):
    return rows - np.mean(rows, axis=0)


TRAIN, TEST = PARTS[::2], PARTS[1::2]
MODELS = {
    "logistic": (pipeline(LogisticRegression()), TRAIN, None),
    "knn": (pipeline(KNeighborsClassifier(), MinMaxScaler()), TRAIN, None),
    "a forest with no seed": (pipeline(RandomForestClassifier(20), None), TRAIN, None),
    "boosting": (
        pipeline(HistGradientBoostingClassifier(max_iter=9), None, fill=None),
        TRAIN,
        None,
    ),
    "a search": (GridSearchCV(pipeline(SVC()), {"svc__C": [1]}, cv=2), TRAIN, None),
    "a tuner": (TunedThresholdClassifierCV(pipeline(LogisticRegression()), cv=2), TRAIN, None),
    "on fewer rows": (pipeline(LogisticRegression()), (TRAIN[0][:1500], TRAIN[1][:1500]), None),
    "on all": (pipeline(LogisticRegression()), (X, y), "fitted-on-test"),
    "a tree on all": (
        pipeline(DecisionTreeClassifier(max_depth=4), None),
        (X, y),
        "fitted-on-test",
    ),
    "a tree on the test": (
        pipeline(DecisionTreeClassifier(max_depth=4), None),
        TEST,
        "fitted-on-test",
    ),
    "a forest on all": (pipeline(RandomForestClassifier(20), None), (X, y), "fitted-on-test"),
    "another split": (
        pipeline(LogisticRegression()),
        split(random_state=1)[::2],
        "fitted-on-another-split",
    ),
    "unscaled knn": (pipeline(KNeighborsClassifier(), None), TRAIN, "knn-unscaled"),
    "unscaled svm": (pipeline(SVC(), None), TRAIN, "knn-unscaled"),
    "no new words": (
        pipeline(LogisticRegression(), unknown="error"),
        TRAIN,
        "crashes-on-new-category",
    ),
    "needs a batch": (
        pipeline(DecisionTreeClassifier(random_state=0), FunctionTransformer(centred_on_the_batch)),
        TRAIN,
        "needs-other-rows",
    ),
}


@pytest.mark.parametrize(("model", "rows", "flaw"), MODELS.values(), ids=MODELS)
def test_a_model(model, rows, flaw):
    with warnings.catch_warnings(action="ignore"):
        model.fit(*rows)
    expect(mine().check("model", (model, *PARTS)), flaw)


@pytest.mark.parametrize("form", [list, arrays])
def test_a_model_must_take_a_gap_where_the_table_has_none(form):
    parts = form(split(NUMBERS))
    for fill, flaw in {None: "crashes-on-empty-cell", SimpleImputer(): None}.items():
        model = make_pipeline(fill, LogisticRegression()).fit(*parts[::2])
        expect(verdict("model", (model, *parts)), flaw)


def test_the_remark_gives_the_auc_and_says_what_the_step_does_not_ask():
    model = pipeline(LogisticRegression()).fit(*TRAIN)
    said = verdict("model", (model, *PARTS)).message
    auc = metrics.roc_auc_score(TEST[1], model.predict_proba(TEST[0])[:, 1])
    assert f"its AUC is {auc:.2f}" in said
    assert "does not ask when each column is known" in said


def test_invented_rows_may_be_learnt_from_and_never_held_out():
    X_train, X_test, y_train, y_test = split(NUMBERS)

    def with_invented(X, y):
        between = (X[y == 1].to_numpy()[1:] + X[y == 1].to_numpy()[:-1]) / 2
        return np.vstack([X, between]), np.append(y, np.ones(len(between), dtype=int))

    more_X, more_y = with_invented(X_train, y_train)
    allowed = verdict("split", (more_X, X_test.to_numpy(), more_y, y_test.to_numpy()))
    expect(allowed, None)
    assert "not in the table" in allowed.message
    more_X, more_y = with_invented(NUMBERS, y)
    too_early = split(pd.DataFrame(more_X, columns=NUMBERS.columns).round({"visits": 0}), more_y)
    assert "repeated or invented" in verdict("split", too_early).message


class Uncopyable(ClassifierMixin, BaseEstimator):
    """As another library's model may be: it was fitted in some way that a clone cannot repeat."""

    def fit(self, X, y):
        raise RuntimeError("needs an eval_set")

    def predict_proba(self, X):
        return self.inner_.predict_proba(X)

    def predict(self, X):
        return self.inner_.predict(X)


def test_a_model_that_the_check_cannot_refit_is_taken_on_trust():
    model = Uncopyable()
    model.inner_, model.classes_ = pipeline(LogisticRegression()).fit(*TRAIN), np.array([0, 1])
    result = verdict("model", (model, *PARTS))
    expect(result, None)
    assert "no fault of yours" in result.message


def test_break_even_is_not_the_cheapest_for_scores_that_are_not_probabilities():
    rare = y * (NOISE > 1)
    model = pipeline(LogisticRegression(class_weight="balanced")).fit(X[::3], rare[::3])
    rows = *(model.predict_proba(X[at::3])[:, 1] for at in (1, 2)), rare[1::3], rare[2::3]
    checker = own_table(TABLE.assign(outcome=rare), "outcome")
    expect(checker.check("threshold", (0.2, *rows), cost_of_a_miss=4), "not-the-cheapest")


@pytest.mark.parametrize("rows", [TRAIN, TEST, (X, y)], ids=["train", "test", "all"])
def test_the_model_check_fits_at_most_twice(rows, monkeypatch):
    model, fit, fits = (
        pipeline(RandomForestClassifier(5), None).fit(*rows),
        RandomForestClassifier.fit,
        [],
    )
    monkeypatch.setattr(RandomForestClassifier, "fit", lambda *given: fits.append(1) or fit(*given))
    mine().check("model", (model, *PARTS))
    assert len(fits) == 2


def scored():
    model = pipeline(LogisticRegression()).fit(X[::3], y[::3])
    return *(model.predict_proba(X[at::3])[:, 1] for at in (1, 2)), y[1::3], y[2::3]


def test_a_threshold():
    valid, test, y_valid, y_test = rows = scored()
    fair, peeked = (
        metrics.best_threshold(*each, cost_fp=1, cost_fn=4).threshold
        for each in [(y_valid, valid), (y_test, test)]
    )
    cost, budget = {"cost_of_a_miss": 4}, {"budget": 0.1}
    for answer, aim, flaw in [
        ((fair, *rows), cost, None),
        ((fair, *arrays(rows)), {}, None),
        ((fair, *rows[:2], *reset(rows[2:])), cost, None),
        ((0.2, *rows), cost, None),
        ((np.quantile(valid, 0.9), *rows), budget, None),
        ((peeked, *rows), {}, "chosen-on-test"),
        ((peeked, test, test, y_test, y_test), cost, "chosen-on-test"),
        ((0.2, test[:500], test, y_test[:500], y_test), cost, "chosen-on-test"),
        ((0.7, *rows), cost, "not-the-cheapest"),
        ((fair, *rows), budget, "off-budget"),
        ((fair, 1 - valid, *rows[1:]), cost, "wrong-column"),
    ]:
        expect(verdict("threshold", answer, aim=aim), flaw)
    assert "Set one" in verdict("threshold", (fair, *rows), aim=cost | budget).message
    words = fair, valid, test, TABLE["outcome"][1::3], TABLE["outcome"][2::3]
    assert "`positive=`" in verdict("threshold", words, positive=None).message


def test_equal_scores_on_other_rows_are_not_the_same_rows():
    scores, labels = np.tile([0.2, 0.7], 300), y.to_numpy()
    expect(verdict("threshold", (0.5, scores, scores, labels[:600], labels[600:1200])), None)
    same = 0.5, scores, scores, labels[:600], labels[:600]
    expect(verdict("threshold", same), "chosen-on-test")


def test_constant_scores_do_not_show_that_the_rows_are_the_same():
    scores, labels = np.full(600, 0.3), y.to_numpy()[:600]
    expect(verdict("threshold", (0.5, scores, scores, labels, labels[::-1])), None)


def test_a_printed_figure_may_be_rounded_again():
    report = evaluate([1] * 40 + [0] * 2000, y_pred=[1] * 30 + [0] * 10 + [1] * 1200 + [0] * 800)
    recall = report._figures["models"][0]["metrics"]["recall"]
    recall["low"], recall["high"] = 0.4371, 0.58497  # printed as 43.7% to 58.5%
    text = "It caught 30, with 1,200 false alarms. Recall is from 44% to 59%."
    expect(mine().check("sentences", (text, report)), None)


def test_the_sentences_must_quote_the_report():
    report = evaluate([1] * 40 + [0] * 2000, y_pred=[1] * 30 + [0] * 10 + [1] * 1200 + [0] * 800)
    for text, status in {
        "It caught 30, with 1,200 false alarms. Recall is from 60% to 86%.": "passed",
        "It caught 30, with 1200 false alarms. Recall is from 0.598 to 0.858.": "passed",
        "It caught 30, with 1,200 false alarms.": "failed",
        "It caught 31, with 1,200 false alarms. Recall is from 60% to 86%.": "failed",
        "\n...\n": "not attempted",
    }.items():
        assert mine().check("sentences", (text, report)).status == status, text


def test_a_call_of_the_wrong_shape_says_what_to_hand_in():
    assert "(X_train, X_test, y_train, y_test)" in verdict("split", (X, y)).message
    assert verdict("columns", (..., ...)).status == "not attempted"
    with pytest.raises(ValueError, match="is one of"):
        mine().check("spilt", PARTS)
    for step in ("split", "threshold"):
        with pytest.raises(ValueError, match="`cost_of_a_miss=` or `budget=`"):
            mine().check(step, PARTS, cost=5)
