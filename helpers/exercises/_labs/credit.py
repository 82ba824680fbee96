"""The steps of lab 15b."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from helpers import data, metrics
from helpers.language import tr

from .._handed_in import estimators
from .._handed_in.rows import as_frame
from .._kinds import Flaw
from .._tables import models, preparation
from .._tables.table import flat
from . import building, scores

CREDIT = building.lab_table("credit", "status", positive="bad")


def split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> str:
    remark = building.inspect_split(CREDIT, X_train, X_test, y_train, y_test)
    if CREDIT.positives_in(y_train) != [1]:
        raise Flaw(
            tr("""The labels are still words, and scikit-learn would take the later one, `good`, as
                positive. Make them 1 for bad and 0 for good."""),
            "labels-as-words",
        )
    gaps = pd.concat([as_frame(X_train), as_frame(X_test)]).isna().sum(axis=1)
    if gaps.mean() < 0.9 * CREDIT.frame.isna().sum(axis=1).mean():
        raise Flaw(
            tr("""Some of the empty cells are gone. New rows will have them, so the model must learn
                from them and be tested on them. Leave them empty here, and fill them inside the
                pipeline."""),
            "gaps-gone",
        )
    if len(building.text_columns(X_train)) < 3:
        raise Flaw(
            tr("""`job`, `home` and `records` are no longer all there as text. New rows will arrive
                with them, so keep them as they are. The model will encode them."""),
            "text-left-out",
        )
    return remark


def training_gaps(share_bad: Any, X_train: Any, y_train: Any) -> str:
    if "income" not in (train := as_frame(X_train)):
        raise Flaw(tr("`X_train` has no column `income`. Split the table as it was read."))
    bad, is_gap = CREDIT.is_positive(y_train), train["income"].isna().to_numpy()
    right = bad[is_gap].mean()
    slips = {
        "all-rows": (bad.mean(), tr("all the training loans, with an income or without")),
        "share-that-is-empty": (is_gap.mean(), tr("the share of the loans that have no income")),
        "wrong-positive-class": (1 - right, tr("the share of them that were good")),
        "condition-reversed": (is_gap[bad].mean(), tr("the share of the bad loans with no income")),
        "rows-with-income": (bad[~is_gap].mean(), tr("the loans that do have an income")),
    }
    what = tr("the share of bad loans among the training loans with no income")
    scores.inspect_figure(share_bad, "share_bad", right, what, slips)
    return tr("""{share_bad:.0%} of them went bad, against {overall:.0%} of all the
        training loans.""").format(share_bad=right, overall=bad.mean())


def pipeline(model: Any) -> str:
    """Fits a copy on a split of our own, so the learner's may be fitted or not."""
    estimators.require_model(model)
    X, _, words, _ = data.split(CREDIT.frame.drop(columns="status"), flat(CREDIT.frame["status"]))
    try:
        fresh = building.refitted(model, X, y := (words == "bad").astype(int))
    except Flaw:  # its class weights may be written for the labels as words
        fresh = building.refitted(model, X, y := words)
    building.inspect_pipeline(fresh, X, y, gaps=True)
    building.require_logistic(fresh)
    return tr("""A fresh copy learnt from the table as read, and answered for gaps and for new
        words.""")


def _k_of(model: Any, settings: dict[str, Any]) -> int:
    """A grid may set K, or list whole models. 0 if that gives no KNN."""
    last = estimators.steps_of(clone(model).set_params(**clone(settings, safe=False)))[1]
    return int(getattr(last, "n_neighbors", 0))


def search(search: Any, X_train: Any, X_test: Any, y_train: Any) -> str:
    if not hasattr(search, "refit") or not hasattr(search, "scoring"):
        raise Flaw(
            tr("""`search` should be a `GridSearchCV`,
                not a `{type}`.""").format(type=type(search).__name__)
        )
    if not hasattr(search, "best_estimator_"):
        raise Flaw(tr("The search has no winner yet. Fit it, and leave `refit` on."), "not-fitted")
    tried = np.array([_k_of(search.estimator, each) for each in search.cv_results_["params"]])
    if len(set(tried) - {0}) < 2:
        raise Flaw(tr("This search does not try several values of `n_neighbors`."))
    models.inspect_rows_seen(search, X_train, X_test)
    preparation.inspect_new_rows(search, X_test, gaps=True)
    preparation.inspect_units(search, X_train, flat(y_train))
    aim = search.refit if isinstance(search.refit, str) else "score"
    metric = search.scoring if aim == "score" else aim
    if metric in (None, "accuracy"):
        raise Flaw(
            tr("""It chose by accuracy, which judges one threshold and leans towards the good loans.
                The lender wants a ranking, so say what to aim for with `scoring`."""),
            "tuned-for-accuracy",
        )
    means = search.cv_results_[f"mean_test_{aim}"]
    if np.isnan(means).all():
        raise Flaw(
            tr("""Every score is `nan`, so the winner is only the first on the list. Read the
                warning. Many metrics need the labels as 0 and 1."""),
            "score-failed",
        )
    auc = cross_val_score(search.best_estimator_, X_train, flat(y_train), scoring="roc_auc").mean()
    if abs(search.best_score_ - auc) > 0.025:
        raise Flaw(
            tr("""The search scores its winner {best_score:.2f}, and that model's AUC is about
                {auc:.2f}, so it aimed at something else. Use
                `scoring="roc_auc"`.""").format(best_score=search.best_score_, auc=auc),
            "other-metric",
        )
    best = tried[search.best_index_]
    lead = np.nanmax(means) - np.nanmax(means[tried != best], initial=0)
    if best == tried.max() and (lead > 0.005 or best < 25):
        raise Flaw(
            tr("""The winner, K = {best}, is the largest that you tried, and the score is still
                rising. You may be giving KNN less than its best.
                Search further.""").format(best=best),
            "winner-at-the-edge",
        )
    return tr("""K = {best} wins, with a cross-validated score
        of {score:.3f}.""").format(best=best, score=np.nanmax(means))


def comparison(
    gap: Any,
    logistic_score: Any,
    knn_score: Any,
    logistic: Any,
    search: Any,
    X_train: Any,
    y_train: Any,
) -> str:
    first = scores.inspect_out_of_fold(
        CREDIT, logistic_score, logistic, X_train, y_train, "logistic_score"
    )
    second = scores.inspect_out_of_fold(CREDIT, knn_score, search, X_train, y_train, "knn_score")
    if np.allclose(first, second):
        raise Flaw(
            tr("Both sets of scores are the same, so there is one model."), "same-model-twice"
        )
    bad = CREDIT.is_positive(y_train)
    if (knn_auc := metrics.roc_auc_score(bad, second)) < search.best_score_ - 0.03:
        raise Flaw(
            tr("""`knn_score` has an AUC of {knn_auc:.2f}, and your search reached {best_score:.2f}.
                A fair comparison uses its winner, `search.best_estimator_`.""").format(
                knn_auc=knn_auc, best_score=search.best_score_
            ),
            "rival-untuned",
        )
    return _inspect_difference(scores.read_interval(gap, "gap"), bad, first, second)


def _inspect_difference(given: Any, bad: Any, first: Any, second: Any) -> str:
    gap = metrics.bootstrap_difference(metrics.roc_auc_score, bad, first, second, n_resamples=2000)
    width = gap.high - gap.low
    said = tr("""Your interval runs from {low:.3f}
        to {high:.3f}.""").format(low=given[0], high=given[1])
    if np.abs(given - tuple(gap)).max() < 0.2 * width:
        scores.inspect_width(np.ptp(given) / width)
        verdict = tr("It holds zero.") if given[0] <= 0 <= given[1] else tr("It leaves out zero.")
        return tr("""The difference in AUC is {value:.3f}.
            {said} {verdict}""").format(value=gap.value, said=said, verdict=verdict)
    if np.abs(-given[::-1] - tuple(gap)).max() < 0.2 * width:
        raise Flaw(
            tr("{said} That is KNN minus logistic. Subtract in the other order.").format(said=said),
            "difference-reversed",
        )
    if np.ptp(given) < 0.05 * width:
        raise Flaw(
            tr("""{said} It has no width, so every resample held the same rows. Draw anew each time,
                with replacement.""").format(said=said),
            "no-resampling",
        )
    if given[1] < gap.low and np.ptp(given) < 0.5 * width:
        raise Flaw(
            tr("""{said} Both ends are in the low tail. `np.percentile` counts to 100, and
                `np.quantile` to 1.""").format(said=said),
            "both-ends-low",
        )
    centred = abs(given.mean() - gap.value) < 0.3 * width
    if centred:
        scores.inspect_width(np.ptp(given) / width)
    if centred and np.ptp(given) > 1.45 * width:
        raise Flaw(
            tr("""{said} That is {times:.1f} times as wide as a paired 95% interval, and could hide
                a real gap. Score both models on the same redrawn rows, as many as there are
                training rows.""").format(said=said, times=np.ptp(given) / width),
            "too-wide-for-paired",
        )
    raise Flaw(
        tr("""{said} The difference in AUC itself is {value:.3f}. The interval should be the middle
            95% of that difference, over 1,000
            resamples or more.""").format(said=said, value=gap.value)
    )


def final(test_auc: Any, chosen: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> str:
    building.inspect_fitted(CREDIT, chosen, X_train, X_test, y_train, y_test, gaps=True)
    bad, ranking = (
        CREDIT.is_positive(y_test),
        scores.positive_scores(CREDIT, chosen, X_test, y_test),
    )
    auc = metrics.metric_interval("roc_auc", bad, ranking)
    on_training = scores.positive_scores(CREDIT, chosen, X_train, y_train)
    slips = {
        "accuracy-for-auc": (np.mean(bad == (ranking >= 0.5)), tr("the accuracy")),
        "ap-for-auc": (metrics.average_precision_score(bad, ranking), tr("the average precision")),
        "wrong-column": (1 - auc.value, tr("the other class's column")),
        "hard-labels": (
            metrics.roc_auc_score(bad, ranking >= 0.5),
            tr("yes-or-no answers as scores"),
        ),
        "wrong-rows": (
            metrics.roc_auc_score(CREDIT.is_positive(y_train), on_training),
            tr("the training rows"),
        ),
    }
    what = tr("the AUC of `chosen` on the test rows")
    scores.inspect_figure(test_auc, "test_auc", auc.value, what, slips)
    return tr("With its 95% interval, the test AUC is {interval:.2f}.").format(interval=auc)
