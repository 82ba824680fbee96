import numpy as np
import pytest
import sklearn.linear_model
import sklearn.neighbors
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers.models import KNeighborsClassifier, LogisticRegression
from helpers.models.logistic import loss_and_gradient, mean_loss

SEEDS = st.integers(0, 1000)


def sample(seed, classes):
    rng = np.random.default_rng(seed)
    numbers = np.arange(30) % len(classes)
    return rng.normal(numbers[:, None], size=(30, 3)), np.array(classes)[numbers], rng


@given(
    SEEDS,
    st.integers(1, 30),
    st.sampled_from(["uniform", "distance"]),
    st.sampled_from([(0, 1), ("b", "c", "a")]),
)
def test_knn_matches_sklearn_without_ties(seed, k, weights, classes):
    X, y, rng = sample(seed, classes)
    new = np.vstack([rng.normal(size=(6, 3)), X[:2]])
    ours = KNeighborsClassifier(k, weights).fit(X, y)
    theirs = sklearn.neighbors.KNeighborsClassifier(k, weights=weights, algorithm="kd_tree").fit(
        X, y
    )
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new), atol=1e-12)
    assert ours.predict(new).tolist() == theirs.predict(new).tolist()


def test_knn_ties_go_to_the_earlier_row_and_the_earlier_class():
    assert KNeighborsClassifier(1).fit([[1], [-1]], ["z", "a"]).predict([[0]]) == ["z"]
    assert KNeighborsClassifier(2).fit([[1], [-2]], ["z", "a"]).predict([[0]]) == ["a"]


def test_knn_keeps_small_gaps_between_large_values():
    X = np.array([[0], [1], [3]]) + 10**12
    assert KNeighborsClassifier(1).fit(X, [0, 1, 2]).predict(X).tolist() == [0, 1, 2]


@given(
    SEEDS, st.sampled_from([0.01, 1, 100]), st.booleans(), st.sampled_from([(0, 1), ("ok", "bad")])
)
def test_logistic_matches_sklearn(seed, C, weighted, classes):
    X, y, rng = sample(seed, classes)
    weights = rng.integers(1, 5, len(y)) if weighted else None
    ours = LogisticRegression(C).fit(X, y, weights)
    theirs = sklearn.linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)
    theirs.fit(X, y, weights)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-4)


@given(SEEDS)
def test_the_gradient_is_the_slope_of_the_loss_and_the_step_of_lesson_14(seed):
    X, y, rng = sample(seed, (0, 1))
    guess, problem = rng.normal(size=4), (X, y == 1, rng.uniform(1, 3, 30), rng.random(3))
    slope = approx_fprime(guess, lambda each: loss_and_gradient(each, *problem)[0])
    assert_allclose(loss_and_gradient(guess, *problem)[1], slope, atol=1e-5)
    errors = 1 / (1 + np.exp(-(X @ guess[:3] + guess[3]))) - y
    step = [*((errors * column).mean() for column in X.T), errors.mean()]
    assert_allclose(loss_and_gradient(guess, X, y == 1, np.ones(30), np.zeros(3))[1], step)


def test_large_logits_keep_their_loss():
    assert mean_loss(np.array([True, False]), np.array([50.0, 50.0])) == pytest.approx(25)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [1, 1e12, np.inf])
def test_separable_data_never_overflows(C):
    X = np.array([[-2, 5], [-1, 5], [1, 5], [2, 5]]) * 1e6
    model = LogisticRegression(C).fit(X, [0, 0, 1, 1])
    assert model.predict_proba(X * 1000)[:, 1].tolist() == pytest.approx([0, 0, 1, 1])


def test_units_do_not_change_an_unpenalised_fit():
    X, y, _ = sample(1, (0, 1))
    stretched = X * [1e-6, 1, 1e8] + [0, 1e6, 0]
    expected = LogisticRegression(np.inf).fit(X, y).predict_proba(X)
    assert_allclose(
        LogisticRegression(np.inf).fit(stretched, y).predict_proba(stretched), expected, atol=1e-6
    )


@pytest.mark.parametrize(
    ("model", "labels", "message"),
    [
        (KNeighborsClassifier(4), [0, 1, 1], "fewer training rows"),
        (KNeighborsClassifier(0), [0, 1, 1], "n_neighbors is 0"),
        (KNeighborsClassifier(1, "near"), [0, 1, 1], "weights is 'near'"),
        (LogisticRegression(0), [0, 1, 1], "C is 0"),
        (LogisticRegression(), [0, 1, 2], "exactly two classes"),
    ],
)
def test_bad_settings_are_refused(model, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0], [1], [2]], labels)


@pytest.mark.parametrize(
    ("model", "setting"), [(KNeighborsClassifier(), "n_neighbors"), (LogisticRegression(), "C")]
)
def test_both_work_in_a_pipeline_and_a_search(model, setting):
    X, y, _ = sample(0, (0, 1))
    grid = {f"{type(model).__name__.lower()}__{setting}": [1, 5]}
    search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, scoring="roc_auc", cv=3)
    assert search.fit(X, y).best_score_ > 0.7


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [KNeighborsClassifier(), LogisticRegression()], ids=repr)
def test_both_keep_sklearns_conventions(model):
    results = check_estimator(model, on_fail=None)
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    if sklearn.__version__.startswith("1.6."):  # whose check labels its two tables differently
        failed.discard("check_sample_weight_equivalence_on_dense_data")
    assert not failed
