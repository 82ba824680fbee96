"""The steps of labs 04b and 09b."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    FixedThresholdClassifier,
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
)
from sklearn.neighbors import KNeighborsClassifier

from helpers import metrics
from helpers.language import tr

from .._handed_in import estimators
from .._kinds import Flaw
from .._tables import models, splits, thresholds
from .._tables.table import flat, listed
from . import building, figures, scores

EMAILS = building.lab_table("emails", "spam", positive=1)
COST_OF_A_MISS = 5
_NOT_SPAM = (
    r"\b(not?|non|ham|real|legit\w*|good|ok|normal|late)\b"
    r"|(非|不是) ?(垃圾|spam)|(?<![非不])(正常|(真实|合法|普通|好)(的?邮件|$))"
)

# Twenty rows to draw, unsorted and with ties, whose scores any sensible grid tells apart.
_TRUTH = np.array([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0])
_SCORES = (
    np.array([33, 93, 13, 83, 73, 3, 63, 63, 23, 43, 8, 88, 18, 53, 38, 28, 13, 38, 58, 48]) / 100
)


def table(emails: Any) -> str:
    if isinstance(emails, str | Path):
        raise Flaw(
            tr("A path only says where the file is. Give it to `pd.read_csv`."), "not-a-table"
        )
    if not isinstance(emails, pd.DataFrame):
        raise Flaw(
            tr("""`emails` is of type `{name}`. Keep just what `pd.read_csv` returns, and print or
                look at it on another line.""").format(name=type(emails).__name__),
            "not-a-table",
        )
    if EMAILS.label not in emails:
        raise Flaw(
            tr('This table has no column `spam`. `pd.read_csv` needs only the path of "emails".')
        )
    if len(emails) != len(EMAILS.frame):
        raise Flaw(
            tr("""This table has {rows:,} rows, and the file has {in_file:,}. Keep all of it in
                `emails`, and look at `.head()`
                on another line.""").format(rows=len(emails), in_file=len(EMAILS.frame)),
            "not-the-whole-table",
        )
    return tr("""You have {rows:,} emails, and
        {columns} columns.""").format(rows=len(emails), columns=emails.shape[1])


def columns(X: Any, y: Any) -> str:
    splits.inspect_mix(EMAILS, building.inspect_columns(EMAILS, X, y))
    if isinstance(y, pd.DataFrame):
        raise Flaw(
            tr("""`y` is a table with one column, which trips up some of scikit-learn later on. Use
                single brackets: `emails["spam"]`."""),
            "label-as-table",
        )
    if text := building.text_columns(X):
        raise Flaw(
            tr("""`X` still has text, in {text}. The model multiplies each feature by a number, and
                would stop at the first word.""").format(text=listed(text)),
            "text-not-encoded",
        )
    return tr("""`X` has {features} features for each of
        {rows:,} emails.""").format(features=X.shape[1], rows=len(X))


def split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> str:
    return building.inspect_split(EMAILS, X_train, X_test, y_train, y_test)


def baseline(baseline_accuracy: Any, y_test: Any) -> str:
    share = EMAILS.is_positive(y_test).mean()
    slips = {
        "always-positive": (share, tr("the share of spam")),
        "count-for-share": ((1 - share) * len(y_test), tr("the number that it gets right")),
        "coin-toss": (0.5, tr("tossing a coin")),
        "toy-figure": (4 / 6, tr("the toy parcels' figure")),
        "guesses-twice": (1, tr("the guesses compared with themselves")),
        "mean-of-guesses": (0, tr("the share that it flags")),
    }
    what = tr('the accuracy of always saying "not spam" on the test rows')
    scores.inspect_figure(baseline_accuracy, "baseline_accuracy", 1 - share, what, slips)
    return tr("""A filter that never flags anything is right on {baseline:.1%} of
        your test emails.""").format(baseline=1 - share)


def fitted_filter(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> str:
    is_repeated = building.inspect_fitted(EMAILS, model, X_train, X_test, y_train, y_test)
    accuracy = metrics.accuracy_score(flat(y_test), model.predict(X_test.copy()))
    return tr("""Your filter is right on {accuracy:.1%} of the test emails. Flagging nothing is
        right on {baseline:.1%}.\n{remark}""").format(
        accuracy=accuracy,
        baseline=1 - EMAILS.is_positive(y_test).mean(),
        remark=models.on_trust(is_repeated),
    )


def _counts(model: Any, X_test: Any, y_test: Any) -> Any:
    estimators.require_model(model, fitted=True)
    predicted = estimators.attempt(tr(estimators.ON_THE_TEST_ROWS), model.predict, X_test)
    return metrics.confusion_matrix(
        EMAILS.is_positive(y_test), predicted == EMAILS.positives_in(y_test)[0]
    )


def matrix(picture: Any, model: Any, X_test: Any, y_test: Any) -> str:
    ax, right = figures.axes_of(picture, "picture"), _counts(model, X_test, y_test)
    drawn = figures.grid_of(ax, 2)

    def shows(counts: Any) -> bool:
        """As counts, or as shares of each row, each column or the whole."""
        shares = [counts / np.maximum(counts.sum(axis, keepdims=True), 1) for axis in (1, 0, None)]
        return np.allclose(drawn, counts) or any(figures.has_shares(drawn, each) for each in shares)

    if not (shows(right) or shows(right[::-1, ::-1])):
        if shows(right.T):
            raise Flaw(
                tr("""The matrix is turned over, so the misses stand where the false alarms should.
                    The truth is the first argument, and the predictions the second."""),
                "arguments-swapped",
            )
        if shows(np.diag(right.sum(axis=1))):
            raise Flaw(
                tr("""This matrix compares the truth with itself, and so shows no mistakes. Its
                    second argument is the model's predictions."""),
                "truth-twice",
            )
        if 200 < drawn.sum() != right.sum():
            raise Flaw(
                tr("""The cells add up to {total:,.0f}, and you have {rows:,} test emails. Only rows
                    that were held out show how it will
                    do on new ones.""").format(total=drawn.sum(), rows=right.sum()),
                "wrong-rows",
            )
        raise Flaw(
            tr("""This is not the matrix of `model` on the test rows. If you have changed the model
                or the split since you made the predictions, make them again."""),
            "other-predictions",
        )
    figures.inspect_matrix_labels(ax)
    names = [tick.get_text() for tick in ax.get_yticklabels()]
    if names and re.search(_NOT_SPAM, names[shows(right)], re.IGNORECASE):
        called = tr(" and ").join(names)
        raise Flaw(
            tr("""The counts are right, but the rows are called {names}, so a reader would misread
                them. `display_labels` names class 0 first, and
                then the spam.""").format(names=called),
            "classes-misnamed",
        )
    (_, false_alarms), (missed, caught) = right
    return tr("""Your filter catches {caught} of {spam} spam emails and lets {missed} through, with
        {false_alarms} false alarms.""").format(
        caught=caught, spam=caught + missed, missed=missed, false_alarms=false_alarms
    )


def recall(spam_recall: Any, model: Any, X_test: Any, y_test: Any) -> str:
    tn, fp, fn, tp = _counts(model, X_test, y_test).ravel()
    slips = {
        "precision-for-recall": (tp / (tp + fp), tr("the precision")),
        "f1-for-recall": (2 * tp / (2 * tp + fp + fn), tr("the F1")),
        "wrong-positive-class": (tn / (tn + fp), tr("the recall of the other class")),
        "accuracy-for-recall": ((tp + tn) / len(y_test), tr("the accuracy, or weighted recall")),
        "macro-for-recall": ((tp / (tp + fn) + tn / (tn + fp)) / 2, tr("the macro average")),
        "divided-by-all": (tp / len(y_test), tr("the catches divided by all the emails")),
        "complement": (fn / (tp + fn), tr("the share that was missed")),
        "count-for-share": (tp, tr("the number caught")),
    }
    what = tr("the recall of spam on the test rows")
    scores.inspect_figure(spam_recall, "spam_recall", tp / (tp + fn), what, slips)
    return tr("""Of every 100 spam emails, your filter stops
        about {caught:.0f}.""").format(caught=100 * tp / (tp + fn))


def held_out_scores(
    y_score: Any, model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any
) -> str:
    fitted_filter(model, X_train, X_test, y_train, y_test)
    spam, values = scores.inspect_scores(EMAILS, y_score, y_test, "y_score", tr("test rows"))
    if np.corrcoef(values, scores.positive_scores(EMAILS, model, X_test, y_test))[0, 1] < 0.999:
        raise Flaw(
            tr("""`y_score` is not the probability of spam that `model` gives each test email. Take
                it from `predict_proba`, after the last `fit`."""),
            "other-predictions",
        )
    return tr("""Your scores have an AUC of {auc:.3f}, and an AP of {ap:.3f} where guessing gets
        {prevalence:.3f}.""").format(
        auc=metrics.roc_auc_score(spam, values),
        ap=metrics.average_precision_score(spam, values),
        prevalence=spam.mean(),
    )


def _require_function(function: Any, name: str) -> None:
    if not callable(function):
        raise Flaw(
            tr("""Hand in the function itself, without calling it:
                `check("{name}", {name})`.""").format(name=name)
        )


def draw_roc(function: Any) -> str:
    _require_function(function, "draw_roc")
    with figures.drawn_by(function, _TRUTH.copy(), _SCORES.copy()) as axes:
        figures.inspect_roc(axes, _TRUTH, _SCORES)
    return tr("Given twenty new rows, it drew their curve, the labels and the chance line.")


def draw_pr(function: Any) -> str:
    _require_function(function, "draw_pr")
    with figures.drawn_by(function, _TRUTH.copy(), _SCORES.copy()) as axes:
        figures.inspect_pr(axes, _TRUTH, _SCORES)
    return tr("Given twenty new rows, it drew their curve, the labels and their prevalence.")


def displays(roc: Any, pr: Any, y_test: Any, y_score: Any) -> str:
    scored = scores.inspect_scores(EMAILS, y_score, y_test, "y_score", tr("test rows"))
    for name, picture, inspect in [
        ("roc", roc, figures.inspect_roc),
        ("pr", pr, figures.inspect_pr),
    ]:
        ax = figures.axes_of(picture, name)
        try:
            inspect([ax], *scored)
        except Flaw as flaw:
            lacks_a_line = flaw.code == "no-chance-line"
            extra = (
                " " + tr("A display adds it with `plot_chance_level=True`.") if lacks_a_line else ""
            )
            raise Flaw(
                tr("In `{name}`: {flaw}").format(name=name, flaw=flaw) + extra, flaw.code
            ) from flaw
    return tr("Both pictures show your test rows, with their chance lines.")


def validation_scores(valid_score: Any, model: Any, X_train: Any, y_train: Any) -> str:
    values = scores.inspect_out_of_fold(EMAILS, valid_score, model, X_train, y_train, "valid_score")
    ours, again = (
        cross_val_predict(
            model,
            X_train,
            flat(y_train),
            cv=StratifiedKFold(shuffle=True, random_state=seed),
            method="predict_proba",
        )[:, list(model.classes_).index(EMAILS.positives_in(y_train)[0])]
        for seed in (0, 1)
    )
    if np.median(np.abs(values - ours)) > 3 * np.median(np.abs(again - ours)) + 1e-3:
        raise Flaw(
            tr("""These scores differ from `model`'s by far more than other folds would explain, and
                a threshold suits only the model that it was chosen for. Pass `model` itself."""),
            "other-model",
        )
    auc = metrics.roc_auc_score(EMAILS.is_positive(y_train), values)
    return tr("""You have {count:,} validation scores, with an
        AUC of {auc:.3f}.""").format(count=len(values), auc=auc)


def threshold(
    threshold: Any, lowest_cost: Any, y_train: Any, valid_score: Any, y_test: Any, y_score: Any
) -> str:
    valid = scores.inspect_scores(EMAILS, valid_score, y_train, "valid_score", tr("training rows"))
    test = scores.inspect_scores(EMAILS, y_score, y_test, "y_score", tr("test rows"))
    value = thresholds.read_number(threshold, "threshold")
    claimed = thresholds.read_number(lowest_cost, "lowest_cost")

    def is_claimed(scored: thresholds.Scored, miss: float, unit: float = 1) -> bool:
        """With `>=` or with `>`, in all or for each email."""
        costs = unit * scored.cost([value, np.nextafter(value, np.inf)], miss)
        return bool(np.isclose([costs, costs / len(scored.scores)], claimed).any())

    slips = {
        "chosen-on-test": (
            is_claimed(test, COST_OF_A_MISS),
            tr("That is its cost on the test rows. {advice}").format(
                advice=tr(thresholds.CHOOSE_ELSEWHERE)
            ),
        ),
        "costs-swapped": (
            is_claimed(valid, 1 / COST_OF_A_MISS, COST_OF_A_MISS),
            tr("""That is its cost if a false alarm costs
                {cost_of_a_miss} and a miss 1.""").format(cost_of_a_miss=COST_OF_A_MISS),
        ),
        "unpriced": (is_claimed(valid, 1), tr("That is its count of mistakes, with no prices.")),
        "wrong-prices": (
            is_claimed(valid, 10),
            tr("That is its cost at lesson 09's price for a miss."),
        ),
    }
    is_right = is_claimed(valid, COST_OF_A_MISS)
    for code, (is_it, why) in slips.items():
        if is_it and not is_right:
            raise Flaw(
                tr("""You give {claimed:,.4g} for
                    {threshold:.3g}. {why}""").format(claimed=claimed, threshold=value, why=why),
                code,
            )
    thresholds.judge_threshold(value, valid, test, COST_OF_A_MISS)
    if not is_right:
        raise Flaw(
            tr("""At {threshold:.3g} the validation rows cost {cost:,}, and you give {claimed:,.4g}.
                Check the sum, and that both figures come from the same
                turn of your loop.""").format(
                threshold=value, cost=valid.cost(value, COST_OF_A_MISS), claimed=claimed
            )
        )
    return tr("""{threshold:.3f} is at or near the bottom of your validation
        rows' cost curve.""").format(threshold=value)


def _wrapper(model: Any, kind: type, name: str) -> Any:
    """Around the whole pipeline, or as its last step."""
    found = model[-1] if hasattr(model, "steps") else model
    if not isinstance(found, kind):
        raise Flaw(
            tr("""`{name}` should be a `{wanted}`, not
                a `{type}`.""").format(name=name, wanted=kind.__name__, type=type(found).__name__)
        )
    estimators.require_model(model, fitted=True)
    return found


def tuned(tuned: Any, X_train: Any, X_test: Any) -> str:
    whole, tuned = tuned, _wrapper(tuned, TunedThresholdClassifierCV, "tuned")
    models.inspect_rows_seen(whole, X_train, X_test)
    if not callable(tuned.scoring):
        raise Flaw(
            tr("""It searched for the best `{scoring}`, which knows nothing of our prices. Give it
                `scoring=make_scorer(...)`.""").format(scoring=tuned.scoring),
            "costs-ignored",
        )
    # Ask the scorer what one false alarm, and then one miss, does to a perfect score.
    y, guesses = (
        tuned.classes_[[0, 1, 0, 1]],
        tuned.classes_[[[0, 1, 0, 1], [1, 1, 0, 1], [0, 0, 0, 1]]],
    )
    echo = KNeighborsClassifier(1)
    perfect, *others = (tuned.scoring(echo.fit(np.eye(4), each), np.eye(4), y) for each in guesses)
    false_alarm, miss = np.subtract(others, perfect)
    if false_alarm > 0 and miss > 0:
        raise Flaw(
            tr("""The search keeps the highest score, so it has found the most expensive threshold.
                Tell `make_scorer` that `greater_is_better=False`."""),
            "cost-maximised",
        )
    if not (false_alarm < 0 and np.isclose(miss, COST_OF_A_MISS * false_alarm)):
        raise Flaw(
            tr("""Your scorer takes off {false_alarm:.3g} for a false alarm and {miss:.3g} for a
                miss, where the job says 1 and {cost_of_a_miss}. Check the prices, and that the
                truth comes first.""").format(
                false_alarm=-false_alarm, miss=-miss, cost_of_a_miss=COST_OF_A_MISS
            ),
            "wrong-prices",
        )
    return tr("The search chose {best_threshold:.3f}.").format(best_threshold=tuned.best_threshold_)


def shipped(
    shipped: Any, threshold: Any, y_score: Any, X_train: Any, X_test: Any, y_test: Any
) -> str:
    wrapper = _wrapper(shipped, FixedThresholdClassifier, "shipped")
    _, false_alarms, missed, caught = _counts(shipped, X_test, y_test).ravel()
    models.inspect_rows_seen(shipped, X_train, X_test)
    own_scores = scores.positive_scores(EMAILS, shipped, X_test, y_test)
    is_steady = isinstance(
        estimators.steps_of(shipped)[1], LogisticRegression | KNeighborsClassifier
    )
    leeway = 0.002 if is_steady else 0.025  # a forest changes a little with each fit
    if np.abs(own_scores - flat(y_score)).mean() > leeway:
        raise Flaw(
            tr("""The model inside it does not give the scores in `y_score`, and a threshold suits
                only the model that it was chosen for. Wrap the whole of `model`."""),
            "other-model",
        )
    chosen = thresholds.read_number(threshold, "threshold")
    inside = 0.5 if wrapper.threshold == "auto" else wrapper.threshold
    if abs(inside - chosen) > 0.05:
        raise Flaw(
            tr("""It flags at {inside:.3g}, and you chose {chosen:.3g}. Pass yours
                as `threshold=`.""").format(inside=inside, chosen=chosen),
            "threshold-not-passed",
        )
    if (own_scores >= inside).sum() != caught + false_alarms:
        raise Flaw(
            tr("""It does not flag the emails whose probability of spam is {inside:.3g} or more.
                Leave `response_method` and `pos_label` as they were.""").format(inside=inside),
            "threshold-misapplied",
        )
    spam = EMAILS.is_positive(y_test)
    at_half = thresholds.Scored(spam, own_scores).cost(0.5, COST_OF_A_MISS)
    return tr("""On the test emails it catches {caught} of {spam} spam, with {false_alarms} false
        alarms. That costs {cost:,}, against {at_half:,.0f} at 0.5 and {unfiltered:,} with no
        filter.""").format(
        caught=caught,
        spam=spam.sum(),
        false_alarms=false_alarms,
        cost=false_alarms + COST_OF_A_MISS * missed,
        at_half=at_half,
        unfiltered=COST_OF_A_MISS * spam.sum(),
    )
